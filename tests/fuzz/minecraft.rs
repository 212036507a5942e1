//! Minecraft's worlds and resource packs.

use std::fs;
use std::sync::{Arc, LazyLock};

use arbitrary::{Result, Unstructured};
use fastnbt::nbt;
use tuxel::content::{Content, ResourcePacks, Restyler};
use tuxel::exchange::{AnvilWorld, ExternalWorld, Search, arrival};
use tuxel::host::{Host, HostMode, WorldImport};
use tuxel::space::{DimensionId, GlobalPos};

use crate::files::{gzip, packed, with};
use crate::home::Home;
use crate::made::*;
use crate::operator::Operator;
use crate::{Verdict, garble, look};

const NUMBERS: &[&[u8]] = &[&[255; 4], &[127, 255, 255, 255], &[128, 0, 0, 0], &[0; 4], &[127, 240, 0, 0], &[9], &[10]];
const JSON: &[&[u8]] = &[b"-", b"1e308", b"-1e308", b"45", b"[]", b"{}", b"null", b"#b", b"../", b"2147483647", b"0."];

/// The NBT of a small chunk of each version.
static CHUNKS: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let furnished = |version| {
        let [chest, fence] = if version <= V1_12 { ["54:2", "85:0"] } else { ["chest", "oak_fence[east=true]"] };
        let items = nbt!({ "id": "chest", "Items": [{ "Slot": 0_i8, "id": "diamond", "Count": 2_i8 }] });
        let mut chunk = Chunk::land(0, 0, version).set_with([1, 4, 1], chest, items).set([15, 4, 0], fence);
        chunk.entities.push(nbt!({ "id": "pig", "Pos": [1.5, 4.0, 3.5], "Age": -5, "Health": 3.0_f32 }));
        chunk.nbt()
    };
    [V1_2, V1_12, V1_13, V1_15, V1_16, V26_3].map(furnished).into_iter().chain([yard().nbt()]).collect()
});
/// A server's folder with two worlds, and the files that newer versions have split from `level.dat`.
static SERVER: LazyLock<Files> = LazyLock::new(|| {
    let data = |tags| packed(&with(nbt!({}), "data", tags));
    let world = homestead()
        .file("data/minecraft/game_rules.dat", data(nbt!({ "minecraft:keep_inventory": 1_i8 })))
        .file("data/minecraft/world_gen_settings.dat", data(nbt!({ "seed": 5_i64 })))
        .file("data/minecraft/weather.dat", data(nbt!({ "raining": 1_i8 })))
        .file("data/minecraft/world_clocks.dat", data(nbt!({ "minecraft:overworld": { "total_ticks": 9_i64 } })));
    let other = Files::default().chunks("other/region", &[Chunk::land(0, 0, V1_21)]);
    world.within("home").and(other).file("server.properties", "motd=Hi\r\nlevel-name=home\r\n")
});

/// Garbles a chunk, the files around it or their zip. Returns which, and the files.
fn any_world(rng: &mut Unstructured) -> Result<(&'static str, Files)> {
    let layers = ["chunk", "chunk", "chunk", "chunk", "compression", "region", "data file", "text file", "zip"];
    let (layer, compression) = (*rng.choose(&layers)?, rng.int_in_range(1..=4)?);
    let mut bytes = rng.choose(&CHUNKS)?.clone();
    if layer == "chunk" {
        garble(&mut bytes, NUMBERS, rng)?;
    }
    bytes = compressed(compression, &bytes);
    if layer == "compression" {
        garble(&mut bytes, NUMBERS, rng)?;
    }
    let is_external = rng.ratio(1, 8)?;
    let chunk = [Stored { x: 0, z: 0, compression: compression + if is_external { 128 } else { 0 }, bytes }];
    let endings: &[&str] = match layer {
        "region" => &[".mca"],
        "data file" => &[".dat"],
        "text file" => &[".json", ".properties"],
        "zip" => return Ok((layer, SERVER.clone().stored("home/region", &chunk))),
        _ => return Ok((layer, Files::default().stored("region", &chunk))),
    };
    let mut files = SERVER.clone().stored("home/region", &chunk);
    let chosen = files.0.iter_mut().filter(|(name, _)| endings.iter().any(|ending| name.ends_with(ending)));
    let (_, bytes) = rng.choose_iter(chosen.collect::<Vec<_>>())?;
    match layer {
        "data file" => {
            let mut plain = Vec::new();
            std::io::copy(&mut flate2::read::GzDecoder::new(&bytes[..]), &mut plain).unwrap();
            garble(&mut plain, NUMBERS, rng)?;
            *bytes = gzip(&plain);
        }
        // Most of a region is padding. What matters is the start of its table and the head of its first chunk.
        "region" => {
            let mut rest = bytes.split_off(*rng.choose(&[0, 8192])?);
            let tail = rest.split_off(16);
            garble(&mut rest, NUMBERS, rng)?;
            bytes.extend(rest.into_iter().chain(tail));
        }
        _ => garble(bytes, JSON, rng)?,
    }
    Ok((layer, files))
}

