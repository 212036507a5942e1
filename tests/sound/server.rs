//! The real binary in a pseudo-terminal: with a PulseAudio server of its own, with one that hangs, and with none.

use std::fs::{self, File};
use std::os::unix::net::UnixListener;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use super::measure::{cents_from, decibels, from_pcm, peak, sides};
use crate::support::home::Home;
use crate::support::pty::{self, Pty, Window};
use crate::support::wait;

/// Plays the first of the note blocks in [`home_with_notes`].
const PLAY_NOTE: &str = "/use 4 4 0\r";
const F8: &str = "\x1b[19~";

/// A row of note blocks leads away on the player's right. Each plays the A of 440 Hz when it is first used.
fn home_with_notes() -> Home {
    let home = Home::flat();
    home.exec("fill 4 4 0 12 4 0 note_block[note=14]");
    home
}

/// Has the command look for sound only in `home`, so that the machine's own devices stay silent.
fn confine<'a>(command: &'a mut Command, home: &Home) -> &'a mut Command {
    fs::write(home.path("alsa.conf"), "").unwrap();
    command
        .env("HOME", home.0.path())
        .env("XDG_RUNTIME_DIR", home.0.path())
        .env("ALSA_CONFIG_PATH", home.path("alsa.conf"));
    command.env("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}", home.path("no-bus").display()))
}

fn server_address(home: &Home) -> String {
    format!("unix:{}", home.path("socket").display())
}

fn start_game(home: &Home) -> Pty {
    fs::write(home.path("config.toml"), "captions = 'on'\nmusic = 0\nfps = 5\ndistance = 16\nhorizon = 0").unwrap();
    let mut command = pty::tuxel(home.0.path());
    confine(&mut command, home).env_remove("TUXEL_SOUND").env("PULSE_SERVER", server_address(home));
    let mut game = Pty::spawn(command.args(["play", "w"]), Window::default());
    game.wait_for("x 0 y 4 z 0");
    game
}

/// Quits, and asserts that no sound library has said anything.
fn quit(mut game: Pty) {
    game.send("\x03");
    assert!(game.wait_for_exit().success());
    assert_eq!(game.left_behind(), [""; 0]);
    let output = String::from_utf8_lossy(&game.output).to_lowercase();
    assert!(["alsa", "pulse", "pcm"].iter().all(|word| !output.contains(word)));
}

/// A process that is killed when this is dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

fn tool(program: &str, home: &Home) -> Command {
    let mut command = pty::command(program);
    confine(&mut command, home).env("PULSE_SERVER", server_address(home)).stderr(Stdio::null());
    command
}

fn start_server(home: &Home) -> Running {
    let protocol = format!("module-native-protocol-unix auth-anonymous=1 socket={}", home.path("socket").display());
    let mut command = tool("pulseaudio", home);
    command.args([
        "-n",
        "--daemonize=no",
        "--exit-idle-time=-1",
        "--use-pid-file=no",
        "--realtime=no",
        "--high-priority=no",
    ]);
    command.args(["-L", "module-null-sink sink_name=test rate=48000 norewinds=1", "-L", &protocol]);
    let server = Running(command.spawn().expect("PulseAudio is installed"));
    wait::until("the server", || wait::output(tool("pactl", home).arg("info").stdout(Stdio::piped())).status.success());
    server
}

fn has_stream(home: &Home) -> bool {
    !wait::output(tool("pactl", home).args(["list", "short", "sink-inputs"]).stdout(Stdio::piped())).stdout.is_empty()
}

/// Records the null sink into a file of `home`.
fn start_monitor(home: &Home) -> Running {
    let mut command = tool("parec", home);
    command.args(["--device=test.monitor", "--format=s16le", "--rate=48000", "--channels=2", "--latency-msec=50"]);
    let monitor = Running(command.stdout(File::create(home.path("heard.raw")).unwrap()).spawn().unwrap());
    wait::until("the first samples", || !heard(home).is_empty());
    monitor
}

fn heard(home: &Home) -> Vec<[f32; 2]> {
    from_pcm(&fs::read(home.path("heard.raw")).unwrap())
}

