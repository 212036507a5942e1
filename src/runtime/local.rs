//! Playing at the program's own terminal.

use std::backtrace::{Backtrace, BacktraceStatus};
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use anyhow::{Result, bail};

use super::{MainLoop, Occupant, ScreenStacks, Seat};
use crate::term::LocalTerminal;

/// Runs the loop with one seat on this terminal until that seat leaves, and then has the root screen save. The terminal
/// is restored however it ends. A panic on any thread ends it too, and becomes the error, since the alternate screen
/// would take the message away with it.
pub fn play_locally(main_loop: MainLoop, screens: &mut ScreenStacks) -> Result<()> {
    let handle = main_loop.handle();
    let id = handle.reserve();

    // Input may come before the seat is admitted, and must wait for it.
    let admitted = Arc::new(OnceLock::new());
    let terminal = LocalTerminal::open({
        let (handle, admitted) = (handle.clone(), Arc::clone(&admitted));
        move |input| {
            admitted.wait();
            handle.deliver(id, input, Instant::now());
        }
    })?;
    handle.admit(id, Occupant::Local, Seat::new(LocalTerminal::size(), LocalTerminal::capabilities()), terminal);
    admitted.get_or_init(|| ());

    let first_panic = Arc::new(OnceLock::new());
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new({
        let first_panic = Arc::clone(&first_panic);
        move |panic| {
            first_panic.get_or_init(|| match Backtrace::capture() {
                trace if trace.status() == BacktraceStatus::Captured => format!("{panic}\n{trace}"),
                _ => panic.to_string(),
            });
            handle.stop();
        }
    }));
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| main_loop.run(screens)));
    panic::set_hook(usual_hook);
    match (first_panic.get(), outcome) {
        (Some(panic), _) => bail!("the game crashed, which is a bug: it {panic}"),
        (None, outcome) => outcome.unwrap_or_else(|panic| panic::resume_unwind(panic)),
    }
}
