//! Other programs' files.

use arbitrary::{Result, Unstructured};
use glam::IVec3;
use tuxel::content::Content;
use tuxel::exchange::Format;
use tuxel::space::Heights;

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
    assert!(places.map(IVec3::from).all(|at| at.cmplt(build.size()).all()));
    if build.size().element_product() < 10_000 && rng.ratio(1, 16)? {
        build.crop(0..Heights::FROM_ZERO.size());
        let mut operator = Operator::scratch();
        operator
            .host
            .place_build(operator.player, build.blocks(ORIGIN), build.block_entities(ORIGIN), [], |_, _| {})
            .unwrap();
        operator.host.save_now().unwrap();
    }
    Ok(true)
}
