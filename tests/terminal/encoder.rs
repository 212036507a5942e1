//! The encoder's bytes, replayed in a terminal emulator and compared cell by cell.

use base64::prelude::{BASE64_STANDARD, Engine};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use ratatui::style::Style;
use tuxel::screen::{Colors, Frame, Glyphs, Mode, Redraw, Rgb, Size, palette_color};

use crate::support::landscape::paint_landscape;
use crate::terminal::replay::{Replay, psnr};

fn frame(columns: u16, rows: u16, glyphs: Glyphs, colors: Colors) -> Frame {
    let mut frame = Frame::new(Size::new(columns, rows), Mode { glyphs, colors });
    paint_landscape(&mut frame.picture, 0);
    frame
}

#[test]
fn a_still_picture_becomes_exact_and_then_sends_nothing() {
    for (columns, rows) in [(1, 1), (2, 1), (1, 3), (80, 24), (300, 7), (3, 270)] {
        let mut frame = frame(columns, rows, Glyphs::Half, Colors::True);
        let mut replay = Replay::new(&frame);
        for shift in [0, 1, 9] {
            paint_landscape(&mut frame.picture, shift);
            replay.settle(&frame);
            assert!(replay.seen(&frame) == frame.picture.pixels(), "{columns}x{rows}");
            for redraw in [Redraw::Nothing, Redraw::Text, Redraw::Everything] {
                assert_eq!(replay.send(&frame, redraw), b"");
            }
        }
    }
}

#[test]
fn errors_do_not_pile_up_and_are_reported_as_the_terminal_shows_them() {
    for glyphs in [Glyphs::Half, Glyphs::Quadrant, Glyphs::Octant] {
        let mut frame = frame(60, 16, glyphs, Colors::True);
        let mut replay = Replay::new(&frame);
        for shift in 0..30 {
            paint_landscape(&mut frame.picture, shift);
            replay.send(&frame, Redraw::Everything);
            let measured = psnr(&replay.seen(&frame), frame.picture.pixels());
            assert!((measured - replay.encoder.psnr(&frame)).abs() < 1e-6);
            assert!(measured > if glyphs == Glyphs::Half { 38.0 } else { 30.0 }, "{glyphs} {measured}");
        }
    }
}

#[test]
fn a_slow_fade_never_runs_away_from_the_terminal() {
    let mut frame = frame(20, 5, Glyphs::Half, Colors::True);
    let mut replay = Replay::new(&frame);
    for level in 0..=255 {
        frame.picture.pixels_mut().fill(Rgb::new(level, 40, 255 - level));
        replay.send(&frame, Redraw::Everything);
        assert!(replay.seen(&frame).iter().all(|seen| seen.r.abs_diff(level) <= 8), "at {level}");
    }
}

#[test]
fn one_changed_pixel_costs_one_cell() {
    let mut frame = frame(80, 24, Glyphs::Half, Colors::True);
    let mut replay = Replay::new(&frame);
    replay.settle(&frame);
    frame.picture.pixels_mut()[80 * 30 + 41] = Rgb::new(255, 0, 255);
    assert!(replay.send(&frame, Redraw::Everything).len() < 70);
}

#[test]
fn the_rest_settles_while_one_corner_keeps_moving() {
    let mut frame = frame(40, 10, Glyphs::Half, Colors::True);
    let mut replay = Replay::new(&frame);
    for step in 0..40 {
        frame.picture.pixels_mut()[0] = Rgb::new(step * 6, 0, 0);
        replay.send(&frame, Redraw::Everything);
    }
    let seen = replay.seen(&frame);
    assert!((0..seen.len()).all(|index| index == 0 || index == 40 || seen[index] == frame.picture.pixels()[index]));
}

#[test]
fn every_pattern_of_two_colours_is_drawn_exactly() {
    for (glyphs, down) in [(Glyphs::Quadrant, 2), (Glyphs::Octant, 4)] {
        let mut frame = frame(16, 16, glyphs, Colors::True);
        for (index, pixel) in frame.picture.pixels_mut().iter_mut().enumerate() {
            let (x, y) = (index % 32, index / 32);
            let mask = y / down * 16 + x / 2;
            *pixel = if mask >> (y % down * 2 + x % 2) & 1 == 1 { Rgb::new(250, 20, 9) } else { Rgb::new(7, 99, 200) };
        }
        let mut replay = Replay::new(&frame);
        replay.settle(&frame);
        assert!(replay.seen(&frame) == frame.picture.pixels(), "{glyphs}");
    }
}

