//! The line at the bottom for commands and chat, under the messages so far.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::{Background, Context, ScreenChange, UiScreen};
use crate::config::KeyName;
use crate::ui::events::MenuInput;
use crate::ui::widgets::list::StepDirection;
use crate::ui::widgets::text_field::TextField;
use crate::ui::widgets::{text, theme};
use crate::ui::{Reply, Request};

/// The most characters in a line. A command's field takes one more, and a full field shows that the command may have
/// been cut off.
const LINE_LIMIT: usize = 256;
/// The lines that Page Up and Page Down scroll by.
const PAGE_LINES: usize = 8;

/// The console. A line that starts with a slash is a command, and any other line is chat.
pub struct Console {
    field: TextField,
    /// Earlier lines of the same kind (commands or chat), oldest first, and then the line being written.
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
    /// Opens the console. `start` is `/` for a command and empty for chat.
    pub fn new(start: &str, history: &[String]) -> Self {
        let same_kind = |line: &&String| line.starts_with('/') == start.starts_with('/');
        let history: Vec<String> = history.iter().filter(same_kind).cloned().chain([start.to_owned()]).collect();
        let field = TextField::new(start, LINE_LIMIT + usize::from(start.starts_with('/')));
        let recalled = history.len() - 1;
        Self { field, history, recalled, completions: Vec::new(), completed: None, usage: None, scrolled: 0 }
    }

    fn edited(&mut self) -> ScreenChange {
        self.completions.clear();
        self.completed = None;
        self.usage = None;
        self.opening_request().map_or(ScreenChange::Stay, ScreenChange::Ask)
    }

    fn recall(&mut self, by: isize) -> ScreenChange {
        self.history[self.recalled] = self.field.text();
        self.recalled = self.recalled.saturating_add_signed(by).min(self.history.len() - 1);
        self.field.set(&self.history[self.recalled]);
        self.edited()
    }

    /// Inserts the only completion and moves on to the next word, or else cycles through the completions.
    fn complete(&mut self, direction: StepDirection) -> ScreenChange {
        let count = self.completions.len();
        if count == 0 {
            return ScreenChange::Stay;
        }
        let index = match (self.completed, direction) {
            (None, StepDirection::Next) => 0,
            (index, _) => direction.cycle(index.unwrap_or(0), count),
        };
        let line = self.field.text();
        let stem = &line[..=line.rfind(' ').unwrap_or(0)];
        self.field.set(&format!("{stem}{}{}", self.completions[index], if count == 1 { " " } else { "" }));
        self.completed = Some(index);
        if count == 1 { self.edited() } else { ScreenChange::Stay }
    }

    /// A line of as many completions as fit, including the chosen completion.
    fn completion_line(&self, width: u16) -> Line<'static> {
        let mut room = usize::from(width);
        let fits = |word: &&String| text::take_room(&mut room, word.len() + 2);
        let chosen = self.completed.unwrap_or(0);
        let first = chosen + 1 - self.completions[..=chosen].iter().rev().take_while(fits).count().max(1);
        let words = self.completions.iter().enumerate().skip(first).take(usize::from(width) / 3);
        let style = |index| if Some(index) == self.completed { theme::SELECTED } else { theme::INFO.into() };
        words.map(|(index, word)| Span::styled(format!(" {word} "), style(index))).collect()
    }
}

/// Whether `text` is a command whose `#` comment would swallow the next line, once the lines are joined.
fn hides_a_line(text: &str) -> bool {
    text.starts_with('/') && text.trim_end().split_once('#').is_some_and(|(_, comment)| comment.contains('\n'))
}

impl UiScreen for Console {
    fn opening_request(&self) -> Option<Request> {
        self.field.text().strip_prefix('/').map(|command| Request::Complete(command.to_owned()))
    }

    fn input(&mut self, input: &MenuInput, _: &Context) -> ScreenChange {
        let line = self.field.text();
        match input {
            MenuInput::Key(KeyName::Enter) if line.starts_with('/') && line.chars().count() >= self.field.limit => {
                self.usage = Some(format!("Not run: a command is at most {} characters long", self.field.limit - 1));
                return ScreenChange::Stay;
            }
            MenuInput::Paste(text) if hides_a_line(&format!("{line}{text}")) => {
                self.usage = Some("Not pasted: on one line, all that follows the # would be a comment".into());
                return ScreenChange::Stay;
            }
            MenuInput::Key(KeyName::Enter) => {
                return match line.trim() {
                    "" | "/" => ScreenChange::Back,
                    said if !said.starts_with('/') => ScreenChange::Finish(Request::Say(said.to_owned())),
                    command => ScreenChange::Finish(Request::Run(command.trim_start_matches('/').to_owned())),
                };
            }
            MenuInput::Key(KeyName::Up) => return self.recall(-1),
            MenuInput::Key(KeyName::Down) => return self.recall(1),
            MenuInput::Key(KeyName::Tab) => return self.complete(StepDirection::Next),
            MenuInput::BackTab => return self.complete(StepDirection::Previous),
            MenuInput::Key(KeyName::PageUp) => self.scrolled += PAGE_LINES,
            MenuInput::Key(KeyName::PageDown) => self.scrolled = self.scrolled.saturating_sub(PAGE_LINES),
            MenuInput::Wheel(rows) => self.scrolled = self.scrolled.saturating_add_signed(-rows),
            _ => {
                self.field.input(input);
            }
        }
        if self.field.text() == line { ScreenChange::Stay } else { self.edited() }
    }

    fn reply(&mut self, reply: &Reply) -> ScreenChange {
        if let Reply::Completions { words, usage } = reply {
            self.completions = words.clone();
            self.usage = usage.clone();
        }
        ScreenChange::Stay
    }

    fn background(&self, _window: Rect) -> Background {
        Background::WorldAndHud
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
                text::legend(&[("Tab", "complete"), ("Up", "history"), ("PageUp", "scroll"), ("Esc", "close")])
            }
            None => text::legend(&[("Enter", "say"), ("Esc", "close")]),
        };
        let completions = if self.completions.is_empty() { Line::default() } else { self.completion_line(width) };
        let prompt = Span::styled(if is_command { " " } else { " Say: " }, theme::KEY);
        let field = self.field.line(width.saturating_sub(prompt.width() as u16), true);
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
