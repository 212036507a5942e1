//! The score file.

use std::fs;
use std::sync::Arc;

use tempfile::TempDir;
use tuxel::arcade::scores::{HighScore, Measure, ScoreFile};

use crate::support::wait::Task;

fn record(measure: Measure) -> HighScore {
    HighScore { measure, details: "level 1".to_owned() }
}

fn scores() -> (TempDir, ScoreFile) {
    let folder = TempDir::new().unwrap();
    let scores = ScoreFile::in_folder(folder.path());
    (folder, scores)
}

fn best(scores: &ScoreFile, table: &str) -> Vec<String> {
    scores.read().unwrap().tables[table].iter().map(|record| record.measure.to_string()).collect()
}

#[test]
fn most_points_and_least_time_come_first_and_ten_are_kept() {
    let (_folder, scores) = scores();
    let add = |points| scores.add("stack", record(Measure::Points(points))).unwrap().place;
    assert_eq!([5, 9, 5, 2, 3, 4, 6, 7, 8, 2].map(add), [0, 0, 2, 3, 3, 3, 1, 1, 1, 9].map(Some));
    assert_eq!([2, 10].map(add), [None, Some(0)]);
    for time in [67_500, 9_000] {
        scores.add("maze 2x2", record(Measure::Milliseconds(time))).unwrap();
    }
    assert_eq!(best(&scores, "stack"), ["10", "9", "8", "7", "6", "5", "5", "4", "3", "2"]);
    assert_eq!(best(&scores, "maze 2x2"), ["0:09.0", "1:07.5"]);
}

#[test]
fn games_that_end_together_lose_nothing() {
    let (_folder, scores) = scores();
    let scores = Arc::new(scores);
    let add = |points| {
        let scores = Arc::clone(&scores);
        Task::spawn(move || scores.add("bricks", record(Measure::Points(points))).unwrap())
    };
    let games: Vec<_> = (0..10).map(add).collect();
    for game in games {
        game.join("a score to be added");
    }
    assert_eq!(best(&scores, "bricks").len(), 10);
}

#[test]
fn each_damaged_file_is_reported_and_set_aside_whole() {
    let (folder, scores) = scores();
    let damaged: [&[u8]; 5] = [b"", b"\xff\0", b"version = 1\n[[best.stack]]\npoi", b"version = 1\nbest = 3", b"a = 1"];
    for (number, bytes) in (1..).zip(damaged) {
        fs::write(scores.path(), bytes).unwrap();
        let leaderboard = if number % 2 == 0 { scores.read() } else { scores.add("stack", record(Measure::Points(1))) };
        assert!(leaderboard.unwrap().damage.unwrap().contains(&format!("damaged-{number}")));
    }
    for (number, bytes) in (1..).zip(damaged) {
        assert_eq!(fs::read(folder.path().join(format!("arcade-scores.toml.damaged-{number}"))).unwrap(), bytes);
    }
    assert_eq!(best(&scores, "stack"), ["1"]);
}

#[test]
fn a_newer_file_is_left_alone() {
    let (_folder, scores) = scores();
    fs::write(scores.path(), "version = 2").unwrap();
    let error = scores.add("stack", record(Measure::Points(1))).unwrap_err();
    assert!(format!("{error:#}").contains("newer version"));
    assert_eq!(fs::read_to_string(scores.path()).unwrap(), "version = 2");
}

#[test]
fn a_file_saved_by_an_editor_and_a_crashed_write_do_no_harm() {
    let (_folder, scores) = scores();
    let text = "\u{feff}version = 1\r\n\r\n[[best.stack]]\r\npoints = 7\r\ndetails = \"\\u001b[2J\"\r\n";
    fs::write(scores.path(), text).unwrap();
    fs::write(scores.path().with_extension("new"), "versi").unwrap();
    let leaderboard = scores.add("stack", record(Measure::Points(1))).unwrap();
    assert_eq!(leaderboard.tables["stack"][0].line(0), " 1.       7  ?[2J");
}