/// The slow twin: whatever came before, the terminal must end as it would after the last frame alone.
#[test]
fn any_history_settles_to_the_same_screen() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut below = |limit: u32| random.next_u32() % limit;
    for glyphs in [Glyphs::Half, Glyphs::Quadrant, Glyphs::Octant, Glyphs::Ascii] {
        for colors in [Colors::True, Colors::Ansi256, Colors::Ansi16, Colors::LinuxConsole, Colors::None] {
            let mut frame = frame(23, 7, glyphs, colors);
            let mut replay = Replay::new(&frame);
            for round in 0..24 {
                // Coarse colours, so that each change is beyond the flicker that palettes ignore.
                for _ in 0..below(200) {
                    let pixels = frame.picture.pixels_mut();
                    pixels[below(pixels.len() as u32) as usize] = [(); 3].map(|()| below(12) as u8 * 23).into();
                }
                for pixel in frame.picture.pixels_mut() {
                    *pixel = <[u8; 3]>::from(*pixel).map(|value| value / 23 * 23).into();
                }
                if round == 0 {
                    replay = Replay::new(&frame);
                }
                frame.text.reset();
                for _ in 0..below(12) {
                    let text = ["a", "世界", "x世y", "  ", "─│", "é"][below(6) as usize];
                    let style = Style::new().fg(palette_color(below(256) as u8).into());
                    let style =
                        [style, style.bold(), style.reversed(), style.underlined().on_blue()][below(4) as usize];
                    frame.text.set_string(below(23) as u16, below(7) as u16, text, style);
                }
                frame.show_picture = below(5) > 0;
                replay.encoder.set_budget([300, usize::MAX][below(2) as usize]);
                replay.send(&frame, Redraw::Everything);
                if round % 4 == 3 {
                    replay.settle(&frame);
                    let mut fresh = Replay::new(&frame);
                    fresh.settle(&frame);
                    for (column, row) in (0..23 * 7).map(|index| (index % 23, index / 23)) {
                        let [got, wanted] = [&replay, &fresh].map(|replay| replay.look(column, row));
                        assert_eq!(got, wanted, "{glyphs} {colors} round {round} at {column},{row}");
                    }
                }
            }
        }
    }
}

#[test]
fn each_colour_mode_sends_only_its_own_codes() {
    for colors in [Colors::Ansi256, Colors::Ansi16, Colors::None] {
        let mut frame = frame(40, 12, Glyphs::Half, colors);
        frame.text.set_string(0, 0, "text", Style::new().fg(Rgb::new(250, 128, 3).into()).on_blue());
        let output = String::from_utf8(Replay::new(&frame).settle(&frame)).unwrap();
        let sequences = output.split("\x1b[").filter_map(|rest| rest.split_once('m'));
        let all: Vec<Vec<u8>> = sequences
            .filter_map(|(codes, _)| codes.split([';', ':']).map(|code| code.parse::<u8>().ok()).collect())
            .collect();
        assert_eq!(all.is_empty(), colors == Colors::None);
        for codes in all {
            match colors {
                Colors::Ansi256 => {
                    assert!(codes.chunks(3).all(|code| matches!(code, [38 | 48, 5, 16..=255])), "{codes:?}")
                }
                Colors::Ansi16 => assert!(codes.iter().all(|code| matches!(code, 30..38 | 40..48 | 90..98 | 100..108))),
                _ => panic!("{codes:?} with no colour"),
            }
        }
    }
}

#[test]
fn palettes_keep_hues_and_do_not_flicker() {
    for colors in [Colors::Ansi256, Colors::Ansi16] {
        for (color, strongest) in [([70, 115, 45], 1), ([50, 90, 180], 2), ([170, 50, 40], 0)] {
            let mut frame = frame(8, 4, Glyphs::Half, colors);
            frame.picture.pixels_mut().fill(color.into());
            let mut replay = Replay::new(&frame);
            replay.settle(&frame);
            let seen = replay.seen(&frame);
            let sums = [0, 1, 2]
                .map(|channel| seen.iter().map(|&pixel| u32::from(<[u8; 3]>::from(pixel)[channel])).sum::<u32>());
            assert!(
                (0..3).all(|channel| channel == strongest || sums[channel] < sums[strongest]),
                "{colors} {color:?}"
            );
        }

        let mut frame = frame(64, 2, Glyphs::Half, colors);
        let mut replay = Replay::new(&frame);
        for step in 0..6 {
            for (index, pixel) in frame.picture.pixels_mut().iter_mut().enumerate() {
                *pixel = [(index as u8).saturating_add(step % 2); 3].into();
            }
            assert_eq!(replay.settle(&frame).is_empty(), step > 0, "{colors}");
        }
    }
}

