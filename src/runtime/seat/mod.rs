//! One player's terminal as the game sees it: bytes in, bytes out, a size and capabilities. It does no input or output
//! of its own, so the same seat serves a local terminal, a remote one and a test.

mod images;
mod inquiry;
mod pacing;
mod resolution;
mod sixel_scale;
mod sixel_trial;

use std::time::{Duration, Instant};

use self::images::ImageTuner;
use self::inquiry::Inquiry;
use self::pacing::Pacer;
use super::Preferences;
use crate::screen::{Choice, Encoder, Frame, Glyphs, Mode, Redraw, Size};
use crate::term::{Capabilities, Decoded, Decoder, MouseReports, QueryReply, TermEvent, control};

/// A frame that sends this share of the picture as Sixel tells how long a whole one takes.
const TELLING_SHARE: f32 = 0.6;

/// Which position of the cursor the first round of queries has yet to report: after a block glyph, and after its repeats.
#[derive(Clone, Copy, PartialEq)]
enum BlockTest {
    Printing,
    Repeating,
    Over,
}

pub struct Seat {
    size: Size,
    capabilities: Capabilities,
    decoder: Decoder,
    pacer: Pacer,
    encoder: Encoder,
    inquiry: Inquiry,
    images: ImageTuner,
    /// The last frame, or `None` if the next must start blank.
    frame: Option<Frame>,
    mouse: MouseReports,
    bell: bool,
    block_test: BlockTest,
    /// Whether frames are sent as Sixel, which needs the size of a cell before anything is drawn.
    needs_cell_size: bool,
    output: Vec<u8>,
}

impl Seat {
    pub fn new(size: Size, capabilities: Capabilities) -> Seat {
        Seat {
            size,
            capabilities,
            decoder: Decoder::default(),
            pacer: Pacer::default(),
            encoder: Encoder::new(),
            inquiry: Inquiry::default(),
            images: ImageTuner::default(),
            frame: None,
            mouse: MouseReports::Off,
            bell: false,
            block_test: BlockTest::Over,
            needs_cell_size: false,
            output: Vec::new(),
        }
    }

    pub fn capabilities(&self) -> &Capabilities {
        &self.capabilities
    }

    /// A query's round trip with nothing in its way; `None` if the terminal has never answered.
    pub fn round_trip(&self) -> Option<Duration> {
        self.pacer.delay()
    }

    /// Hands over the bytes that are due to the terminal, if there are any.
    pub fn flush(&mut self, send: impl FnOnce(&[u8])) {
        if !self.output.is_empty() {
            send(&self.output);
            self.output.clear();
        }
    }

    /// Sets the terminal up and asks what it can do. Only Sixel waits for the answers.
    pub fn open(&mut self, preferences: Preferences, now: Instant) {
        control::enter(&mut self.output);
        let tests_blocks = preferences.glyphs != Choice::Fixed(Glyphs::Ascii) && self.capabilities.utf8;
        self.block_test = if tests_blocks { BlockTest::Printing } else { BlockTest::Over };
        control::ask(&self.capabilities, tests_blocks, &mut self.output);
        self.sent(0, now);
        self.inquiry.begin(&self.pacer, now);
        self.needs_cell_size = self.mode(preferences).is_sixel();
    }

    /// Restores the terminal. Keep feeding the seat while [`Seat::expects_replies`], or the shell gets the replies.
    pub fn close(&mut self, now: Instant) {
        self.encoder.forget(&mut self.output);
        self.inquiry.cancel();
        self.output.extend_from_slice(control::ERASE);
        self.output.extend_from_slice(control::LEAVE);
        self.mouse = MouseReports::Off;
        self.sent(0, now);
    }

    pub fn expects_replies(&self) -> bool {
        self.pacer.awaits_acks()
    }

    fn sent(&mut self, bytes: usize, now: Instant) {
        self.pacer.sent(bytes, now, &mut self.output);
    }

    /// Decodes bytes that arrived at `now`.
    pub fn receive(&mut self, bytes: &[u8], now: Instant) -> Vec<TermEvent> {
        let mut reports = Vec::new();
        self.decoder.feed(bytes, now, &mut reports);
        reports.into_iter().filter_map(|report| self.interpret(report, now)).collect()
    }

    /// When [`Seat::expire`] must be called.
    pub fn deadline(&self) -> Option<Instant> {
        self.decoder.deadline()
    }

    /// The events that silence completes, such as a lone Escape.
    pub fn expire(&mut self, now: Instant) -> Vec<TermEvent> {
        let mut reports = Vec::new();
        self.decoder.expire(now, &mut reports);
        reports.into_iter().filter_map(|report| self.interpret(report, now)).collect()
    }

    /// Handles a reply to a query, or passes an event on.
    fn interpret(&mut self, report: Decoded, now: Instant) -> Option<TermEvent> {
        match report {
            Decoded::Event(mut event) => {
                match &mut event {
                    TermEvent::Mouse(mouse) => {
                        mouse.column = mouse.column.min(self.size.columns - 1);
                        mouse.row = mouse.row.min(self.size.rows - 1);
                    }
                    // xterm keeps only its last 16 images, and loses the others when its window is covered.
                    TermEvent::Focus(true) => self.encoder.repeat_sixel(),
                    _ => {}
                }
                return Some(event);
            }
            Decoded::KeyReleases(are_real) => self.capabilities.key_releases = are_real,
            Decoded::Reply(reply) => self.take_reply(&reply, now),
        }
        None
    }

