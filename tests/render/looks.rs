//! What a player should see.

use ratatui::layout::{Position, Rect};
use tuxel::render::{Hurt, Renderer, SkyView, Target, View};
use tuxel::screen::{Picture, Rgb};
use tuxel::space::{BlockPos, ColumnPos};

use crate::render::yard::{Yard, differences, draw, dummy, ground_luma, middle};

fn at(time: f32, view: View<'_>) -> View<'_> {
    View { sky: SkyView { time, ..view.sky }, ..view }
}

#[test]
fn night_is_dark_yet_playable_and_caves_are_darker() {
    let mut yard = Yard::new();
    let (noon, night) =
        (ground_luma(&draw(&at(0.25, yard.standing()))), ground_luma(&draw(&at(0.75, yard.standing()))));
    yard.fill([-12, 8, -20], [12, 14, 4], "paving").fill([-11, 8, -19], [11, 13, 3], "air");
    let cave = ground_luma(&draw(&View { brightness: 0.0, ..at(0.25, yard.standing()) }));
    assert!(night >= 35 && night * 5 < noon * 2 && cave * 3 < night * 2, "{noon} {night} {cave}");

    assert!(ground_luma(&draw(&View { carried_light: [14, 12, 9], ..yard.standing() })) > 2 * cave && cave > 12);
    let [usual, brightest] = [0.5, 1.0].map(|brightness| ground_luma(&draw(&View { brightness, ..yard.standing() })));
    assert!(usual >= 2 * cave && brightest * 2 > usual * 3, "{cave} {usual} {brightest}");

    let lit = draw(&yard.fill([2, 8, -2], [2, 8, -2], "lamp").view([0.5, 9.62, 0.5], 0.0, -40.0));
    let floor = middle(&lit);
    assert!(floor.luma() > 80 && floor.r > floor.g && floor.g > floor.b, "{floor:?}");
}

#[test]
fn fog_hides_the_edge_of_the_view() {
    let mut yard = Yard::new();
    let row = |view: &View| draw(view).row(44).to_vec();
    let open = row(&yard.standing());
    yard.fill([-2, 8, -48], [2, 12, -48], "red");
    assert!(open.iter().zip(row(&yard.standing())).all(|(a, b)| a.squared_error(b) < 30));
}

#[test]
fn a_cave_longer_than_the_view_ends_in_darkness() {
    let mut yard = Yard::new();
    yard.fill([-3, 2, -45], [3, 6, 3], "air");
    let mut view = yard.view([0.5, 4.5, 0.5], 0.0, 0.0);
    view.camera.distance = 16.0;
    assert!(draw(&View { brightness: 0.0, ..view }).pixels().iter().all(|pixel| pixel.luma() < 70));
    assert!(middle(&draw(&view)).luma() < 70);
}

#[test]
fn glass_leaves_and_water_can_be_seen_through() {
    let reds = |yard: &Yard| {
        let picture = draw(&yard.standing());
        picture.pixels().iter().filter(|pixel| pixel.r > pixel.g.saturating_add(15)).count()
    };
    let mut yard = Yard::new();
    yard.fill([-2, 8, -5], [2, 11, -5], "red");
    let open = reds(&yard);
    let behind = ["glass", "leaves", "water", "paving"].map(|name| reds(yard.fill([-3, 8, -3], [3, 12, -3], name)));
    assert!(
        behind[0] > open / 3 && behind[1] > open / 20 && behind[1] < open / 3 && behind[3] == 0,
        "{open} {behind:?}"
    );
    let red = middle(&draw(&yard.fill([-3, 8, -3], [3, 12, -3], "water").standing()));
    assert!(red.r > middle(&draw(&yard.fill([-2, 8, -5], [2, 11, -5], "green").standing())).r + 10);
}

#[test]
fn water_mirrors_the_sky_and_fogs_the_view_from_within() {
    let mut yard = Yard::new();
    yard.fill([-40, 2, -40], [40, 7, 40], "water");
    let far_water = |yaw| draw(&at(0.01, yard.view([0.5, 9.62, 0.5], yaw, 0.0))).row(51)[80];
    assert!(far_water(90.0).r > far_water(270.0).r + 20, "the dawn is in the east");
    let within = middle(&draw(&yard.view([0.5, 5.0, 0.5], 0.0, 0.0)));
    assert!(within.b > 2 * within.r && within.b > 60, "{within:?}");
}

#[test]
fn rain_falls_only_where_it_should() {
    let drops = |yard: &Yard| {
        let moment = |seconds| {
            draw(&View {
                sky: SkyView { rain: 1.0, seconds, ..SkyView::clear(0.25) },
                ..yard.view([0.5, 9.62, 0.5], 0.0, -50.0)
            })
        };
        let (first, second) = (moment(1.0), moment(1.2));
        (differences(&first, &second), first.pixels().iter().map(|pixel| pixel.luma()).max().unwrap())
    };
    let [rain, snow, dry] =
        ["plains", "snowy_plains", "desert"].map(|biome| drops(&Yard::at(ColumnPos::default(), biome)));
    assert!(rain.0 > 20 && snow.0 > 2 && snow.1 > rain.1 + 20 && dry.0 == 0, "{rain:?} {snow:?} {dry:?}");
    assert_eq!(drops(Yard::new().fill([-12, 13, -12], [12, 13, 12], "glass")).0, 0);
}

#[test]
fn figures_are_lit_and_hidden_by_the_world() {
    let mut yard = Yard::new();
    let figures = [dummy([0.5, 8.0, -6.5])];
    let seen = |yard: &Yard, time| middle(&draw(&View { figures: &figures, ..at(time, yard.standing()) }));
    let is_magenta = |pixel: Rgb| pixel.r > pixel.g.saturating_add(40) && pixel.b > pixel.g.saturating_add(40);
    let (day, night) = (seen(&yard, 0.25), seen(&yard, 0.75));
    assert!(is_magenta(day) && is_magenta(night) && night.r < day.r - 30, "{day:?} {night:?}");
    assert!(is_magenta(seen(yard.fill([-1, 8, -3], [1, 10, -3], "glass"), 0.25)));
    assert!(!is_magenta(seen(yard.fill([-1, 8, -3], [1, 10, -3], "paving"), 0.25)));
}

#[test]
fn a_point_has_a_cell_only_while_it_is_in_sight() {
    let mut yard = Yard::new();
    yard.fill([2, 8, -3], [9, 12, -3], "paving");
    let (mut renderer, mut picture) = (Renderer::default(), Picture::new(80, 48, 1.0));
    renderer.draw(&mut picture, &yard.standing());
    let cell = |point: [f64; 3]| renderer.cell_of(point.into(), Rect::new(0, 0, 80, 24));
    assert_eq!(cell([0.51, 9.61, -9.0]), Some(Position::new(40, 12)));
    assert_eq!([cell([5.0, 9.6, -9.0]), cell([0.5, 9.6, 9.0]), cell([-50.0, 9.6, -2.0])], [None; 3]);
}

#[test]
fn cracks_spread_as_a_block_is_dug() {
    let mut yard = Yard::new();
    yard.fill([0, 9, -3], [0, 9, -3], "letter");
    let bare = draw(&yard.standing());
    let marked = [0.0, 0.3, 0.6, 0.95].map(|progress| {
        let target = Some(Target { pos: BlockPos::new(0, 9, -3), progress });
        differences(&bare, &draw(&View { target, ..yard.standing() }))
    });
    assert!(marked[0] > 40 && marked.is_sorted_by(|a, b| a < b), "{marked:?}");
}

#[test]
fn a_wound_shows_on_the_side_that_it_came_from() {
    let yard = Yard::new();
    let picture = draw(&View { hurt: Some(Hurt { strength: 1.0, yaw: Some(90.0) }), ..yard.standing() });
    assert!(picture.row(30)[159].b + 50 < picture.row(30)[0].b);
}

#[test]
fn from_inside_rock_a_spectator_sees_the_cave_beyond() {
    let mut yard = Yard::new();
    yard.fill([-2, 2, -12], [2, 6, -8], "air").fill([0, 4, -13], [0, 4, -13], "lamp");
    let mut view = yard.view([0.5, 4.5, 0.5], 0.0, 0.0);
    let buried = middle(&draw(&view)).luma();
    view.camera.sees_through_rock = true;
    assert!(middle(&draw(&view)).luma() > buried + 60, "{buried}");
}
