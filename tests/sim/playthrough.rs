//! A new natural world is played to an iron pickaxe, with nothing but a player's intents and inventory actions.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use glam::Vec3Swizzles;
use tuxel::content::{State, Tag};
use tuxel::sim::{ContainerId, Intent, InventoryAction, PlayerAction, Slot};
use tuxel::space::{BlockPos, Face, Region};
use tuxel::world::Furnace;
use tuxel::worldgen::Terrain;

use crate::support::scene::{Scene, item};

/// It knows where ore lies, but has to dig its way there.
struct Bot(Scene);

/// Where a step leads, and the blocks that must be clear for it, in the order to dig them.
fn steps(from: BlockPos) -> impl Iterator<Item = (BlockPos, Vec<BlockPos>)> {
    Face::COMPASS.into_iter().map(move |side| from.step(side)).flat_map(move |ahead| {
        [
            (ahead, vec![ahead.above(), ahead]),
            (ahead.below(), vec![ahead.above(), ahead, ahead.below()]),
            (ahead.above(), vec![from.offset(0, 2, 0), ahead.above(), ahead.offset(0, 2, 0)]),
        ]
    })
}

impl Bot {
    fn block(&self, pos: BlockPos) -> &'static State {
        self.0.sim.dimensions.overworld.world.get(pos)
    }

    /// `None` where digging would let something in.
    fn cost(&self, pos: BlockPos) -> Option<u32> {
        let state = self.block(pos);
        let is_leaky = Face::ALL.into_iter().any(|face| self.block(pos.step(face)).is_fluid());
        let is_safe = !is_leaky && !state.has(Tag::Prickly) && !self.block(pos.above()).has(Tag::Falls);
        let effort = if state.is_solid() { 2 + state.block.hardness? as u32 * 2 } else { 0 };
        (is_safe && self.0.sim.dimensions.overworld.world.is_loaded(pos.column())).then_some(effort)
    }

    /// The cheapest way to stand next to a wanted block, and that block.
    fn plan(&self, is_wanted: impl Fn(&State) -> bool) -> (Vec<(BlockPos, Vec<BlockPos>)>, BlockPos) {
        let start = self.0.player().body.feet();
        let (mut came, mut open) = (BTreeMap::new(), BinaryHeap::from([Reverse((0, start, start, Vec::new()))]));
        while let Some(Reverse((cost, mut at, from, dug))) = open.pop() {
            if came.contains_key(&at) {
                continue;
            }
            let mut near = Face::COMPASS.into_iter().flat_map(|side| [at.step(side).above(), at.step(side)]);
            let found = near.find(|&pos| is_wanted(self.block(pos)) && self.cost(pos).is_some());
            came.insert(at, (from, dug));
            if let Some(found) = found {
                let mut way = Vec::new();
                while at != start {
                    let (from, dug) = came.remove(&at).unwrap();
                    way.insert(0, (std::mem::replace(&mut at, from), dug));
                }
                return (way, found);
            }
            for (to, clear) in steps(at).filter(|(to, _)| self.block(to.below()).opaque && !came.contains_key(to)) {
                let effort: Option<u32> = clear.iter().map(|&pos| self.cost(pos)).sum();
                open.extend(effort.map(|effort| Reverse((cost + 1 + effort, to, at, clear))));
            }
        }
        panic!("there is no way from {start}");
    }

    fn take_in_hand(&mut self, name: &str) -> bool {
        let slots = self.0.player().inventory.slots;
        let Some(slot) = slots.iter().position(|slot| slot.is_some_and(|stack| stack.item == item(name))) else {
            return false;
        };
        self.perform(InventoryAction::Move { from: Slot::Carried(slot), to: Slot::Carried(0), count: u8::MAX });
        true
    }

    fn perform(&mut self, action: InventoryAction) {
        self.0.sim.acting(self.0.id).perform(action).unwrap();
    }

    /// Whatever comes under the crosshair first, a plant or a mob, gets the blow.
    fn dig(&mut self, pos: BlockPos) {
        let _ = self.take_in_hand("stone_pickaxe") || self.take_in_hand("wooden_pickaxe");
        for _ in 0..3000 {
            if self.block(pos).outline.is_none() {
                return;
            }
            self.0.look_at(pos.center());
            let actions = if self.0.player().dig.is_none() { vec![PlayerAction::Dig] } else { Vec::new() };
            self.0.act(1, Intent { actions, ..Intent::default() });
        }
        panic!("{pos} was never dug: {:?}", self.0.events.last());
    }

    fn walk_to(&mut self, to: BlockPos) -> bool {
        (0..120).any(|_| {
            let way = (to.floor_center() - self.0.position()).with_y(0.0);
            self.0.act(1, Intent { walk: way * 4.0, ..Intent::default() });
            way.xz().length() < 0.1 && self.0.player().body.on_ground
        }) && self.0.player().body.feet() == to
    }

    fn gather(&mut self, drop: &str, count: u32, ending: &str) {
        let items: Vec<_> = self
            .0
            .sim
            .dimensions
            .overworld
            .world
            .content
            .items()
            .iter()
            .copied()
            .filter(|item| item.name.ends_with(drop))
            .collect();
        for _ in 0..200 {
            if self.0.player().inventory.count(&items) >= count {
                return;
            }
            self.0.load_around_player();
            let (way, found) = self.plan(|state| state.block.name.ends_with(ending) && state.opaque);
            let arrived = way.into_iter().all(|(to, clear)| {
                for pos in clear {
                    if self.block(pos).is_solid() {
                        self.dig(pos);
                    }
                }
                self.walk_to(to)
            });
            if arrived {
                self.dig(found);
            }
        }
        panic!("it never had {count} {drop}");
    }

    fn craft(&mut self, name: &str) {
        let mut recipes = self.0.sim.content().recipes().iter();
        let affordable = |recipe: &&tuxel::content::Recipe| {
            recipe.needs.iter().all(|need| self.0.player().inventory.count(&need.choices) >= need.count.into())
        };
        let recipe = recipes.by_ref().filter(affordable).find(|recipe| recipe.makes.name.ends_with(name));
        self.perform(InventoryAction::Craft {
            recipe: recipe.unwrap_or_else(|| panic!("it cannot afford {name}")),
            times: 1,
        });
    }

    /// In a niche at its feet.
    fn put_down(&mut self, name: &str) -> BlockPos {
        let feet = self.0.player().body.feet();
        for niche in Face::COMPASS.map(|side| feet.step(side)) {
            let is_spare =
                !self.block(niche).has(Tag::Workbench) && self.cost(niche).and(self.cost(niche.above())).is_some();
            if is_spare && self.block(niche.below()).opaque {
                self.dig(niche.above());
                self.dig(niche);
                assert!(self.take_in_hand(name));
                self.0.look_at(niche.floor_center());
                self.0.action(PlayerAction::Place);
                if let Some(pos) = Region::around(feet, 2).blocks().find(|&pos| self.0.name_at(pos) == name) {
                    return pos;
                }
            }
        }
        panic!("there is no room for the {name}");
    }

    /// Puts its table down, crafts, and takes the table along.
    fn craft_at_table(&mut self, names: &[&str]) {
        let table = self.put_down("crafting_table");
        names.iter().for_each(|name| self.craft(name));
        self.dig(table);
    }

    fn stoke(&mut self, furnace: BlockPos, slot: usize, ending: &str) {
        let slots = self.0.player().inventory.slots;
        let from = slots.iter().position(|slot| slot.is_some_and(|stack| stack.item.name.ends_with(ending))).unwrap();
        self.perform(InventoryAction::Move {
            from: Slot::Carried(from),
            to: Slot::Stored(ContainerId::Block(furnace), slot),
            count: u8::MAX,
        });
    }
}

