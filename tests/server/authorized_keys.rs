//! Files of keys as people save them.

use std::collections::BTreeSet;

use tuxel::server::authorized_keys::{fingerprint, parse};

use crate::server::rig::{key, public_line};

fn error(text: &str) -> String {
    format!("{:#}", parse(text).unwrap_err())
}

#[test]
fn spacing_line_ends_comments_and_idle_options_make_no_difference() {
    let (ann, bob) = (public_line("ann"), public_line("bob"));
    let both = BTreeSet::from(["ann", "bob"].map(|person| fingerprint(key(person).public_key())));
    let plain = format!("{ann}{bob}");
    for text in [
        plain.clone(),
        plain.trim_end().to_owned(),
        plain.replace('\n', "\r\n"),
        plain.replace('\n', "\r"),
        plain.replace(' ', " \t "),
        plain.replace("@home", "'s \"laptop #2, ÅÄÖ"),
        plain.replace(" ann@home", ""),
        format!("\u{feff}{ann}\u{feff}{bob}{ann}"),
        format!("# friends\n\n  {ann}\t# {}\n{bob}", public_line("eve")),
        format!("restrict,pty {ann}No-X11-Forwarding,permitopen=\"a \\\" b,c:1\" {bob}"),
    ] {
        assert_eq!(parse(&text).unwrap(), both, "{text:?}");
    }
}

#[test]
fn an_option_that_is_not_enforced_is_refused_by_name_and_line() {
    for option in ["from=\"10.0.0.1,10.0.0.2\"", "command=\"ls -l\"", "expiry-time=\"20200101\"", "cert-authority"] {
        let error = error(&format!("# friends\r\nno-user-rc,{option} {}", public_line("ann")));
        let name = option.split('=').next().unwrap();
        assert!(error.starts_with(&format!("line 2: tuxel does not enforce the option `{name}`")), "{error}");
    }
    for option in ["restrict", "no-pty", "pty,restrict"] {
        assert!(error(&format!("{option} {}", public_line("ann"))).contains("forbid a terminal"));
    }
}

#[test]
fn the_usual_mistakes_are_named() {
    let ann = public_line("ann");
    for (text, cause) in [
        (key("ann").to_openssh(Default::default()).unwrap().to_string(), "private key"),
        ("---- BEGIN SSH2 PUBLIC KEY ----".to_owned(), "ssh-keygen -i"),
        (format!("{}\n{}", &ann[..50], &ann[50..]), "cut short"),
        (ann.trim_end().to_owned() + &public_line("bob"), "two keys"),
        (ann.replace("ssh-ed25519", "ssh-ed25519-cert-v01@openssh.com"), "certificates"),
        (ann.replace("ssh-ed25519 ", ""), "TYPE KEY"),
    ] {
        assert!(error(&text).contains(cause), "{}", error(&text));
    }
}
