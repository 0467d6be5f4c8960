//! Paths that are pipes and links, and a program that is interrupted.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::support::*;

/// Every way to name an output, with `@` for the path and `gap.txt` among the inputs.
const WRITERS: [&str; 14] = [
    "run gap.txt --picture @",
    "run gap.txt --gif @",
    "run gap.txt --trace @",
    "run gap.txt --record @",
    "route gap.txt --from 1,2 --to 9,2 --picture @",
    "route gap.txt --from 1,2 --to 9,2 --gif @",
    "route gap.txt --from 1,2 --to 9,2 --trace @",
    "check gap.txt --picture @",
    "inspect gap.txt --picture @",
    "inspect gap.txt --write-legend @",
    "bake gap.txt -o @",
    "hints gap.txt --picture @",
    "fit gap.txt log.csv --size 1,1 -o @",
    "fit gap.txt log.csv --size 1,1 -o b --picture @",
];

fn start(folder: &Folder, arguments: &str) -> Child {
    folder.command(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// A program that waits for ever fails the test, and does not hang it.
fn finish(mut child: Child) -> Ran {
    let has_ended = (0..6000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        child.try_wait().unwrap().is_some()
    });
    if !has_ended {
        child.kill().unwrap();
    }
    child.wait_with_output().unwrap().into()
}

#[test]
fn a_named_pipe_is_refused_wherever_it_is_named() {
    let tiled = r#"<map width="1" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1" source="p.tsx"/></map>"#;
    let folder =
        Folder::with(&[("gap.txt", GAP), ("m.tmx", tiled), ("s.toml", "level = 'p.png'"), ("log.csv", "")]);
    assert!(
        Command::new("mkfifo")
            .args(["p.png", "p.toml", "p.tsx"].map(|name| folder.path(name)))
            .status()
            .unwrap()
            .success()
    );
    folder.baddie("run gap.txt --record r").exits(0);
    let readers = [
        "replay @",
        "run @",
        "run p.toml",
        "check @",
        "inspect @",
        "hints @",
        "bake @ -o g",
        "graph p.toml",
        "route @ --from 0,0 --to 0,0",
        "bake gap.txt --verify -o @",
        "run gap.txt --body @",
        "run gap.txt --legend @",
        "check gap.txt --player-body @",
        "check gap.txt --brain p.toml",
        "fit gap.txt @ --size 1,1 -o b",
        "run s.toml",
        "inspect m.tmx",
        "replay r --trace @",
        "replay r --gif @",
        "replay r --picture @",
    ];
    for arguments in readers.into_iter().chain(WRITERS) {
        let ran = finish(start(&folder, &arguments.replace('@', "p.png")));
        let names_cause =
            ["pipe", "not a file", "already exists"].iter().any(|cause| ran.messages.contains(cause));
        assert!(ran.status == Some(2) && names_cause, "{arguments}: {ran:?}");
    }
}

#[test]
fn no_link_or_spelling_lets_an_output_replace_an_input() {
    let folder = Folder::with(&[("gap.txt", GAP), ("log.csv", "")]);
    fs::create_dir(folder.path("sub")).unwrap();
    symlink("gap.txt", folder.path("soft.png")).unwrap();
    symlink("..", folder.path("sub/up")).unwrap();
    fs::hard_link(folder.path("gap.txt"), folder.path("hard.png")).unwrap();
    for arguments in WRITERS {
        let cause = if arguments.contains("legend") { "already exists" } else { "also an input" };
        for path in ["soft.png", "hard.png", "sub/up/./sub/../hard.png"] {
            folder.baddie(&arguments.replace('@', path)).refuses_with(cause);
        }
    }
    assert_eq!(folder.text("gap.txt"), GAP);
}

#[test]
fn every_file_that_a_flag_names_is_an_input() {
    let brain = "world = 'platformer'\n[[state]]\nname = 'doze'\nfinal = true";
    let folder = Folder::with(&[
        ("gap.txt", GAP),
        ("brain.toml", brain),
        ("body.toml", "run_speed = 7"),
        ("log.csv", ""),
    ]);
    folder.baddie("run gap.txt --record r").exits(0);
    folder.baddie("inspect gap.txt --write-legend legend.toml").exits(0);
    for (arguments, input) in [
        ("check gap.txt --brain", "brain.toml"),
        ("check gap.txt --body", "body.toml"),
        ("check gap.txt --player-body", "body.toml"),
        ("check gap.txt --legend", "legend.toml"),
        ("fit gap.txt --size 1,1 -o b", "log.csv"),
        ("replay", "r"),
    ] {
        symlink(input, folder.path("link.png")).unwrap();
        folder.baddie(&format!("{arguments} {input} --picture link.png")).refuses_with("also an input");
        fs::remove_file(folder.path("link.png")).unwrap();
    }
}

#[test]
fn two_outputs_cannot_be_one_file() {
    let folder = Folder::with(&[("gap.txt", GAP), ("old", "old")]);
    symlink("new", folder.path("ahead")).unwrap();
    fs::hard_link(folder.path("old"), folder.path("twin")).unwrap();
    for arguments in [
        "run gap.txt --gif new --trace ahead",
        "run gap.txt --gif old --record twin",
        "run gap.txt --gif new --trace NEW",
        "inspect gap.txt --picture a.svg --write-legend a.svg",
    ] {
        folder.baddie(arguments).refuses_with("also another output");
    }
    assert_eq!(folder.names(), ["ahead", "gap.txt", "old", "twin"]);
}

#[test]
fn an_output_keeps_its_link_and_has_the_usual_permissions() {
    let folder = Folder::with(&[("gap.txt", GAP), ("old", "old")]);
    fs::set_permissions(folder.path("old"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("new", folder.path("ahead")).unwrap();
    folder.baddie("run gap.txt --ticks 2 --trace ahead --record old").exits(0);
    let mode = |name| folder.path(name).metadata().unwrap().permissions().mode() & 0o777;
    assert_eq!((mode("new"), mode("old"), folder.trace("new").len()), (mode("gap.txt"), 0o640, 3));
}

#[test]
fn an_interrupt_leaves_nothing_behind() {
    for signal in [Signal::SIGINT, Signal::SIGTERM, Signal::SIGKILL] {
        let folder = Folder::with(&[("walled.txt", "E#.\n###"), ("t", "old")]);
        let mut child = start(
            &folder,
            "run walled.txt --enemy 0,0 --player 2,0 --world topdown --ticks 100000000 --trace t --record r --picture a.png",
        );
        // Time to open the outputs. Sooner would pass too, and prove less.
        std::thread::sleep(Duration::from_millis(500));
        kill(Pid::from_raw(child.id() as i32), signal).unwrap();
        // A test that is run in the background inherits a deafness to Ctrl-C.
        kill(Pid::from_raw(child.id() as i32), Signal::SIGTERM).ok();
        assert!(child.wait().unwrap().signal().is_some());
        assert_eq!((folder.names(), folder.text("t")), (vec!["t".into(), "walled.txt".into()], "old".into()));
    }
}
