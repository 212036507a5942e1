//! Bytes from a terminal, whole and split.

mod kitty;
mod playing;
mod windows;

use std::time::{Duration, Instant};

use tuxel::term::{Decoded, Decoder, Key, KeyEvent, KeyPhase, PASTE_LIMIT, TermEvent};

/// Feeds each part after its pause, in milliseconds, and then lets everything time out.
fn decode_parts(parts: &[(u64, &[u8])]) -> Vec<Decoded> {
    let (mut decoder, mut now, mut reports) = (Decoder::default(), Instant::now(), Vec::new());
    for (pause, bytes) in parts {
        now += Duration::from_millis(*pause);
        decoder.feed(bytes, now, &mut reports);
    }
    decoder.expire(now + Duration::from_secs(2), &mut reports);
    assert_eq!(decoder.deadline(), None);
    reports
}

fn decode(bytes: &str) -> Vec<Decoded> {
    decode_parts(&[(0, bytes.as_bytes())])
}

fn describe(reports: &[Decoded]) -> String {
    let one = |report: &Decoded| match report {
        Decoded::Event(TermEvent::Key(event)) => {
            let held =
                [(event.modifiers.ctrl, "ctrl+"), (event.modifiers.alt, "alt+"), (event.modifiers.shift, "shift+")];
            let held: String = held.iter().filter(|held| held.0).map(|held| held.1).collect();
            let key = if let Key::Char(key) = event.key { key.to_string() } else { format!("{:?}", event.key) };
            let phase = if event.phase == KeyPhase::Press { String::new() } else { format!(" {:?}", event.phase) };
            format!("{held}{key}{phase}{}", event.text.map_or(String::new(), |text| format!("={text}")))
        }
        Decoded::Event(TermEvent::Mouse(mouse)) => format!("{:?} {},{}", mouse.action, mouse.column, mouse.row),
        Decoded::Event(event) => format!("{event:?}"),
        Decoded::Reply(reply) => format!("{reply:?}"),
        Decoded::KeyReleases(_) => format!("{report:?}"),
    };
    reports.iter().map(one).collect::<Vec<_>>().join("; ")
}

const CASES: &[(&str, &str)] = &[
    ("w W?", "w=w;  = ; shift+w=W; ?=?"),
    ("é世😀", "é=é; 世=世; 😀=😀"),
    ("\r\t\x7f\x03\x1a", "Enter; Tab; Backspace; ctrl+c; ctrl+z"),
    // Escape and another key, delivered together. Some of those pairs could have begun a sequence.
    ("\x1bw\x1b\x1b[A\x1bé\x1b\x7f\x1b\r", "Escape; w=w; Escape; Up; Escape; é=é; alt+Backspace; Escape; Enter"),
    ("\x1b]w\x1b[w\x1b\\", "Escape; ]=]; w=w; Escape; [=[; w=w; Escape; \\=\\"),
    ("\x1bPw\x1bO\x1b[0n\x1b_", "Escape; shift+p=P; w=w; Escape; shift+o=O; Status; Escape; _=_"),
    ("\x1b\x03", "Escape; ctrl+c"),
    (
        "\x1bOD\x1b[1;5C\x1b[Z\x1bOP\x1b[[B\x1b[24~\x1b[3;2~",
        "Left; ctrl+Right; shift+Tab; Function(1); Function(2); Function(12); shift+Delete",
    ),
    ("\x1b[27;5;99~", "ctrl+c"),
    // The kitty protocol: press, repeat, and a release after Shift went down.
    ("\x1b[119;;119u\x1b[119;1:2;119u\x1b[119:87;2:3u", "w=w; KeyReleases(true); w Repeat=w; shift+w Release"),
    // Caps Lock and Num Lock, with and without the text.
    ("\x1b[119;65;87u\x1b[119;193u\x1b[1;129:3A", "w=W; w=W; KeyReleases(true); Up Release"),
    ("\x1b[47:63;2u\x1b[27u\x1b[13;1:3u", "shift+/=?; Escape; KeyReleases(true); Enter Release"),
    // A Cyrillic layout, and a Latin one whose keys keep their own letters.
    ("\x1b[1094::119;;1094u\x1b[1089::99;5u\x1b[122::119;;122u", "w=ц; ctrl+c; z=z"),
    // Shift alone, the keypad, and composed text.
    ("\x1b[57441;2u\x1b[57400;129u\x1b[57419u\x1b[57414u\x1b[0;;229u", "1=1; Up; Enter; å=å"),
    (
        "\x1b[<0;5;7M\x1b[<32;6;7M\x1b[<2;6;7m\x1b[<35;1;1M",
        "Press(Left) 4,6; Drag(Left) 5,6; Release(Right) 5,6; Move 0,0",
    ),
    ("\x1b[<64;0;0M\x1b[<65;99999;1M\x1b[<66;1;1M\x1b[<128;1;1M", "WheelUp 0,0; WheelDown 65534,0"),
    ("\x1b[M !#", "Press(Left) 0,2"),
    ("\x1b[O\x1b[I", "Focus(false); Focus(true)"),
    ("\x1b[200~w\r\n\x1b[A\x03\x1b\x1b[201~w", "Paste(\"w\\n[A\"); w=w"),
    ("\x1b[?62;22c\x1b[?31u\x1b[0n\x1b[1;2R", "Attributes { sixel: false }; KeyboardFlags(31); Status; Cursor([1, 0])"),
    ("\x1b[?63;1;2;4;6c\x1b[?4;6c", "Attributes { sixel: true }; Attributes { sixel: false }"),
    ("\x1b[?1;0;1024S\x1b[?2;0;1000;800S\x1b[?1;3;0S", "SixelColors(1024); SixelLimit([1000, 800])"),
    ("\x1b[6;20;10t\x1b[4;480;800t", "CellPixels([10, 20]); WindowPixels([800, 480])"),
    (
        "\x1b_Gi=31;OK\x1b\\\x1bP>|kitty(0.40.1)\x1b\\\x1bP1$r0;48:2::1:2:3m\x1b\\",
        "Graphics; Name(\"kitty(0.40.1)\"); TrueColor",
    ),
    // Replies that nothing asked for, and sequences that mean nothing, type nothing and block nothing.
    ("\x1b[?2026;2$y\x1b_Gi=31;ENOTSUP:w\x1b\\\x1b]11;rgb:0/0/0\x07\x1bP0$r\x1b\\\x1b[99;9Aw", "w=w"),
    ("\x1b[12\x03\x1bP>|never ends\x03", "ctrl+c; ctrl+c"),
];

