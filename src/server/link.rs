//! Carries the loop's output to one client.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use anyhow::{Result, anyhow};
use russh::ChannelId;
use russh::server::Handle;
use tokio::sync::{mpsc, watch};
use tokio::time::timeout;

use crate::term::Link;

/// The loop's end of a client's output queue. The loop sends a frame only when the previous frame has gone, so the
/// queue holds at most one frame and a few short sequences.
pub struct RemoteLink {
    output: mpsc::UnboundedSender<Vec<u8>>,
    waiting: Arc<AtomicUsize>,
    dismissal: watch::Sender<Option<String>>,
}

/// The connection's end of a [`RemoteLink`].
pub struct OutputQueue {
    pub channel: ChannelId,
    /// The reason why the client was dismissed, if it was. This channel closes when the link is dropped.
    pub dismissal: watch::Receiver<Option<String>>,
    output: mpsc::UnboundedReceiver<Vec<u8>>,
    waiting: Arc<AtomicUsize>,
}

pub fn open(channel: ChannelId) -> (RemoteLink, OutputQueue) {
    let (sender, receiver) = mpsc::unbounded_channel();
    let link = RemoteLink { output: sender, waiting: Arc::default(), dismissal: watch::Sender::new(None) };
    let queue = OutputQueue {
        channel,
        dismissal: link.dismissal.subscribe(),
        output: receiver,
        waiting: Arc::clone(&link.waiting),
    };
    (link, queue)
}

impl Link for RemoteLink {
    fn is_ready(&self) -> bool {
        self.waiting.load(Ordering::Relaxed) == 0
    }

    fn send(&mut self, bytes: &[u8]) {
        self.waiting.fetch_add(1, Ordering::Relaxed);
        let _ = self.output.send(bytes.to_vec());
    }

    fn dismiss(&mut self, reason: &str) {
        self.dismissal.send_replace(Some(reason.replace(char::is_control, " ")));
    }
}

impl OutputQueue {
    /// Passes output on until the link is dropped. russh takes no more while the client's window or socket is full.
    /// Fails if one write takes longer than `write_timeout`.
    pub async fn pump(&mut self, session: &Handle, write_timeout: Duration) -> Result<()> {
        while let Some(bytes) = self.output.recv().await {
            let sent = timeout(write_timeout, session.data(self.channel, bytes)).await;
            sent.map_err(|_| anyhow!("stopped reading"))?.map_err(|_| anyhow!("the connection was lost"))?;
            self.waiting.fetch_sub(1, Ordering::Relaxed);
        }
        Ok(())
    }
}
