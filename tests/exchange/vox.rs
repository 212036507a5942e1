//! MagicaVoxel's models.

use glam::IVec3;
use tuxel::content::Content;
use tuxel::exchange::{Build, Extract, Format};
use tuxel::space::{BlockPos, Region};

use crate::exchange::files::*;
use crate::support::columns::air_world;

const RED: [u8; 3] = [190, 45, 45];
const BLUE: [u8; 3] = [50, 70, 180];

fn built(vox: &Vox) -> Build {
    read(Format::Vox, &vox.bytes())
}

/// One voxel at the origin as a landmark, in nodes 2 and 3, and node 4 for the test to define. Model 1 is a bar along
/// x whose far end is blue.
fn scene() -> Vox {
    let models = Vox::default().model([1; 3], &[[0, 0, 0, 1]]).model([2, 1, 1], &[[0, 0, 0, 1], [1, 0, 0, 2]]);
    models
        .palette(&[RED, BLUE])
        .transform(0, 1, 0, &[&[]])
        .group(1, &[2, 4])
        .transform(2, 3, 0, &[&[]])
        .shape(3, &[(0, "0")])
}

#[test]
fn z_is_up_and_y_is_north_so_that_nothing_is_mirrored() {
    let voxels = [[0, 0, 0, 1], [1, 0, 0, 2], [0, 2, 0, 1], [0, 0, 3, 1]];
    let build = built(&Vox::default().model([9; 3], &voxels).palette(&[RED, BLUE]));
    assert_eq!(build.size(), IVec3::new(2, 4, 3));
    assert_eq!(filled(&build), [[0, 0, 0], [0, 0, 2], [0, 3, 2], [1, 0, 2]]);
    assert_eq!([at(&build, 0, 0, 2), at(&build, 1, 0, 2)], ["red_concrete", "blue_concrete"]);
}

#[test]
fn a_file_without_a_palette_has_the_default_one() {
    // The palette's first colour is white, 217 is a pure red and 255 nearly black.
    let build = built(&Vox::default().model([3, 1, 1], &[[0, 0, 0, 1], [1, 0, 0, 217], [2, 0, 0, 255]]));
    let hues = [0, 1, 2].map(|x| at(&build, x, 0, 0).split('_').next().unwrap().to_owned());
    assert_eq!(hues, ["white", "red", "black"]);
}

#[test]
fn glass_stays_glass() {
    let build = built(&Vox::default().model([1; 3], &[[0, 0, 0, 2]]).palette(&[RED, BLUE]).material(2, "_glass"));
    assert_eq!(at(&build, 0, 0, 0), "blue_stained_glass");
}

#[test]
fn a_scene_moves_and_turns_its_models_whatever_the_order_of_its_nodes() {
    let moved = built(&scene().shape(5, &[(1, "0")]).transform(4, 5, 0, &[&[("_t", "5 0 2")]]));
    assert_eq!(filled(&moved), [[0, 0, 0], [4, 2, 0], [5, 2, 0]]);

    // A quarter turn that takes x to y, applied to a child that is moved along x.
    let outer = scene().transform(4, 5, 0, &[&[("_r", "17"), ("_t", "1 0 0")]]).group(5, &[6]);
    let turned = built(&outer.transform(6, 7, 0, &[&[("_t", "5 0 0")]]).shape(7, &[(1, "0")]));
    assert_eq!(filled(&turned), [[0, 0, 0], [0, 0, 1], [0, 0, 5]]);
    assert_eq!(at(&turned, 0, 0, 0), "blue_concrete");
}

#[test]
fn only_what_is_visible_in_the_first_frame_is_placed() {
    let frames: [&[_]; 2] = [&[("_f", "9"), ("_t", "0 0 9")], &[("_f", "0"), ("_t", "0 0 2")]];
    assert_eq!(
        filled(&built(&scene().transform(4, 5, 0, &frames).shape(5, &[(1, "7"), (0, "0")]))),
        [[0, 0, 0], [0, 2, 0]]
    );
    assert_eq!(built(&scene().transform(4, 5, 3, &frames).shape(5, &[(1, "0")]).hidden_layer(3)).count(), 1);
    let old_animation = Vox::default().chunk("PACK", &[2, 0, 0, 0]).model([2; 3], &[[0; 4]]).model([2; 3], &[[1; 4]]);
    assert_eq!(built(&old_animation).count(), 1);
}

#[test]
fn a_scaled_model_has_no_holes_and_keeps_the_commoner_colour() {
    let column: Vec<[u8; 4]> = (0..12).map(|z| [0, 0, z, if z % 4 == 0 { 2 } else { 1 }]).collect();
    let bytes = Vox::default().model([1, 1, 12], &column).palette(&[RED, BLUE]).bytes();
    let scaled = |scale| Format::Vox.read(&bytes, Content::builtin(), Some(scale)).unwrap();
    assert_eq!((scaled(0.25).size(), at(&scaled(0.25), 0, 2, 0)), (IVec3::new(1, 3, 1), "red_concrete".into()));
    for scale in [0.01, 0.3, 0.7, 1.5, 2.0] {
        assert_eq!(scaled(scale).count(), scaled(scale).size().element_product() as usize);
    }
    assert_eq!(scaled(2.0).size(), IVec3::new(2, 24, 2));
}

#[test]
fn a_damaged_or_endless_scene_is_refused() {
    let refused = |vox: Vox, cause| assert_refused(Format::Vox, &vox.bytes(), cause);
    refused(scene(), "lacks node 4");
    refused(scene().shape(4, &[(2, "0")]), "lacks model 2");
    refused(scene().transform(4, 1, 0, &[&[]]), "contains itself");
    refused(scene().transform(4, 3, 0, &[&[("_r", "0")]]), "impossible rotation");
    refused(scene().transform(4, 3, 0, &[&[("_t", "2000000000 0 0")]]), "the limit is 2048");
    refused(Vox::default().chunk("SIZE", &[1; 12]).chunk("XYZI", &[255; 8]), "a model cannot be read");
    refused(Vox::default().model([1; 3], &[]), "no visible voxels");
    refused(
        (4..44).fold(scene(), |vox, id| vox.group(id, &[id + 1, id + 1])).shape(44, &[(0, "0")]),
        "more parts than the limit",
    );
    let copies = Vox::default().model([1; 3], &[[0; 4]; 10_000]).group(0, &[1; 10_000]).shape(1, &[(0, "0")]);
    refused(copies, "the limit is 16777216");
}

#[test]
fn a_round_trip_keeps_places_and_colours_even_across_several_models() {
    let content = Content::builtin();
    let region = Region::between(BlockPos::new(-1, 2, -300), BlockPos::new(300, 6, 2));
    let mut world = air_world(region.columns());
    let blocks = [
        (region.min, "lime_concrete"),
        (BlockPos::new(254, 3, -253), "purple_wool"),
        (BlockPos::new(255, 4, -254), "cyan_stained_glass"),
        (region.max, "stone"),
    ];
    for (pos, name) in blocks {
        world.set(pos, content.parse_state(name).unwrap());
    }
    let extract =
        Extract::gather(content, world.heights(), region, |pos| world.column(pos).unwrap().to_column()).unwrap();
    let build = read(Format::Vox, &Format::Vox.writer().unwrap()(&extract, &mut Default::default()).unwrap());
    assert_eq!(build.count(), blocks.len());
    assert!(build.blocks(region.min).all(|(pos, state)| state == world.get(pos)));
}
