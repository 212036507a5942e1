//! The owner's worlds: listing, creating, switching, renaming and deleting.

use anyhow::{Context, Result, ensure};

use super::{PlayerSession, Sandbox, horizon_cache};
use crate::host::{Creation, Host, LOCAL_PLAYER};
use crate::runtime::SeatId;
use crate::space::PerDimension;
use crate::ui::{NewWorldOptions, Reply, WorldEntry};
use crate::worldgen::Terrain;

impl Sandbox {
    pub(super) fn list_worlds(&self) -> Result<Reply> {
        let entry = |world| WorldEntry { details: self.saves.describe(&world), name: world.name.to_string() };
        Ok(Reply::Worlds(self.saves.list()?.into_iter().map(entry).collect()))
    }

    /// Switches to another world. Packs that the command line gave for the first world are not added to it.
    pub(super) fn open_world(&mut self, seat: SeatId, name: &str) -> Result<()> {
        if name == self.host.name() {
            return Ok(());
        }
        self.save_before_switching()?;
        self.switch_to(seat, Host::open(&self.saves.without_packs(), name, self.host.mode())?)
    }

    pub(super) fn create_world(&mut self, seat: SeatId, plan: &NewWorldOptions) -> Result<()> {
        let creation = Creation {
            seed: plan.seed.as_deref().map(str::parse).transpose()?,
            terrain: Some(plan.terrain),
            mode: None,
            options: Some(plan.options),
        };
        self.save_before_switching()?;
        self.switch_to(seat, Host::create(&self.saves, &plan.name, creation, self.host.mode())?)
    }

    pub(super) fn rename_world(&mut self, seat: SeatId, from: &str, to: &str) -> Result<Reply> {
        if from != self.host.name() {
            self.saves.rename(from, to)?;
            return self.list_worlds();
        }
        // Not every system can rename an open file, so the owner waits in an empty world meanwhile.
        self.save_before_switching()?;
        let empty_world = Creation { terrain: Some(Terrain::Flat), ..Creation::default() };
        self.switch_to(seat, Host::scratch(self.host.sim.content(), empty_world, self.host.mode())?)?;
        let renamed = self.saves.rename(from, to);
        let reopened = Host::open(
            &self.saves.without_packs(),
            renamed.as_ref().map_or(from, |name| name.as_str()),
            self.host.mode(),
        );
        self.switch_to(seat, reopened.context("The world is saved, but you are now in one that is not")?)?;
        renamed?;
        self.list_worlds()
    }

    pub(super) fn delete_world(&self, name: &str) -> Result<Reply> {
        ensure!(name != self.host.name(), "You are in this world; open another first");
        self.saves.delete(name)?;
        self.list_worlds()
    }

    fn save_before_switching(&mut self) -> Result<()> {
        ensure!(!self.is_hosting(), "Close the game to others first, under Play together");
        ensure!(self.sessions.len() == 1, "Others are playing in this world");
        self.host.save_now().context("This world cannot be saved")
    }

    /// Moves the owner to another host, keeping their interface. The old world must have been saved.
    fn switch_to(&mut self, seat: SeatId, mut host: Host) -> Result<()> {
        let player = host.join(LOCAL_PLAYER)?;
        let ui = self.sessions.remove(&seat).context("the seat is empty")?.ui;
        self.sessions.insert(seat, PlayerSession::new(&host, player, true, ui, &self.guest_surveys));
        self.particles = PerDimension::default();
        self.saves.note_played(host.name());
        self.horizons = PerDimension::from_fn(|dimension| horizon_cache(&host, dimension));
        self.host = host;
        Ok(())
    }
}
