//! World and camera to pixels or tiles.

mod camera;
mod figure;
mod figures;
mod first_person;
mod horizon;
pub mod map;
mod particles;
mod sprite;
mod surface;
mod top_down;
mod view;

pub use camera::Camera;
pub use figure::{Cuboid, Figure, FigureShadow, Paint};
pub use figures::{carried_light, figures, gear_figures};
pub use first_person::{Lightning, Method, Renderer};
pub use horizon::{Horizon, HorizonCache, HorizonDetail, HorizonRequest, HorizonTiles};
pub use particles::{Particle, ParticleKind, Particles};
pub use top_down::{TopDownRenderer, Viewer, draw_wall};
pub use view::{Effects, Hand, Hurt, SkyView, Target, View};
