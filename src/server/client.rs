//! What one client may ask for: to be let in, and then one terminal with the game in it.
//!
//! russh refuses whatever is not answered here: the method `password`, certificates, and every kind of forwarding.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Error, Result, anyhow, bail, ensure};
use russh::keys::Algorithm;
use russh::server::{Auth, ChannelOpenHandle, Handler, Msg, PublicKeyOffer, Response, Session, VerifiedPublicKey};
use russh::{Channel, ChannelId, MethodKind, Pty};
use tokio::sync::{oneshot, watch};

use super::authorized_keys::fingerprint;
use super::gate::{Gate, Visitor};
use super::link::{self, Outbox};
use super::{limits, passwords};
use crate::host::Credential;
use crate::runtime::{Occupant, Seat, SeatId};
use crate::screen::Size;
use crate::term::{Capabilities, Input, Link};

/// The variables that say something of a terminal. They are only ever looked at.
const VARIABLES: [&str; 9] =
    ["TERM", "LANG", "LC_ALL", "LC_CTYPE", "COLORTERM", "NO_COLOR", "VTE_VERSION", "TERM_PROGRAM", "STY"];
/// In characters, for a variable or a name that is logged.
const LONGEST_VALUE: usize = 64;

/// How a client's channel has been answered.
pub struct Answered {
    /// With the player's name and key. `None` if they are only being told why not.
    pub seat: Option<(SeatId, Visitor)>,
    pub outbox: Outbox,
}

/// How far a client has come, for the log.
#[derive(Default)]
pub struct Attempt {
    /// As they gave it: anything at all.
    pub name: Option<String>,
    pub refusal: Option<String>,
    pub is_asked_for_password: bool,
}

enum Question {
    /// With the hash that it must match.
    Password(String),
    NewPassword,
}

pub struct Client {
    gate: Arc<Gate>,
    address: IpAddr,
    attempt: watch::Sender<Attempt>,
    answer: Option<oneshot::Sender<Answered>>,
    /// `ssh` tries its other keys after one is refused, and then none. After a banned one, that must not help.
    offered_banned_key: bool,
    /// What they were last asked, and under which name, if they have yet to answer.
    question: Option<(Question, String)>,
    /// Why their last answer would not do, to be shown with the next question.
    complaint: Option<String>,
    visitor: Option<Visitor>,
    has_channel: bool,
    environment: HashMap<&'static str, String>,
    /// `None` until a terminal is asked for.
    size: Option<Size>,
    seat: Option<SeatId>,
}

impl Client {
    pub fn new(
        gate: Arc<Gate>,
        address: IpAddr,
        attempt: watch::Sender<Attempt>,
        answer: oneshot::Sender<Answered>,
    ) -> Self {
        Self {
            gate,
            address,
            attempt,
            answer: Some(answer),
            offered_banned_key: false,
            question: None,
            complaint: None,
            visitor: None,
            has_channel: false,
            environment: HashMap::new(),
            size: None,
            seat: None,
        }
    }

    /// Says whether they would be let in, and notes why not.
    fn consider(&mut self, name: &str, key: Option<&str>) -> bool {
        self.offered_banned_key |= key.is_some_and(|key| self.gate.roster.bans_key(key));
        let is_listed = self.gate.lists(key);
        let refusal = match key {
            None if !is_listed => {
                Some("this server lets in only the keys on its list, and you offered none".to_owned())
            }
            Some(key) if !is_listed => Some(format!("your key is not on this server's list ({key})")),
            _ if self.offered_banned_key => Some("your key is banned from this world".to_owned()),
            _ => self.gate.roster.check(name, key).err().map(|refusal| refusal.to_string()),
        };
        let is_welcome = refusal.is_none();
        self.attempt.send_modify(|attempt| {
            attempt.name = Some(name.chars().take(LONGEST_VALUE).collect());
            // What a listed key was told says more than that the others are not listed.
            if is_listed || attempt.refusal.is_none() {
                attempt.refusal = refusal;
            }
        });
        is_welcome
    }

