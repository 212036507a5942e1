//! A bot that has only a player's intents and inventory actions. It knows where things lie, but has to get there.

mod fighting;
mod route;
mod working;

use std::collections::HashMap;
use std::ops::{Deref, DerefMut};

use tuxel::content::ItemStack;
use tuxel::sim::{Aim, EntityId, Intent, InventoryAction, PlayerAction, Slot, ToolChoice};
use tuxel::space::{BlockPos, Look};
use tuxel::timing::TICKS_PER_SECOND;

pub use self::route::clearing_cost;
use crate::support::journey::Traveller;
use crate::support::scene::item;

/// The bot turns no faster than an arrow key does, in degrees a tick.
const TURN: f64 = 130.0 / TICKS_PER_SECOND as f64;
/// The hotbar slots that the bot keeps for its sword, and for anything else.
const SWORD_SLOT: usize = 0;
const SPARE_SLOT: usize = 8;

pub struct Bot {
    traveller: Traveller,
    /// The tick by which the leg must be done.
    deadline: u64,
    pub lowest_health: u8,
    /// The entities that it could not get at, each with the tick until which it leaves that alone.
    given_up: HashMap<EntityId, u64>,
}

impl Deref for Bot {
    type Target = Traveller;

    fn deref(&self) -> &Traveller {
        &self.traveller
    }
}

impl DerefMut for Bot {
    fn deref_mut(&mut self) -> &mut Traveller {
        &mut self.traveller
    }
}

impl Bot {
    /// The bot wears the armour among its gear, of which the first is its sword.
    pub fn new(mut traveller: Traveller, gear: &[(&str, u32)], minutes: u64) -> Self {
        for &(name, count) in gear {
            match item(name).armor {
                Some(armor) => {
                    traveller.player_mut().inventory.armor[armor.slot as usize] = Some(ItemStack::new(item(name), 1))
                }
                None => traveller.host.sim.acting(traveller.id).give_many(item(name), count),
            }
        }
        let deadline = traveller.host.sim.ticks + minutes * 60 * u64::from(TICKS_PER_SECOND);
        Self { traveller, deadline, lowest_health: 20, given_up: HashMap::new() }
    }

    /// Every tick goes through here.
    #[track_caller]
    fn play(&mut self, intent: Intent) {
        self.traveller.act(Intent { tool_choice: ToolChoice::Best, ..intent });
        let player = self.traveller.player();
        self.lowest_health = self.lowest_health.min(player.vitals.health);
        let (place, ticks) = (player.body.feet(), self.host.sim.ticks);
        let last = || {
            self.events.iter().rev().take(8).map(|event| format!("{:.90}", format!("{event:?}"))).collect::<Vec<_>>()
        };
        assert_eq!(player.killed_by, None, "at {place} in tick {ticks}, after {:?}", last());
        assert!(ticks < self.deadline, "out of time at {place}, after {:?}", last());
    }

    /// An intent to stand still.
    fn idle(&self) -> Intent {
        Intent { look: self.player().look, ..Intent::default() }
    }

    /// The look after one tick of turning towards `wanted`.
    fn turned_to(&self, wanted: Look) -> Look {
        let look = self.player().look;
        look.turned(look.yaw_to(wanted.yaw).clamp(-TURN, TURN), (wanted.pitch - look.pitch).clamp(-TURN, TURN))
    }

    pub fn wait(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.look_after_itself();
            self.play(self.idle());
        }
    }

    /// Returns false if none is carried.
    pub fn take_in_hand(&mut self, name: &str) -> bool {
        let slots = self.player().inventory.slots;
        let Some(mut slot) = slots.iter().position(|slot| slot.is_some_and(|stack| stack.item.name == name)) else {
            return false;
        };
        if slot > SPARE_SLOT {
            self.perform(InventoryAction::Move {
                from: Slot::Carried(slot),
                to: Slot::Carried(SPARE_SLOT),
                count: u8::MAX,
            })
            .unwrap();
            slot = SPARE_SLOT;
        }
        self.perform(InventoryAction::Select(slot)).unwrap();
        true
    }

    /// Presses the place key at a block, as from above.
    pub fn use_at(&mut self, name: &str, pos: BlockPos) {
        assert!(self.take_in_hand(name), "it has no {name}");
        self.play(Intent { aim: Aim::Block(pos), actions: vec![PlayerAction::Place], ..self.idle() });
    }

    pub fn craft(&mut self, name: &str, times: u32) {
        let recipes = self.host.sim.content().recipes().iter().filter(|recipe| recipe.makes.name == name);
        let results: Vec<_> = recipes.map(|recipe| InventoryAction::Craft { recipe, times }).collect();
        let last = results.into_iter().map(|action| self.perform(action)).find(Result::is_ok);
        assert!(
            last.is_some(),
            "it cannot craft {name} from {:?}",
            self.player().inventory.stacks().collect::<Vec<_>>()
        );
    }

    pub fn minutes(&self) -> u64 {
        self.player().stats.minutes()
    }
}
