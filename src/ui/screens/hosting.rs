//! Opening the game to others, and how they join it.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout};
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Widget, Wrap};

use super::{Context, ScreenChange, UiScreen};
use crate::config::KeyName;
use crate::ui::events::MenuInput;
use crate::ui::widgets::list::{self, List};
use crate::ui::widgets::{panel, text, theme};
use crate::ui::{HostingOptions, HostingState, JoinInstructions, Reply, Request};

/// The panel's width, which fits a fingerprint on one line.
const WIDTH: u16 = 54;

/// The indices of the rows of the form.
const FROM_WHERE_ROW: usize = 0;
const WHO_ROW: usize = 1;
const OPEN_ROW: usize = 2;

/// A form while the game is closed to others, and the instructions for joining while the game is open.
#[derive(Default)]
pub struct HostingScreen {
    state: HostingState,
    plan: HostingOptions,
    list: List,
    error: Option<String>,
}

impl HostingScreen {
    fn remark(&self) -> String {
        match (self.list.selected, self.plan) {
            (FROM_WHERE_ROW, HostingOptions { is_public: false, .. }) => {
                "Other terminals here, and tunnels that end here.".into()
            }
            (FROM_WHERE_ROW, _) => "Any computer that can reach this one over a network.".into(),
            (WHO_ROW, HostingOptions { guests: false, .. }) => format!("The public keys in {}", self.state.keys_file),
            (WHO_ROW, _) => "Whoever can connect may play, dig and build.".into(),
            _ => "Others join with ssh, and need nothing else. You stay the only operator until you use /op.".into(),
        }
    }

    fn draw_form(&mut self, buffer: &mut Buffer) {
        let legend = text::legend(&[("Left Right", "change"), ("Enter", "choose"), ("Esc", "back")]);
        let area = panel::draw(buffer, "Play together", (WIDTH, 8), legend);
        let [rows_area, note_area] =
            area.layout(&Layout::vertical([Constraint::Length(3), Constraint::Fill(1)]).spacing(1));
        let row = |label, value: &str| list::setting_row(label, format!("{value:^15}"), area.width);
        let rows = vec![
            row("From where", if self.plan.is_public { "the network" } else { "this computer" }),
            row("Who", if self.plan.guests { "anyone" } else { "listed keys" }),
            Line::raw("Open the game"),
        ];
        self.list.draw(buffer, rows_area, rows);
        panel::note(buffer, note_area, self.error.as_deref(), &self.remark());
    }

    fn draw_invitation(&mut self, buffer: &mut Buffer, JoinInstructions { command, fingerprint }: JoinInstructions) {
        let area =
            panel::draw(buffer, "The game is open", (WIDTH, 8), text::legend(&[("Enter", "choose"), ("Esc", "back")]));
        let [words_area, rows_area] = area.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(2)]));
        let words = vec![
            Line::raw("Others join with this, and a name of their own:"),
            Line::styled(command, theme::KEY),
            Line::default(),
            Line::raw("The first time, ssh asks them to confirm this key:"),
            Line::styled(fingerprint, theme::INFO),
        ];
        let words = if words_area.height < 5 { vec![words[1].clone(), words[4].clone()] } else { words };
        Paragraph::new(words).wrap(Wrap { trim: true }).render(words_area, buffer);
        self.list.draw(buffer, rows_area, vec![Line::raw("Resume"), Line::raw("Close the game to others")]);
    }
}

impl UiScreen for HostingScreen {
    fn opening_request(&self) -> Option<Request> {
        Some(Request::ShowHosting)
    }

    fn input(&mut self, input: &MenuInput, context: &Context) -> ScreenChange {
        let input = input.as_navigation(&context.settings.keys);
        if self.state.invitation.is_some() {
            return match self.list.input(&input, 2) {
                None => ScreenChange::Stay,
                Some(0) => ScreenChange::Resume,
                Some(_) => ScreenChange::Ask(Request::StopHosting),
            };
        }
        let is_chosen = self.list.input(&input, OPEN_ROW + 1).is_some();
        let is_changed = is_chosen || matches!(input, MenuInput::Key(KeyName::Left | KeyName::Right));
        if input.shortcut().is_some() || is_chosen {
            self.error = None;
        }
        match self.list.selected {
            FROM_WHERE_ROW if is_changed => self.plan.is_public = !self.plan.is_public,
            WHO_ROW if is_changed => self.plan.guests = !self.plan.guests,
            OPEN_ROW if is_chosen => return ScreenChange::Ask(Request::StartHosting(self.plan)),
            _ => {}
        }
        ScreenChange::Stay
    }

    fn reply(&mut self, reply: &Reply) -> ScreenChange {
        self.error = reply.error().map(str::to_owned);
        if let Reply::Hosting(state) = reply {
            self.state = state.clone();
            self.list = List::default();
        }
        ScreenChange::Stay
    }

    fn draw(&mut self, buffer: &mut Buffer, _: &Context) {
        match self.state.invitation.clone() {
            Some(invitation) => self.draw_invitation(buffer, invitation),
            None => self.draw_form(buffer),
        }
    }
}
