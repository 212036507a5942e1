//! Playing on this machine's sound device, in such a way that the game never waits for it.
//!
//! One thread synthesises clips, and opens and closes the device. The device's own thread mixes. Neither exists before
//! the first sound, and the device is open only around sounds.

// The same systems as for `maudio-sys` in `Cargo.toml`.
cfg_select! {
    all(
        any(target_arch = "x86_64", target_arch = "aarch64"),
        any(all(target_os = "linux", target_env = "gnu"), target_os = "macos", all(windows, target_abi = ""))
    ) => {
        mod miniaudio;
        use miniaudio::Device;
    }
    _ => {
        /// This system has no device that the game can open.
        enum Device {}

        impl Device {
            fn open(_: SharedMixer) -> Option<Self> {
                None
            }
        }
    }
}
mod backlog;
#[cfg(unix)]
mod quiet;

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

pub use self::backlog::UpdateBacklog;
use super::{MixUpdate, Mixer, SoundBank};

/// An update that has waited this long, as behind a slow device, has lost its moment and plays no new sounds.
const STALE: Duration = Duration::from_millis(500);
/// While the device is open or wanted, it is checked this often.
const CHECK_INTERVAL: Duration = Duration::from_secs(1);
/// The device is closed after this much silence.
const LINGER: Duration = Duration::from_secs(4);
/// A device that takes no samples for this long is gone. One that is waking up may take two seconds.
const STALL: Duration = Duration::from_secs(3);
/// When there is no device, another is looked for no sooner than this.
const RETRY: Duration = Duration::from_secs(20);
/// At the end, what is playing has this long to fade out, and the game waits at most twice as long.
const FADE: Duration = Duration::from_millis(50);

#[derive(Clone, Default)]
struct SharedMixer(Arc<Mutex<Mixer>>);

impl SharedMixer {
    fn lock(&self) -> MutexGuard<'_, Mixer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Clone, Default)]
struct SharedBacklog(Arc<Mutex<UpdateBacklog>>);

impl SharedBacklog {
    fn push(&self, update: MixUpdate) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(Instant::now(), update);
    }

    fn pop(&self) -> Option<(Instant, MixUpdate)> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).pop()
    }
}

#[derive(Default)]
pub struct Speakers {
    thread: Option<SoundThread>,
}

struct SoundThread {
    backlog: SharedBacklog,
    /// Tells the thread that the backlog has grown. The thread ends when this is dropped.
    wake: SyncSender<()>,
    /// This is disconnected once the thread has closed the device.
    ended: Receiver<()>,
    #[cfg(unix)]
    _quiet: Option<quiet::QuietStderr>,
}

impl Speakers {
    pub fn play(&mut self, update: MixUpdate) {
        if self.thread.is_none() && has_sound(&update) {
            self.thread = Some(SoundThread::start());
        }
        if let Some(thread) = &self.thread {
            thread.backlog.push(update);
            _ = thread.wake.try_send(());
        }
    }
}

impl Drop for Speakers {
    fn drop(&mut self) {
        if let Some(thread) = self.thread.take() {
            drop(thread.wake);
            _ = thread.ended.recv_timeout(2 * FADE);
        }
    }
}

impl SoundThread {
    fn start() -> Self {
        #[cfg(unix)]
        let _quiet = quiet::QuietStderr::begin();
        let (wake, woken) = mpsc::sync_channel(1);
        let backlog = SharedBacklog::default();
        let theirs = backlog.clone();
        let (ending, ended) = mpsc::channel();
        // Without a thread, the game is silent.
        _ = thread::Builder::new().name("sound".into()).spawn(move || {
            Playback::default().run(&theirs, &woken);
            drop(ending);
        });
        Self {
            backlog,
            wake,
            ended,
            #[cfg(unix)]
            _quiet,
        }
    }
}

fn has_sound(update: &MixUpdate) -> bool {
    !update.cues.is_empty() || !update.ambience.is_empty()
}

/// The state of the thread.
#[derive(Default)]
struct Playback {
    bank: SoundBank,
    mixer: SharedMixer,
    device: Option<OpenDevice>,
    failed_at: Option<Instant>,
    /// The last update's ambience, which goes on in a device that is opened later.
    lasting: MixUpdate,
}

struct OpenDevice {
    _device: Device,
    sounded_at: Instant,
    /// The mixer's clock when it was last looked at, and when it was last seen to have moved.
    clock: u64,
    advanced_at: Instant,
}

impl Playback {
    fn run(mut self, backlog: &SharedBacklog, woken: &Receiver<()>) {
        loop {
            let received = match self.device.is_some() || has_sound(&self.lasting) {
                true => woken.recv_timeout(CHECK_INTERVAL),
                false => woken.recv().map_err(RecvTimeoutError::from),
            };
            match received {
                Ok(()) => {
                    while let Some((sent, update)) = backlog.pop() {
                        self.play(update, sent);
                    }
                }
                Err(RecvTimeoutError::Timeout) if self.device.is_none() => {
                    self.play(self.lasting.clone(), Instant::now())
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
            self.close_if_idle_or_gone();
        }
        if self.device.is_some() && !self.mixer.lock().is_silent() {
            self.mixer.lock().stop_all();
            thread::sleep(FADE);
        }
    }

    fn play(&mut self, mut update: MixUpdate, sent: Instant) {
        self.lasting = MixUpdate { cues: Vec::new(), ambience: update.ambience.clone(), ..update };
        if self.device.is_none() && has_sound(&update) && self.failed_at.is_none_or(|failed| failed.elapsed() >= RETRY)
        {
            self.open();
        }
        let Some(device) = &mut self.device else { return };
        if sent.elapsed() > STALE {
            update.cues.clear();
        }
        if has_sound(&update) {
            device.sounded_at = Instant::now();
        }
        let loaded = self.bank.load(update);
        self.mixer.lock().play(loaded);
    }

    fn open(&mut self) {
        self.mixer = SharedMixer::default();
        let device = Device::open(self.mixer.clone());
        let now = Instant::now();
        self.failed_at = device.is_none().then_some(now);
        self.device = device.map(|_device| OpenDevice { _device, sounded_at: now, clock: 0, advanced_at: now });
    }

    fn close_if_idle_or_gone(&mut self) {
        let Some(device) = &mut self.device else { return };
        let (now, mixer) = (Instant::now(), self.mixer.lock());
        if !mixer.is_silent() {
            device.sounded_at = now;
        }
        if mixer.clock() != device.clock {
            device.clock = mixer.clock();
            device.advanced_at = now;
        }
        // Closing waits for the device's thread, which may be waiting for the mixer.
        drop(mixer);
        if now - device.sounded_at >= LINGER || now - device.advanced_at >= STALL {
            self.device = None;
        }
    }
}