#[test]
fn a_budget_makes_frames_smaller_and_they_still_settle() {
    let mut frame = frame(80, 24, Glyphs::Half, Colors::True);
    let mut replay = Replay::new(&frame);
    let [free, limited] = [usize::MAX, 4000].map(|budget| {
        replay.encoder.set_budget(budget);
        let sizes = (0..12).map(|shift| {
            paint_landscape(&mut frame.picture, 3 * shift);
            replay.send(&frame, Redraw::Everything).len()
        });
        sizes.collect::<Vec<_>>()[11]
    });
    assert!(limited < 4600 && free > 8000, "{limited} against {free}");
    replay.settle(&frame);
    assert!(replay.seen(&frame) == frame.picture.pixels());
}

#[test]
fn an_image_arrives_whole_and_only_when_it_changes() {
    let mut frame = frame(80, 24, Glyphs::Pixels, Colors::True);
    frame.text.set_string(2, 1, "hud", Style::new());
    let mut replay = Replay::new(&frame);
    let output = String::from_utf8(replay.settle(&frame)).unwrap();
    let chunks: Vec<(&str, &str)> = output
        .split("\x1b_G")
        .skip(1)
        .map(|rest| rest.split_once("\x1b\\").unwrap().0.split_once(';').unwrap())
        .collect();
    assert!(chunks[0].0.contains("c=80,r=24") && chunks.len() > 1);
    for (index, (keys, data)) in chunks.iter().enumerate() {
        assert!(data.len() <= 4096 && keys.ends_with(if index + 1 < chunks.len() { "m=1" } else { "m=0" }));
    }
    let file = BASE64_STANDARD.decode(chunks.iter().map(|chunk| chunk.1).collect::<String>()).unwrap();
    let mut pixels = vec![0; 3 * frame.picture.pixels().len()];
    png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap().next_frame(&mut pixels).unwrap();
    assert!(pixels.into_iter().eq(frame.picture.pixels().iter().flat_map(|&pixel| <[u8; 3]>::from(pixel))));

    assert_eq!(replay.screen.lines()[1], "  hud");
    assert_eq!(replay.screen.colors(2, 1)[1], None, "the image shows through");
    assert_eq!(replay.send(&frame, Redraw::Everything), b"");
    frame.show_picture = false;
    assert!(String::from_utf8(replay.send(&frame, Redraw::Text)).unwrap().contains("\x1b_Ga=d"));
}

#[test]
fn repeating_glyphs_saves_bytes_and_shows_the_same_picture() {
    for glyphs in [Glyphs::Half, Glyphs::Quadrant, Glyphs::Octant] {
        let [plain, repeated] = [false, true].map(|can_repeat| {
            let mut frame = frame(70, 19, glyphs, Colors::True);
            let mut replay = Replay::new(&frame);
            replay.encoder.set_can_repeat(can_repeat);
            let mut bytes = Vec::new();
            for shift in 0..6 {
                paint_landscape(&mut frame.picture, 3 * shift);
                // Stripes up to the last column are long runs of one glyph.
                let width = frame.picture.width();
                for (row, pixels) in frame.picture.pixels_mut().chunks_mut(width).take(6).enumerate() {
                    pixels.fill(Rgb::new(row as u8 * 40, shift as u8 * 40, 9));
                }
                bytes.extend(replay.send(&frame, Redraw::Everything));
                let measured = psnr(&replay.seen(&frame), frame.picture.pixels());
                assert!((measured - replay.encoder.psnr(&frame)).abs() < 1e-6, "{glyphs} {can_repeat}");
            }
            assert_eq!(bytes.contains(&b'b'), can_repeat, "{glyphs}");
            replay.settle(&frame);
            (bytes.len(), replay.seen(&frame))
        });
        assert!(repeated.0 < plain.0 && repeated.1 == plain.1, "{glyphs}: {} and {} bytes", repeated.0, plain.0);
    }
}
