//! The paddle, the ball and the bricks, as scenes.

use glam::{DVec2, dvec2, ivec2};
use tuxel::arcade::bricks::{BRICK_WIDTH, Ball, Brick, Court, HEIGHT, LEVELS, PADDLE_TOP, PowerUp, WIDTH};
use tuxel::sim::GameRng;

fn scene(court: &Court, rows: i32) -> Vec<String> {
    let symbol = |x, row| match court.brick(ivec2(x * BRICK_WIDTH, HEIGHT - 1 - row)) {
        None => '.',
        Some(Brick::Colored(_)) => '0',
        Some(Brick::Hard) => '#',
        Some(Brick::Cracked) => '%',
    };
    (0..rows).map(|row| (0..WIDTH / BRICK_WIDTH).map(|x| symbol(x, row)).collect()).collect()
}

/// Runs until the ball has hit a brick or is lost.
fn throw(court: &mut Court, at: DVec2, heading: DVec2) {
    court.balls = vec![Ball { at, heading }];
    assert!((0..600).any(|_| court.tick()));
}

#[test]
fn a_brick_breaks_and_turns_the_ball_and_a_hard_one_takes_two_hits() {
    let mut court = Court::new(&[&["0000000000", "0#0......."]], 0);
    throw(&mut court, dvec2(4.5, 15.0), DVec2::Y);
    assert_eq!(scene(&court, 2), ["0000000000", "0%0......."]);
    assert_eq!(court.balls[0].heading, DVec2::NEG_Y);
    throw(&mut court, dvec2(4.5, 15.0), DVec2::Y);
    throw(&mut court, dvec2(12.0, 19.5), DVec2::NEG_X);
    assert_eq!(scene(&court, 2), ["0000000000", "0........."]);
    assert_eq!((court.balls[0].heading, court.score), (DVec2::X, 10 + 20 + 30));
}

#[test]
fn the_bounce_follows_where_the_ball_meets_the_paddle() {
    let bounce = |offset: f64| {
        let mut court = Court::new(&LEVELS, 0);
        court.balls = vec![Ball { at: dvec2(court.paddle + offset, PADDLE_TOP + 1.0), heading: DVec2::NEG_Y }];
        (0..10).for_each(|_| _ = court.tick());
        assert!(court.balls[0].heading.y >= 0.49);
        court.balls[0].heading.x
    };
    let leans = [-2.8, -1.5, -0.2, 0.2, 1.5, 2.8].map(bounce);
    assert!(leans.is_sorted() && leans[0] < -0.8 && leans[2] < 0.0 && leans[3] > 0.0 && leans[5] > 0.8, "{leans:?}");
}

#[test]
fn at_no_speed_or_angle_does_the_ball_pass_a_brick_or_a_wall() {
    let mut rng = GameRng::new(4, 0);
    for _ in 0..500 {
        let mut court = Court::new(&[&["0000000000", "..........", "##########"]], 0);
        court.speed = 5.0 + rng.fraction() * 900.0;
        let at = dvec2(1.0 + rng.fraction() * 28.0, 4.0 + rng.fraction() * 13.0);
        throw(&mut court, at, DVec2::from_angle(0.5 + rng.fraction() * 2.1));
        let scene = scene(&court, 3);
        assert!(scene[0] == "0000000000" && scene[2].contains('%'), "{scene:?}");
        assert!(court.balls.iter().all(|ball| ball.at.y < 18.0 && (0.0..30.0).contains(&ball.at.x)));
    }
}

#[test]
fn three_misses_end_the_game() {
    let mut court = Court::new(&LEVELS, 0);
    for lives in [2, 1, 0] {
        assert!(court.waiting_ball().is_some() && !court.is_over());
        throw(&mut court, dvec2(2.0, 5.0), DVec2::NEG_Y);
        assert_eq!(court.lives, lives);
    }
    assert!(court.is_over() && !court.is_won() && court.waiting_ball().is_none());
}

#[test]
fn gifts_work_when_they_are_caught() {
    let mut court = Court::new(&LEVELS, 0);
    court.launch();
    court.power_ups =
        vec![(PowerUp::Wide, dvec2(15.0, 3.0)), (PowerUp::Split, dvec2(14.0, 3.0)), (PowerUp::Slow, dvec2(2.0, 3.0))];
    (0..50).for_each(|_| _ = court.tick());
    assert_eq!((court.paddle_width(), court.balls.len(), court.power_ups.len()), (8.0, 3, 0));
    assert_eq!(court.active_power_up(), Some("Wide paddle"));
}

#[test]
fn a_paddle_that_follows_the_ball_wins_every_level() {
    assert!(LEVELS.iter().flat_map(|level| level.iter()).all(|row| row.len() as i32 * BRICK_WIDTH == WIDTH));
    let (mut court, mut rng) = (Court::new(&LEVELS, 1), GameRng::new(1, 0));
    for _ in 0..60 * 60 * 60 {
        court.launch();
        let Some(lowest) = court.balls.iter().min_by(|a, b| a.at.y.total_cmp(&b.at.y)) else { break };
        court.slide(lowest.at.x - court.paddle + rng.scatter().x * 2.0);
        court.tick();
    }
    assert!(court.is_won(), "{court:?}");
}
