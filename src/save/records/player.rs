//! The record of a player. The player's name is the name of the row.

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::block_entity::Slots;
use super::format_1;
use super::journey::JourneyRecord;
use super::kept::DataTable;
use super::place::{BodyRecord, GlobalPosRecord, PosRecord};
use super::{Saved, counter, named, text};
use crate::content::Content;
use crate::save::RecordKey;
use crate::save::envelope;
use crate::sim::{Dig, HOTBAR_SLOTS, Inventory, Player, PlayerStats, Vitals};

#[derive(Serialize, Deserialize)]
pub struct PlayerRecord {
    pub(super) dimension: String,
    pub(super) body: BodyRecord,
    pub(super) mode: String,
    pub(super) flying: bool,
    pub(super) sneaking: bool,
    pub(super) sprinting: bool,
    pub(super) sleeping: bool,
    pub(super) vehicle: Option<String>,
    pub(super) slots: Slots,
    pub(super) armor: Slots,
    pub(super) selected: u8,
    pub(super) vitals: VitalsRecord,
    /// The block being dug: its position, its state, and the progress from 0 to 1.
    pub(super) dig: Option<(PosRecord, String, f32)>,
    pub(super) busy: u32,
    pub(super) fall_from: f64,
    pub(super) home: Option<PosRecord>,
    pub(super) grave: Option<GlobalPosRecord>,
    pub(super) killed_by: Option<String>,
    pub(super) ticks: u64,
    /// The player's statistics: blocks dug, blocks placed, items crafted and mobs slain.
    pub(super) actions: [u32; 4],
    pub(super) achieved: Vec<String>,
    pub(super) data: DataTable,
    pub(super) journey: JourneyRecord,
}

#[derive(Serialize, Deserialize)]
pub(super) struct VitalsRecord {
    health: u8,
    food: u8,
    energy: f32,
    breath: u32,
    burning: u32,
    regen_timer: u32,
    invulnerable_ticks: u32,
}

impl envelope::Record for PlayerRecord {
    const VERSION: u8 = 2;

    fn upgrade(version: u8, plain: &[u8]) -> Result<Self> {
        envelope::decode::<format_1::PlayerV1>(version, plain).map(Self::from)
    }
}

impl Saved for Player {
    type Record = PlayerRecord;

    fn record(&self, _: &'static Content) -> PlayerRecord {
        let Vitals { health, food, energy, breath, burning, regen_timer, invulnerable_ticks } = self.vitals;
        let PlayerStats { ticks, dug, placed, crafted, slain } = self.stats;
        let mut data = DataTable::default();
        PlayerRecord {
            dimension: self.dimension.to_string(),
            body: BodyRecord::of(&self.body, self.look),
            mode: self.mode.to_string(),
            flying: self.flying,
            sneaking: self.sneaking,
            sprinting: self.sprinting,
            sleeping: self.sleeping,
            vehicle: self.vehicle.map(|item| item.name.clone()),
            slots: Slots::of(&self.inventory.slots, &mut data),
            armor: Slots::of(&self.inventory.armor, &mut data),
            selected: self.inventory.selected as u8,
            vitals: VitalsRecord { health, food, energy, breath, burning, regen_timer, invulnerable_ticks },
            dig: self.dig.map(|dig| (PosRecord::of(dig.pos), dig.state.saved_text(), dig.progress)),
            busy: self.busy,
            fall_from: self.fall_from,
            home: self.home.map(PosRecord::of),
            grave: self.grave.map(GlobalPosRecord::of),
            killed_by: self.killed_by.clone(),
            ticks,
            actions: [dug, placed, crafted, slain],
            achieved: self.achieved.iter().cloned().collect(),
            data,
            journey: JourneyRecord::of(self),
        }
    }

    fn restore(record: PlayerRecord, key: &RecordKey, content: &'static Content) -> Result<Box<Self>> {
        let RecordKey::Player(name) = key else { bail!("it is not a player's") };
        let mut player = Box::new(Self::at(name.clone(), Default::default()));
        (player.body, player.look) = record.body.restore(player.body)?;
        player.dimension = named(&record.dimension)?;
        player.mode = named(&record.mode)?;
        player.busy = record.busy;
        player.flying = record.flying;
        player.sneaking = record.sneaking;
        player.sprinting = record.sprinting;
        player.sleeping = record.sleeping;
        player.vehicle = record.vehicle.map(|name| content.saved_item(&name)).transpose()?;
        let data = record.data.restore(content)?;
        player.inventory = Inventory {
            slots: record.slots.restore(&data)?,
            armor: record.armor.restore(&data)?,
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
        player.grave = record.grave.map(GlobalPosRecord::restore).transpose()?;
        player.killed_by = record.killed_by.map(text).transpose()?;
        let [dug, placed, crafted, slain] = record.actions;
        player.stats = PlayerStats { ticks: counter(record.ticks)?, dug, placed, crafted, slain };
        player.achieved = record.achieved.into_iter().map(text).collect::<Result<_>>()?;
        record.journey.restore(&mut player, content)?;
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
