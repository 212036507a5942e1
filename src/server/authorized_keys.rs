//! Lists of public keys, in the format of OpenSSH's `authorized_keys`.
//!
//! `ssh-key` reads each key. Its reader of whole files is not used, because it accepts no tabs, no indentation and no
//! spaces within an option.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use russh::keys::{Algorithm, HashAlg, PublicKey};

const MAX_FILE_SIZE: u64 = 16 << 20;
/// These options are ignored, since they only forbid or allow things that the server never does.
const IGNORED_OPTIONS: [&str; 12] = [
    "agent-forwarding",
    "no-agent-forwarding",
    "port-forwarding",
    "no-port-forwarding",
    "x11-forwarding",
    "no-x11-forwarding",
    "user-rc",
    "no-user-rc",
    "permitopen",
    "permitlisten",
    "tunnel",
    "no-touch-required",
];

/// A key's fingerprint, as `ssh-keygen -l` prints it.
pub fn fingerprint(key: &PublicKey) -> String {
    key.fingerprint(HashAlg::Sha256).to_string()
}

/// The fingerprints of the keys in a file. Any line that cannot be honoured in full is an error.
pub fn read(path: &Path) -> Result<BTreeSet<String>> {
    let read = || {
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_FILE_SIZE + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= MAX_FILE_SIZE, "it is larger than the limit of {} MiB", MAX_FILE_SIZE >> 20);
        ensure!(!bytes.contains(&0), "it is not UTF-8 text: if it is UTF-16, save it as UTF-8");
        parse(&String::from_utf8_lossy(&bytes))
    };
    read().with_context(|| format!("cannot use the keys in {}", path.display()))
}

pub fn parse(text: &str) -> Result<BTreeSet<String>> {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    // Files that are joined with `cat` keep their byte order marks.
    let lines = (1..).zip(lines.map(|line| line.trim_start_matches('\u{feff}').trim()));
    let entries = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    entries.map(|(number, line)| entry(line).with_context(|| format!("line {number}"))).collect()
}

fn entry(line: &str) -> Result<String> {
    let is_private = line.contains("PRIVATE KEY---") || line.starts_with("PuTTY-User-Key-File");
    ensure!(!is_private, "this is a private key; list the public one, whose file ends in .pub");
    ensure!(!line.starts_with("---- BEGIN SSH2"), "this key is in another format; `ssh-keygen -i -f FILE` converts it");
    let words = split_unquoted(line, char::is_whitespace);
    // Every key starts with the length of its type's name, which is `AAAA` in Base64.
    let is_key = |word: &&str| word.starts_with("AAAA") && word.len() > 16;
    let (options, kind, data) = match (words.iter().position(is_key), &words[..]) {
        (Some(1), &[kind, data, ..]) => ("", kind, data),
        (Some(2), &[options, kind, data, ..]) => (options, kind, data),
        _ => bail!("it is not of the form `[OPTIONS] TYPE KEY [COMMENT]`, as in `ssh-ed25519 AAAAC3Nz... me@home`"),
    };
    ensure!(!kind.contains("-cert-"), "certificates are not supported; list the key itself");
    let key = PublicKey::from_openssh(&format!("{kind} {data}"))
        .ok()
        .context("the key cannot be read; it may be cut short, or broken over several lines")?;
    let is_supported = !matches!(key.algorithm(), Algorithm::Dsa | Algorithm::Other(_));
    ensure!(is_supported, "keys of the type {kind} are not supported; use Ed25519, ECDSA or RSA");
    ensure!(words.iter().copied().filter(is_key).count() == 1, "it has two keys; give each a line of its own");
    check_options(options)?;
    Ok(fingerprint(&key))
}

fn check_options(options: &str) -> Result<()> {
    let mut has_terminal = true;
    for option in split_unquoted(options, |symbol| symbol == ',') {
        match option.split('=').next().unwrap_or(option).to_ascii_lowercase().as_str() {
            "restrict" | "no-pty" => has_terminal = false,
            "pty" => has_terminal = true,
            name if IGNORED_OPTIONS.contains(&name) => {}
            name => bail!("tuxel does not enforce the option `{name:.40}`; remove it, or the line"),
        }
    }
    ensure!(has_terminal, "its options forbid a terminal, which the game needs; add `pty` as the last of them");
    Ok(())
}

/// Splits at each gap that is not within double quotes, and leaves out empty parts.
fn split_unquoted(text: &str, is_gap: impl Fn(char) -> bool) -> Vec<&str> {
    let mut is_quoted = false;
    let mut previous = ' ';
    let splits = |symbol: char| {
        if symbol == '"' && previous != '\\' {
            is_quoted = !is_quoted;
        }
        previous = symbol;
        is_gap(symbol) && !is_quoted
    };
    text.split(splits).filter(|part| !part.is_empty()).collect()
}
