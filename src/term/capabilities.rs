//! What a terminal can do, and which mode makes the most of it.

use super::{QueryReply, SixelSupport};
use crate::screen::{Choice, Colors, Glyphs, KittyDialect, Mode, Size};

/// What is known of a terminal so far. The values start from the environment and change as replies arrive.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Capabilities {
    /// Whether keys come with `Repeat` and `Release`. This may change with any key, since releases may be faked.
    pub key_releases: bool,
    /// The most colours that the terminal shows.
    pub colors: Colors,
    /// Whether the user has set `NO_COLOR`.
    pub no_color: bool,
    pub utf8: bool,
    /// Whether block glyphs take two cells, as in some CJK set-ups.
    pub wide_blocks: bool,
    /// Whether the terminal has been seen to obey REP for a block glyph. Some ignore it, or repeat only ASCII.
    pub repeats: bool,
    /// Whether the terminal draws octants itself. Few fonts have them.
    pub octants: bool,
    /// Whether the terminal has the kitty graphics protocol.
    pub graphics: bool,
    pub sixel: SixelSupport,
    /// Whether the terminal is tmux or GNU Screen, which keep images and key releases from passing.
    pub multiplexer: bool,
    /// Whether the terminal is at the other end of a network.
    pub remote: bool,
    /// The name and version that the terminal reports, in printable ASCII.
    pub name: Option<String>,
}

impl Default for Capabilities {
    /// A true-colour terminal that has not said anything yet.
    fn default() -> Capabilities {
        Capabilities {
            key_releases: false,
            colors: Colors::True,
            no_color: false,
            utf8: true,
            wide_blocks: false,
            repeats: false,
            octants: false,
            graphics: false,
            sixel: SixelSupport::default(),
            multiplexer: false,
            remote: false,
            name: None,
        }
    }
}

impl Capabilities {
    /// Guesses from environment variables. `variable` looks one up in the environment that the terminal gave.
    pub fn from_environment(variable: impl Fn(&str) -> Option<String>) -> Capabilities {
        let get = |name| variable(name).filter(|value| !value.is_empty()).map(|value| value.to_ascii_lowercase());
        let term = get("TERM").unwrap_or_default();
        let is_any = |names: &[&str]| names.iter().any(|name| term.contains(name));
        let multiplexer = is_any(&["screen", "tmux"]) || get("TMUX").or_else(|| get("STY")).is_some();
        // GNU Screen passes its terminal's COLORTERM on, but not the colours.
        let says_true = matches!(get("COLORTERM").as_deref(), Some("truecolor" | "24bit")) && get("STY").is_none();
        let colors = if term == "linux" {
            // The console takes any colour, and shows the nearest of its own. A profile may well set COLORTERM there.
            Colors::LinuxConsole
        } else if says_true || is_any(&["direct", "kitty", "ghostty", "alacritty", "foot", "wezterm"]) {
            Colors::True
        } else if is_any(&["256", "mlterm"]) || get("MLTERM").is_some() {
            Colors::Ansi256
        } else if term == "dumb" || term.starts_with("vt") || term.ends_with("-mono") {
            Colors::None
        } else {
            Colors::Ansi16
        };
        let locale = get("LC_ALL").or_else(|| get("LC_CTYPE")).or_else(|| get("LANG")).unwrap_or_default();
        let vte_version = get("VTE_VERSION").and_then(|version| version.parse::<u32>().ok());
        Capabilities {
            colors,
            no_color: get("NO_COLOR").is_some(),
            utf8: locale.contains("utf-8") || locale.contains("utf8"),
            // Other terminals started from a VTE terminal inherit the variable; their own name then overrules it.
            octants: vte_version >= Some(7800)
                && term == "xterm-256color"
                && get("TERM_PROGRAM").is_none()
                && !multiplexer,
            multiplexer,
            remote: get("SSH_CONNECTION").or_else(|| get("SSH_TTY")).is_some(),
            ..Capabilities::default()
        }
    }

