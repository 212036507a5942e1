//! `--resource-pack`, with a small pack of our own.

use std::fs;

use tuxel::content::{Content, FaceTexture, Model, ResourcePacks, Restyler, State, Tint};
use tuxel::space::Face;

use super::made::*;
use super::run;
use super::viewing::{homestead_home, pixel};
use crate::support::home::Home;
use crate::support::pictures;

/// The states as `packs` draw them, and the problems that were met.
fn restyled<const N: usize>(packs: &[Files], states: [&str; N]) -> ([State; N], Vec<String>) {
    let home = Home::default();
    let write = |(number, files): (usize, &Files)| {
        files.write(&home.path(&number.to_string()));
        home.path(&number.to_string())
    };
    let packs = ResourcePacks::open(&packs.iter().enumerate().map(write).collect::<Vec<_>>()).unwrap();
    let restyler = Restyler::new(&packs, Content::builtin().texture_count());
    let states = states.map(|text| {
        let mut state = [Content::builtin().parse_state(text).unwrap().clone()];
        restyler.restyle(&mut state);
        state[0].clone()
    });
    (states, packs.take_problems())
}

/// The colour that a face shows at a point of the block.
fn shown(art: FaceTexture, point: [f32; 3]) -> [u8; 4] {
    let ((u, v), size) = (art.uv(point), art.texture.size);
    let texel = art.texture.texels[(v * size as f32) as usize * size + (u * size as f32) as usize];
    [texel.rgb[0], texel.rgb[1], texel.rgb[2], texel.alpha]
}

fn side(state: &State, face: Face) -> FaceTexture {
    state.model.parts()[0].faces[face.index()]
}

#[test]
fn textures_alone_go_on_the_games_own_shapes_by_minecrafts_names() {
    let names = ["stone", "stone_stairs", "oak_log[axis=x]", "grass_block", "dirt", "sand"];
    let ([stone, stairs, log, grass, dirt, sand], problems) = restyled(&[resource_pack()], names);
    assert_eq!(problems, [""; 0]);
    assert_eq!(shown(side(&stone, Face::North), [0.5, 0.01, 0.0]), RED, "an animation shows its first frame");
    assert_eq!((stairs.color.rgb, stairs.model.parts().len() > 1), ([255, 0, 0], true));
    assert_eq!(shown(side(&log, Face::East), [0.5; 3]), YELLOW);
    assert_eq!(side(&log, Face::Up).texture.name, "oak_log");
    assert_eq!((grass.color.rgb, grass.color.tint), ([0x91, 0xbd, 0x59], Tint::Grass));
    assert_eq!(shown(side(&dirt, Face::Up), [0.1; 3]), GREEN, "what hides the blocks behind it has no holes");
    assert_eq!(side(&sand, Face::Up).texture.name, "sand");
}

#[test]
fn models_give_shapes_that_turn_with_their_textures_and_never_change_collisions() {
    let names =
        ["furnace[facing=north]", "furnace[facing=east]", "oak_fence", "oak_fence[north=true,east=true]", "poppy"];
    let ([north, east, post, corner, poppy], problems) = restyled(&[resource_pack()], names);
    assert_eq!(problems, [""; 0]);
    // Seen from the north, east is on the left. Seen from the east, south is.
    assert_eq!(shown(side(&north, Face::North), [0.9, 0.9, 0.0]), RED);
    assert_eq!(shown(side(&north, Face::North), [0.1, 0.1, 0.0]), YELLOW);
    assert_eq!(shown(side(&east, Face::East), [1.0, 0.9, 0.1]), GREEN);
    assert_eq!(shown(side(&east, Face::North), [0.9, 0.9, 0.0]), BLUE);
    let boxes = |state: &State| {
        let sixteenths = |corner: glam::DVec3| (corner * 16.0).as_ivec3().to_array();
        state.model.parts().iter().map(|part| [part.bounds.min, part.bounds.max].map(sixteenths)).collect::<Vec<_>>()
    };
    assert_eq!(boxes(&post), [[[7, 0, 7], [9, 16, 9]]]);
    assert_eq!(boxes(&corner)[1..], [[[8, 4, 0], [8, 12, 7]], [[9, 4, 8], [16, 12, 8]]]);
    assert_eq!(post.collision, Content::builtin().parse_state("oak_fence").unwrap().collision);
    assert!(matches!(poppy.model, Model::Cross(texture) if texture.texels[15].rgb == [0, 255, 0]));
}

