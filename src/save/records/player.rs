//! The record of a player. The player's name is the name of the row.

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::block_entity::Slots;
use super::place::{BodyRecord, PosRecord};
use super::{Saved, counter, named, text};
use crate::content::Content;
use crate::save::RecordKey;
use crate::save::envelope;
use crate::sim::{Dig, HOTBAR_SLOTS, Inventory, Player, PlayerStats, Vitals};

#[derive(Serialize, Deserialize)]
pub struct PlayerRecord {
    body: BodyRecord,
    mode: String,
    flying: bool,
    sneaking: bool,
    sprinting: bool,
    sleeping: bool,
    boat: Option<String>,
    slots: Slots,
    armor: Slots,
    selected: u8,
    vitals: VitalsRecord,
    /// The block being dug: its position, its state, and the progress from 0 to 1.
    dig: Option<(PosRecord, String, f32)>,
    busy: u32,
    fall_from: f64,
    home: Option<PosRecord>,
    grave: Option<PosRecord>,
    killed_by: Option<String>,
    ticks: u64,
    /// The player's statistics: blocks dug, blocks placed, items crafted and mobs slain.
    actions: [u32; 4],
    achieved: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct VitalsRecord {
    health: u8,
    food: u8,
    energy: f32,
    breath: u32,
    burning: u32,
    regen_timer: u32,
    invulnerable_ticks: u32,
}

impl envelope::Record for PlayerRecord {
    const VERSION: u8 = 1;
}

impl Saved for Player {
    type Record = PlayerRecord;

    fn record(&self, _: &'static Content) -> PlayerRecord {
        let Vitals { health, food, energy, breath, burning, regen_timer, invulnerable_ticks } = self.vitals;
        let PlayerStats { ticks, dug, placed, crafted, slain } = self.stats;
        PlayerRecord {
            body: BodyRecord::of(&self.body, self.look),
            mode: self.mode.to_string(),
            flying: self.flying,
            sneaking: self.sneaking,
            sprinting: self.sprinting,
            sleeping: self.sleeping,
            boat: self.boat.map(|item| item.name.clone()),
            slots: Slots::of(&self.inventory.slots),
            armor: Slots::of(&self.inventory.armor),
            selected: self.inventory.selected as u8,
            vitals: VitalsRecord { health, food, energy, breath, burning, regen_timer, invulnerable_ticks },
            dig: self.dig.map(|dig| (PosRecord::of(dig.pos), dig.state.to_string(), dig.progress)),
            busy: self.busy,
            fall_from: self.fall_from,
            home: self.home.map(PosRecord::of),
            grave: self.grave.map(PosRecord::of),
            killed_by: self.killed_by.clone(),
            ticks,
            actions: [dug, placed, crafted, slain],
            achieved: self.achieved.iter().cloned().collect(),
        }
    }

    fn restore(record: PlayerRecord, key: &RecordKey, content: &'static Content) -> Result<Box<Self>> {
        let RecordKey::Player(name) = key else { bail!("it is not a player's") };
        let mut player = Box::new(Self::at(name.clone(), Default::default()));
        (player.body, player.look) = record.body.restore(player.body)?;
        player.mode = named(&record.mode)?;
        player.busy = record.busy;
        player.flying = record.flying;
        player.sneaking = record.sneaking;
        player.sprinting = record.sprinting;
        player.sleeping = record.sleeping;
        player.boat = record.boat.map(|name| content.saved_item(&name)).transpose()?;
        player.inventory = Inventory {
            slots: record.slots.restore(content)?,
            armor: record.armor.restore(content)?,
            selected: usize::from(record.selected) % HOTBAR_SLOTS,
        };
        player.vitals = record.vitals.restore()?;
        if let Some((pos, state, progress)) = record.dig {
            ensure!((0.0..=1.0).contains(&progress), "it has a dig that is {progress} done");
            player.dig = Some(Dig {
                pos: pos.restore()?,
                state: content.saved_state(&state)?,
                progress,
                insists_on_held: false,
            });
        }
        player.fall_from = super::place::point([0.0, record.fall_from, 0.0])?.y;
        player.home = record.home.map(PosRecord::restore).transpose()?;
        player.grave = record.grave.map(PosRecord::restore).transpose()?;
        player.killed_by = record.killed_by.map(text).transpose()?;
        let [dug, placed, crafted, slain] = record.actions;
        player.stats = PlayerStats { ticks: counter(record.ticks)?, dug, placed, crafted, slain };
        player.achieved = record.achieved.into_iter().map(text).collect::<Result<_>>()?;
        Ok(player)
    }
}

impl VitalsRecord {
    fn restore(self) -> Result<Vitals> {
        let Self { health, food, energy, breath, burning, regen_timer, invulnerable_ticks } = self;
        let is_possible = health.max(food) <= Vitals::FULL && breath <= Vitals::BREATH && energy.is_finite();
        ensure!(is_possible, "its health, food or breath is impossible");
        Ok(Vitals { health, food, energy, breath, burning, regen_timer, invulnerable_ticks })
    }
}
