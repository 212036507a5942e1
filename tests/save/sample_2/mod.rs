//! The frozen worlds of format 2 open whole, and between them have every kind of thing that is saved.

mod contents;
mod making;

use std::collections::BTreeSet;
use std::fmt::Debug;
use std::fs;
use std::path::Path;

use tuxel::host::{Host, HostMode};
use tuxel::save::{Journal, RecordKey};
use tuxel::sim::{EntityKind, Player};
use tuxel::space::DimensionId::{self, End, Nether, Overworld};
use tuxel::space::{BlockPos, ColumnPos, GlobalPos};
use tuxel::world::Column;

use crate::support::home::{FORMAT_2, Home};
use crate::support::operator::Operator;

fn frozen(name: &str) -> Home {
    Home::copy_of(&Path::new(FORMAT_2).join(name))
}

fn check_sample(home: &Home) {
    assert_eq!(
        home.run(&["check", "w"]).success(),
        "w is whole (changed chunks: 5, players: 4)\nunreadable records that were replaced, with their old bytes kept: 1\n"
    );
    check_records(home);
    check_sim(home);
    check_commands(home);
}

fn check_records(home: &Home) {
    let store = home.saves().open_read_only(&"w".parse().unwrap()).unwrap();
    assert_eq!(store.members().unwrap(), contents::members());
    assert_eq!(*store.require::<Journal>(&RecordKey::Journal("ann".into())).unwrap(), contents::journal());
    for name in contents::GUESTS {
        let guest = *store.require::<Player>(&RecordKey::Player(name.into())).unwrap();
        let mut expected = guest.clone();
        contents::equip(&mut expected);
        assert_eq!(guest, expected);
    }
}

fn check_sim(home: &Home) {
    let mut host = Host::read_only(&home.saves(), "w").unwrap();
    assert_eq!((&host.sim.portals, host.sim.options), (&contents::portals(), contents::OPTIONS));
    assert_eq!(host.markers(Nether), [("Way home".to_owned(), BlockPos::new(1, -2, 3))]);
    assert_eq!(host.sim.dimensions[End].tickets, [ColumnPos::new(0, 0)]);
    assert_eq!(DimensionId::ALL.map(|id| host.sim.dimensions[id].schedule.game_time()), [411, 22, 33]);

    let source = host.chunk_source(Overworld);
    let found = source.chunk_entities(contents::COLUMN).unwrap();
    let at = contents::ENTITY_POSITION;
    assert!(found.entities.iter().all(|(_, entity)| (entity.age, entity.body.position) == (12, at)));
    assert_eq!(found.entities.into_iter().map(|(_, entity)| entity.kind).collect::<Vec<_>>(), contents::entities());
    assert_eq!(found.updates, contents::updates());

    host.load(Overworld, [contents::COLUMN]);
    let world = &host.sim.dimensions[Overworld].world;
    for (pos, state, block_entity) in contents::block_entities() {
        assert_eq!((world.get(pos), world.block_entity(pos)), (state, Some(&block_entity)));
    }
}

fn check_commands(home: &Home) {
    let mut operator = Operator::of(Host::read_only(&home.saves(), "w").unwrap());
    assert_eq!(operator.run("seed; pos; inventory"), "-7; 4.5 4 5.5 90 -10; iron_helmet 1; iron_pickaxe 1; oak_log 33");
    assert!(operator.run("status").contains("weather thunder; day 3; time 18000; ticks 1234"));
    assert_eq!(
        operator.run("contents 8 4 8; mobs; biome 0 0"),
        "0 diamond 12; 4 shulker_box 1; pig 12.5 4 12.5; plains"
    );
    assert_eq!(operator.run("getblock 0 -64 0; getblock 0 319 0"), "bedrock; glass");
    assert_eq!(operator.run("getblock 3 9 3; getblock 4 9 3"), "somemod:pipe[axis=x]; lost_block[size=2]");
    assert_eq!(operator.run("execute in the_end run getblock 1 4 1"), "end_stone");

    let in_nether = "execute in the_nether run getblock 1 4 1";
    assert_eq!(operator.run(&format!("{in_nether}; redo; {in_nether}; undo")), "netherrack; gold_block");
    let spilled = |operator: &Operator| {
        let entities = operator.host.sim.dimensions[Overworld].entities.values();
        entities.filter(|entity| matches!(entity.kind, EntityKind::Item { .. })).count()
    };
    assert_eq!((operator.run("getblock 9 4 8").as_str(), spilled(&operator)), ("air", 2));
    assert_eq!((operator.run("undo; contents 9 4 8").as_str(), spilled(&operator)), ("0 bread 5", 0));
    let frames = |operator: &Operator| {
        operator.host.sim.dimensions[Overworld].entities.values().filter(|entity| entity.kept().is_some()).count()
    };
    assert_eq!((operator.run("contents 1 8 1").as_str(), frames(&operator)), ("0 iron_sword 1", 1));
    assert_eq!((operator.run("undo; getblock 1 8 1").as_str(), frames(&operator)), ("air", 0));
    assert_eq!((operator.run("redo; contents 1 8 1").as_str(), frames(&operator)), ("0 iron_sword 1", 1));
}

