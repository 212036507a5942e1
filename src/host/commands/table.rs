//! Each command's name, forms, description and effect: the one source of its usage, help, completions and permission.

use std::sync::LazyLock;

use anyhow::{Context, Result};
use strum::VariantArray;

use super::CommandKind;

pub struct CommandSpec {
    pub kind: CommandKind,
    pub name: &'static str,
    /// Each way to go on after the name. A capital word stands for a value, `a|b` for one of these words, and
    /// brackets hold what may be left out, along with all that follows. `...` takes the rest of the line.
    pub forms: &'static [&'static str],
    pub about: &'static str,
    pub effect: CommandEffect,
}

/// What a command does to the world, which decides who may use it and whether a script has anything to save.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CommandEffect {
    /// Prints, and changes nothing. Anyone may use it.
    Query,
    /// Prints, and may load any part of the world. Only operators may use it.
    OperatorQuery,
    /// Does what the player could do with the keys. Anyone may use it.
    Action,
    /// Changes the world or a player, past the rules of the game. Only operators may use it.
    OperatorAction,
}

/// Every command, in the order of [`CommandKind`].
pub static COMMANDS: LazyLock<Vec<CommandSpec>> =
    LazyLock::new(|| CommandKind::VARIANTS.iter().map(|&kind| describe(kind)).collect());