/// Plays the note block at `x`, and returns the first quarter of a second that is heard. A busy machine may drop the
/// note, or leave a gap in it. Then this is `None`.
fn hear_note(game: &mut Pty, home: &Home, x: i32) -> Option<Vec<[f32; 2]>> {
    let earlier = heard(home).len();
    game.send(format!("/use {x} 4 0\r"));
    game.wait_until("two seconds of sound", |_| heard(home).len() > earlier + 96_000);
    let note: Vec<_> =
        heard(home).into_iter().skip(earlier).skip_while(|sample| sample[1].abs() < 0.01).take(12_000).collect();
    (note.len() == 12_000 && note.chunks(64).all(|part| peak(part.as_flattened()) > 0.0)).then_some(note)
}

#[test]
#[ignore = "needs PulseAudio"]
fn a_note_comes_out_of_a_real_server_in_tune_and_on_its_side_unless_muted() {
    let home = home_with_notes();
    let _server = start_server(&home);
    let _monitor = start_monitor(&home);
    let mut game = start_game(&home);
    assert!(!has_stream(&home));
    let [left, right] = sides(&(4..=12).find_map(|x| hear_note(&mut game, &home, x)).expect("no note was heard whole"));
    assert!(cents_from(&right, 440.0).abs() <= 1);
    assert!(decibels(&right) > decibels(&left) + 10.0 && peak(&right) < 0.9);

    game.send(F8);
    game.wait_for("Sound off");
    game.wait_until("the stream to close", |_| !has_stream(&home));
    game.wait_until("the caption to go", |game| !game.screen.text().contains("Note block"));
    let earlier = heard(&home).len();
    game.send(PLAY_NOTE);
    game.wait_for("Note block plays");
    game.wait_until("half a second more", |_| heard(&home).len() > earlier + 24_000);
    assert_eq!(peak(heard(&home)[earlier..].as_flattened()), 0.0);
    quit(game);
}

#[test]
#[ignore = "needs PulseAudio"]
fn the_game_outlives_its_server_and_plays_on_the_next() {
    let home = home_with_notes();
    let server = start_server(&home);
    let mut game = start_game(&home);
    game.send("/weather rain\r");
    game.wait_until("the stream", |_| has_stream(&home));
    drop(server);
    fs::remove_file(home.path("socket")).unwrap();
    let _server = start_server(&home);
    game.wait_until("the new stream", |_| has_stream(&home));
    quit(game);
}

#[test]
#[ignore = "needs PulseAudio"]
fn suspending_with_no_shell_to_return_to_closes_the_stream() {
    let home = home_with_notes();
    let _server = start_server(&home);
    let mut game = start_game(&home);
    game.send("/weather rain\r");
    game.wait_until("the stream", |_| has_stream(&home));
    game.send("\x1a");
    game.wait_until("the stream to close", |_| !has_stream(&home));
    game.send("\n");
    game.wait_until("the stream again", |_| has_stream(&home));
    quit(game);
}

#[test]
fn with_no_device_the_game_plays_and_says_nothing() {
    let home = home_with_notes();
    let mut game = start_game(&home);
    game.send(PLAY_NOTE);
    game.wait_for("Note block plays > right");
    game.run_for(Duration::from_millis(300));
    quit(game);
}

#[test]
fn a_server_that_never_answers_holds_up_neither_play_nor_quitting() {
    let home = home_with_notes();
    let _silent_server = UnixListener::bind(home.path("socket")).unwrap();
    let mut game = start_game(&home);
    game.send(PLAY_NOTE);
    game.wait_for("Note block plays");
    game.send("/tp 9 4 0\r");
    game.wait_for("x 9 y 4");
    quit(game);
}

#[test]
fn over_ssh_there_are_captions_and_no_thread_for_sound() {
    let home = home_with_notes();
    let mut command = pty::tuxel(home.0.path());
    confine(&mut command, &home).env_remove("TUXEL_SOUND").env("SSH_TTY", "/dev/pts/1");
    let mut game = Pty::spawn(command.args(["play", "w"]), Window::default());
    game.wait_for("x 0 y 4 z 0");
    game.send(PLAY_NOTE);
    game.wait_for("Note block plays");
    let threads = fs::read_dir(format!("/proc/{}/task", game.pid().as_raw_nonzero())).unwrap();
    let mut names = threads.flatten().filter_map(|thread| fs::read_to_string(thread.path().join("comm")).ok());
    assert!(names.all(|name| name != "sound\n"));
    quit(game);
}