/// Says whether nothing was found damaged.
pub fn view_and_import(rng: &mut Unstructured) -> Result<Verdict> {
    let (home, (layer, files)) = (Home::default(), any_world(rng)?);
    if layer == "zip" || rng.arbitrary()? {
        let mut zip = files.zip();
        if layer == "zip" {
            garble(&mut zip, NUMBERS, rng)?;
        }
        fs::write(home.path("mc"), zip).unwrap();
    } else {
        files.write(&home.path("mc"));
    }
    let Ok(world) = AnvilWorld::open(&home.path("mc"), Content::builtin()).map(Arc::new) else {
        return Ok(Verdict::of(layer, false));
    };
    let start = world.owner().and_then(|owner| arrival::clear_of_rock(&*world, owner.viewpoint?));
    let from = GlobalPos { dimension: DimensionId::Overworld, pos: Default::default() };
    let findings = Search::new(&*world, "i", from).unwrap().run(1, &|_| {}, &|_, _| true);
    assert!(findings.list().all(|finding| !finding.text.contains(char::is_control)));
    world.visit_players(&mut |name, _| !name.contains(char::is_control) || panic!("{name:?}"));
    let start = start.or_else(|| arrival::above_land(&*world, DimensionId::Overworld));
    // Playing takes far longer than reading, so most inputs are only read.
    let use_made = rng.int_in_range(0..=15)?;
    if let Some(start) = start.filter(|_| use_made == 14) {
        let mut operator = Operator::of(Host::view(world.clone(), start, None, HostMode::Batch).unwrap());
        operator.host.set_distance(operator.player, 16);
        operator.host.load_around_players();
        look(&operator);
    }
    if use_made == 15 {
        let import = WorldImport { source: &world, player: world.owner(), mode: None, crops: true, progress: &|_| {} };
        if import.run(&home.saves(), "w", || {}).is_ok() {
            let mut operator = Operator::of(Host::open(&home.saves(), "w", HostMode::Batch).unwrap());
            operator.run("tick 2;save");
            drop(operator);
            home.assert_whole();
        }
    }
    Ok(Verdict::of(layer, world.take_faults().is_empty()))
}

/// Says whether the pack was used with no problem.
pub fn restyle(rng: &mut Unstructured) -> Result<Verdict> {
    static PACK: LazyLock<Files> = LazyLock::new(resource_pack);
    let (home, mut files) = (Home::default(), PACK.clone());
    let (name, bytes) = rng.choose_iter(&mut files.0)?;
    let reader = if rng.ratio(1, 8)? {
        "zip"
    } else if name.ends_with(".png") {
        "png"
    } else {
        "json"
    };
    match reader {
        "png" if rng.arbitrary()? => *bytes = any_png(rng)?,
        "png" => garble(bytes, NUMBERS, rng)?,
        "json" => garble(bytes, JSON, rng)?,
        _ => {}
    }
    let mut zip = files.zip();
    if reader == "zip" {
        garble(&mut zip, NUMBERS, rng)?;
    }
    fs::write(home.path("pack.zip"), zip).unwrap();
    let Ok(packs) = ResourcePacks::open(&[home.path("pack.zip")]) else { return Ok(Verdict::of(reader, false)) };
    let restyler = Restyler::new(&packs, 0);
    for name in ["stone", "dirt", "grass_block", "oak_log", "furnace", "oak_fence", "poppy"] {
        let mut states = Content::builtin().block(name).unwrap().states().to_vec();
        restyler.restyle(&mut states);
        for state in states {
            for part in state.model.parts() {
                let (min, max) = (part.bounds.min, part.bounds.max);
                assert!(min.min_element() >= 0.0 && min.cmplt(max).all() && max.max_element() <= 1.0, "{part:?}");
                assert!(part.is_opaque() || !state.opaque);
            }
        }
    }
    Ok(Verdict::of(reader, packs.take_problems().is_empty()))
}

/// A sound picture of an odd size, of any kind of pixel. Changed bytes would only break a checksum on the way there.
fn any_png(rng: &mut Unstructured) -> Result<Vec<u8>> {
    use png::BitDepth::{Eight, Four, One, Sixteen};
    use png::ColorType::{Grayscale, GrayscaleAlpha, Indexed, Rgb, Rgba};

    let kinds = [
        (Grayscale, One),
        (Grayscale, Sixteen),
        (GrayscaleAlpha, Eight),
        (Indexed, Four),
        (Rgb, Eight),
        (Rgba, Sixteen),
    ];
    let &(color, depth) = rng.choose(&kinds)?;
    let (width, height) = (rng.int_in_range(1..=70)?, rng.int_in_range(1..=70)?);
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(color);
    encoder.set_depth(depth);
    if color == Indexed {
        encoder.set_palette(vec![200; 3 * rng.int_in_range(1..=16)?]);
        encoder.set_trns(vec![0]);
    }
    let length = (width as usize * color.samples() * depth as usize).div_ceil(8) * height as usize;
    let pixels: Vec<u8> = rng.arbitrary::<[u8; 7]>()?.into_iter().cycle().take(length).collect();
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    Ok(bytes)
}
