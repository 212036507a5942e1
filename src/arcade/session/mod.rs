//! One seat's time in the arcade: a game, and the pause, the menu and the scores around it.

mod input;

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use ratatui::layout::Rect;

use super::game::{ArcadeGame, GameContext, GameHud, GameKind, Outcome};
use super::hud;
use super::launcher::StartLimit;
use super::menu::{ArcadeMenu, MenuContent, MenuReason};
use super::score_keeper::ScoreKeeper;
use super::scores::{HighScore, Measure};
use crate::config::{Settings, ViewMode};
use crate::content::Content;
use crate::runtime::{FrameTime, LoopActivity, LoopRequest, Occupant, Preferences, Screen, SeatId, Transition};
use crate::screen::{Frame, Redraw};
use crate::term::{Capabilities, KeyPhase, MouseAction, MouseButton, MouseReports, TermEvent};
use crate::ui::controls::KeyRepeat;
use crate::ui::{self, Pause};

/// How often an idle session polls while the score file is being read or written.
const SCORE_POLL: Duration = Duration::from_millis(20);

/// What a session is opened with.
pub(super) struct SessionSetup {
    pub content: &'static Content,
    pub settings: Settings,
    pub scores: ScoreKeeper,
    pub start_limit: StartLimit,
    /// The label of the menu entry that closes the session.
    pub leave_label: &'static str,
}

/// The arcade as a screen for one seat. [`ArcadeLauncher`](super::ArcadeLauncher) opens it.
pub struct ArcadeSession {
    content: &'static Content,
    settings: Settings,
    scores: ScoreKeeper,
    start_limit: StartLimit,
    leave_label: &'static str,
    /// `None` until the seat has joined.
    seat: Option<SeatId>,
    requests: VecDeque<LoopRequest>,
    kind: GameKind,
    game: Box<dyn ArcadeGame>,
    pause: Pause,
    menu: Option<ArcadeMenu>,
    /// The latest failure to start a game or to use the score file. The menu shows it.
    error: Option<String>,
    repeat: KeyRepeat,
    key_releases: bool,
    opened_at: Instant,
    game_ended_at: Option<Instant>,
    window: Rect,
    /// The view of the last frame, or `None` if the next frame must be drawn whole.
    drawn_view: Option<ViewMode>,
    /// The HUD of the last frame, or `None` if any text may have changed since.
    drawn_hud: Option<GameHud>,
    /// The player has switched the view in this session.
    chose_view: bool,
}

impl ArcadeSession {
    /// `game` is a kind and a seed. Without it, the session opens on the menu.
    pub(super) fn new(setup: SessionSetup, game: Option<(GameKind, i64)>, now: Instant) -> Result<Self> {
        let SessionSetup { content, settings, scores, start_limit, leave_label } = setup;
        let (kind, seed) = game.unwrap_or((GameKind::DEFAULT_MAZE, 0));
        Ok(Self {
            content,
            settings,
            scores,
            start_limit,
            leave_label,
            seat: None,
            requests: VecDeque::new(),
            kind,
            game: kind.start(content, seed)?,
            pause: Pause::Off,
            menu: game.is_none().then(|| ArcadeMenu::new(MenuReason::NoGame)),
            error: None,
            repeat: KeyRepeat::default(),
            key_releases: false,
            opened_at: now,
            game_ended_at: None,
            window: Rect::new(0, 0, 80, 24),
            drawn_view: None,
            drawn_hud: None,
            chose_view: false,
        })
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

    fn with_game<T>(&mut self, now: Instant, act: impl FnOnce(&mut dyn ArcadeGame, &GameContext) -> T) -> T {
        let now = now.saturating_duration_since(self.opened_at);
        let context =
            GameContext { settings: &self.settings, key_releases: self.key_releases, window: self.window, now };
        act(&mut *self.game, &context)
    }

    fn open_menu(&mut self, reason: MenuReason) {
        self.game.release_all();
        self.menu = Some(ArcadeMenu::new(reason));
        self.drawn_hud = None;
    }

    fn start(&mut self, kind: GameKind, now: Instant) {
        if !self.start_limit.take(now) {
            return;
        }
        match kind.start(self.content, GameKind::random_seed()) {
            Ok(game) => {
                self.kind = kind;
                self.game = game;
                self.drawn_view = None;
                self.resume();
            }
            Err(error) => self.error = Some(format!("{error:#}")),
        }
    }

    fn resume(&mut self) {
        self.menu = None;
        self.pause = Pause::Off;
        self.game_ended_at = None;
        self.error = None;
        self.scores.leaderboard.place = None;
    }

    fn end_game(&mut self, outcome: Outcome, now: Instant) {
        self.game_ended_at = Some(now);
        if outcome.measure != Measure::Points(0) {
            self.scores
                .add(self.kind.to_string(), HighScore { measure: outcome.measure, details: outcome.details.clone() });
        }
        self.open_menu(MenuReason::GameOver(outcome));
    }

    fn draw_text(&mut self, frame: &mut Frame, game_hud: &GameHud) {
        let (buffer, keys) = (&mut frame.text, &self.settings.keys);
        buffer.reset();
        self.game.draw(buffer);
        if self.menu.as_ref().is_none_or(|menu| menu.reason != MenuReason::NoGame) {
            let shows_wall_tiles = self.game.is_on_wall() && self.drawn_view == Some(ViewMode::TopDown);
            let area = hud::area(buffer.area, shows_wall_tiles);
            hud::draw_top_line(buffer, area, self.kind, game_hud, &self.scores.leaderboard);
            hud::draw_legend(buffer, area, self.game.legend(keys), keys);
            if let Some(banner) = game_hud.banner.as_ref().filter(|_| self.is_running()) {
                hud::draw_banner(buffer, area, banner);
            }
        }
        match &mut self.menu {
            Some(menu) => {
                ui::dim(buffer);
                let content = MenuContent {
                    kind: self.kind,
                    leaderboard: &self.scores.leaderboard,
                    error: self.error.as_deref(),
                    leave_label: self.leave_label,
                };
                menu.draw(buffer, &content);
            }
            None => self.pause.draw(buffer, keys),
        }
    }
}

impl Screen for ArcadeSession {
    fn join(&mut self, seat: SeatId, _: &Occupant) -> Result<()> {
        ensure!(self.seat.is_none(), "this arcade session has a player already");
        self.seat = Some(seat);
        self.scores.start_reading();
        Ok(())
    }

