//! The commands that act on the player, the time and the world's options.

use anyhow::{Context, Result, ensure};

use super::{Answer, Call, remark};
use crate::content::{Behaviour, Content, ItemStack, ItemUse, plain_name};
use crate::sim::{CARRIED_SLOTS, CIRCUIT_REACH, EntityKind, Mob, Refusal, TICKS_PER_SECOND, TNT_FUSE, TimeOfDay};
use crate::space::{BlockPos, ChunkPos, Region};

/// For one command in a script: two days.
const MAX_TICKS: u32 = 48 * 3600 * TICKS_PER_SECOND;
/// For one command in a live game, which stands still meanwhile.
const MAX_LIVE_TICKS: u32 = 60 * TICKS_PER_SECOND;
/// For `time`: a thousand days.
const MAX_CLOCK: u32 = 24_000_000;
const MAX_ITEMS: u32 = CARRIED_SLOTS as u32 * 64;

pub fn tp(call: &mut Call) -> Result<Answer> {
    let feet = if call.left() == 1 {
        let name = call.word()?;
        let other = call.host.sim.players.values().find(|player| player.name.eq_ignore_ascii_case(name));
        other.with_context(|| format!("`{name}` is not playing"))?.body.position
    } else {
        call.place()?
    };
    let look = call.optional(|words| words.direction())?.unwrap_or(call.look);
    call.player_mut().teleport(feet, look);
    remark(format!("Moved to {}", BlockPos::containing(feet)))
}

pub fn tick(call: &mut Call) -> Result<Answer> {
    let most = if call.host.is_live() { MAX_LIVE_TICKS } else { MAX_TICKS };
    let ticks = call.number(0..=most)?;
    (0..ticks).try_for_each(|_| pass_tick(call))?;
    remark(format!("{ticks} ticks have passed"))
}

fn pass_tick(call: &mut Call) -> Result<()> {
    call.host.tick();
    call.host.trim()
}

pub fn save(call: &mut Call) -> Result<Answer> {
    call.host.save();
    Ok(Answer::Later)
}

pub fn gamemode(call: &mut Call) -> Result<Answer> {
    let mode = call.variant()?;
    call.player_mut().set_mode(mode);
    remark(format!("You are in {mode} mode"))
}

/// What does not fit falls at the player's feet.
pub fn give(call: &mut Call) -> Result<Answer> {
    let (item, count) = (call.item()?, call.times(MAX_ITEMS)?);
    let most = CARRIED_SLOTS as u32 * u32::from(item.stack);
    ensure!(count <= most, "the limit is what an inventory holds: {most} of {}", item.name);
    call.host.load([ChunkPos::containing(call.feet)]);
    ItemStack::split_up(item, count).for_each(|stack| call.host.sim.give(call.caller.player, stack));
    remark(format!("You got {count} {}", item.label()))
}

pub fn clear(call: &mut Call) -> Result<Answer> {
    call.player_mut().inventory = Default::default();
    remark("You carry nothing")
}

pub fn hold(call: &mut Call) -> Result<Answer> {
    let item = call.item()?;
    let is_held = call.player_mut().inventory.hold(item);
    if !is_held {
        ensure!(call.player().is_creative(), Refusal::NotCarried(item));
        let inventory = &mut call.player_mut().inventory;
        match inventory.stow(ItemStack::new(item, 1)) {
            None => _ = inventory.hold(item),
            no_room => inventory.slots[inventory.selected] = no_room,
        }
    }
    remark(format!("You hold {}", item.label()))
}

pub fn craft(call: &mut Call) -> Result<Answer> {
    let (item, times) = (call.item()?, call.times(MAX_ITEMS)?);
    call.host.load(ChunkPos::containing(call.feet).square(1));
    call.host.sim.craft_item(call.caller.player, item, times)?;
    remark(format!("You made {}", item.label()))
}

