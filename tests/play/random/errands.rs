//! What random keys would hardly ever come to. Commands set each scene, and keys play it.

use tuxel::space::{BlockPos, DimensionId};
use tuxel::term::Key;

use super::session::Session;

/// An errand begins in an empty room, in which the player stands at the given place and faces north. It returns whether
/// it came off, which a monster or a stray block may prevent.
type Errand = fn(&mut Session, BlockPos) -> bool;

pub const ERRANDS: [(&str, Errand); 3] =
    [("trips through a portal", go_through_portal), ("machines worked", work_machine), ("trades", trade)];

const USE: Key = Key::Char('r');

pub fn run(session: &mut Session, errand: Errand) -> bool {
    session.join_anew();
    session.run("respawn; gamemode survival");
    // No portal lights in the End, so a stray block that has led there would keep the player there for good.
    if session.player().dimension == DimensionId::End {
        session.run("execute in overworld run tp 0 64 0");
    }
    let feet = session.player().body.feet();
    let feet = BlockPos { y: feet.y.clamp(8, 110), ..feet };
    let (low, high) = (feet.offset(-4, -1, -4), feet.offset(4, 5, 4));
    session.run(&format!("fill {low} {high} stone hollow"));
    stand(session, feet, 0);
    errand(session, feet)
}

/// Puts the player in the middle of a block, facing north.
fn stand(session: &mut Session, feet: BlockPos, pitch: i32) {
    let middle = feet.floor_center();
    session.run(&format!("tp {} {} {} 0 {pitch}", middle.x, middle.y, middle.z));
}

fn go_through_portal(session: &mut Session, feet: BlockPos) -> bool {
    let (opening, from) = (feet.offset(0, 0, -2), session.player().dimension);
    let frame = format!("fill {} {} obsidian", opening.offset(-1, -1, 0), opening.offset(2, 3, 0));
    session.run(&format!("{frame}; fill {opening} {} air", opening.offset(1, 2, 0)));
    session.run("clear; give flint_and_steel; hold flint_and_steel");
    session.press(USE);
    stand(session, opening, 0);
    session.wait_for(|session| session.player().dimension != from) && session.wait_for(|it| it.player().is_present())
}

/// A lever sets off a piston, which breaks a torch, which a hopper passes on to a chest.
fn work_machine(session: &mut Session, feet: BlockPos) -> bool {
    let (lever, torch) = (feet.offset(0, 0, -2), feet.offset(2, 0, -2));
    let chest = torch.offset(0, -2, 0);
    session.run(&format!("setblock {chest} chest; setblock {} hopper; setblock {torch} torch", torch.below()));
    session.run(&format!("setblock {lever} lever[face=floor]; setblock {} piston[facing=east]", lever.offset(1, 0, 0)));
    stand(session, feet, -37);
    session.press(USE);
    session.wait_for(|session| {
        let slots = session.dimension().slots(tuxel::sim::ContainerId::Block(chest));
        slots.iter().flatten().any(|stack| stack.item.name == "torch")
    })
}

fn trade(session: &mut Session, feet: BlockPos) -> bool {
    session.run(&format!("setblock {} composter; summon villager {}", feet.offset(1, 0, -2), feet.offset(0, 0, -2)));
    session.run("clear; give wheat 64");
    session.press(USE);
    session.press(Key::Enter);
    session.wait_for(|session| session.player().inventory.stacks().any(|stack| stack.item.name == "emerald"))
}
