//! What the game has told the player: shown for a while, and kept for the console.

use std::collections::VecDeque;
use std::time::Duration;

use ratatui::text::Line;

use crate::ui::widgets::{text, theme};

const MAX_MESSAGES: usize = 200;
const SHOWN_FOR: Duration = Duration::from_secs(7);
const TOAST_SHOWN_FOR: Duration = Duration::from_millis(2500);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Good,
    Bad,
    Chat,
}

impl Tone {
    fn line(self, text: &str) -> Line<'static> {
        let color = match self {
            Self::Plain => theme::TEXT,
            Self::Good => theme::GOOD,
            Self::Bad => theme::BAD,
            Self::Chat => theme::INFO,
        };
        Line::styled(format!(" {text} "), color)
    }
}

#[derive(Clone, Debug)]
struct Message {
    text: String,
    tone: Tone,
    /// When the message leaves the HUD, or `None` once it has left.
    shown_until: Option<Duration>,
}

#[derive(Clone, Debug, Default)]
pub struct Messages {
    log: VecDeque<Message>,
    /// A line that is shown briefly and not kept, such as why an action failed. The next toast replaces it.
    toast: Option<Message>,
}

impl Messages {
    pub fn say(&mut self, text: &str, tone: Tone, now: Duration) {
        for line in text.lines() {
            if self.log.len() == MAX_MESSAGES {
                self.log.pop_front();
            }
            self.log.push_back(Message { text: line.to_owned(), tone, shown_until: Some(now + SHOWN_FOR) });
        }
    }

    /// Replaces the toast, and returns whether the text on the screen changes.
    pub fn show_toast(&mut self, text: &str, tone: Tone, now: Duration) -> bool {
        let toast = Message { text: text.to_owned(), tone, shown_until: Some(now + TOAST_SHOWN_FOR) };
        self.toast.replace(toast).is_none_or(|old| old.text != text)
    }

    pub fn clear_toast(&mut self) {
        self.toast = None;
    }

    /// Hides the messages that have been shown long enough, and returns whether there were any.
    pub fn expire(&mut self, now: Duration) -> bool {
        let mut expired = self.toast.take_if(|toast| toast.shown_until <= Some(now)).is_some();
        for message in self.log.iter_mut().rev().take_while(|message| message.shown_until.is_some()) {
            expired |= message.shown_until.take_if(|until| *until <= now).is_some();
        }
        expired
    }

    pub fn toast(&self) -> Option<Line<'static>> {
        self.toast.as_ref().map(|toast| toast.tone.line(&toast.text))
    }

    /// The messages that are still shown, oldest first, in lines of at most `width` cells.
    pub fn recent(&self, width: u16) -> Vec<Line<'static>> {
        lines(self.log.iter().filter(|message| message.shown_until.is_some()), width)
    }

    /// All messages that are kept, oldest first, in lines of at most `width` cells.
    pub fn log(&self, width: u16) -> Vec<Line<'static>> {
        lines(self.log.iter(), width)
    }
}

fn lines<'a>(messages: impl Iterator<Item = &'a Message>, width: u16) -> Vec<Line<'static>> {
    let wrapped = |message: &'a Message| {
        text::wrap(&message.text, width.saturating_sub(2)).into_iter().map(|line| message.tone.line(&line))
    };
    messages.flat_map(wrapped).collect()
}
