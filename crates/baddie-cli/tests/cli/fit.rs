use baddie::platformer::{Body, PlayStep};
use baddie::{AnyBody, Tile, Units, World};
use baddie_testkit::games::aimless::room;
use baddie_testkit::games::arcade::{Game, Kind};

use crate::support::*;

const HEADER: &str = "time,x,y,move_x,move_y,jump,drop,dash,grounded\n";

fn csv(steps: &[PlayStep], units: Units) -> String {
    let rows = steps.iter().map(|step| {
        let at = units.point_to_pixels(step.position);
        let held = units.intent(step.intent);
        let [jump, drop, dash, grounded] =
            [held.jump, held.drop, held.dash, step.grounded.unwrap()].map(u8::from);
        format!("{},{},{},{},{},{jump},{drop},{dash},{grounded}\n", step.time, at.x, at.y, held.x, held.y)
    });
    HEADER.to_owned() + &rows.collect::<String>()
}

/// A folder with `room.txt`, and 40 seconds of play in it as `play.csv`.
struct Played {
    folder: Folder,
    game: Game,
    steps: Vec<PlayStep>,
    size: String,
}

impl Played {
    fn new(kind: Kind, units: Units) -> Self {
        let game = Game::new(kind, 2);
        let steps = game.practise(40.0, 2);
        let size = units.vector_to_pixels(game.size());
        let folder = Folder::with(&[("room.txt", &room().to_string()), ("play.csv", &csv(&steps, units))]);
        Self { folder, game, steps, size: format!("{},{}", size.x, size.y.abs()) }
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.folder.path(name), text).unwrap();
    }

    fn fit(&self, arguments: &str) -> Ran {
        self.folder.baddie(&format!("fit {arguments} --size {} -o body.toml", self.size))
    }

    fn body(&self) -> Body {
        match baddie_files::read_body(self.folder.path("body.toml"), World::Platformer).unwrap() {
            AnyBody::Platformer(body) => body,
            other => panic!("{other:?}"),
        }
    }

    #[track_caller]
    fn assert_moves_as_in_tiles(&self) {
        let [own, usual] = [self.body(), self.game.fit(&self.steps).unwrap().body];
        let numbers = |body: &Body| [body.width, body.height, body.run_speed, body.jump_height];
        let mut pairs = numbers(&own).into_iter().zip(numbers(&usual));
        assert!(pairs.all(|(a, b)| (a / b - 1.0).abs() < 0.02), "{own:?}\n{usual:?}");
    }

    #[track_caller]
    fn refuses(&self, arguments: &str, parts: &[&str]) {
        let before = self.folder.names();
        let ran = self.fit(&format!("{arguments} --picture fit.png")).exits(2);
        assert!(parts.iter().all(|part| ran.messages.contains(part)) && ran.out.is_empty(), "{ran:?}");
        assert_eq!(self.folder.names(), before);
    }
}

#[test]
fn the_file_reads_back_as_the_body_that_the_library_fits() {
    for kind in Kind::ALL {
        let played = Played::new(kind, Units::default());
        let answer = played.fit("room.txt play.csv --json").exits(0).json();
        let fit = played.game.fit(&played.steps).unwrap();
        assert_eq!(played.body(), fit.body, "{kind:?}");
        assert_eq!(answer["tick_rate"], played.game.tick_rate());
        assert_eq!(answer["lag"], u32::from(kind == Kind::Skid));
        assert_eq!(items(&answer["moves"]).contains(&"dash".into()), kind == Kind::Dash);
        assert_eq!(items(&answer["unseen"]).len(), fit.unseen.len());
    }
}

