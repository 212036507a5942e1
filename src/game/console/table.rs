//! Every command: the one source of its usage, its help, its completions and who may use it.

use anyhow::{Result, anyhow};

use super::{Answer, Call, Caller, building, moderation, playing, queries};

/// In a form, where a block or a tag is looked for.
pub(super) const FILTER: &str = "FILTER";

pub struct Command {
    pub name: &'static str,
    /// Each way to go on after the name. A capital word stands for a value, `a|b` for one of these words, and
    /// brackets hold what may be left out, along with all that follows. `...` takes the rest of the line.
    pub forms: &'static [&'static str],
    pub about: &'static str,
    pub effect: Effect,
    pub(super) run: fn(&mut Call) -> Result<Answer>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Prints, and changes nothing. For anyone.
    Query,
    /// A query that may load any part of the world. For operators.
    Survey,
    /// Does what the player could do with the keys. For anyone.
    Act,
    /// Changes the world or a player, past the rules of the game. For operators.
    Change,
}

use Effect::{Act, Change, Query, Survey};

type Run = fn(&mut Call) -> Result<Answer>;

const fn command(
    effect: Effect,
    name: &'static str,
    forms: &'static [&'static str],
    run: Run,
    about: &'static str,
) -> Command {
    Command { name, forms, about, effect, run }
}

