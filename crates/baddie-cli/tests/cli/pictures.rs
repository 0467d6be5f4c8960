use std::fs::File;

use tiny_skia::Pixmap;

use crate::support::*;

const ENEMY: [u8; 3] = [0xff, 0x6f, 0x3c];
const PLAYER: [u8; 3] = [0x6c, 0xc6, 0xff];

fn svg_texts(folder: &Folder, name: &str) -> Vec<String> {
    let svg = folder.text(name);
    let document = roxmltree::Document::parse(&svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.filter_map(|node| node.text().map(String::from)).collect()
}

/// One frame of a GIF, as a viewer sees it.
struct Shown {
    delay: u16,
    /// The share of the screen that the frame redraws.
    redrawn: f32,
    /// The rightmost pixel of the enemy's colour, as a share of the width.
    enemy: f32,
}

fn play(folder: &Folder, name: &str) -> Vec<Shown> {
    let mut decoder = gif::Decoder::new(File::open(folder.path(name)).unwrap()).unwrap();
    let width = usize::from(decoder.width());
    let height = usize::from(decoder.height());
    let enemy = decoder.global_palette().unwrap().chunks(3).position(|colour| colour == ENEMY).unwrap() as u8;
    let mut screen = vec![0; width * height];
    let mut shown = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        for (y, row) in (usize::from(frame.top)..).zip(frame.buffer.chunks(frame.width.into())) {
            let pixels = screen[y * width + usize::from(frame.left)..].iter_mut().zip(row);
            pixels.filter(|(_, new)| Some(**new) != frame.transparent).for_each(|(old, new)| *old = *new);
        }
        let rightmost =
            screen.chunks(width).filter_map(|row| row.iter().rposition(|&index| index == enemy)).max();
        let redrawn = frame.buffer.len() as f32 / screen.len() as f32;
        shown.push(Shown { delay: frame.delay, redrawn, enemy: rightmost.unwrap() as f32 / width as f32 });
    }
    shown
}

#[test]
fn a_png_has_the_spawns_where_the_level_does() {
    let folder = Folder::with(&[("gap.txt", GAP)]);
    folder.baddie("inspect gap.txt --picture a.PNG").exits(0);
    let picture = Pixmap::load_png(folder.path("a.PNG")).unwrap();
    let width = picture.width() as usize;
    // The first pixel of each colour is above the key.
    let across = |colour| picture.data().chunks(4).position(|pixel| pixel[..3] == colour).unwrap() % width;
    assert!(across(ENEMY) < width / 3 && across(PLAYER) > 2 * width / 3);
}

#[test]
fn the_key_lists_only_what_is_drawn() {
    let folder = Folder::with(&[("gap.txt", GAP), ("chasm.txt", CHASM)]);
    folder.baddie("route gap.txt --from 1,2 --to 9,2 --picture a.svg").exits(0);
    folder.baddie("route chasm.txt --from 1,2 --to 9,2 --picture b.svg --show surfaces,field").exits(1);
    let has = |name, word: &str| svg_texts(&folder, name).iter().any(|text| text == word);
    for word in ["gap", "10", "start", "goal", "jump", "hazard"] {
        assert!(has("a.svg", word), "{word}");
    }
    for word in ["failed attempt", "too far", "surfaces", "field"] {
        assert!(has("b.svg", word) && !has("a.svg", word), "{word}");
    }
    assert!(!has("a.svg", "ladder") && !has("a.svg", "player"));
}

#[test]
fn names_stay_text_in_svg_and_json() {
    let name = "<b>&\"é\u{ffff}";
    let folder = Folder::with(&[("a&b.toml", &format!("rows = '''\n{GAP}'''\n[[enemy]]\nname = '{name}'"))]);
    assert_eq!(folder.baddie("run a&b.toml --json --picture a.svg").json()["caught_by"], name);
    let texts = svg_texts(&folder, "a.svg");
    assert!(texts[0] == "a&b" && texts[1].starts_with("caught by <b>&\"é"), "{texts:?}");
}

#[test]
fn a_gif_plays_in_real_time_and_holds_its_last_frame() {
    let slow = format!("tick_rate = 15\nrows = '''\n{GAP}'''");
    let folder = Folder::with(&[("gap.txt", GAP), ("slow.toml", &slow)]);
    for (arguments, tick_rate) in
        [("run gap.txt", 60), ("run slow.toml", 15), ("route gap.txt --from 1,2 --to 9,2", 60)]
    {
        let ticks =
            folder.baddie(&format!("{arguments} --json --gif a.gif")).json()["ticks"].as_i64().unwrap();
        let frames = play(&folder, "a.gif");
        let (last, moving) = frames.split_last().unwrap();
        let hundredths: i64 = moving.iter().map(|frame| i64::from(frame.delay)).sum();
        assert!(
            (hundredths - 100 * ticks / tick_rate).abs() <= 4,
            "{arguments}: {hundredths} for {ticks} ticks"
        );
        assert!(last.delay >= 100 && moving[0].enemy < 0.3 && last.enemy > 0.7);
        assert!(moving[1..].iter().all(|frame| frame.redrawn < 0.6));
    }
}

#[test]
fn the_camera_follows_on_a_wide_level() {
    let folder = Folder::with(&[("wide.txt", &format!("{}\n{}", ".".repeat(400), "#".repeat(400)))]);
    folder.baddie("run wide.txt --enemy 200,0 --player 235,0 --gif a.gif").exits(0);
    let frames = play(&folder, "a.gif");
    assert!(frames.len() > 100 && frames.iter().all(|frame| (0.4..0.7).contains(&frame.enemy)));
}

#[test]
fn a_long_run_is_sped_up_to_a_bounded_number_of_frames() {
    let folder =
        Folder::with(&[("s.toml", &format!("ticks = 100000\nrows = '''\nE{0}\n#{0}\n'''", ".".repeat(60)))]);
    assert!(folder.baddie("run s.toml --gif a.gif").exits(0).messages.contains("28 times real speed"));
    assert!(play(&folder, "a.gif").len() <= 2001);
}

#[test]
fn a_huge_level_gets_a_picture_of_bounded_size() {
    let folder = Folder::with(&[("huge.txt", &format!("{}\n", "#.".repeat(4096)).repeat(20))]);
    folder.baddie("inspect huge.txt --picture a.png").exits(0);
    assert!((4096..4200).contains(&Pixmap::load_png(folder.path("a.png")).unwrap().width()));
}