#[test]
fn it_says_what_it_found_and_never_saw_and_draws_the_jumps() {
    let played = Played::new(Kind::Drag, Units::default());
    let said = played.fit("room.txt play.csv --picture fit.svg").exits(0).out;
    for part in [
        "room: saved body.toml",
        "30 a second",
        "digital",
        "run, jump",
        "never seen:",
        "no ladder was climbed",
    ] {
        assert!(said.contains(part), "{part}: {said}");
    }
    let body = played.folder.text("body.toml");
    let svg = played.folder.text("fit.svg");
    assert!(body.contains("for 30 ticks a second") && !body.contains("max_slope"), "{body}");
    assert!(svg.contains(">logged jump<") && svg.contains(">fitted jump<"));
    // Twelve jumps and the key.
    assert_eq!(
        ["#1f6aa5", "#f0e442"].map(|colour| svg.matches(&format!("stroke=\"{colour}")).count()),
        [13; 2]
    );
    played.folder.baddie("route room.txt --from 14,16 --to 20,16 --body body.toml").exits(0);
}

#[test]
fn a_log_gives_the_same_body_after_a_trip_through_a_spreadsheet() {
    let played = Played::new(Kind::Drag, Units::default());
    played.fit("room.txt play.csv").exits(0);
    let body = played.body();
    let clean = played.folder.text("play.csv");
    let (first, second) = played.steps.split_at(500);
    let [first, second] = [first, second].map(|steps| csv(steps, Units::default()));
    let reordered =
        clean.lines().map(|line| format!("hp\t{}\n", Vec::from_iter(line.rsplit(',')).join("\t")));
    played.write("rest.csv", &second);
    for (text, others) in [
        (
            format!(
                "\u{feff}My game;;\r\n;;\r\n{}",
                clean.replace(',', ";").replace('.', ",").replace('\n', "\r\n")
            ),
            "",
        ),
        (reordered.collect::<String>().to_uppercase(), ""),
        (clean.replace(",1\n", ",TRUE\n").replace(",0\n", ",\"false\"\n\n"), ""),
        (format!("{first}{second}40.1,3"), ""),
        (first, " rest.csv"),
    ] {
        played.write("saved.csv", &text);
        played.write("body.toml", "");
        played.fit(&format!("room.txt saved.csv{others}")).exits(0);
        assert_eq!(played.body(), body, "{}", &text[..200]);
    }
}

#[test]
fn the_flags_describe_the_units_of_any_game() {
    let units = Units::y_up(32.0, room().height()).unwrap().with_tile_height(24.0).unwrap();
    let played = Played::new(Kind::Drag, units.with_origin([-320.0, 100.0]));
    played.fit("room.txt play.csv --tile-size 32,24 --y-up --origin -320,100").exits(0);
    played.assert_moves_as_in_tiles();
}

