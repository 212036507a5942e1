//! Handles one client's SSH requests: authentication, and then one terminal with the game in it.
//!
//! russh refuses every request that is not handled here: the method `password`, certificates, and every kind of
//! forwarding.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Error, Result, anyhow, bail, ensure};
use russh::keys::Algorithm;
use russh::server::{Auth, ChannelOpenHandle, Handler, Msg, PublicKeyOffer, Response, Session, VerifiedPublicKey};
use russh::{Channel, ChannelId, MethodKind, Pty};
use tokio::sync::{oneshot, watch};

use super::access::{AccessControl, User};
use super::authorized_keys::fingerprint;
use super::link::{self, OutputQueue};
use super::{limits, passwords};
use crate::host::Credential;
use crate::runtime::{Occupant, Seat, SeatId};
use crate::screen::Size;
use crate::term::{Capabilities, Input, Link};

/// The environment variables that describe a terminal. The server reads their values, and never sets them.
const VARIABLES: [&str; 9] =
    ["TERM", "LANG", "LC_ALL", "LC_CTYPE", "COLORTERM", "NO_COLOR", "VTE_VERSION", "TERM_PROGRAM", "STY"];
/// The most characters kept of a variable's value, or of a name for the log.
const MAX_VALUE_LENGTH: usize = 64;

/// The outcome of a client's request for a shell, a command or a subsystem.
pub struct StartedChannel {
    /// The player's seat, name and credential. `None` if the client is only being told why it is refused.
    pub seat: Option<(SeatId, User)>,
    pub queue: OutputQueue,
}

/// The progress of a client's login, for the log and the handshake's deadline.
#[derive(Default)]
pub struct LoginAttempt {
    /// The name as the client sent it, which may hold any characters.
    pub name: Option<String>,
    pub refusal: Option<String>,
    pub is_asked_for_password: bool,
}

enum Question {
    /// The password of a known name, which must match this hash.
    Password(String),
    NewPassword,
}

pub struct ClientHandler {
    access: Arc<AccessControl>,
    address: IpAddr,
    attempt: watch::Sender<LoginAttempt>,
    started_sender: Option<oneshot::Sender<StartedChannel>>,
    /// `ssh` tries its other keys after one is refused, and then no key. Once a banned key has been offered, those
    /// attempts are refused too.
    offered_banned_key: bool,
    /// The question that the client has yet to answer, and the name that it was asked for.
    question: Option<(Question, String)>,
    /// Why the client's last answer was rejected. It is shown with the next question.
    rejection: Option<String>,
    user: Option<User>,
    has_channel: bool,
    environment: HashMap<&'static str, String>,
    /// The window's size, or `None` until the client asks for a terminal.
    size: Option<Size>,
    seat: Option<SeatId>,
}

impl ClientHandler {
    pub fn new(
        access: Arc<AccessControl>,
        address: IpAddr,
        attempt: watch::Sender<LoginAttempt>,
        started_sender: oneshot::Sender<StartedChannel>,
    ) -> Self {
        Self {
            access,
            address,
            attempt,
            started_sender: Some(started_sender),
            offered_banned_key: false,
            question: None,
            rejection: None,
            user: None,
            has_channel: false,
            environment: HashMap::new(),
            size: None,
            seat: None,
        }
    }

    /// Returns whether `name` may join with `key`, and records the reason if not.
    fn check_access(&mut self, name: &str, key: Option<&str>) -> bool {
        self.offered_banned_key |= key.is_some_and(|key| self.access.roster.bans_key(key));
        let is_listed = self.access.allows(key);
        let refusal = match key {
            None if !is_listed => {
                Some("this server lets in only the keys on its list, and you offered none".to_owned())
            }
            Some(key) if !is_listed => Some(format!("your key is not on this server's list ({key})")),
            _ if self.offered_banned_key => Some("your key is banned from this world".to_owned()),
            _ => self.access.roster.check(name, key).err().map(|refusal| refusal.to_string()),
        };
        let is_allowed = refusal.is_none();
        self.attempt.send_modify(|attempt| {
            attempt.name = Some(name.chars().take(MAX_VALUE_LENGTH).collect());
            // The refusal of a listed key is more useful than "not listed" for the client's other keys, so it is kept.
            if is_listed || attempt.refusal.is_none() {
                attempt.refusal = refusal;
            }
        });
        is_allowed
    }

