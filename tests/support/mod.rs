//! What several groups of tests share. The benchmarks and the fuzzer include some of these files by path.

pub mod circuit;
pub mod countryside;
pub mod emulator;
pub mod home;
pub mod landscape;
pub mod operator;
pub mod pack;
#[cfg(unix)]
pub mod pty;
pub mod scene;
