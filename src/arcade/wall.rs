//! A wall of blocks standing in a lake at evening, on which a flat game is played.

use anyhow::Result;
use glam::{DVec2, DVec3, IVec2, dvec2, ivec2};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use crate::config::ViewMode;
use crate::content::{Content, State};
use crate::render::{Camera, Effects, Figure, Renderer, SkyView, View, draw_wall};
use crate::screen::{Colors, Frame};
use crate::space::{BlockPos, ColumnPos, Heights, LocalPos, Look, Region};
use crate::world::{Column, World};

/// The lower left block of the wall. The lake's surface is under it.
const ORIGIN: BlockPos = BlockPos::new(0, 3, 0);
const FIELD_OF_VIEW: f32 = 50.0;
const SKY: SkyView = SkyView::clear(0.33);
const RINGS: i32 = 6;

/// The wall and its surroundings. Squares are counted from the wall's lower left corner, with y up.
pub struct BlockWall {
    world: World,
    size: IVec2,
    ghosts: Vec<(BlockPos, &'static State)>,
    figures: Vec<Figure>,
    renderer: Renderer,
    /// The world's revision at the last update, unless the ghosts or figures have changed since.
    shown: Option<u64>,
    window: Rect,
    /// How many columns and rows one block takes.
    scale: DVec2,
    /// The terminal's colours while tiles are shown, or `None` in first person.
    colors: Option<Colors>,
}

impl BlockWall {
    /// Both sides of `size` are even, so that the middle of the window is a corner of a block.
    pub fn new(content: &'static Content, size: IVec2) -> Result<Self> {
        let (bed, water) = (content.parse_state("sand")?, content.parse_state("water")?);
        let mut lake = Column::new(Heights::FROM_ZERO, Box::default());
        for at in LocalPos::all().filter(|at| at.y() < ORIGIN.y) {
            lake.chunk_mut(0).set(at, if at.y() == 0 { bed } else { water });
        }
        lake.illuminate(content);
        let mut world = World::new(content, Heights::FROM_ZERO);
        // The camera looks north from three chunks away at most.
        for pos in ColumnPos::new(0, 2).square(RINGS).filter(|pos| pos.z <= 2) {
            world.insert(pos, lake.clone());
        }
        Ok(Self {
            world,
            size,
            ghosts: Vec::new(),
            figures: Vec::new(),
            renderer: Renderer::default(),
            shown: None,
            window: Rect::ZERO,
            scale: DVec2::ONE,
            colors: None,
        })
    }

    /// The window that fits the wall's tiles, with a line of text above and one below.
    pub fn smallest_window(&self) -> (u16, u16) {
        (self.size.x as u16 * 2, self.size.y as u16 + 2)
    }

    /// Sets every square of the layer `depth` blocks back from the front, to air where `block` gives none.
    pub fn build(&mut self, depth: i32, block: impl Fn(IVec2) -> Option<&'static State>) {
        let (air, slice) = (self.world.content.air(), self.slice());
        self.world.edit(|edit| {
            for pos in slice.blocks() {
                edit.set(pos.offset(0, 0, -depth), block(ivec2(pos.x - ORIGIN.x, pos.y - ORIGIN.y)).unwrap_or(air));
            }
        });
    }

    pub fn set_ghosts(&mut self, ghosts: impl Iterator<Item = (IVec2, &'static State)>) {
        let ghosts: Vec<_> = ghosts.map(|(at, state)| (ORIGIN.offset(at.x, at.y, 0), state)).collect();
        if ghosts != self.ghosts {
            self.shown = None;
        }
        self.ghosts = ghosts;
    }

    pub fn set_figures(&mut self, figures: Vec<Figure>) {
        if figures != self.figures {
            self.shown = None;
        }
        self.figures = figures;
    }

    /// The feet of a figure one block high whose middle is at `point`.
    pub fn feet(point: DVec2) -> DVec3 {
        ORIGIN.corner() + DVec3::new(point.x, point.y - 0.5, 0.5)
    }

    /// The cell that shows a point of the wall's front.
    pub fn cell_of(&self, point: DVec2) -> Position {
        let cell = self.middle() + (point - self.size.as_dvec2() / 2.0) * self.scale * dvec2(1.0, -1.0);
        Position::new(cell.x as u16, cell.y as u16)
    }

    /// How far along the wall a column is.
    pub fn x_at(&self, column: u16) -> f64 {
        (f64::from(column) + 0.5 - self.middle().x) / self.scale.x + f64::from(self.size.x) / 2.0
    }

    /// Does the work of [`super::game::ArcadeGame::update`] for a game that is played on the wall.
    pub fn update(&mut self, frame: &mut Frame, view: ViewMode, blank: bool) -> bool {
        let changed = self.shown != Some(self.world.revision());
        self.shown = Some(self.world.revision());
        self.window = frame.text.area;
        self.colors = (view == ViewMode::TopDown).then_some(frame.mode().colors);
        if self.colors.is_some() {
            self.scale = dvec2(2.0, 1.0);
            return changed;
        }
        if blank {
            self.renderer.forget();
        }
        let camera = self.aim(frame);
        let Self { world, ghosts, figures, .. } = self;
        self.renderer.draw(
            &mut frame.picture,
            &View { sky: SKY, effects: Effects::NONE, ghosts, figures, ..View::new(world, camera) },
        )
    }

    pub fn draw(&self, buffer: &mut Buffer) {
        if let Some(colors) = self.colors {
            let camera = Camera::new(DVec3::ZERO, Look::default());
            let view = View { ghosts: &self.ghosts, figures: &self.figures, ..View::new(&self.world, camera) };
            draw_wall(buffer, self.cell_of(dvec2(0.0, self.size.y.into())), &view, self.slice(), colors);
        }
    }

    /// Places the camera so that each block's front is a whole number of half rows high, which keeps them all alike and
    /// sharp.
    fn aim(&mut self, frame: &Frame) -> Camera {
        let window = dvec2(self.window.width.into(), self.window.height.into());
        let pixels = dvec2(frame.picture.width() as f64, frame.picture.height() as f64) / window;
        let columns_per_row = pixels.y / (pixels.x * f64::from(frame.picture.pixel_aspect()));
        let room = dvec2(window.x / columns_per_row, window.y - 2.0) / self.size.as_dvec2();
        let rows = (room.min_element() * 2.0).floor().max(2.0) / 2.0;
        self.scale = dvec2(rows * columns_per_row, rows);
        let distance = window.y / rows / 2.0 / (f64::from(FIELD_OF_VIEW) / 2.0).to_radians().tan();
        let middle = self.size.as_dvec2() / 2.0 + (window / 2.0 - self.middle()) / self.scale * dvec2(1.0, -1.0);
        let eye = ORIGIN.corner() + middle.extend(1.0 + distance);
        Camera { field_of_view: FIELD_OF_VIEW, distance: distance as f32 + 64.0, ..Camera::new(eye, Look::default()) }
    }

    fn middle(&self) -> DVec2 {
        dvec2((self.window.width / 2).into(), (self.window.height / 2).into())
    }

    fn slice(&self) -> Region {
        Region::between(ORIGIN, ORIGIN.offset(self.size.x - 1, self.size.y - 1, 0))
    }
}

/// The default state of each block that is named.
pub fn states<const N: usize>(content: &Content, names: [&str; N]) -> Result<[&'static State; N]> {
    let mut states = [content.air(); N];
    for (state, name) in states.iter_mut().zip(names) {
        *state = content.parse_state(name)?;
    }
    Ok(states)
}