    fn authenticate(&mut self, name: &str, credential: Credential) -> bool {
        self.user = self.check_access(name, credential.key()).then(|| User { name: name.to_owned(), credential });
        self.user.is_some()
    }

    /// Asks a guest for their password, or tells them why they are refused.
    fn ask(&mut self, name: &str) -> Auth {
        let is_allowed = self.check_access(name, None);
        let question =
            is_allowed.then(|| self.access.roster.password(name).map_or(Question::NewPassword, Question::Password));
        self.attempt.send_modify(|attempt| attempt.is_asked_for_password |= is_allowed);
        let (advice, prompts): (String, &[&str]) = match question {
            None => (self.attempt.borrow().refusal.clone().unwrap_or_default(), &[]),
            Some(Question::Password(_)) => (format!("welcome back, {name}"), &["Password: "]),
            Some(Question::NewPassword) => (
                format!(
                    "a password keeps the name {name} and your things yours.\r\nThe host could read it, so use it nowhere else."
                ),
                &["Choose a password: ", "The same password again: "],
            ),
        };
        self.question = question.map(|question| (question, name.to_owned()));
        let instructions = match self.rejection.take() {
            Some(rejection) if is_allowed => format!("tuxel: {rejection}"),
            _ => format!("tuxel: {advice}"),
        };
        let prompts: Vec<_> = prompts.iter().map(|&prompt| (prompt.into(), false)).collect();
        Auth::Partial { name: "".into(), instructions: instructions.into(), prompts: prompts.into() }
    }

    /// Checks a guest's answers. An error's text is shown to the guest.
    async fn check_answers(&self, name: &str, question: Question, answers: &[Vec<u8>]) -> Result<Credential> {
        let hash = match (question, answers) {
            (Question::Password(hash), [password]) => {
                self.access.passwords.verify(name, self.address, password.clone(), hash.clone()).await?;
                hash
            }
            (Question::NewPassword, [password, again]) => {
                let length = String::from_utf8_lossy(password).chars().count();
                ensure!(
                    length >= passwords::MIN_LENGTH,
                    "a password has at least {} characters",
                    passwords::MIN_LENGTH
                );
                ensure!(password == again, "the two passwords were not the same");
                self.access.passwords.hash(password.clone()).await?
            }
            _ => bail!("your client did not answer what it was asked"),
        };
        Ok(Credential::Password(hash))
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
        let user = self.user.take().ok_or_else(|| anyhow!("you have not logged in"))?;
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
                self.attempt.send_modify(|attempt| attempt.refusal = Some(refusal.to_string()));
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
        Ok(verdict(!uses_sha1 && self.check_access(name, Some(&fingerprint(offer.public_key)))))
    }

    async fn auth_publickey(&mut self, name: &str, key: VerifiedPublicKey<'_>) -> Result<Auth> {
        Ok(verdict(self.authenticate(name, Credential::Key(fingerprint(key.public_key)))))
    }

    /// `ssh` tries this method when it has no more keys. The server uses it to ask a guest for a password, and to
    /// explain a refusal, since a client shows the server's text in no other method.
    async fn auth_keyboard_interactive(&mut self, name: &str, _: &str, response: Option<Response<'_>>) -> Result<Auth> {
        let Some(response) = response else { return Ok(self.ask(name)) };
        let answers: Vec<_> = response.map(|answer| answer.to_vec()).collect();
        let Some((question, _)) = self.question.take().filter(|(_, asked)| asked == name) else {
            let proceed_with_methods = Some([MethodKind::PublicKey][..].into());
            return Ok(Auth::Reject { proceed_with_methods, partial_success: false });
        };
        match self.check_answers(name, question, &answers).await {
            Ok(credential) => Ok(verdict(self.authenticate(name, credential))),
            Err(rejection) => {
                self.attempt.send_modify(|attempt| attempt.refusal = Some(rejection.to_string()));
                self.rejection = Some(rejection.to_string());
                let proceed_with_methods = Some([MethodKind::KeyboardInteractive][..].into());
                Ok(Auth::Reject { proceed_with_methods, partial_success: false })
            }
        }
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

fn verdict(is_allowed: bool) -> Auth {
    if is_allowed { Auth::Accept } else { Auth::reject() }
}

fn window(cells: [u32; 2], pixels: [u32; 2]) -> Size {
    let size = Size::reported(cells, pixels);
    Size { columns: size.columns.min(limits::MAX_WINDOW.columns), rows: size.rows.min(limits::MAX_WINDOW.rows), ..size }
}
