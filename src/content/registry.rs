//! Loading all the data, and finding things in it by name or number.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{LazyLock, Mutex, OnceLock, PoisonError};

use anyhow::{Context, Result, ensure};

use super::biome::{Biome, BiomeId};
use super::block::Block;
use super::block_tag::BlockTag;
use super::cave_biome::CaveBiome;
use super::definition::{collect, read_all};
use super::enchantment::Enchantment;
use super::goal::Goal;
use super::item::Item;
use super::library::Library;
use super::loot::Loot;
use super::mob::Species;
use super::names::{index_of, plain_name};
use super::placeholders::Placeholders;
use super::profession::Profession;
use super::recipe::{Recipe, Station};
use super::source::{self, AssetKind, Pack, SourceFile};
use super::state::{State, StateId};
use super::structure::{Jigsaws, Structure};
use super::texture::Texture;
use super::tree::Tree;

/// No texture of the game's own has more texels along a side.
const BUILTIN_TEXTURE_SIZE: usize = 8;
/// Why reading a definition late cannot fail.
pub(super) const VERIFIED: &str = "the assets are verified by a test, and packs as they are loaded";

pub struct Content {
    /// The goals in the order in which they are shown.
    pub goals: &'static [Goal],
    pub trees: &'static [Tree],
    pub biomes: &'static [Biome],
    pub cave_biomes: &'static [CaveBiome],
    pub structures: &'static [Structure],
    pub block_tags: &'static [BlockTag],
    /// The kinds of mob.
    pub species: &'static [Species],
    /// The loot tables for the chests of structures, by name.
    pub loot: BTreeMap<String, Loot>,
    /// The most texels that any texture has along a side.
    pub max_texture_size: usize,
    air: &'static State,
    water: &'static State,
    moving_piston: OnceLock<&'static State>,
    recipes: OnceLock<&'static [Recipe]>,
    enchantments: OnceLock<&'static [Enchantment]>,
    professions: OnceLock<&'static [Profession]>,
    all_blocks: OnceLock<Vec<&'static Block>>,
    all_items: OnceLock<Vec<&'static Item>>,
    pub(super) jigsaws: Jigsaws,
    pub(super) library: &'static Library,
    pub(super) placeholders: Mutex<Placeholders>,
}

impl Content {
    pub const MAX_ENCHANTMENTS: usize = 256;