    fn let_in(&mut self, name: &str, credential: Credential) -> bool {
        self.visitor = self.consider(name, credential.key()).then(|| Visitor { name: name.to_owned(), credential });
        self.visitor.is_some()
    }

    /// Asks a guest for their password, or tells them why they are refused.
    fn ask(&mut self, name: &str) -> Auth {
        let is_welcome = self.consider(name, None);
        let question =
            is_welcome.then(|| self.gate.roster.password(name).map_or(Question::NewPassword, Question::Password));
        self.attempt.send_modify(|attempt| attempt.is_asked_for_password |= is_welcome);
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
        let instructions = format!("tuxel: {}", self.complaint.take().filter(|_| is_welcome).unwrap_or(advice));
        let prompts: Vec<_> = prompts.iter().map(|&prompt| (prompt.into(), false)).collect();
        Auth::Partial { name: "".into(), instructions: instructions.into(), prompts: prompts.into() }
    }

    /// Fails in words for the guest.
    async fn judge(&self, name: &str, question: Question, answers: &[Vec<u8>]) -> Result<Credential> {
        let hash = match (question, answers) {
            (Question::Password(hash), [password]) => {
                self.gate.passwords.verify(name, self.address, password.clone(), hash.clone()).await?;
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
                self.gate.passwords.hash(password.clone()).await?
            }
            _ => bail!("your client did not answer what it was asked"),
        };
        Ok(Credential::Password(hash))
    }

    fn note_variable(&mut self, name: &str, value: &str) -> bool {
        let known = VARIABLES.into_iter().find(|&known| known == name);
        known.map(|name| self.environment.insert(name, value.chars().take(LONGEST_VALUE).collect())).is_some()
    }

    fn capabilities(&self) -> Capabilities {
        // Many clients send no locale. If theirs is not UTF-8 after all, the width of a block glyph gives it away.
        let usual = |name: &str| (name == "LANG").then(|| "C.UTF-8".to_owned());
        let told = Capabilities::from_environment(|name| self.environment.get(name).cloned().or_else(|| usual(name)));
        Capabilities { remote: true, ..told }
    }

    fn take_seat(&mut self) -> Result<(SeatId, Visitor, Seat)> {
        let size = self.size.ok_or_else(|| anyhow!("playing needs a terminal; connect from one, with `ssh -t`"))?;
        let visitor = self.visitor.take().ok_or_else(|| anyhow!("you have not logged in"))?;
        let (id, name) = self.gate.seat(visitor.clone())?;
        self.seat = Some(id);
        Ok((id, Visitor { name, ..visitor }, Seat::new(size, self.capabilities())))
    }

    /// Starts the game on the channel or, if it is not what they want, tells them that there is nothing else.
    fn answer(&mut self, channel: ChannelId, wants_game: bool, session: &mut Session) -> Result<()> {
        let Some(answer) = self.answer.take() else { return Ok(session.channel_failure(channel)?) };
        session.channel_success(channel)?;
        let (mut link, outbox) = link::open(channel);
        let only_game = || anyhow!("this server runs only a game, and no commands or file transfers");
        let seat = match if wants_game { self.take_seat() } else { Err(only_game()) } {
            Ok((id, visitor, seat)) => {
                self.gate.handle.admit(id, Occupant::Remote(visitor.name.clone()), seat, link);
                Some((id, visitor))
            }
            Err(refusal) => {
                self.attempt.send_modify(|attempt| attempt.refusal = Some(refusal.to_string()));
                link.dismiss(&refusal.to_string());
                None
            }
        };
        ensure!(answer.send(Answered { seat, outbox }).is_ok(), "the connection is ending");
        Ok(())
    }

