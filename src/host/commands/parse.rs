//! From a line of text to a [`Command`].

use anyhow::{Context, Result, bail, ensure};
use glam::DVec3;
use strum::VariantNames;

use super::arguments::{self, Arguments};
use super::{
    Caller, Command, CommandKind, CommandSpec, Destination, LocateKind, PLAYER_LEFT, ProbeChange, SelectionChange,
    Selector, TickChange, TimeChange, parse_edits,
};
use crate::content::{Behaviour, Content, ItemUse, plain_name};
use crate::host::editing::BlockFilter;
use crate::host::{Host, HostMode};
use crate::sim::{CARRIED_SLOTS, Cart, EntityKind, GAME_TICK, Mob, TNT_FUSE};
use crate::space::{BlockPos, DimensionId, Look, Mirror};

/// The largest number that `time` takes: a thousand days.
const MAX_CLOCK: u32 = 24_000_000;
/// The most game ticks a second that `tick rate` asks for, as in Minecraft.
const MAX_RATE: u32 = 10_000;
/// The largest count that `give` and `craft` take.
const MAX_ITEMS: u32 = CARRIED_SLOTS as u32 * 64;

/// Parses a line as `caller` would type it, with `~` standing for where they are now. Returns `None` for a line that is
/// blank or only a comment.
pub fn parse(host: &Host, caller: Caller, line: &str) -> Result<Option<Command>> {
    let player = host.sim.players.get(&caller.player).context(PLAYER_LEFT)?;
    parse_at(host, caller, line, player.body.position, player.look)
}

/// The same as [`parse`], with `~` standing for `feet` and `look`.
pub fn parse_at(host: &Host, caller: Caller, line: &str, feet: DVec3, look: Look) -> Result<Option<Command>> {
    let own = host.sim.players.get(&caller.player).context(PLAYER_LEFT)?.dimension;
    let Some((dimension, line)) = split_execute(host, caller, line)? else {
        return parse_plain(host, caller, own, line, feet, look);
    };
    let command = parse_plain(host, caller, dimension, line, feet, look)?;
    let command = command.with_context(|| format!("usage: {}", CommandKind::Execute.spec().usage()))?;
    Ok(Some(Command::Execute { dimension, command: Box::new(command) }))
}

/// The dimension and the command of `execute in DIMENSION run COMMAND`. `None` for any other command.
pub(super) fn split_execute<'a>(host: &Host, caller: Caller, line: &'a str) -> Result<Option<(DimensionId, &'a str)>> {
    let spec = CommandKind::Execute.spec();
    let mut rest = line.trim_start().trim_start_matches('/');
    let [name, first, dimension, last] = std::array::from_fn(|_| {
        let word;
        (word, rest) = rest.trim_start().split_once(char::is_whitespace).unwrap_or((rest.trim_start(), ""));
        plain_name(word)
    });
    if name != spec.name {
        return Ok(None);
    }
    host.ensure_may_use(caller, spec)?;
    ensure!(first == "in" && last == "run", "usage: {}", spec.usage());
    let found = dimension.parse().ok();
    let found = found.with_context(|| format!("`{dimension}` is not one of: {}", DimensionId::VARIANTS.join(", ")));
    Ok(Some((found.context(spec.name)?, rest)))
}

