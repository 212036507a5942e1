//! The top-down view, as literal screens.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect};
use ratatui::style::Modifier;
use tuxel::content::{Content, Glyph};
use tuxel::render::{Camera, Figure, Target, TopDownRenderer, View, Viewer};
use tuxel::screen::{Colors, Rgb};
use tuxel::space::{BlockPos, ColumnPos, DimensionId, Heights, Look, Region};
use tuxel::world::World;

use crate::support::columns::air_world;
use crate::views::scene::{brightness, fill, ground, meadow, rows};

const FEET: BlockPos = BlockPos::new(0, 4, 0);
const AREA: Rect = Rect::new(0, 0, 14, 5);
const VIEWER: Viewer = Viewer { feet: FEET, area: AREA, colors: Colors::True, seen: None };
const PLAIN: Viewer = Viewer { colors: Colors::None, ..VIEWER };

fn facing(world: &World, yaw: f64) -> View<'_> {
    View::new(world, Camera::new(FEET.center(), Look::new(yaw, 0.0)))
}

fn draw(view: &View, viewer: Viewer) -> Buffer {
    let (mut top_down, mut buffer) = (TopDownRenderer::default(), Buffer::empty(viewer.area));
    top_down.update(view, viewer);
    top_down.draw(&mut buffer);
    buffer
}

fn text(view: &View, viewer: Viewer) -> Vec<String> {
    rows(&draw(view, viewer), Cell::symbol)
}

fn tunnel() -> World {
    let mut world = meadow(ColumnPos::default());
    fill(&mut world, [-16, 0, -16], [31, 30, 31], "stone");
    fill(&mut world, [-1, 4, 0], [2, 5, 0], "air");
    world
}

#[test]
fn blocks_show_their_glyphs_around_the_player_anywhere_in_the_world() {
    for (x, z) in [(0, 0), (-1_000_000_000, 999_999_999)] {
        let mut world = meadow(ColumnPos::of_block(x, z));
        fill(&mut world, [x - 3, 3, z - 2], [x - 2, 3, z - 1], "water");
        fill(&mut world, [x + 2, 4, z + 1], [x + 3, 4, z + 1], "stone");
        fill(&mut world, [x, 4, z + 2], [x, 4, z + 2], "unknown");
        let screen = text(&facing(&world, 90.0), Viewer { feet: BlockPos::new(x, 4, z), ..VIEWER });
        assert_eq!(screen, ["~~~~. . . . . ", "~~~~. . . . . ", ". . . @►. . . ", ". . . . . ####", ". . . ??. . . "]);
    }
}

#[test]
fn leaves_are_lifted_near_the_player_and_not_far_off() {
    let mut world = meadow(ColumnPos::default());
    fill(&mut world, [-9, 7, -1], [9, 7, 1], "oak_leaves");
    fill(&mut world, [2, 4, 0], [2, 6, 0], "oak_log");
    let screen = text(&facing(&world, 0.0), Viewer { area: Rect::new(0, 0, 34, 3), ..VIEWER });
    assert_eq!(screen[1], "TTTT. . . . . . @▲. TT. . . . TTTT");
}

#[test]
fn a_tunnel_shows_its_walls_and_floor_and_nothing_behind_them() {
    let mut world = tunnel();
    fill(&mut world, [1, 5, -1], [1, 5, -1], "coal_ore");
    fill(&mut world, [-3, 4, 2], [3, 5, 2], "air");
    let buffer = draw(&facing(&world, 270.0), PLAIN);
    assert_eq!(
        rows(&buffer, Cell::symbol),
        ["              ", "  ######c*####", "  ##. @◄. . ##", "  ############", "              "]
    );
    let reversed = rows(&buffer, |cell| if cell.modifier.contains(Modifier::REVERSED) { "R" } else { " " });
    assert_eq!(reversed[1..4], ["  RRRRRRRRRRRR", "  RR        RR", "  RRRRRRRRRRRR"]);
}