    fn deliver(&self, input: Input) {
        if let Some(seat) = self.seat {
            self.gate.handle.deliver(seat, input, Instant::now());
        }
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.seat.into_iter().for_each(|seat| self.gate.unseat(seat));
    }
}

impl Handler for Client {
    type Error = Error;

    /// Anyone can offer a key that is not theirs, so nothing is bound here.
    async fn auth_publickey_offered(&mut self, name: &str, offer: PublicKeyOffer<'_>) -> Result<Auth> {
        let uses_sha1 = *offer.algorithm == Algorithm::Rsa { hash: None };
        Ok(verdict(!uses_sha1 && self.consider(name, Some(&fingerprint(offer.public_key)))))
    }

    async fn auth_publickey(&mut self, name: &str, key: VerifiedPublicKey<'_>) -> Result<Auth> {
        Ok(verdict(self.let_in(name, Credential::Key(fingerprint(key.public_key)))))
    }

    /// `ssh` comes to this when it has no more keys. It asks a guest for a password, and it is the one place where a
    /// client shows why it is being refused.
    async fn auth_keyboard_interactive(&mut self, name: &str, _: &str, response: Option<Response<'_>>) -> Result<Auth> {
        let Some(answers) = response.map(|response| response.map(|answer| answer.to_vec()).collect::<Vec<_>>()) else {
            return Ok(self.ask(name));
        };
        let Some((question, _)) = self.question.take().filter(|(_, asked)| asked == name) else {
            let proceed_with_methods = Some([MethodKind::PublicKey][..].into());
            return Ok(Auth::Reject { proceed_with_methods, partial_success: false });
        };
        match self.judge(name, question, &answers).await {
            Ok(credential) => Ok(verdict(self.let_in(name, credential))),
            Err(complaint) => {
                self.attempt.send_modify(|attempt| attempt.refusal = Some(complaint.to_string()));
                self.complaint = Some(complaint.to_string());
                let proceed_with_methods = Some([MethodKind::KeyboardInteractive][..].into());
                Ok(Auth::Reject { proceed_with_methods, partial_success: false })
            }
        }
    }

    /// The channel itself is dropped, or russh would queue all that arrives for it.
    async fn channel_open_session(&mut self, _: Channel<Msg>, reply: ChannelOpenHandle, _: &mut Session) -> Result<()> {
        if !std::mem::replace(&mut self.has_channel, true) {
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
        self.size = self.size.and(Some(size));
        self.deliver(Input::Resize(size));
        Ok(())
    }

    async fn env_request(&mut self, channel: ChannelId, name: &str, value: &str, session: &mut Session) -> Result<()> {
        let is_known = self.note_variable(name, value);
        Ok(if is_known { session.channel_success(channel) } else { session.channel_failure(channel) }?)
    }

    async fn shell_request(&mut self, channel: ChannelId, session: &mut Session) -> Result<()> {
        self.answer(channel, true, session)
    }

    async fn exec_request(&mut self, channel: ChannelId, _: &[u8], session: &mut Session) -> Result<()> {
        self.answer(channel, false, session)
    }

    async fn subsystem_request(&mut self, channel: ChannelId, _: &str, session: &mut Session) -> Result<()> {
        self.answer(channel, false, session)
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

    /// No key can ever come again, not even the one that quits.
    async fn channel_eof(&mut self, _: ChannelId, _: &mut Session) -> Result<()> {
        self.deliver(Input::Terminate);
        Ok(())
    }

    async fn channel_close(&mut self, _: ChannelId, _: &mut Session) -> Result<()> {
        self.deliver(Input::Closed);
        Ok(())
    }
}

fn verdict(is_welcome: bool) -> Auth {
    if is_welcome { Auth::Accept } else { Auth::reject() }
}

fn window(cells: [u32; 2], pixels: [u32; 2]) -> Size {
    let size = Size::reported(cells, pixels);
    Size { columns: size.columns.min(limits::WINDOW.columns), rows: size.rows.min(limits::WINDOW.rows), ..size }
}
