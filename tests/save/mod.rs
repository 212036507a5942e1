//! Nothing is lost: kills, full disks, damaged files, and the format itself.

mod conservation;
mod continuity;
mod damage;
#[cfg(unix)]
mod disk;
mod kills;
mod members;
mod packs;
#[cfg(unix)]
mod playing;
mod released;
#[cfg(target_os = "linux")]
mod rescue;
mod sample;
mod sample_2;
mod systems;
mod upgrade;
