//! Minecraft's worlds and resource packs, put together here from the formats' descriptions.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use fastnbt::{ByteArray, IntArray, LongArray, Value, nbt};
use flate2::write::ZlibEncoder;
use tuxel::exchange::lz4_checksum;

use super::files::{gzip, packed, palette_entry, plain, with};

pub const V1_2: i32 = 0;
pub const V1_12: i32 = 1343;
pub const V1_13: i32 = 1631;
pub const V1_15: i32 = 2230;
pub const V1_16: i32 = 2586;
pub const V1_18: i32 = 2975;
pub const V1_21: i32 = 3955;
pub const V26_3: i32 = 5006;

pub const ZLIB: u8 = 2;
pub const STEVE: &str = "00000001-0000-0002-0000-000300000004";
pub const ALEX: &str = "00000005-0000-0006-0000-000700000008";

#[derive(Clone)]
pub struct Chunk {
    pub x: i32,
    pub z: i32,
    pub version: i32,
    pub status: &'static str,
    /// A name, and its number before 1.18.
    pub biome: (&'static str, i32),
    /// By the world's coordinates. Before 1.13 a block is `ID:DATA`.
    pub blocks: BTreeMap<[i32; 3], String>,
    pub block_entities: Vec<Value>,
    pub entities: Vec<Value>,
    pub block_ticks: Vec<Value>,
}

impl Chunk {
    /// Stone from y 0 to 3.
    pub fn land(x: i32, z: i32, version: i32) -> Self {
        let stone = if version <= V1_12 { "1:0" } else { "stone" };
        let place = |index: i32| [x * 16 + index % 16, index / 256, z * 16 + index / 16 % 16];
        let blocks = (0..1024).map(|index| (place(index), stone.to_owned())).collect();
        let status = if version == V1_13 { "postprocessed" } else { "minecraft:full" };
        let [block_entities, entities, block_ticks] = Default::default();
        Self { x, z, version, status, biome: ("plains", 1), blocks, block_entities, entities, block_ticks }
    }

    pub fn set(mut self, at: [i32; 3], block: &str) -> Self {
        self.blocks.insert(at, block.to_owned());
        self
    }

    pub fn set_with(mut self, at @ [x, y, z]: [i32; 3], block: &str, tags: Value) -> Self {
        self.block_entities.push(with(with(with(tags, "x", x.into()), "y", y.into()), "z", z.into()));
        self.set(at, block)
    }

    pub fn nbt(&self) -> Vec<u8> {
        let mut sections = BTreeMap::<i32, Vec<&str>>::new();
        for (&[x, y, z], block) in &self.blocks {
            let air = if self.version <= V1_12 { "0:0" } else { "air" };
            sections.entry(y >> 4).or_insert_with(|| vec![air; 4096])
                [((y & 15) << 8 | (z & 15) << 4 | x & 15) as usize] = block;
        }
        let sections: Vec<Value> =
            sections.into_iter().map(|(y, blocks)| with(self.section(&blocks), "Y", (y as i8).into())).collect();
        let (block_entities, entities) = (self.block_entities.clone(), self.entities.clone());
        let tags = nbt!({ "xPos": self.x, "zPos": self.z });
        let tags = if self.version <= V1_12 { tags } else { with(tags, "Status", self.status.into()) };
        let ticks_name = if self.version >= V1_18 { "block_ticks" } else { "TileTicks" };
        let tags = with(tags, ticks_name, Value::List(self.block_ticks.clone()));
        let root = if self.version >= V1_18 {
            with(with(tags, "sections", Value::List(sections)), "block_entities", Value::List(block_entities))
        } else {
            let biomes = match self.version {
                ..=V1_12 => Value::ByteArray(ByteArray::new(vec![self.biome.1 as i8; 256])),
                version => Value::IntArray(IntArray::new(vec![self.biome.1; if version < V1_15 { 256 } else { 1024 }])),
            };
            let lists = [("Sections", sections), ("TileEntities", block_entities), ("Entities", entities)];
            let level = lists.into_iter().fold(tags, |tags, (name, list)| with(tags, name, Value::List(list)));
            with(nbt!({}), "Level", with(level, "Biomes", biomes))
        };
        plain(&if self.version == V1_2 { root } else { with(root, "DataVersion", self.version.into()) })
    }