    fn leave(&mut self, _: SeatId) {
        self.scores.finish();
    }

    fn input(&mut self, seat: SeatId, event: &TermEvent, terminal: &Capabilities, now: Instant) -> Transition {
        self.key_releases = terminal.key_releases;
        self.drawn_hud = None;
        match event {
            TermEvent::Focus(true) => {
                self.pause.regain_focus();
            }
            TermEvent::Focus(false) => {
                self.game.release_all();
                if self.settings.pause_on_focus_loss {
                    self.pause.lose_focus();
                }
            }
            TermEvent::Key(key) if key.phase == KeyPhase::Release => self.game.release(key.key),
            TermEvent::Key(key) => return self.key(seat, key, now),
            _ if self.menu.is_some() => return self.menu_input(event, now),
            TermEvent::Mouse(mouse) if self.is_running() => {
                self.with_game(now, |game, context| game.mouse(mouse, context));
            }
            TermEvent::Mouse(mouse) if mouse.action == MouseAction::Press(MouseButton::Left) => {
                self.pause.end();
            }
            TermEvent::Mouse(_) | TermEvent::Paste(_) => {}
        }
        Transition::Stay
    }

    fn poll(&mut self, now: Instant) -> Result<LoopActivity> {
        while self.scores.has_finished_job() {
            if let Some(error) = self.scores.collect_job() {
                self.error = Some(error);
            }
            // A result that was written only after the next game began is no longer highlighted.
            if self.game_ended_at.is_none() {
                self.scores.leaderboard.place = None;
            }
            self.drawn_hud = None;
        }
        if self.is_running() {
            return Ok(LoopActivity::Running);
        }
        Ok(LoopActivity::Idle { wake: self.scores.is_busy().then(|| now + SCORE_POLL) })
    }

    fn tick(&mut self, now: Instant) {
        // The game may have ended in an earlier tick of the same pass.
        if !self.is_running() {
            return;
        }
        let rings_bell = self.with_game(now, |game, context| game.tick(context));
        if let Some(outcome) = self.game.outcome() {
            self.end_game(outcome, now);
        }
        if let Some(seat) = self.seat
            && rings_bell
            && self.settings.bell
        {
            self.requests.push_back(LoopRequest::Bell(seat));
        }
    }

    fn next_request(&mut self) -> Option<LoopRequest> {
        self.requests.pop_front()
    }

    fn preferences(&self, _: SeatId) -> Preferences {
        let Settings { glyphs, colors, fps, .. } = self.settings;
        let mouse = if !self.settings.mouse {
            MouseReports::Off
        } else if self.menu.is_some() || self.game.follows_mouse() {
            MouseReports::Motion
        } else {
            MouseReports::Drag
        };
        Preferences { glyphs, colors, fps, mouse }
    }

    fn draw(&mut self, _: SeatId, frame: &mut Frame, time: FrameTime) -> Redraw {
        self.window = frame.text.area;
        if !self.fits() {
            self.drawn_view = None;
            frame.show_picture = false;
            ui::draw_too_small(&mut frame.text, self.smallest_window());
            return Redraw::Everything;
        }
        // ASCII art is too coarse to play by, so it starts on tiles. The player can still switch.
        let starts_on_tiles = !self.chose_view && frame.mode().draws_with_characters();
        let view = if starts_on_tiles { ViewMode::TopDown } else { self.settings.view };
        let blank = time.blank || self.drawn_view != Some(view);
        self.drawn_view = Some(view);
        let fraction = if self.is_running() { time.fraction } else { 1.0 };
        frame.show_picture = view == ViewMode::FirstPerson;
        let changed = self.game.update(frame, view, &self.settings, FrameTime { blank, fraction }) || blank;
        let game_hud = self.game.hud(&self.settings.keys);
        if !changed && self.drawn_hud.as_ref() == Some(&game_hud) {
            return Redraw::Nothing;
        }
        self.draw_text(frame, &game_hud);
        self.drawn_hud = Some(game_hud);
        if changed { Redraw::Everything } else { Redraw::Text }
    }
}
