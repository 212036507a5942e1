//! The three dimensions of a world, and tables with a value for each.

use std::ops::{Index, IndexMut};

use strum::{Display, EnumString, VariantNames};

use super::BlockPos;

/// A dimension is shown, parsed and saved by Minecraft's name for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Display, EnumString, VariantNames)]
#[strum(ascii_case_insensitive)]
pub enum DimensionId {
    #[default]
    #[strum(serialize = "overworld")]
    Overworld,
    #[strum(serialize = "the_nether")]
    Nether,
    #[strum(serialize = "the_end")]
    End,
}

impl DimensionId {
    pub const ALL: [Self; 3] = [Self::Overworld, Self::Nether, Self::End];

    /// The name in a sentence: `the Nether`.
    pub const fn label(self) -> &'static str {
        match self {
            Self::Overworld => "the overworld",
            Self::Nether => "the Nether",
            Self::End => "the End",
        }
    }

    /// Whether there are a sun, clouds and weather.
    pub const fn has_sky(self) -> bool {
        matches!(self, Self::Overworld)
    }

    /// The height from which the land is looked down on, if it lies under a roof of rock.
    pub const fn under_roof(self) -> Option<i32> {
        if matches!(self, Self::Nether) { Some(96) } else { None }
    }
}

/// A block of one dimension.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct GlobalPos {
    pub dimension: DimensionId,
    pub pos: BlockPos,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PerDimension<T> {
    pub overworld: T,
    pub nether: T,
    pub end: T,
}

impl<T> PerDimension<T> {
    pub fn from_fn(make: impl FnMut(DimensionId) -> T) -> Self {
        let [overworld, nether, end] = DimensionId::ALL.map(make);
        Self { overworld, nether, end }
    }

    pub fn iter(&self) -> impl Iterator<Item = (DimensionId, &T)> {
        DimensionId::ALL.into_iter().zip(self.values())
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        [&self.overworld, &self.nether, &self.end].into_iter()
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        [&mut self.overworld, &mut self.nether, &mut self.end].into_iter()
    }
}

impl<T> Index<DimensionId> for PerDimension<T> {
    type Output = T;

    #[inline]
    fn index(&self, id: DimensionId) -> &T {
        match id {
            DimensionId::Overworld => &self.overworld,
            DimensionId::Nether => &self.nether,
            DimensionId::End => &self.end,
        }
    }
}

impl<T> IndexMut<DimensionId> for PerDimension<T> {
    #[inline]
    fn index_mut(&mut self, id: DimensionId) -> &mut T {
        match id {
            DimensionId::Overworld => &mut self.overworld,
            DimensionId::Nether => &mut self.nether,
            DimensionId::End => &mut self.end,
        }
    }
}
