//! The line at the bottom for commands and chat, under the messages so far.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::{Behind, Context, Step, UiScreen};
use crate::config::KeyName;
use crate::ui::gesture::Gesture;
use crate::ui::widgets::text_field::TextField;
use crate::ui::widgets::{text, theme};
use crate::ui::{Reply, Request};

/// Characters in a line. A command is given room for one more, which shows that some of it may have been cut off.
const LINE_LIMIT: usize = 256;

/// A line that starts with a slash is a command; any other is chat.
pub struct Console {
    field: TextField,
    /// Earlier lines of the same kind, oldest first, and then the one being written.
    history: Vec<String>,
    recalled: usize,
    completions: Vec<String>,
    /// The completion that Tab put in last.
    completed: Option<usize>,
    usage: Option<String>,
    /// Lines scrolled back from the newest message.
    scrolled: usize,
}

impl Console {
    /// `start` is `/` for a command and empty for chat.
    pub fn new(start: &str, history: &[String]) -> Self {
        let same_kind = |line: &&String| line.starts_with('/') == start.starts_with('/');
        let history: Vec<String> = history.iter().filter(same_kind).cloned().chain([start.to_owned()]).collect();
        let (field, recalled) =
            (TextField::new(start, LINE_LIMIT + usize::from(start.starts_with('/'))), history.len() - 1);
        Self { field, history, recalled, completions: Vec::new(), completed: None, usage: None, scrolled: 0 }
    }

    fn edited(&mut self) -> Step {
        (self.completions, self.completed, self.usage) = (Vec::new(), None, None);
        self.opening_request().map_or(Step::Stay, Step::Ask)
    }

    fn recall(&mut self, by: isize) -> Step {
        self.history[self.recalled] = self.field.text();
        self.recalled = self.recalled.saturating_add_signed(by).min(self.history.len() - 1);
        self.field.set(&self.history[self.recalled]);
        self.edited()
    }

    /// Takes the only completion and moves on, or else goes round them.
    fn complete(&mut self, forwards: bool) -> Step {
        let count = self.completions.len();
        if count == 0 {
            return Step::Stay;
        }
        let index = match (self.completed, forwards) {
            (None, true) => 0,
            (Some(index), true) => (index + 1) % count,
            (index, false) => (index.unwrap_or(0) + count - 1) % count,
        };
        let line = self.field.text();
        let stem = &line[..=line.rfind(' ').unwrap_or(0)];
        self.field.set(&format!("{stem}{}{}", self.completions[index], if count == 1 { " " } else { "" }));
        self.completed = Some(index);
        if count == 1 { self.edited() } else { Step::Stay }
    }

    /// As many completions as fit, the chosen one among them.
    fn completion_line(&self, width: u16) -> Line<'static> {
        let mut room = usize::from(width);
        let mut fits = |word: &&String| room.checked_sub(word.len() + 2).inspect(|left| room = *left).is_some();
        let chosen = self.completed.unwrap_or(0);
        let first = chosen + 1 - self.completions[..=chosen].iter().rev().take_while(&mut fits).count().max(1);
        let words = self.completions.iter().enumerate().skip(first).take(usize::from(width) / 3);
        let style = |index| if Some(index) == self.completed { theme::SELECTED } else { theme::INFO.into() };
        words.map(|(index, word)| Span::styled(format!(" {word} "), style(index))).collect()
    }
}

/// Whether it is a command in which a comment would take in the next line, once they are run together.
fn hides_a_line(text: &str) -> bool {
    text.starts_with('/') && text.trim_end().split_once('#').is_some_and(|(_, comment)| comment.contains('\n'))
}

impl UiScreen for Console {
    fn opening_request(&self) -> Option<Request> {
        self.field.text().strip_prefix('/').map(|command| Request::Complete(command.to_owned()))
    }

    fn input(&mut self, gesture: &Gesture, _: &Context) -> Step {
        let line = self.field.text();
        match gesture {
            Gesture::Key(KeyName::Enter) if line.starts_with('/') && line.chars().count() >= self.field.limit => {
                self.usage = Some(format!("Not run: a command is at most {} characters long", self.field.limit - 1));
                return Step::Stay;
            }
            Gesture::Paste(text) if hides_a_line(&format!("{line}{text}")) => {
                self.usage = Some("Not pasted: on one line, all that follows the # would be a comment".into());
                return Step::Stay;
            }
            Gesture::Key(KeyName::Enter) => {
                return match line.trim() {
                    "" | "/" => Step::Back,
                    said if !said.starts_with('/') => Step::Finish(Request::Say(said.to_owned())),
                    command => Step::Finish(Request::Run(command.trim_start_matches('/').to_owned())),
                };
            }
            Gesture::Key(KeyName::Up) => return self.recall(-1),
            Gesture::Key(KeyName::Down) => return self.recall(1),
            Gesture::Key(KeyName::Tab) => return self.complete(true),
            Gesture::BackTab => return self.complete(false),
            Gesture::Key(KeyName::PageUp) => self.scrolled += 8,
            Gesture::Key(KeyName::PageDown) => self.scrolled = self.scrolled.saturating_sub(8),
            Gesture::Wheel(rows) => self.scrolled = self.scrolled.saturating_add_signed(-rows),
            _ => _ = self.field.input(gesture),
        }
        if self.field.text() == line { Step::Stay } else { self.edited() }
    }

    fn reply(&mut self, reply: &Reply) -> Step {
        if let Reply::Completions { words, usage } = reply {
            (self.completions, self.usage) = (words.clone(), usage.clone());
        }
        Step::Stay
    }

    fn behind(&self, _window: Rect) -> Behind {
        Behind::WorldAndHud
    }

    fn pauses(&self) -> bool {
        false
    }

    fn draw(&mut self, buffer: &mut Buffer, context: &Context) {
        let Rect { width, height, .. } = buffer.area;
        let is_command = self.field.text().starts_with('/');
        let help = match &self.usage {
            Some(usage) => Line::styled(format!(" {usage}"), theme::DIM),
            None if is_command => {
                text::legend([("Tab", "complete"), ("Up", "history"), ("PageUp", "scroll"), ("Esc", "close")])
            }
            None => text::legend([("Enter", "say"), ("Esc", "close")]),
        };
        let completions = if self.completions.is_empty() { Line::default() } else { self.completion_line(width) };
        let prompt = Span::styled(if is_command { " " } else { " Say: " }, theme::KEY);
        let field = self.field.line(width.saturating_sub(prompt.width() as u16), true, theme::PANEL.bg(theme::RAISED));
        text::fill(buffer, Rect::new(0, height - 3, width, 3), theme::PANEL);
        for (y, line) in (height - 3..).zip([help, completions, [prompt].into_iter().chain(field).collect()]) {
            text::put(buffer, 0, y, &line, theme::PANEL);
        }

        let rows = usize::from(height - 5).min(24);
        let log = context.messages.log(width.min(100));
        self.scrolled = self.scrolled.min(log.len().saturating_sub(rows));
        for (y, line) in (0..height - 3).rev().zip(log.iter().rev().skip(self.scrolled).take(rows)) {
            text::put(buffer, 0, y, line, theme::OVERLAY);
        }
    }
}
