//! Helpers that several groups of tests share. The benchmarks and the fuzzer include some of these files by path.

pub mod circuit;
pub mod columns;
pub mod countryside;
pub mod emulator;
pub mod generated;
pub mod home;
pub mod journey;
pub mod landscape;
pub mod machines;
pub mod operator;
pub mod pack;
pub mod pictures;
#[cfg(unix)]
pub mod pty;
pub mod scene;
pub mod wait;

/// The arguments with which this program runs only the ignored test of that full name, and prints its output.
pub fn rerun(test: &str) -> [&str; 5] {
    [test, "--exact", "--ignored", "--nocapture", "--test-threads=1"]
}

/// The folder of sample builds. The sample worlds and the recordings are in folders beside it.
pub fn samples() -> std::path::PathBuf {
    std::path::absolute(std::env::var_os("TUXEL_SAMPLES").expect("TUXEL_SAMPLES is not set")).unwrap()
}