    pub fn learn(&mut self, reply: &QueryReply) {
        match reply {
            QueryReply::KeyboardFlags(flags) => self.key_releases = flags & 2 != 0,
            QueryReply::Graphics => self.graphics = true,
            QueryReply::TrueColor => self.colors = Colors::True,
            QueryReply::Attributes { sixel } => self.sixel.is_listed = *sixel,
            QueryReply::SixelColors(registers) => self.sixel.registers = Some(*registers),
            QueryReply::SixelLimit(largest) => self.sixel.largest = Some(*largest),
            QueryReply::WindowPixels(window) => self.sixel.window = Some(*window),
            QueryReply::CellPixels(cell) => self.sixel.cell = Some(*cell),
            QueryReply::Name(name) => {
                self.name = Some(name.clone());
                // A terminal that was started from a multiplexer inherits its variables, and SSH passes none on.
                self.multiplexer = ["tmux", "screen"].iter().any(|name| self.version_of(name).is_some());
                let first_with_octants =
                    [("kitty", [0, 47, 0]), ("ghostty", [1, 1, 1]), ("foot", [1, 20, 0]), ("vte", [7800, 0, 0])];
                self.octants = first_with_octants.iter().any(|&(name, first)| self.version_of(name) >= Some(first));
                let true_color = ["kitty", "ghostty", "foot", "vte", "wezterm", "iterm2", "konsole", "xterm.js"];
                if true_color.iter().any(|name| self.version_of(name).is_some()) {
                    self.colors = Colors::True;
                }
            }
            QueryReply::Cursor(_) | QueryReply::Status => {}
        }
    }

    /// The first three numbers of the terminal's version, if the terminal is called `name`.
    fn version_of(&self, name: &str) -> Option<[u32; 3]> {
        let full = self.name.as_ref()?.to_ascii_lowercase();
        let mut numbers = full.strip_prefix(name)?.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse);
        Some(std::array::from_fn(|_| numbers.next().unwrap_or(0)))
    }

    pub fn kitty_dialect(&self) -> KittyDialect {
        match self.version_of("kitty") {
            Some(version) if version >= [0, 48, 0] => KittyDialect::Transient,
            Some(_) => KittyDialect::AroundText,
            None => KittyDialect::Plain,
        }
    }

    /// Whether `auto` should try Sixel, which it keeps only if the terminal is fast enough. A multiplexer's answers say
    /// nothing of the speed of the terminal behind it.
    pub fn may_try_sixel(&self, glyphs: Choice<Glyphs>, colors: Choice<Colors>, size: Size) -> bool {
        let mode = self.mode(glyphs, colors);
        let has_blocks = glyphs == Choice::Auto && matches!(mode.glyphs, Glyphs::Half | Glyphs::Octant);
        // A player who asks for few colours gets few.
        let has_colors = mode.colors == Colors::True || (colors == Choice::Auto && mode.colors != Colors::None);
        has_blocks && has_colors && !self.remote && !self.multiplexer && self.sixel.is_usable(size)
    }

    /// Resolves `auto` to the best that is sure to work here. A fixed choice is taken at its word.
    pub fn mode(&self, glyphs: Choice<Glyphs>, colors: Choice<Colors>) -> Mode {
        let colors = match colors {
            Choice::Fixed(colors) => colors,
            Choice::Auto if self.no_color => Colors::None,
            Choice::Auto => self.colors,
        };
        // The other terminals that have the protocol are made for still images, and fall behind a stream of them.
        let streams_images =
            self.graphics && (self.kitty_dialect() == KittyDialect::Transient || self.version_of("ghostty").is_some());
        let glyphs = match glyphs {
            Choice::Fixed(glyphs) => glyphs,
            Choice::Auto if !self.utf8 || self.wide_blocks => Glyphs::Ascii,
            Choice::Auto if colors != Colors::True => Glyphs::Half,
            Choice::Auto if streams_images && !self.remote => Glyphs::Pixels,
            Choice::Auto if self.octants => Glyphs::Octant,
            Choice::Auto => Glyphs::Half,
        };
        Mode { glyphs, colors }
    }
}
