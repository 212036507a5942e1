//! A second reader of Minecraft's formats, written from their descriptions. It shares no code with the game, not even
//! the library for NBT, so that a mistake made alike in the game's reader and writer shows.

use std::collections::BTreeMap;
use std::io::Read;
use std::ops::Index;

use flate2::read::GzDecoder;

pub type Place = [i64; 3];

#[derive(Clone, Debug, PartialEq)]
pub enum Nbt {
    /// A number, with the id of its type.
    Whole(u8, i64),
    Real(u8, f64),
    Text(String),
    List(Vec<Nbt>),
    Array(u8, Vec<i64>),
    Compound(BTreeMap<String, Nbt>),
}

impl Nbt {
    /// The root of a file, gzipped or not.
    pub fn parse(file: &[u8]) -> Self {
        let mut bytes = Vec::new();
        if file[0] == 10 {
            bytes.extend(file);
        } else {
            GzDecoder::new(file).read_to_end(&mut bytes).unwrap();
        }
        let rest = &mut &bytes[1..];
        text(rest);
        let root = payload(10, rest);
        assert!(rest.is_empty());
        root
    }

    pub fn get(&self, name: &str) -> Option<&Self> {
        self.members().get(name)
    }

    pub fn members(&self) -> &BTreeMap<String, Self> {
        if let Self::Compound(members) = self { members } else { panic!("{self:?} is not a compound") }
    }

    pub fn without(&self, names: &[&str]) -> Self {
        let mut members = self.members().clone();
        members.retain(|name, _| !names.contains(&name.as_str()));
        Self::Compound(members)
    }

    /// The elements of the list `name`, which are none if it is missing.
    pub fn list(&self, name: &str) -> &[Self] {
        self.get(name).map_or(&[], |list| if let Self::List(all) = list { all } else { panic!("{name}: {list:?}") })
    }

    pub fn whole(&self) -> i64 {
        if let Self::Whole(_, number) = self { *number } else { panic!("{self:?} is not whole") }
    }

    pub fn text(&self) -> &str {
        if let Self::Text(text) = self { text } else { panic!("{self:?} is not text") }
    }

    fn wholes(&self) -> Vec<i64> {
        match self {
            Self::Array(_, all) => all.clone(),
            Self::List(all) => all.iter().map(Self::whole).collect(),
            _ => ["x", "y", "z"].map(|name| self[name].whole()).into(),
        }
    }

    fn place(&self) -> Place {
        self.wholes().try_into().unwrap()
    }

    fn point(&self, name: &str) -> [f64; 3] {
        [0, 1, 2].map(|axis| if let Self::Real(6, at) = self.list(name)[axis] { at } else { panic!("{self:?}") })
    }
}

impl Index<&str> for Nbt {
    type Output = Self;

    fn index(&self, name: &str) -> &Self {
        self.get(name).unwrap_or_else(|| panic!("there is no `{name}` in {self:?}"))
    }
}

fn signed(bytes: usize, rest: &mut &[u8]) -> i64 {
    let number = rest.split_off(..bytes).unwrap().iter().fold(0, |number, &byte| number << 8 | i64::from(byte));
    number << (64 - 8 * bytes) >> (64 - 8 * bytes)
}

/// Java writes each unit of UTF-16 as UTF-8 would write a character.
fn text(rest: &mut &[u8]) -> String {
    let length = signed(2, rest) as u16;
    let units = rest.split_off(..length.into()).unwrap().chunk_by(|_, next| next & 0xc0 == 0x80).map(|bytes| {
        let first = u16::from(bytes[0] & [0x7f, 0x1f, 0x0f][bytes.len() - 1]);
        bytes[1..].iter().fold(first, |unit, byte| unit << 6 | u16::from(byte & 0x3f))
    });
    String::from_utf16(&units.collect::<Vec<_>>()).unwrap()
}

fn payload(kind: u8, rest: &mut &[u8]) -> Nbt {
    let mut array = |bytes| Nbt::Array(kind, (0..signed(4, rest)).map(|_| signed(bytes, rest)).collect());
    match kind {
        7 => array(1),
        11 => array(4),
        12 => array(8),
        1..=4 => Nbt::Whole(kind, signed(1 << (kind - 1), rest)),
        5 => Nbt::Real(kind, f32::from_bits(signed(4, rest) as u32).into()),
        6 => Nbt::Real(kind, f64::from_bits(signed(8, rest) as u64)),
        8 => Nbt::Text(text(rest)),
        9 => {
            let element = signed(1, rest) as u8;
            Nbt::List((0..signed(4, rest)).map(|_| payload(element, rest)).collect())
        }
        10 => {
            let member = || {
                let kind = signed(1, rest) as u8;
                (kind != 0).then(|| (text(rest), payload(kind, rest)))
            };
            Nbt::Compound(std::iter::from_fn(member).collect())
        }
        _ => panic!("there is no type {kind}"),
    }
}

/// What a file holds, whatever its format. Places count from its lowest corner.
#[derive(Debug, Default, PartialEq)]
pub struct Contents {
    pub data_version: i64,
    pub size: Place,
    /// Each block but `air`, as `minecraft:lever[face=wall,facing=west,powered=false]`.
    pub blocks: BTreeMap<Place, String>,
    /// The id of each, if it has one, and its other tags.
    pub block_entities: BTreeMap<Place, (Option<String>, Nbt)>,
    /// The position of each, its id and its other tags, sorted by position.
    pub entities: Vec<([f64; 3], String, Nbt)>,
}

