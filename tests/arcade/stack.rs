//! The falling pieces, as scenes. A scene is the bottom of the well: `#` has locked, `o` falls and `:` is its ghost.

use std::collections::BTreeSet;

use glam::ivec2;
use tuxel::arcade::stack::Move::{self, *};
use tuxel::arcade::stack::{CLEAR_DELAY, LOCK_DELAY, Piece, Tetromino, WIDTH, Well, WellRow};
use tuxel::sim::GameRng;

fn well(scene: &[&str], pieces: &[Tetromino]) -> Well {
    let row =
        |text: &&str| -> WellRow { std::array::from_fn(|x| (text.as_bytes()[x] == b'#').then_some(Tetromino::O)) };
    Well::with(scene.iter().rev().map(row).collect(), pieces, 0)
}

fn scene(well: &Well, height: i32) -> Vec<String> {
    let covers = |piece: Option<Piece>, at| piece.is_some_and(|piece| piece.squares().contains(&at));
    let symbol = |at| match () {
        _ if well.get(at).is_some() => '#',
        _ if covers(well.piece(), at) => 'o',
        _ if covers(well.ghost(), at) => ':',
        _ => '.',
    };
    (0..height).rev().map(|y| (0..WIDTH).map(|x| symbol(ivec2(x, y))).collect()).collect()
}

fn play(well: &mut Well, moves: &[(Move, usize)]) {
    moves.iter().for_each(|&(wish, times)| (0..times).for_each(|_| well.play(wish)));
}

fn run(well: &mut Well, ticks: u32) {
    (0..ticks).for_each(|_| well.tick());
}

#[test]
fn the_ghost_shows_where_a_hard_drop_lands() {
    let mut well = well(&["....#....."], &[Tetromino::T, Tetromino::I]);
    assert_eq!(
        (scene(&well, 3), well.next()),
        (["....:.....", "...:::....", "....#....."].map(String::from).into(), Tetromino::I)
    );
    well.play(HardDrop);
    assert_eq!(scene(&well, 4), ["...::::...", "....#.....", "...###....", "....#....."]);
    assert_eq!(well.score, 2 * 17);
}

#[test]
fn a_turn_kicks_off_the_wall() {
    let mut well = well(&[], &[Tetromino::I]);
    play(&mut well, &[(Clockwise, 1), (Left, 9), (SoftDrop, 20)]);
    assert_eq!(scene(&well, 4), ["o........."; 4]);
    well.play(Clockwise);
    assert_eq!(scene(&well, 3), ["..........", "oooo......", "::::......"]);
}

#[test]
fn a_t_turns_in_under_an_overhang_and_the_rows_above_fall() {
    let mut well = well(&["####......", "###...####", "####.#####"], &[Tetromino::T, Tetromino::O]);
    play(&mut well, &[(Clockwise, 1), (SoftDrop, 20), (Clockwise, 1)]);
    assert_eq!(scene(&well, 3), ["####......", "###ooo####", "####o#####"]);
    run(&mut well, LOCK_DELAY + CLEAR_DELAY);
    assert_eq!(scene(&well, 2), ["....::....", "####::...."]);
    assert_eq!(well.lines, 2);
}

#[test]
fn a_piece_rests_before_it_locks_and_cannot_be_kept_moving_for_ever() {
    let mut well = well(&[], &[Tetromino::O]);
    play(&mut well, &[(SoftDrop, 20)]);
    for wish in [Left, Right].into_iter().cycle().take(16) {
        run(&mut well, LOCK_DELAY - 1);
        well.play(wish);
    }
    assert_eq!(scene(&well, 1), ["....oo...."]);
    well.tick();
    assert_eq!(scene(&well, 1)[0].replace(':', "."), "....##....");
}

#[test]
fn four_lines_score_most_and_ten_make_a_faster_level() {
    let ticks_to_fall = |well: &Well| {
        let mut well = well.clone();
        let first = well.piece();
        (1..).find(|_| (well.tick(), well.piece() != first).1).unwrap()
    };
    let mut well = well(&["#####.####"; 12], &[Tetromino::I; 4]);
    let slow = ticks_to_fall(&well);
    for _ in 0..3 {
        play(&mut well, &[(Clockwise, 1), (HardDrop, 1)]);
        run(&mut well, CLEAR_DELAY);
    }
    assert_eq!((well.lines, well.level(), well.score), (12, 2, 3 * (800 + 2 * 17)));
    assert!(ticks_to_fall(&well) < slow);
}

#[test]
fn a_piece_can_be_held_once() {
    let mut well = well(&[], &[Tetromino::S, Tetromino::Z, Tetromino::L]);
    play(&mut well, &[(Hold, 2)]);
    assert_eq!((well.held, well.piece().unwrap().shape), (Some(Tetromino::S), Tetromino::Z));
    play(&mut well, &[(HardDrop, 1), (Hold, 1)]);
    assert_eq!((well.held, well.piece().unwrap().shape), (Some(Tetromino::L), Tetromino::S));
}

#[test]
fn every_seven_pieces_are_one_of_each() {
    for seed in 0..20 {
        let mut well = Well::new(seed);
        let shapes: BTreeSet<_> = (0..7).map(|_| (well.piece().unwrap().shape, well.play(HardDrop)).0).collect();
        assert_eq!(shapes.len(), 7);
    }
}

#[test]
fn whatever_is_pressed_pieces_overlap_nothing_and_the_well_fills() {
    for seed in 0..40 {
        let (mut well, mut rng) = (Well::new(seed), GameRng::new(seed, 9));
        for _ in 0..20_000 {
            well.play([Left, Left, Right, Right, Clockwise, Counterclockwise, SoftDrop, Hold][rng.index(8)]);
            well.tick();
            let mut squares = well.piece().into_iter().flat_map(Piece::squares);
            assert!(squares.all(|at| (0..WIDTH).contains(&at.x) && at.y >= 0 && well.get(at).is_none()));
        }
        assert!(well.is_over());
    }
}
