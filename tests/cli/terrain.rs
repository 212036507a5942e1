//! Light and natural terrain, as the binary shows them.

use crate::support::home::Home;

#[test]
fn torchlight_crosses_a_chunk_border_and_is_there_after_loading() {
    let home = Home::flat();
    home.exec("fill 10 4 -3 22 8 3 stone; fill 11 4 -2 21 7 2 air; setblock 15 4 0 torch");
    assert_eq!(home.exec("light 15 4 0; light 16 4 0; light 20 5 1; light 15 9 0"), "0 14; 0 13; 0 7; 15 0");
    assert_eq!(home.exec("setblock 15 4 0 air; setblock 16 8 0 air; light 16 4 0; light 13 4 0"), "15 0; 12 0");
}

#[test]
fn a_seed_gives_the_same_land_in_whatever_order_it_is_visited() {
    let home = Home::flat();
    let places = ["-1 -1", "1999999000 -1999999000", "-700 315"];
    let survey = |world, order: [usize; 3]| {
        let script = order.map(|place| format!("top {0}\nbiome {0}\n", places[place])).concat();
        let printed = home.feed(&["exec", world, "--seed=-9", "-"], script.as_bytes()).success();
        printed.lines().map(str::to_owned).collect::<Vec<_>>()
    };
    let (there, back) = (survey("there", [0, 1, 2]), survey("back", [2, 1, 0]));
    assert_eq!(there.len(), 6);
    assert!(there.chunks(2).eq(back.chunks(2).rev()), "{there:?} {back:?}");
}
