//! Loading the game's data. Without packs, each kind is read when it is first needed, since the first frame needs little.
//! A pack can break any definition, so with one everything is read at the start.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{LazyLock, Mutex, OnceLock, PoisonError};
use std::thread;

use anyhow::{Context, Result, ensure};

use super::biome::Biome;
use super::block_tag::BlockTag;
use super::cave_biome::CaveBiome;
use super::collection::collect;
use super::definition::read_all;
use super::enchantment::Enchantment;
use super::goal::Goal;
use super::library::Library;
use super::loot::Loot;
use super::mob::Species;
use super::names::{ends_in_words, index_of};
use super::profession::Profession;
use super::recipe::Recipe;
use super::registry::{Content, VERIFIED};
use super::source::{AssetKind, Pack};
use super::structure::Structure;
use super::tree::Tree;

#[derive(Default)]
pub(super) struct LateTables {
    goals: OnceLock<&'static [Goal]>,
    trees: OnceLock<&'static [Tree]>,
    biomes: OnceLock<&'static [Biome]>,
    cave_biomes: OnceLock<&'static [CaveBiome]>,
    structures: OnceLock<&'static [Structure]>,
    species: OnceLock<&'static [Species]>,
    recipes: OnceLock<&'static [Recipe]>,
    enchantments: OnceLock<&'static [Enchantment]>,
    professions: OnceLock<&'static [Profession]>,
    loot: OnceLock<BTreeMap<String, Loot>>,
}

impl Content {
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

    /// Has another thread read what the first frame and the first land need of the game's own data.
    pub fn read_ahead() {
        thread::spawn(|| {
            let content = Self::builtin();
            content.biomes();
            content.goals();
        });
    }

