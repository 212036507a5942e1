//! `tuxel serve`, always on loopback. The tests that need OpenSSH's client are ignored; `.ci/run` runs them.

mod admission;
mod authorized_keys;
mod guards;
mod guests;
mod rig;
mod sharing;
mod starting;
#[cfg(target_os = "linux")]
mod stopping;
mod timeouts;
mod together;
mod viewing;
