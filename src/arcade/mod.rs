//! Three short games, each a small set of rules over a scratch world.
//!
//! An [`ArcadeSession`] is a screen for one seat: the pause, the menu and the scores around one game. It is the seat's
//! only screen in `tuxel arcade`, and is otherwise pushed over the sandbox. `docs/arcade.md` describes the games.

pub mod bricks;
mod game;
mod hud;
mod launcher;
pub mod maze;
mod menu;
mod score_keeper;
pub mod scores;
mod session;
pub mod stack;
mod wall;

pub use game::GameKind;
pub use launcher::ArcadeLauncher;
pub use score_keeper::ErrorLog;
pub use session::ArcadeSession;
