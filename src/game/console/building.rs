//! The commands that edit blocks.

use anyhow::{Context, Result, ensure};

use super::{Answer, Call, remark};
use crate::game::Shape;
use crate::game::editing::{Filter, Replacement, Selection};
use crate::space::Region;

pub fn setblock(call: &mut Call) -> Result<Answer> {
    let (pos, state) = (call.block_pos()?, call.state()?);
    let keeps = call.optional(|words| words.choice(&[("keep", true), ("replace", false)]))?.unwrap_or(false);
    let over = if keeps { Filter::of([call.content.air()]) } else { Filter::Any };
    call.host.fill(
        call.caller.player,
        Region::between(pos, pos),
        state,
        Shape::Solid,
        Replacement { over, keeps_all_but: None },
    )
}

pub fn fill(call: &mut Call) -> Result<Answer> {
    #[derive(Clone, Copy, PartialEq)]
    enum Way {
        Sides(Shape),
        Keep,
        Replace,
    }
    let region = if call.left() > 3 { Some(call.region()?) } else { None };
    let (state, given) = call.state_as_given()?;
    let (hollow, outline) = (Way::Sides(Shape::Hollow), Way::Sides(Shape::Outline));
    let ways = [("hollow", hollow), ("outline", outline), ("keep", Way::Keep), ("replace", Way::Replace)];
    let way = call.optional(|words| words.choice(&ways))?.unwrap_or(Way::Replace);
    ensure!(way == Way::Replace || call.left() == 0, "only `replace` is followed by a block");
    let keeps_all_but = (call.left() > 0).then_some(given);
    let (shape, over) = match way {
        Way::Sides(shape) => (shape, Filter::Any),
        Way::Keep => (Shape::Solid, Filter::of([call.content.air()])),
        Way::Replace => (Shape::Solid, call.optional(|words| words.filter())?.unwrap_or_default()),
    };
    let region = region.map_or_else(|| selected(call), Ok)?;
    call.host.fill(call.caller.player, region, state, shape, Replacement { over, keeps_all_but })
}

pub fn replace(call: &mut Call) -> Result<Answer> {
    let (over, (state, given)) = (call.filter()?, call.state_as_given()?);
    call.host.fill(
        call.caller.player,
        selected(call)?,
        state,
        Shape::Solid,
        Replacement { over, keeps_all_but: Some(given) },
    )
}

pub fn clone(call: &mut Call) -> Result<Answer> {
    let (region, to, with_air) = (call.region()?, call.block_pos()?, with_air(call)?);
    call.host.clone_region(call.caller.player, region, to, with_air)
}

pub fn select(call: &mut Call) -> Result<Answer> {
    let selection = match call.left() {
        1 => call.choice(&[("none", Selection::None)])?,
        3 => call.host.builder(call.caller.player).selection.with_corner(call.block_pos()?),
        _ => Selection::Box(call.region()?),
    };
    call.host.builder_mut(call.caller.player).selection = selection;
    remark(match selection {
        Selection::None => "Nothing is selected".to_owned(),
        Selection::Corner(corner) => format!("First corner at {corner}"),
        Selection::Box(region) => format!("Selected {} x {} x {}", region.size().x, region.size().y, region.size().z),
    })
}

pub fn copy(call: &mut Call) -> Result<Answer> {
    call.host.copy(call.caller.player, selected(call)?)
}

pub fn rotate(call: &mut Call) -> Result<Answer> {
    let quarters = call.optional(|words| words.choice(&[("90", 1), ("180", 2), ("270", 3), ("-90", 3)]))?.unwrap_or(1);
    call.host.rotate(call.caller.player, quarters)?;
    remark(format!("Turned the copy by {} degrees", quarters * 90))
}

pub fn paste(call: &mut Call) -> Result<Answer> {
    let (corner, with_air) = (call.block_pos()?, with_air(call)?);
    call.host.paste(call.caller.player, corner, with_air)
}

pub fn undo(call: &mut Call) -> Result<Answer> {
    call.host.undo(call.caller.player)
}

pub fn redo(call: &mut Call) -> Result<Answer> {
    call.host.redo(call.caller.player)
}

fn with_air(call: &mut Call) -> Result<bool> {
    Ok(call.optional(|words| words.choice(&[("replace", true), ("masked", false)]))?.unwrap_or(true))
}

fn selected(call: &Call) -> Result<Region> {
    call.host.builder(call.caller.player).selection.region().context("nothing is selected")
}
