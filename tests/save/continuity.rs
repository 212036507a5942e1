use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tuxel::host::{Creation, Host, HostMode};
use tuxel::save::{Level, RecordKey, Saved, Seed};
use tuxel::space::DimensionId::Overworld;
use tuxel::space::{ColumnPos, LocalPos, PerDimension};

use crate::support::home::Home;
use crate::support::operator::Operator;

const BUSY: [&str; 16] = [
    "time set night",
    "fill ~3 ~6 ~-20 ~4 ~9 ~20 sand",
    "setblock ~-4 ~5 ~ water",
    "setblock ~-7 ~5 ~2 lava",
    "summon tnt ~14 ~2 ~9",
    "summon zombie ~-9 ~3 ~-9",
    "summon pig ~6 ~3 ~-6",
    "give oak_log 9",
    "tick 7",
    "dig ~1 ~-1 ~",
    "tp ~ ~9 ~",
    "tick 25",
    "craft oak_planks",
    "tp ~90 63 ~",
    "tick 40",
    "tp ~-90 ~ ~",
];

/// All that the simulation holds round the player, in the form that it is saved in.
fn state(operator: &mut Operator) -> Vec<Vec<u8>> {
    fn bytes(value: &impl Saved) -> Vec<u8> {
        bincode::serde::encode_to_vec(value.record(tuxel::content::Content::builtin()), bincode::config::standard())
            .unwrap()
    }
    let area: Vec<ColumnPos> = ColumnPos::containing(operator.host.sim.start.0).square(12).collect();
    operator.host.load(Overworld, area.iter().copied());
    let sim = &operator.host.sim;
    let chunks = area.iter().map(|&pos| bytes(&sim.dimensions.overworld.world.column(pos).unwrap().to_column()));
    let light = area.iter().map(|&pos| {
        let column = sim.dimensions.overworld.world.column(pos).unwrap();
        column
            .chunks()
            .flat_map(|(_, chunk)| LocalPos::all().flat_map(|local| chunk.light(local).0.to_le_bytes()))
            .collect()
    });
    let chunk_entities =
        sim.dimensions.overworld.chunk_entities().into_values().map(|chunk_entities| bytes(&chunk_entities));
    [
        bytes(&Level::of(sim, &PerDimension::from_fn(|id| operator.host.markers(id).to_vec()))),
        bytes(sim.player(operator.player)),
    ]
    .into_iter()
    .chain(chunk_entities)
    .chain(chunks)
    .chain(light)
    .collect()
}

#[test]
fn saving_and_loading_in_mid_run_changes_nothing_that_follows() {
    let (home, mut rng) = (Home::default(), ChaCha8Rng::seed_from_u64(3));
    let saves = home.saves();
    let creation = Creation { seed: Some(Seed(42)), ..Creation::default() };
    let mut steady = Operator::of(Host::scratch(saves.content().unwrap(), creation, HostMode::Batch).unwrap());
    let mut broken = Operator::of(Host::create(&saves, "w", creation, HostMode::Batch).unwrap());
    for line in BUSY.into_iter().chain(["tick 61"; 8]) {
        assert_eq!(steady.run(line), broken.run(line), "{line}");
        if rng.random_bool(0.6) {
            broken.host.save_now().unwrap();
            drop(broken);
            broken = Operator::of(Host::open(&saves, "w", HostMode::Batch).unwrap());
        }
    }
    assert_eq!(steady.host.sim.player(steady.player), broken.host.sim.player(broken.player));
    let differences = state(&mut steady).into_iter().zip(state(&mut broken)).position(|(a, b)| a != b);
    assert_eq!(differences, None);
    assert!(saves.open_read_only(&"w".parse().unwrap()).unwrap().get::<Level>(&RecordKey::Level).unwrap().ticks > 400);
}
