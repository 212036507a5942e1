//! Other programs' files.

use std::sync::LazyLock;

use arbitrary::{Result, Unstructured};
use fastnbt::{IntArray, Value, nbt};
use glam::IVec3;
use tuxel::content::Content;
use tuxel::exchange::{Extract, Format, Omissions, PlacedBuild, Search, cart_from_kept};
use tuxel::space::DimensionId::Overworld;
use tuxel::space::{GlobalPos, Heights, Region};

use crate::files::*;
use crate::home::Home;
use crate::operator::Operator;
use crate::{Verdict, garble};

/// The ends of the integers, either way round.
const TELLING: &[&[u8]] = &[&[255; 4], &[127, 255, 255, 255], &[128, 0, 0, 0], &[255, 255, 255, 127], &[0, 0, 0, 128]];

/// A file of each format, and the later forms of what they hold, which a few changed bytes would not arrive at.
static FILES: LazyLock<Vec<(Format, Vec<u8>)>> = LazyLock::new(|| {
    let blocks =
        ["chest", "oak_sign", "furnace", "lectern", "moving_piston", "player_head", "repeater", "mod:pipe[a=b]"];
    let sword = nbt!({ "id": "iron_sword", "count": 1, "components": { "minecraft:enchantments": { "minecraft:looting": 2 } } });
    let inside =
        nbt!({ "minecraft:container": [{ "slot": 0, "item": sword }], "minecraft:custom_name": { "text": "a" } });
    let book =
        nbt!({ "id": "written_book", "Count": 1_i8, "tag": { "pages": ["\"a\"", "{\"text\":\"b\"}"], "title": "c" } });
    let potion = nbt!({ "id": "potion", "Count": 1_i8, "tag": { "Potion": "healing", "Fireworks": { "Explosions": [{ "Type": 1 }] } } });
    let skin = nbt!({ "Id": "0-0-0-0-1", "Properties": { "textures": [{ "Value": "a" }] } });
    let block_entities = [
        nbt!({ "Items": [{ "Slot": 1_i8, "id": "shulker_box", "count": 1, "components": inside }, potion.clone()], "Lock": "k" }),
        nbt!({ "front_text": { "messages": ["{\"text\":\"a\",\"clickEvent\":{\"action\":\"open_url\",\"value\":\"b\"}}"] } }),
        nbt!({ "BurnTime": 5_i16, "CookTime": 6_i16 }),
        nbt!({ "Book": book, "Page": 1 }),
        nbt!({ "blockState": { "Name": "stone" }, "progress": 0.5_f32, "extending": 1_i8 }),
        nbt!({ "SkullOwner": skin, "Patterns": [{ "Pattern": "bo", "Color": 1 }] }),
    ];
    let placed = |(x, tags): (i32, Value)| {
        let tags = with(tags, "Pos", Value::IntArray(IntArray::new(vec![x, 0, 0])));
        with(with(with(tags, "x", x.into()), "y", 0.into()), "z", 0.into())
    };
    let block_entities: Vec<Value> = (0..).zip(block_entities).map(placed).collect();
    let entities = nbt!([
        { "id": "chest_minecart", "Pos": [1.5, 0.0, 0.5], "Items": [potion], "Rotation": [90.0_f32, 0.0_f32] },
        { "id": "painting", "Pos": [2.5, 0.5, 0.1], "Motive": "Pool", "Facing": 2_i8, "TileX": 2, "TileY": 0, "TileZ": 0 },
        { "id": "boat", "Pos": [9.5, 0.0, 0.5], "Type": "bamboo", "HandItems": [{ "id": "stick", "Count": 1_i8 }] },
    ]);
    let ticks = nbt!([{ "x": 6, "y": 0, "z": 0, "Time": 2, "t": 2, "Priority": -1, "p": -1, "SubTick": 1_i64 }]);
    let furnished = |root| {
        let root = with(with(root, "TileEntities", Value::List(block_entities.clone())), "Entities", entities.clone());
        with(with(root, "PendingBlockTicks", ticks.clone()), "TileTicks", ticks.clone())
    };
    let schematic = |version, data_version: i32| {
        let root = furnished(sponge(version, [8, 1, 1], &blocks, block_entities.clone()));
        (Format::Sponge, plain(&with(root, "DataVersion", data_version.into())))
    };
    let region = furnished(litematica_region([0; 3], [8, 1, 1], &blocks));
    let numbered = mcedit([7, 1, 1], &[(54, 2), (63, 0), (61, 2), (140, 0), (26, 0), (144, 1), (93, 0)]);
    let later = [
        schematic(1, 1631),
        schematic(2, 3700),
        schematic(2, 4325),
        (Format::Litematica, plain(&with(litematica(vec![region]), "MinecraftDataVersion", 3955.into()))),
        (Format::McEdit, plain(&furnished(numbered))),
    ];
    whole_files().into_iter().chain(later).collect()
});

pub fn import(rng: &mut Unstructured) -> Result<Verdict> {
    let (format, mut bytes) = rng.choose(&FILES)?.clone();
    let is_gzipped = format != Format::Vox && rng.ratio(1, 16)?;
    if is_gzipped {
        bytes = gzip(&bytes);
    }
    garble(&mut bytes, TELLING, rng)?;
    let reader = if is_gzipped { "gzip" } else { format.extension() };
    let scale = rng.choose(&[None, Some(0.3), Some(2.0)])?.filter(|_| format == Format::Vox);
    let Ok(mut build) = format.read(&bytes, Content::builtin(), scale) else { return Ok(Verdict::of(reader, false)) };
    build.omissions();
    for (_, entity) in build.entities(ORIGIN) {
        let _ = cart_from_kept(&entity.entity, Content::builtin(), &mut Omissions::default());
    }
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
                build.pending_ticks(ORIGIN),
                build.entities(ORIGIN),
                |_, _| {},
            )
            .unwrap();
        operator.host.save_now().unwrap();
        if build.size().max_element() < 100 {
            export_and_read_back(&mut operator, build.size(), rng)?;
        }
    }
    if rng.ratio(1, 32)? {
        view(format, &bytes);
    }
    Ok(Verdict::of(reader, true))
}

/// Opens the build as `tuxel view` does, and searches it.
fn view(format: Format, bytes: &[u8]) {
    let home = Home::default();
    let path = home.path("build").with_extension(format.extension());
    std::fs::write(&path, bytes).unwrap();
    let Ok(build) = PlacedBuild::open(&path, Content::builtin()) else { return };
    assert!(build.framed(None, 70.0).feet.is_finite());
    let from = GlobalPos { dimension: Overworld, pos: ORIGIN };
    let findings = Search::new(&build, "i", from).unwrap().run(1, &|_| {}, &|_, _| true);
    assert!(findings.list().all(|finding| !finding.text.contains(char::is_control)));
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
    Format::Vox.writer().unwrap()(&extract, &mut omissions).unwrap();
    let format = *rng.choose(&[Format::Sponge, Format::Litematica, Format::Structure])?;
    let bytes = format.writer().unwrap()(&extract, &mut omissions).unwrap();
    let build = format.read(&bytes, world.content, None).unwrap();
    assert_eq!(build.size(), extract.size());
    Ok(())
}
