//! The sets of blocks that commands name as `#logs`.

use anyhow::Result;

use super::behaviour::Behaviour;
use super::block::{Block, Tag};
use super::definition::Definition;
use super::names::{NameIndex, plain_name};

pub struct BlockTag {
    pub name: String,
    /// The names of the blocks in the set. `*_log` stands for every name with that ending.
    patterns: Vec<String>,
    behaviours: Vec<Behaviour>,
    tags: Vec<Tag>,
}

impl BlockTag {
    pub(super) fn read(definition: &Definition, names: &NameIndex) -> Result<Self> {
        let patterns: Vec<String> = definition.list("names")?;
        for name in patterns.iter().filter(|name| !name.starts_with('*')) {
            names.block(name).map_err(|error| definition.error("names", error))?;
        }
        let patterns = patterns.iter().map(|name| plain_name(name)).collect();
        let (behaviours, tags) = (definition.list("behaviours")?, definition.list("tags")?);
        Ok(Self { name: definition.name.clone(), patterns, behaviours, tags })
    }

    pub fn contains(&self, block: &Block) -> bool {
        let fits = |name: &String| name.strip_prefix('*').map_or(block.name == *name, |end| block.name.ends_with(end));
        self.patterns.iter().any(fits)
            || self.behaviours.contains(&block.behaviour)
            || self.tags.iter().any(|&tag| block.has(tag))
    }
}
