//! What comes of a build once it is in a world, and what import and export say of it.

use std::fs;

use fastnbt::{Value, nbt};
use flate2::read::GzDecoder;
use tuxel::exchange::Format;

use crate::exchange::binary::{export, import};
use crate::exchange::files::*;
use crate::exchange::schematics::block_entities;
use crate::support::home::Home;
#[cfg(unix)]
use crate::support::wait;

#[test]
fn a_plant_grows_however_it_got_there() {
    let farm = [
        "water",
        "farmland[moisture=7]",
        "sand",
        "air",
        "air",
        "dirt",
        "air",
        "wheat",
        "sugar_cane",
        "air",
        "air",
        "oak_sapling",
    ];
    for (edit, z) in [("", 8), ("clone 0 3 8 5 4 8 0 3 20", 20), ("fill 0 3 8 5 4 8 stone; undo", 8), ("undo; redo", 8)]
    {
        let home = Home::flat();
        import(&home, "farm.schem", &packed(&sponge(2, [6, 2, 1], &farm, vec![])), "--at 0 3 8 --no-air").success();
        let grown = home.exec(&format!("{edit}; tick 30000; getblock 1 4 {z}; getblock 2 6 {z}; getblock 5 4 {z}"));
        assert_eq!(grown, "wheat[age=7]; sugar_cane; oak_log[axis=y]", "{edit}");
    }
}

#[test]
fn a_button_comes_up_at_its_saved_tick_or_else_in_its_usual_time() {
    let region =
        || litematica_region([0; 3], [2, 1, 1], &["stone_button[face=floor,powered=true]", "redstone_lamp[lit=true]"]);
    let saved = with(region(), "PendingBlockTicks", nbt!([{ "x": 0, "y": 0, "z": 0, "Time": 5, "Priority": 0 }]));
    for (region, ticks) in [(saved, 15), (region(), 60)] {
        let home = Home::flat();
        import(&home, "a.litematic", &packed(&litematica(vec![region])), "--at 2 4 2").success();
        let down = "count 2 4 2 2 4 2 stone_button[powered=true]";
        let script = format!("tick {}; {down}; tick 2; {down}; tick 20; getblock 3 4 2", ticks - 1);
        assert_eq!(home.exec(&script), "1; 0; redstone_lamp[lit=false]");
    }
}

#[test]
fn a_structure_void_leaves_what_is_there() {
    let home = Home::flat();
    let report = import(&home, "a.schem", &row(&["structure_void", "air", "stone"], vec![]), "--at 0 3 0").success();
    assert!(report.starts_with("Placed 1 blocks"));
    assert_eq!(home.exec("getblock 0 3 0; getblock 1 3 0"), "grass_block; air");
}

#[test]
fn an_import_says_what_it_leaves_out() {
    let block_entities = vec![
        nbt!({ "Pos": [I; 0, 0, 0], "Items": [{ "Slot": 5_i8, "id": "minecraft:coal", "count": 1 }] }),
        nbt!({ "Pos": [I; 1, 0, 0], "Delay": 20 }),
    ];
    let blocks = ["hopper", "stone[polish=high]", "oak_slab[waterlogged=true]"];
    let root =
        with(sponge(2, [3, 1, 1], &blocks, block_entities), "Entities", nbt!([{ "Id": "pig" }, { "Id": "cow" }]));
    let report =
        import(&Home::flat(), "a.schem", &packed(&with(root, "BiomeData", nbt!([B; 0]))), "--at 0 4 0").success();
    let expected = "\
Left out, since there is no place for them:
       3 biomes of columns
       2 entities with no usable id or position
       1 block entities of blocks that have none in Minecraft
       1 stacks in slots that their containers lack
       1 values of the property `polish`
";
    assert!(report.ends_with(expected), "{report}");
}

#[test]
fn an_export_says_what_it_leaves_out() {
    let home = Home::flat();
    home.exec("summon pig 1.5 4 1.5; summon pig 9 4 9; setblock 0 4 0 stone_button[face=floor]; use 0 4 0");
    let [schem, vox] =
        ["schem", "vox"].map(|format| export(&home, &format!("a.{format} --from 0 4 0 --to 2 4 2")).success());
    assert!(
        schem.ends_with(" 1 entities, such as mobs and dropped items\n       1 pending ticks of circuits\n"),
        "{schem}"
    );
    assert!(vox.contains(" 1 shapes of blocks that are not cubes"), "{vox}");
}

