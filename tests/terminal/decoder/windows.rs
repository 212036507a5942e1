//! win32-input-mode and the Windows console.
//!
//! The paste is a capture from Windows Terminal 1.21 over SSH, from issue 17656 of `microsoft/terminal`. One test
//! has records captured from Wine 8. The others were not captured: they are written from that repository's specification
//! of the mode, and from what its `InputStateMachineEngine`, `InputBuffer` and `TerminalInput` do.

use tuxel::term::{ConsoleInput, KeyRecord};

use super::{decode, decode_parts, describe};

/// Wraps each UTF-16 unit in a record of its own, as ConPTY before 1.22 does with what is not a key.
pub fn wrapped(text: &str) -> String {
    text.encode_utf16().map(|unit| format!("\x1b[0;0;{unit};1;0;1_")).collect()
}

/// Decodes records that come 50 ms apart, as from fingers. Each is the parameters of one, and spaces lie between them.
fn fingered(records: &str) -> String {
    let records: Vec<String> = records.split(' ').map(|record| format!("\x1b[{record}_")).collect();
    let parts: Vec<(u64, &[u8])> = records.iter().map(|record| (50, record.as_bytes())).collect();
    let described = describe(&decode_parts(&parts));
    described.strip_prefix("KeyReleases(true); ").unwrap_or(&described).to_owned()
}

#[test]
fn a_held_key_is_a_press_repeats_and_a_release() {
    assert_eq!(
        fingered("87;17;119;1;32;1 87;17;119;1;32;1 39;77;0;1;288;1 87;17;119;0;32;1 39;77;0;1;288;2 39;77;0;0;288;1"),
        "w=w; w Repeat=w; Right; w Release; Right Repeat; Right Repeat; Right Release"
    );
    // Parameters may be left out.
    assert_eq!(fingered("65;30;97;1 65;30 112;59;;1;8"), "a=a; a Release; ctrl+Function(1)");
}

#[test]
fn a_key_is_released_as_it_was_pressed() {
    // Shift comes up first, so `?` goes down and `/` comes up.
    assert_eq!(fingered("16;42;0;1;16;1 191;53;63;1;16;1 16;42;0;0;0;1 191;53;47;0;0;1"), "shift+?=?; ? Release");
    // Num Lock changes meanwhile, and with it the virtual key.
    assert_eq!(fingered("104;72;56;1;32;1 38;72;0;0;0;1"), "8=8; 8 Release");
    // The Enter that started the game.
    assert_eq!(fingered("13;28;13;0;0;1"), "");
}

#[test]
fn control_keys_arrive() {
    assert_eq!(fingered("17;29;0;1;8;1 67;46;3;1;8;1"), "ctrl+c");
    assert_eq!(
        fingered("90;44;26;1;4;1 27;1;27;1;0;1 9;15;9;1;16;1 8;14;8;1;0;1"),
        "ctrl+z; Escape; shift+Tab; Backspace"
    );
    assert_eq!(fingered("87;17;119;1;2;1"), "alt+w");
}

#[test]
fn a_key_whose_release_was_lost_can_be_pressed_again() {
    let suspend = b"\x1b[90;44;26;1;8;1_";
    assert_eq!(describe(&decode_parts(&[(0, suspend), (3000, suspend)])), "KeyReleases(true); ctrl+z; ctrl+z");
    assert!(!describe(&decode("\x1b[87;17;119;1_\x1b[O\x1b[87;17;119;1_")).contains("Repeat"));
    let walk = b"\x1b[87;17;119;1;0;1_";
    assert_eq!(
        describe(&decode_parts(&[(0, walk), (50, b"\x1b[O\x1b[I"), (50, walk)])),
        "KeyReleases(true); w=w; Focus(false); Focus(true); w=w"
    );
}

#[test]
fn other_layouts_type_and_play() {
    // Russian: ц, Ctrl+с, ю, and the full stop.
    assert_eq!(fingered("87;17;1094;1;0;1 67;46;3;1;8;1 190;52;1102;1;0;1 191;53;46;1;0;1"), "w=ц; ctrl+c; .=ю; /=.");
    // German: AltGr+Q, and a dead accent before E.
    assert_eq!(fingered("17;29;0;1;8;1 18;56;0;1;265;1 81;16;64;1;9;1"), "@=@");
    assert_eq!(fingered("221;13;0;1;0;1 221;13;180;0;0;1 69;18;233;1;0;1"), "e=é");
    // French: the key of 1 types `&`, and Z lies where W does.
    assert_eq!(fingered("49;2;38;1;0;1 90;17;122;1;0;1"), "1=&; z=z");
}

#[test]
fn characters_without_a_key_are_typed_once() {
    // A surrogate pair, with a release after each half.
    assert_eq!(fingered("0;0;55357;1;0;1 0;0;55357;0;0;1 0;0;56832;1;0;1 0;0;56832;0;0;1"), "😀=😀");
    assert_eq!(fingered("0;0;56832;1;0;1 0;0;55357;1;0;1 231;0;20320;1;0;1"), "你=你");
    // Alt with digits of the keypad: the character comes with Alt's release.
    assert_eq!(fingered("18;56;0;1;2;1 97;79;0;1;2;1 97;79;0;0;2;1 18;56;9786;0;0;1"), "☺=☺");
}

