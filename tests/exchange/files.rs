//! Files in each format, put together here from the formats' descriptions.

use std::io::Write;

use fastnbt::{ByteArray, LongArray, Value, nbt};
use flate2::Compression;
use flate2::write::GzEncoder;
use glam::IVec3;
use tuxel::content::Content;
use tuxel::exchange::{Build, Format};
use tuxel::space::BlockPos;

pub const ORIGIN: BlockPos = BlockPos::new(0, 0, 0);

pub fn read(format: Format, bytes: &[u8]) -> Build {
    format.read(bytes, Content::builtin(), None).unwrap()
}

#[track_caller]
pub fn assert_refused(format: Format, bytes: &[u8], cause: &str) {
    let error = format!("{:#}", format.read(bytes, Content::builtin(), None).err().expect("it was read"));
    assert!(error.contains(cause), "expected {cause:?}: {error}");
}

pub fn at(build: &Build, x: i32, y: i32, z: i32) -> String {
    build.get(IVec3::new(x, y, z)).to_string()
}

/// The positions where the build is not air, column by column.
pub fn filled(build: &Build) -> Vec<[i32; 3]> {
    build.blocks(ORIGIN).filter(|(_, state)| !state.is_air()).map(|(pos, _)| [pos.x, pos.y, pos.z]).collect()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn plain(root: &Value) -> Vec<u8> {
    fastnbt::to_bytes(root).unwrap()
}

pub fn packed(root: &Value) -> Vec<u8> {
    gzip(&plain(root))
}

pub fn with(mut root: Value, name: &str, value: Value) -> Value {
    let Value::Compound(tags) = &mut root else { panic!("not a compound") };
    tags.insert(name.into(), value);
    root
}

fn palette_of<'a>(blocks: &[&'a str]) -> (Vec<&'a str>, Vec<usize>) {
    let mut palette = blocks.to_vec();
    palette.sort_unstable();
    palette.dedup();
    let numbers = blocks.iter().map(|block| palette.binary_search(block).unwrap()).collect();
    (palette, numbers)
}

fn bytes(values: impl IntoIterator<Item = usize>) -> Value {
    Value::ByteArray(ByteArray::new(values.into_iter().map(|value| value as i8).collect()))
}

/// `blocks` run along x, then z, then y, here and in the other formats.
pub fn sponge(version: i32, [x, y, z]: [i16; 3], blocks: &[&str], block_entities: Vec<Value>) -> Value {
    let (palette, numbers) = palette_of(blocks);
    let named = |name: &str| if name.contains(':') { name.to_owned() } else { format!("minecraft:{name}") };
    let palette = Value::Compound((0..).zip(palette).map(|(number, name)| (named(name), Value::Int(number))).collect());
    let rests = |number| std::iter::successors(Some(number), |rest: &usize| Some(rest >> 7).filter(|&rest| rest > 0));
    let data = bytes(numbers.into_iter().flat_map(rests).map(|rest| if rest < 128 { rest } else { rest & 127 | 128 }));
    let root = nbt!({ "Version": version, "Width": x, "Height": y, "Length": z });
    if version >= 3 {
        let blocks = with(with(nbt!({ "BlockEntities": block_entities }), "Palette", palette), "Data", data);
        return with(nbt!({}), "Schematic", with(root, "Blocks", blocks));
    }
    let list = if version == 1 { "TileEntities" } else { "BlockEntities" };
    with(with(with(root, "Palette", palette), "BlockData", data), list, Value::List(block_entities))
}

/// A Sponge file of one row along x.
pub fn row(blocks: &[&str], block_entities: Vec<Value>) -> Vec<u8> {
    packed(&sponge(2, [blocks.len() as i16, 1, 1], blocks, block_entities))
}

pub fn palette_entry(text: &str) -> Value {
    let (name, properties) = text.trim_end_matches(']').split_once('[').unwrap_or((text, ""));
    let pairs = properties.split(',').filter_map(|pair| pair.split_once('='));
    let properties = Value::Compound(pairs.map(|(name, value)| (name.into(), value.into())).collect());
    nbt!({ "Name": format!("minecraft:{name}"), "Properties": properties })
}

pub fn litematica_region(position: [i32; 3], size: [i32; 3], blocks: &[&str]) -> Value {
    let (palette, numbers) = palette_of(blocks);
    let bits = (2..).find(|bits| palette.len() <= 1 << bits).unwrap();
    let mut longs = vec![0_i64; (numbers.len() * bits).div_ceil(64)];
    for bit in 0..numbers.len() * bits {
        longs[bit / 64] |= ((numbers[bit / bits] >> (bit % bits) & 1) as i64) << (bit % 64);
    }
    let xyz = |[x, y, z]: [i32; 3]| nbt!({ "x": x, "y": y, "z": z });
    let palette: Vec<Value> = palette.into_iter().map(palette_entry).collect();
    let region = nbt!({ "Position": xyz(position), "Size": xyz(size), "BlockStatePalette": palette });
    with(region, "BlockStates", Value::LongArray(LongArray::new(longs)))
}

pub fn litematica(regions: Vec<Value>) -> Value {
    let named = (0..).zip(regions).map(|(number, region): (u8, _)| (format!("part {number}"), region));
    with(nbt!({ "Version": 6 }), "Regions", Value::Compound(named.collect()))
}

pub fn mcedit([x, y, z]: [i16; 3], blocks: &[(usize, usize)]) -> Value {
    let root = nbt!({ "Width": x, "Height": y, "Length": z, "Materials": "Alpha" });
    with(
        with(root, "Blocks", bytes(blocks.iter().map(|block| block.0))),
        "Data",
        bytes(blocks.iter().map(|block| block.1)),
    )
}