#[test]
fn each_case_decodes_the_same_wherever_it_is_split() {
    for (bytes, expected) in CASES {
        for split in 0..=bytes.len() {
            let (head, tail) = bytes.as_bytes().split_at(split);
            assert_eq!(describe(&decode_parts(&[(0, head), (10, tail)])), *expected, "{bytes:?} split at {split}");
        }
    }
}

#[test]
fn a_lone_escape_is_the_key_and_a_late_tail_types_nothing() {
    assert_eq!(describe(&decode_parts(&[(0, b"\x1b"), (100, b"w")])), "Escape; w=w");
    assert_eq!(describe(&decode_parts(&[(0, b"\x1b"), (100, b"[")])), "Escape; [=[");
    assert_eq!(describe(&decode_parts(&[(0, b"\x1b[<0;"), (500, b"5;7M")])), "Press(Left) 4,6");
    assert_eq!(describe(&decode_parts(&[(0, b"\x1b"), (300, b"[<0;5;7M")])), "Escape; Press(Left) 4,6");
    assert_eq!(describe(&decode_parts(&[(0, b"\x1b[?31u\x1b"), (300, b"[A")])), "KeyboardFlags(31); Up");
}

#[test]
fn whatever_never_ends_is_given_up() {
    for start in ["\x1b[1;", "\x1bP>", "\x1b_G", "\x1b]1", "\x1bO1", "\x1b[M", "\x1bP>\x1b"] {
        assert_eq!(describe(&decode_parts(&[(0, start.as_bytes()), (1100, b"w")])), "w=w", "{start:?}");
    }
    assert_eq!(describe(&decode_parts(&[(0, b"\x1b[200~ab"), (1100, b"w")])), "Paste(\"ab\"); w=w");
}

#[test]
fn a_huge_paste_is_cut_and_still_ends() {
    let reports = decode_parts(&[(0, b"\x1b[200~"), (0, &vec![b'w'; 1 << 20]), (0, b"\x1b[201~\r")]);
    let expected = [TermEvent::Paste("w".repeat(PASTE_LIMIT)), TermEvent::Key(KeyEvent::press(Key::Enter))];
    assert!(reports == expected.map(Decoded::Event));
}