    fn section(&self, blocks: &[&str]) -> Value {
        if self.version <= V1_12 {
            let number = |block: &str, part| block.split(':').nth(part).unwrap().parse::<u8>().unwrap();
            let ids = blocks.iter().map(|block| number(block, 0) as i8);
            let data = blocks.chunks(2).map(|pair| (number(pair[0], 1) | number(pair[1], 1) << 4) as i8);
            let [ids, data] = [ids.collect(), data.collect()].map(|bytes| Value::ByteArray(ByteArray::new(bytes)));
            return with(with(nbt!({}), "Blocks", ids), "Data", data);
        }
        let mut palette = blocks.to_vec();
        palette.sort_unstable();
        palette.dedup();
        let bits = (4..).find(|bits| palette.len() <= 1 << bits).unwrap();
        let mut longs = Vec::new();
        for (index, block) in blocks.iter().enumerate() {
            let first =
                if self.version < V1_16 { index * bits } else { index / (64 / bits) * 64 + index % (64 / bits) * bits };
            longs.resize((first + bits).div_ceil(64), 0_i64);
            let number = palette.binary_search(block).unwrap();
            for bit in 0..bits {
                longs[(first + bit) / 64] |= ((number >> bit & 1) as i64) << ((first + bit) % 64);
            }
        }
        let (is_uniform, data) = (palette.len() == 1, Value::LongArray(LongArray::new(longs)));
        let palette = Value::List(match self.version {
            V26_3 if palette.iter().all(|block| !block.contains('[')) => {
                palette.iter().map(|&name| format!("minecraft:{name}").into()).collect()
            }
            V26_3 => palette.into_iter().map(newest_entry).collect(),
            _ => palette.into_iter().map(palette_entry).collect(),
        });
        if self.version < V1_18 {
            return with(with(nbt!({}), "Palette", palette), "BlockStates", data);
        }
        let states = with(nbt!({}), "palette", palette);
        let biomes = nbt!({ "biomes": { "palette": [format!("minecraft:{}", self.biome.0)] } });
        with(biomes, "block_states", if is_uniform { states } else { with(states, "data", data) })
    }

    pub fn stored(&self, compression: u8) -> Stored {
        Stored { x: self.x, z: self.z, compression, bytes: compressed(compression & 127, &self.nbt()) }
    }
}

fn newest_entry(block: &str) -> Value {
    let Value::Compound(mut entry) = palette_entry(block) else { unreachable!() };
    let name = entry.remove("Name").unwrap();
    match block.contains('[') {
        true => with(with(nbt!({}), "id", name), "properties", entry.remove("Properties").unwrap()),
        false => with(nbt!({}), "", name),
    }
}

/// A chunk as its region holds it.
#[derive(Clone)]
pub struct Stored {
    pub x: i32,
    pub z: i32,
    pub compression: u8,
    pub bytes: Vec<u8>,
}

pub fn compressed(compression: u8, bytes: &[u8]) -> Vec<u8> {
    match compression {
        1 => gzip(bytes),
        ZLIB => {
            let mut encoder = ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
            encoder.write_all(bytes).unwrap();
            encoder.finish().unwrap()
        }
        // Every other block of the stream is stored as it is, and an empty one ends it.
        4 => {
            let block = |(index, part): (usize, &[u8])| {
                let is_packed = index % 2 == 0 && !part.is_empty();
                let (method, body) = if is_packed { (0x26, lz4_flex::compress(part)) } else { (0x16, part.to_vec()) };
                let checksum = if part.is_empty() { 0 } else { lz4_checksum(part) };
                let numbers = [body.len() as u32, part.len() as u32, checksum].map(u32::to_le_bytes).concat();
                [&b"LZ4Block"[..], &[method], &numbers, &body].concat()
            };
            bytes.chunks(1000).chain([&[][..]]).enumerate().flat_map(block).collect()
        }
        _ => bytes.to_vec(),
    }
}

/// The bytes of a region's file. A chunk that has a file of its own has only its head here.
pub fn region(chunks: &[Stored]) -> Vec<u8> {
    let mut file = vec![0; 8192];
    for Stored { x, z, compression, bytes } in chunks {
        let (sector, bytes) = (file.len() / 4096, if *compression < 128 { &bytes[..] } else { &[] });
        file.extend((bytes.len() as u32 + 1).to_be_bytes().into_iter().chain([*compression]));
        file.extend(bytes);
        file.resize(file.len().next_multiple_of(4096), 0);
        let place = (sector << 8 | (file.len() / 4096 - sector).min(255)) as u32;
        file[((z & 31) * 32 + (x & 31)) as usize * 4..][..4].copy_from_slice(&place.to_be_bytes());
    }
    file
}

/// Some files by their paths, to be written as a folder or as a zip.
#[derive(Clone, Default)]
pub struct Files(pub BTreeMap<String, Vec<u8>>);

impl Files {
    pub fn file(mut self, path: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.0.insert(path.to_owned(), bytes.into());
        self
    }

