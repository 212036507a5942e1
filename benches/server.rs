//! What each player costs `tuxel serve`: `cargo bench --bench server [-- PLAYERS...]`.
//!
//! For each count it starts the real server on loopback. That many SSH clients at 80×24 walk and turn in natural land,
//! and answer each frame as a terminal does. They are spread so far apart that they share no chunk; `32t` puts 32
//! together, in each other's sight. CPU and memory are read from `/proc`, so it needs Linux.

#[path = "../tests/support/emulator.rs"]
mod emulator;
#[path = "support/memory.rs"]
mod memory;

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use glam::DVec3;
use russh::client::{self, Msg};
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{PrivateKeyWithHashAlg, PublicKeyOrCertificate};
use russh::{Channel, ChannelMsg};
use tokio::task::JoinSet;
use tokio::time::{Instant, interval, sleep_until};
use tuxel::host::{Creation, Host, HostMode};
use tuxel::save::Saves;
use tuxel::sim::GameMode;
use tuxel::space::DimensionId::Overworld;
use tuxel::space::{BlockPos, Look};

use crate::emulator::Emulator;

const USUAL: [&str; 7] = ["1", "2", "4", "8", "16", "32", "32t"];
/// The land gets `WARM_UP` to arrive, and `WARM_UP_EACH` more for each player.
const WARM_UP: Duration = Duration::from_secs(5);
const WARM_UP_EACH: Duration = Duration::from_secs(1);
const MEASURED: Duration = Duration::from_secs(5);
const KEY_REPEAT: Duration = Duration::from_millis(33);
/// Blocks between players.
const APART: f64 = 400.0;
const TOGETHER: f64 = 3.0;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let asked = arguments.iter().map(String::as_str).filter(|word| !word.starts_with('-'));
    let runs: Vec<&str> = if asked.clone().count() == 0 { USUAL.into() } else { asked.collect() };
    // Other words are filters that were meant for the other benchmarks.
    let runs = runs.into_iter().filter_map(|run| Some((run, run.trim_end_matches('t').parse::<u8>().ok()?)));
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    println!("players  least fps  mean fps  ticks/s  CPU %  loop %  ms/frame  kB/frame  peak MB");
    for (run, count) in runs {
        let folder = tempfile::tempdir()?;
        let saves = Saves::locate(Some(folder.path().to_owned()), Vec::new())?;
        populate(&saves, count, if run.ends_with('t') { TOGETHER } else { APART })?;
        println!("{run:>7}  {}", runtime.block_on(measure(&Server::start(folder.path(), count)?, count))?);
    }
    Ok(())
}

fn name(number: u8) -> String {
    format!("walker{number}")
}

/// In creative, so that nobody dies and stops moving.
fn populate(saves: &Saves, count: u8, spacing: f64) -> Result<()> {
    let creation = Creation { seed: Some("42".parse()?), mode: Some(GameMode::Creative), ..Creation::default() };
    let mut host = Host::create(saves, "bench", creation, HostMode::Batch)?;
    for number in 0..count {
        let place = host.sim.start.0 + DVec3::new((number % 6).into(), 0.0, (number / 6).into()) * spacing;
        let column = BlockPos::containing(place);
        host.load(Overworld, [column.column()]);
        let top = host.sim.dimensions.overworld.world.top(column.x, column.z).context("there is no ground")?;
        let id = host.join(&name(number))?;
        let player = host.sim.player_mut(id);
        player.body.position = place.with_y((top + 1).into());
        player.look = Look::new(f64::from(number) * 77.0, 0.0);
    }
    host.save_now()
}

struct Server {
    child: Child,
    port: u16,
}

