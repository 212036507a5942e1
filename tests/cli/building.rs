use crate::support::home::Home;

#[test]
fn fills_have_shapes_and_filters() {
    let home = Home::flat();
    let counts = "count -2 10 -2 2 14 2; count -2 10 -2 2 14 2 stone";
    assert_eq!(
        home.exec(&format!("fill -2 10 -2 2 14 2 dirt; fill 2 14 2 -2 10 -2 stone outline; {counts}")),
        "125; 98"
    );
    assert_eq!(home.exec(&format!("fill -2 10 -2 2 14 2 stone hollow; {counts}")), "98; 98");
    assert_eq!(home.exec(&format!("fill -2 10 -2 2 14 2 dirt keep; {counts}")), "125; 98");
    assert_eq!(home.exec(&format!("fill -2 10 -2 2 14 2 air replace stone; {counts}")), "27; 0");
    assert_eq!(home.exec(&format!("select -2 10 -2; select 2 12 2; replace dirt stone; {counts}")), "27; 18");
}

#[test]
fn history_outlasts_the_process_and_a_new_edit_ends_redo() {
    let home = Home::flat();
    home.exec("fill 0 9 0 20 9 0 stone; setblock 0 9 0 dirt");
    assert_eq!(home.exec("undo; getblock 0 9 0; undo; count 0 9 0 20 9 0"), "stone; 0");
    assert_eq!(home.exec("redo; count 0 9 0 20 9 0; setblock 0 10 0 dirt"), "21");
    home.attempt("redo").fails_with("nothing to redo");
    assert!(home.run(&["check", "w"]).success().contains("whole"));
}

#[test]
fn undo_brings_back_what_fell_with_the_edit() {
    let home = Home::flat();
    home.exec("setblock 15 4 0 stone; setblock 16 4 0 wall_torch[facing=east]; setblock 15 4 0 air");
    assert_eq!(home.exec("getblock 16 4 0; undo; getblock 16 4 0"), "air; wall_torch[facing=east]");
    assert_eq!(home.exec("redo; count 15 4 0 16 4 0; undo; count 15 4 0 16 4 0"), "0; 2");
}

#[test]
fn a_block_dug_in_creative_is_undone_and_one_dug_in_survival_is_not() {
    let home = Home::flat();
    home.exec("dig 1 3 0; gamemode creative; dig 2 3 0");
    assert_eq!(home.exec("undo; top 1 0; top 2 0"), "2; 3");
    home.attempt("undo").fails_with("nothing to undo");
}

#[test]
fn a_clone_may_overlap_its_source() {
    let home = Home::flat();
    home.exec("setblock 14 9 0 stone; setblock 16 9 0 dirt; clone 14 9 0 16 9 0 15 9 0");
    assert_eq!(
        home.exec("getblock 14 9 0; getblock 15 9 0; getblock 16 9 0; getblock 17 9 0"),
        "stone; stone; air; dirt"
    );
    assert_eq!(home.exec("undo; clone 14 9 0 16 9 0 15 9 0 masked; getblock 16 9 0"), "dirt");
}

#[test]
fn rotating_turns_places_and_states_clockwise() {
    let home = Home::flat();
    // A row that runs east becomes one that runs south.
    home.exec("setblock 0 9 0 oak_log[axis=x]; setblock 2 9 0 oak_stairs[facing=east]; setblock 0 9 1 stone");
    home.exec("select 0 9 0 2 9 1; copy; rotate; paste 30 9 30; rotate 270; paste 40 9 40");
    assert_eq!(home.exec("getblock 31 9 30; getblock 30 9 30"), "oak_log[axis=z]; stone");
    assert_eq!(home.exec("count 31 9 32 31 9 32 oak_stairs[facing=south]; count 30 9 30 31 9 32"), "1; 3");
    assert_eq!(home.exec("getblock 40 9 40; getblock 42 9 40"), home.exec("getblock 0 9 0; getblock 2 9 0"));
}

#[test]
fn only_the_latest_steps_are_kept() {
    let home = Home::flat();
    let edits: String = (0..1005).map(|x| format!("setblock {x} 9 0 stone;")).collect();
    home.exec(&(edits + &"undo;".repeat(1000)));
    assert_eq!(home.exec("count 0 9 0 1004 9 0"), "5");
    home.attempt("undo").fails_with("nothing to undo");
}