    pub fn chunks(self, folder: &str, chunks: &[Chunk]) -> Self {
        self.stored(folder, &chunks.iter().map(|chunk| chunk.stored(ZLIB)).collect::<Vec<_>>())
    }

    pub fn stored(mut self, folder: &str, chunks: &[Stored]) -> Self {
        let mut regions = BTreeMap::<_, Vec<_>>::new();
        for chunk @ Stored { x, z, .. } in chunks {
            regions.entry(format!("{folder}/r.{}.{}.mca", x >> 5, z >> 5)).or_default().push(chunk.clone());
            if chunk.compression >= 128 {
                self.0.insert(format!("{folder}/c.{x}.{z}.mcc"), chunk.bytes.clone());
            }
        }
        self.0.extend(regions.into_iter().map(|(path, chunks)| (path, region(&chunks))));
        self
    }

    pub fn level(self, data: Value) -> Self {
        self.file("level.dat", packed(&with(nbt!({}), "Data", data)))
    }

    pub fn within(self, folder: &str) -> Self {
        Self(self.0.into_iter().map(|(path, bytes)| (format!("{folder}/{path}"), bytes)).collect())
    }

    pub fn and(mut self, others: Self) -> Self {
        self.0.extend(others.0);
        self
    }

    pub fn write(&self, folder: &Path) {
        for (path, bytes) in &self.0 {
            fs::create_dir_all(folder.join(path).parent().unwrap()).unwrap();
            fs::write(folder.join(path), bytes).unwrap();
        }
    }