fn parse_plain(
    host: &Host,
    caller: Caller,
    dimension: DimensionId,
    line: &str,
    feet: DVec3,
    look: Look,
) -> Result<Option<Command>> {
    let content = host.sim.content();
    let words = arguments::words(line, content)?;
    let Some((name, words)) = words.split_first() else { return Ok(None) };
    let spec = CommandSpec::named(name)?;
    // A caller who may not use a command is told that, and not what is wrong with its arguments.
    host.ensure_may_use(caller, spec)?;
    let reads_selectors = spec.takes_text() || spec.kind == CommandKind::Kill;
    let words = if reads_selectors { words.to_vec() } else { arguments::without_selectors(words)? };
    if !reads_selectors {
        arguments::ensure_no_data(&words).context(spec.name)?;
    }
    ensure!(spec.takes(words.len()), "usage: {}", spec.usage());
    let mut args =
        Arguments { words: &words, content, heights: host.sim.dimensions[dimension].world.heights(), feet, look };
    let command = parse_arguments(spec.kind, &mut args, host.mode).context(spec.name)?;
    ensure!(args.left() == 0, "usage: {}", spec.usage());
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
        CommandKind::Contents => Command::Contents(args.block_pos()?),
        CommandKind::GetBlock => Command::GetBlock(args.block_pos()?),
        CommandKind::Top => Command::Top(args.column()?),
        CommandKind::Count => Command::Count {
            region: args.region()?,
            filter: args.optional(Arguments::filter)?.unwrap_or(BlockFilter::NotAir),
        },
        CommandKind::Light => Command::Light(args.block_pos()?),
        CommandKind::Biome => Command::Biome(args.column()?),
        CommandKind::Locate => {
            let target = args.choice(&[("biome", LocateKind::Biome), ("structure", LocateKind::Structure)])?;
            Command::Locate { kind: target, name: args.word()?.to_owned(), near: BlockPos::containing(args.feet) }
        }

        CommandKind::Hold => Command::Hold(args.item()?),
        CommandKind::Craft => Command::Craft { item: args.item()?, times: args.times(MAX_ITEMS)? },
        CommandKind::Respawn => Command::Respawn,
        CommandKind::Dig => Command::Dig(args.block_pos()?),
        CommandKind::Use => Command::Use(args.block_pos()?),
        CommandKind::Teleport => Command::Teleport(destination(args)?),
        CommandKind::Give => Command::Give { item: args.item()?, count: args.times(MAX_ITEMS)? },
        CommandKind::Kill => Command::Kill(
            args.optional(|args| Selector::parse(args.word()?, args.content))?.unwrap_or(Selector::Caller),
        ),
        CommandKind::Clear => Command::Clear,
        CommandKind::GameMode => Command::GameMode(args.variant()?),
        CommandKind::Summon => summon(args)?,
        CommandKind::Time => Command::Time(time_change(args)?),
        CommandKind::SetWorldSpawn => Command::SetWorldSpawn(args.place_or_feet()?),
        CommandKind::Weather => {
            Command::Weather { weather: args.variant()?, ticks: args.optional(Arguments::duration)? }
        }
        CommandKind::Difficulty => Command::Difficulty(args.variant()?),
        CommandKind::GameRule => Command::GameRule {
            rule: args.variant()?,
            value: args.optional(|args| args.choice(&[("true", true), ("false", false)]))?,
        },
        CommandKind::Say => Command::Say(args.rest().context("there is nothing to say")?),
        CommandKind::Tick => Command::Tick(tick_change(args, mode)?),
        CommandKind::Probe => Command::Probe(match args.left() {
            0 => ProbeChange::Show,
            1 => args.choice(&[("clear", ProbeChange::Clear)])?,
            _ => ProbeChange::Toggle(args.block_pos()?),
        }),
        CommandKind::Execute => bail!("one `execute` cannot run another"),
        CommandKind::Save => Command::Save,

        CommandKind::SetBlock => parse_edits::set_block(args)?,
        CommandKind::Fill => parse_edits::fill(args)?,
        CommandKind::Clone => parse_edits::clone(args)?,
        CommandKind::Sphere => parse_edits::sphere(args)?,
        CommandKind::Cylinder => parse_edits::cylinder(args)?,
        CommandKind::Line => parse_edits::line(args)?,
        CommandKind::Select => Command::Select(match args.left() {
            1 => args.choice(&[("none", SelectionChange::Clear)])?,
            3 => SelectionChange::Corner(args.block_pos()?),
            _ => SelectionChange::Box(args.region()?),
        }),
        CommandKind::Replace => Command::Replace { over: args.filter()?, blocks: args.mixture()? },
        CommandKind::Walls => Command::Walls(args.mixture()?),
        CommandKind::Stack => parse_edits::stack(args)?,
        CommandKind::Move => parse_edits::move_selection(args)?,
        CommandKind::Copy => Command::Copy,
        CommandKind::Rotate => {
            let quarters = args.optional(|args| args.choice(&[("90", 1), ("180", 2), ("270", 3), ("-90", 3)]))?;
            Command::Rotate(quarters.unwrap_or(1))
        }
        CommandKind::Mirror => Command::Mirror {
            mirror: args.choice(&[("x", Mirror::X), ("z", Mirror::Z)])?,
            in_place: args.optional(|args| args.choice(&[("selection", ())]))?.is_some(),
        },
        CommandKind::Paste => Command::Paste { corner: args.block_pos()?, with_air: parse_edits::with_air(args)? },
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
    let tnt = content.blocks().iter().copied().filter(|block| block.behaviour == Behaviour::Tnt);
    let boats = content.items().iter().copied().filter(|item| item.r#use == Some(ItemUse::Launch));
    let carts = content.items().iter().copied().filter(|item| item.r#use == Some(ItemUse::Minecart));
    let mobs = content.species().iter().map(|species| (species.name.as_str(), Mob::new(species).into()));
    mobs.chain(tnt.map(|block| (block.name.as_str(), EntityKind::Tnt { state: block.default_state(), fuse: TNT_FUSE })))
        .chain(boats.map(|item| (item.name.as_str(), EntityKind::Boat(item))))
        .chain(carts.map(|item| (item.name.as_str(), Cart::new(item).into())))
}

fn tick_change(args: &mut Arguments, mode: HostMode) -> Result<TickChange> {
    let most = mode.max_ticks_per_command();
    if args.next_is_number() {
        return Ok(TickChange::Pass(args.number(0..=most)?));
    }
    let (freeze, step, rate) = (TickChange::Freeze, TickChange::Step(1), TickChange::Rate(0));
    Ok(match args.choice(&[("freeze", freeze(true)), ("unfreeze", freeze(false)), ("step", step), ("rate", rate)])? {
        TickChange::Step(_) if args.left() > 0 => TickChange::Step(args.number(1..=most / GAME_TICK)?),
        TickChange::Rate(_) => TickChange::Rate(args.number(1..=MAX_RATE)?),
        change => change,
    })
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
