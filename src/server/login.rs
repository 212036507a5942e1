//! One client's login, with a key or with a password.

use std::net::IpAddr;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use russh::MethodKind;
use russh::server::Auth;
use tokio::sync::watch;

use super::access::{AccessControl, User};
use super::passwords;
use crate::host::Credential;

/// The most characters of a name that are kept for the log.
const MAX_LOGGED_NAME: usize = 64;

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

pub struct Login {
    access: Arc<AccessControl>,
    address: IpAddr,
    attempt: watch::Sender<LoginAttempt>,
    /// `ssh` tries its other keys after one is refused, and then no key. Once a banned key has been offered, those
    /// attempts are refused too.
    offered_banned_key: bool,
    /// The question that the client has yet to answer, and the name that it was asked for.
    question: Option<(Question, String)>,
    /// Why the client's last answer was rejected. It is shown with the next question.
    rejection: Option<String>,
    /// The user, once they have logged in.
    pub user: Option<User>,
}

impl Login {
    pub fn new(access: Arc<AccessControl>, address: IpAddr, attempt: watch::Sender<LoginAttempt>) -> Self {
        Self { access, address, attempt, offered_banned_key: false, question: None, rejection: None, user: None }
    }

    pub fn note_refusal(&self, reason: String) {
        self.attempt.send_modify(|attempt| attempt.refusal = Some(reason));
    }

    /// Returns whether `name` may join with `key`, and records the reason if not.
    pub fn check_access(&mut self, name: &str, key: Option<&str>) -> bool {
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
            attempt.name = Some(name.chars().take(MAX_LOGGED_NAME).collect());
            // The refusal of a listed key is more useful than "not listed" for the client's other keys, so it is kept.
            if is_listed || attempt.refusal.is_none() {
                attempt.refusal = refusal;
            }
        });
        is_allowed
    }

    pub fn authenticate(&mut self, name: &str, credential: Credential) -> bool {
        self.user = self.check_access(name, credential.key()).then(|| User { name: name.to_owned(), credential });
        self.user.is_some()
    }

    /// Asks a guest for their password, or tells them why they are refused.
    pub fn ask(&mut self, name: &str) -> Auth {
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

    /// Takes a guest's answers to what [`Self::ask`] has asked.
    pub async fn answer(&mut self, name: &str, answers: &[Vec<u8>]) -> Auth {
        let reject =
            |next: MethodKind| Auth::Reject { proceed_with_methods: Some([next][..].into()), partial_success: false };
        let Some((question, _)) = self.question.take().filter(|(_, asked)| asked == name) else {
            return reject(MethodKind::PublicKey);
        };
        match self.check_answers(name, question, answers).await {
            Ok(credential) => verdict(self.authenticate(name, credential)),
            Err(rejection) => {
                self.note_refusal(rejection.to_string());
                self.rejection = Some(rejection.to_string());
                reject(MethodKind::KeyboardInteractive)
            }
        }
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
}

pub fn verdict(is_allowed: bool) -> Auth {
    if is_allowed { Auth::Accept } else { Auth::reject() }
}
