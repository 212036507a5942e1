//! The real binary beside `termcraft-3d` and an earlier build, each played through a pseudo-terminal in the same run.
//!
//! `TUXEL_RIVAL` names the rival's program and `TUXEL_BASELINE` the earlier build. Either may be left out. Any arguments
//! choose the rows whose names are exactly those. CPU and memory are read from `/proc`, so it needs Linux.

#[cfg(unix)]
#[path = "../../tests/support/emulator.rs"]
mod emulator;
#[cfg(unix)]
mod entrants;
#[cfg(unix)]
mod measures;
#[cfg(unix)]
#[path = "../support/memory.rs"]
mod memory;
#[cfg(unix)]
#[path = "../../tests/support/pty.rs"]
mod pty;

#[cfg(unix)]
fn main() {
    const SEEDS: [&str; 5] = ["42", "7", "41", "51", "57"];
    let chosen: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect();
    let mut entrants = entrants::all();
    entrants.retain(|entrant| chosen.is_empty() || chosen.iter().any(|name| name == entrant.name));

    // The entrants take turns, so that a slow minute of the machine falls on them all.
    let rounds = SEEDS.map(|seed| entrants.iter().map(|entrant| measures::take(entrant, seed)).collect::<Vec<_>>());
    println!("{:16}{}", "", measures::COLUMNS.map(|name| format!("{name:>10}")).concat());
    for (index, entrant) in entrants.iter().enumerate() {
        print!("{:16}", entrant.name);
        for column in 0..measures::COLUMNS.len() {
            print!("{:>10.2}", measures::median(rounds.iter().map(|round| round[index][column]).collect()));
        }
        println!();
    }
}

#[cfg(not(unix))]
fn main() {
    eprintln!("this benchmark needs Linux");
}
