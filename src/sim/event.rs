//! What the simulation reports. Its caller turns events into messages and particles.

use glam::DVec3;

use super::{Damage, EntityId, MobEvent, PlayerId, Refusal};
use crate::content::{Goal, Item, ItemStack};
use crate::space::{BlockPos, DimensionId};
use crate::world::Replaced;

/// Something that happened, and where.
#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub dimension: DimensionId,
    /// The middle of the block, player, mob or explosion that the event is about.
    pub at: DVec3,
    pub kind: EventKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum EventKind {
    /// An action of the player's came to nothing, or will yield nothing.
    Refused(PlayerId, Refusal),
    /// The game has stopped walking or digging for the player.
    Halted(PlayerId, Refusal),
    Collected(PlayerId, ItemStack),
    WornOut(PlayerId, &'static Item),
    /// The player dug or placed. This holds what was there before, along with all that fell or changed at once.
    Edited(PlayerId, Replaced),
    /// The player used a chest, a furnace, a crafting table, a sign or the like.
    Opened(PlayerId, BlockPos),
    /// The player used a minecart with slots.
    OpenedCart(PlayerId, EntityId),
    /// A note block played this one of its notes.
    Played {
        note: u8,
    },
    Hurt(PlayerId, Damage),
    Died(PlayerId),
    /// The player used a bed, and will now come back to life beside it.
    Homed(PlayerId),
    /// The night was slept through.
    Slept,
    /// The player reached a goal.
    Achieved(PlayerId, &'static Goal),
    /// TNT or a mob exploded.
    Exploded,
    MobDied,
    /// A mob is about to explode, because of the player.
    Hissed(PlayerId),
    Mob(MobEvent),
    /// The player used a villager.
    OpenedTrades(PlayerId, EntityId),
    /// The player has gained experience up to this level.
    LevelReached(PlayerId, u32),
    /// The player has come out of a portal, or has been taken home.
    Arrived(PlayerId),
    /// The player has left the End through its exit for the first time.
    Ending(PlayerId),
    EyeThrown {
        player: PlayerId,
        stronghold: BlockPos,
        has_shattered: bool,
    },
}