impl Contents {
    pub fn read(file: &[u8]) -> Self {
        let root = Nbt::parse(file);
        let root = root.get("Schematic").unwrap_or(&root);
        let mut contents = Self::default();
        if root.get("Regions").is_some() {
            contents.read_litematica(root);
        } else if root.get("size").is_some() {
            contents.read_structure(root);
        } else {
            contents.read_sponge(root);
        }
        contents.blocks.retain(|_, block| block != "minecraft:air");
        contents.entities.sort_by(|a, b| a.0.partial_cmp(&b.0).unwrap().then_with(|| a.1.cmp(&b.1)));
        contents
    }

    fn read_sponge(&mut self, root: &Nbt) {
        self.data_version = root["DataVersion"].whole();
        self.size = ["Width", "Height", "Length"].map(|side| root[side].whole());
        let blocks = root.get("Blocks").unwrap_or(root);
        let palette: BTreeMap<i64, &String> =
            blocks["Palette"].members().iter().map(|(text, number)| (number.whole(), text)).collect();
        let mut bytes = blocks.get("Data").unwrap_or_else(|| &blocks["BlockData"]).wholes().into_iter();
        for place in places(self.size) {
            let mut number = 0;
            for (byte, shift) in bytes.by_ref().zip((0..).step_by(7)) {
                number |= (byte & 127) << shift;
                if byte >= 0 {
                    break;
                }
            }
            let (name, pairs) =
                palette[&number].trim_end_matches(']').split_once('[').unwrap_or((palette[&number], ""));
            self.blocks.insert(place, state_text(name, pairs.split_terminator(',').map(str::to_owned).collect()));
        }
        assert_eq!(bytes.len(), 0);
        let inner = |tags: &Nbt| tags.get("Data").filter(|_| root["Version"].whole() == 3).unwrap_or(tags).clone();
        for tags in blocks.list("BlockEntities") {
            self.add_block_entity(tags["Pos"].place(), tags.get("Id"), &inner(tags));
        }
        for tags in root.list("Entities") {
            self.add_entity(tags.point("Pos"), &tags["Id"], &inner(tags));
        }
    }

    fn read_litematica(&mut self, root: &Nbt) {
        self.data_version = root["MinecraftDataVersion"].whole();
        self.size = root["Metadata"]["EnclosingSize"].place();
        let regions = || root["Regions"].members().values();
        let lowest =
            |region: &Nbt, axis: usize| region["Position"].place()[axis] + (region["Size"].place()[axis] + 1).min(0);
        let origin = [0, 1, 2].map(|axis| regions().map(|region| lowest(region, axis)).min().unwrap());
        for region in regions() {
            let moved = |place: Place| [0, 1, 2].map(|axis| place[axis] + lowest(region, axis) - origin[axis]);
            let palette: Vec<String> = region.list("BlockStatePalette").iter().map(entry_text).collect();
            assert_eq!(palette[0], "minecraft:air");
            let (longs, bits) =
                (region["BlockStates"].wholes(), (2..).find(|bits| palette.len() <= 1 << bits).unwrap());
            for (index, place) in places(region["Size"].place().map(i64::abs)).enumerate() {
                let bit = |bit: usize| (longs[(index * bits + bit) / 64] >> ((index * bits + bit) % 64) & 1) << bit;
                if let number @ 1.. = (0..bits).map(bit).sum::<i64>() {
                    self.blocks.insert(moved(place), palette[number as usize].clone());
                }
            }
            for tags in region.list("TileEntities") {
                self.add_block_entity(moved(tags.place()), tags.get("id"), tags);
            }
            for tags in region.list("Entities") {
                let start = |axis: usize| (region["Position"].place()[axis] - origin[axis]) as f64;
                self.add_entity([0, 1, 2].map(|axis| tags.point("Pos")[axis] + start(axis)), &tags["id"], tags);
            }
        }
    }

    fn read_structure(&mut self, root: &Nbt) {
        self.data_version = root["DataVersion"].whole();
        self.size = root["size"].place();
        let palette: Vec<String> = root.list("palette").iter().map(entry_text).collect();
        for block in root.list("blocks") {
            self.blocks.insert(block["pos"].place(), palette[block["state"].whole() as usize].clone());
            if let Some(tags) = block.get("nbt") {
                self.add_block_entity(block["pos"].place(), tags.get("id"), tags);
            }
        }
        for entity in root.list("entities") {
            self.add_entity(entity.point("pos"), &entity["nbt"]["id"], &entity["nbt"]);
        }
    }

    fn add_block_entity(&mut self, place: Place, id: Option<&Nbt>, tags: &Nbt) {
        let id = id.map(|id| id.text().to_owned());
        self.block_entities.insert(place, (id, tags.without(&["id", "Id", "Pos", "x", "y", "z"])));
    }

    fn add_entity(&mut self, position: [f64; 3], id: &Nbt, tags: &Nbt) {
        self.entities.push((position, id.text().to_owned(), tags.without(&["id", "Id", "Pos"])));
    }
}

/// Along x, then z, then y.
fn places([x, y, z]: Place) -> impl Iterator<Item = Place> {
    (0..x * y * z).map(move |index| [index % x, index / (x * z), index / x % z])
}

fn entry_text(entry: &Nbt) -> String {
    let properties = entry.get("Properties").into_iter().flat_map(Nbt::members);
    state_text(entry["Name"].text(), properties.map(|(name, value)| format!("{name}={}", value.text())).collect())
}

fn state_text(name: &str, mut pairs: Vec<String>) -> String {
    pairs.sort_by_key(|pair| pair.split('=').next().map(str::to_owned));
    if pairs.is_empty() { name.to_owned() } else { format!("{name}[{}]", pairs.join(",")) }
}
