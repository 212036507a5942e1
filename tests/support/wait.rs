//! Waits with a time limit. Each takes `what` it waits for, and fails the test with those words when the time is up.

#![allow(dead_code, reason = "the benchmarks and the fuzzer each use a part")]

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, ExitStatus, Output, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

/// The limit is generous, since a loaded machine must not fail a test.
pub const TIMEOUT: Duration = Duration::from_secs(120);

/// Polls `condition` until it holds, and returns whether it did within `limit`.
pub fn holds_within(limit: Duration, mut condition: impl FnMut() -> bool) -> bool {
    let start = Instant::now();
    while !condition() {
        if start.elapsed() > limit {
            return false;
        }
        // A short wait ends promptly, and a long wait costs little.
        thread::sleep((start.elapsed() / 20).clamp(Duration::from_micros(200), Duration::from_millis(20)));
    }
    true
}

/// Polls `condition` until it holds.
#[track_caller]
pub fn until(what: &str, condition: impl FnMut() -> bool) {
    assert!(holds_within(TIMEOUT, condition), "gave up waiting for {what}");
}

/// Work that may block, on a thread of its own. Unlike a `JoinHandle`, a task is joined with a time limit.
pub struct Task<T>(Receiver<T>);

impl<T: Send + 'static> Task<T> {
    pub fn spawn(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || drop(sender.send(work())));
        Self(receiver)
    }

    #[track_caller]
    pub fn join(self, what: &str) -> T {
        match self.0.recv_timeout(TIMEOUT) {
            Ok(result) => result,
            Err(RecvTimeoutError::Timeout) => panic!("gave up waiting for {what}"),
            Err(RecvTimeoutError::Disconnected) => panic!("a thread panicked during the wait for {what}"),
        }
    }
}

/// Waits for `child` to exit, and kills it if the time runs out.
#[track_caller]
pub fn exit(what: &str, child: &mut Child) -> ExitStatus {
    exit_within(TIMEOUT, what, child)
}

#[track_caller]
pub fn exit_within(limit: Duration, what: &str, child: &mut Child) -> ExitStatus {
    if !holds_within(limit, || child.try_wait().unwrap().is_some()) {
        let _ = child.kill();
        panic!("gave up waiting for {what} to exit");
    }
    child.try_wait().unwrap().unwrap()
}

/// Like [`Child::wait_with_output`], but kills the child if the time runs out.
#[track_caller]
pub fn finish(what: &str, mut child: Child) -> Output {
    drop(child.stdin.take());
    let stdout = read_all(child.stdout.take());
    let stderr = read_all(child.stderr.take());
    let status = exit(what, &mut child);
    let what = format!("the end of the output of {what}");
    Output { status, stdout: stdout.join(&what), stderr: stderr.join(&what) }
}

/// Like [`Command::output`], but kills the child if the time runs out. It always captures both output streams.
#[track_caller]
pub fn output(command: &mut Command) -> Output {
    let child = command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    finish(&format!("{command:?}"), child)
}

/// Waits for `child` to print a line, and kills it if the time runs out. Output that follows the line may be lost.
#[track_caller]
pub fn line(what: &str, child: &mut Child) -> String {
    let mut stdout = BufReader::new(child.stdout.take().unwrap());
    let reading = Task::spawn(move || {
        let mut line = String::new();
        stdout.read_line(&mut line).unwrap();
        (line, stdout.into_inner())
    });
    let Ok((line, stdout)) = reading.0.recv_timeout(TIMEOUT) else {
        let _ = child.kill();
        panic!("gave up waiting for {what}");
    };
    assert!(!line.is_empty(), "the output ended before {what}");
    child.stdout = Some(stdout);
    line
}

fn read_all(pipe: Option<impl Read + Send + 'static>) -> Task<Vec<u8>> {
    Task::spawn(move || {
        let mut bytes = Vec::new();
        if let Some(mut pipe) = pipe {
            pipe.read_to_end(&mut bytes).unwrap();
        }
        bytes
    })
}
