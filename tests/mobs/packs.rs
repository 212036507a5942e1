use std::fs;

use crate::support::home::{Home, Outcome};

const BLOB: &str = "[blob]\nparts = [{ box = [-4, 0, -4, 4, 8, 4], paint = \"#40c040\" }]\n";

fn exec_with(home: &Home, mobs: &str, commands: &[&str]) -> Outcome {
    fs::create_dir_all(home.path("pack/mobs")).unwrap();
    fs::write(home.path("pack/mobs/mine.toml"), mobs).unwrap();
    let pack = home.path("pack");
    let mut arguments = vec!["exec", "w", "--pack", pack.to_str().unwrap()];
    arguments.extend(commands.iter().flat_map(|&command| ["-c", command]));
    home.run(&arguments)
}

#[test]
fn a_pack_overrides_a_mob() {
    let commands = ["time set midnight", "summon zombie 0.5 4 -1", "tick 60", "status"];
    let status = exec_with(&Home::flat(), "[zombie]\nlike = \"zombie\"\ndamage = 9\n", &commands).success();
    assert!(status.starts_with("health 11"), "{status}");
}

#[test]
fn a_mob_waits_unharmed_while_its_pack_is_missing() {
    let home = Home::flat();
    exec_with(&home, BLOB, &["summon blob 9.5 6 0.5"]).success();
    home.run(&["packs", "w", "--remove", "pack"]).success();
    assert_eq!(home.exec("summon tnt 9.5 6 0.5; tick 600; mobs"), "blob 9.5 6 0.5");
    let listed = exec_with(&home, BLOB, &["tick 120", "mobs"]).success();
    assert!(listed.starts_with("blob ") && !listed.contains(" 6 "), "{listed}");
}

#[test]
fn a_mistake_is_named_with_its_line() {
    let home = Home::flat();
    for (line, cause) in [
        ("behaviour = \"unknown\"", "expected one of `animal`, `chaser`, `archer`, `bomber`"),
        ("habits = [\"sings\"]", "unknown variant `sings`"),
        ("width = 2", "2 is not from 0.2 to 0.9"),
        ("speed = nan", "is not from 0.1 to 10"),
        ("health = 0", "0 is not from 1 to 2000"),
        ("attacks = []", "1 to 8 attacks"),
        ("attacks = [{ kind = \"strike\", windup = 0 }]", "in attack 1: `windup` is from 0.2 to 10"),
        ("attacks = [{ kind = \"summon\" }]", "needs `mob`"),
        ("splits = { mob = \"boar\", count = 2 }", "no mob `boar` is defined before it"),
        ("spawn = { weight = 1, dimension = \"moon\" }", "overworld, the_nether or the_end"),
        ("food = \"hay\"", "no item `hay`"),
        ("spawn = { weight = 1, biomes = [\"moon\"] }", "no biome `moon`"),
        ("spawn = { weight = 1, group = 99 }", "99 is not from 1 to 8"),
        ("parts = []", "needs at least one"),
        ("parts = [{ box = [0, 0, 0, 1, 1, 1], paint = \"fur\" }]", "in part 1: there is no texture `fur`"),
        ("parts = [{ box = [0, 0, 0, 0, 1, 1], paint = \"stone\" }]", "must be below"),
        ("parts = [{ box = [0, 0, 0, 1, 99, 1], paint = \"stone\" }]", "from -48 to 48"),
    ] {
        let outcome = exec_with(&home, &format!("[boar]\nlike = \"pig\"\n{line}\n"), &["pos"]);
        outcome.fails_with("mine.toml:3");
        outcome.fails_with(cause);
    }
}

#[test]
fn a_pack_gives_a_mob_an_attack_of_its_own() {
    let ram = "[ram]\nlike = \"sheep\"\nbehaviour = \"chaser\"\nattacks = [{ kind = \"charge\", damage = 4 }]\n";
    let status = exec_with(&Home::flat(), ram, &["summon ram 0.5 4 -6", "tick 150", "status"]).success();
    assert!(status.starts_with("health 16"), "{status}");
}
