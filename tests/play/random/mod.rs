//! Random keys, clicks and commands, with a trip through a portal, a machine or a trade now and then.

mod errands;
mod session;

use tuxel::timing::TICKS_PER_SECOND;

use self::errands::ERRANDS;
use self::session::Session;

const MINUTE: u64 = 60 * TICKS_PER_SECOND as u64;

/// Plays for `minutes` of game time, with the next of the [`ERRANDS`] after each `pause` ticks, and then checks the save.
/// After each minute, `watch` is told how often each errand has come off.
fn play_at_random(seed: u64, minutes: u64, pause: u64, mut watch: impl FnMut(&Session, [u32; ERRANDS.len()])) {
    let mut session = Session::new(seed);
    let (mut done, mut turns) = ([0; ERRANDS.len()], (0..ERRANDS.len()).cycle());
    let mut next_errand = pause;
    for minute in 1..=minutes {
        while session.host().sim.ticks < minute * MINUTE {
            session.step_at_random();
            if session.host().sim.ticks >= next_errand {
                let turn = turns.next().unwrap();
                done[turn] += u32::from(errands::run(&mut session, ERRANDS[turn].1));
                next_errand = session.host().sim.ticks + pause;
            }
        }
        watch(&session, done);
    }
    session.finish();
}

fn describe(done: [u32; ERRANDS.len()]) -> String {
    ERRANDS.iter().zip(done).map(|((name, _), count)| format!("{count} {name}")).collect::<Vec<_>>().join(", ")
}

#[test]
fn a_few_minutes_of_random_play_use_portals_machines_and_trades_and_leave_a_whole_world() {
    let mut last = [0; ERRANDS.len()];
    play_at_random(1, 3, MINUTE / 6, |_, done| last = done);
    println!("{}", describe(last));
    assert!(!last.contains(&0));
}

/// The number in a file of `/proc` that is `index` words after the first word that ends with `label`.
#[cfg(target_os = "linux")]
fn proc_field(file: &str, label: &str, index: usize) -> u64 {
    let text = std::fs::read_to_string(file).unwrap();
    text.split_whitespace().skip_while(|word| !word.ends_with(label)).nth(index).unwrap().parse().unwrap()
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "takes minutes"]
fn soak_eight_hours_of_random_play_neither_panic_nor_grow() {
    use std::time::Duration;

    use crate::support::{rerun, wait};

    // The memory of the whole process is measured, so the test runs itself in a process with no other test.
    if std::env::var_os("IS_ALONE").is_none() {
        let mut command = std::process::Command::new(std::env::current_exe().unwrap());
        command.args(rerun("play::random::soak_eight_hours_of_random_play_neither_panic_nor_grow"));
        let mut child = command.env("IS_ALONE", "1").spawn().unwrap();
        assert!(wait::exit_within(Duration::from_secs(8 * 3600), "the soak", &mut child).success());
        return;
    }
    let cpu_seconds = |file| (proc_field(file, ")", 12) + proc_field(file, ")", 13)) as f64 / 100.0;
    let (mut peak, mut peaks) = (0, Vec::new());
    let (mut cpu_before, mut awake_before, mut done_before) = ([0.0; 2], 0, [0; ERRANDS.len()]);
    play_at_random(2, 8 * 60, MINUTE, |session, done| {
        peak = peak.max(proc_field("/proc/self/status", "VmRSS:", 1) / 1024);
        if !(session.host().sim.ticks / MINUTE).is_multiple_of(60) {
            return;
        }
        let cpu = ["/proc/thread-self/stat", "/proc/self/stat"].map(cpu_seconds);
        let in_hour = std::array::from_fn(|turn| done[turn] - done_before[turn]);
        println!(
            "hour {}: CPU {:.1} s on the loop and {:.1} s in all, {peak} MB at most, {} entities awake on average, {} loaded; {}",
            peaks.len() + 1,
            cpu[0] - cpu_before[0],
            cpu[1] - cpu_before[1],
            (session.awake_entity_ticks - awake_before) / (60 * MINUTE),
            session.host().sim.dimensions.values().map(|dimension| dimension.entities.len()).sum::<usize>(),
            describe(in_hour),
        );
        assert!(!in_hour.contains(&0));
        peaks.push(std::mem::take(&mut peak));
        (cpu_before, awake_before, done_before) = (cpu, session.awake_entity_ticks, done);
    });
    assert!(peaks[7] <= peaks[1] + peaks[1] / 5, "{peaks:?}");
}
