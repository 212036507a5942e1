//! Viewing and importing a Minecraft world of 102,400 chunks, beside a small one and a world of the game's own.
//!
//! The finished chunks of `natural-1.19.4`, which lies in `../minecraft` from `TUXEL_SAMPLES`, are tiled to fill a
//! region, and a hundred hard links of that make the world. Memory is read from `/proc`, so it needs Linux.

#[cfg(unix)]
#[path = "../tests/support/emulator.rs"]
mod emulator;
#[cfg(unix)]
#[path = "support/memory.rs"]
mod memory;
#[cfg(unix)]
#[path = "../tests/support/pty.rs"]
mod pty;

#[cfg(unix)]
fn main() {
    tiled::run();
}

#[cfg(not(unix))]
fn main() {
    eprintln!("this benchmark needs Linux");
}

#[cfg(unix)]
mod tiled {
    use std::fs;
    use std::io::Write;
    use std::path::{Path, PathBuf};
    use std::process::{Command, Stdio};
    use std::time::{Duration, Instant};

    use crate::memory::peak_megabytes;
    use crate::pty::{self, Pty, Window};

    const SECTOR: usize = 4096;
    /// The sample's finished chunks are a square of this side, at its region's corner.
    const FINISHED: usize = 12;
    const FRAME_END: &[u8] = b"\x1b[?2026l";
    const FLIGHT: Duration = Duration::from_secs(20);
    /// A frame that comes this long after the last one has missed a turn at 60 frames a second.
    const LATE: Duration = Duration::from_micros(33_333);

    fn full_region() -> Vec<u8> {
        let samples = PathBuf::from(std::env::var_os("TUXEL_SAMPLES").expect("TUXEL_SAMPLES is not set"));
        let sample = fs::read(samples.join("../minecraft/natural-1.19.4/region/r.0.0.mca")).unwrap();
        let mut region = vec![0; 2 * SECTOR];
        for index in 0..1024 {
            let source = (index / 32 % FINISHED * 32 + index % 32 % FINISHED) * 4;
            let place = u32::from_be_bytes(sample[source..][..4].try_into().unwrap()) as usize;
            let new_place = ((region.len() / SECTOR) << 8 | place & 255) as u32;
            region[index * 4..][..4].copy_from_slice(&new_place.to_be_bytes());
            region.extend(&sample[(place >> 8) * SECTOR..][..(place & 255) * SECTOR]);
        }
        region
    }

    fn world(home: &Path, regions_across: i32) -> PathBuf {
        let world = home.join(format!("tiled-{regions_across}"));
        fs::create_dir_all(world.join("region")).unwrap();
        for index in 0..regions_across.pow(2) {
            let [x, z] = [index % regions_across, index / regions_across].map(|along| along - regions_across / 2);
            fs::hard_link(home.join("full.mca"), world.join(format!("region/r.{x}.{z}.mca"))).unwrap();
        }
        world
    }

    fn zipped(world: &Path) -> PathBuf {
        let path = world.with_extension("zip");
        let mut zip = zip::ZipWriter::new(fs::File::create(&path).unwrap());
        let options = zip::write::SimpleFileOptions::default().compression_level(Some(1));
        for entry in fs::read_dir(world.join("region")).unwrap().map(Result::unwrap) {
            zip.start_file(format!("region/{}", entry.file_name().display()), options).unwrap();
            zip.write_all(&fs::read(entry.path()).unwrap()).unwrap();
        }
        zip.finish().unwrap();
        path
    }

    fn count_frames(pty: &mut Pty) -> usize {
        let count = pty.output.windows(FRAME_END.len()).filter(|&bytes| bytes == FRAME_END).count();
        pty.output.drain(..pty.output.len().saturating_sub(FRAME_END.len() - 1));
        count
    }