    fn parse(packs: &[Pack]) -> Result<&'static Self> {
        let (blocks, (textures, items)) = rayon::join(
            || collect(packs, AssetKind::Blocks),
            || (collect(packs, AssetKind::Textures), collect(packs, AssetKind::Items)),
        );
        let library = Library::new(textures?, blocks?, items?)?;
        let tags = read_all(&collect(packs, AssetKind::Tags)?, |_, definition| BlockTag::read(definition, library))?;
        library.block_tags.get_or_init(|| tags);
        let mut content = Self::new(library, tags)?;
        if !packs.is_empty() {
            content.read_everything(packs)?;
        }
        Ok(Box::leak(Box::new(content)))
    }

    /// Each kind is read after those that it refers to.
    fn read_everything(&mut self, packs: &[Pack]) -> Result<()> {
        self.tables.goals = self.read_goals(packs)?.into();
        self.tables.loot = self.read_loot(packs)?.into();
        self.tables.trees = self.read_trees(packs)?.into();
        self.tables.biomes = self.read_biomes(packs)?.into();
        self.tables.cave_biomes = self.read_cave_biomes(packs)?.into();
        self.tables.structures = self.read_structures(packs)?.into();
        self.tables.species = self.read_species(packs)?.into();
        self.library.verify(|name| self.tree(name).map(drop))?;
        self.tables.recipes = self.read_recipes(packs)?.into();
        self.tables.enchantments = self.read_enchantments(packs)?.into();
        self.tables.professions = self.read_professions(packs)?.into();
        self.read_jigsaws(packs)?;
        self.check_goals()?;
        self.max_texture_size = self.max_texture_size.max(self.library.largest_texture_size()?);
        Ok(())
    }

    /// Goals are read before the mobs and the structures that they name.
    fn check_goals(&self) -> Result<()> {
        for goal in self.goals() {
            for mob in goal.slay.iter().chain(&goal.tame) {
                index_of(self.species().iter().map(|species| &species.name), "mob", mob)
                    .with_context(|| format!("in the goal `{}`", goal.name))?;
            }
            if let Some(name) = &goal.leads_to {
                let is_known = self.structure_names().any(|known| ends_in_words(known, name));
                ensure!(is_known, "in the goal `{}`: there is no structure `{name}`", goal.name);
            }
        }
        Ok(())
    }

    /// The goals in the order in which they are shown.
    pub fn goals(&self) -> &'static [Goal] {
        self.tables.goals.get_or_init(|| self.read_goals(&[]).expect(VERIFIED))
    }

    pub fn trees(&self) -> &'static [Tree] {
        self.tables.trees.get_or_init(|| self.read_trees(&[]).expect(VERIFIED))
    }

    #[inline]
    pub fn biomes(&self) -> &'static [Biome] {
        self.tables.biomes.get_or_init(|| self.read_biomes(&[]).expect(VERIFIED))
    }

    pub fn cave_biomes(&self) -> &'static [CaveBiome] {
        self.tables.cave_biomes.get_or_init(|| self.read_cave_biomes(&[]).expect(VERIFIED))
    }

    pub fn structures(&self) -> &'static [Structure] {
        self.tables.structures.get_or_init(|| self.read_structures(&[]).expect(VERIFIED))
    }

    /// The kinds of mob.
    pub fn species(&self) -> &'static [Species] {
        self.tables.species.get_or_init(|| self.read_species(&[]).expect(VERIFIED))
    }

    pub fn recipes(&self) -> &'static [Recipe] {
        self.tables.recipes.get_or_init(|| self.read_recipes(&[]).expect(VERIFIED))
    }

    pub fn enchantments(&self) -> &'static [Enchantment] {
        self.tables.enchantments.get_or_init(|| self.read_enchantments(&[]).expect(VERIFIED))
    }

    /// The kinds of villager.
    pub fn professions(&self) -> &'static [Profession] {
        self.tables.professions.get_or_init(|| self.read_professions(&[]).expect(VERIFIED))
    }

    /// The loot tables for the chests of structures, by name.
    pub fn loot(&self) -> &BTreeMap<String, Loot> {
        self.tables.loot.get_or_init(|| self.read_loot(&[]).expect(VERIFIED))
    }

    fn read_goals(&self, packs: &[Pack]) -> Result<&'static [Goal]> {
        let all = collect(packs, AssetKind::Goals)?;
        read_all(&all, |_, definition| Goal::read(definition, &all, self.library))
    }

    fn read_loot(&self, packs: &[Pack]) -> Result<BTreeMap<String, Loot>> {
        let mut loot = BTreeMap::new();
        for definition in collect(packs, AssetKind::Loot)? {
            let table = definition.convert("drops", |texts| Loot::read(texts, &[], |name| self.library.item(name)))?;
            definition.finish()?;
            loot.insert(definition.name, table.unwrap_or_default());
        }
        Ok(loot)
    }

    fn read_trees(&self, packs: &[Pack]) -> Result<&'static [Tree]> {
        read_all(&collect(packs, AssetKind::Trees)?, |index, definition| Tree::read(index, definition, self.library))
    }

    fn read_biomes(&self, packs: &[Pack]) -> Result<&'static [Biome]> {
        let all = collect(packs, AssetKind::Biomes)?;
        read_all(&all, |index, definition| Biome::read(index, definition, self.library, self.trees()))
    }

    fn read_cave_biomes(&self, packs: &[Pack]) -> Result<&'static [CaveBiome]> {
        read_all(&collect(packs, AssetKind::CaveBiomes)?, |_, definition| CaveBiome::read(definition, self.library))
    }

    fn read_structures(&self, packs: &[Pack]) -> Result<&'static [Structure]> {
        let (all, loot) = (collect(packs, AssetKind::Structures)?, self.loot());
        read_all(&all, |_, definition| Structure::read(definition, &all, self.library, self.biomes(), loot))
    }

    fn read_species(&self, packs: &[Pack]) -> Result<&'static [Species]> {
        Species::read_all(&collect(packs, AssetKind::Mobs)?, self.library, self.biomes())
    }

    fn read_recipes(&self, packs: &[Pack]) -> Result<&'static [Recipe]> {
        read_all(&collect(packs, AssetKind::Recipes)?, |_, definition| Recipe::read(definition, self.library))
    }

    fn read_enchantments(&self, packs: &[Pack]) -> Result<&'static [Enchantment]> {
        let all = collect(packs, AssetKind::Enchantments)?;
        ensure!(all.len() <= Self::MAX_ENCHANTMENTS, "the limit is {} enchantments", Self::MAX_ENCHANTMENTS);
        read_all(&all, |_, definition| Enchantment::read(definition, self.library))
    }

    fn read_professions(&self, packs: &[Pack]) -> Result<&'static [Profession]> {
        let all = collect(packs, AssetKind::Professions)?;
        read_all(&all, |_, definition| Profession::read(definition, self.library, self.enchantments()))
    }
}