fn check_packed(home: &Home) {
    assert_eq!(home.run(&["packs", "w"]).success(), "moor-pack\n");
    let outcome = home.attempt("inventory; getblock 0 200 0; getblock 5000 200 0");
    assert_eq!(outcome.out, "diamond 3\nglass\npeat\n");
    assert!(outcome.err.contains("Took in the changes"), "{outcome:?}");
    home.assert_whole();

    let store = home.saves().open_read_only(&"w".parse().unwrap()).unwrap();
    let era = |x| store.known_era(&RecordKey::region_of(Overworld, ColumnPos::of_block(x, 0))).unwrap().0;
    assert_eq!([era(0), era(5000)], [0, 1]);
    let list = store.pack_list().unwrap();
    assert_eq!((list.packs, list.past.into_values().collect()), (vec![0], vec![vec![]]));
}

#[test]
fn the_frozen_worlds_hold_what_was_put_in_them() {
    check_sample(&frozen("sample"));
    check_packed(&frozen("packed"));
}

#[test]
fn the_sample_is_the_same_after_it_has_been_loaded_and_saved_again() {
    let home = frozen("sample");
    let mut host = Host::open(&home.saves(), "w", HostMode::Batch).unwrap();
    for name in contents::GUESTS {
        host.join(name).unwrap();
    }
    host.load(Overworld, [contents::COLUMN]);
    let (world, pos) = (&mut host.sim.dimensions[Overworld].world, contents::COLUMN.origin().offset(0, 30, 0));
    for block in ["dirt", "air"] {
        world.set(pos, world.content.parse_state(block).unwrap());
    }
    host.save_now().unwrap();
    drop(host);
    check_sample(&home);
}

#[test]
fn the_worlds_made_today_hold_the_same() {
    let made = [("sample", making::sample(), check_sample as fn(&Home)), ("packed", making::packed(), check_packed)];
    for (name, home, check) in made {
        check(&Home::copy_of(&home.path("saves/w")));
        if std::env::var_os("TUXEL_REMAKE").is_some() {
            making::freeze(&home, &Path::new(FORMAT_2).join(name));
        }
    }
}

/// The variants of an enum of the game, read from its source so that no list here can fall behind.
fn variants(name: &str) -> BTreeSet<String> {
    fn find(folder: &Path, heading: &str) -> Option<String> {
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).find_map(|path| match path.is_dir() {
            true => find(&path, heading),
            false => Some(fs::read_to_string(path).ok()?.split_once(heading)?.1.split_once("\n}")?.0.to_owned()),
        })
    }
    let body = find(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &format!("pub enum {name} {{")).unwrap();
    let lines = body.lines().filter_map(|line| line.strip_prefix("    "));
    lines.filter(|line| line.starts_with(char::is_uppercase)).map(first_word).collect()
}

fn first_word(text: &str) -> String {
    text.chars().take_while(|symbol| symbol.is_alphanumeric()).collect()
}

#[track_caller]
fn assert_has_every(name: &str, values: impl IntoIterator<Item = impl Debug>) {
    let found: BTreeSet<String> = values.into_iter().map(|value| first_word(&format!("{value:?}"))).collect();
    assert_eq!(found, variants(name), "the frozen worlds must have every kind of {name}: see their README.md");
}

#[test]
fn the_frozen_worlds_have_every_kind_of_record_entity_and_block_entity() {
    let (sample, packed) = (frozen("sample"), frozen("packed"));
    let keys = |home: &Home| home.rows().into_iter().filter_map(|(table, name, _)| RecordKey::parse(&table, &name));
    assert_has_every("RecordKey", keys(&sample).chain(keys(&packed)));
    assert_has_every(
        "DimensionId",
        keys(&sample).filter_map(|key| if let RecordKey::Chunk(id, _) = key { Some(id) } else { None }),
    );

    let source = Host::read_only(&sample.saves(), "w").unwrap().chunk_source(Overworld);
    let column: Column = source.saved(contents::COLUMN).unwrap();
    assert_has_every("BlockEntity", column.view().chunks().flat_map(|(_, chunk)| chunk.block_entities.values()));

    let saved = source.chunk_entities(contents::COLUMN).unwrap();
    let entities = || saved.entities.iter().map(|(_, entity)| entity);
    assert_has_every("TickPriority", saved.updates.iter().map(|update| update.priority));
    assert_has_every("EntityKind", entities().map(|entity| &entity.kind));
    assert_has_every("Payload", entities().filter_map(|entity| Some(entity.projectile()?.payload)));
    assert_has_every("DragonPhase", entities().filter_map(|entity| Some(entity.mob()?.dragon.phase)));
    let shooter = |kind: &EntityKind| if let EntityKind::Arrow { shooter, .. } = *kind { Some(shooter) } else { None };
    assert_has_every("Shooter", entities().filter_map(|entity| shooter(&entity.kind)));

    let store = sample.saves().open_read_only(&"w".parse().unwrap()).unwrap();
    let arrival =
        |name: &str| store.require::<Player>(&RecordKey::Player(name.into())).unwrap().travel.arrival.unwrap();
    assert_has_every("Arrival", contents::GUESTS.map(arrival));
}

fn place(dimension: DimensionId, x: i32, y: i32, z: i32) -> GlobalPos {
    GlobalPos { dimension, pos: BlockPos::new(x, y, z) }
}
