//! `kill` and its selectors.

use tuxel::host::commands;
use tuxel::sim::EntityKind;

use crate::support::operator::Operator;

/// Who and what is left of two players and some entities after a command. Items are left out.
fn survivors(line: &str) -> String {
    let mut operator = Operator::scratch();
    operator.host.join("ada").unwrap();
    operator
        .run("setblock 9 30 9 sand; tick 9; summon pig 5 4 0; summon zombie 9 4 0; summon tnt 20 4 0; summon oak_boat");
    operator.run(line);
    let sim = &operator.host.sim;
    let players = sim.players.values().filter(|player| !player.is_dead()).map(|player| player.name.as_str());
    let entities = sim.dimensions.overworld.entities.values().filter_map(|entity| match &entity.kind {
        EntityKind::Mob(mob) => Some(mob.species.name.as_str()),
        EntityKind::FallingBlock(_) => Some("sand"),
        EntityKind::Tnt { .. } => Some("tnt"),
        EntityKind::Boat(_) => Some("boat"),
        EntityKind::Cart(_) => Some("minecart"),
        EntityKind::Kept(kept) => Some(kept.kind.as_str()),
        _ => None,
    });
    players.chain(entities).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_selector_says_who_dies() {
    for (line, left) in [
        ("kill", "ada sand pig zombie tnt boat"),
        ("kill @p", "ada sand pig zombie tnt boat"),
        ("kill Ada", "player sand pig zombie tnt boat"),
        ("kill @a", "sand pig zombie tnt boat"),
        ("kill @e", ""),
        ("kill @e[type=minecraft:zombie]", "player ada sand pig tnt boat"),
        ("kill @e[type=!zombie]", "zombie"),
        ("kill @e[type=!player, type=!minecraft:pig]", "player ada pig"),
        ("kill @e[type=tnt]; kill @e[type=falling_block]; kill @e[type=oak_boat]", "player ada pig zombie"),
        ("kill @e[type=cow]", "player ada sand pig zombie tnt boat"),
    ] {
        assert_eq!(survivors(line), left, "{line}");
    }
}

#[test]
fn a_mob_leaves_its_loot_until_items_are_killed_too() {
    let mut operator = Operator::scratch();
    assert_eq!(operator.run("summon pig 9 4 0; kill @e[type=!player]; mobs"), "");
    assert!(!operator.host.sim.dimensions.overworld.entities.is_empty());
    operator.run("kill @e[type=item]");
    assert!(operator.host.sim.dimensions.overworld.entities.is_empty());
}

#[test]
fn a_guest_kills_nothing() {
    let mut operator = Operator::scratch();
    let guest = operator.host.join("ada").unwrap();
    let refusal = operator.host.run_line(operator.host.caller(guest), "kill @e").unwrap_err();
    assert_eq!(refusal.to_string(), "`kill` is only for operators");
}

#[test]
fn selectors_and_their_types_are_completed() {
    let operator = Operator::scratch();
    let completions = |typed| commands::complete(&operator.host, operator.caller(), typed).words;
    assert_eq!(completions("kill @e"), ["@e", "@e[type="]);
    assert_eq!(completions("kill @e[type=minecraft:zom"), ["@e[type=zombie]", "@e[type=zombified_piglin]"]);
    assert_eq!(
        completions("kill @e[type=!pig,type=!ite"),
        ["@e[type=!pig,type=!item]", "@e[type=!pig,type=!item_frame]"]
    );
    assert_eq!(completions("kill pl"), ["player"]);
}
