//! `tuxel record`.

use std::io;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};

use anyhow::{Context, Result, ensure};
use clap::Args;

use super::flags::GlobalFlags;
use super::script::{Script, show_answer};
use crate::config::Settings;
use crate::disk;
use crate::host::commands::{self, Caller, Command, CommandOutput, TickChange};
use crate::host::{Host, LOCAL_PLAYER, TimedEvent};
use crate::sound::{Hearing, MixUpdate, Recording, Soundtrack};
use crate::timing::TICKS_PER_SECOND;

const MAX_SECONDS: u32 = 600;

#[derive(Args)]
#[command(after_help = "The world is left as it was. Volume and music are as in the settings, but mute is ignored.")]
pub struct RecordCommand {
    /// The world's name
    world: String,
    /// The WAV file to write
    #[arg(short, long, value_name = "FILE.wav")]
    output: PathBuf,
    /// A command to run first; `tick N` is recorded as it passes; may be given again
    #[arg(short, long = "command", value_name = "COMMAND")]
    commands: Vec<String>,
    /// How long to go on after the commands, up to 600
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(..=i64::from(MAX_SECONDS)))]
    seconds: u32,
}

impl RecordCommand {
    pub fn run(self, globals: &GlobalFlags) -> Result<()> {
        let settings = Settings { mute: false, ..globals.config()?.load()? };
        let mut host = Host::read_only(&globals.saves()?, &self.world)?;
        host.keeps_events = true;
        let caller = Caller { player: host.join(LOCAL_PLAYER)?, is_operator: true };
        let mut recorder = Recorder::new(caller, settings);
        Script::of_options(&self.commands).for_each_line(&mut |number, line| {
            let answer = recorder.run_line(&mut host, line);
            show_answer(
                &mut host,
                answer.with_context(|| format!("line {number} of the -c commands")),
                &mut io::stdout(),
            )
        })?;
        recorder.pass(&mut host, self.seconds * TICKS_PER_SECOND)?;
        disk::replace(&self.output, &recorder.recording.to_wav())
            .with_context(|| format!("cannot write {}", self.output.display()))
    }
}

/// A player's ears, with a recording in place of speakers.
struct Recorder {
    caller: Caller,
    settings: Settings,
    hearing: Hearing,
    soundtrack: Soundtrack,
    updates: Receiver<MixUpdate>,
    recording: Recording,
    ticks: u32,
}

impl Recorder {
    fn new(caller: Caller, settings: Settings) -> Self {
        let (sender, updates) = mpsc::channel();
        // The seed is fixed, so that the same commands give the same file.
        let soundtrack = Soundtrack::new(0, Box::new(move |update| _ = sender.send(update)));
        let hearing = Hearing::new(caller.player);
        Self { caller, settings, hearing, soundtrack, updates, recording: Recording::default(), ticks: 0 }
    }

    fn run_line(&mut self, host: &mut Host, line: &str) -> Result<CommandOutput> {
        match commands::parse(host, self.caller, line)? {
            Some(Command::Tick(TickChange::Pass(ticks))) => self.pass(host, ticks)?,
            Some(command) => return host.run(self.caller, command),
            None => {}
        }
        Ok(CommandOutput::Lines(Vec::new()))
    }

    fn pass(&mut self, host: &mut Host, ticks: u32) -> Result<()> {
        self.ticks = self.ticks.saturating_add(ticks);
        ensure!(self.ticks <= MAX_SECONDS * TICKS_PER_SECOND, "a recording is at most {MAX_SECONDS} seconds long");
        for _ in 0..ticks {
            host.tick();
            for TimedEvent { tick, event } in host.take_events() {
                self.hearing.hear_event(&host.sim, &event, tick);
            }
            self.soundtrack.play(self.hearing.listen(&host.sim, self.settings.view), &self.settings);
            for update in self.updates.try_iter() {
                self.recording.play(update);
            }
            self.recording.pass_ticks(1);
        }
        Ok(())
    }
}
