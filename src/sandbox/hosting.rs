//! Opening a running game to other players from its menu.

use anyhow::{Context, Result};

use super::Sandbox;
use crate::host::Roster;
use crate::ui::{HostingOptions, HostingState, Reply};

/// How many guests may play at once, unless the host says otherwise.
pub const DEFAULT_MAX_PLAYERS: u16 = 32;
pub const NO_SERVER: &str =
    "this tuxel was built without its server; build it again without --no-default-features, or with --features server";

/// Starts and stops the server that lets others into a running game.
pub trait ServerControl {
    fn open(&mut self, plan: HostingOptions, roster: Roster) -> Result<()>;

    /// Disconnects every guest, without blocking.
    fn close(&mut self);

    fn state(&self) -> HostingState;
}

impl Sandbox {
    pub(super) fn hosting_state(&self) -> Result<Reply> {
        Ok(Reply::Hosting(self.server_control.as_ref().context(NO_SERVER)?.state()))
    }

    pub(super) fn start_hosting(&mut self, plan: HostingOptions) -> Result<Reply> {
        let server = self.server_control.as_mut().context(NO_SERVER)?;
        self.host.roster.ensure_intact()?;
        server.open(plan, self.host.roster.clone())?;
        self.hosting_state()
    }

    pub(super) fn stop_hosting(&mut self) -> Result<Reply> {
        self.server_control.as_mut().context(NO_SERVER)?.close();
        self.hosting_state()
    }

    pub(super) fn is_hosting(&self) -> bool {
        self.server_control.as_ref().is_some_and(|server| server.state().invitation.is_some())
    }
}
