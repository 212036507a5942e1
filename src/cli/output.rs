//! Standard error, and standard output once nobody reads it.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::exchange::Omissions;
use crate::host::{Host, Notice};

/// Control characters are spelled out, since a message may quote a file. If standard error is gone, so is the message.
pub fn warn(message: impl Display) {
    let harmless = |symbol: char| match symbol {
        '\n' => symbol.to_string(),
        _ if symbol.is_control() => symbol.escape_default().to_string(),
        _ => symbol.to_string(),
    };
    let _ = writeln!(io::stderr(), "tuxel: {}", message.to_string().chars().map(harmless).collect::<String>());
}

/// Reports the damage that `host` has met since the last call. Fails if it has met what it cannot do without.
pub fn warn_of_damage(host: &mut Host) -> anyhow::Result<()> {
    while let Some(notice) = host.next_notice() {
        if let Notice::Damaged(what) | Notice::Advice(what) = notice {
            warn(what);
        }
    }
    host.ensure_readable()
}

/// Says what has been done. It is done whether or not that can be said, so the exit status does not depend on it.
pub fn report(text: &str) {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            warn(format!("done, but it cannot be reported: {error}"))
        }
        _ => {}
    }
}

/// A heading and a line for each, or nothing.
pub fn left_out(omissions: &Omissions) -> String {
    listing("Left out, since there is no place for them:", omissions.list())
}

/// The same for any things that are counted.
pub fn listing(heading: &str, counts: impl IntoIterator<Item = (usize, impl Display)>) -> String {
    let lines: String = counts.into_iter().map(|(count, what)| format!("{count:>8} {what}\n")).collect();
    if lines.is_empty() { lines } else { format!("{heading}\n{lines}") }
}

/// A bar on standard error, if that is a terminal. It goes when the last clone is dropped.
pub fn progress(task: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} [{bar:40}] {percent}%").expect("the template is well formed");
    let bar = ProgressBar::no_length().with_style(style.progress_chars("=> "));
    bar.with_message(task).with_finish(ProgressFinish::AndClear)
}

/// Whoever read the output has seen enough, as `head` does.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}
