//! Handles one client's SSH requests: authentication, and then one terminal with the game in it.
//!
//! russh refuses every request that is not handled here: the method `password`, certificates, and every kind of
//! forwarding.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Error, Result, anyhow, ensure};
use russh::keys::Algorithm;
use russh::server::{Auth, ChannelOpenHandle, Handler, Msg, PublicKeyOffer, Response, Session, VerifiedPublicKey};
use russh::{Channel, ChannelId, Pty};
use tokio::sync::oneshot;

use super::access::{AccessControl, User};
use super::authorized_keys::fingerprint;
use super::limits;
use super::link::{self, OutputQueue};
use super::login::{Login, verdict};
use crate::host::Credential;
use crate::runtime::{Occupant, Seat, SeatId};
use crate::screen::Size;
use crate::term::{Capabilities, Input, Link};

/// The environment variables that describe a terminal. The server reads their values, and never sets them.
const VARIABLES: [&str; 9] =
    ["TERM", "LANG", "LC_ALL", "LC_CTYPE", "COLORTERM", "NO_COLOR", "VTE_VERSION", "TERM_PROGRAM", "STY"];
/// The most characters kept of a variable's value.
const MAX_VALUE_LENGTH: usize = 64;

/// The outcome of a client's request for a shell, a command or a subsystem.
pub struct StartedChannel {
    /// The player's seat, name and credential. `None` if the client is only being told why it is refused.
    pub seat: Option<(SeatId, User)>,
    pub queue: OutputQueue,
}

pub struct ClientHandler {
    access: Arc<AccessControl>,
    login: Login,
    started_sender: Option<oneshot::Sender<StartedChannel>>,
    has_channel: bool,
    environment: HashMap<&'static str, String>,
    /// The window's size, or `None` until the client asks for a terminal.
    size: Option<Size>,
    seat: Option<SeatId>,
}

impl ClientHandler {
    pub fn new(access: Arc<AccessControl>, login: Login, started_sender: oneshot::Sender<StartedChannel>) -> Self {
        Self {
            access,
            login,
            started_sender: Some(started_sender),
            has_channel: false,
            environment: HashMap::new(),
            size: None,
            seat: None,
        }
    }

    /// Keeps a variable if it is one of [`VARIABLES`], and returns whether it is.
    fn note_variable(&mut self, name: &str, value: &str) -> bool {
        let Some(name) = VARIABLES.into_iter().find(|&known| known == name) else { return false };
        self.environment.insert(name, value.chars().take(MAX_VALUE_LENGTH).collect());
        true
    }

    fn capabilities(&self) -> Capabilities {
        // Many clients send no locale, so UTF-8 is assumed. If that is wrong, the width of a block glyph shows it.
        let usual = |name: &str| (name == "LANG").then(|| "C.UTF-8".to_owned());
        let told = Capabilities::from_environment(|name| self.environment.get(name).cloned().or_else(|| usual(name)));
        Capabilities { remote: true, ..told }
    }

    fn take_seat(&mut self) -> Result<(SeatId, User, Seat)> {
        let size = self.size.ok_or_else(|| anyhow!("playing needs a terminal; connect from one, with `ssh -t`"))?;
        let user = self.login.user.take().ok_or_else(|| anyhow!("you have not logged in"))?;
        let (id, name) = self.access.seat(user.clone())?;
        self.seat = Some(id);
        Ok((id, User { name, ..user }, Seat::new(size, self.capabilities())))
    }

    /// Starts the game on the channel. A client that asks for anything else is told that the server has only the game.
    fn start_channel(&mut self, channel: ChannelId, wants_game: bool, session: &mut Session) -> Result<()> {
        let Some(sender) = self.started_sender.take() else { return Ok(session.channel_failure(channel)?) };
        session.channel_success(channel)?;
        let (mut link, queue) = link::open(channel);
        let seated = if wants_game {
            self.take_seat()
        } else {
            Err(anyhow!("this server runs only a game, and no commands or file transfers"))
        };
        let seat = match seated {
            Ok((id, user, seat)) => {
                self.access.handle.admit(id, Occupant::Remote(user.name.clone()), seat, link);
                Some((id, user))
            }
            Err(refusal) => {
                self.login.note_refusal(refusal.to_string());
                link.dismiss(&refusal.to_string());
                None
            }
        };
        ensure!(sender.send(StartedChannel { seat, queue }).is_ok(), "the connection is ending");
        Ok(())
    }

    fn deliver(&self, input: Input) {
        if let Some(seat) = self.seat {
            self.access.handle.deliver(seat, input, Instant::now());
        }
    }
}

