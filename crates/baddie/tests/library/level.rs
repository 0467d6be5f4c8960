use baddie::{Cell, Error, Flag, Level, TextLevel, Tile};

#[test]
fn text_is_padded_and_only_outer_blank_lines_are_dropped() {
    let text = TextLevel::parse("\n\r\n#P\r\n\n E=H/\\^T~\"B*o+\n\n").unwrap();
    assert_eq!(text.level.to_string(), "#.............\n..............\n..=H/\\^T~\"B*o+\n");
    assert_eq!((text.players, text.enemies), (vec![Cell::new(1, 0)], vec![Cell::new(1, 2)]));
}

#[test]
fn bad_text_and_sizes_are_refused() {
    let error = "\n##\n#é".parse::<Level>().unwrap_err();
    assert!(matches!(error, Error::UnknownCharacter { character: 'é', line: 3, column: 2, .. }));
    assert!("\n\n".parse::<Level>().unwrap_err().to_string().contains("empty"));
    assert!(Level::new(usize::MAX, usize::MAX).is_err() && Level::new(8192, 8192).is_err());
}

#[test]
fn each_tile_stops_what_it_should() {
    let level: Level = "#BT~\"*o".parse().unwrap();
    let stops = |flag: Flag| {
        level
            .tiles()
            .filter(|&(cell, _)| level.has(cell, flag))
            .map(|(_, tile)| tile.to_char())
            .collect::<String>()
    };
    let flags = [Flag::BlocksPlayers, Flag::BlocksEnemies, Flag::BlocksSight, Flag::BlocksShots];
    assert_eq!(flags.map(stops), ["#BT~", "#BT~\"*", "#B*", "#BT*"]);
    assert!(!level.has([i32::MAX, i32::MIN], Flag::BlocksPlayers));
}

#[test]
fn the_top_of_a_ladder_follows_edits() {
    let mut level: Level = ".\nH\nH".parse().unwrap();
    let tops = |level: &Level| [0, 1, 2].map(|row| level.has([0, row], Flag::OneWay));
    assert_eq!(tops(&level), [false, true, false]);
    level.set([0, 1], Tile::Empty).unwrap();
    assert_eq!(tops(&level), [false, false, true]);
}

#[test]
fn the_fingerprint_depends_on_the_tiles_and_not_on_their_history() {
    let start: Level = "#.\n./".parse().unwrap();
    let mut level = start.clone();
    level.set([1, 1], Tile::floor(0.0, 0.5)).unwrap();
    assert_ne!(level.fingerprint(), start.fingerprint());
    level.set([1, 1], Tile::SLOPE_UP).unwrap();
    assert_eq!((level.fingerprint(), &level), (start.fingerprint(), &start));
    assert_ne!(Level::new(2, 3).unwrap().fingerprint(), Level::new(3, 2).unwrap().fingerprint());
}
