//! Other programs' files.

use arbitrary::{Result, Unstructured};
use glam::IVec3;
use tuxel::content::Content;
use tuxel::exchange::{Extract, Format, Omissions};
use tuxel::space::DimensionId::Overworld;
use tuxel::space::{Heights, Region};

use crate::files::{ORIGIN, whole_files};
use crate::garble;
use crate::operator::Operator;

/// The ends of the integers, either way round.
const TELLING: &[&[u8]] = &[&[255; 4], &[127, 255, 255, 255], &[128, 0, 0, 0], &[255, 255, 255, 127], &[0, 0, 0, 128]];

pub fn import(rng: &mut Unstructured) -> Result<bool> {
    let (format, mut bytes) = rng.choose_iter(whole_files())?;
    garble(&mut bytes, TELLING, rng)?;
    let scale = rng.choose(&[None, Some(0.3), Some(2.0)])?.filter(|_| format == Format::Vox);
    let Ok(mut build) = format.read(&bytes, Content::builtin(), scale) else { return Ok(false) };
    let places = build.blocks(ORIGIN).map(|(pos, _)| pos).chain(build.block_entities(ORIGIN).map(|(pos, _)| pos));
    let places = places.chain(build.entities(ORIGIN).map(|(pos, _)| pos));
    assert!(places.map(IVec3::from).all(|at| at.cmplt(build.size()).all()));
    if build.size().element_product() < 10_000 && rng.ratio(1, 8)? {
        build.crop(0..Heights::FROM_ZERO.size());
        let mut operator = Operator::scratch();
        operator
            .host
            .place_build(
                operator.actor(),
                build.blocks(ORIGIN),
                build.block_entities(ORIGIN),
                [],
                build.entities(ORIGIN),
                |_, _| {},
            )
            .unwrap();
        operator.host.save_now().unwrap();
        if build.size().max_element() < 100 {
            export_and_read_back(&mut operator, build.size(), rng)?;
        }
    }
    Ok(true)
}

/// Whatever has been imported can be exported, for any version of Minecraft, as a file that is read without complaint.
fn export_and_read_back(operator: &mut Operator, size: IVec3, rng: &mut Unstructured) -> Result<()> {
    let region = Region { min: ORIGIN, max: ORIGIN + (size - IVec3::new(0, 1, 1)) };
    let newest = rng.choose(&["stone", "crafter", "pale_oak_log", "leaf_litter", "golden_dandelion"])?;
    operator.run(&format!("setblock {} {newest}", region.max));
    operator.host.load(Overworld, region.columns());
    let dimension = &operator.host.sim.dimensions.overworld;
    let (world, mut omissions) = (&dimension.world, Omissions::default());
    let column_at = |pos| world.column(pos).unwrap().to_column();
    let mut extract = Extract::gather(world.content, world.heights(), region, column_at).unwrap();
    for entities in dimension.chunk_entities().into_values() {
        extract.add_chunk_entities(entities, &mut omissions);
    }
    let format = *rng.choose(&[Format::Sponge, Format::Litematica, Format::Structure])?;
    let bytes = format.writer().unwrap()(&extract, &mut omissions).unwrap();
    let build = format.read(&bytes, world.content, None).unwrap();
    assert_eq!(build.size(), extract.size());
    Ok(())
}
