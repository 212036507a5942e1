//! Warnings, reports and progress bars, and what happens when standard output is a closed pipe.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::exchange::Omissions;
use crate::host::{Host, Notice};

/// Writes a warning to standard error, and ignores a failure to write. Control characters are escaped, since a message
/// may quote a file.
pub fn warn(message: impl Display) {
    let harmless = |symbol: char| match symbol {
        '\n' => symbol.to_string(),
        _ if symbol.is_control() => symbol.escape_default().to_string(),
        _ => symbol.to_string(),
    };
    let _ = writeln!(io::stderr(), "tuxel: {}", message.to_string().chars().map(harmless).collect::<String>());
}

/// Warns of the damaged records that `host` has met since the last call. Fails if the world cannot be used without one
/// of them.
pub fn warn_of_damage(host: &mut Host) -> anyhow::Result<()> {
    while let Some(notice) = host.next_notice() {
        if let Notice::Damaged(what) | Notice::Advice(what) = notice {
            warn(what);
        }
    }
    host.ensure_readable()
}

/// Prints what a command has done. The work is done even if printing fails, so a failure does not change the exit
/// status.
pub fn report(text: &str) {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            warn(format!("done, but it cannot be reported: {error}"))
        }
        _ => {}
    }
}

/// A heading and a line for each omission, or an empty string if there is none.
pub fn left_out(omissions: &Omissions) -> String {
    listing("Left out, since there is no place for them:", omissions.list())
}

/// `heading` and a line for each count, or an empty string if there is none.
pub fn listing(heading: &str, counts: impl IntoIterator<Item = (usize, impl Display)>) -> String {
    let lines: String = counts.into_iter().map(|(count, what)| format!("{count:>8} {what}\n")).collect();
    if lines.is_empty() { lines } else { format!("{heading}\n{lines}") }
}

/// A progress bar on standard error, shown only if that is a terminal. The bar is cleared when its last clone is
/// dropped.
pub fn progress(task: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} [{bar:40}] {percent}%").expect("the template is well formed");
    let bar = ProgressBar::no_length().with_style(style.progress_chars("=> "));
    bar.with_message(task).with_finish(ProgressFinish::AndClear)
}

/// A [`progress`] bar as a function that is told the share of the work that is done, from 0 to 1.
pub fn share_progress(task: &'static str) -> impl Fn(f64) + Sync {
    const STEPS: u64 = 1000;
    let bar = progress(task);
    bar.set_length(STEPS);
    move |share| bar.set_position((share * STEPS as f64) as u64)
}

/// Whether the error means that the reader of standard output has quit early, as `head` does.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}
