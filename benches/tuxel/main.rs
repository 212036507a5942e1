//! Benchmarks, each beside a baseline.

#[path = "../../tests/support/circuit.rs"]
mod circuit;
#[path = "../../tests/support/countryside.rs"]
mod countryside;
#[path = "../../tests/support/landscape.rs"]
mod landscape;
#[path = "../../tests/support/machines.rs"]
mod machines;
#[path = "../../tests/support/operator.rs"]
mod operator;
#[path = "../../tests/support/scene.rs"]
mod scene;
#[path = "../../tests/support/wait.rs"]
mod wait;

mod casting;
mod editing;
mod encoding;
mod from_above;
mod generation;
mod loading;
mod mobs;
mod redstone;
mod resting;
mod saving;
mod scaling;
mod sixel;

fn main() {
    divan::main();
}
