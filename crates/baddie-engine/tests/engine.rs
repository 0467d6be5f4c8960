//! The engine as a binding uses it.

use baddie::platformer::{Controller, Motion};
use baddie::{Footing, Intent, Level, Outcome, Vec2};
use baddie_engine::handles::{self, SimId};
use baddie_engine::{
    ActorOptions, Body, Error, ErrorKind, EventKind, Files, Game, Options, Result, SimOptions,
};

const ROOM: &str = "........\n........\n########";

fn options<T: Options>(text: &str) -> T {
    T::from_toml(text).unwrap()
}

fn room(text: &str) -> Game {
    Game::parse(ROOM, options(text)).unwrap()
}

fn given(files: &[(&str, &[u8])]) -> SimOptions {
    let mut options = SimOptions::default();
    options.files = Files::in_memory();
    files.iter().for_each(|&(path, bytes)| options.files.insert(path, bytes));
    options
}

#[test]
fn a_chase_is_reported_in_the_games_units_and_is_the_same_after_a_restore() {
    let mut game = room("tile_size = [16, 8]\ny_up = true\norigin = [100, 50]");
    let player = game.add_player(None, [7, 1], options("body = { width = 0.5, height = 1 }")).unwrap();
    let enemy = game.add_enemy("hunter", [0, 1], options("")).unwrap();
    let seen = game.actor(player).unwrap();
    assert_eq!(seen.body.position, Vec2::new(220.0, 62.0));
    assert_eq!(seen.size, Vec2::new(8.0, 8.0));

    let start = game.snapshot();
    let chase = |game: &mut Game| {
        let is_over = (0..600).any(|_| {
            game.step();
            game.events()
                .any(|it| (it.kind, it.actor, it.by) == (EventKind::Caught, Some(player), Some(enemy)))
        });
        assert!(is_over);
        game.info()
    };
    let first = chase(&mut game);
    assert_eq!(first.outcome, Some(Outcome::Caught));
    game.restore(start.as_bytes()).unwrap();
    assert_eq!(chase(&mut game), first);
}

#[test]
fn one_refused_body_leaves_the_others_unobserved() {
    let mut game = room("");
    let player = game.add_player(None, [7, 1], options("")).unwrap();
    let before = game.info();
    let refusals = [
        (Ok(Body::at(9, [1.0, 1.0])), ErrorKind::BadHandle),
        (Ok(Body::at(player, [f32::NAN, 1.0])), ErrorKind::Invalid),
        (Err(Error::invalid("not a body")), ErrorKind::Invalid),
    ];
    for (body, kind) in refusals {
        let error = game.think([Ok(Body::at(player, [2.0, 1.5])), body]).err().unwrap();
        assert_eq!(error.kind, kind);
        assert!(error.message.starts_with("`bodies[1]`: "), "{error}");
        assert_eq!(game.info(), before);
    }
}

#[test]
fn a_body_keeps_the_last_size_that_it_was_given() {
    let mut game = room("tile_size = 10\ny_up = true");
    let player = game.add_player(None, [7, 1], options("")).unwrap();
    let standing = Body::at(player, [75.0, 12.5]);
    for body in [Body { size: Some(Vec2::new(10.0, 5.0)), ..standing }, standing] {
        assert_eq!(game.think([Ok(body)]).unwrap().count(), 1);
        assert_eq!(game.actor(player).unwrap().size, Vec2::new(10.0, 5.0));
    }
}

#[test]
fn a_knock_back_has_its_velocity_in_its_event() {
    let mut game = room("tile_size = 10\ny_up = true");
    let enemy = game.add_enemy("hunter", [3, 1], options("")).unwrap();
    game.knock_back(enemy, [40.0, 80.0]).unwrap();
    game.step();
    let knocked = game.events().find(|event| event.kind.name() == "knocked").unwrap();
    assert_eq!(knocked.velocity, Some(Vec2::new(40.0, 80.0)));
}

#[test]
fn brains_and_bodies_come_from_bytes_and_can_be_replaced() {
    let brain = |state: &str| format!("world = 'platformer'\n[[state]]\nname = '{state}'\ndo = 'hunter'");
    let wide = Vec::from_iter("\u{feff}width = 0.5".encode_utf16().flat_map(u16::to_be_bytes));
    let mut game =
        Game::parse(ROOM, given(&[("imp.toml", brain("lurk").as_bytes()), ("a/thin.toml", &wide)])).unwrap();
    let first = game.add_enemy("imp.toml", [0, 1], options("body = './a/thin.toml'")).unwrap();
    game.add_file("imp.toml", brain("prowl"));
    let second = game.add_enemy("imp.toml", [4, 1], options("")).unwrap();
    assert_eq!(game.actor(first).unwrap().size.x, 0.5);
    assert_eq!([first, second].map(|id| game.actor(id).unwrap().state), ["lurk", "prowl"]);

    // It is on the disk, where this game must not look.
    let error = game.add_enemy("Cargo.toml", [0, 1], options("")).unwrap_err();
    assert_eq!(error.kind, ErrorKind::Unreadable);
    assert!(error.message.contains("no file was given"), "{error}");
    game.add_file("broken.toml", *b"a = 1\nb = '\xff'");
    let error = game.add_enemy("broken.toml", [0, 1], options("")).unwrap_err();
    assert!(error.message.starts_with("broken.toml:2:6: this is not UTF-8"), "{error}");
}

