//! The small files beside the worlds: the settings, the scores, and the server's keys.

use std::fs;

use arbitrary::{Result, Unstructured};
use strum::VariantArray;
use tuxel::arcade::scores::{HighScore, Measure, ScoreFile};
use tuxel::config::{Action, Change, ConfigFile, Setting, Settings, Value};

use crate::home::{FORMAT_1, Home};
use crate::{Verdict, garble};

#[rustfmt::skip]
const TOML: &[&[u8]] = &[
    b"\r\n", b"\r", b"\xef\xbb\xbf", b"[", b"[[", b"{", b"'''", b"\"", b"=", b".", b"#", b"-", b"+", b"1e99", b"nan",
    b"99999999999", b"\\u001b", b"\\u0000", "é".as_bytes(), b"ctrl+", b"\n[keys]\n", b"\nkeys = {}\n", b"\nkeys.jump = 'j'\n",
];

/// Says whether the file was taken.
type Reader = fn(&Home, &mut Unstructured) -> Result<bool>;

pub fn read(rng: &mut Unstructured) -> Result<Verdict> {
    let readers: &[(&str, Reader)] = &[
        ("config", config),
        ("scores", scores),
        ("last played", last_played),
        #[cfg(feature = "server")]
        ("authorized_keys", server::authorized_keys),
        #[cfg(feature = "server")]
        ("host key", server::host_key),
        #[cfg(feature = "server")]
        ("password hash", server::password_hash),
    ];
    let (name, reader) = rng.choose(readers)?;
    Ok(Verdict::of(name, reader(&Home::default(), rng)?))
}

fn garbled(text: &str, telling: &[&[u8]], rng: &mut Unstructured) -> Result<Vec<u8>> {
    let mut bytes = text.into();
    garble(&mut bytes, telling, rng)?;
    Ok(bytes)
}

/// A file that is read takes a change, and is then read with just that change. Any other is left as it is.
fn config(home: &Home, rng: &mut Unstructured) -> Result<bool> {
    let (usual, file) = (Settings::default(), ConfigFile::locate(Some(home.path("config.toml"))).unwrap());
    let [first, second] = [*rng.choose(Setting::VARIANTS)?, *rng.choose(Setting::VARIANTS)?];
    let value = match usual.get(first) {
        Value::Number(number) => number.to_string(),
        Value::Switch(is_on) => is_on.to_string(),
        Value::Choice(name) => format!("{name:?}"),
    };
    let text = format!("# Mine\n{first} = {value} # as usual\n[keys]\ndrop = [\"k\", \"f7\"]\n");
    let bytes = garbled(&text, TOML, rng)?;
    fs::write(file.path(), &bytes).unwrap();
    let change = match rng.arbitrary()? {
        true => Change::Setting(second, usual.get(second)),
        false => Change::Keys(*rng.choose(Action::VARIANTS)?, vec!["f7".parse().unwrap()]),
    };
    let Ok(mut settings) = file.load() else {
        assert!(file.write(&change).is_err() && fs::read(file.path()).unwrap() == bytes);
        return Ok(false);
    };
    file.write(&change).unwrap();
    settings.apply(&change);
    assert_eq!(file.load().unwrap(), settings, "{}", bytes.escape_ascii());
    Ok(true)
}

/// A damaged file is set aside with all its bytes.
fn scores(home: &Home, rng: &mut Unstructured) -> Result<bool> {
    let bytes = garbled(&fs::read_to_string(format!("{FORMAT_1}/arcade-scores.toml")).unwrap(), TOML, rng)?;
    let file = ScoreFile::in_folder(home.0.path());
    fs::write(file.path(), &bytes).unwrap();
    let Ok(added) = file.add("stack", HighScore { measure: Measure::Points(300), details: "new".into() }) else {
        assert!(fs::read(file.path()).unwrap() == bytes);
        return Ok(false);
    };
    assert!(added.tables.values().flatten().all(|score| !score.line(0).contains(char::is_control)));
    assert_eq!(file.read().unwrap().tables, added.tables);
    assert!(added.damage.is_none() || fs::read(home.path("arcade-scores.toml.damaged-1")).unwrap() == bytes);
    Ok(added.damage.is_none())
}

/// The note is also tried as the name of a world, which must stay within the saves.
fn last_played(home: &Home, rng: &mut Unstructured) -> Result<bool> {
    let bytes = garbled("My world", &[b"..", b"/", b"\\", b"nul", "İ".as_bytes()], rng)?;
    fs::create_dir_all(home.path("saves/My world")).unwrap();
    fs::write(home.database("My world"), "").unwrap();
    fs::write(home.path("saves/.last-played"), &bytes).unwrap();
    assert_eq!(home.saves().latest().unwrap().unwrap().as_str(), "My world");
    let Ok(name) = home.saves().available_name(&String::from_utf8_lossy(&bytes)) else { return Ok(false) };
    assert!(!name.as_str().contains(['/', '\\']) && !name.as_str().starts_with('.'));
    Ok(true)
}

#[cfg(feature = "server")]
mod server {
    use russh::keys::PrivateKey;
    use russh::keys::ssh_key::LineEnding;
    use russh::keys::ssh_key::private::Ed25519Keypair;
    use tuxel::server::{authorized_keys, host_key, passwords};

    use super::*;

    const KEYS: &[&[u8]] =
        &[b"\"", b"\\", b",", b" ", b"\r", b"\n", b"=", b"////", b"AAAA", b"-cert-", b"\xef\xbb\xbf"];

    fn key() -> PrivateKey {
        Ed25519Keypair::from_seed(&[7; 32]).into()
    }

    pub fn authorized_keys(home: &Home, rng: &mut Unstructured) -> Result<bool> {
        let ed25519 = key().public_key().to_openssh().unwrap();
        let line =
            rng.choose_iter([ed25519.trim()].into_iter().chain(include_str!("keys.pub").lines()).collect::<Vec<_>>())?;
        let text = format!("# Friends\nrestrict,permitopen=\"a b\",pty {line} me@home\n");
        fs::write(home.path("keys"), garbled(&text, KEYS, rng)?).unwrap();
        Ok(authorized_keys::read(&home.path("keys")).is_ok())
    }

    pub fn host_key(home: &Home, rng: &mut Unstructured) -> Result<bool> {
        let file = tempfile::NamedTempFile::new_in(home.0.path()).unwrap();
        fs::write(&file, garbled(&key().to_openssh(LineEnding::LF).unwrap(), KEYS, rng)?).unwrap();
        Ok(host_key::read_or_create(file.path()).is_ok())
    }

    /// The hash comes from a member's record. Says whether it is still that of its password.
    pub fn password_hash(_: &Home, rng: &mut Unstructured) -> Result<bool> {
        const HASH: &str = "$argon2id$v=19$m=8,t=1,p=1$c2FsdHNhbHQ$b6qJumA/4cblFXUKfEvM0w";
        let hash = garbled(HASH, &[b"$", b",", b"9", b"0", b"4294967295", b",data=AA", b",keyid=AA", b"1"], rng)?;
        let hash = String::from_utf8_lossy(&hash);
        assert!(!passwords::matches(b"a guess", &hash));
        Ok(passwords::matches(b"correct horse", &hash))
    }
}