    /// Starts, waits three seconds, and flies east at 30 blocks a second.
    fn fly(name: &str, command: &mut Command, (columns, rows): (u16, u16), height: i32) {
        let start = Instant::now();
        let mut pty = Pty::spawn(command, Window { columns, rows, ..Window::default() });
        pty.wait_until("a frame", |pty| count_frames(pty) > 0);
        let (first_frame, pid) = (start.elapsed().as_millis(), pty.pid().as_raw_nonzero().get() as u32);
        let first_peak = peak_megabytes(pid).unwrap();
        pty.send(format!("/tp 0 {height} 0 90 -20\r"));
        pty.run_for(Duration::from_secs(3));
        pty.send("zx");
        pty.run_for(Duration::from_millis(500));
        count_frames(&mut pty);
        let mut times = vec![Instant::now()];
        while times[0].elapsed() < FLIGHT {
            pty.wait_until("a frame", |pty| count_frames(pty) > 0);
            times.push(Instant::now());
        }
        let gaps: Vec<Duration> = times.windows(2).map(|pair| pair[1] - pair[0]).collect();
        let flown = pty.screen.text().split_whitespace().nth(1).unwrap().to_owned();
        println!(
            "{name:<26}{first_frame:>9}{first_peak:>9.0}{flown:>9}{:>9.1}{:>9}{:>9}{:>9.0}",
            gaps.len() as f64 / FLIGHT.as_secs_f64(),
            gaps.iter().filter(|&&gap| gap >= LATE).count(),
            gaps.iter().max().unwrap().as_millis(),
            peak_megabytes(pid).unwrap(),
        );
    }

    /// The seconds that a command takes, and its peak memory.
    fn measure(command: &mut Command) -> (f64, f64) {
        let (start, mut child, mut peak) = (Instant::now(), command.stdout(Stdio::null()).spawn().unwrap(), 0.0);
        while child.try_wait().unwrap().is_none() {
            peak = peak_megabytes(child.id()).unwrap_or(peak);
            std::thread::sleep(Duration::from_millis(2));
        }
        assert!(child.wait().unwrap().success());
        (start.elapsed().as_secs_f64(), peak)
    }

    pub fn run() {
        let home = tempfile::tempdir().unwrap();
        let home = home.path();
        fs::write(home.join("full.mca"), full_region()).unwrap();
        let (small, large) = (world(home, 4), world(home, 10));
        let worlds = [
            ("16,384 chunks", 16_384.0, small),
            ("102,400 zipped", 102_400.0, zipped(&large)),
            ("102,400 chunks", 102_400.0, large),
        ];
        let print_heads = |title: &str, heads: &[&str]| {
            println!("{title:26}{}", heads.iter().map(|head| format!("{head:>9}")).collect::<String>());
        };
        print_heads("flying", &["start ms", "then MB", "blocks", "fps", "late", "worst ms", "peak MB"]);
        for size @ (columns, rows) in [(80, 24), (200, 50)] {
            let own = ["play", &format!("own{columns}"), "--seed", "42", "--mode", "spectator"];
            fly(&format!("own land, {columns}x{rows}"), pty::tuxel(home).args(own), size, 140);
            for (name, _, world) in &worlds {
                fly(&format!("{name}, {columns}x{rows}"), pty::tuxel(home).arg("view").arg(world), size, 105);
            }
        }
        print_heads("a finished picture", &["seconds", "peak MB"]);
        for (what, options) in [
            ("200x100", ["--size", "200x100"]),
            ("no horizon", ["--horizon", "0"]),
            ("1280x720", ["--size", "1280x720"]),
        ] {
            for (name, _, world) in &worlds {
                let (seconds, peak) = measure(
                    pty::tuxel(home).arg("view").arg(world).arg("--shot").arg(home.join("a.png")).args(options),
                );
                println!("{:<26}{seconds:>9.2}{peak:>9.0}", format!("{name}, {what}"));
            }
        }
        print_heads("importing", &["chunks/s", "peak MB"]);
        for (number, (name, chunks, world)) in worlds.iter().enumerate() {
            let (seconds, peak) = measure(pty::tuxel(home).args(["import", &format!("w{number}")]).arg(world));
            println!("{name:<26}{:>9.0}{peak:>9.0}", chunks / seconds);
        }
    }
}
