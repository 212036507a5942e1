//! From a line of text to a [`Command`].

use anyhow::{Context, Result, ensure};

use super::arguments::{self, Arguments};
use super::{Caller, Command, CommandKind, CommandSpec, Destination, PLAYER_LEFT, SelectionChange, TimeChange};
use crate::content::{Behaviour, Content, ItemUse, plain_name};
use crate::host::editing::{BlockFilter, Replacement};
use crate::host::{FillShape, Host, HostMode};
use crate::sim::{CARRIED_SLOTS, EntityKind, Mob, TNT_FUSE};

/// The largest number that `time` takes: a thousand days.
const MAX_CLOCK: u32 = 24_000_000;
/// The largest count that `give` and `craft` take.
const MAX_ITEMS: u32 = CARRIED_SLOTS as u32 * 64;

/// Parses a line as `caller` would type it, with `~` standing for where they are now. Returns `None` for a line that is
/// blank or only a comment.
pub fn parse(host: &Host, caller: Caller, line: &str) -> Result<Option<Command>> {
    let content = host.sim.dimension.world.content;
    let words = arguments::words(line, content)?;
    let Some((name, words)) = words.split_first() else { return Ok(None) };
    let spec = CommandSpec::named(name)?;
    // A caller who may not use a command is told that, and not what is wrong with its arguments.
    caller.ensure_may_use(spec)?;
    let words = if spec.takes_text() { words.to_vec() } else { arguments::without_selectors(words)? };
    ensure!(spec.takes(words.len()), "usage: {}", spec.usage());
    let player = host.sim.players.get(&caller.player).context(PLAYER_LEFT)?;
    let mut args = Arguments { words: &words, content, feet: player.body.position, look: player.look };
    let command = parse_arguments(spec.kind, &mut args, host.mode).context(spec.name)?;
    assert_eq!(command.kind(), spec.kind);
    Ok(Some(command))
}

/// Reads the arguments from left to right. There are as many words as one of the command's forms has.
fn parse_arguments(kind: CommandKind, args: &mut Arguments, mode: HostMode) -> Result<Command> {
    Ok(match kind {
        CommandKind::Help => {
            Command::Help(args.optional(|args| Ok(CommandSpec::named(args.word()?.trim_start_matches('/'))?.kind))?)
        }
        CommandKind::Pos => Command::Pos,
        CommandKind::Status => Command::Status,
        CommandKind::Inventory => Command::Inventory,
        CommandKind::Seed => Command::Seed,
        CommandKind::List => Command::List,
        CommandKind::Mobs => Command::Mobs,
        CommandKind::GetBlock => Command::GetBlock(args.block_pos()?),
        CommandKind::Top => Command::Top(args.column()?),
        CommandKind::Count => Command::Count {
            region: args.region()?,
            filter: args.optional(Arguments::filter)?.unwrap_or(BlockFilter::NotAir),
        },
        CommandKind::Light => Command::Light(args.block_pos()?),
        CommandKind::Biome => Command::Biome(args.column()?),

        CommandKind::Hold => Command::Hold(args.item()?),
        CommandKind::Craft => Command::Craft { item: args.item()?, times: args.times(MAX_ITEMS)? },
        CommandKind::Respawn => Command::Respawn,
        CommandKind::Dig => Command::Dig(args.block_pos()?),
        CommandKind::Use => Command::Use(args.block_pos()?),
        CommandKind::Teleport => Command::Teleport(destination(args)?),
        CommandKind::Give => Command::Give { item: args.item()?, count: args.times(MAX_ITEMS)? },
        CommandKind::Kill => Command::Kill,
        CommandKind::Clear => Command::Clear,
        CommandKind::GameMode => Command::GameMode(args.variant()?),
        CommandKind::Summon => summon(args)?,
        CommandKind::Time => Command::Time(time_change(args)?),
        CommandKind::SetWorldSpawn => Command::SetWorldSpawn(args.place_or_feet()?),
        CommandKind::Weather => Command::Weather(args.variant()?),
        CommandKind::Difficulty => Command::Difficulty(args.variant()?),
        CommandKind::GameRule => Command::GameRule {
            rule: args.variant()?,
            value: args.optional(|args| args.choice(&[("true", true), ("false", false)]))?,
        },
        CommandKind::Tick => Command::Tick(args.number(0..=mode.max_ticks_per_command())?),
        CommandKind::Save => Command::Save,

        CommandKind::SetBlock => set_block(args)?,
        CommandKind::Fill => fill(args)?,
        CommandKind::Clone => {
            Command::Clone { region: args.region()?, to: args.block_pos()?, with_air: with_air(args)? }
        }
        CommandKind::Select => Command::Select(match args.left() {
            1 => args.choice(&[("none", SelectionChange::Clear)])?,
            3 => SelectionChange::Corner(args.block_pos()?),
            _ => SelectionChange::Box(args.region()?),
        }),
        CommandKind::Replace => {
            let over = args.filter()?;
            let (state, given) = args.state_as_given()?;
            Command::Replace { over, state, given }
        }
        CommandKind::Copy => Command::Copy,
        CommandKind::Rotate => {
            let quarters = args.optional(|args| args.choice(&[("90", 1), ("180", 2), ("270", 3), ("-90", 3)]))?;
            Command::Rotate(quarters.unwrap_or(1))
        }
        CommandKind::Paste => Command::Paste { corner: args.block_pos()?, with_air: with_air(args)? },
        CommandKind::Undo => Command::Undo,
        CommandKind::Redo => Command::Redo,

        CommandKind::Members => Command::Members,
        CommandKind::Op => Command::Op(args.word()?.to_owned()),
        CommandKind::Deop => Command::Deop(args.word()?.to_owned()),
        CommandKind::Kick => Command::Kick { name: args.word()?.to_owned(), reason: args.rest() },
        CommandKind::Ban => Command::Ban { name: args.word()?.to_owned(), reason: args.rest() },
        CommandKind::Pardon => Command::Pardon(args.word()?.to_owned()),
        CommandKind::Release => Command::Release(args.word()?.to_owned()),
    })
}

