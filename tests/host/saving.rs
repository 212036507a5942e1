use std::fs;
use std::time::Duration;

use tuxel::host::{AUTOSAVE, Host, HostMode, Notice};
use tuxel::space::ColumnPos;
use tuxel::space::DimensionId::Overworld;

use crate::support::home::Home;
use crate::support::operator::{FLAT, Operator};

fn playing(home: &Home) -> Operator {
    let mut operator = Operator::of(Host::create(&home.saves(), "w", FLAT, HostMode::Live).unwrap());
    operator.settle();
    operator
}

fn saved(home: &Home, script: &str) -> String {
    Operator::of(Host::read_only(&home.saves(), "w").unwrap()).run(script)
}

#[test]
fn it_saves_every_thirty_seconds_and_sleeps_between() {
    let home = Home::default();
    let mut operator = playing(&home);
    operator.run("fill -80 9 0 80 9 80 stone; give dirt 3");
    assert_eq!(operator.host.poll(operator.now + Duration::from_secs(29)), operator.now + AUTOSAVE);
    assert_eq!(saved(&home, "count -80 9 0 80 9 80; inventory"), "0");
    operator.now += AUTOSAVE;
    assert_eq!(operator.settle(), []);
    assert_eq!(saved(&home, "count -80 9 0 80 9 80; inventory"), "13041; dirt 3");
}

#[test]
fn nothing_is_written_when_nothing_changed() {
    let home = Home::default();
    let mut operator = playing(&home);
    operator.run("setblock 0 9 0 sand; summon tnt 9 4 9; save");
    let log = || fs::read(home.path("saves/w/world.sqlite-wal")).unwrap();
    let before = log();
    operator.host.save();
    assert_eq!(operator.settle(), [Notice::Saved]);
    assert!(log() == before && !before.is_empty());
}

#[test]
fn a_failed_save_is_told_and_the_next_has_it_all() {
    let home = Home::default();
    let mut operator = playing(&home);
    operator.run("setblock 0 9 0 stone; tp 900 4 0");
    fs::rename(home.path("saves"), home.path("unplugged")).unwrap();
    operator.host.save();
    assert!(matches!(&operator.settle()[..], [Notice::SaveFailed(cause)] if cause.contains("moved or deleted")));
    assert!(
        operator.host.save_now().is_err()
            && !operator.host.sim.dimensions.overworld.world.is_loaded(ColumnPos::default())
    );

    fs::rename(home.path("unplugged"), home.path("saves")).unwrap();
    operator.now += AUTOSAVE;
    assert_eq!(operator.settle(), [Notice::Saved]);
    assert_eq!(saved(&home, "getblock 0 9 0; pos"), "stone; 900 4 0 0 0");
}

#[test]
fn a_save_is_of_one_moment_although_it_takes_many_polls() {
    let home = Home::default();
    let mut operator = playing(&home);
    operator.run("fill -80 9 -80 80 9 80 stone");
    operator.host.save();
    // Each poll, a block leaves the first chunk to be packed and an item enters the inventory.
    for z in -80..-64 {
        operator.host.poll(operator.now);
        operator
            .host
            .sim
            .dimensions
            .overworld
            .world
            .set(tuxel::space::BlockPos::new(-80, 9, z), operator.host.sim.content().air());
        operator.run("give stone");
    }
    operator.settle();
    let counts = saved(&home, "count -80 9 -80 -80 9 -65; inventory").replace("stone ", "");
    assert_eq!(counts.split("; ").map(|count| count.parse::<u32>().unwrap()).sum::<u32>(), 16, "{counts}");
}

#[test]
fn a_reader_keeps_the_save_that_it_opened() {
    let home = Home::default();
    let mut operator = playing(&home);
    let mut reader = Operator::of(Host::read_only(&home.saves(), "w").unwrap());
    operator.run("setblock 0 9 0 stone; save");
    assert_eq!((reader.run("getblock 0 9 0"), saved(&home, "getblock 0 9 0")), ("air".into(), "stone".into()));
    assert!(reader.host.save_now().is_err());
}

#[test]
fn an_entity_that_has_moved_on_is_saved_once() {
    let home = Home::default();
    let mut operator = playing(&home);
    operator.run("summon oak_boat 1 4 1; save");
    let entities = &mut operator.host.sim.dimensions.overworld.entities;
    let boat = *entities.iter().next().unwrap().0;
    entities.get_mut(&boat).unwrap().body.position.x += 32.0;
    operator.run("save");
    drop(operator);
    let mut operator = Operator::of(Host::open(&home.saves(), "w", HostMode::Batch).unwrap());
    operator.host.load(Overworld, [ColumnPos::new(0, 0)]);
    assert_eq!(operator.host.sim.dimensions.overworld.entities.len(), 0);
    operator.host.load(Overworld, [ColumnPos::new(2, 0)]);
    assert_eq!(operator.host.sim.dimensions.overworld.entities.len(), 1);
}
