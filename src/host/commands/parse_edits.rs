//! The arguments of the editing commands.

use anyhow::{Context, Result, ensure};

use super::Command;
use super::arguments::Arguments;
use crate::host::editing::{BlockFilter, FillShape, MAX_BLOCKS, OldBlocks, Replacement};
use crate::space::{BlockLine, Face};

/// The largest radius of a round shape, and the greatest height of a cylinder.
const MAX_EXTENT: i32 = 1024;
/// The furthest that a selection is moved at once. Past the world's edge there is room for this in an `i32`.
const MAX_DISTANCE: i32 = 100_000_000;

#[derive(Clone, Copy, PartialEq)]
enum FillMode {
    Destroy,
    Hollow,
    Outline,
    Keep,
    Replace,
}

impl FillMode {
    /// Reads one of `modes`, or takes `Replace` if there are no more words.
    fn read(args: &mut Arguments, modes: &[(&str, Self)]) -> Result<Self> {
        Ok(args.optional(|args| args.choice(modes))?.unwrap_or(Self::Replace))
    }

    fn shape(self) -> FillShape {
        match self {
            Self::Hollow => FillShape::Hollow,
            Self::Outline => FillShape::Outline,
            Self::Destroy | Self::Keep | Self::Replace => FillShape::Solid,
        }
    }

    fn replacement(self, args: &Arguments) -> Replacement {
        match self {
            Self::Destroy => Replacement { over: BlockFilter::Any, old_blocks: OldBlocks::Break },
            Self::Keep => Replacement { over: BlockFilter::of([args.content.air()]), old_blocks: OldBlocks::Vanish },
            Self::Hollow | Self::Outline | Self::Replace => Replacement::default(),
        }
    }
}

pub fn set_block(args: &mut Arguments) -> Result<Command> {
    const MODES: [(&str, FillMode); 3] =
        [("destroy", FillMode::Destroy), ("keep", FillMode::Keep), ("replace", FillMode::Replace)];
    let pos = args.block_pos()?;
    let blocks = args.mixture()?;
    let mode = FillMode::read(args, &MODES)?;
    Ok(Command::SetBlock { pos, blocks, replacement: mode.replacement(args) })
}

pub fn fill(args: &mut Arguments) -> Result<Command> {
    const MODES: [(&str, FillMode); 5] = [
        ("destroy", FillMode::Destroy),
        ("hollow", FillMode::Hollow),
        ("outline", FillMode::Outline),
        ("keep", FillMode::Keep),
        ("replace", FillMode::Replace),
    ];
    let region = if args.left() > 3 { Some(args.region()?) } else { None };
    let blocks = args.mixture()?;
    let mode = FillMode::read(args, &MODES)?;
    ensure!(mode == FillMode::Replace || args.left() == 0, "only `replace` is followed by a block");
    let replacement = match args.optional(Arguments::filter)? {
        Some(over) => Replacement { over, old_blocks: OldBlocks::HandDown },
        None => mode.replacement(args),
    };
    Ok(Command::Fill { region, blocks, shape: mode.shape(), replacement })
}

pub fn clone(args: &mut Arguments) -> Result<Command> {
    #[derive(Clone, Copy)]
    enum MaskMode {
        Replace,
        Masked,
        Filtered,
    }
    const MASKS: [(&str, MaskMode); 3] =
        [("replace", MaskMode::Replace), ("masked", MaskMode::Masked), ("filtered", MaskMode::Filtered)];

    let (region, to) = (args.region()?, args.block_pos()?);
    let mask = match args.optional(|args| args.choice(&MASKS))? {
        None | Some(MaskMode::Replace) => BlockFilter::Any,
        Some(MaskMode::Masked) => BlockFilter::NotAir,
        Some(MaskMode::Filtered) => args.filter()?,
    };
    // Minecraft needs `force` for boxes that overlap. Here they always may.
    let moves = args.optional(|args| args.choice(&[("force", false), ("move", true), ("normal", false)]))?;
    Ok(Command::Clone { region, to, mask, moves: moves.unwrap_or(false) })
}

pub fn sphere(args: &mut Arguments) -> Result<Command> {
    Ok(Command::Sphere { center: args.block_pos()?, radius: radius(args)?, blocks: args.mixture()? })
}

/// As in WorldEdit, a cylinder of a negative height lies just below the block that is given.
pub fn cylinder(args: &mut Arguments) -> Result<Command> {
    let (pos, radius) = (args.block_pos()?, radius(args)?);
    let height = args.number(-MAX_EXTENT..=MAX_EXTENT)?;
    ensure!(height != 0, "a cylinder of height 0 has no blocks");
    Ok(Command::Cylinder {
        base: pos.offset(0, height.min(0), 0),
        radius,
        height: height.abs(),
        blocks: args.mixture()?,
    })
}

pub fn line(args: &mut Arguments) -> Result<Command> {
    let line = BlockLine { from: args.block_pos()?, to: args.block_pos()? };
    Ok(Command::Line { line, blocks: args.mixture()? })
}

pub fn stack(args: &mut Arguments) -> Result<Command> {
    Ok(Command::Stack { count: args.number(1..=MAX_BLOCKS as u32)?, direction: direction(args)? })
}

pub fn move_selection(args: &mut Arguments) -> Result<Command> {
    Ok(Command::Move { distance: args.number(1..=MAX_DISTANCE)?, direction: direction(args)? })
}

/// Reads the optional `replace` or `masked`, and returns whether air is pasted too.
pub fn with_air(args: &mut Arguments) -> Result<bool> {
    Ok(args.optional(|args| args.choice(&[("replace", true), ("masked", false)]))?.unwrap_or(true))
}

/// With no direction given, it is the one nearest to the caller's look.
fn direction(args: &mut Arguments) -> Result<Face> {
    let given = args.optional(|args| args.choice(&Face::ALL.map(|face| (face.name(), face))))?;
    Ok(given.unwrap_or(Face::nearest(args.look.direction())))
}

fn radius(args: &mut Arguments) -> Result<f64> {
    let word = args.word()?;
    let radius = word.parse().ok().filter(|radius| (0.0..=MAX_EXTENT.into()).contains(radius));
    radius.with_context(|| format!("`{word}` is not a radius from 0 to the limit of {MAX_EXTENT}"))
}