#[rustfmt::skip]
fn describe(kind: CommandKind) -> CommandSpec {
    use CommandKind::*;
    use CommandEffect::*;
    let row = |effect, name, forms, about| CommandSpec { kind, name, forms, about, effect };
    match kind {
        Help => row(Query, "help", &["[COMMAND]"], "the commands, or how to use one"),
        Pos => row(Query, "pos", &[""], "where you are: X Y Z YAW PITCH"),
        Status => row(Query, "status", &[""], "health, food, mode, time and more"),
        Inventory => row(Query, "inventory", &[""], "how many you carry of each item"),
        Seed => row(Query, "seed", &[""], "the world's seed"),
        List => row(Query, "list", &[""], "who is playing"),
        Mobs => row(OperatorQuery, "mobs", &[""], "each mob that is loaded: KIND X Y Z"),
        GetBlock => row(OperatorQuery, "getblock", &["X Y Z"], "the block there, with its properties"),
        Contents => row(OperatorQuery, "contents", &["X Y Z"], "what a container holds: SLOT ITEM COUNT"),
        Top => row(OperatorQuery, "top", &["X Z"], "the y of the highest block that is not air"),
        Count => row(OperatorQuery, "count", &["X1 Y1 Z1 X2 Y2 Z2 [FILTER]"], "how many blocks in a box are not air, or are that block or #tag"),
        Light => row(OperatorQuery, "light", &["X Y Z"], "the light there: SKY BLOCK"),
        Biome => row(OperatorQuery, "biome", &["X Z"], "the biome there"),
        Locate => row(OperatorQuery, "locate", &["biome BIOME", "structure STRUCTURE"], "where a near one is"),

        Hold => row(Action, "hold", &["ITEM"], "take in hand an item that you carry, or in creative any"),
        Craft => row(Action, "craft", &["ITEM [TIMES]"], "make an item from what you carry"),
        Respawn => row(Action, "respawn", &[""], "come back to life"),
        Dig => row(OperatorAction, "dig", &["X Y Z"], "dig a block within reach with the held item, taking its time"),
        Use => row(OperatorAction, "use", &["X Y Z"], "flip a lever or open a door, at any distance"),
        Teleport => row(OperatorAction, "tp", &["X Y Z [YAW PITCH]", "PLAYER"], "put your feet there"),
        Give => row(OperatorAction, "give", &["ITEM [N]"], "get items"),
        Kill => row(OperatorAction, "kill", &["[TARGET]"], "die, or kill a player, @a, @e or @e[type=KIND]"),
        Clear => row(OperatorAction, "clear", &[""], "empty your inventory"),
        GameMode => row(OperatorAction, "gamemode", &["survival|creative|spectator"], "change your mode"),
        Summon => row(OperatorAction, "summon", &["KIND [X Y Z]"], "make a mob, a boat, a minecart or lit TNT"),
        Time => row(OperatorAction, "time", &["set day|noon|night|midnight", "set|add N"], "change the time, where a day is 24000"),
        SetWorldSpawn => row(OperatorAction, "setworldspawn", &["[X Y Z]"], "make it the start, where players come to life"),
        Weather => row(OperatorAction, "weather", &["clear|rain|thunder [DURATION]"], "change the weather"),
        Difficulty => row(OperatorAction, "difficulty", &["peaceful|easy|normal|hard"], "change the world's difficulty"),
        GameRule => row(OperatorAction, "gamerule", &["RULE [true|false]"], "show or set a rule of the world"),
        Say => row(OperatorAction, "say", &["[MESSAGE...]"], "show a message to everyone"),
        Tick => row(OperatorAction, "tick", &["N", "freeze|unfreeze", "step [N]", "rate N"], "let N ticks pass at once, of 60 a second; or stop, step or pace the world in game ticks, of 20"),
        Probe => row(OperatorAction, "probe", &["[X Y Z]", "clear"], "put a probe on a block or take it off; alone, print what each has seen"),
        Execute => row(OperatorAction, "execute", &["in DIMENSION run COMMAND"], "run a command in a dimension; with tp, go there"),
        Save => row(OperatorAction, "save", &[""], "save the world; a script saves at its end"),

        SetBlock => row(OperatorAction, "setblock", &["X Y Z BLOCK [destroy|keep|replace]"], "set one block"),
        Fill => row(OperatorAction, "fill", &["X1 Y1 Z1 X2 Y2 Z2 BLOCK [destroy|hollow|outline|keep]", "X1 Y1 Z1 X2 Y2 Z2 BLOCK replace [FILTER]", "BLOCK [destroy|hollow|outline|keep]", "BLOCK replace [FILTER]"], "fill a box, or the selection"),
        Clone => row(OperatorAction, "clone", &["X1 Y1 Z1 X2 Y2 Z2 X Y Z [replace|masked] [force|move|normal]", "X1 Y1 Z1 X2 Y2 Z2 X Y Z filtered FILTER [force|move|normal]"], "copy a box to where X Y Z is its lowest corner"),
        Sphere => row(OperatorAction, "sphere", &["X Y Z RADIUS BLOCK"], "make a ball around that block"),
        Cylinder => row(OperatorAction, "cylinder", &["X Y Z RADIUS HEIGHT BLOCK"], "make an upright cylinder with the middle of its base there"),
        Line => row(OperatorAction, "line", &["X1 Y1 Z1 X2 Y2 Z2 BLOCK"], "draw a straight line from one block to another"),
        Select => row(OperatorAction, "select", &["X Y Z [X2 Y2 Z2]", "none"], "select a corner, a box or nothing"),
        Replace => row(OperatorAction, "replace", &["FILTER BLOCK"], "replace a block or #tag in the selection, keeping the properties that both have"),
        Walls => row(OperatorAction, "walls", &["BLOCK"], "fill the four upright sides of the selection"),
        Stack => row(OperatorAction, "stack", &["N [DIRECTION]"], "repeat the selection N times"),
        Move => row(OperatorAction, "move", &["N [DIRECTION]"], "move the selection and its blocks N blocks"),
        Copy => row(OperatorAction, "copy", &[""], "copy the selection"),
        Rotate => row(OperatorAction, "rotate", &["[90|180|270]"], "turn the copy clockwise"),
        Mirror => row(OperatorAction, "mirror", &["x|z [selection]"], "flip the copy, or else the selection; x swaps east and west"),
        Paste => row(OperatorAction, "paste", &["X Y Z [replace|masked]"], "paste the copy with its lowest corner there"),
        Undo => row(OperatorAction, "undo", &[""], "take back your last edit"),
        Redo => row(OperatorAction, "redo", &[""], "make again the edit that you took back"),

        Members => row(OperatorQuery, "members", &[""], "everyone who has joined over SSH: NAME STANDING KEY"),
        Op => row(OperatorAction, "op", &["PLAYER"], "let a player use every command"),
        Deop => row(OperatorAction, "deop", &["PLAYER"], "make an operator an ordinary player"),
        Kick => row(OperatorAction, "kick", &["PLAYER [REASON...]"], "disconnect a player"),
        Ban => row(OperatorAction, "ban", &["PLAYER [REASON...]"], "disconnect a player, and keep their name and key out"),
        Pardon => row(OperatorAction, "pardon", &["PLAYER"], "lift a ban"),
        Release => row(OperatorAction, "release", &["PLAYER"], "free a name from its key or password, for a player who has lost theirs"),
    }
}

/// Who may use a command in a world that is only viewed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Viewers {
    All,
    Operators,
}

impl CommandKind {
    /// `None` for a command that would change a viewed world, or has no meaning there. So is any that is not listed.
    pub(super) fn viewers(self) -> Option<Viewers> {
        use CommandKind::*;
        match self {
            Help | Pos | Status | List | GetBlock | Contents | Top | Count | Light | Biome | Teleport | Execute => {
                Some(Viewers::All)
            }
            Seed | Mobs | Time | Say | Members | Op | Deop | Kick | Ban | Pardon | Release => Some(Viewers::Operators),
            _ => None,
        }
    }

    pub fn spec(self) -> &'static CommandSpec {
        &COMMANDS[self as usize]
    }
}

impl CommandSpec {
    /// Finds a command by its name in any letter case. `teleport` is another name for `tp`.
    pub(super) fn named(name: &str) -> Result<&'static Self> {
        let name = if name.eq_ignore_ascii_case("teleport") { "tp" } else { name };
        let found = COMMANDS.iter().find(|spec| spec.name.eq_ignore_ascii_case(name));
        found.with_context(|| format!("there is no command `{name}`; `help` lists them"))
    }
}
