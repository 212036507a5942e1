//! One connection from start to end, with a deadline at each stage.

use std::net::SocketAddr;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use russh::server::{Config, Handle, start_stream};
use tokio::io::BufReader;
use tokio::net::TcpStream;
use tokio::select;
use tokio::sync::{oneshot, watch};
use tokio::time::sleep;

use super::access::AccessControl;
use super::client::{ClientHandler, StartedChannel};
use super::connection_limiter::ConnectionPermit;
use super::limits::Timeouts;
use super::login::{Login, LoginAttempt};
use super::throttle::Throttled;

/// SSH's number for standard error.
const ERROR_STREAM: u32 = 1;

/// The state that all connections share.
#[derive(Clone)]
pub struct ConnectionContext {
    pub config: Arc<Config>,
    pub timeouts: Timeouts,
    pub access: Arc<AccessControl>,
    /// The value turns true when the server stops.
    pub closing: watch::Receiver<bool>,
}

impl ConnectionContext {
    /// Runs one connection until it ends, and logs how it ended.
    pub async fn run(mut self, stream: TcpStream, address: SocketAddr, permit: ConnectionPermit) {
        let (attempt_sender, attempt) = watch::channel(LoginAttempt::default());
        let (started_sender, started) = oneshot::channel();
        let login = Login::new(Arc::clone(&self.access), address.ip(), attempt_sender);
        let client = ClientHandler::new(Arc::clone(&self.access), login, started_sender);
        let config = Arc::clone(&self.config);
        let access = Arc::clone(&self.access);
        let timeouts = self.timeouts;
        let handshake = async {
            stream.set_nodelay(true)?;
            let (reader, writer) = stream.into_split();
            let stream = tokio::io::join(Throttled::new(BufReader::new(reader)), writer);
            let (handle, session) = start_stream(config, stream, client).await?;
            let mut session = Box::pin(session);
            select! {
                biased;
                Ok(started) = started => Ok((handle, session, started)),
                ended = &mut session => Err(ended.err().unwrap_or_else(|| anyhow!("it left before playing"))),
            }
        };
        let deadline = async {
            sleep(timeouts.handshake).await;
            if !attempt.borrow().is_asked_for_password {
                return timeouts.handshake;
            }
            sleep(timeouts.password).await;
            timeouts.handshake + timeouts.password
        };
        let outcome = select! {
            outcome = handshake => Ok(outcome),
            waited = deadline => Err(waited),
            _ = self.closing.wait_for(|&closing| closing) => return,
        };
        let refuse = |otherwise: String| {
            let LoginAttempt { name, refusal, .. } = &*attempt.borrow();
            let whom = name.as_ref().map_or(address.to_string(), |name| format!("{name:?} from {address}"));
            access.log_refusal(whom, refusal.as_ref().unwrap_or(&otherwise));
        };
        let (handle, session, started) = match outcome {
            Ok(Ok(outcome)) => outcome,
            Ok(Err(error)) => return refuse(format!("{error:#}")),
            Err(waited) => return refuse(format!("the handshake took over {} seconds", waited.as_secs())),
        };
        let Some((_, user)) = started.seat.clone() else {
            refuse(String::new());
            let _ = self.run_session(&handle, session, started).await;
            return;
        };
        drop(permit);
        let name = &user.name;
        let key = user.credential.key().unwrap_or("a password");
        access.log.write(format!("{name} joined from {address} with {key}"));
        match self.run_session(&handle, session, started).await {
            Ok(None) => access.log.write(format!("{name} left")),
            Ok(Some(reason)) => access.log.write(format!("{name} left, and was told: {reason}")),
            Err(error) => access.log.write(format!("{name} left: {error:#}")),
        }
    }

    /// Passes the game's output on, and then ends the session. Returns why the client was dismissed, if it was.
    async fn run_session(
        &self,
        handle: &Handle,
        session: impl Future<Output = Result<()>>,
        StartedChannel { seat, mut queue }: StartedChannel,
    ) -> Result<Option<String>> {
        let channel = queue.channel;
        let dismissal = queue.dismissal.clone();
        let mut link = queue.dismissal.clone();
        let output = async {
            queue.pump(handle, self.timeouts.inactivity).await?;
            if let Some((seat, _)) = seat {
                self.access.unseat(seat);
            }
            let dismissal = dismissal.borrow().clone();
            let stopping = self.access.handle.is_stopped().then_some("the server has stopped");
            // These requests fail only once the session has ended, which is noticed below.
            if let Some(message) = dismissal.as_deref().or(stopping) {
                let _ = handle.extended_data(channel, ERROR_STREAM, format!("tuxel: {message}\r\n")).await;
            }
            let _ = handle.exit_status_request(channel, dismissal.is_some().into()).await;
            let _ = handle.eof(channel).await;
            let _ = handle.close(channel).await;
            // The client hangs up when it has taken everything.
            std::future::pending().await
        };
        let deadline = async {
            while link.changed().await.is_ok() {}
            sleep(self.timeouts.drain).await;
        };
        let ended = select! {
            ended = output => ended,
            ended = session => ended.context("the connection was lost"),
            () = deadline => Ok(()),
        };
        // Once the loop has dropped the link, nothing that happens to the connection is an error.
        let is_link_dropped = dismissal.has_changed().is_err();
        if !is_link_dropped {
            ended?;
        }
        Ok(dismissal.borrow().clone())
    }
}
