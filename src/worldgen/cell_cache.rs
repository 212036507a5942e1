//! A small cache of values that are a pure function of a cell of the map.

use std::sync::{Mutex, PoisonError};

use glam::IVec2;

/// The cells of any square of this side fit in the cache together.
const SIDE: i32 = 32;

/// Each cell has one slot, which it shares with far cells. Threads may share the cache.
pub struct CellCache<T> {
    slots: Vec<Mutex<Option<(IVec2, T)>>>,
}

impl<T: Clone> CellCache<T> {
    pub fn new() -> Self {
        Self { slots: (0..SIDE * SIDE).map(|_| Mutex::new(None)).collect() }
    }

    /// The value of `cell`. `compute` must give the same value whenever it is called for that cell, and must not use
    /// this cache.
    #[inline]
    pub fn get(&self, cell: IVec2, compute: impl FnOnce() -> T) -> T {
        let slot = &self.slots[(cell.y.rem_euclid(SIDE) * SIDE + cell.x.rem_euclid(SIDE)) as usize];
        let mut slot = slot.lock().unwrap_or_else(PoisonError::into_inner);
        match &*slot {
            Some((cached, value)) if *cached == cell => value.clone(),
            _ => slot.insert((cell, compute())).1.clone(),
        }
    }
}
