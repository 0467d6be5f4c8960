mod csv;

use baddie::World;

use crate::support::*;

#[test]
fn reads_the_standard_alphabet_and_says_that_the_world_is_a_guess() {
    let file = read("hill.txt", "\nP H\n/#=^E\n");
    assert_eq!(
        (picture(&file).as_str(), file.name.as_str(), file.world),
        ("P.H.. /#=^E", "hill", World::Platformer)
    );
    assert_says(&file.guesses[0], "world: platformer");
}

#[test]
fn encodings_and_line_ends_do_not_matter() {
    let text = "\u{feff}P.E\r\n###\r\n";
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    let saved =
        [text.into(), "P.E\r###".into(), utf16(text, u16::to_le_bytes), utf16(text, u16::to_be_bytes)];
    for bytes in saved {
        assert_eq!(picture(&read("a.TXT", bytes)), "P.E ###");
    }
    assert_says(refusal("a.txt", utf16(&text[3..], u16::to_le_bytes)), "a.txt:1:2: this is not UTF-8 text");
}

#[test]
fn an_unknown_character_is_located_and_escaped() {
    assert_says(refusal("a.txt", "\n..\n#\u{1b}"), "a.txt:3:2: '\\u{1b}' is not a known tile");
}

#[test]
fn a_level_with_no_ground_warns() {
    assert_says(&read("a.txt", "P..E").warnings[0], "no solid tiles");
}

#[test]
fn worlds_parse_from_their_names() {
    assert_eq!(baddie_files::parse_world("flight").unwrap().to_string(), "flight");
    assert_says(baddie_files::parse_world("top-down").unwrap_err(), "did you mean `topdown`");
}

#[test]
fn spaces_that_enlarge_a_dotted_level_warn() {
    for text in ["P.E \n### ", "P.E\n###\n  "] {
        assert_says(&read("a.txt", text).warnings[0], "spaces at the ends of lines");
    }
    assert!(read("a.txt", "   \nP E\n###").warnings.is_empty());
}

#[test]
fn a_title_is_named() {
    assert_says(refusal("a.txt", "Level 1\nP.E\n###"), "a.txt:1:1: `Level 1` seems to be a title");
}
