//! `tuxel map`.

use crate::support::home::Home;
use crate::support::pictures;

#[test]
fn the_picture_is_centred_on_the_player_and_shows_what_was_built() {
    let home = Home::flat();
    home.exec("tp -100 4 50; setblock -97 4 45 red_concrete");
    for (middle, red) in [(&[][..], 3 * 16 + 11), (&["--at", "-97", "45"], 8 * 16 + 8)] {
        home.run(&[&["map", "w", "-o", "map.png", "--radius", "8"], middle].concat()).success();
        let picture = pictures::load(&home.path("map.png"));
        assert_eq!(picture.width(), 16);
        assert_eq!(picture.pixels().iter().position(|pixel| pixel.r > pixel.g), Some(red));
    }
}

#[test]
fn a_missing_world_or_folder_and_too_large_a_radius_are_refused() {
    let home = Home::flat();
    home.run(&["map", "w", "-o", "map.jpg", "--radius", "1"]).fails_with("PNG");
    home.run(&["map", "nowhere", "-o", "map.png"]).fails_with("nowhere");
    home.run(&["map", "w", "-o", "no/map.png", "--radius", "1"]).fails_with("no/map.png");
    assert_eq!(home.run(&["map", "w", "-o", "map.png", "--radius", "4097"]).code, Some(2));
}
