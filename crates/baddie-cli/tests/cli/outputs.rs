use crate::support::*;

#[test]
fn an_unwritable_output_refuses_with_before_the_run_and_leaves_nothing() {
    let folder = Folder::with(&[("chasm.txt", CHASM), ("old.png", "old")]);
    for (flags, message) in [
        ("--trace gone/t", "gone/t: cannot be written: its folder does not exist"),
        ("--trace gone/", "its folder does not exist"),
        ("--gif .", "this is a folder"),
        ("--trace -", "standard output"),
        ("--gif a --trace ./a", "also another output"),
    ] {
        folder
            .baddie(&format!("run chasm.txt --ticks 100000000 --picture old.png {flags}"))
            .refuses_with(message);
    }
    folder.baddie("run chasm.txt --picture a.jpg").refuses_with("PNG or SVG");
    folder
        .baddie("route chasm.txt --from 1,2 --to 0,0 --picture old.png --trace t")
        .refuses_with("inside a wall");
    assert_eq!(folder.names(), ["chasm.txt", "old.png"]);
    assert_eq!(folder.text("old.png"), "old");
}

#[test]
fn a_finished_output_replaces_the_old_one() {
    let folder = Folder::with(&[("gap.txt", GAP), ("t", "old")]);
    folder.baddie("run gap.txt --ticks 2 --trace t").exits(0);
    assert_eq!((folder.trace("t").len(), folder.names().len()), (3, 2));
}

#[test]
fn no_input_is_overwritten_however_it_was_reached() {
    let folder = Folder::with_scenes();
    let map = r#"<map width="1" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1" source="t.tsx"/></map>"#;
    std::fs::write(folder.path("m.tmx"), map).unwrap();
    std::fs::write(folder.path("t.tsx"), r#"<tileset name="t" tilewidth="8" tileheight="8"/>"#).unwrap();
    for (arguments, input) in [
        ("run mine.toml", "bodies/../mine.toml"),
        ("run mine.toml", "mine.txt"),
        ("run mine.toml", "mine-legend.toml"),
        ("run mine.toml", "bodies/double.toml"),
        ("route keep.tmx --from 2,14 --to 3,14 --body bodies/heavy.toml", "bodies/heavy.toml"),
        ("run m.tmx", "t.tsx"),
    ] {
        let before = folder.text(input);
        folder.baddie(&format!("{arguments} --trace {input}")).refuses_with("also an input");
        assert_eq!(folder.text(input), before);
    }
}

#[test]
fn a_closed_pipe_keeps_the_exit_status() {
    let folder = Folder::with(&[("chasm.txt", CHASM)]);
    for (arguments, status) in
        [("inspect chasm.txt", 0), ("--help", 0), ("route chasm.txt --from 1,2 --to 9,2", 1), ("run gone", 2)]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ended =
            folder.command(arguments).stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap();
        assert_eq!(ended.code(), Some(status), "{arguments}");
    }
}
