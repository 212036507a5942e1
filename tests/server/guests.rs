//! Guests with no key, and their passwords.

use std::net::IpAddr;
use std::time::{Duration, Instant};

use tuxel::host::Credential;
use tuxel::server::passwords::GuessLimiter;

use crate::anvil::made::homestead;
use crate::server::rig::{Rig, answering, command, flat_world, parting};

const PASSWORD: &str = "correct horse";

#[test]
#[ignore = "needs OpenSSH's client"]
fn a_password_keeps_a_name_and_its_things_across_a_restart() {
    let mut rig = Rig::serving("--guests --operators operators");
    let mut kim = answering(&rig, "kim", &[], &["short", "short", PASSWORD, "a slip", PASSWORD, PASSWORD]);
    kim.wait_for("Esc menu");
    let said = String::from_utf8_lossy(&kim.output).into_owned();
    assert!(said.contains("at least 6 characters") && said.contains("not the same") && !said.contains(PASSWORD));
    command(&mut rig.join("ann"), "op kim", "kim has no SSH key");
    assert!(rig.stop().success());
    let roster = tuxel::host::Host::read_only(&rig.saves(), "home").unwrap().roster;
    assert!(roster.password("kim").unwrap().starts_with("$argon2id$"));

    rig.serve("--guests");
    let stranger = parting(answering(&rig, "KIM", &["eve"], &["guess 1", "guess 2", "guess 3"]));
    assert!(stranger.contains("not the password") && !stranger.contains("Esc menu"));
    let mut first = answering(&rig, "Kim", &[], &[PASSWORD]);
    first.wait_for("Esc menu");
    answering(&rig, "kim", &["bob"], &[PASSWORD]).wait_for("Esc menu");
    assert!(parting(first).contains("joined from somewhere else"));
    assert!(!rig.read("log").contains(PASSWORD) && !rig.read("log").contains("guess 1"));
}

#[test]
#[ignore = "needs OpenSSH's client"]
fn after_some_guesses_not_even_the_right_password_is_looked_at() {
    let rig = Rig::serving("--guests");
    answering(&rig, "kim", &[], &[PASSWORD; 2]).wait_for("Esc menu");
    for _ in 0..2 {
        parting(answering(&rig, "kim", &[], &["a guess"; 3]));
    }
    assert!(
        parting(answering(&rig, "kim", &[], &["a guess", PASSWORD, PASSWORD])).contains("too many wrong passwords")
    );
}

#[test]
fn of_two_who_choose_a_password_for_one_name_the_first_keeps_it() {
    let roster = flat_world().roster;
    let [first, second] = ["first", "second"].map(|hash| Credential::Password(hash.into()));
    assert!(roster.claim("kim", &first).is_ok() && roster.claim("KIM", &first).is_ok());
    assert!(roster.claim("kim", &second).is_err() && roster.claim("kim", &Credential::Key("any".into())).is_err());
}

#[test]
fn guesses_are_limited_by_address_and_by_name_but_the_owner_is_not_shut_out() {
    let (mut guesses, now) = (GuessLimiter::default(), Instant::now());
    let address = |number: u8| IpAddr::from([192, 0, 2, number]);
    for _ in 0..50 {
        guesses.take("kim", address(0), now).unwrap();
        guesses.refund("kim", address(0));
    }
    assert_eq!((0..50).filter(|name| guesses.take(&name.to_string(), address(1), now).is_ok()).count(), 6);
    assert_eq!((2..50).filter(|&number| guesses.take("KIM", address(number), now).is_ok()).count(), 12);
    assert!(guesses.take("kim", address(0), now).is_ok());
    assert!(guesses.take("kim", address(1), now + Duration::from_secs(60)).is_ok());
}

#[test]
#[ignore = "needs OpenSSH's client"]
fn the_bans_and_passwords_of_a_viewed_world_outlast_its_server() {
    const SERVE: &str = "serve mc --distance 32 --listen 127.0.0.1:0 --guests --operators operators";
    let mut rig = Rig::new();
    homestead().write(&rig.path("mc"));
    rig.start(&mut rig.tuxel(SERVE));
    answering(&rig, "kim", &[], &["correct horse"; 2]).wait_for("Esc menu");
    let _bob = rig.join("bob");
    command(&mut rig.join("ann"), "ban bob", "Banned bob");
    assert!(rig.stop().success());

    rig.start(&mut rig.tuxel(SERVE));
    assert!(rig.refusal("bob", &[]).contains("banned"));
    assert!(parting(answering(&rig, "kim", &[], &["another horse"; 3])).contains("not the password"));
}
