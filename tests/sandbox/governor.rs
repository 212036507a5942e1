use std::time::Duration;

use tuxel::config::EffectsLevel::{self, High, Low, Medium};
use tuxel::sandbox::EffectsGovernor;

/// The level after frames that take these milliseconds in turn, of 16 each.
fn after(governor: &mut EffectsGovernor, frames: usize, milliseconds: &[u64]) -> EffectsLevel {
    for &took in milliseconds.iter().cycle().take(frames) {
        governor.note_frame(Duration::from_millis(took), Duration::from_millis(16));
    }
    governor.level()
}

#[test]
fn slow_frames_shed_one_level_at_a_time_and_a_hiccup_sheds_none() {
    let mut governor = EffectsGovernor::default();
    assert_eq!(after(&mut governor, 300, &[3, 3, 90]), High);
    assert_eq!([30, 30, 30].map(|frames| after(&mut governor, frames, &[12])), [Medium, Low, Low]);
}

#[test]
fn effects_return_only_after_a_long_time_with_room_for_them() {
    let mut governor = EffectsGovernor::default();
    after(&mut governor, 60, &[12]);
    assert_eq!(after(&mut governor, 900, &[7]), Low);
    assert_eq!([270, 30, 300].map(|frames| after(&mut governor, frames, &[2])), [Low, Medium, High]);
}