fn destination(args: &mut Arguments) -> Result<Destination> {
    if args.left() == 1 {
        return Ok(Destination::Player(args.word()?.to_owned()));
    }
    Ok(Destination::Position { feet: args.place()?, look: args.optional(Arguments::direction)? })
}

fn summon(args: &mut Arguments) -> Result<Command> {
    let typed = plain_name(args.word()?);
    let at = args.place_or_feet()?;
    let (name, kind) = summonable(args.content).find(|&(name, _)| name == typed).with_context(|| {
        let names: Vec<&str> = summonable(args.content).map(|(name, _)| name).collect();
        format!("there is no kind `{typed}`; the choices are {}", names.join(", "))
    })?;
    Ok(Command::Summon { name, kind, at })
}

/// The name and the entity of all that can be summoned: mobs, lit TNT and boats.
pub fn summonable(content: &Content) -> impl Iterator<Item = (&'static str, EntityKind)> {
    let tnt = content.blocks.iter().filter(|block| block.behaviour == Behaviour::Tnt);
    let boats = content.items.iter().filter(|item| item.r#use == Some(ItemUse::Launch));
    let mobs = content.species.iter().map(|species| (species.name.as_str(), Mob::new(species).into()));
    mobs.chain(tnt.map(|block| (block.name.as_str(), EntityKind::Tnt { state: block.default_state(), fuse: TNT_FUSE })))
        .chain(boats.map(|item| (item.name.as_str(), EntityKind::Boat(item))))
}

fn time_change(args: &mut Arguments) -> Result<TimeChange> {
    let adds = args.choice(&[("set", false), ("add", true)])?;
    Ok(if adds {
        TimeChange::Add(args.number(0..=MAX_CLOCK)?)
    } else if args.next_is_number() {
        TimeChange::Set(args.number(0..=MAX_CLOCK)?)
    } else {
        TimeChange::SetNamed(args.variant()?)
    })
}

fn set_block(args: &mut Arguments) -> Result<Command> {
    let pos = args.block_pos()?;
    let state = args.state()?;
    let keeps = args.optional(|args| args.choice(&[("keep", true), ("replace", false)]))?.unwrap_or(false);
    let over = if keeps { BlockFilter::of([args.content.air()]) } else { BlockFilter::Any };
    Ok(Command::SetBlock { pos, state, over })
}

fn fill(args: &mut Arguments) -> Result<Command> {
    #[derive(Clone, Copy, PartialEq)]
    enum FillMode {
        Hollow,
        Outline,
        Keep,
        Replace,
    }
    const MODES: [(&str, FillMode); 4] = [
        ("hollow", FillMode::Hollow),
        ("outline", FillMode::Outline),
        ("keep", FillMode::Keep),
        ("replace", FillMode::Replace),
    ];

    let region = if args.left() > 3 { Some(args.region()?) } else { None };
    let (state, given) = args.state_as_given()?;
    let mode = args.optional(|args| args.choice(&MODES))?.unwrap_or(FillMode::Replace);
    ensure!(mode == FillMode::Replace || args.left() == 0, "only `replace` is followed by a block");
    let shape = match mode {
        FillMode::Hollow => FillShape::Hollow,
        FillMode::Outline => FillShape::Outline,
        FillMode::Keep | FillMode::Replace => FillShape::Solid,
    };
    let replacement = match args.optional(Arguments::filter)? {
        Some(over) => Replacement { over, keeps_all_but: Some(given) },
        None if mode == FillMode::Keep => {
            Replacement { over: BlockFilter::of([args.content.air()]), keeps_all_but: None }
        }
        None => Replacement::default(),
    };
    Ok(Command::Fill { region, state, shape, replacement })
}

/// Reads the optional `replace` or `masked`, and returns whether air is pasted too.
fn with_air(args: &mut Arguments) -> Result<bool> {
    Ok(args.optional(|args| args.choice(&[("replace", true), ("masked", false)]))?.unwrap_or(true))
}
