//! A server of the test's own, and OpenSSH's client pointed at it.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Output, Stdio};

use russh::keys::PrivateKey;
use russh::keys::ssh_key::LineEnding;
use russh::keys::ssh_key::private::Ed25519Keypair;
use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;
use tuxel::content::Content;
use tuxel::host::{Host, HostMode};
use tuxel::save::Saves;

use crate::support::operator::FLAT;
use crate::support::pty::{self, Pty, Window};
use crate::support::wait;

/// Each person has a key, in a file of that name. The first two are listed in `keys`, and the first in `operators`.
const PEOPLE: [&str; 3] = ["ann", "bob", "eve"];

pub fn key(person: &str) -> PrivateKey {
    Ed25519Keypair::from_seed(&[person.as_bytes()[0]; 32]).into()
}

pub fn public_line(person: &str) -> String {
    format!("{} {person}@home\n", key(person).public_key().to_openssh().unwrap().trim())
}

pub fn flat_world() -> Host {
    Host::scratch(Content::builtin(), FLAT, HostMode::Batch).unwrap()
}

pub struct Rig {
    folder: TempDir,
    server: Option<Child>,
    pub port: u16,
}

impl Rig {
    pub fn new() -> Rig {
        let rig = Rig { folder: TempDir::new().unwrap(), server: None, port: 0 };
        for person in PEOPLE {
            fs::write(rig.path(person), key(person).to_openssh(LineEnding::LF).unwrap()).unwrap();
            fs::set_permissions(rig.path(person), fs::Permissions::from_mode(0o600)).unwrap();
        }
        fs::write(rig.path("keys"), public_line("ann") + &public_line("bob")).unwrap();
        fs::write(rig.path("operators"), public_line("ann")).unwrap();
        rig
    }