#[test]
#[cfg(feature = "importers")]
fn a_world_finds_its_maps_tilesets_and_legend_among_bytes() {
    let map = br#"<map orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8">
        <tileset firstgid="1" source="..\Art\Rock.tsx"/>
        <layer name="a" width="2" height="2"><data encoding="csv">0,0,1,2</data></layer></map>"#;
    let files: [(&str, &[u8]); 5] = [
        (
            "maps/all.world",
            br#"{"patterns": [{"regexp": "m(\\d)_(\\d)", "multiplierX": 16, "multiplierY": 16}]}"#,
        ),
        ("maps/m0_0.tmx", map),
        ("maps/m1_0.tmx", map),
        ("legend.toml", b"solid = { ids = ['rock:0'] }\none_way = { ids = ['rock:1'] }"),
        ("art/rock.tsx", br#"<tileset name="rock" tilewidth="8" tileheight="8" tilecount="2"/>"#),
    ];
    let load = |files| {
        let mut options = given(files);
        options.legend = Some("legend.toml".into());
        Game::load("maps/all.world", options)
    };
    assert_eq!(String::from_iter(load(&files).unwrap().tiles()), "....#=#=");
    let error = load(&files[..4]).err().unwrap();
    assert!(error.message.contains("Rock.tsx"), "{error}");
}

#[test]
fn a_route_says_why_it_fails_until_the_level_is_edited() {
    let mut game = Game::parse("..#..\n..#..", options("world = 'topdown'\ntile_size = 10")).unwrap();
    let route = game.find_route([0, 0], [4, 0], options("")).unwrap();
    assert_eq!((route.arrives, route.reason), (false, "cut off"));
    game.set_tile([2, 0], '.').unwrap();
    assert!(game.find_route([0, 0], [4, 0], options("")).unwrap().arrives);
    assert!((game.waypoints().last().unwrap().body.position.x - 45.0).abs() < 5.0);
}

#[test]
fn a_panic_becomes_an_error_and_breaks_only_its_own_simulation() {
    let [broken, other] = [(); 2].map(|()| handles::insert(room("")).unwrap());
    let fault = |sim, call: fn(&mut Game) -> Result| {
        handles::guard(|| handles::enter(sim, call)).err().map(|it| it.kind)
    };
    assert_eq!(fault(broken, |_| panic!("on purpose")), Some(ErrorKind::Bug));
    assert_eq!(fault(broken, |_| Ok(())), Some(ErrorKind::Bug));
    assert_eq!(fault(other, |_| Ok(())), None);
    handles::remove(broken).unwrap();
    assert_eq!(fault(broken, |_| Ok(())), Some(ErrorKind::BadHandle));
}

/// Slides only if its simulation refuses to be freed from inside it.
struct Meddler(SimId);

impl Controller for Meddler {
    fn memory_size(&self) -> usize {
        0
    }

    fn step(&self, _: &Level, motion: &mut Motion, _: &mut [u8], intent: Intent) {
        if handles::remove(self.0).is_err_and(|error| error.kind == ErrorKind::Invalid) {
            motion.position.x += intent.x;
        }
        motion.footing = Footing::Ground;
    }
}

#[test]
fn a_step_function_counts_in_the_games_units_and_cannot_free_its_simulation() {
    let sim = handles::insert(room("tile_size = 16")).unwrap();
    let across = handles::enter(sim, |game| -> Result<f32> {
        game.add_controller("meddler", Meddler(sim))?;
        let player = game.add_player(None, [1, 1], ActorOptions::from_toml("controller = 'meddler'")?)?;
        game.press(player, Intent::new(5.0, 0.0))?;
        game.step();
        Ok(game.actor(player)?.body.position.x)
    });
    assert_eq!(across, Ok(25.0));
}

#[test]
fn bodies_may_be_thought_for_in_any_order() {
    for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [2, 1, 0], [2, 2, 0]] {
        let mut game = room("");
        let axes = [-1.0, 0.5, 1.0];
        let players = axes.map(|_| game.add_player(None, [1, 1], options("")).unwrap());
        players.iter().zip(axes).for_each(|(&id, x)| game.press(id, Intent::new(x, 0.0)).unwrap());
        let bodies = order.map(|index| Ok(Body::at(players[index], [index as f32 + 2.5, 1.5])));
        let pressed = Vec::from_iter(game.think(bodies).unwrap().map(|intent| intent.x));
        assert_eq!(pressed, order.map(|index| axes[index]));
        for index in order {
            assert_eq!(game.actor(players[index]).unwrap().body.position.x, index as f32 + 2.5);
        }
    }
}
