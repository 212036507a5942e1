//! Tags, comments, and what `replace` keeps.

use tuxel::host::Notice;

use crate::support::operator::Operator;

/// 45 stones and three kinds of log.
fn with_logs() -> Operator {
    let mut operator = Operator::scratch();
    operator.run("fill 0 4 0 3 6 3 stone; setblock 1 5 1 oak_log; setblock 2 5 1 birch_log[axis=x]");
    operator.run("setblock 1 5 2 stripped_oak_wood; select 0 4 0 3 6 3");
    operator
}

#[test]
fn a_tag_is_a_filter_wherever_a_block_is_looked_for() {
    for edit in [
        "fill 0 4 0 3 6 3 air replace #minecraft:logs",
        "/FILL 0 4 0 3 6 3 air Replace #LOGS # all three",
        "fill air replace #logs#all three",
        "replace #logs air",
    ] {
        assert_eq!(with_logs().run(&format!("{edit}; count 0 4 0 3 6 3")), "45", "{edit}");
    }
    let counts = ["#logs", "#oak_logs", "#logs[axis=x]", "#planks", "# logs", "stone #logs"]
        .map(|what| format!("count 0 4 0 3 6 3 {what}"));
    assert_eq!(with_logs().run(&counts.join(";")), "3; 2; 1; 0; 48; 45");
}

#[test]
fn a_wrong_tag_is_an_error_and_changes_nothing() {
    let mut operator = with_logs();
    for (line, cause) in [
        ("fill 0 4 0 3 6 3 air replace #log", "there is no tag `#log`"),
        ("fill air replace #mod:logs", "there is no tag"),
        ("fill 0 4 0 3 6 3 air replace#logs", "is not one of"),
        ("count 0 4 0 3 6 3 #logs[axis=w]", "`axis` cannot be `w`"),
        ("count 0 4 0 3 6 3 #logs[axis=x", "closing ]"),
        ("replace stone #logs", "usage"),
        ("fill 0 4 0 3 6 3 air #logs", "cannot narrow"),
        ("fill dirt #minecraft:logs", "cannot narrow"),
        ("fill air replace #logs #planks", "cannot narrow"),
        ("clear @s #logs", "cannot narrow"),
        ("fill air keep stone", "only `replace`"),
    ] {
        let error = format!("{:#}", operator.attempt(line).unwrap_err());
        assert!(error.contains(cause), "{line}: {error}");
    }
    assert_eq!(operator.run("count 0 4 0 3 6 3"), "48");
}

#[test]
fn elsewhere_a_hash_starts_a_comment() {
    let script =
        "#logs; fill 0 4 0 1 4 0 dirt #logs; fill 0 5 0 1 5 0 dirt hollow #logs; top 1 0#x; count 0 4 0 1 5 0 dirt";
    assert_eq!(Operator::scratch().run(script), "5; 4");
}

#[test]
fn a_reason_keeps_its_hashes() {
    let mut operator = Operator::scratch();
    operator.host.roster.claim("bob", &tuxel::host::Credential::Key("his".into())).unwrap();
    let bob = operator.host.join("bob").unwrap();
    operator.run("kick bob rule #3 and #4 # again");
    assert_eq!(
        operator.host.next_notice(),
        Some(Notice::Kicked(bob, "you were kicked by player: rule #3 and #4".into()))
    );
}

#[test]
fn a_replaced_block_keeps_the_properties_that_are_not_given() {
    for (edit, expected) in [
        ("replace oak_stairs spruce_stairs", "spruce_stairs[facing=east,half=top,shape=straight]"),
        ("fill spruce_stairs[half=bottom] replace #stairs", "spruce_stairs[facing=east,half=bottom,shape=straight]"),
        ("fill spruce_stairs", "spruce_stairs[facing=north,half=bottom,shape=straight]"),
        ("replace #stairs oak_stairs", "oak_stairs[facing=east,half=top,shape=straight]"),
    ] {
        let script =
            format!("setblock 0 4 0 oak_stairs[facing=east,half=top]; select 0 4 0 0 4 0; {edit}; getblock 0 4 0");
        assert_eq!(Operator::scratch().run(&script), expected);
    }
}