/// A structure of one row along x. `data` is the block entity of its first block.
pub fn structure(blocks: &[&str], data: Value, entities: Vec<Value>) -> Value {
    let (palette, numbers) = palette_of(blocks);
    let block = |(x, state): (i32, usize)| nbt!({ "pos": [x, 0, 0], "state": state as i32 });
    let mut listed: Vec<Value> = (0..).zip(numbers).map(block).collect();
    listed[0] = with(listed[0].clone(), "nbt", data);
    let palette: Vec<Value> = palette.into_iter().map(palette_entry).collect();
    nbt!({ "size": [blocks.len() as i32, 1, 1], "palette": palette, "blocks": listed, "entities": entities })
}

/// The chunks within a model's MAIN.
#[derive(Clone, Default)]
pub struct Vox(Vec<u8>);

fn words(numbers: &[u32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

fn dict(pairs: &[(&str, &str)]) -> Vec<u8> {
    let text = |text: &str| [words(&[text.len() as u32]), text.into()].concat();
    words(&[pairs.len() as u32])
        .into_iter()
        .chain(pairs.iter().flat_map(|(key, value)| [text(key), text(value)].concat()))
        .collect()
}

impl Vox {
    pub fn chunk(mut self, id: &str, content: &[u8]) -> Self {
        self.0.extend([id.as_bytes(), &words(&[content.len() as u32, 0]), content].concat());
        self
    }

    /// Each voxel is x, y, z and a colour from 1.
    pub fn model(self, size: [u32; 3], voxels: &[[u8; 4]]) -> Self {
        self.chunk("SIZE", &words(&size)).chunk("XYZI", &[words(&[voxels.len() as u32]), voxels.concat()].concat())
    }

    pub fn palette(self, colors: &[[u8; 3]]) -> Self {
        let mut content: Vec<u8> = colors.iter().flat_map(|&[r, g, b]| [r, g, b, 255]).collect();
        content.resize(1024, 0);
        self.chunk("RGBA", &content)
    }

    pub fn material(self, color: u32, kind: &str) -> Self {
        self.chunk("MATL", &[words(&[color]), dict(&[("_type", kind)])].concat())
    }

    pub fn transform(self, id: u32, child: u32, layer: u32, frames: &[&[(&str, &str)]]) -> Self {
        let head = [words(&[id]), dict(&[]), words(&[child, u32::MAX, layer, frames.len() as u32])];
        self.chunk(
            "nTRN",
            &head.into_iter().chain(frames.iter().map(|frame| dict(frame))).flatten().collect::<Vec<_>>(),
        )
    }

    pub fn group(self, id: u32, children: &[u32]) -> Self {
        self.chunk("nGRP", &[words(&[id]), dict(&[]), words(&[children.len() as u32]), words(children)].concat())
    }

    /// Each model comes with the number of its frame.
    pub fn shape(self, id: u32, models: &[(u32, &str)]) -> Self {
        let frames = models.iter().flat_map(|&(model, frame)| [words(&[model]), dict(&[("_f", frame)])]);
        let head = [words(&[id]), dict(&[]), words(&[models.len() as u32])];
        self.chunk("nSHP", &head.into_iter().chain(frames).flatten().collect::<Vec<_>>())
    }

    pub fn hidden_layer(self, id: u32) -> Self {
        self.chunk("LAYR", &[words(&[id]), dict(&[("_hidden", "1")]), words(&[u32::MAX])].concat())
    }

    pub fn bytes(&self) -> Vec<u8> {
        [b"VOX ", &words(&[150])[..], b"MAIN", &words(&[0, self.0.len() as u32]), &self.0].concat()
    }
}

/// One file of each format, not compressed.
pub fn whole_files() -> [(Format, Vec<u8>); 5] {
    let blocks = ["chest", "oak_sign[rotation=3]", "air", "dried_ghast"];
    let chest = nbt!({ "Pos": [I; 0, 0, 0], "Id": "hopper", "Items": [{ "Slot": 1_i8, "id": "coal", "Count": 3_i8 }] });
    let sign = nbt!({ "Pos": [I; 1, 0, 0], "Text1": r#"{"text":"\u00e9"}"# });
    let name = nbt!({ "display": { "Name": "a", "Lore": ["b"] }, "ench": [{ "id": 16_i16, "lvl": 1_i16 }] });
    let sword = nbt!({ "id": "iron_sword", "Count": 1_i8, "Damage": 2_i16, "tag": name });
    let old_chest = nbt!({ "id": "Chest", "CustomName": "c", "Items": [sword.clone()] });
    let frame = nbt!({ "id": "ItemFrame", "Facing": 1_i8, "TileX": 2, "TileY": 0, "TileZ": 0, "Item": sword });
    let frame = nbt!({ "pos": [2.5, 0.5, 0.5], "nbt": with(frame, "Pos", nbt!([2.5, 0.5, 0.5])) });
    let regions =
        vec![litematica_region([1, 0, 0], [-2, 1, 2], &blocks), litematica_region([0, 3, 0], [1; 3], &["stone"])];
    let vox = Vox::default().model([2; 3], &[[1; 4]]).transform(0, 1, 0, &[&[("_t", "1 2 3"), ("_r", "17")]]);
    [
        (Format::Sponge, plain(&sponge(3, [2, 1, 2], &blocks, vec![chest, sign]))),
        (Format::Litematica, plain(&litematica(regions))),
        (Format::McEdit, plain(&mcedit([2, 1, 2], &[(64, 1), (85, 0), (53, 2), (55, 3)]))),
        (Format::Structure, plain(&with(structure(&blocks, old_chest, vec![frame]), "DataVersion", nbt!(1343)))),
        (Format::Vox, vox.group(1, &[2]).shape(2, &[(0, "0")]).material(1, "_glass").hidden_layer(1).bytes()),
    ]
}
