//! One seat's time in the arcade: a game, and the pause, the menu and the scores around it.

use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::Result;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::game::{Caption, Context, Game, Outcome, Pick, Press};
use super::menu::{Board, Entry, Menu, Occasion};
use super::scores::{Measure, Record, Scores, Standings};
use crate::config::{Action, Settings, Shortcut, ViewMode};
use crate::content::Content;
use crate::game::{Activity, Moment};
use crate::screen::{Frame, Redraw};
use crate::term::{Key, KeyEvent, KeyPhase, MouseAction, MouseButton, MouseReports, TermEvent};
use crate::ui::controls::KeyRepeat;
use crate::ui::gesture::{self, Gesture};
use crate::ui::widgets::{text, theme};
use crate::ui::{self, Pause};

/// For this long after the end, keys that were meant for the game do not move in the menu.
const AFTERMATH: Duration = Duration::from_millis(400);
/// How often the score file's thread is looked in on.
const CLERK_PERIOD: Duration = Duration::from_millis(20);

/// What a cabinet cannot do itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wish {
    Start(Pick),
    Leave,
    Quit,
    Suspend,
    Bell,
}

/// Who plays, and with what.
pub struct Guest {
    pub content: &'static Content,
    pub settings: Settings,
    /// With none, results last only for the visit.
    pub scores: Option<Scores>,
    /// What the menu calls leaving.
    pub way_out: &'static str,
}

pub struct Cabinet {
    guest: Guest,
    pick: Pick,
    game: Box<dyn Game>,
    pause: Pause,
    menu: Option<Menu>,
    standings: Standings,
    trouble: Option<String>,
    /// Threads that read or write the scores, oldest first, so that no frame waits for the disk.
    clerks: Vec<JoinHandle<Result<Standings>>>,
    repeat: KeyRepeat,
    key_releases: bool,
    began: Instant,
    ended: Option<Instant>,
    window: Rect,
    /// The view of the last frame; `None` when the next must start afresh.
    drawn: Option<ViewMode>,
    /// The words on the last frame; `None` when any text may have changed.
    caption: Option<Caption>,
    /// The player has switched the view in this game.
    chose_view: bool,
}

impl Cabinet {
    /// With no game, it opens on the menu.
    pub fn new(guest: Guest, game: Option<(Pick, i64)>, now: Instant) -> Result<Self> {
        let (pick, seed) = game.unwrap_or((Pick::USUAL_MAZE, 0));
        let scores = guest.scores.clone();
        Ok(Self {
            game: pick.start(guest.content, seed)?,
            guest,
            pick,
            pause: Pause::Off,
            menu: game.is_none().then(|| Menu::new(Occasion::Arrival)),
            standings: Standings::default(),
            trouble: None,
            clerks: scores.into_iter().map(|scores| thread::spawn(move || scores.read())).collect(),
            repeat: KeyRepeat::default(),
            key_releases: false,
            began: now,
            ended: None,
            window: Rect::new(0, 0, 80, 24),
            drawn: None,
            caption: None,
            chose_view: false,
        })
    }

    pub fn mouse_reports(&self) -> MouseReports {
        match self.guest.settings.mouse {
            false => MouseReports::Off,
            true if self.menu.is_some() || self.game.follows_mouse() => MouseReports::Motion,
            true => MouseReports::Drag,
        }
    }

    fn is_running(&self) -> bool {
        self.menu.is_none() && !self.pause.is_on() && self.fits()
    }

    fn fits(&self) -> bool {
        let (columns, rows) = self.smallest_window();
        self.window.width >= columns && self.window.height >= rows
    }

    fn smallest_window(&self) -> (u16, u16) {
        if self.menu.is_some() { ui::SMALLEST_WINDOW } else { self.game.smallest_window() }
    }

    fn play<T>(&mut self, now: Instant, act: impl FnOnce(&mut dyn Game, &Context) -> T) -> T {
        let (settings, now) = (&self.guest.settings, now.saturating_duration_since(self.began));
        act(&mut *self.game, &Context { settings, key_releases: self.key_releases, window: self.window, now })
    }

    pub fn input(&mut self, event: &TermEvent, key_releases: bool, now: Instant) -> Option<Wish> {
        (self.key_releases, self.caption) = (key_releases, None);
        match event {
            TermEvent::Focus(true) => _ = self.pause.come_back(),
            TermEvent::Focus(false) => {
                self.game.release_all();
                if self.guest.settings.pause_on_focus_loss {
                    self.pause.go_away();
                }
            }
            TermEvent::Key(key) if key.phase == KeyPhase::Release => self.game.release(key.key),
            TermEvent::Key(key) => return self.key(key, now),
            _ if self.menu.is_some() => return self.menu_input(event),
            TermEvent::Mouse(mouse) if self.is_running() => self.play(now, |game, context| game.mouse(mouse, context)),
            TermEvent::Mouse(mouse) if mouse.action == MouseAction::Press(MouseButton::Left) => _ = self.pause.end(),
            TermEvent::Mouse(_) | TermEvent::Paste(_) => {}
        }
        None
    }