#[rustfmt::skip]
pub static COMMANDS: &[Command] = &[
    command(Query, "help", &["[COMMAND]"], queries::help, "the commands, or how to use one"),
    command(Query, "pos", &[""], queries::pos, "where you are: X Y Z YAW PITCH"),
    command(Query, "status", &[""], queries::status, "health, food, mode, time and more"),
    command(Query, "inventory", &[""], queries::inventory, "how many you carry of each item"),
    command(Query, "seed", &[""], queries::seed, "the world's seed"),
    command(Query, "list", &[""], queries::list, "who is playing"),
    command(Survey, "mobs", &[""], queries::mobs, "each mob that is loaded: KIND X Y Z"),
    command(Survey, "getblock", &["X Y Z"], queries::getblock, "the block there, with its properties"),
    command(Survey, "top", &["X Z"], queries::top, "the y of the highest block that is not air"),
    command(Survey, "count", &["X1 Y1 Z1 X2 Y2 Z2 [FILTER]"], queries::count, "how many blocks in a box are not air, or are that block or #tag"),
    command(Survey, "light", &["X Y Z"], queries::light, "the light there: SKY BLOCK"),
    command(Survey, "biome", &["X Z"], queries::biome, "the biome there"),

    command(Act, "hold", &["ITEM"], playing::hold, "take in hand an item that you carry, or in creative any"),
    command(Act, "craft", &["ITEM [TIMES]"], playing::craft, "make an item from what you carry"),
    command(Act, "respawn", &[""], playing::respawn, "come back to life"),
    command(Change, "dig", &["X Y Z"], playing::dig, "dig a block within reach with the held item, taking its time"),
    command(Change, "use", &["X Y Z"], playing::r#use, "flip a lever or open a door, at any distance"),
    command(Change, "tp", &["X Y Z [YAW PITCH]", "PLAYER"], playing::tp, "put your feet there"),
    command(Change, "give", &["ITEM [N]"], playing::give, "get items"),
    command(Change, "kill", &[""], playing::kill, "die"),
    command(Change, "clear", &[""], playing::clear, "empty your inventory"),
    command(Change, "gamemode", &["survival|creative"], playing::gamemode, "change your mode"),
    command(Change, "summon", &["KIND [X Y Z]"], playing::summon, "make a mob, a boat or lit TNT"),
    command(Change, "time", &["set day|noon|night|midnight", "set|add N"], playing::time, "change the time, where a day is 24000"),
    command(Change, "setworldspawn", &["[X Y Z]"], playing::setworldspawn, "make it the start, where players come to life"),
    command(Change, "weather", &["clear|rain"], playing::weather, "change the weather"),
    command(Change, "difficulty", &["peaceful|easy|normal|hard"], playing::difficulty, "change the world's difficulty"),
    command(Change, "gamerule", &["keepInventory|doMobSpawning true|false"], playing::gamerule, "whether the dead keep their items, or mobs appear by themselves"),
    command(Change, "tick", &["N"], playing::tick, "let N ticks pass at once, of 60 a second"),
    command(Change, "save", &[""], playing::save, "save the world; a script saves at its end"),

    command(Change, "setblock", &["X Y Z BLOCK [keep|replace]"], building::setblock, "set one block"),
    command(Change, "fill", &["X1 Y1 Z1 X2 Y2 Z2 BLOCK [hollow|outline|keep]", "X1 Y1 Z1 X2 Y2 Z2 BLOCK replace [FILTER]", "BLOCK [hollow|outline|keep]", "BLOCK replace [FILTER]"], building::fill, "fill a box, or the selection"),
    command(Change, "clone", &["X1 Y1 Z1 X2 Y2 Z2 X Y Z [replace|masked]"], building::clone, "copy a box to where X Y Z is its lowest corner"),
    command(Change, "select", &["X Y Z [X2 Y2 Z2]", "none"], building::select, "select a corner, a box or nothing"),
    command(Change, "replace", &["FILTER BLOCK"], building::replace, "replace a block or #tag in the selection, keeping the properties that both have"),
    command(Change, "copy", &[""], building::copy, "copy the selection"),
    command(Change, "rotate", &["[90|180|270]"], building::rotate, "turn the copy clockwise"),
    command(Change, "paste", &["X Y Z [replace|masked]"], building::paste, "paste the copy with its lowest corner there"),
    command(Change, "undo", &[""], building::undo, "take back your last edit"),
    command(Change, "redo", &[""], building::redo, "make again the edit that you took back"),

    command(Survey, "members", &[""], moderation::members, "everyone who has joined over SSH: NAME STANDING KEY"),
    command(Change, "op", &["PLAYER"], moderation::op, "let a player use every command"),
    command(Change, "deop", &["PLAYER"], moderation::deop, "make an operator an ordinary player"),
    command(Change, "kick", &["PLAYER [REASON...]"], moderation::kick, "disconnect a player"),
    command(Change, "ban", &["PLAYER [REASON...]"], moderation::ban, "disconnect a player, and keep their name and key out"),
    command(Change, "pardon", &["PLAYER"], moderation::pardon, "lift a ban"),
    command(Change, "release", &["PLAYER"], moderation::release, "free a name from its key or password, for a player who has lost theirs"),
];

impl Command {
    /// In any letter case.
    pub(super) fn named(name: &str) -> Result<&'static Self> {
        let name = if name.eq_ignore_ascii_case("teleport") { "tp" } else { name };
        let found = COMMANDS.iter().find(|command| command.name.eq_ignore_ascii_case(name));
        found.ok_or_else(|| anyhow!("there is no command `{name}`; `help` lists them"))
    }

    pub(super) fn is_open_to(&self, caller: Caller) -> bool {
        caller.is_operator || matches!(self.effect, Query | Act)
    }

    /// Each form with the name in front.
    pub fn spellings(&self) -> impl Iterator<Item = String> {
        self.forms.iter().map(|form| format!("{} {form}", self.name).trim_end().to_owned())
    }

    pub(super) fn usage(&self) -> String {
        self.spellings().collect::<Vec<_>>().join(", or ")
    }

    pub(super) fn summary(&self) -> String {
        format!("{}: {}", self.usage(), self.about)
    }

    /// The same, with only the forms in which something may follow `given`, if there are any.
    pub(super) fn summary_after(&self, given: &[&str]) -> String {
        let forms = self.forms.iter().zip(self.spellings());
        let open: Vec<String> = forms.filter_map(|(form, spelling)| next_slot(form, given).map(|_| spelling)).collect();
        if open.is_empty() { self.summary() } else { format!("{}: {}", open.join(", or "), self.about) }
    }

    /// Whether it may end in free text.
    pub(super) fn takes_text(&self) -> bool {
        self.forms.iter().any(|form| form.ends_with("...]"))
    }

    /// What comes after `given` in each form that they fit.
    pub(super) fn slots_after(&self, given: &[&str]) -> impl Iterator<Item = &'static str> {
        self.forms.iter().filter_map(move |form| next_slot(form, given))
    }

    /// Whether any form has this many words.
    pub(super) fn takes(&self, count: usize) -> bool {
        self.forms.iter().any(|form| {
            let words: Vec<&str> = form.split_whitespace().collect();
            words.get(count).map_or(words.len() == count || form.ends_with("...]"), |next| next.starts_with('['))
        })
    }
}

fn next_slot<'a>(form: &'a str, given: &[&str]) -> Option<&'a str> {
    let slots: Vec<&str> = form.split_whitespace().map(|slot| slot.trim_matches(['[', ']'])).collect();
    let is_number = |word: &str| word.starts_with('~') || word.parse::<f64>().is_ok();
    let fits = |(word, slot): (&&str, &&str)| match *slot {
        _ if slot.contains('|') || is_free_text(slot) || *slot == "PLAYER" => true,
        _ if slot.starts_with(|first: char| first.is_ascii_lowercase()) => word.eq_ignore_ascii_case(slot),
        _ => is_number(word) == (is_coordinate(slot) || *slot == "N"),
    };
    let next = slots.get(given.len()).or(slots.last().filter(|slot| is_free_text(slot)));
    next.copied().filter(|_| given.iter().zip(&slots).all(fits))
}

pub(super) fn is_coordinate(slot: &str) -> bool {
    slot.starts_with(['X', 'Y', 'Z']) || slot == "PITCH"
}

pub(super) fn is_free_text(slot: &str) -> bool {
    slot.ends_with("...")
}