#[test]
fn bare_hands_lead_to_an_iron_pickaxe() {
    for seed in [1, 42] {
        let mut bot = Bot(Scene::new(seed, Terrain::Natural));
        bot.gather("_log", 4, "_log");
        (0..4).for_each(|_| bot.craft("_planks"));
        ["crafting_table", "stick", "stick"].into_iter().for_each(|name| bot.craft(name));
        bot.craft_at_table(&["wooden_pickaxe"]);
        bot.gather("cobblestone", 14, "stone");
        bot.craft_at_table(&["stone_pickaxe", "stone_pickaxe", "furnace"]);
        bot.gather("coal", 1, "coal_ore");
        bot.gather("raw_iron", 3, "iron_ore");

        let furnace = bot.put_down("furnace");
        bot.0.look_at(furnace.center());
        bot.0.action(PlayerAction::Place);
        bot.stoke(furnace, Furnace::INPUT, "raw_iron");
        bot.stoke(furnace, Furnace::FUEL, "coal");
        bot.0.tick(3 * Furnace::COOK_TICKS + 60);
        bot.perform(InventoryAction::Send {
            from: Slot::Stored(ContainerId::Block(furnace), Furnace::OUTPUT),
            open: Some(ContainerId::Block(furnace)),
        });
        bot.dig(furnace);
        bot.craft_at_table(&["iron_pickaxe"]);
        assert_eq!(bot.0.carried("iron_pickaxe"), 1, "seed {seed}");
        assert!(bot.0.sim.sky.day == 1 && !bot.0.player().is_dead(), "seed {seed}");
    }
}