    fn key(&mut self, event: &KeyEvent, now: Instant) -> Option<Wish> {
        let stroke = self.repeat.press(event.key, now.saturating_duration_since(self.began));
        let is_press = event.phase == KeyPhase::Press;
        let (is_fresh, toggles) =
            if self.key_releases { (is_press, is_press) } else { (stroke.is_fresh(), stroke.toggles()) };
        let action = gesture::action(event, &self.guest.settings.keys);
        let was_away = self.pause.come_back();
        match (gesture::shortcut(event), event.key) {
            (Some(Shortcut::Ctrl('c')), _) => return Some(Wish::Quit),
            (Some(Shortcut::Ctrl('z')), _) if is_fresh => {
                self.game.release_all();
                self.pause = Pause::Asked;
                return Some(Wish::Suspend);
            }
            (_, Key::Escape | Key::Enter) if !is_fresh => {}
            (_, Key::Escape) => match &self.menu {
                Some(menu) => return self.choose(menu.escape()),
                None => self.open(Occasion::Break),
            },
            (_, key) if self.menu.is_some() => {
                let is_meant = key == Key::Enter || self.ended.is_none_or(|ended| is_fresh && now >= ended + AFTERMATH);
                return if is_meant { self.menu_input(&TermEvent::Key(*event)) } else { None };
            }
            _ if action == Some(Action::Pause) && toggles && !was_away => {
                self.game.release_all();
                self.pause.toggle();
            }
            _ if action == Some(Action::View) && toggles => {
                let is_flat = self.drawn.unwrap_or(self.guest.settings.view) == ViewMode::TopDown;
                self.guest.settings.view = if is_flat { ViewMode::FirstPerson } else { ViewMode::TopDown };
                (self.chose_view, self.drawn) = (true, None);
            }
            _ if self.is_running() => {
                self.play(now, |game, context| game.press(&Press { event, action, is_fresh }, context))
            }
            _ => {}
        }
        None
    }

    fn menu_input(&mut self, event: &TermEvent) -> Option<Wish> {
        let entry = self.menu.as_mut()?.input(&Gesture::of(event)?, &self.guest.settings.keys)?;
        self.choose(entry)
    }

    fn open(&mut self, occasion: Occasion) {
        self.game.release_all();
        (self.menu, self.caption) = (Some(Menu::new(occasion)), None);
    }

    fn choose(&mut self, entry: Entry) -> Option<Wish> {
        match entry {
            Entry::Leave => Some(Wish::Leave),
            Entry::Again => Some(Wish::Start(self.pick)),
            Entry::Play(pick) => Some(Wish::Start(pick)),
            Entry::Resume => {
                self.resume();
                None
            }
        }
    }

    pub fn start(&mut self, pick: Pick) {
        match pick.start(self.guest.content, Pick::random_seed()) {
            Ok(game) => {
                (self.pick, self.game, self.drawn) = (pick, game, None);
                self.resume();
            }
            Err(error) => self.trouble = Some(format!("{error:#}")),
        }
    }

    fn resume(&mut self) {
        (self.menu, self.pause, self.ended, self.trouble) = (None, Pause::Off, None, None);
        self.standings.place = None;
    }

    /// Takes in what has been read of the scores. `report` is told of any trouble with them.
    pub fn poll(&mut self, now: Instant, report: &mut Vec<String>) -> Activity {
        while self.clerks.first().is_some_and(JoinHandle::is_finished) {
            self.hear_clerk(report);
        }
        if self.is_running() {
            return Activity::Running;
        }
        Activity::Idle { wake: (!self.clerks.is_empty()).then(|| now + CLERK_PERIOD) }
    }

    /// Waits until the scores are written.
    pub fn close(mut self, report: &mut Vec<String>) {
        while !self.clerks.is_empty() {
            self.hear_clerk(report);
        }
    }

