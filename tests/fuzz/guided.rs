//! The entry for libFuzzer. `TUXEL_FUZZ` names the target.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::LazyLock;

use arbitrary::Unstructured;
use cap::Cap;
use rusqlite::ffi::sqlite3_memory_highwater;

use crate::{TARGETS, Target};

/// What one input may take, beyond what earlier ones have left: loaded packs are never freed.
const MAX_BYTES: usize = 256 << 20;

/// Aborts at the cap. A null pointer would not do, since `read_to_end` and the like turn that into a plain error.
struct AbortingCap(Cap<System>);

#[global_allocator]
static MEMORY: AbortingCap = AbortingCap(Cap::new(System, usize::MAX));

fn granted(memory: *mut u8, size: usize) -> *mut u8 {
    if memory.is_null() {
        eprintln!("{size} bytes more are over the memory cap");
        std::process::abort();
    }
    memory
}

// SAFETY: each method passes its arguments on to the same method of an allocator, and returns what that returns.
unsafe impl GlobalAlloc for AbortingCap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { self.0.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { self.0.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        granted(unsafe { self.0.realloc(memory, layout, size) }, size)
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        unsafe { self.0.dealloc(memory, layout) }
    }
}

static TARGET: LazyLock<Target> = LazyLock::new(|| {
    let name = std::env::var("TUXEL_FUZZ").unwrap_or_default();
    TARGETS.iter().find(|(known, _)| *known == name).unwrap_or_else(|| panic!("there is no target {name:?}")).1
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    MEMORY.0.set_limit(MEMORY.0.allocated() + MAX_BYTES).unwrap();
    let _ = TARGET(&mut Unstructured::new(bytes));
    // SAFETY: the call only reads and resets a counter. SQLite's memory does not come from Rust's allocator.
    let of_sqlite = unsafe { sqlite3_memory_highwater(1) };
    assert!(of_sqlite < MAX_BYTES as i64, "SQLite took {of_sqlite} bytes, which is over the memory cap");
});
