//! `tuxel import`, given a world.

use fastnbt::nbt;

use super::made::*;
use super::run;
use super::viewing::{everything_in, homestead_home};
use crate::support::home::Home;

#[test]
fn an_imported_world_has_the_land_the_player_the_spawn_and_the_time() {
    let home = homestead_home();
    let before = everything_in(&home.path("mc"));
    let report = run(&home, "import w mc").success();
    assert!(report.starts_with("Made \"w\" of 3 chunks of the overworld, 1 chunk of the Nether"), "{report}");
    assert_eq!(everything_in(&home.path("mc")), before);
    std::fs::remove_dir_all(home.path("mc")).unwrap();
    assert_eq!(home.exec("pos;mobs"), "4.5 4 5.5 90 -10; pig 12.5 4 12.5");
    assert!(home.exec("status").contains("time 18000"));
    assert_eq!(
        home.exec("contents 8 4 8;getblock -640 4 1120;top 100 100"),
        "0 diamond 12; 4 shulker_box 1; beacon; -65"
    );
    assert_eq!(home.exec("execute in the_end run getblock 1 4 1;light 12 4 2"), "end_stone; 15 13");
    let mut host = tuxel::host::Host::read_only(&home.saves(), "w").unwrap();
    let player = host.join(tuxel::host::LOCAL_PLAYER).unwrap();
    let inventory = &host.sim.player(player).inventory;
    let held = [inventory.slots[0], inventory.slots[20], inventory.armor[0]]
        .map(|slot| slot.map(|stack| (stack.item.name.as_str(), stack.count)));
    assert_eq!(held, [Some(("iron_pickaxe", 1)), Some(("oak_log", 33)), Some(("iron_helmet", 1))]);
    assert_eq!(host.sim.start.0.to_array(), [20.5, 4.0, 3.5]);
    assert_eq!(home.exec("setblock 4 4 4 dirt;tick 100;getblock 4 4 4;pos"), "dirt; 4.5 4 5.5 90 -10");
    home.assert_whole();
}

#[test]
fn a_button_in_a_world_comes_up_at_its_saved_tick() {
    for version in [V1_16, V1_21] {
        let tick = nbt!({ "i": "minecraft:stone_button", "x": 2, "y": 4, "z": 2, "t": 5, "p": 0 });
        let land = Chunk::land(0, 0, version).set([2, 4, 2], "stone_button[face=floor,powered=true]");
        let home = Home::default();
        homestead().chunks("region", &[Chunk { block_ticks: vec![tick], ..land }]).write(&home.path("mc"));
        run(&home, "import w mc").success();
        let down = "count 2 4 2 2 4 2 stone_button[powered=true]";
        assert_eq!(home.exec(&format!("tick 12; {down}; tick 4; {down}")), "1; 0", "{version}");
    }
}

#[test]
fn another_player_can_be_chosen_and_is_in_their_dimension() {
    let home = homestead_home();
    run(&home, "import w mc --player Alec").fails_with("alex");
    assert!(run(&home, "import w mc --player ALEX --mode creative").success().contains("Alex's place and items"));
    let status = home.exec("status;pos");
    assert!(
        status.contains("dimension the_nether") && status.contains("creative") && status.ends_with("3.5 4 3.5 90 -10")
    );
}

#[test]
fn an_import_can_be_limited_to_an_area_or_a_dimension() {
    let home = homestead_home();
    let made = |name: &str, options: &str| run(&home, &format!("import {name} mc {options}")).success();
    assert!(made("a", "--radius 4").contains("of 1 chunk of the overworld"));
    assert!(made("b", "--dimension the_end").contains("of 1 chunk of the End\n"));
    assert!(made("w", "--from 31 15 --to 17 3").contains("of 1 chunk of the overworld\n"));
    assert_eq!(home.exec("top 15 0;top 16 0;pos"), "-65; 3; 20.5 4 3.5 180 0");
    run(&home, "import c mc --from 500 500 --to 600 600").fails_with("no finished chunk in that area");
    run(&home, "import c mc --at 0 0 0").fails_with("are for a build");
    run(&home, "import c mc --seed 4").fails_with("--seed");
    assert_eq!(home.saves().list().unwrap().len(), 3);
}

#[test]
fn a_name_that_exists_is_refused_and_its_world_is_untouched() {
    let home = Home::flat();
    homestead().write(&home.path("mc"));
    let before = everything_in(&home.path("saves"));
    run(&home, "import W mc").fails_with("there is already a world \"w\"");
    assert_eq!(everything_in(&home.path("saves")), before);
}

#[test]
#[cfg(target_os = "linux")]
fn an_interrupted_import_leaves_nothing_behind() {
    use rustix::process::{Pid, Signal, kill_process};

    use crate::support::wait;

    let home = Home::default();
    let one = Chunk::land(0, 0, V1_21).stored(ZLIB);
    let full: Vec<_> = (0..1024).map(|index| Stored { x: index % 32, z: index / 32, ..one.clone() }).collect();
    Files::default().stored("region", &full).write(&home.path("mc"));
    for x in 1..2000 {
        std::fs::hard_link(home.path("mc/region/r.0.0.mca"), home.path(&format!("mc/region/r.{x}.0.mca"))).unwrap();
    }
    std::fs::create_dir(home.path("tmp")).unwrap();
    let before: Vec<_> = everything_in(home.0.path()).into_keys().collect();
    for signal in [Signal::INT, Signal::TERM, Signal::KILL] {
        let mut child = home.command(&["import", "w", "mc"]).env("TMPDIR", home.path("tmp")).spawn().unwrap();
        let bytes_read = || {
            let counts = std::fs::read_to_string(format!("/proc/{}/io", child.id())).unwrap();
            counts.split_whitespace().nth(1).unwrap().parse::<u64>().unwrap()
        };
        wait::until("some chunks to be read", || bytes_read() > 200_000);
        kill_process(Pid::from_child(&child), signal).unwrap();
        assert!(!wait::exit("the import", &mut child).success());
        assert_eq!(everything_in(home.0.path()).into_keys().collect::<Vec<_>>(), before);
    }
}

#[test]
fn what_a_kill_during_the_last_copy_leaves_is_removed_but_not_another_imports_work() {
    let home = homestead_home();
    let draft = Files::default().file("lock", "").file("world/world.sqlite", "half");
    draft.clone().within(".unfinished-killed").and(draft.within(".unfinished-busy")).write(&home.path("saves"));
    let lock = std::fs::File::open(home.path("saves/.unfinished-busy/lock")).unwrap();
    lock.lock().unwrap();
    run(&home, "import w mc").success();
    assert!(!home.path("saves/.unfinished-killed").exists() && home.path("saves/.unfinished-busy/world").exists());
}

#[test]
fn the_game_rules_come_along_except_that_fire_spreads() {
    let home = Home::default();
    let level = nbt!({ "GameRules": { "keepInventory": "true", "doFireTick": "true" } });
    Files::default().level(level).chunks("region", &[Chunk::land(0, 0, V1_21)]).write(&home.path("map"));
    home.run(&["import", "w", "map"]).success();
    assert_eq!(home.exec("gamerule keepInventory; gamerule doFireTick"), "true; false");
}
