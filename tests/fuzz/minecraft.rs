//! Minecraft's worlds and resource packs.

use std::fs;
use std::sync::{Arc, LazyLock};

use arbitrary::{Result, Unstructured};
use fastnbt::nbt;
use tuxel::content::{Content, ResourcePacks, Restyler};
use tuxel::exchange::{AnvilWorld, ExternalWorld, Search, arrival};
use tuxel::host::{Host, HostMode, WorldImport};
use tuxel::space::{DimensionId, GlobalPos};

use crate::files::gzip;
use crate::home::Home;
use crate::made::*;
use crate::operator::Operator;
use crate::{garble, look};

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
static WORLD: LazyLock<Files> = LazyLock::new(homestead);

/// Garbles a chunk, the files around it or their zip. Says whether nothing was found damaged.
pub fn view_and_import(rng: &mut Unstructured) -> Result<bool> {
    let (home, layer, compression) = (Home::default(), rng.int_in_range(0..=7)?, rng.int_in_range(1..=4)?);
    let mut bytes = rng.choose(&CHUNKS)?.clone();
    if layer < 4 {
        garble(&mut bytes, NUMBERS, rng)?;
    }
    bytes = compressed(compression, &bytes);
    if layer == 4 {
        garble(&mut bytes, NUMBERS, rng)?;
    }
    let around = if layer > 4 { WORLD.clone() } else { Files::default() };
    let mut files = around.stored("region", &[Stored { x: 0, z: 0, compression, bytes }]);
    if let 5 | 6 = layer {
        let (name, bytes) = rng.choose_iter(&mut files.0)?;
        if name.ends_with(".dat") {
            let mut plain = Vec::new();
            std::io::copy(&mut flate2::read::GzDecoder::new(&bytes[..]), &mut plain).unwrap();
            garble(&mut plain, NUMBERS, rng)?;
            *bytes = gzip(&plain);
        } else {
            garble(bytes, NUMBERS, rng)?;
        }
    }
    let mut zip = files.zip();
    if layer == 7 {
        garble(&mut zip, NUMBERS, rng)?;
    }
    fs::write(home.path("mc.zip"), zip).unwrap();
    let Ok(world) = AnvilWorld::open(&home.path("mc.zip"), Content::builtin()).map(Arc::new) else { return Ok(false) };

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
    Ok(world.damage_count() == 0)
}

/// Says whether the pack was used with no problem.
pub fn restyle(rng: &mut Unstructured) -> Result<bool> {
    static PACK: LazyLock<Files> = LazyLock::new(resource_pack);
    let (home, mut files) = (Home::default(), PACK.clone());
    let (name, bytes) = rng.choose_iter(&mut files.0)?;
    garble(bytes, if name.ends_with(".png") { NUMBERS } else { JSON }, rng)?;
    fs::write(home.path("pack.zip"), files.zip()).unwrap();
    let packs = ResourcePacks::open(&[home.path("pack.zip")]).unwrap();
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
    Ok(packs.take_problems().is_empty())
}
