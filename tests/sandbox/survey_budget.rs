use std::thread;
use std::time::{Duration, Instant};

use tuxel::sandbox::SurveyBudget;

use crate::support::wait::Task;

const CHUNK: Duration = Duration::from_millis(2);

/// How many chunks each of `maps` maps surveys in ten seconds of a made-up clock, with a core for each.
fn chunks_surveyed(maps: usize) -> Vec<u32> {
    let (budget, start) = (SurveyBudget::default(), Instant::now());
    let mut next_turns = vec![start; maps];
    let mut chunks = vec![0; maps];
    loop {
        let map = (0..maps).min_by_key(|&map| next_turns[map]).unwrap();
        if next_turns[map] >= start + Duration::from_secs(10) {
            return chunks;
        }
        next_turns[map] = budget.charge(CHUNK, next_turns[map] + CHUNK);
        chunks[map] += 1;
    }
}

#[test]
fn any_number_of_maps_share_half_a_core_evenly() {
    for maps in [1, 2, 32] {
        let chunks = chunks_surveyed(maps);
        let work = CHUNK * chunks.iter().sum::<u32>();
        assert!((4.9..5.1).contains(&work.as_secs_f64()), "{maps} maps worked for {work:?}");
        assert!(chunks.iter().max().unwrap() - chunks.iter().min().unwrap() <= 2, "{chunks:?}");
    }
}

#[test]
fn throttled_threads_wait_for_their_turn() {
    let (budget, start) = (SurveyBudget::default(), Instant::now());
    let surveys = [(); 4].map(|()| {
        let mut survey = budget.clone().throttle(thread::sleep);
        Task::spawn(move || {
            for _ in 0..11 {
                survey(CHUNK);
            }
        })
    });
    for survey in surveys {
        survey.join("a throttled survey to end");
    }
    // The last chunk begins only when 37 or more have been paid for at 4 ms each, less 20 ms of burst.
    assert!(start.elapsed() >= Duration::from_millis(128), "{:?}", start.elapsed());
}
