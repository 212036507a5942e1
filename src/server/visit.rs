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

use super::client::{Answered, Attempt, Client};
use super::gate::Gate;
use super::limits;
use super::lobby::Ticket;
use super::throttle::Throttled;

/// Standard error, as SSH numbers it.
const ERROR_STREAM: u32 = 1;

/// What every connection shares.
#[derive(Clone)]
pub struct Reception {
    pub config: Arc<Config>,
    pub gate: Arc<Gate>,
    /// Turns true when the server stops.
    pub closing: watch::Receiver<bool>,
}

impl Reception {
    pub async fn receive(mut self, stream: TcpStream, address: SocketAddr, ticket: Ticket) {
        let ((progress, attempt), (answer, answered)) = (watch::channel(Attempt::default()), oneshot::channel());
        let client = Client::new(Arc::clone(&self.gate), address.ip(), progress, answer);
        let (config, gate) = (Arc::clone(&self.config), Arc::clone(&self.gate));
        let handshake = async {
            stream.set_nodelay(true)?;
            let (reader, writer) = stream.into_split();
            let stream = tokio::io::join(Throttled::new(BufReader::new(reader)), writer);
            let (handle, session) = start_stream(config, stream, client).await?;
            let mut session = Box::pin(session);
            select! {
                biased;
                Ok(answered) = answered => Ok((handle, session, answered)),
                ended = &mut session => Err(ended.err().unwrap_or_else(|| anyhow!("it left before playing"))),
            }
        };
        let patience = async {
            sleep(limits::HANDSHAKE).await;
            if !attempt.borrow().is_asked_for_password {
                return limits::HANDSHAKE;
            }
            sleep(limits::PASSWORD_TIME).await;
            limits::HANDSHAKE + limits::PASSWORD_TIME
        };
        let outcome = select! {
            outcome = handshake => Ok(outcome),
            waited = patience => Err(waited),
            _ = self.closing.wait_for(|&closing| closing) => return,
        };
        let refuse = |otherwise: String| {
            let Attempt { name, refusal, .. } = &*attempt.borrow();
            let whom = name.as_ref().map_or(address.to_string(), |name| format!("{name:?} from {address}"));
            gate.log_refusal(whom, refusal.as_ref().unwrap_or(&otherwise));
        };
        let (handle, session, answered) = match outcome {
            Ok(Ok(outcome)) => outcome,
            Ok(Err(error)) => return refuse(format!("{error:#}")),
            Err(waited) => return refuse(format!("the handshake took over {} seconds", waited.as_secs())),
        };
        let Some((_, visitor)) = answered.seat.clone() else {
            refuse(String::new());
            return drop(self.attend(&handle, session, answered).await);
        };
        drop(ticket);
        let (name, key) = (&visitor.name, visitor.credential.key().unwrap_or("a password"));
        gate.log.write(format!("{name} joined from {address} with {key}"));
        match self.attend(&handle, session, answered).await {
            Ok(None) => gate.log.write(format!("{name} left")),
            Ok(Some(reason)) => gate.log.write(format!("{name} left, and was told: {reason}")),
            Err(error) => gate.log.write(format!("{name} left: {error:#}")),
        }
    }

    /// Passes the game's output on, and then ends the session. Returns why the client was dismissed, if it was.
    async fn attend(
        &self,
        handle: &Handle,
        session: impl Future<Output = Result<()>>,
        Answered { seat, mut outbox }: Answered,
    ) -> Result<Option<String>> {
        let (channel, dismissal, mut link) = (outbox.channel, outbox.dismissal.clone(), outbox.dismissal.clone());
        let output = async {
            outbox.pump(handle).await?;
            seat.iter().for_each(|&(seat, _)| self.gate.unseat(seat));
            let dismissal = dismissal.borrow().clone();
            let stopping = self.gate.handle.is_stopped().then_some("the server has stopped");
            // These fail only once the session has ended, which is noticed below.
            if let Some(parting) = dismissal.as_deref().or(stopping) {
                let _ = handle.extended_data(channel, ERROR_STREAM, format!("tuxel: {parting}\r\n")).await;
            }
            let _ = handle.exit_status_request(channel, dismissal.is_some().into()).await;
            let _ = handle.eof(channel).await.and(handle.close(channel).await);
            // The client hangs up when it has taken everything.
            std::future::pending().await
        };
        let patience = async {
            while link.changed().await.is_ok() {}
            sleep(limits::FAREWELL).await;
        };
        let ended = select! {
            ended = output => ended,
            ended = session => ended.context("the connection was lost"),
            () = patience => Ok(()),
        };
        // Once the loop has let go of the link, nothing that happens to the connection is an error.
        ended.or_else(|error| if dismissal.has_changed().is_err() { Ok(()) } else { Err(error) })?;
        Ok(dismissal.borrow().clone())
    }
}
