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
