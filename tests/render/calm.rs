//! Pictures that are reused while the camera moves, and refined once it stops.

use glam::DVec3;
use tuxel::render::{Camera, Method, Renderer, SkyView, View};
use tuxel::screen::{Picture, Rgb};
use tuxel::space::Look;

use crate::render::yard::{Yard, mean_error, middle, shrunk};
use crate::support::countryside::countryside;

fn blank() -> Picture {
    Picture::new(128, 64, 1.0)
}

/// The mean of 3 by 3 samples in each pixel.
fn supersampled(view: &View) -> Picture {
    let mut large = Picture::new(384, 192, 1.0);
    Renderer::default().draw(&mut large, view);
    shrunk(&large, 3)
}

#[test]
fn a_moving_picture_changes_less_than_the_plain_one_and_is_as_true() {
    let (world, start) = countryside(42, 64);
    let right = start.look.right();
    let steps = [(0.5, DVec3::ZERO), (0.0, start.look.forward() * 0.07), (-0.3, right * 0.07), (0.0, DVec3::Y * 0.3)];
    for (degrees, step) in steps {
        let view_at = |frame: f64| {
            View::new(
                &world,
                Camera { eye: start.eye + step * frame, look: start.look.turned(degrees * frame, 0.0), ..start },
            )
        };
        let reference = supersampled(&view_at(16.0));
        let [reused, plain] = [Method::Sweep, Method::Plain].map(|method| {
            let (mut renderer, mut picture) = (Renderer::with_method(method), blank());
            let first = if method == Method::Plain { 15 } else { 0 };
            for frame in first..16 {
                renderer.draw(&mut picture, &view_at(frame.into()));
            }
            let before = picture.clone();
            renderer.draw(&mut picture, &view_at(16.0));
            (mean_error(&before, &picture), mean_error(&reference, &picture))
        });
        assert!(reused.0 < plain.0 && reused.1 < plain.1 * 1.1, "{degrees} {step}: {reused:?} {plain:?}");
    }
}

#[test]
fn a_fast_turn_leaves_no_pixel_uncast_at_any_pitch() {
    let (world, start) = countryside(42, 64);
    for (pitch, [yaw_step, pitch_step]) in
        [(0.0, [4.0, 0.0]), (-50.0, [-5.0, 1.0]), (70.0, [6.0, -2.0]), (-89.0, [9.0, 0.0])]
    {
        let (mut renderer, mut picture) = (Renderer::default(), blank());
        let mut view = View::new(&world, start);
        for frame in (0..24).map(f64::from) {
            view.camera.look = Look::new(yaw_step * frame, pitch + pitch_step * frame);
            renderer.draw(&mut picture, &view);
            assert!(!picture.pixels().contains(&Rgb::BLACK), "pitch {pitch}, frame {frame}");
        }
        let (reference, mut once) = (supersampled(&view), blank());
        Renderer::default().draw(&mut once, &view);
        let [reused, once] = [&picture, &once].map(|picture| mean_error(picture, &reference));
        assert!(reused < 1.3 * once + 1.0, "pitch {pitch}: {reused} {once}");
    }
}

#[test]
fn a_still_picture_is_nearer_to_the_reference_than_one_sample_is() {
    let (world, camera) = countryside(1, 64);
    let (view, mut once, mut still) = (View::new(&world, camera), blank(), blank());
    Renderer::default().draw(&mut once, &view);
    Renderer::still(&mut still, &view);
    let [once, still] = [once, still].map(|picture| mean_error(&picture, &supersampled(&view)));
    assert!(still < 0.85 * once, "{once} {still}");
}

#[test]
fn nothing_stale_outlasts_a_few_frames_of_movement() {
    let mut yard = Yard::new();
    let (mut renderer, mut picture) = (Renderer::default(), blank());
    let mut frame = 0.0;
    let mut walk = |yard: &Yard, time: f32, frames: u32| {
        for _ in 0..frames {
            frame += 1.0;
            renderer.draw(
                &mut picture,
                &View { sky: SkyView::clear(time), ..yard.view([0.5, 9.62, -0.01 * frame], 0.0, 0.0) },
            );
        }
        middle(&picture)
    };
    let is_red = |pixel: Rgb| pixel.r > pixel.g.max(pixel.b).saturating_add(20);
    assert!(!is_red(walk(&yard, 0.25, 5)));
    assert!(is_red(walk(yard.fill([-3, 8, -25], [3, 14, -25], "red"), 0.25, 24)), "far off");
    assert!(!is_red(walk(yard.fill([-1, 8, -4], [1, 11, -4], "green"), 0.25, 2)), "within reach");
    assert!(walk(&yard, 0.25, 9).luma() > 2 * walk(&yard, 0.75, 1).luma(), "night falls at once");
}

/// The slowest machines turn furthest between frames, and it is their frames that decide whether effects are shed.
#[test]
fn a_frame_counts_as_moving_however_far_the_camera_has_turned() {
    let (yard, mut renderer, mut picture) = (Yard::new(), Renderer::default(), blank());
    for yaw in [0.0, 1.0, 60.0, 60.0, 60.0, 150.0] {
        renderer.draw(&mut picture, &yard.view([0.5, 9.62, 0.5], yaw, 0.0));
    }
    assert_eq!(renderer.moving_frames(), 3);
}
