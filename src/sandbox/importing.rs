//! Bringing a build file into the clipboard during play. Only the owner's requests get here.

use std::fs;
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};
use std::time::Instant;

use anyhow::{Context, Result, anyhow, ensure};
use glam::IVec3;

use super::Sandbox;
use super::folder_listing::list_folder;
use crate::content::Content;
use crate::exchange::{self, Build, Format, READ_EXTENSIONS};
use crate::host::editing::{Clipboard, MAX_BLOCKS};
use crate::runtime::SeatId;
use crate::sim::Refusal;
use crate::space::{BlockPos, Heights};
use crate::ui::{Edit, Reply, Tone};

/// A file that another thread is reading. It gives the copy, and a line about it for the player.
pub(super) type PendingImport = JoinHandle<Result<(Clipboard, String)>>;

impl Sandbox {
    /// Lists a folder, or starts to read a build file. With no path it lists the folder that was listed last.
    pub(super) fn open_path(&mut self, seat: SeatId, path: Option<PathBuf>, now: Instant) -> Result<Reply> {
        let path = path.or_else(|| self.import_folder.clone().filter(|folder| folder.is_dir())).unwrap_or(".".into());
        let failure = || format!("Cannot open {}", path.display());
        let metadata = fs::metadata(&path).with_context(failure)?;
        if metadata.is_dir() {
            let listing = list_folder(&path).with_context(failure)?;
            self.import_folder = Some(listing.path.clone());
            return Ok(Reply::Folder(listing));
        }
        ensure!(metadata.is_file(), "{} is not an ordinary file", path.display());
        ensure!(Format::of(&path).is_some(), "Its name must end in {READ_EXTENSIONS}");
        let session = self.sessions.get_mut(&seat).context("the seat is empty")?;
        ensure!(self.host.sim.player(session.player).is_creative(), Refusal::NotCreative);
        ensure!(session.import.is_none(), "Another file is still being read");
        let world = &self.host.sim.dimension_of(session.player).world;
        let (player, content, heights) = (session.player, world.content, world.heights());
        session.import = Some(thread::spawn(move || read(&path, content, heights)));
        self.show_toast(player, "Reading the file", Tone::Plain, now);
        Ok(Reply::Done)
    }

    /// Previews each file that has been read. Returns whether any is still being read.
    pub(super) fn advance_imports(&mut self, now: Instant) -> bool {
        let mut sessions = self.sessions.iter_mut();
        let finished =
            sessions.find_map(|(&seat, session)| Some((seat, session.import.take_if(|job| job.is_finished())?)));
        if let Some((seat, job)) = finished {
            let read = job.join().unwrap_or_else(|_| Err(anyhow!("The thread that read the file crashed")));
            match read.and_then(|(copy, report)| self.preview(seat, copy, now).map(|()| report)) {
                Ok(report) => self.send_message(seat, &report, Tone::Good, now),
                Err(error) => self.send_message(seat, &format!("{error:#}"), Tone::Bad, now),
            }
        }
        self.sessions.values().any(|session| session.import.is_some())
    }

    fn preview(&mut self, seat: SeatId, copy: Clipboard, now: Instant) -> Result<()> {
        let session = self.sessions.get_mut(&seat).context("the seat is empty")?;
        self.host.set_clipboard(session.player, copy);
        session.preview = None;
        let player = session.player;
        self.press_editing_key(seat, Edit::Paste, now)?;
        self.show_toast(player, "Aim at where it is to stand", Tone::Plain, now);
        Ok(())
    }
}

fn read(path: &Path, content: &'static Content, heights: Heights) -> Result<(Clipboard, String)> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let failure = || format!("Cannot import {name}");
    let mut build = exchange::read_file(path, content, None).with_context(failure)?;
    let copy = copy_of(&mut build, heights.size()).with_context(failure)?;
    let mut report = format!("Read {name}: {} blocks", build.count());
    let substituted: usize = build.substitutions().iter().map(|substitution| substitution.count).sum();
    if substituted > 0 {
        report += &format!(", {substituted} of them drawn as look-alikes");
    }
    for (count, what) in build.omissions().list() {
        report += &format!("\nLeft out {count} {what}");
    }
    Ok((copy, report))
}

/// The build as a copy, without its empty layers at the top and the bottom.
fn copy_of(build: &mut Build, world_height: i32) -> Result<Clipboard> {
    let (lowest, highest) = build.layers().context("it holds only air")?;
    let size = build.size().with_y(highest - lowest + 1);
    let IVec3 { x, y, z } = size;
    ensure!(
        y <= world_height,
        "it is {y} blocks tall, and the world {world_height}: `tuxel import` can crop or scale it"
    );
    let volume = size.as_i64vec3().element_product().unsigned_abs();
    ensure!(
        u128::from(volume) <= MAX_BLOCKS,
        "it is {x}×{y}×{z}, and a paste covers at most {MAX_BLOCKS} blocks: `tuxel import` takes more"
    );
    build.crop(lowest..highest + 1);
    let corner = BlockPos::new(0, -lowest, 0);
    Ok(Clipboard::of_build(
        size,
        build.blocks(corner),
        build.block_entities(corner),
        build.pending_ticks(corner),
        build.entities(corner),
    ))
}