#[test]
fn wrapped_sequences_decode_as_bare_ones_wherever_they_are_split() {
    let bare = "\x1b[<0;52;12M\x1b[?61;4;6c\x1bP>|name\x1b\\\x1b[O\x1b[A\x1b[200~é😀\x1b[201~";
    let bytes = wrapped(bare);
    for split in 0..=bytes.len() {
        let (head, tail) = bytes.as_bytes().split_at(split);
        // Until a record has come, a lone Escape is the key.
        let pause = if split == 1 { 10 } else { 300 };
        assert_eq!(decode_parts(&[(0, head), (pause, tail)]), decode(bare), "split at {split}");
    }
}

#[test]
fn a_paste_that_comes_as_keys_is_a_paste() {
    let keys = "\x1b[84;20;116;1;0;1_\x1b[84;20;116;0;0;1_\x1b[69;18;101;1;0;1_\x1b[69;18;101;0;0;1_\
        \x1b[83;31;115;1;0;1_\x1b[83;31;115;0;0;1_\x1b[84;20;116;1;0;1_\x1b[84;20;116;0;0;1_";
    let [start, end] = ["\x1b[200~", "\x1b[201~"];
    assert_eq!(describe(&decode(&format!("{}{keys}{}", wrapped(start), wrapped(end)))), "Paste(\"test\")");
    // From 1.22 the marks come bare. A key that was down before the paste still comes up during it.
    assert_eq!(
        describe(&decode_parts(&[
            (0, b"\x1b[87;17;119;1;0;1_"),
            (50, format!("{start}{keys}\x1b[87;17;119;0;0;1_\x1b[13;28;13;1;0;1_{end}").as_bytes()),
        ])),
        "KeyReleases(true); w=w; w Release; Paste(\"test\\n\")"
    );
}

#[test]
fn a_release_that_comes_with_its_press_is_faked() {
    let [down, up]: [&[u8]; 2] = [b"\x1b[87;17;119;1;0;1_", b"\x1b[87;17;119;0;0;1_"];
    let pair = &[down, up].concat();
    assert_eq!(describe(&decode_parts(&[(0, pair), (500, down), (2, up)])), "w=w; w Release; w=w; w Release");
    // One pair among real keys is a stalled link. Two are not, and one real key makes up for them.
    assert_eq!(
        describe(&decode_parts(&[(0, down), (50, up), (50, pair), (50, down), (50, up)]))
            .matches("KeyReleases")
            .count(),
        1
    );
    assert_eq!(
        describe(&decode_parts(&[(0, down), (50, up), (50, pair), (50, pair), (50, down)])),
        "KeyReleases(true); w=w; w Release; w=w; w Release; KeyReleases(false); w=w; w Release; KeyReleases(true); w=w"
    );
}

fn translated(records: impl IntoIterator<Item = KeyRecord>) -> String {
    let (mut console, mut bytes) = (ConsoleInput::default(), Vec::new());
    for record in records {
        console.translate(record, &mut bytes);
    }
    String::from_utf8(bytes).unwrap()
}

#[test]
fn the_console_s_character_records_become_the_terminal_s_bytes() {
    let sent = "\x1b[87;17;119;1;0;1_\x1b[<35;9;9M\x1b[?61;4c é😀";
    let down = |unit| KeyRecord { unit, is_down: true, repeat_count: 1, ..KeyRecord::default() };
    assert_eq!(translated(sent.encode_utf16().map(down)), sent);
    // An older console follows each character of a reply with its release, and may join equal ones.
    let with_release = |unit| [down(unit), KeyRecord { is_down: false, ..down(unit) }];
    assert_eq!(translated(sent.encode_utf16().flat_map(with_release)), sent);
    assert_eq!(translated([KeyRecord { repeat_count: 3, ..down(b'0'.into()) }]), "000");
}

#[test]
fn the_console_s_key_records_become_win32_input_mode() {
    let down =
        KeyRecord { virtual_key: 191, scan_code: 53, unit: 63, is_down: true, control_keys: 16, repeat_count: 1 };
    let up = KeyRecord { unit: 47, is_down: false, control_keys: 0, ..down };
    assert_eq!(translated([down, up]), "\x1b[191;53;63;1;16;1_\x1b[191;53;47;0;0;1_");
}

/// What `ReadConsoleInputW` gave under Wine 8, in a terminal with no releases, for `w`, Right, `?`, `ц` and `😀`.
#[test]
fn records_captured_from_wine_s_console_are_keys_with_faked_releases() {
    #[rustfmt::skip]
    let captured = [
        [87, 17, 119, 1, 0], [87, 17, 119, 0, 0], [39, 77, 0, 1, 0], [39, 77, 0, 0, 0],
        [16, 42, 0, 1, 16], [191, 53, 63, 1, 16], [191, 53, 63, 0, 16], [16, 42, 0, 0, 0],
        [0, 0, 1094, 1, 0], [0, 0, 1094, 0, 0], [0, 0, 55357, 1, 0], [0, 0, 55357, 0, 0], [0, 0, 56832, 1, 0], [0, 0, 56832, 0, 0],
    ];
    let records = captured.map(|[virtual_key, scan_code, unit, down, control_keys]| KeyRecord {
        virtual_key,
        scan_code,
        unit,
        is_down: down == 1,
        control_keys,
        repeat_count: 1,
    });
    assert_eq!(
        describe(&decode(&translated(records))),
        "w=w; w Release; Right; Right Release; shift+?=?; shift+? Release; w=ц; w Release; 😀=😀; 😀 Release"
    );
}
