use std::path::{Path, PathBuf};

use baddie::{Cell, Hint};

use crate::support::*;

/// The second is in the air, where a marker drawn by a designer would be moved down.
const HINTS: [([i32; 2], Hint); 3] =
    [([1, 2], Hint::UpLeft), ([3, 1], Hint::EdgeLeft), ([1, 2], Hint::JumpRight)];

fn copy(from: &Path, hints: &[([i32; 2], Hint)], to: PathBuf) -> PathBuf {
    let hints = hints.iter().map(|&(cell, hint)| (Cell::from(cell), hint));
    std::fs::write(&to, baddie_files::tiled_map_with_hints(from, hints, &to).unwrap()).unwrap();
    to
}

fn fixtures() -> Folder {
    let folder = Folder::new();
    for name in ["cave.tmx", "cave.tmj", "cave.tsx", "bat.tx", "patrols.tmx", "patrols.tmj"] {
        folder.write(&format!("R&D/{name}"), std::fs::read(sample("fixtures").join(name)).unwrap());
    }
    folder
}

#[test]
fn a_copy_in_another_folder_reads_back_with_the_hints() {
    let folder = fixtures();
    for name in ["cave.tmx", "cave.tmj", "patrols.tmx", "patrols.tmj"] {
        let to = folder.write(&format!("out/deep/{name}"), "");
        let from = to.ancestors().nth(3).unwrap().join("R&D").join(name);
        let mut expected = open(&from);
        let copied = open(copy(&from, &HINTS, to.clone()));
        HINTS.iter().for_each(|&(cell, hint)| expected.level.set_hint(cell, hint, true).unwrap());
        assert_eq!((hints(&copied), &copied.level), (hints(&expected), &expected.level), "{name}");
        let text = std::fs::read_to_string(to).unwrap();
        assert_eq!(text.matches("D/cave.png").count(), if name.starts_with("patrols") { 2 } else { 0 });
    }
}

#[test]
fn the_rest_is_kept_byte_for_byte_and_ids_are_fresh() {
    let folder = Folder::new();
    let head = |layer, object| {
        format!(
            "\u{feff}<map width='4' height='3' tilewidth='8' tileheight='9' nextlayerid='{layer}' nextobjectid='{object}'>\r\n<!-- é --><objectgroup id='5'><object id='2'/></objectgroup>\r\n"
        )
    };
    let utf16 = |text: String| text.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>();
    let from = folder.write("a.tmx", utf16(head(2, 40) + "</map>"));
    let layer = [
        r#" <objectgroup id="6" name="Hints">"#,
        "  <properties>",
        r#"   <property name="baddie_exact_hints" type="bool" value="true"/>"#,
        "  </properties>",
        r#"  <object id="40" name="upLeft" type="upLeft" x="8" y="18" width="8" height="9"/>"#,
        " </objectgroup>",
        "</map>",
    ];
    let written = std::fs::read(copy(&from, &HINTS[..1], from.with_file_name("b.tmx"))).unwrap();
    assert_eq!(written, utf16(head(7, 41) + &layer.join("\r\n")));
}

#[test]
fn a_second_copy_replaces_the_first_layer() {
    let folder = fixtures();
    for name in ["cave.tmx", "cave.tmj"] {
        let first = folder.write(&format!("R&D/first-{name}"), "");
        let first = copy(&first.with_file_name(name), &HINTS, first);
        assert_eq!(hints(&open(copy(&first, &HINTS[1..2], first.with_file_name(name)))), "3,1 edgeLeft");
    }
}

#[test]
fn what_cannot_be_copied_is_explained() {
    let error = |from: &str, column, to: &str| {
        baddie_files::tiled_map_with_hints(sample(from), [(Cell::new(column, 0), Hint::UpLeft)], to)
            .unwrap_err()
    };
    assert_says(error("fixtures/tower.ldtk", 0, "a.tmx"), "not a Tiled map");
    assert_says(error("fixtures/cave.tmx", -1, "a.tmx"), "-1,0 is outside the map");
    assert_says(error("fixtures/cave.tmx", 0, "a.JSON"), "end its name in `.tmx`");
    assert_says(error("fixtures/cave.tmx", 0, "gone/a.tmx"), "folder does not exist");
}

#[test]
#[ignore = "needs the program `tiled`"]
fn tiled_opens_the_copy_and_keeps_the_hints() {
    let folder = Folder::new();
    for name in ["cave.tmx", "cave.tmj", "cave-embedded.json", "patrols.tmx", "patrols.tmj"] {
        let ours = copy(&sample("fixtures").join(name), &HINTS, folder.write(name, ""));
        let theirs = ours.with_file_name("export.tmx");
        let mut tiled = std::process::Command::new("tiled");
        tiled.env("QT_QPA_PLATFORM", "offscreen").args(["--embed-tilesets", "--export-map", "tmx"]);
        assert!(tiled.args([&ours, &theirs]).output().unwrap().status.success(), "{name}");
        assert_says(hints(&open(&theirs)), "3,1 edgeLeft");
        assert_eq!(open(theirs).level, open(ours).level, "{name}");
    }
}
