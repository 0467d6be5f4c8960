use std::cell::Cell;

use baddie::Tile;

use super::*;
use crate::files::open::{Content, Source};

const WALKER: &str = "world = 'platformer'\n[[state]]\nname = 'walk'\ndo = 'walk'\n";

/// A floor with one tile from each tileset.
fn map(tilesets: &[&str]) -> String {
    let tag = |(id, path): (usize, &&str)| format!(r#"<tileset firstgid="{id}" source="{path}"/>"#);
    let tags: String = (1..).zip(tilesets).map(tag).collect();
    let width = tilesets.len();
    let cells = (0..2 * width).map(|index| (index + 1).saturating_sub(width).to_string());
    format!(
        r#"<map orientation="orthogonal" width="{width}" height="2" tilewidth="8" tileheight="8">{tags}
        <layer name="tiles" width="{width}" height="2"><data encoding="csv">{}</data></layer></map>"#,
        Vec::from_iter(cells).join(",")
    )
}

fn tileset(class: &str) -> String {
    format!(
        r#"<tileset name="t" tilewidth="8" tileheight="8" tilecount="1"><tile id="0" type="{class}"/></tileset>"#
    )
}

fn give(shelf: &mut Shelf, files: &[(&str, &str)]) -> Delivery {
    shelf.receive(files.iter().map(|&(name, text)| (name.into(), text.into())).collect())
}

fn open(shelf: &mut Shelf, name: &str) -> Result<Opened, String> {
    let source = Source::from(PathBuf::from(name));
    shelf.open(&source.path, |files| source.read_from(files, None)).map_err(|failure| failure.message)
}

fn floor(shelf: &mut Shelf, name: &str) -> Vec<Tile> {
    let Content::Scene(scene) = open(shelf, name).unwrap().content else { panic!() };
    scene.level.level.tiles().filter(|(cell, _)| cell.row == 1).map(|(_, tile)| tile).collect()
}

#[test]
fn tilesets_are_found_by_name_whenever_they_come_and_asked_for_until_then() {
    let mut shelf = Shelf::default();
    let level = map(&["../tiles/a.tsx", r"C:\art\B.TSX", "c.tsx"]);
    assert_eq!(give(&mut shelf, &[("c.tsx", &tileset("ladder"))]), Delivery::default());
    let delivery = give(
        &mut shelf,
        &[("a.png", ""), ("README", "hi"), ("b.tsx", &tileset("spikes")), ("m.tmx", &level)],
    );
    assert_eq!(delivery.lead, Some("m.tmx".into()));
    assert_eq!(
        open(&mut shelf, "m.tmx").err().unwrap(),
        "m.tmx needs a.tsx, from ../tiles/. Drop that here, or choose it."
    );
    assert!(give(&mut shelf, &[("a.tsx", &tileset("solid"))]).is_awaited);
    assert_eq!(floor(&mut shelf, "m.tmx"), [Tile::Solid, Tile::Hazard, Tile::Ladder]);

    let before = shelf.serial("../tiles/a.tsx".as_ref());
    give(&mut shelf, &[("a.tsx", &tileset("ladder"))]);
    assert_ne!(shelf.serial("../tiles/a.tsx".as_ref()), before);
    assert_eq!(floor(&mut shelf, "m.tmx")[0], Tile::Ladder);
}

#[test]
fn one_file_never_stands_in_for_two() {
    let mut shelf = Shelf::default();
    give(&mut shelf, &[("m.tmx", &map(&["cave/t.tsx", "sky/t.tsx"])), ("t.tsx", &tileset("solid"))]);
    assert!(open(&mut shelf, "m.tmx").err().unwrap().contains("needs t.tsx, from sky/"));
    give(&mut shelf, &[("t.tsx", &tileset("ladder"))]);
    assert_eq!(floor(&mut shelf, "m.tmx"), [Tile::Solid, Tile::Ladder]);
}

#[test]
fn a_tileset_that_came_with_another_level_is_pointed_out() {
    let mut shelf = Shelf::default();
    let level = map(&["t.tsx"]);
    give(&mut shelf, &[("one.tmx", &level), ("two.tmx", &level), ("t.tsx", &tileset("solid"))]);
    let mut warns = |name| open(&mut shelf, name).unwrap().warnings.concat().contains("came with one.tmx");
    assert_eq!(["one.tmx", "one.tmx", "two.tmx"].map(&mut warns), [false, false, true]);
}

#[test]
fn a_scene_and_its_brain_may_share_a_name_in_either_order() {
    let scene = ("walker.toml", "rows = '''\nE..P\n####'''\n[[enemy]]\nbrain = 'brains/walker.toml'");
    let brain = ("walker.toml", WALKER);
    for order in [[scene, brain], [brain, scene]] {
        let mut shelf = Shelf::default();
        give(&mut shelf, &order[..1]);
        assert!(open(&mut shelf, "walker.toml").is_err());
        give(&mut shelf, &order[1..]);
        assert_eq!(open(&mut shelf, "walker.toml").unwrap().brains[0].text, WALKER);
    }
}

#[test]
fn many_files_in_one_folder_take_two_reads() {
    let mut shelf = Shelf::default();
    let names = Vec::from_iter((0..30).map(|number| format!("{number}.tsx")));
    let paths = Vec::from_iter(names.iter().map(|name| format!("../tiles/{name}")));
    names.iter().for_each(|name| _ = give(&mut shelf, &[(name, &tileset("solid"))]));
    give(&mut shelf, &[("m.tmx", &map(&Vec::from_iter(paths.iter().map(String::as_str))))]);
    let reads = Cell::new(0);
    let source = Source::from(PathBuf::from("m.tmx"));
    let read = |files| {
        reads.set(reads.get() + 1);
        source.read_from(files, None)
    };
    assert!(shelf.open(&source.path, read).is_ok());
    assert_eq!(reads.get(), 2);
}

#[test]
fn a_saved_file_can_be_read_and_a_legend_waits_for_the_next_level() {
    let mut shelf = Shelf::default();
    shelf.write("./a.txt".as_ref(), "EP\n#H".into());
    assert_eq!(floor(&mut shelf, "a.txt"), [Tile::Solid, Tile::Ladder]);
    let legend = include_str!("../../../../../scenes/mine-legend.toml");
    let delivery =
        give(&mut shelf, &[("body.toml", "run_speed = 3"), ("b.toml", WALKER), ("l.toml", legend)]);
    assert_eq!(delivery, Delivery { legend: Some("l.toml".into()), ..Delivery::default() });
    assert_eq!(give(&mut shelf, &[("mine.txt", "")]).legend, Some("l.toml".into()));
    assert_eq!(give(&mut shelf, &[("other.txt", "")]).legend, None);
}
