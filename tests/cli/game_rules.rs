use crate::support::home::Home;

const ALL: &str = "gamerule keepInventory; gamerule doMobSpawning; gamerule doDaylightCycle; gamerule doWeatherCycle";

#[test]
fn rules_are_printed_and_saved() {
    let home = Home::flat();
    assert_eq!(home.exec(ALL), "false; false; true; true");
    assert_eq!(home.exec("gamerule KEEPINVENTORY true; gamerule doWeatherCycle false"), "");
    assert_eq!(home.exec(ALL), "true; false; true; false");
    home.attempt("gamerule doTileDrops false").fails_with("doDaylightCycle, doWeatherCycle");
    home.attempt("gamerule doDaylightCycle off").fails_with("true, false");
}

#[test]
fn without_the_daylight_cycle_only_the_sun_stands_still() {
    let home = Home::flat();
    assert_eq!(home.exec("gamerule doDaylightCycle false; time set 23999; setblock 5 9 5 sand; tick 90; top 5 5"), "4");
    assert!(home.exec("status").contains("day 1; time 23999; ticks 90"));
    assert!(home.exec("gamerule doDaylightCycle true; tick 33; status").contains("day 2; time 10; "));
}

#[test]
fn without_the_weather_cycle_rain_goes_on() {
    let home = Home::flat();
    let longest_rain = "tick 18001; status";
    home.exec("weather rain; gamerule doWeatherCycle false");
    assert!(home.exec(longest_rain).contains("weather rain"));
    home.exec("gamerule doWeatherCycle true");
    assert!(home.exec(longest_rain).contains("weather clear"));
}

#[test]
fn sleep_moves_on_only_the_cycles_that_are_on() {
    let mornings =
        [("doDaylightCycle", "weather clear; day 1; time 18000"), ("doWeatherCycle", "weather rain; day 2; time 0")];
    for (rule, morning) in mornings {
        let home = Home::flat();
        home.exec(&format!("gamerule {rule} false; weather rain; time set midnight"));
        home.exec("setblock 1 4 0 red_bed; setblock 1 4 -1 red_bed[part=head]");
        let status = home.exec("use 1 4 0; tick 1; status");
        assert!(status.contains(morning), "{status}");
    }
}
