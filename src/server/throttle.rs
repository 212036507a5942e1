//! Slows down a client that sends too much.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Instant;

use tokio::io::{AsyncRead, ReadBuf};
use tokio::time::{Sleep, sleep};

use super::limits;
use crate::timing::TokenBucket;

/// A reader with a limited rate. It sits below SSH, so it counts every kind of message. Unread bytes wait at the
/// client.
pub struct Throttled<R> {
    reader: R,
    bucket: TokenBucket,
    pause: Option<Pin<Box<Sleep>>>,
}

impl<R> Throttled<R> {
    pub fn new(reader: R) -> Self {
        Self { reader, bucket: TokenBucket::new(limits::INPUT), pause: None }
    }
}

impl<R: AsyncRead + Unpin> AsyncRead for Throttled<R> {
    fn poll_read(mut self: Pin<&mut Self>, context: &mut Context, buffer: &mut ReadBuf) -> Poll<io::Result<()>> {
        if let Some(pause) = &mut self.pause {
            ready!(pause.as_mut().poll(context));
            self.pause = None;
        }
        let before = buffer.filled().len();
        ready!(Pin::new(&mut self.reader).poll_read(context, buffer))?;
        let now = Instant::now();
        self.bucket.spend((buffer.filled().len() - before) as u32, now);
        let wait = self.bucket.wait(now);
        self.pause = (!wait.is_zero()).then(|| Box::pin(sleep(wait)));
        Poll::Ready(Ok(()))
    }
}