    pub fn zip(&self) -> Vec<u8> {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        let options = zip::write::SimpleFileOptions::default().compression_level(Some(1));
        for (path, bytes) in &self.0 {
            zip.start_file(path, options).unwrap();
            zip.write_all(bytes).unwrap();
        }
        zip.finish().unwrap().into_inner()
    }
}

pub fn player(dimension: &str, [x, y, z]: [f64; 3]) -> Value {
    nbt!({ "DataVersion": V1_21, "Dimension": dimension, "Pos": [x, y, z], "Rotation": [-90.0_f32, 10.0_f32] })
}

/// The chunk at the origin of [`homestead`].
pub fn yard() -> Chunk {
    let stack = |slot: i8, id: &str, count: i32| nbt!({ "Slot": slot, "id": id, "count": count });
    let inside = nbt!({ "minecraft:container": [{ "slot": 0, "item": { "id": "minecraft:elytra", "count": 1 } }] });
    let items =
        vec![stack(0, "minecraft:diamond", 12), with(stack(4, "minecraft:shulker_box", 1), "components", inside)];
    let words = [r#""Beware of""#, r#"{"text":"the \u001b[31mgoat"}"#, r#""""#, r#""""#].map(Value::from).to_vec();
    Chunk::land(0, 0, V1_21)
        .set_with([8, 4, 8], "chest[facing=south,type=right]", nbt!({ "id": "minecraft:chest", "Items": items }))
        .set_with(
            [9, 4, 8],
            "chest[facing=south,type=left]",
            nbt!({ "id": "minecraft:chest", "Items": [stack(0, "bread", 5)] }),
        )
        .set_with(
            [2, 4, 12],
            "oak_sign[rotation=0]",
            nbt!({ "id": "minecraft:sign", "front_text": { "messages": words } }),
        )
        .set([13, 4, 2], "torch")
}

/// A server's world of 1.21 with land in each dimension, a pig, and two players, of whom Steve owns it.
pub fn homestead() -> Files {
    let carried = nbt!([
        { "Slot": 0_i8, "id": "minecraft:iron_pickaxe", "count": 1 },
        { "Slot": 20_i8, "id": "minecraft:oak_log", "count": 33 },
        { "Slot": 103_i8, "id": "minecraft:iron_helmet", "count": 1 },
    ]);
    let steve = with(player("minecraft:overworld", [4.5, 4.0, 5.5]), "Inventory", carried);
    let alex = with(
        player("minecraft:the_nether", [3.5, 4.0, 3.5]),
        "Inventory",
        nbt!([{ "Slot": 0_i8, "id": "apple", "count": 2 }]),
    );
    let level = nbt!({ "DataVersion": V1_21, "LevelName": "Homestead", "SpawnX": 20, "SpawnY": 64, "SpawnZ": 3, "DayTime": 66_000_i64 });
    let pig = nbt!({ "DataVersion": V1_21, "Entities": [{ "id": "minecraft:pig", "Pos": [12.5, 4.0, 12.5] }] });
    Files::default()
        .level(with(level, "Player", steve.clone()))
        .file(&format!("playerdata/{STEVE}.dat"), packed(&steve))
        .file(&format!("playerdata/{ALEX}.dat"), packed(&alex))
        .file("usercache.json", format!(r#"[{{"name":"Steve","uuid":"{STEVE}"}},{{"name":"Alex","uuid":"{ALEX}"}}]"#))
        .chunks(
            "region",
            &[yard(), Chunk::land(1, 0, V1_21), Chunk::land(-40, 70, V1_21).set([-640, 4, 1120], "beacon")],
        )
        .stored("entities", &[Stored { x: 0, z: 0, compression: ZLIB, bytes: compressed(ZLIB, &plain(&pig)) }])
        .chunks("DIM-1/region", &[Chunk::land(0, 0, V1_21).set([1, 4, 1], "netherrack")])
        .chunks("DIM1/region", &[Chunk::land(0, 0, V1_21).set([1, 4, 1], "end_stone")])
}

pub fn png(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    let pixels: Vec<u8> = (0..width * height).flat_map(|index| pixel(index % width, index / width)).collect();
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    bytes
}

pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const GREEN: [u8; 4] = [0, 255, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];
pub const YELLOW: [u8; 4] = [255, 255, 0, 255];

/// A resource pack. Its picture `quarters` is red, green, blue and yellow, row by row.
pub fn resource_pack() -> Files {
    let quarters = |x: u32, y: u32| [RED, GREEN, BLUE, YELLOW][(x / 16 + y / 16 * 2) as usize];
    let faces = r##"{"up":{"texture":"#a"},"down":{"texture":"#a"},"north":{"texture":"#b"},"south":{"texture":"#a"},
        "west":{"texture":"#a"},"east":{"texture":"#a"}}"##;
    let model = |from: &str, to: &str| {
        format!(
            r#"{{"textures":{{"a":"block/blue","b":"minecraft:block/quarters"}},"elements":[{{"from":{from},"to":{to},"faces":{faces}}}]}}"#
        )
    };
    let fence = r#"{"multipart":[{"apply":{"model":"block/post"}},{"when":{"north":"true"},"apply":{"model":"block/rail"}},
        {"when":{"OR":[{"east":true},{"south":"true|maybe"}]},"apply":[{"model":"block/rail","y":90,"uvlock":true}]}]}"#;
    let furnace =
        r#"{"variants":{"facing=north":{"model":"block/whole"},"facing=east":{"model":"block/whole","y":90}}}"#;
    Files::default()
        .file("textures/block/stone.png", png(16, 32, |_, y| if y < 16 { RED } else { GREEN }))
        .file("textures/block/blue.png", png(1, 1, |_, _| BLUE))
        .file("textures/block/quarters.png", png(32, 32, quarters))
        .file("textures/block/oak_log_top.png", png(16, 16, |_, _| YELLOW))
        .file("textures/block/grass_block_top.png", png(16, 16, |_, _| [255; 4]))
        .file("textures/block/dirt.png", png(16, 16, |x, _| if x < 4 { [0; 4] } else { GREEN }))
        .file("models/block/whole.json", model("[0,0,0]", "[16,16,16]"))
        .file("models/block/post.json", model("[7,0,7]", "[9,20,9]"))
        .file("models/block/rail.json", model("[8,4,0]", "[8,12,7]"))
        .file(
            "models/block/poppy.json",
            r#"{"parent":"minecraft:block/cross","textures":{"cross":{"sprite":"block/quarters"}}}"#,
        )
        .file("blockstates/oak_fence.json", fence)
        .file("blockstates/furnace.json", format!("\u{feff}{furnace}"))
        .within("assets/minecraft")
}
