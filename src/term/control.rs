//! The escape sequences that set a terminal up, query it and restore it.

use super::{Capabilities, MouseReports};
use crate::screen::Colors;

/// The query for primary device attributes, which every terminal answers, in order, with
/// [`super::QueryReply::Attributes`].
pub const ASK_ATTRIBUTES: &[u8] = b"\x1b[c";
/// The query for device status. Its answer, [`super::QueryReply::Status`], serves as a second, distinct receipt.
pub const ASK_STATUS: &[u8] = b"\x1b[5n";
pub const ASK_CURSOR: &[u8] = b"\x1b[6n";
/// How many times [`ask`] has a glyph repeated.
pub const TEST_REPEATS: u16 = 2;
pub const BELL: &[u8] = b"\x07";

/// Undoes [`enter`] and [`mouse`], and ends any synchronized update. The keyboard flags are popped while still on the
/// alternate screen, since each screen has its own stack.
pub const LEAVE: &[u8] =
    b"\x1b[?2026l\x1b[<u\x1b[?9001l\x1b[?1003l\x1b[?1002l\x1b[?1006l\x1b[?1004l\x1b[?2004l\x1b[m\x1b[?7h\x1b[?1049l\x1b[?25h";

/// Enters the alternate screen with no cursor and no auto-wrap, and turns on focus, paste, win32-input-mode and every
/// kitty keyboard report. A terminal that has both ways to send keys chooses one. The screen is cleared, which in GNU
/// Screen, with no alternate screen, moves its text to the history.
pub fn enter(out: &mut Vec<u8>) {
    out.extend_from_slice(b"\x1b[?1049h\x1b[2J\x1b[?25l\x1b[?7l\x1b[?1004h\x1b[?2004h\x1b[?9001h\x1b[>31u");
}

/// Erases the screen, for a terminal with no alternate screen to take the picture away. Erasing from the first cell
/// would make GNU Screen and tmux copy the picture to their history.
pub const ERASE: &[u8] = b"\x1b[m\x1b[1;2H\x1b[J\r\x1b[K";

/// Sends the queries that are safe in any terminal. Whatever a terminal prints instead of answering is covered by the
/// first frame. `test_blocks` prints a block glyph to see how wide it is, and whether the terminal can repeat it.
pub fn ask(terminal: &Capabilities, test_blocks: bool, out: &mut Vec<u8>) {
    out.extend_from_slice(b"\x1b[?u\x1b[>q");
    if !terminal.multiplexer && terminal.colors != Colors::True && !terminal.no_color {
        // Test for true colour by setting a colour and reading it back.
        out.extend_from_slice(b"\x1b[48;2;1;2;3m\x1bP$qm\x1b\\\x1b[m");
    }
    if test_blocks {
        out.extend_from_slice(format!("\x1b[H▀\x1b[6n\r▀\x1b[{TEST_REPEATS}b\x1b[6n\r\x1b[K").as_bytes());
    }
}

/// Sends the queries about images that the answers to [`ask`] have shown to be safe, if there are any.
pub fn ask_about_images(terminal: &Capabilities, out: &mut Vec<u8>) {
    if terminal.name.is_some() && !terminal.multiplexer && !terminal.graphics {
        out.extend_from_slice(b"\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\");
    }
    if terminal.sixel.is_listed {
        // The number of colours, the largest image, and the sizes of the window and of a cell.
        out.extend_from_slice(b"\x1b[?1;1;0S\x1b[?2;1;0S\x1b[14t\x1b[16t");
    }
}

pub fn mouse(reports: MouseReports) -> &'static [u8] {
    match reports {
        MouseReports::Off => b"\x1b[?1003l\x1b[?1002l\x1b[?1006l",
        MouseReports::Drag => b"\x1b[?1003l\x1b[?1002h\x1b[?1006h",
        MouseReports::Motion => b"\x1b[?1002h\x1b[?1003h\x1b[?1006h",
    }
}