    fn take_reply(&mut self, reply: &QueryReply, now: Instant) {
        self.capabilities.learn(reply);
        match *reply {
            QueryReply::Attributes { .. } => {
                let Some(receipt) = self.pacer.acknowledge(now) else { return };
                self.inquiry.acknowledge(receipt.ticket);
                self.inquiry.go_on(&self.capabilities, &mut self.pacer, now, &mut self.output);
                if self.images.acknowledge(receipt, self.size) {
                    self.frame = None;
                }
            }
            QueryReply::Status => self.pacer.checked(),
            // F3 with a modifier looks the same as this reply, so it counts only while one is awaited.
            QueryReply::Cursor([column, _])
                if self.block_test != BlockTest::Over && self.inquiry.is_in_first_round() =>
            {
                if self.block_test == BlockTest::Printing {
                    self.capabilities.wide_blocks = column > 1;
                    self.block_test = BlockTest::Repeating;
                } else {
                    self.capabilities.repeats = column == 1 + control::TEST_REPEATS && !self.capabilities.wide_blocks;
                    self.block_test = BlockTest::Over;
                }
            }
            QueryReply::Cursor([_, row]) => self.images.trial.note_cursor(row),
            _ => {}
        }
    }

    /// Sets the size. The whole frame is sent again even at the same size, since the window may have had another in
    /// between.
    pub fn resize(&mut self, size: Size) {
        self.size = size;
        self.frame = None;
        self.encoder.invalidate();
        self.inquiry.note_resize();
        self.images.trial.note_resize(size);
    }

    /// Rings the bell with the next frame.
    pub fn ring_bell(&mut self) {
        self.bell = true;
    }

    /// Whether the terminal has caught up enough for another frame.
    pub fn has_room(&mut self, now: Instant) -> bool {
        self.pacer.check(now, &mut self.output);
        self.inquiry.go_on(&self.capabilities, &mut self.pacer, now, &mut self.output);
        self.pacer.has_room(now) && !(self.needs_cell_size && self.inquiry.is_worth_waiting_for(now))
    }

    /// Whether further frames would send nothing unless the game changes.
    pub fn is_settled(&self) -> bool {
        self.frame.is_some() && self.encoder.is_settled()
    }

    /// The mode of the next frame.
    pub fn mode(&self, preferences: Preferences) -> Mode {
        let mode = self.capabilities.mode(preferences.glyphs, preferences.colors);
        let has_earned_sixel = self.images.trial.allows_sixel() && self.may_try_sixel(preferences);
        if has_earned_sixel { Mode { glyphs: Glyphs::Sixel, ..mode } } else { mode }
    }

    pub fn may_try_sixel(&self, preferences: Preferences) -> bool {
        self.capabilities.may_try_sixel(preferences.glyphs, preferences.colors, self.size)
    }

    /// Does what the trial of Sixel needs ahead of a frame.
    fn try_sixel(&mut self, now: Instant) {
        if let Some(rows) = self.images.trial.ruler_due(self.size) {
            self.capabilities.sixel.device(self.size).write_ruler(rows, &mut self.output);
            self.output.extend_from_slice(control::ASK_CURSOR);
            self.sent(0, now);
            self.images.trial.note_ruler(rows, self.pacer.last_ticket());
            self.encoder.invalidate();
        } else if self.images.trial.needs_whole_frames() {
            self.encoder.repeat_sixel();
        }
    }

    /// Has `draw` bring the frame up to date, telling it whether the frame is blank, and encodes what changed.
    pub fn present(&mut self, preferences: Preferences, now: Instant, draw: impl FnOnce(&mut Frame, bool) -> Redraw) {
        if self.inquiry.is_done() && self.may_try_sixel(preferences) {
            self.try_sixel(now);
        }
        let (mode, device) = (self.mode(preferences), self.capabilities.sixel.device(self.size));
        self.needs_cell_size = mode.is_sixel();
        let has_other_cells = !self.images.has_scale_for(self.size, device);
        self.frame.take_if(|frame| frame.mode() != mode || (mode.is_sixel() && has_other_cells));
        let blank = self.frame.is_none();
        let frame = self.frame.get_or_insert_with(|| self.images.blank_frame(self.size, mode, device));
        let start = self.output.len();
        let began = Instant::now();
        let drawn = draw(frame, blank);
        let redraw = if blank { Redraw::Everything } else { drawn };
        if std::mem::replace(&mut self.mouse, preferences.mouse) != preferences.mouse {
            self.output.extend_from_slice(control::mouse(preferences.mouse));
        }
        self.encoder.set_budget(self.pacer.budget());
        self.encoder.set_can_repeat(self.capabilities.repeats);
        self.encoder.set_sixel_device(device);
        self.encoder.set_kitty_dialect(self.capabilities.kitty_dialect());
        self.encoder.encode(frame, redraw, &mut self.output);
        if std::mem::take(&mut self.bell) {
            self.output.extend_from_slice(control::BELL);
        }
        let (bytes, drawing_time) = (self.output.len() - start, began.elapsed());
        if bytes == 0 {
            return;
        }
        if mode.glyphs == Glyphs::Pixels && redraw.has_picture() && frame.show_picture && !blank {
            let transfer_time = Duration::from_secs_f64(bytes as f64 / self.pacer.rate());
            if self.images.note_kitty_frame(drawing_time, transfer_time, preferences.fps, self.size) {
                self.frame = None;
            }
        }
        self.sent(bytes, now);
        if self.encoder.sixel_share() >= TELLING_SHARE && !blank {
            self.images.note_sixel_frame(self.pacer.last_ticket(), drawing_time, preferences.fps);
        }
    }
}