#[test]
fn stairs_are_followed_down_under_the_rock() {
    let mut world = tunnel();
    fill(&mut world, [1, 3, 0], [1, 3, 0], "air");
    fill(&mut world, [2, 2, 0], [2, 4, 0], "air");
    fill(&mut world, [3, 1, 0], [3, 3, 0], "air");
    let mut top_down = TopDownRenderer::default();
    top_down.update(&facing(&world, 0.0), VIEWER);
    let floors = [6, 8, 11, 13].map(|x| top_down.block_at(Position::new(x, 2)).unwrap());
    assert_eq!(floors, [(0, 3), (1, 2), (2, 1), (3, 0)].map(|(x, y)| BlockPos::new(x, y, 0)));
    assert_eq!(top_down.block_at(Position::new(14, 2)), None);
}

#[test]
fn a_house_has_a_roof_from_outside_and_rooms_from_inside() {
    let mut world = meadow(ColumnPos::default());
    fill(&mut world, [-2, 4, -2], [2, 6, 2], "oak_planks");
    fill(&mut world, [-1, 4, -1], [1, 5, 1], "air");
    fill(&mut world, [1, 4, -1], [1, 4, -1], "chest");
    let inside = text(&facing(&world, 180.0), PLAIN);
    assert_eq!(inside, [". ==========. ", ". ==. . $]==. ", ". ==. @▼. ==. ", ". ==. . . ==. ", ". ==========. "]);
    let outside = text(&facing(&world, 0.0), Viewer { feet: FEET.offset(0, 0, 3), ..PLAIN });
    assert_eq!(outside[..3], [". ==========. ", ". ==========. ", ". . . @▲. . . "]);
}

#[test]
fn height_depth_and_night_show_in_the_colours() {
    let mut world = meadow(ColumnPos::default());
    fill(&mut world, [1, 4, -2], [3, 4, 0], "grass_block");
    fill(&mut world, [-3, 3, 2], [-3, 3, 2], "water");
    fill(&mut world, [-1, 1, 2], [-1, 3, 2], "water");
    let mut view = facing(&world, 0.0);
    let paper = |view: &View, x, y| brightness(draw(view, VIEWER)[(x, y)].bg);
    let (level, step, shadow) = (paper(&view, 0, 0), paper(&view, 10, 1), paper(&view, 10, 3));
    assert!(step > level && level > shadow, "{step} {level} {shadow}");
    assert!(paper(&view, 0, 4) > paper(&view, 4, 4));
    view.sky.time = 0.75;
    assert!((level / 3..level / 3 * 2).contains(&paper(&view, 0, 0)));
}

#[test]
fn the_target_its_cracks_ghosts_and_the_selection_are_marked() {
    let world = meadow(ColumnPos::default());
    let ghosts = [(FEET.offset(-1, 0, 0), world.content.parse_state("stone").unwrap())];
    let selection = Some(Region::between(BlockPos::new(1, 0, 0), BlockPos::new(3, 9, 50)));
    let aimed = |progress| Some(Target { pos: FEET.offset(0, -1, -1), progress });
    let view = View { ghosts: &ghosts, selection, target: aimed(0.0), ..facing(&world, 0.0) };
    assert_eq!(text(&view, PLAIN)[1..4], [". . . ><. . . ", ". . ##@▲+----+", ". . . . | . .|"]);
    assert_eq!(text(&View { target: aimed(0.6), ..view }, PLAIN)[1], ". . . ▓▒. . . ");
}

#[test]
fn figures_show_unless_they_are_under_the_ground_and_players_have_names() {
    let world = meadow(ColumnPos::default());
    let figure = |pos: BlockPos, glyph| Figure::new(pos.floor_center(), Vec::new(), Glyph(glyph), Rgb::WHITE);
    let figures = [
        figure(FEET.offset(-2, 0, 0), ['p', ' ']),
        figure(FEET.offset(-3, -3, 0), ['Z', ' ']),
        Figure { name: Some("Ada".into()), ..figure(FEET.offset(2, 0, 0), ['@', ' ']) },
    ];
    let screen = text(&View { figures: &figures, ..facing(&world, 0.0) }, VIEWER);
    assert_eq!(screen[1..3], [". . . . . Ada ", ". p . @▲. @ . "]);
}

#[test]
fn what_has_not_been_seen_is_blank() {
    let world = meadow(ColumnPos::default());
    let screen = text(&facing(&world, 0.0), Viewer { seen: Some(&|x, z| z == 0 && x > -2), ..VIEWER });
    assert_eq!(screen[1..3], ["              ", "    . @▲. . . "]);
}

