//! The hooks that a block behaviour can implement.

use super::readings::usual_reading;
use super::{BlockContext, PlacementSite};
use crate::content::{Content, Item, ItemStack, PushReaction, State};
use crate::sim::redstone::{Component, Probe};
use crate::sim::{BlockHit, Dimension, behaviours};
use crate::space::{BlockPos, Face};
use crate::world::{BlockEntity, TickPriority, World};

/// Gives the block at any position, in a world or in a build that is being imported.
pub type BlockSource<'a> = &'a dyn Fn(BlockPos) -> &'static State;

/// The rules of one behaviour. The default of every hook does nothing, so a behaviour implements only those that it
/// needs. `pos` and `state` are always the block's own.
#[allow(unused_variables, reason = "the defaults name their arguments for the reader")]
pub(in crate::sim) trait Hooks {
    /// What other blocks' rules need to know about this state.
    fn traits(&self, state: &State) -> Traits {
        Traits::default()
    }

    /// What the HUD says beside the block's name.
    fn describe(&self, world: &World, pos: BlockPos, state: &State) -> Option<String> {
        None
    }

    // Shape and placement.

    /// The state that suits the block's neighbours, such as a fence with its arms.
    fn shaped(&self, blocks: BlockSource, pos: BlockPos, state: &'static State) -> &'static State {
        state
    }

    /// The state that a player places, given one that already faces the right way.
    fn placed(&self, world: &World, site: PlacementSite, state: &'static State) -> &'static State {
        self.shaped(&|pos| world.get(pos), site.pos, state)
    }

    /// What the block becomes when another of its kind is placed in its space, if one can be.
    fn doubled(&self, state: &'static State) -> Option<&'static State> {
        None
    }

    /// Where the rest of a block that takes two spaces is. Removing either half removes both.
    fn other_half(&self, pos: BlockPos, state: &State) -> Option<BlockPos> {
        None
    }

    /// Whether `other`, which is at [`Self::other_half`], belongs with this block.
    fn pairs_with(&self, state: &State, other: &State) -> bool {
        state.block == other.block
    }

    // Updates and timers.

    /// The block or one of its six neighbours has changed. This runs often: it must be cheap, and do nothing when
    /// nothing needs doing. If it changes the block at once, set [`Traits::reacts_to_neighbors`].
    fn neighbor_changed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {}

    /// A shape update: the neighbour on `side` has changed. Implement it in place of [`Self::neighbor_changed`] where
    /// the side matters.
    fn shape_changed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State, side: Face) {
        context.update_block(pos);
    }

    /// The block was pasted or restored, and has a new neighbour on `side`. It may join or flow, but must lose nothing.
    fn met_at_border(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State, side: Face) {}

    /// The tick from [`BlockContext::schedule_tick`] is due. The surroundings may have changed since it was scheduled.
    fn tick(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {}

    /// A block that [`Traits::changes_with_time`] may lack its tick, since it was generated, imported, pasted or unknown
    /// for a while. It is to schedule that, and must change no block.
    fn resumed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {
        if !context.has_tick(pos) {
            self.neighbor_changed(context, pos, state);
        }
    }

    // Machines.

    /// How the state takes part in circuits. It is asked once for each state, and `inert` is the answer for no part.
    /// To have [`Self::power_changed`] called, return [`Component::switched`]. To give power, also set `weak`.
    fn component(&self, state: &State, inert: Component) -> Component {
        inert
    }

    /// The strength that a [`Component::is_analog`] block gives.
    fn analog_output(&self, probe: &Probe, pos: BlockPos, component: &Component) -> u8 {
        0
    }

    /// What a comparator reads of a [`Component::is_readable`] block.
    fn reading(&self, dimension: &Dimension, pos: BlockPos, state: &State) -> u8 {
        usual_reading(&dimension.world, pos, state)
    }

    /// A block update: the power that reaches a [`Component::listens`] block may have changed. A second call with
    /// nothing changed in between must do nothing.
    fn power_changed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {}

    /// The state has taken the place of `old`, which may be another state of the same block.
    fn added(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State, old: &'static State) {}

    /// Another block has taken the place of `state`, or a piston has moved it.
    fn removed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State, is_moved: bool) {}

    /// A hand or a command has put the block there, perhaps in a state that does not suit its surroundings.
    fn fit_in(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {}

    /// A piston is about to set the block down at `pos`. Returns the state that it is to have there.
    fn arriving(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) -> &'static State {
        self.shaped(&|at| context.get(at), pos, state)
    }

    /// The tick from [`BlockContext::schedule_block_tick`] is due. It runs even if the power has changed again since.
    fn block_tick(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {}

    /// The event from [`BlockContext::post_block_event`] is due.
    fn block_event(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State, event: TickPriority) {}

    /// The turn from [`BlockContext::schedule_turn`] or [`BlockContext::wake`] is due, with the `order` that it had.
    fn take_turn(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State, order: u64) {}

    // Containers.

    /// The empty slots of a block that holds items. Comparators read such a block, and pistons cannot move it.
    fn new_container(&self, state: &State) -> Option<BlockEntity> {
        None
    }

    /// Whether anyone may put `item` in one of the container's slots.
    fn accepts(&self, content: &Content, state: &State, slot: usize, item: &'static Item) -> bool {
        true
    }

    /// Whether a machine on one `side` may put into a slot an item that the container [accepts](Self::accepts).
    fn admits(&self, container: &BlockEntity, slot: usize, side: Face) -> bool {
        true
    }

    /// Whether a hopper below may take `item` from a slot.
    fn yields(&self, slot: usize, item: &'static Item) -> bool {
        true
    }

    /// A player has opened or closed the container.
    fn viewers_changed(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {}

    // Players, entities and explosions.

    /// Whether [`Self::used`] always does something, so that the place key shows no ghost of a block against this one.
    fn has_use(&self, state: &State) -> bool {
        false
    }

    /// A player or the `use` command has used the block.
    fn used(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) -> UseResult {
        UseResult::Nothing
    }

    /// A player has used the block with `held` in hand. With `None` they go on to [`Self::used`].
    fn used_with(
        &self,
        context: &mut BlockContext,
        pos: BlockPos,
        state: &'static State,
        held: ItemStack,
    ) -> Option<ItemOutcome> {
        None
    }

    /// Bone meal has been used on the block. Returns whether it grew by a stage.
    fn fertilized(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) -> bool {
        false
    }

    /// A flint has been used on the block. Returns whether that had any effect.
    fn ignited(&self, context: &mut BlockContext, pos: BlockPos) -> bool {
        false
    }

    /// The block is within an explosion's crater.
    fn exploded(&self, context: &mut BlockContext, pos: BlockPos) -> BlastResult {
        BlastResult::Breaks
    }

    /// An arrow has hit this block, or the face that this block is in front of.
    fn hit_by_arrow(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State, hit: BlockHit) {}

    /// A body is in the space of a [`Component::feels_bodies`] block that is off.
    fn touched(&self, context: &mut BlockContext, pos: BlockPos, state: &'static State) {}
}

/// Facts about a state that other blocks' rules ask for. The default is an ordinary block.
#[derive(Clone, Copy, Default)]
pub(in crate::sim) struct Traits {
    /// A neighbour's change can reshape the block, break it or set it going, so an undo must keep track of it. This
    /// is implied for blocks that need support, fall or listen to power.
    pub reacts_to_neighbors: bool,
    /// The block changes with time alone, so it always needs a tick of some kind: see [`Hooks::resumed`].
    pub changes_with_time: bool,
    /// The block stays up even if it has the `falls` tag.
    pub never_falls: bool,
    /// Another block of the same kind counts as its support.
    pub stacks: bool,
    /// A torch or the like can stand on the block, although its top is not a full face.
    pub is_post: bool,
    pub joins_fences: bool,
    /// Fluids do not wash the block away, although it is not solid.
    pub resists_fluids: bool,
    /// Tunnelling may dig the block without the player aiming at it.
    pub is_plain_ground: bool,
    /// The block is a crop. A held dig key goes on from it to other crops, and spares their soil.
    pub is_harvested: bool,
    /// The crop is still growing, so only a tap of its own digs it.
    pub is_unripe: bool,
    /// Placing the block opens its screen.
    pub opens_when_placed: bool,
    /// A tick that Minecraft had scheduled for the block means the same here, so an import keeps it. Leave this out for
    /// a block that Minecraft lacks.
    pub timed_as_in_minecraft: bool,
    /// `None` for the usual rule: a solid block that needs no support moves, and any other breaks.
    pub push_reaction: Option<PushReaction>,
}

/// What came of using a block.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::sim) enum UseResult {
    /// The block has no use, so the player uses what they hold instead.
    Nothing,
    Done,
    /// The player is to be shown the block's screen.
    Opens,
    /// The player is to go to bed there.
    Sleeps,
    /// The player is to take a bite of the block.
    Eats,
}

/// What comes of the item that a block has been used with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::sim) enum ItemOutcome {
    /// The block has taken one.
    Spent,
    /// The block would take one, but is full.
    NoRoom,
    Becomes(&'static Item),
    /// The item wears, and the player gets this.
    Harvested(ItemStack),
}

/// What an explosion does to a block.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::sim) enum BlastResult {
    /// The block is removed, and may leave its drops.
    Breaks,
    /// The block is removed, and leaves nothing.
    Vanishes,
    Stays,
}

impl State {
    #[inline]
    pub(in crate::sim) fn hooks(&self) -> &'static dyn Hooks {
        behaviours::hooks(self.behaviour())
    }

    pub fn is_container(&self) -> bool {
        self.hooks().new_container(self).is_some()
    }

    /// Whether a block tick that Minecraft had scheduled for the block means the same here.
    pub fn is_timed_as_in_minecraft(&self) -> bool {
        self.traits().timed_as_in_minecraft
    }

    pub(in crate::sim) fn traits(&self) -> Traits {
        self.hooks().traits(self)
    }
}

/// `state` as it should be at `pos` among its neighbours: a fence with its arms, wire joined up, stairs with a corner.
pub fn shaped(blocks: BlockSource, pos: BlockPos, state: &'static State) -> &'static State {
    state.hooks().shaped(blocks, pos, state)
}

/// The setting and the output of the block at `pos`, for the HUD. `None` for a block that has neither.
pub fn describe_block(world: &World, pos: BlockPos) -> Option<String> {
    let state = world.get(pos);
    state.hooks().describe(world, pos, state)
}