    pub fn serving(options: &str) -> Rig {
        let mut rig = Rig::new();
        rig.serve(options);
        rig
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn saves(&self) -> Saves {
        Saves::locate(Some(self.path("saves")), Vec::new()).unwrap()
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn tuxel(&self, arguments: &str) -> Command {
        let mut command = pty::tuxel(self.folder.path());
        command.current_dir(self.folder.path()).args(arguments.split_whitespace());
        command
    }

    /// What a console command prints, while no server runs.
    pub fn exec(&self, line: &str) -> String {
        let output = wait::output(self.tuxel("exec home --terrain flat -c").arg(line));
        assert!(output.status.success(), "{}", complaint(&output));
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn serve(&mut self, options: &str) {
        let mut command =
            self.tuxel(&format!("serve home --terrain flat --distance 32 --listen 127.0.0.1:0 {options}"));
        self.start(&mut command);
    }

    /// Starts a server, whose output goes to the files `out` and `log`.
    pub fn start(&mut self, command: &mut Command) {
        let file = |name| File::create(self.path(name)).unwrap();
        self.server = Some(command.stdin(Stdio::null()).stdout(file("out")).stderr(file("log")).spawn().unwrap());
        self.wait_for("out", "Host key: SHA256:");
        self.port = port_in(&self.read("out"));
    }

    #[track_caller]
    pub fn wait_for(&self, file: &str, text: &str) {
        let came = wait::holds_within(wait::TIMEOUT, || self.read(file).contains(text));
        assert!(came, "gave up waiting for {text:?} in `{file}`; the log has\n{}", self.read("log"));
    }

    pub fn pid(&self) -> Pid {
        Pid::from_child(self.server.as_ref().unwrap())
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(self.pid(), signal).unwrap();
    }

    pub fn stop(&mut self) -> ExitStatus {
        self.signal(Signal::TERM);
        self.wait()
    }

    pub fn wait(&mut self) -> ExitStatus {
        wait::exit("the server", &mut self.server.take().unwrap())
    }

    /// Opens a bare connection, and returns it with the server's first line. Reads and writes on it time out.
    pub fn connect(&self) -> (BufReader<TcpStream>, String) {
        let stream = TcpStream::connect_timeout(&([127, 0, 0, 1], self.port).into(), wait::TIMEOUT).unwrap();
        stream.set_read_timeout(Some(wait::TIMEOUT)).unwrap();
        stream.set_write_timeout(Some(wait::TIMEOUT)).unwrap();
        let mut stream = BufReader::new(stream);
        let mut greeting = String::new();
        stream.read_line(&mut greeting).expect("gave up waiting for the server's first line");
        (stream, greeting)
    }

    /// An `ssh` command that reads no file of the user's, and offers the `keys` of those people in that order.
    pub fn ssh(&self, name: &str, keys: &[&str], options: &str) -> Command {
        let mut command = pty::command("ssh");
        command.args(["-F", "/dev/null", "-p", &self.port.to_string(), "-l", name]).args(options.split_whitespace());
        let known_hosts = format!("UserKnownHostsFile={}", self.path("known_hosts").display());
        let fixed = ["IdentitiesOnly=yes", "IdentityAgent=none", "StrictHostKeyChecking=accept-new", &known_hosts];
        command.args(fixed.into_iter().flat_map(|option| ["-o", option]));
        for key in keys {
            command.arg("-i").arg(self.path(key));
        }
        command.args(keys.is_empty().then_some("-oPubkeyAuthentication=no")).arg("127.0.0.1");
        command
    }

    #[track_caller]
    pub fn join_as(&self, name: &str, keys: &[&str]) -> Pty {
        enter(self.ssh(name, keys, ""), Window::default())
    }

    #[track_caller]
    pub fn join(&self, person: &str) -> Pty {
        self.join_as(person, &[person])
    }

    /// Connects, expects to be refused, and returns what the client printed.
    #[track_caller]
    pub fn refusal(&self, name: &str, keys: &[&str]) -> String {
        parting(Pty::spawn(&mut self.ssh(name, keys, ""), Window::default()))
    }
}

impl Drop for Rig {
    fn drop(&mut self) {
        if let Some(server) = &mut self.server {
            let _ = server.kill();
            wait::exit("the killed server", server);
        }
    }
}

pub fn port_in(text: &str) -> u16 {
    text.split("ssh -p ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap()
}

#[track_caller]
pub fn enter(mut command: Command, window: Window) -> Pty {
    let mut player = Pty::spawn(&mut command, window);
    player.wait_for("Esc menu");
    player
}

/// Connects, and answers each question as it comes.
pub fn answering(rig: &Rig, name: &str, keys: &[&str], answers: &[&str]) -> Pty {
    let mut guest = Pty::spawn(&mut rig.ssh(name, keys, ""), Window::default());
    for (asked, answer) in answers.iter().enumerate() {
        let questions = |text: String| text.matches("assword: ").count() + text.matches("again: ").count();
        guest.wait_until("a question", |guest| questions(String::from_utf8_lossy(&guest.output).into()) > asked);
        guest.send(format!("{answer}\r"));
    }
    guest
}

/// Types a console command, and waits for its answer.
#[track_caller]
pub fn command(player: &mut Pty, line: &str, answer: &str) {
    player.send(format!("/{line}\r"));
    player.wait_for(answer);
}

/// Clicks on a row of a menu, once it is there.
#[track_caller]
pub fn click(player: &mut Pty, text: &str) {
    player.wait_for(text);
    let row = player.screen.lines().iter().position(|row| row.contains(text)).unwrap() + 1;
    player.send(format!("\x1b[<0;40;{row}M\x1b[<0;40;{row}m"));
}

/// All that a client printed, once it has been sent away with its terminal as it was.
#[track_caller]
pub fn parting(mut player: Pty) -> String {
    assert!(!player.wait_for_exit().success());
    assert_eq!(player.left_behind(), [""; 0]);
    String::from_utf8_lossy(&player.output).into_owned()
}

pub fn complaint(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}
