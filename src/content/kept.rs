//! Data from Minecraft that the game does not act on, and keeps so that an export can give it back.

use std::fmt;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use rustc_hash::FxHashSet;

/// The tags of one block entity, entity or item. Only `exchange` looks inside. Copies share their bytes.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct KeptData {
    /// The data version of the Minecraft whose form the tags have.
    pub data_version: i32,
    /// One compound of NBT, not compressed.
    pub nbt: Arc<[u8]>,
}

impl fmt::Debug for KeptData {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} bytes of data version {}", self.nbt.len(), self.data_version)
    }
}

/// What an imported item has besides its count and wear, such as a name, enchantments or pages.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct ItemData {
    pub kept: KeptData,
    /// What the inventory says of it, with no control characters: `"Excalibur", enchanted`. It may be empty.
    pub caption: String,
}

impl ItemData {
    /// Equal data is held once and never freed, so that a stack stays a small value that can be copied.
    pub fn interned(self) -> &'static Self {
        static ALL: LazyLock<Mutex<FxHashSet<&ItemData>>> = LazyLock::new(Mutex::default);
        let mut all = ALL.lock().unwrap_or_else(PoisonError::into_inner);
        all.get(&self).copied().unwrap_or_else(|| {
            let data = &*Box::leak(Box::new(self));
            all.insert(data);
            data
        })
    }
}
