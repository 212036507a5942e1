use std::os::unix::process::CommandExt;
use std::process::Command;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use crate::support::home::Home;
use crate::support::wait;

/// No file can grow past `bytes`, as if the disk were full.
fn cramp(command: &mut Command, bytes: u64) -> &mut Command {
    let limit = Rlimit { current: Some(bytes), ..getrlimit(Resource::Fsize) };
    // SAFETY: between fork and exec this makes one system call.
    unsafe { command.pre_exec(move || Ok(setrlimit(Resource::Fsize, limit)?)) }
}

#[test]
fn on_a_full_disk_the_old_save_stays_and_can_be_read() {
    let home = Home::flat();
    home.exec("setblock 0 9 0 dirt");
    for room in [0, 40_000] {
        let script = ["exec", "w", "-c", "getblock 0 9 0", "-c", "fill 0 9 0 9999 9 0 stone"];
        let output = wait::output(cramp(&mut home.command(&script), room));
        let error = String::from_utf8_lossy(&output.stderr);
        assert!(error.contains("cannot save") && error.contains("full"), "{error}");
        assert_eq!((output.status.code(), &output.stdout[..]), (Some(1), &b"dirt\n"[..]));
        assert!(wait::output(cramp(&mut home.command(&["check", "w"]), room)).status.success());
        assert!(wait::output(cramp(&mut home.command(&["exec", "w", "-c", "pos"]), room)).status.success());
    }
    assert_eq!(home.exec("count 0 9 0 99 9 0; setblock 1 9 0 stone"), "1");
}

#[test]
fn on_a_full_disk_no_half_world_appears() {
    let home = Home::flat();
    for arguments in [&["exec", "new", "--terrain", "flat"][..], &["backup", "w", "new"]] {
        assert_eq!(wait::output(cramp(&mut home.command(arguments), 10_000)).status.code(), Some(1));
    }
    assert_eq!(std::fs::read_dir(home.path("saves")).unwrap().count(), 1);
}

#[test]
fn a_file_that_cannot_be_written_whole_leaves_what_was_there() {
    let home = Home::flat();
    for (name, arguments) in [
        ("a.schem", "export w a.schem --from 0 0 0 --to 9 9 9 --force"),
        ("a.png", "shot w -o a.png --size 64x64 --distance 16"),
        ("b.png", "map w -o b.png --radius 64"),
    ] {
        let (arguments, files): (Vec<&str>, _) =
            (arguments.split(' ').collect(), || home.0.path().read_dir().unwrap().count());
        std::fs::write(home.path(name), "mine").unwrap();
        let before = files();
        assert_eq!(wait::output(cramp(&mut home.command(&arguments), 40)).status.code(), Some(1));
        assert_eq!((std::fs::read(home.path(name)).unwrap(), files()), (b"mine".to_vec(), before));
        home.run(&arguments).success();
        assert!(std::fs::read(home.path(name)).unwrap().len() > 40);
    }
}
