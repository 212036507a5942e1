//! The maze by property, as printed, and walked.

use std::collections::BTreeMap;

use tuxel::arcade::GameKind;
use tuxel::arcade::maze::MazeLayout;
use tuxel::config::Settings;
use tuxel::sim::GameRng;
use tuxel::term::Key;

use crate::arcade::rig::Rig;

/// North, east, south and west.
const WAYS: [(isize, isize); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

/// Checks that the floor of a printed maze is a tree within a closed border, and returns the ways from `S` to `E`.
pub fn solve(text: &str, rows: usize, columns: usize) -> Vec<usize> {
    let lines: Vec<&[u8]> = text.lines().map(str::as_bytes).collect();
    assert!(lines.len() == 2 * rows + 1 && lines.iter().all(|line| line.len() == 2 * columns + 1));
    assert!(text.chars().all(|symbol| "# SE\n".contains(symbol)));
    let find = |symbol| {
        assert_eq!(text.matches(symbol).count(), 1);
        let index = text.find(symbol).unwrap();
        (index % (2 * columns + 2), index / (2 * columns + 2))
    };
    let step =
        |(x, y): (usize, usize), way: usize| (x.wrapping_add_signed(WAYS[way].0), y.wrapping_add_signed(WAYS[way].1));
    let (start, mut at) = (find('S'), find('E'));
    let (mut reached, mut open) = (BTreeMap::from([(start, (4, 0))]), vec![start]);
    while let Some(square) = open.pop() {
        assert!((1..2 * columns).contains(&square.0) && (1..2 * rows).contains(&square.1), "the border is open");
        let (came, steps) = reached[&square];
        for way in (0..4).filter(|&way| way != came ^ 2 && lines[step(square, way).1][step(square, way).0] != b'#') {
            assert!(reached.insert(step(square, way), (way, steps + 1)).is_none(), "there is a loop");
            open.push(step(square, way));
        }
    }
    assert_eq!(reached.keys().filter(|(x, y)| x % 2 == 1 && y % 2 == 1).count(), rows * columns);
    assert_eq!(reached.len(), text.matches([' ', 'S', 'E']).count());
    let apart = |(x, y): (usize, usize)| x.abs_diff(start.0).pow(2) + y.abs_diff(start.1).pow(2);
    assert!(reached.keys().all(|&square| apart(square) <= 4 * apart(at)), "the exit is distant");
    let mut ways = Vec::new();
    while at != start {
        ways.push(reached[&at].0);
        at = step(at, reached[&at].0 ^ 2);
    }
    ways.reverse();
    ways
}

#[test]
fn every_cell_is_reached_by_exactly_one_path() {
    let mut rng = GameRng::new(1, 0);
    let sizes: Vec<_> = (0..200).map(|_| (rng.within(2..=24) as u16, rng.within(2..=24) as u16)).collect();
    for (seed, (rows, columns)) in (-9..).zip(sizes.into_iter().chain([(2, 2), (2, 500), (500, 2), (500, 500)])) {
        let plan = MazeLayout::new(rows, columns, seed);
        assert_eq!(solve(&plan.to_string(), rows.into(), columns.into()).len(), plan.shortest as usize);
    }
}

#[test]
fn the_seed_decides_the_maze_and_its_start() {
    assert_eq!(MazeLayout::new(9, 9, 5).to_string(), MazeLayout::new(9, 9, 5).to_string());
    assert!((0..20).any(|seed| MazeLayout::new(9, 9, seed).start != MazeLayout::new(9, 9, 0).start));
}

#[test]
fn from_above_a_tap_is_a_step_and_the_exit_wins() {
    let ways = solve(&MazeLayout::new(12, 20, 3).to_string(), 12, 20);
    let mut rig = Rig::flat(GameKind::Maze { rows: 12, columns: 20 }, 3);
    assert!(!rig.screen().contains("E!") && rig.screen().matches("TT").count() < 60, "only what has been seen");
    for &way in &ways {
        rig.tap([Key::Up, Key::Char('d'), Key::Char('s'), Key::Left][way], 50);
    }
    rig.expect("You win!");
    rig.expect(&format!("{0} steps, shortest {0}, seed 3", ways.len()));
    assert_eq!(rig.scores.read().unwrap().tables["maze 12x20"].len(), 1);
}

#[test]
fn in_first_person_a_tap_turns_a_quarter() {
    let ways = solve(&MazeLayout::new(4, 4, 8).to_string(), 4, 4);
    let mut rig = Rig::new(Settings::default(), Some((GameKind::Maze { rows: 4, columns: 4 }, 8)));
    for (&facing, &way) in ways[..1].iter().chain(&ways).zip(&ways) {
        if way != facing {
            rig.tap(if way == (facing + 1) % 4 { Key::Right } else { Key::Left }, 20);
        }
        rig.tap(Key::Char('w'), 50);
    }
    rig.expect("You win!");
}

#[test]
fn hedges_cannot_be_dug_jumped_or_flown_over() {
    let plan = MazeLayout::new(5, 5, 1);
    let wall = (0..4).find(|&way| plan.is_wall(plan.start + glam::ivec2(WAYS[way].0 as i32, WAYS[way].1 as i32)));
    let mut rig = Rig::flat(GameKind::Maze { rows: 5, columns: 5 }, 1);
    for key in "?f g r ?f ?".chars() {
        rig.tap(Key::Char(if key == '?' { ['w', 'd', 's', 'a'][wall.unwrap()] } else { key }), 50);
    }
    rig.expect("Steps 0");
}