#[test]
fn an_exported_loot_chest_holds_what_a_player_would_find() {
    let home = Home::flat();
    import(
        &home,
        "a.schem",
        &row(&["chest"], vec![nbt!({ "Pos": [I; 0, 0, 0], "LootTable": "tuxel:dungeon" })]),
        "--at 1 4 1",
    )
    .success();
    let exported = || {
        export(&home, "out.schem --force --from 1 4 1 --to 1 4 1").success();
        block_entities(&read(Format::Sponge, &fs::read(home.path("out.schem")).unwrap())).remove(0)
    };
    let unopened = exported();
    assert!(unopened.slots().iter().any(Option::is_some));
    home.exec("tick 100; use 1 4 1");
    assert_eq!(exported(), unopened);
}

#[test]
fn exported_leaves_have_their_distance_from_a_log() {
    let home = Home::flat();
    home.exec("setblock 0 9 0 oak_log; fill 1 9 0 2 9 0 oak_leaves[persistent=false]; setblock 4 9 0 oak_leaves[persistent=true]");
    export(&home, "a.schem --from 0 9 0 --to 4 9 0").success();
    let root: std::collections::HashMap<String, Value> =
        fastnbt::from_reader(GzDecoder::new(fs::File::open(home.path("a.schem")).unwrap())).unwrap();
    let Value::Compound(palette) = &root["Palette"] else { panic!("there is no palette") };
    for (number, properties) in
        [(1, "distance=1,persistent=false"), (2, "distance=2,persistent=false"), (4, "distance=7,persistent=true")]
    {
        assert_eq!(palette[&format!("minecraft:oak_leaves[{properties},waterlogged=false]")], Value::Int(number));
    }
}

#[test]
fn an_export_replaces_a_file_only_with_force() {
    let home = Home::flat();
    fs::write(home.path("a.schem"), "mine").unwrap();
    export(&home, "a.schem --from 0 0 0 --to 1 1 1").fails_with("it exists already; --force replaces it");
    assert_eq!(fs::read(home.path("a.schem")).unwrap(), b"mine");
    export(&home, "a.schem --from 0 0 0 --to 1 1 1 --force").success();
    assert_eq!(read(Format::Sponge, &fs::read(home.path("a.schem")).unwrap()).count(), 8);
}

#[cfg(unix)]
#[test]
fn the_exit_status_says_whether_an_interrupted_import_made_its_world() {
    use rustix::process::{Pid, Signal, kill_process};

    let home = Home::default();
    fs::write(home.path("a.schem"), packed(&sponge(2, [200, 1, 200], &["stone"; 40_000], vec![]))).unwrap();
    let start = |world: &str| home.spawn(&["import", world, "a.schem", "--terrain", "flat", "--at", "0", "4", "0"]);
    let began = std::time::Instant::now();
    assert!(wait::exit("the import", &mut start("whole")).success());
    let whole = began.elapsed();
    for step in 0..12 {
        let mut child = start(&format!("w{step}"));
        std::thread::sleep(whole * step / 10);
        // The first signal must end the import, so it is not SIGINT, which a shell's background jobs ignore.
        kill_process(Pid::from_child(&child), if step % 2 == 0 { Signal::TERM } else { Signal::INT }).unwrap();
        assert_eq!(
            wait::exit("the interrupted import", &mut child).success(),
            home.database(&format!("w{step}")).exists()
        );
    }
    assert_eq!(fs::read_dir(home.path("saves")).unwrap().count(), home.saves().list().unwrap().len());
    assert!(!home.database("w0").exists());
}

#[cfg(target_os = "linux")]
#[test]
fn an_import_that_cannot_be_reported_has_still_succeeded() {
    let home = Home::flat();
    fs::write(home.path("a.schem"), row(&["stone"], vec![])).unwrap();
    let mut command = home.command(&["import", "w", "a.schem", "--at", "0", "9", "0"]);
    let child =
        command.stdout(fs::File::create("/dev/full").unwrap()).stderr(std::process::Stdio::piped()).spawn().unwrap();
    assert!(wait::finish("the import", child).status.success());
    assert_eq!(home.exec("getblock 0 9 0"), "stone");
}
