//! Drawing only what has changed, and only as often as it is worth.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tuxel::render::{Renderer, SkyView, Target, View};
use tuxel::screen::Picture;
use tuxel::space::{BlockPos, ColumnPos};

use crate::render::yard::{Yard, draw, dummy};

#[test]
fn a_kept_picture_settles_to_the_same_as_a_fresh_one() {
    let (mut yard, mut rng) = (Yard::new().furnished(), ChaCha8Rng::seed_from_u64(1));
    let (mut renderer, mut picture) = (Renderer::default(), Picture::new(80, 48, 1.0));
    let (mut yaw, mut pitch, mut figures, mut target, mut time) = (0.0, 0.0, Vec::new(), None, 0.2);
    for step in 0..60 {
        let pos = [rng.random_range(-40..40), rng.random_range(7..12), rng.random_range(-40..40)];
        match rng.random_range(0..12) {
            0 => (yaw, pitch) = (rng.random_range(0.0..360.0), rng.random_range(-70.0..30.0)),
            1 => figures = vec![dummy(pos.map(|along| f64::from(along % 12)))],
            2 => target = Some(Target { pos: BlockPos::new(pos[0] % 4, 7, pos[2] % 4), progress: 0.5 }),
            3 => time = rng.random_range(0.0..1.0),
            4 => {
                _ = yard
                    .world
                    .remove(ColumnPos::containing(yard.view([0.5, 9.62, 0.5], yaw, 0.0).camera.look.forward() * 40.0))
            }
            5 => {}
            _ => _ = yard.fill(pos, [pos[0] + 2, pos[1] + 2, pos[2]], ["red", "lamp", "air"][step % 3]),
        }
        let sky = SkyView { time, ..SkyView::default() };
        let view = View { figures: &figures, target, sky, ..yard.view([0.5, 9.62, 0.5], yaw, pitch) };
        loop {
            let before = picture.clone();
            assert_eq!(renderer.draw(&mut picture, &view), picture != before, "at step {step}");
            if !renderer.is_refining() {
                break;
            }
        }
        let mut fresh = Picture::new(80, 48, 1.0);
        Renderer::still(&mut fresh, &view);
        assert!(picture == fresh, "at step {step}");
    }
}

/// How many frames of four seconds change the picture.
fn changes(mut view_at: impl FnMut(f64, &mut dyn FnMut(&View))) -> usize {
    let (mut renderer, mut picture, mut count) = (Renderer::default(), Picture::new(160, 90, 1.0), 0);
    for frame in 0..240 {
        view_at(f64::from(frame) / 60.0, &mut |view| count += usize::from(renderer.draw(&mut picture, view)));
    }
    count
}

#[test]
fn slow_things_move_rarely_while_the_camera_is_still() {
    let yard = Yard::new().furnished();
    let later = |seconds: f64| View {
        sky: SkyView { seconds, ..SkyView::clear(0.02 + seconds as f32 / 1200.0) },
        ..yard.standing()
    };
    assert_eq!(changes(|_, show| show(&later(0.0))), 2, "drawn, and refined");
    let slow = changes(|seconds, show| show(&later(seconds)));
    assert!((5..=6).contains(&slow), "{slow}");
    let walking =
        changes(|seconds, show| show(&View { figures: &[dummy([seconds - 2.0, 8.0, -1.5])], ..later(seconds) }));
    assert!((60..=90).contains(&walking), "{walking}");
    assert_eq!(changes(|seconds, show| show(&View { figures: &[dummy([seconds, 8.0, 9.0])], ..later(seconds) })), slow);
}

#[test]
fn a_forgotten_picture_is_drawn_again() {
    let (yard, mut renderer) = (Yard::new(), Renderer::default());
    renderer.draw(&mut Picture::new(160, 90, 1.0), &yard.standing());
    let mut blank = Picture::new(160, 90, 1.0);
    renderer.forget();
    assert!(renderer.draw(&mut blank, &yard.standing()) && blank == draw(&yard.standing()));
}