    fn hear_clerk(&mut self, report: &mut Vec<String>) {
        let trouble = match self.clerks.remove(0).join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)) {
            Ok(standings) => {
                self.standings = Standings { place: standings.place.filter(|_| self.ended.is_some()), ..standings };
                self.standings.damage.take()
            }
            Err(error) => Some(format!("{error:#}")),
        };
        report.extend(trouble.clone().filter(|trouble| !report.contains(trouble)));
        (self.trouble, self.caption) = (trouble.or(self.trouble.take()), None);
    }

    pub fn tick(&mut self, now: Instant) -> Option<Wish> {
        if !self.is_running() {
            return None;
        }
        let rings = self.play(now, |game, context| game.tick(context));
        if let Some(outcome) = self.game.outcome() {
            self.ended = Some(now);
            self.record(&outcome);
            self.open(Occasion::End(outcome));
        }
        (rings && self.guest.settings.bell).then_some(Wish::Bell)
    }

    fn record(&mut self, Outcome { measure, details, .. }: &Outcome) {
        let record = Record { measure: *measure, details: details.clone() };
        let table = self.pick.to_string();
        match self.guest.scores.clone() {
            _ if record.measure == Measure::Points(0) => {}
            Some(scores) => self.clerks.push(thread::spawn(move || scores.add(&table, record))),
            None => self.standings.add(&table, record),
        }
    }

    pub fn draw(&mut self, frame: &mut Frame, moment: Moment) -> Redraw {
        self.window = frame.text.area;
        if !self.fits() {
            (self.drawn, frame.show_picture) = (None, false);
            ui::draw_too_small(&mut frame.text, self.smallest_window());
            return Redraw::Everything;
        }
        // ASCII art is too coarse to play by, unless the player thinks otherwise.
        let is_flat = !self.chose_view && frame.mode().draws_with_characters();
        let view = if is_flat { ViewMode::TopDown } else { self.guest.settings.view };
        let blank = moment.blank | (self.drawn.replace(view) != Some(view));
        let fraction = if self.is_running() { moment.fraction } else { 1.0 };
        frame.show_picture = view == ViewMode::FirstPerson;
        let changed = self.game.update(frame, view, &self.guest.settings, Moment { blank, fraction }) || blank;
        let caption = self.game.caption(&self.guest.settings.keys);
        if !changed && self.caption.as_ref() == Some(&caption) {
            return Redraw::Nothing;
        }
        frame.text.reset();
        self.game.draw(&mut frame.text);
        if self.menu.as_ref().is_none_or(|menu| menu.occasion != Occasion::Arrival) {
            self.draw_caption(&mut frame.text, &caption);
        }
        self.caption = Some(caption);
        match &mut self.menu {
            Some(menu) => {
                ui::dim(&mut frame.text);
                let (standings, trouble) = (&self.standings, self.trouble.as_deref());
                menu.draw(&mut frame.text, &Board { pick: self.pick, standings, trouble, way_out: self.guest.way_out });
            }
            None => self.pause.draw(&mut frame.text, &self.guest.settings.keys),
        }
        if changed { Redraw::Everything } else { Redraw::Text }
    }

    fn draw_caption(&self, buffer: &mut Buffer, caption: &Caption) {
        let keys = &self.guest.settings.keys;
        // The words stay close to a wall of tiles.
        let is_small = self.game.is_flat() && self.drawn == Some(ViewMode::TopDown);
        let usual =
            Rect::new((buffer.area.width / 2).saturating_sub(40), (buffer.area.height / 2).saturating_sub(12), 80, 24);
        let area = if is_small { usual.intersection(buffer.area) } else { buffer.area };
        let Rect { width, height, .. } = area;
        let best = self.standings.tables.get(&self.pick.to_string()).and_then(|records| records.first());
        let best = best.map(|record| ("Best", record.measure.to_string()));
        let mut top = Line::from(Span::styled(format!(" {} ", text::title(&self.pick.to_string())), theme::HEADING));
        for (name, value) in caption.figures.iter().chain(&best) {
            top.extend([Span::styled(format!(" {name} "), theme::DIM), Span::styled(format!("{value} "), theme::KEY)]);
        }
        let news = caption.news.as_ref().map(|news| Line::styled(format!(" {news} "), theme::badge(theme::GOOD)));
        text::put(buffer, area.x, area.y, &top, theme::OVERLAY);
        news.inspect(|news| {
            _ = text::put(buffer, area.right().saturating_sub(text::width_of(news)), area.y, news, theme::OVERLAY)
        });

        let key = |action| text::keys_of(action, keys);
        let mut bottom = self.game.legend(keys);
        for entry in [(key(Action::View), "view"), (key(Action::Pause), "pause"), ("Esc".to_owned(), "menu")] {
            let entry = text::legend([entry]);
            if text::width_of(&bottom) + text::width_of(&entry) <= width {
                bottom.extend(entry);
            }
        }
        text::put_centered(buffer, area.bottom() - 1, &bottom, theme::OVERLAY);
        if let Some(banner) = caption.banner.as_ref().filter(|_| self.is_running()) {
            text::put_centered(
                buffer,
                area.y + height * 3 / 4,
                &Line::styled(format!("  {banner}  "), theme::KEY),
                theme::OVERLAY,
            );
        }
    }
}