    /// The game's own data, with no packs.
    pub fn builtin() -> &'static Self {
        static BUILTIN: LazyLock<&Content> =
            LazyLock::new(|| Content::load(&[]).unwrap_or_else(|error| panic!("the assets are broken: {error:#}")));
        &BUILTIN
    }

    /// Loads the game's own data with the packs in `folders` laid over it in order. The result is never freed.
    pub fn load(folders: &[PathBuf]) -> Result<&'static Self> {
        Self::parse(&Pack::read_all(folders)?)
    }

    /// Like [`Self::load`], but each set of packs is loaded only once, however many worlds have it.
    pub fn with_packs(packs: &[Pack]) -> Result<&'static Self> {
        static LOADED: Mutex<Vec<(Vec<Pack>, &Content)>> = Mutex::new(Vec::new());
        if packs.is_empty() {
            return Ok(Self::builtin());
        }
        let mut loaded = LOADED.lock().unwrap_or_else(PoisonError::into_inner);
        let is_same = |known: &[Pack]| known.iter().map(|pack| &pack.files).eq(packs.iter().map(|pack| &pack.files));
        match loaded.iter().find(|(known, _)| is_same(known)) {
            Some(&(_, content)) => Ok(content),
            None => Ok(loaded.push_mut((packs.to_vec(), Self::parse(packs)?)).1),
        }
    }

    /// With no packs, most textures, blocks and items, and all recipes, are left to be read when they are first needed.
    /// A pack can break any definition, so with one everything is read now.
    fn parse(packs: &[Pack]) -> Result<&'static Self> {
        let files = source::files(packs)?;
        let mut content = Self::read_for_start(&files)?;
        if !packs.is_empty() {
            content.library.verify(|name| content.tree(name).map(drop))?;
            content.recipes = read_recipes(&files, content.library)?.into();
            content.enchantments = read_enchantments(&files, content.library)?.into();
            content.professions = read_professions(&files, &content)?.into();
            content.read_jigsaws(&files)?;
            content.check_goals()?;
            content.max_texture_size = content.max_texture_size.max(content.library.largest_texture_size()?);
        }
        Ok(Box::leak(Box::new(content)))
    }

    /// Goals are read before the mobs and the structures that they name.
    fn check_goals(&self) -> Result<()> {
        for goal in self.goals {
            for mob in goal.slay.iter().chain(&goal.tame) {
                index_of(self.species.iter().map(|species| &species.name), "mob", mob)
                    .with_context(|| format!("in the goal `{}`", goal.name))?;
            }
            if let Some(name) = &goal.leads_to {
                let ending = format!("_{name}");
                let is_known = self.structure_names().any(|known| known == name || known.ends_with(&ending));
                ensure!(is_known, "in the goal `{}`: there is no structure `{name}`", goal.name);
            }
        }
        Ok(())
    }

    fn read_for_start(files: &[SourceFile]) -> Result<Self> {
        use AssetKind::*;
        let parsed = |kind| collect(files, kind);
        // Parsing is much of the time to the first frame. These two halves take about equally long.
        let (first_half, second_half) = rayon::join(
            || [Blocks, Tags, Goals, Loot, Trees].map(parsed),
            || [Textures, Items, Biomes, CaveBiomes, Structures, Mobs].map(parsed),
        );
        let [blocks, tags, goals, loot_tables, trees] = first_half;
        let [textures, items, biomes, cave_biomes, structures, mobs] = second_half;

        let library = Library::new(textures?, blocks?, items?)?;
        let block_tags = read_all(&tags?, |_, definition| BlockTag::read(definition, library))?;
        library.block_tags.get_or_init(|| block_tags);
        let goals = goals?;
        let goals = read_all(&goals, |_, definition| Goal::read(definition, &goals, library))?;
        let mut loot = BTreeMap::new();
        for definition in loot_tables? {
            let table =
                definition.convert("drops", |texts| super::Loot::read(texts, &[], |name| library.item(name)))?;
            definition.finish()?;
            loot.insert(definition.name, table.unwrap_or_default());
        }
        let trees = read_all(&trees?, |index, definition| Tree::read(index, definition, library))?;
        let biomes = read_all(&biomes?, |index, definition| Biome::read(index, definition, library, trees))?;
        let structures = structures?;
        Ok(Self {
            goals,
            trees,
            biomes,
            cave_biomes: read_all(&cave_biomes?, |_, definition| CaveBiome::read(definition, library))?,
            structures: read_all(&structures, |_, definition| {
                Structure::read(definition, &structures, library, biomes, &loot)
            })?,
            block_tags,
            species: Species::read_all(&mobs?, library, biomes)?,
            loot,
            max_texture_size: BUILTIN_TEXTURE_SIZE.max(library.restyled_texture_size()),
            air: library.parse_state("air")?,
            water: library.parse_state("water")?,
            moving_piston: OnceLock::new(),
            recipes: OnceLock::new(),
            enchantments: OnceLock::new(),
            professions: OnceLock::new(),
            all_blocks: OnceLock::new(),
            all_items: OnceLock::new(),
            jigsaws: Default::default(),
            library,
            placeholders: Mutex::default(),
        })
    }

    /// Every block, in the order of their files. The first call reads them all.
    pub fn blocks(&self) -> &[&'static Block] {
        self.all_blocks.get_or_init(|| self.block_names().map(|name| self.block(name).expect(VERIFIED)).collect())
    }

    /// Every state, block by block. Placeholders are not among them.
    pub fn states(&self) -> Vec<&'static State> {
        self.blocks().iter().flat_map(|block| block.states()).collect()
    }

    /// The items of blocks first, then the other items in the order of their files. The first call reads them all.
    pub fn items(&self) -> &[&'static Item] {
        self.all_items.get_or_init(|| self.item_names().map(|name| self.item(name).expect(VERIFIED)).collect())
    }

    pub fn recipes(&self) -> &'static [Recipe] {
        self.recipes.get_or_init(|| read_late(|files| read_recipes(files, self.library)))
    }

    pub fn enchantments(&self) -> &'static [Enchantment] {
        self.enchantments.get_or_init(|| read_late(|files| read_enchantments(files, self.library)))
    }

    /// The kinds of villager.
    pub fn professions(&self) -> &'static [Profession] {
        self.professions.get_or_init(|| read_late(|files| read_professions(files, self)))
    }

    pub fn block_names(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.library.block_names()
    }

    pub fn item_names(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.library.item_names()
    }

    /// One more than the highest [`Texture::index`].
    pub fn texture_count(&self) -> usize {
        self.library.texture_count()
    }

    #[inline]
    pub fn air(&self) -> &'static State {
        self.air
    }

    /// A source of water.
    /// The block that stands in for one which a piston is moving.
    pub fn moving_piston(&self) -> &'static State {
        self.moving_piston.get_or_init(|| self.block("moving_piston").expect(VERIFIED).default_state())
    }

    #[inline]
    pub fn water(&self) -> &'static State {
        self.water
    }

    #[inline]
    pub fn state(&self, id: StateId) -> &'static State {
        self.library.states.get(id).expect("an id comes from a state of the same content")
    }

    #[inline]
    pub fn biome(&self, id: BiomeId) -> &'static Biome {
        &self.biomes[id.index()]
    }

    pub fn has_block(&self, name: &str) -> bool {
        self.library.has_block(name)
    }

    pub fn has_item(&self, name: &str) -> bool {
        self.library.has_item(name)
    }

    pub fn texture(&self, name: &str) -> Result<&'static Texture> {
        self.library.texture(name)
    }

    pub fn block(&self, name: &str) -> Result<&'static Block> {
        self.library.block(name)
    }

    pub fn item(&self, name: &str) -> Result<&'static Item> {
        self.library.item(name)
    }

    pub fn tree(&self, name: &str) -> Result<&'static Tree> {
        Tree::find(self.trees, name)
    }

    pub fn biome_named(&self, name: &str) -> Result<BiomeId> {
        Biome::find(self.biomes, name)
    }

    /// Reads `stone` or `minecraft:lever[facing=west]`, in any letter case. Properties left out take their defaults.
    pub fn parse_state(&self, text: &str) -> Result<&'static State> {
        self.library.parse_state(text)
    }

    /// The recipe by which a furnace turns `item` into something.
    pub fn smelting(&self, item: &'static Item) -> Option<&'static Recipe> {
        self.recipes()
            .iter()
            .find(|recipe| recipe.station == Station::Furnace && recipe.needs[0].choices.contains(&item))
    }

    /// The item that is left once `item` is used up, such as the bucket.
    pub fn remains(&self, item: &Item) -> Option<&'static Item> {
        self.item(item.leaves.as_ref()?).ok()
    }

    /// Finds a tag by a name such as `logs` or `minecraft:logs`, in any letter case.
    pub fn block_tag(&self, name: &str) -> Result<&'static BlockTag> {
        let plain = plain_name(name);
        self.block_tags.iter().find(|tag| tag.name == plain).with_context(|| {
            let names: Vec<&str> = self.block_tags.iter().map(|tag| tag.name.as_str()).collect();
            format!(
                "there is no tag `#{name}`; the choices are {}. To start a comment here, put a space after the #",
                names.join(", ")
            )
        })
    }
}

fn read_recipes(files: &[SourceFile], library: &'static Library) -> Result<&'static [Recipe]> {
    read_all(&collect(files, AssetKind::Recipes)?, |_, definition| Recipe::read(definition, library))
}

fn read_enchantments(files: &[SourceFile], library: &'static Library) -> Result<&'static [Enchantment]> {
    let definitions = collect(files, AssetKind::Enchantments)?;
    ensure!(definitions.len() <= Content::MAX_ENCHANTMENTS, "the limit is {} enchantments", Content::MAX_ENCHANTMENTS);
    read_all(&definitions, |_, definition| Enchantment::read(definition, library))
}

fn read_professions(files: &[SourceFile], content: &Content) -> Result<&'static [Profession]> {
    let (library, enchantments) = (content.library, content.enchantments());
    read_all(&collect(files, AssetKind::Professions)?, |_, definition| {
        Profession::read(definition, library, enchantments)
    })
}

/// Reads one kind of the game's own assets, once it is first needed.
fn read_late<T>(read: impl FnOnce(&[SourceFile]) -> Result<T>) -> T {
    source::files(&[]).and_then(|files| read(&files)).expect(VERIFIED)
}
