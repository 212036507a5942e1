//! The data of items, and data from Minecraft that the game keeps only so that an export can give it back.

use std::cell::RefCell;
use std::fmt;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use rustc_hash::FxHashSet;

use super::enchantment::Enchantment;
use super::item_stack::ItemStack;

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

/// What an item has besides its count and wear.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ItemData {
    /// The enchantments that work in this game, each with its level.
    pub enchantments: Vec<(&'static Enchantment, u8)>,
    /// What it had in Minecraft, such as a name, enchantments or pages.
    pub kept: Option<KeptData>,
    /// What the inventory says of `kept`, with no control characters: `"Excalibur", enchanted`. It may be empty.
    pub caption: String,
    /// The slots of a shulker box, or none if it is empty. No stack in them has contents of its own.
    pub contents: Box<[Option<ItemStack>]>,
}

thread_local! {
    /// The data that has been made within [`ItemData::with_temporary`] on this thread.
    static TEMPORARY: RefCell<Option<Vec<Arc<ItemData>>>> = const { RefCell::new(None) };
}

impl ItemData {
    /// Equal data is held once and never freed, so that a stack stays a small value that can be copied.
    pub fn interned(self) -> &'static Self {
        if TEMPORARY.with_borrow(Option::is_some) {
            let data = Arc::new(self);
            // SAFETY: the data lives until `with_temporary` returns, whose caller has promised not to use it after that.
            let shared = unsafe { &*Arc::as_ptr(&data) };
            TEMPORARY.with_borrow_mut(|all| all.get_or_insert_default().push(data));
            return shared;
        }
        static ALL: LazyLock<Mutex<FxHashSet<&ItemData>>> = LazyLock::new(Mutex::default);
        let mut all = ALL.lock().unwrap_or_else(PoisonError::into_inner);
        all.get(&self).copied().unwrap_or_else(|| {
            let data = &*Box::leak(Box::new(self));
            all.insert(data);
            data
        })
    }

    /// Runs `work`, and then frees the data that it has interned, so that a pass over a whole world takes no memory for
    /// its items.
    ///
    /// # Safety
    /// No stack that `work` makes on this thread may outlive the call.
    pub unsafe fn with_temporary<T>(work: impl FnOnce() -> T) -> T {
        /// Puts back what was there, even if `work` panics.
        struct Restore(Option<Vec<Arc<ItemData>>>);

        impl Drop for Restore {
            fn drop(&mut self) {
                TEMPORARY.set(self.0.take());
            }
        }

        let _restore = Restore(TEMPORARY.replace(Some(Vec::new())));
        work()
    }
}