#[test]
fn a_later_pack_wins_and_what_cannot_be_used_keeps_the_games_look() {
    let tilted = r##"{"textures":{"a":"block/blue"},"elements":[{"from":[0,0,0],"to":[4,4,4],
        "rotation":{"axis":"x","angle":22.5},"faces":{"up":{"texture":"#a"}}}]}"##;
    let later = Files::default()
        .file("textures/block/Stone.PNG", png(64, 64, |_, _| BLUE))
        .file("textures/block/sand.png", "no picture")
        .file("models/block/torch.json", tilted)
        .file("models/block/clay.json", r#"{"parent":"block/clay"}"#)
        .file("models/block/tuff.json", r#"{"parent":"block/cube_all","textures":{"all":"../../../secret"}}"#)
        .file("blockstates/gravel.json", "{")
        .within("assets/minecraft")
        .file("secret.png", png(1, 1, |_, _| RED));
    let (states, problems) = restyled(&[resource_pack(), later], ["stone", "sand", "torch", "clay", "tuff", "gravel"]);
    assert_eq!(states[0].color.rgb, [0, 0, 255]);
    for state in &states[1..] {
        assert!(!side(state, Face::Up).texture.name.is_empty(), "{state} has changed");
    }
    let causes = ["sand.png is left out: it is no PNG", "block/clay has over 16 parents", "gravel.json is left out"];
    assert!(
        problems.len() == 3 && problems.iter().zip(causes).all(|(line, cause)| line.contains(cause)),
        "{problems:?}"
    );
}

#[test]
fn a_folder_a_zip_and_a_jar_draw_the_same_and_nothing_of_them_is_kept() {
    let home = homestead_home();
    resource_pack().write(&home.path("pack"));
    fs::write(home.path("pack.zip"), resource_pack().within("My Pack").zip()).unwrap();
    fs::write(home.path("client.jar"), resource_pack().file("a.class", "a").zip()).unwrap();
    let shot = |options: &str| {
        run(
            &home,
            &format!("view mc --at 20 6 8 --look 0 -90 --shot a.png --size 16x16 --map b.png --radius 4{options}"),
        )
        .success();
        ["a.png", "b.png"].map(|name| pixel(&pictures::load(&home.path(name)), 4, 4))
    };
    let is_red = |[red, green, _]: [u8; 3]| red / 3 > green;
    let drawn = shot(" --resource-pack pack");
    assert!(drawn.into_iter().all(is_red) && !shot("").into_iter().any(is_red), "{drawn:?}");
    assert_eq!([shot(" --resource-pack pack.zip"), shot(" --resource-pack client.jar")], [drawn; 2]);

    run(&home, "import w mc --resource-pack pack").success();
    home.exec("tp 20 6 8 0 -90;time set day");
    run(&home, "shot w -o c.png --size 16x16").success();
    assert!(!is_red(pixel(&pictures::load(&home.path("c.png")), 4, 4)));
    for (name, options) in [("with", " --resource-pack pack"), ("without", "")] {
        run(&home, &format!("export w {name}.vox --from 0 0 0 --to 3 3 3{options}")).success();
    }
    assert_eq!(fs::read(home.path("with.vox")).unwrap(), fs::read(home.path("without.vox")).unwrap());
}

#[test]
fn what_is_no_pack_is_refused_with_the_cause() {
    let home = homestead_home();
    Files::default()
        .file("bedrock/manifest.json", "{}")
        .file("sounds/assets/minecraft/sounds.json", "{}")
        .write(home.0.path());
    for (path, cause) in [
        ("mc", "no folder assets/minecraft"),
        ("bedrock", "Bedrock"),
        ("sounds", "no textures"),
        ("none", "os error 2"),
    ] {
        run(&home, &format!("view mc -c pos --resource-pack {path}")).fails_with(cause);
    }
}

#[test]
fn a_face_shows_through_a_missing_face_in_the_same_plane() {
    let home = homestead_home();
    let torch = r##"{"textures":{"a":"block/blue"},"elements":[
        {"from":[4,0,4],"to":[12,10,12],"faces":{"up":{"texture":"#a"}}},
        {"from":[0,0,4],"to":[16,16,12],"faces":{"south":{"texture":"#a"}}}]}"##;
    resource_pack().file("assets/minecraft/models/block/torch.json", torch).write(&home.path("pack"));
    run(&home, "view mc --at 13.5 4 4.2 --look 0 -42 --shot a.png --size 32x32 --resource-pack pack").success();
    let [red, _, blue] = pixel(&pictures::load(&home.path("a.png")), 16, 16);
    assert!(blue / 2 > red, "{red} {blue}");
}