#[test]
fn it_says_when_nothing_changed() {
    let (mut world, mut top_down) = (meadow(ColumnPos::default()), TopDownRenderer::default());
    assert!(top_down.update(&facing(&world, 0.0), VIEWER));
    fill(&mut world, [20, 4, 20], [20, 4, 20], "stone");
    let mut view = facing(&world, 10.0);
    view.sky.time += 0.001;
    assert!(!top_down.update(&view, VIEWER));
    assert!(top_down.update(&facing(&world, 90.0), VIEWER));
}

#[test]
fn any_window_and_any_height_can_be_drawn() {
    let world = meadow(ColumnPos::default());
    for (width, height, y) in [(1, 1, 4), (2, 1, -40), (3, 2, 63), (81, 25, 500), (5, 5, 0)] {
        let viewer = Viewer { feet: BlockPos { y, ..FEET }, area: Rect::new(0, 0, width, height), ..VIEWER };
        assert_eq!(draw(&facing(&world, 0.0), viewer)[(width / 4 * 2, height / 2)].symbol(), "@");
    }
}

#[test]
fn steps_ponds_and_tunnels_look_the_same_at_every_height() {
    let look = |y: i32, is_roofed: bool| {
        let mut world = air_world(ColumnPos::default().square(1));
        fill(&mut world, [-16, y - 6, -16], [31, y - 1, 31], "stone");
        fill(&mut world, [-3, y - 4, -2], [-2, y - 1, -1], "water");
        for step in 0..3 {
            fill(&mut world, [1 + step, y, 0], [3, y + step, 1], "sandstone");
        }
        if is_roofed {
            fill(&mut world, [-16, y + 5, -16], [31, y + 20, 31], "stone");
        }
        draw(&facing(&world, 0.0), Viewer { feet: BlockPos::new(0, y, 0), ..VIEWER })
    };
    for is_roofed in [false, true] {
        for y in [-58, -2, 0, 2, 63, 255] {
            assert_eq!(look(y, is_roofed), look(20, is_roofed), "on y {y}");
        }
    }
}

#[test]
fn the_foot_of_a_cliff_is_dark_on_every_side_and_a_pit_darkens_with_depth() {
    let floor = |depth: i32, at: (u16, u16)| {
        let mut world = meadow(ColumnPos::default());
        fill(&mut world, [-16, 0, -16], [31, 59, 31], "stone");
        fill(&mut world, [1, 60 - depth, -2], [3, 59, 2], "air");
        brightness(
            draw(
                &facing(&world, 0.0),
                Viewer { feet: BlockPos::new(0, 60, 0), area: Rect::new(0, 0, 22, 5), ..VIEWER },
            )[at]
                .bg,
        )
    };
    let (middle, east_side) = ((14, 2), (16, 2));
    assert!(floor(7, east_side) + 15 < floor(7, middle) && floor(2, east_side) + 15 > floor(2, middle));
    assert!(floor(40, middle) + 15 < floor(12, middle) && floor(12, middle) + 15 < floor(2, middle));
}

#[test]
fn night_vision_lights_a_dark_tunnel() {
    let world = tunnel();
    let floor = |night_vision| brightness(draw(&View { night_vision, ..facing(&world, 90.0) }, VIEWER)[(8, 2)].bg);
    assert!(floor(true) > 2 * floor(false), "{} and {}", floor(true), floor(false));
}

#[test]
fn the_nether_shows_the_ground_at_any_height_nearby_and_its_pillars_dark() {
    let mut world = World::of_dimension(Content::builtin(), DimensionId::Nether, Heights::FROM_ZERO);
    for pos in ColumnPos::default().square(1) {
        world.insert(pos, ground("netherrack"));
    }
    fill(&mut world, [-16, 30, -16], [31, 40, 31], "netherrack");
    fill(&mut world, [-3, 4, -2], [-2, 29, 2], "netherrack");
    fill(&mut world, [2, 4, -2], [3, 7, 2], "netherrack");
    fill(&mut world, [2, 8, -2], [3, 8, 2], "gold_block");
    let mut top_down = TopDownRenderer::default();
    top_down.update(&facing(&world, 90.0), VIEWER);
    assert_eq!(top_down.block_at(Position::new(12, 2)), Some(BlockPos::new(3, 8, 0)));
    let screen = draw(&facing(&world, 90.0), VIEWER);
    assert!(2 * brightness(screen[(0, 2)].bg) < brightness(screen[(6, 0)].bg));
}
