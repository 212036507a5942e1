//! Opening the game to others, and how they join it.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout};
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Widget, Wrap};

use super::{Context, Step, UiScreen};
use crate::config::KeyName;
use crate::ui::gesture::Gesture;
use crate::ui::widgets::list::{self, List};
use crate::ui::widgets::{panel, text, theme};
use crate::ui::{HostingPlan, HostingState, Invitation, Reply, Request};

/// A fingerprint fits on one line.
const WIDTH: u16 = 54;

/// The rows of the form.
const REACH: usize = 0;
const ADMISSION: usize = 1;
const OPEN: usize = 2;

/// A form while the game is closed, and the invitation while it is open.
#[derive(Default)]
pub struct Hosting {
    state: HostingState,
    plan: HostingPlan,
    list: List,
    error: Option<String>,
}

impl Hosting {
    fn remark(&self) -> String {
        match (self.list.selected, self.plan) {
            (REACH, HostingPlan { is_public: false, .. }) => "Other terminals here, and tunnels that end here.".into(),
            (REACH, _) => "Any computer that can reach this one over a network.".into(),
            (ADMISSION, HostingPlan { guests: false, .. }) => format!("The public keys in {}", self.state.keys_file),
            (ADMISSION, _) => "Whoever can connect may play, dig and build.".into(),
            _ => "Others join with ssh, and need nothing else. You stay the only operator until you use /op.".into(),
        }
    }

    fn draw_form(&mut self, buffer: &mut Buffer) {
        let legend = text::legend([("Left Right", "change"), ("Enter", "choose"), ("Esc", "back")]);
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

    fn draw_invitation(&mut self, buffer: &mut Buffer, Invitation { command, fingerprint }: Invitation) {
        let area =
            panel::draw(buffer, "The game is open", (WIDTH, 8), text::legend([("Enter", "choose"), ("Esc", "back")]));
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

impl UiScreen for Hosting {
    fn opening_request(&self) -> Option<Request> {
        Some(Request::ShowHosting)
    }

    fn input(&mut self, gesture: &Gesture, context: &Context) -> Step {
        let gesture = gesture.steering(&context.settings.keys);
        if self.state.invitation.is_some() {
            return match self.list.input(&gesture, 2) {
                None => Step::Stay,
                Some(0) => Step::Resume,
                Some(_) => Step::Ask(Request::StopHosting),
            };
        }
        let is_chosen = self.list.input(&gesture, OPEN + 1).is_some();
        let is_changed = is_chosen || matches!(gesture, Gesture::Key(KeyName::Left | KeyName::Right));
        self.error.take_if(|_| gesture.shortcut().is_some() || is_chosen);
        match self.list.selected {
            REACH => self.plan.is_public ^= is_changed,
            ADMISSION => self.plan.guests ^= is_changed,
            _ if is_chosen => return Step::Ask(Request::StartHosting(self.plan)),
            _ => {}
        }
        Step::Stay
    }

    fn reply(&mut self, reply: &Reply) -> Step {
        self.error = reply.error().map(str::to_owned);
        if let Reply::Hosting(state) = reply {
            (self.state, self.list) = (state.clone(), List::default());
        }
        Step::Stay
    }

    fn draw(&mut self, buffer: &mut Buffer, _: &Context) {
        match self.state.invitation.clone() {
            Some(invitation) => self.draw_invitation(buffer, invitation),
            None => self.draw_form(buffer),
        }
    }
}