impl Server {
    fn start(saves: &Path, count: u8) -> Result<Self> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tuxel"));
        command.args(["serve", "bench", "--guests", "--listen", "127.0.0.1:0", "--max-players", &count.to_string()]);
        let child = command.arg("--saves").arg(saves).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let mut server = Self { child, port: 0 };
        let mut lines = BufReader::new(server.child.stdout.take().context("no output")?).lines();
        let port =
            lines.find_map(|line| line.ok()?.strip_prefix("Join with: ssh -p ")?.split(' ').next()?.parse().ok());
        server.port = port.context("the server did not start")?;
        Ok(server)
    }

    fn proc(&self, file: &str) -> Result<String> {
        Ok(std::fs::read_to_string(format!("/proc/{}/{file}", self.child.id()))?)
    }

    /// Of the whole process, and of the loop's thread.
    fn cpu_seconds(&self) -> Result<[f64; 2]> {
        let seconds = |file: &str| {
            let hundredths =
                self.proc(file)?.split(' ').skip(13).take(2).map(str::parse::<f64>).sum::<Result<f64, _>>()?;
            anyhow::Ok(hundredths / 100.0)
        };
        Ok([seconds("stat")?, seconds(&format!("task/{}/stat", self.child.id()))?])
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn last_number_after(label: &str, text: &str) -> Option<f64> {
    text.rsplit_once(label)?.1.split_whitespace().next()?.trim_end_matches(',').parse().ok()
}

async fn measure(server: &Server, count: u8) -> Result<String> {
    let start = Instant::now() + WARM_UP + WARM_UP_EACH * count.into();
    let clients: JoinSet<_> = (0..count).map(|number| play(server.port, number, start)).collect();
    sleep_until(start).await;
    let before = server.cpu_seconds()?;
    sleep_until(start + MEASURED).await;
    let (after, seconds) = (server.cpu_seconds()?, MEASURED.as_secs_f64());
    let tallies: Vec<Tally> = clients.join_all().await.into_iter().collect::<Result<_>>()?;

    let [all, main_loop] = [0, 1].map(|part| after[part] - before[part]);
    let frames = tallies.iter().map(|tally| tally.frames).sum::<usize>() as f64;
    let ticks = tallies.iter().map(|tally| &tally.ticks[..]).find_map(|ticks| match ticks {
        [(then, first), .., (now, last)] => Some((last - first) / (*now - *then).as_secs_f64()),
        _ => None,
    });
    Ok(format!(
        "{:9.1}  {:8.1}  {:7.1}  {:5.0}  {:6.0}  {:8.2}  {:8.1}  {:7.0}",
        tallies.iter().map(|tally| tally.frames).min().unwrap_or(0) as f64 / seconds,
        frames / f64::from(count) / seconds,
        ticks.context("the server did not say how many ticks had passed")?,
        all / seconds * 100.0,
        main_loop / seconds * 100.0,
        all / frames * 1000.0,
        tallies.iter().map(|tally| tally.bytes).sum::<usize>() as f64 / frames / 1000.0,
        memory::peak_megabytes(server.child.id()).context("no peak is given")?,
    ))
}

#[derive(Default)]
struct Tally {
    frames: usize,
    bytes: usize,
    /// When the world's count of ticks was seen to be what. Only the first client asks.
    ticks: Vec<(Instant, f64)>,
}

/// The server is this benchmark's own.
struct Trusting;

impl client::Handler for Trusting {
    type Error = russh::Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, russh::Error> {
        Ok(true)
    }
}

async fn join(port: u16, number: u8) -> Result<(client::Handle<Trusting>, Channel<Msg>)> {
    let socket = tokio::net::TcpStream::connect(("127.0.0.1", port)).await?;
    socket.set_nodelay(true)?;
    let mut session = client::connect_stream(Arc::default(), socket, Trusting).await?;
    let key = PrivateKeyWithHashAlg::new(Arc::new(Ed25519Keypair::from_seed(&[number; 32]).into()), None);
    ensure!(session.authenticate_publickey(name(number), key).await?.success(), "the key was refused");
    let channel = session.channel_open_session().await?;
    channel.request_pty(false, "xterm-direct", 80, 24, 0, 0, &[]).await?;
    channel.request_shell(false).await?;
    Ok((session, channel))
}

async fn play(port: u16, number: u8, start: Instant) -> Result<Tally> {
    let (_session, mut channel) = join(port, number).await?;
    let (mut tally, mut keys, end) = (Tally::default(), interval(KEY_REPEAT), start + MEASURED);
    let mut screen = (number == 0).then(|| Emulator::new(80, 24, false));
    let mut questions = if screen.is_some() { vec![end, start - Duration::from_secs(1)] } else { Vec::new() };
    let mut presses = 0;
    while Instant::now() < end + Duration::from_secs(1) {
        let reply = tokio::select! {
            message = channel.wait() => {
                let ChannelMsg::Data { data } = message.context("the server hung up")? else { continue };
                let count = |wanted: &[u8]| data.windows(wanted.len()).filter(|&seen| seen == wanted).count();
                if (start..end).contains(&Instant::now()) {
                    tally.frames += count(b"\x1b[?2026h");
                    tally.bytes += data.len();
                }
                screen.iter_mut().for_each(|screen| tally.read_ticks(screen, &data));
                "\x1b[?62c".repeat(count(b"\x1b[c"))
            }
            now = keys.tick() => {
                presses += 1;
                let asks = questions.pop_if(|due| *due <= now).is_some();
                match presses {
                    _ if asks => "/status\rx",
                    30 => "x",
                    _ if presses % 90 < 60 => "\x1b[C",
                    _ => "\x1b[D",
                }
                .to_owned()
            }
        };
        if !reply.is_empty() {
            channel.data_bytes(reply).await?;
        }
    }
    Ok(tally)
}

impl Tally {
    fn read_ticks(&mut self, screen: &mut Emulator, bytes: &[u8]) {
        screen.feed(bytes);
        let ticks = last_number_after(" ticks ", &screen.text());
        let is_new = |ticks: &f64| self.ticks.last().is_none_or(|(_, last)| last < ticks);
        self.ticks.extend(ticks.filter(is_new).map(|ticks| (Instant::now(), ticks)));
    }
}
