//! What was heard lately, in words, with the side that it is on now.

use super::{Caption, Cue, Ear, Heard, SoundSource};
use crate::timing::TICKS_PER_SECOND;

const MAX_CAPTIONS: usize = 4;
const SHOWN_TICKS: u32 = 3 * TICKS_PER_SECOND;
/// A caption is dim for its last ticks.
const FADING_TICKS: u32 = TICKS_PER_SECOND;
/// A sound gets no caption if less than this share of it arrives.
const FAINT: f32 = 0.03;
/// A sound within this many blocks, on the level, and about as high as the player's body, is on no side.
const UNDERFOOT: f64 = 0.7;
const BODY_HEIGHT: f64 = 2.2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HeardFrom {
    Ahead,
    Left,
    Right,
    Behind,
    Above,
    Below,
}

impl HeardFrom {
    /// `None` for a sound that is all around, or where the player is.
    fn of(source: SoundSource, ear: &Ear) -> Option<Self> {
        let SoundSource::At(place) = source else { return None };
        let offset = place - ear.position;
        let (right, ahead) = (offset.dot(ear.look.right()), offset.dot(ear.look.forward()));
        let level = right.hypot(ahead);
        if offset.y.abs() > BODY_HEIGHT.max(2.0 * level) {
            Some(if offset.y > 0.0 { Self::Above } else { Self::Below })
        } else if level < UNDERFOOT {
            None
        } else if right.abs() > 0.7 * ahead.abs() {
            Some(if right > 0.0 { Self::Right } else { Self::Left })
        } else {
            Some(if ahead > 0.0 { Self::Ahead } else { Self::Behind })
        }
    }
}

/// A caption as it is shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CaptionLine {
    pub text: String,
    pub side: Option<HeardFrom>,
    pub is_danger: bool,
    pub is_fading: bool,
}

struct ShownCaption {
    caption: Caption,
    source: SoundSource,
    side: Option<HeardFrom>,
    ticks_left: u32,
}

#[derive(Default)]
pub struct Captions {
    /// The oldest is first. A repeat keeps its place, so that lines do not jump about.
    entries: Vec<ShownCaption>,
    /// The ambient sounds that have been announced, and still go on.
    announced: Vec<Caption>,
    has_changed: bool,
}

impl Captions {
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty() && self.announced.is_empty()
    }

    /// Moves on by a tick. Returns the lines to show if they may have changed.
    pub fn update(&mut self, heard: &Heard) -> Option<Vec<CaptionLine>> {
        if heard.has_travelled {
            *self = Self { has_changed: true, ..Self::default() };
        }
        self.age(&heard.ear);
        for cue in &heard.cues {
            self.add(cue, &heard.ear);
        }
        // An ambient sound is told of as it begins, and only a danger for as long as it lasts.
        self.announced.retain(|&caption| heard.ambience.iter().any(|cue| cue.caption == Some(caption)));
        for cue in &heard.ambience {
            if let Some(caption) = cue.caption.filter(|caption| !self.announced.contains(caption))
                && self.add(cue, &heard.ear)
                && !caption.is_danger
            {
                self.announced.push(caption);
            }
        }
        std::mem::take(&mut self.has_changed).then(|| self.lines())
    }

    fn age(&mut self, ear: &Ear) {
        for entry in &mut self.entries {
            entry.ticks_left -= 1;
            let side = HeardFrom::of(entry.source, ear);
            self.has_changed |= side != entry.side || entry.ticks_left == FADING_TICKS || entry.ticks_left == 0;
            entry.side = side;
        }
        self.entries.retain(|entry| entry.ticks_left > 0);
    }

    /// Returns whether the cue is shown. When there is no room, the stalest caption goes, but a danger only for another.
    fn add(&mut self, cue: &Cue, ear: &Ear) -> bool {
        let Some(caption) = cue.caption.filter(|_| ear.nearness(cue) > FAINT) else { return false };
        let side = HeardFrom::of(cue.source, ear);
        let entry = ShownCaption { caption, source: cue.source, side, ticks_left: SHOWN_TICKS };
        if let Some(same) = self.entries.iter_mut().find(|old| old.caption == caption && old.side == side) {
            self.has_changed |= same.ticks_left <= FADING_TICKS;
            *same = entry;
            return true;
        }
        if self.entries.len() == MAX_CAPTIONS {
            let may_go = |(_, old): &(usize, &ShownCaption)| {
                caption.is_danger || !old.caption.is_danger && old.ticks_left < SHOWN_TICKS - FADING_TICKS
            };
            let stalest = self.entries.iter().enumerate().filter(may_go);
            let Some((index, _)) = stalest.min_by_key(|(_, old)| (old.caption.is_danger, old.ticks_left)) else {
                return false;
            };
            self.entries.remove(index);
        }
        self.entries.push(entry);
        self.has_changed = true;
        true
    }

    fn lines(&self) -> Vec<CaptionLine> {
        let mut lines: Vec<CaptionLine> = Vec::new();
        for &ShownCaption { caption, side, ticks_left, .. } in &self.entries {
            let text = format!("{} {}", crate::content::label(caption.subject), caption.verb).trim_end().to_owned();
            // Turning can bring two sources of one sound to the same side.
            if lines.iter().all(|line| line.text != text || line.side != side) {
                lines.push(CaptionLine {
                    text,
                    side,
                    is_danger: caption.is_danger,
                    is_fading: ticks_left <= FADING_TICKS,
                });
            }
        }
        lines
    }
}