impl Drop for ClientHandler {
    fn drop(&mut self) {
        if let Some(seat) = self.seat {
            self.access.unseat(seat);
        }
    }
}

impl Handler for ClientHandler {
    type Error = Error;

    /// Anyone can offer a key that is not theirs, so an offer binds no name to the key.
    async fn auth_publickey_offered(&mut self, name: &str, offer: PublicKeyOffer<'_>) -> Result<Auth> {
        let uses_sha1 = *offer.algorithm == Algorithm::Rsa { hash: None };
        Ok(verdict(!uses_sha1 && self.login.check_access(name, Some(&fingerprint(offer.public_key)))))
    }

    async fn auth_publickey(&mut self, name: &str, key: VerifiedPublicKey<'_>) -> Result<Auth> {
        Ok(verdict(self.login.authenticate(name, Credential::Key(fingerprint(key.public_key)))))
    }

    /// `ssh` tries this method when it has no more keys. The server uses it to ask a guest for a password, and to
    /// explain a refusal, since a client shows the server's text in no other method.
    async fn auth_keyboard_interactive(&mut self, name: &str, _: &str, response: Option<Response<'_>>) -> Result<Auth> {
        let Some(response) = response else { return Ok(self.login.ask(name)) };
        let answers: Vec<_> = response.map(|answer| answer.to_vec()).collect();
        Ok(self.login.answer(name, &answers).await)
    }

    /// The channel itself is dropped, or russh would queue all that arrives for it.
    async fn channel_open_session(&mut self, _: Channel<Msg>, reply: ChannelOpenHandle, _: &mut Session) -> Result<()> {
        if !self.has_channel {
            self.has_channel = true;
            reply.accept().await;
        }
        Ok(())
    }

    async fn pty_request(
        &mut self,
        channel: ChannelId,
        term: &str,
        columns: u32,
        rows: u32,
        width: u32,
        height: u32,
        _: &[(Pty, u32)],
        session: &mut Session,
    ) -> Result<()> {
        self.note_variable("TERM", term);
        self.size = Some(window([columns, rows], [width, height]));
        Ok(session.channel_success(channel)?)
    }

    async fn window_change_request(
        &mut self,
        _: ChannelId,
        columns: u32,
        rows: u32,
        width: u32,
        height: u32,
        _: &mut Session,
    ) -> Result<()> {
        let size = window([columns, rows], [width, height]);
        if self.size.is_some() {
            self.size = Some(size);
        }
        self.deliver(Input::Resize(size));
        Ok(())
    }

    async fn env_request(&mut self, channel: ChannelId, name: &str, value: &str, session: &mut Session) -> Result<()> {
        let is_known = self.note_variable(name, value);
        if is_known {
            session.channel_success(channel)?;
        } else {
            session.channel_failure(channel)?;
        }
        Ok(())
    }

    async fn shell_request(&mut self, channel: ChannelId, session: &mut Session) -> Result<()> {
        self.start_channel(channel, true, session)
    }

    async fn exec_request(&mut self, channel: ChannelId, _: &[u8], session: &mut Session) -> Result<()> {
        self.start_channel(channel, false, session)
    }

    async fn subsystem_request(&mut self, channel: ChannelId, _: &str, session: &mut Session) -> Result<()> {
        self.start_channel(channel, false, session)
    }

    async fn x11_request(
        &mut self,
        channel: ChannelId,
        _: bool,
        _: &str,
        _: &str,
        _: u32,
        session: &mut Session,
    ) -> Result<()> {
        Ok(session.channel_failure(channel)?)
    }

    async fn data(&mut self, _: ChannelId, bytes: &[u8], _: &mut Session) -> Result<()> {
        self.deliver(Input::Bytes(bytes.to_vec()));
        Ok(())
    }

    /// After the end of input the player could not even press the quit key, so their session ends.
    async fn channel_eof(&mut self, _: ChannelId, _: &mut Session) -> Result<()> {
        self.deliver(Input::Terminate);
        Ok(())
    }

    async fn channel_close(&mut self, _: ChannelId, _: &mut Session) -> Result<()> {
        self.deliver(Input::Closed);
        Ok(())
    }
}

fn window(cells: [u32; 2], pixels: [u32; 2]) -> Size {
    let size = Size::reported(cells, pixels);
    Size { columns: size.columns.min(limits::MAX_WINDOW.columns), rows: size.rows.min(limits::MAX_WINDOW.rows), ..size }
}
