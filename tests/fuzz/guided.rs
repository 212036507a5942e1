//! The entry for libFuzzer. `TUXEL_FUZZ` names the target.

use std::alloc::System;
use std::sync::LazyLock;

use arbitrary::Unstructured;
use cap::Cap;

use crate::{Target, builds, console, input, minecraft, packs, records};

/// What one input may take, beyond what earlier ones have left: loaded packs are never freed.
const MAX_BYTES: usize = 256 << 20;

#[global_allocator]
static MEMORY: Cap<System> = Cap::new(System, usize::MAX);

static TARGET: LazyLock<Target> = LazyLock::new(|| match std::env::var("TUXEL_FUZZ").as_deref() {
    Ok("decoder") => input::decode,
    Ok("keys") => input::play,
    Ok("console") => console::run,
    Ok("records") => records::open,
    Ok("packs") => packs::load,
    Ok("builds") => builds::import,
    Ok("worlds") => minecraft::view_and_import,
    Ok("resource-packs") => minecraft::restyle,
    other => panic!("there is no target {other:?}"),
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    MEMORY.set_limit(MEMORY.allocated() + MAX_BYTES).unwrap();
    let _ = TARGET(&mut Unstructured::new(bytes));
});
