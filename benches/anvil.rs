//! Viewing and importing a Minecraft world of 102,400 chunks, beside a small one and a world of the game's own.
//!
//! The finished chunks of `natural-1.19.4`, which lies in `../minecraft` from `TUXEL_SAMPLES`, are tiled to fill a
//! region, and a hundred hard links of that make the world. Memory is read from `/proc`, so it needs Linux.

#[cfg(unix)]
#[path = "../tests/support/emulator.rs"]
mod emulator;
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
    use std::path::{Path, PathBuf};
    use std::process::{Command, Stdio};
    use std::time::{Duration, Instant};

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

    fn peak_mb(pid: u32) -> Option<f64> {
        let status = fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
        let kib: f64 = status.split_whitespace().skip_while(|&word| word != "VmHWM:").nth(1)?.parse().ok()?;
        Some(kib * 1.024 / 1000.0)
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
        let first_peak = peak_mb(pid).unwrap();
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
            peak_mb(pid).unwrap(),
        );
    }

    fn import(home: &Path, world: &Path, chunks: i32) {
        let mut command = pty::tuxel(home);
        command.args(["import", &format!("w{chunks}")]).arg(world).stdout(Stdio::null());
        let (start, mut child, mut peak) = (Instant::now(), command.spawn().unwrap(), 0.0);
        while child.try_wait().unwrap().is_none() {
            peak = peak_mb(child.id()).unwrap_or(peak);
            std::thread::sleep(Duration::from_millis(10));
        }
        assert!(child.wait().unwrap().success());
        println!(
            "{:<26}{:>9.0}{peak:>9.0}",
            format!("{chunks} chunks"),
            f64::from(chunks) / start.elapsed().as_secs_f64()
        );
    }

    pub fn run() {
        let home = tempfile::tempdir().unwrap();
        let home = home.path();
        fs::write(home.join("full.mca"), full_region()).unwrap();
        let worlds = [4, 10].map(|across| (world(home, across), across * across * 1024));
        let heads = ["start ms", "then MB", "blocks", "fps", "late", "worst ms", "peak MB"];
        println!("{:26}{}", "flying", heads.map(|head| format!("{head:>9}")).concat());
        for size @ (columns, rows) in [(80, 24), (200, 50)] {
            let name = format!("own{columns}");
            let own = ["play", &name, "--seed", "42", "--mode", "spectator"];
            fly(&format!("own land, {columns}x{rows}"), pty::tuxel(home).args(own), size, 140);
            for (world, chunks) in &worlds {
                fly(&format!("{chunks} chunks, {columns}x{rows}"), pty::tuxel(home).arg("view").arg(world), size, 105);
            }
        }
        println!("{:26}{:>9}{:>9}", "importing", "chunks/s", "peak MB");
        for (world, chunks) in &worlds {
            import(home, world, *chunks);
        }
    }
}
