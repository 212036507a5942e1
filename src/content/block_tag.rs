//! The sets of blocks that commands name as `#logs`.

use anyhow::{Context, Result};

use super::behaviour::Behaviour;
use super::block::{Block, Tag};
use super::definition::Definition;
use super::registry::Content;

pub struct BlockTag {
    pub name: String,
    /// The names of the blocks in the set. `*_log` stands for every name with that ending.
    names: Vec<String>,
    behaviours: Vec<Behaviour>,
    tags: Vec<Tag>,
}

impl BlockTag {
    pub(super) fn read(definition: &Definition, content: &Content) -> Result<Self> {
        let names: Vec<String> = definition.list("names")?;
        for name in names.iter().filter(|name| !name.starts_with('*')) {
            content.block(name).map_err(|error| definition.error("names", error))?;
        }
        let names = names.iter().map(|name| super::plain_name(name)).collect();
        let (behaviours, tags) = (definition.list("behaviours")?, definition.list("tags")?);
        Ok(Self { name: definition.name.clone(), names, behaviours, tags })
    }

    pub fn contains(&self, block: &Block) -> bool {
        let fits = |name: &String| name.strip_prefix('*').map_or(block.name == *name, |end| block.name.ends_with(end));
        self.names.iter().any(fits)
            || self.behaviours.contains(&block.behaviour)
            || self.tags.iter().any(|&tag| block.has(tag))
    }
}

impl Content {
    /// Finds a tag by a name such as `logs` or `minecraft:logs`, in any letter case.
    pub fn block_tag(&self, name: &str) -> Result<&'static BlockTag> {
        let plain = super::plain_name(name);
        self.block_tags.iter().find(|tag| tag.name == plain).with_context(|| {
            let names: Vec<&str> = self.block_tags.iter().map(|tag| tag.name.as_str()).collect();
            format!(
                "there is no tag `#{name}`; the choices are {}. To start a comment here, put a space after the #",
                names.join(", ")
            )
        })
    }
}
