use tuxel::content::Content;

use crate::support::home::Home;

#[test]
fn summoned_mobs_are_listed_and_saved() {
    let home = Home::flat();
    home.exec("summon pig 3 4 -5.5; summon minecraft:Zombie ~ ~ ~9");
    assert_eq!(home.exec("mobs"), "pig 3 4 -5.5; zombie 0.5 4 9.5");
    assert_eq!(home.exec("difficulty peaceful; tick 1; mobs"), "pig 3 4 -5.5");
}

#[test]
fn saving_and_loading_in_mid_fight_changes_nothing_that_follows() {
    let kinds = ["pig", "cow", "sheep", "chicken", "zombie", "skeleton", "spider", "creeper"];
    let summons =
        (0..).zip(kinds).map(|(index, kind)| format!("summon {kind} ~{} ~3 ~{}; ", index * 3 - 12, 9 - index));
    let start = format!("{}time set night; gamerule doMobSpawning true", summons.collect::<String>());
    let legs = [7, 40, 61, 95, 130, 333, 1000].map(|ticks| format!("tick {ticks}; mobs; status; pos"));
    for terrain in ["flat", "natural"] {
        let [whole, pieces] = [Home::default(), Home::default()];
        for home in [&whole, &pieces] {
            home.run(&["exec", "w", "--terrain", terrain, "--seed", "3", "-c", "pos"]).success();
        }
        let straight = whole.exec(&format!("{start}; {}", legs.join("; ")));
        pieces.exec(&start);
        assert_eq!(legs.each_ref().map(|leg| pieces.exec(leg)).join("; "), straight);
        assert!(straight.contains("skeleton ") && straight.matches("health 20").count() < legs.len());
    }
}

/// Missiles are in flight, a cloud lingers, and a village is besieged while the world is saved again and again.
#[test]
fn every_kind_goes_on_after_loading_as_it_would_have() {
    let kinds = Content::builtin().species().iter().map(|species| &species.name).filter(|&name| name != "creeper");
    let summons =
        (0..).zip(kinds).map(|(index, kind)| format!("summon {kind} {} 4 {}; ", index % 8 * 4 - 14, index / 8 * 4 + 6));
    let village = "setblock 3 4 3 bell; setblock 9 5 9 beehive; setblock 12 4 12 poppy; summon villager 30 4 -20";
    let start = format!("{}{village}; give totem_of_undying 30; time set 6000", summons.collect::<String>());
    let siege = "time add 126000; gamerule doMobSpawning true";
    let legs = [7, 40, 61, 95, 130, 333, 700, 45, 1900, 77].map(|ticks| {
        format!("tick {ticks}; {}mobs; status; pos", if ticks == 700 { format!("{siege}; ") } else { String::new() })
    });
    let [whole, pieces] = [Home::flat(), Home::flat()];
    let straight = whole.exec(&format!("{start}; {}", legs.join("; ")));
    let begun = pieces.exec(&start);
    let resumed = legs.each_ref().map(|leg| pieces.exec(leg)).join("; ");
    assert_eq!(resumed, straight[begun.len()..].trim_start_matches("; "));
    assert!(straight.contains("ender_dragon "));
}
