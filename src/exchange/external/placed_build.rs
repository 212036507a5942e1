//! A build, as a world that has nothing else in it.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use glam::{DVec3, IVec3};

use super::{ExternalColumn, ExternalWorld, ReadFor, RegionPos, SECTION_VOLUME, Section, Viewpoint};
use crate::content::{Content, StateId};
use crate::exchange::{Build, Format, read_file};
use crate::sim::{Entity, EntityKind, Player};
use crate::space::{Aabb, BlockPos, CHUNK_AREA, CHUNK_WIDTH, ColumnPos, DimensionId, Heights, Look, Region};

/// A build is first seen from the south-east and above.
const FIRST_LOOK: Look = Look { yaw: 325.0, pitch: -25.0 };

pub struct PlacedBuild {
    content: &'static Content,
    name: String,
    build: Build,
    corner: BlockPos,
    /// The box around all that is not air.
    pub bounds: Aabb,
    /// The block entities and the entities of each column that has any. Its sections stay empty.
    extras: BTreeMap<ColumnPos, ExternalColumn>,
}

impl PlacedBuild {
    /// Reads a build, and puts its lowest corner at 0 0 0, or lower if that makes it fit. A model that is taller than
    /// the world is scaled down.
    pub fn open(path: &Path, content: &'static Content) -> Result<Self> {
        let mut build = read_file(path, content, None)?;
        if Format::of(path) == Some(Format::Vox) && build.size().y > Heights::ALL.size() {
            let scale = f64::from(Heights::ALL.size() - 1) / f64::from(build.size().y);
            build = read_file(path, content, Some(scale))?;
        }
        let (lowest, highest) = build.layers().context("it holds only air")?;
        ensure!(
            highest - lowest < Heights::ALL.size(),
            "it is {} blocks tall, and a world {}: `tuxel import --crop` takes a part of it",
            highest - lowest + 1,
            Heights::ALL.size()
        );
        let corner = BlockPos::new(0, (Heights::ALL.top() - highest).min(0), 0);
        let mut extras = BTreeMap::new();
        for (pos, block_entity) in build.block_entities(corner) {
            let column = extras.entry(pos.column()).or_insert_with(|| ExternalColumn::new(pos.column()));
            column.block_entities.push((pos, block_entity));
        }
        for (pos, placed) in build.entities(corner) {
            let column = extras.entry(pos.column()).or_insert_with(|| ExternalColumn::new(pos.column()));
            column.entities.push(Entity::new(pos.corner() + placed.offset, EntityKind::Kept(Box::new(placed.entity))));
        }
        let filled = build.blocks(corner).filter(|(_, state)| !state.is_air()).map(|(pos, _)| pos);
        let cubes = filled.chain(build.entities(corner).map(|(pos, _)| pos)).map(|pos| Aabb::UNIT.moved(pos.corner()));
        let bounds = cubes.reduce(Aabb::union).unwrap_or(Aabb::UNIT);
        let name = path.file_name().unwrap_or_default().to_string_lossy().replace(char::is_control, "?");
        Ok(Self { content, name, build, corner, bounds, extras })
    }

    /// The nearest place from which all of the build is in sight along `look`. `field_of_view` is the angle
    /// in degrees that surely fits the picture either way.
    pub fn framed(&self, look: Option<Look>, field_of_view: f64) -> Viewpoint {
        let look = look.unwrap_or(FIRST_LOOK);
        let (middle, half) = ((self.bounds.min + self.bounds.max) / 2.0, (self.bounds.max - self.bounds.min) / 2.0);
        let (ahead, right) = (look.direction(), look.right());
        let (up, slope) = (right.cross(ahead), (field_of_view / 2.0).to_radians().tan() * 0.9);
        let signs = |index: i32| (IVec3::new(index & 1, index >> 1 & 1, index >> 2) * 2 - 1).as_dvec3();
        let needed = |corner: DVec3| corner.dot(right).abs().max(corner.dot(up).abs()) / slope - corner.dot(ahead);
        let distance = (0..8).map(|index| needed(half * signs(index))).fold(2.0, f64::max);
        let feet = middle - ahead * distance - DVec3::Y * Player::EYE_HEIGHT;
        let feet = feet.with_y(feet.y.max(Heights::ALL.bottom().into()));
        Viewpoint { dimension: DimensionId::Overworld, feet, look }
    }

    fn region(&self) -> Region {
        Region { min: self.corner, max: self.corner + (self.build.size() - 1) }
    }
}

impl ExternalWorld for PlacedBuild {
    fn content(&self) -> &'static Content {
        self.content
    }

    fn name(&self) -> &str {
        &self.name
    }

    fn regions(&self, dimension: DimensionId) -> Vec<RegionPos> {
        let last = RegionPos::of(self.region().max.column());
        let all = (0..=last.x).flat_map(|x| (0..=last.z).map(move |z| RegionPos { x, z }));
        all.filter(|_| dimension == DimensionId::Overworld).collect()
    }

    fn columns_in(&self, _: DimensionId, region: RegionPos) -> Vec<ColumnPos> {
        region.columns().filter(|&pos| self.region().intersection(Region::of_column(pos)).is_some()).collect()
    }

    fn read(&self, dimension: DimensionId, pos: ColumnPos, _: ReadFor) -> Option<ExternalColumn> {
        self.region().intersection(Region::of_column(pos)).filter(|_| dimension == DimensionId::Overworld)?;
        let mut sections = BTreeMap::new();
        for z in (pos.origin().z..).take(CHUNK_WIDTH as usize) {
            let row = self.build.blocks_in_row(self.corner, pos.origin().x..pos.origin().x + CHUNK_WIDTH, z);
            for (at, state) in row.filter(|(_, state)| state.id != StateId::AIR) {
                let blocks = sections.entry(at.y & !15).or_insert_with(|| Box::new([StateId::AIR; SECTION_VOLUME]));
                blocks[(at.y & 15) as usize * CHUNK_AREA + at.local().stack()] = state.id;
            }
        }
        let mut column = ExternalColumn::new(pos);
        for (floor, blocks) in sections {
            column.set_section(floor, Section::of_blocks(&blocks));
        }
        if let Some(extras) = self.extras.get(&pos) {
            column.block_entities = extras.block_entities.clone();
            column.entities = extras.entities.clone();
        }
        Some(column)
    }

    fn spawn(&self) -> Option<Viewpoint> {
        None
    }
}