#[test]
fn a_tiled_map_gives_its_own_tile_size() {
    let played = Played::new(Kind::Drag, Units::y_down(16.0).unwrap());
    let room = room().to_string();
    let layers = [("Solid", '#'), ("One way", '='), ("Ladders", 'H')].map(|(name, mark)| {
        let ids = Vec::from_iter(
            room.lines().flat_map(str::chars).map(|tile| if tile == mark { "1" } else { "0" }),
        );
        format!(r#"<layer name="{name}"><data encoding="csv">{}</data></layer>"#, ids.join(","))
    });
    let tiles = r#"tilewidth="16" tileheight="16""#;
    let map = format!(
        r#"<map width="32" height="18" {tiles}><tileset firstgid="1" {tiles}/>{}</map>"#,
        layers.concat()
    );
    played.write("room.tmx", &map);
    played.fit("room.tmx play.csv").exits(0);
    played.assert_moves_as_in_tiles();
    played.refuses("room.tmx play.csv --tile-size 8", &["use `--tile-size 16`"]);
}

#[test]
fn wrong_units_are_refused_with_the_flags_to_use() {
    let up = Played::new(Kind::Drag, Units::y_up(32.0, room().height()).unwrap());
    up.refuses(
        "room.txt play.csv --tile-size 32",
        &["play.csv: the log has the wrong y direction", "; add `--y-up`\n"],
    );
    up.refuses("room.txt play.csv --tile-size 16 --y-up", &["wrong tile size", "; use `--tile-size 32`\n"]);
    up.refuses(
        "room.txt play.csv",
        &["play.csv: the log has the wrong tile size", "; use `--tile-size 32`, and add `--y-up`\n"],
    );
    let down = Played::new(Kind::Drag, Units::y_down(16.0).unwrap());
    down.refuses("room.txt play.csv --tile-size 16 --y-up", &["wrong y direction", "; leave out `--y-up`\n"]);
    down.refuses("room.txt play.csv", &["wrong tile size", "; use `--tile-size 16`\n"]);
}

#[test]
fn a_log_that_is_short_or_from_elsewhere_is_named_and_no_body_is_touched() {
    let played = Played::new(Kind::Drag, Units::default());
    played.write("short.csv", &csv(&played.steps[..100], Units::default()));
    played.refuses("room.txt short.csv", &["short.csv: the log is too short"]);

    played.write("body.toml", "# mine");
    played.write("other.txt", &(format!("{:.<32}\n", "").repeat(12) + &format!("{:#<32}\n", "").repeat(6)));
    played
        .refuses("other.txt play.csv", &["play.csv: the log seems to be for another level", "--origin 0,0"]);
    played.write("stray.csv", &csv(&played.steps, Units::default().with_origin([7.0, 3.0])));
    played
        .refuses("room.txt play.csv stray.csv", &["error: stray.csv: the log seems to be for another level"]);
    assert_eq!(played.folder.text("body.toml"), "# mine");
}

#[test]
fn bad_flags_are_refused_and_no_input_is_overwritten() {
    let log = format!("{HEADER}0,1,1,0,0,0,0,0,1\n");
    let folder =
        Folder::with(&[("gap.txt", GAP), ("a.csv", &log), ("bad.csv", &log.replace(",1,1", ",1,up"))]);
    for (arguments, message) in [
        ("--size 1,1 -o ./a.csv", "also an input"),
        ("--size 1,1 -o gap.txt", "also an input"),
        ("bad.csv --size 1,1 -o b.toml", "bad.csv:2:3: `y` cannot be `up`"),
        ("--size 1 -o b.toml", "a width and a height"),
        ("--size 1,900 -o b.toml", "`--size 1,900` with `--tile-size 1`: `height`"),
        ("--size 1,1 --tile-size -4 -o b.toml", "a number above 0"),
        ("--size 1,1 --origin nan,0 -o b.toml", "two numbers"),
        ("--size 1,1 --body c.toml -o b.toml", "a fit reads no body"),
        ("--size 1,1 --world topdown -o b.toml", "only a platformer"),
        ("--size 1,1 --show links -o b.toml", "only its jumps"),
    ] {
        folder.baddie(&format!("fit gap.txt a.csv {arguments}")).refuses_with(message);
    }
    assert_eq!([folder.text("gap.txt"), folder.text("a.csv")], [GAP, &log]);
    assert_eq!(folder.names(), ["a.csv", "bad.csv", "gap.txt"]);
}

#[test]
fn an_infinite_map_gives_its_own_origin() {
    let played = Played::new(Kind::Skid, Units::y_down(16.0).unwrap().with_origin([-512.0, -256.0]));
    let id = |(_, tile): (_, Tile)| {
        [Tile::Solid, Tile::OneWay, Tile::Ladder]
            .iter()
            .position(|&own| own == tile)
            .map_or(0, |index| index + 1)
    };
    let room = room();
    let kinds = r#"<tile id="0" type="solid"/><tile id="1" type="one way"/><tile id="2" type="ladder"/>"#;
    let ids = Vec::from_iter(room.tiles().map(id).map(|id| id.to_string())).join(",");
    let map = format!(
        r#"<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16" infinite="1">
        <tileset firstgid="1" name="marks" tilewidth="16" tileheight="16">{kinds}</tileset><layer name="Collision">
        <data encoding="csv"><chunk x="-32" y="-16" width="{}" height="{}">{ids}</chunk></data></layer></map>"#,
        room.width(),
        room.height()
    );
    played.write("room.tmx", &map);
    played.fit("room.tmx play.csv").exits(0);
    played.assert_moves_as_in_tiles();
}
