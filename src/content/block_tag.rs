//! The sets of blocks that commands name as `#logs`.

use anyhow::Result;

use super::behaviour::Behaviour;
use super::block::Block;
use super::definition::Definition;
use super::library::Library;
use super::tag::Tag;

pub struct BlockTag {
    pub name: String,
    /// The names of the blocks in the set. `*_log` stands for every name with that ending.
    patterns: Vec<String>,
    behaviours: Vec<Behaviour>,
    tags: Vec<Tag>,
}

impl BlockTag {
    pub(super) fn read(definition: &Definition, library: &'static Library) -> Result<Self> {
        let pattern = |name: String| match name.starts_with('*') {
            true => Ok(name),
            false => library.block_name(&name).map(str::to_owned).map_err(|error| definition.error("names", error)),
        };
        let patterns = definition.list("names")?.into_iter().map(pattern).collect::<Result<_>>()?;
        let (behaviours, tags) = (definition.list("behaviours")?, definition.list("tags")?);
        Ok(Self { name: definition.name.clone(), patterns, behaviours, tags })
    }

    pub fn contains(&self, block: &Block) -> bool {
        self.lists(&block.name)
            || self.behaviours.contains(&block.behaviour)
            || self.tags.iter().any(|&tag| block.has(tag))
    }

    /// False if the name alone shows that a block is not in the set, so that the block need not be read.
    pub fn may_contain(&self, name: &str) -> bool {
        self.lists(name) || !self.behaviours.is_empty() || !self.tags.is_empty()
    }

    fn lists(&self, name: &str) -> bool {
        self.patterns.iter().any(|pattern| pattern.strip_prefix('*').map_or(name == pattern, |end| name.ends_with(end)))
    }
}
