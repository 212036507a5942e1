//! Tables that are filled as they are used. Of some 30,000 states, a world seldom shows more than a few hundred.

use std::sync::{Mutex, PoisonError};

use once_cell::race::OnceRef;

use super::registry::Content;
use super::state::StateId;

const IDS: usize = 1 << u16::BITS;

/// A value for each [`StateId`] of one content. Reading takes no lock.
pub struct StateTable<T: 'static>(Box<[OnceRef<'static, T>; IDS]>);

impl<T> Default for StateTable<T> {
    fn default() -> Self {
        let slots: Box<[_]> = std::iter::repeat_with(OnceRef::new).take(IDS).collect();
        Self(slots.try_into().unwrap_or_else(|_| unreachable!("there is a slot for each id")))
    }
}

impl<T> StateTable<T> {
    #[inline(always)]
    pub fn get(&self, id: StateId) -> Option<&'static T> {
        self.0[id.index()].get()
    }

    /// Sets a state's value unless another thread has just done so. Returns the value that counts.
    pub fn insert(&self, id: StateId, value: &'static T) -> &'static T {
        self.0[id.index()].get_or_init(|| value)
    }
}

/// One value for each content, which all its worlds and players share. It is meant for a `static`.
pub struct PerContent<T: 'static>(Mutex<Vec<(&'static Content, &'static T)>>);

impl<T> PerContent<T> {
    #[expect(clippy::new_without_default, reason = "a `static` needs a `const fn`")]
    pub const fn new() -> Self {
        Self(Mutex::new(Vec::new()))
    }

    pub fn get_or_init(&self, content: &'static Content, make: impl FnOnce() -> T) -> &'static T {
        let mut made = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        match made.iter().find(|(known, _)| std::ptr::eq(*known, content)) {
            Some(&(_, value)) => value,
            None => made.push_mut((content, Box::leak(Box::new(make())))).1,
        }
    }
}