pub fn dig(call: &mut Call) -> Result<Answer> {
    let (pos, id) = (call.block_pos()?, call.caller.player);
    call.load_surroundings();
    let (block, dug) = (call.host.sim.dimension.world.get(pos).block, call.player().stats.dug);
    call.host.sim.start_digging(id, pos)?;
    // A live game goes on with it by itself.
    if call.host.is_live() {
        return remark(format!("Digging {}", block.label()));
    }
    while call.player().dig.is_some() {
        pass_tick(call)?;
    }
    ensure!(call.player().stats.dug != dug, "the block, or the player, did not stay until it was dug");
    remark(format!("You dug {}", block.label()))
}

pub fn r#use(call: &mut Call) -> Result<Answer> {
    let pos = call.block_pos()?;
    call.load_surroundings();
    call.host.load(Region::around(pos, CIRCUIT_REACH).chunks());
    call.host.sim.use_block(call.caller.player, pos)?;
    call.host.add_ticket(pos.chunk());
    remark(format!("It is now {}", call.host.sim.dimension.world.get(pos)))
}

pub fn kill(call: &mut Call) -> Result<Answer> {
    call.host.sim.kill(call.caller.player);
    remark("You died")
}

pub fn respawn(call: &mut Call) -> Result<Answer> {
    ensure!(call.player().is_dead(), "you are alive");
    call.host.sim.respawn(call.caller.player);
    remark("You are alive again")
}

pub fn summon(call: &mut Call) -> Result<Answer> {
    let (name, position) = (plain_name(call.word()?), call.place_or_feet()?);
    let (_, kind) = kinds(call.content).find(|&(known, _)| known == name).with_context(|| {
        let names: Vec<&str> = kinds(call.content).map(|(name, _)| name).collect();
        format!("there is no kind `{name}`; the choices are {}", names.join(", "))
    })?;
    call.host.load([ChunkPos::containing(position)]);
    call.host.sim.spawn(position, kind);
    call.host.add_ticket(ChunkPos::containing(position));
    remark(format!("Summoned {name}"))
}

/// What can be summoned.
pub fn kinds(content: &Content) -> impl Iterator<Item = (&'static str, EntityKind)> {
    let tnt = content.blocks.iter().filter(|block| block.behaviour == Behaviour::Tnt);
    let boats = content.items.iter().filter(|item| item.r#use == Some(ItemUse::Launch));
    let mobs = content.species.iter().map(|species| (species.name.as_str(), Mob::new(species).into()));
    mobs.chain(tnt.map(|block| (block.name.as_str(), EntityKind::Tnt { state: block.default_state(), fuse: TNT_FUSE })))
        .chain(boats.map(|item| (item.name.as_str(), EntityKind::Boat(item))))
}

pub fn time(call: &mut Call) -> Result<Answer> {
    let adds = call.choice(&[("set", false), ("add", true)])?;
    if adds || call.next_is_number() {
        let (amount, sky) = (call.number(0..=MAX_CLOCK)?, &mut call.host.sim.sky);
        if adds {
            sky.wind_clock(amount);
        } else {
            sky.set_clock(amount);
        }
        return remark(format!("The time is {}", sky.clock()));
    }
    let time: TimeOfDay = call.variant()?;
    call.host.sim.sky.time = time.ticks();
    remark(format!("It is {time}"))
}

pub fn setworldspawn(call: &mut Call) -> Result<Answer> {
    let start = call.place_or_feet()?;
    call.host.sim.start = (start, call.look);
    remark(format!("The start is at {}", BlockPos::containing(start)))
}

pub fn weather(call: &mut Call) -> Result<Answer> {
    let (weather, sim) = (call.variant()?, &mut call.host.sim);
    sim.sky.set_weather(weather, &mut sim.rng);
    remark(format!("The weather is {weather}"))
}

pub fn difficulty(call: &mut Call) -> Result<Answer> {
    let difficulty = call.variant()?;
    call.host.sim.options.difficulty = difficulty;
    remark(format!("The difficulty is {difficulty}"))
}

pub fn gamerule(call: &mut Call) -> Result<Answer> {
    let is_about_items = call.choice(&[("keepInventory", true), ("doMobSpawning", false)])?;
    let (is_on, options) = (call.choice(&[("true", true), ("false", false)])?, &mut call.host.sim.options);
    *if is_about_items { &mut options.keep_inventory } else { &mut options.mob_spawning } = is_on;
    remark(if is_on { "The rule is on" } else { "The rule is off" })
}
