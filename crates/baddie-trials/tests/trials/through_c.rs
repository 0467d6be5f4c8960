//! The game with a dash, whose hunter is run through the C interface.

// The trips are those of `games`, and take minutes to find.
#[path = "../../../baddie-bench/src/games/cache.rs"]
mod cache;

use std::ffi::{CStr, CString, c_void};

use baddie::platformer::Motion;
use baddie::{Footing, Intent, Level, Observation, Rng, Vec2};
use baddie_bench::corpus;
use baddie_c::api::{self, Status};
use baddie_testkit::games::arcade::{Game, Kind, Run, Score, Trip};

/// In the order of their codes.
const FOOTINGS: [Footing; 3] = [Footing::Ground, Footing::Air, Footing::Ladder];
/// The player only marks the goal, so it is small.
const MARKER: f32 = 0.1;

/// What the step function is handed as `user`.
struct Host<'a> {
    game: &'a Game,
    level: &'a Level,
}

fn setting(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

fn to_c(actor: api::ActorId, seen: Observation) -> api::Body {
    let Vec2 { x, y } = seen.position();
    let Vec2 { x: vx, y: vy } = seen.velocity();
    let footing = FOOTINGS.iter().position(|&footing| footing == seen.footing()).unwrap() as u8;
    api::Body { actor, x, y, vx, vy, footing, facing: 0 }
}

fn from_c(intent: &api::Intent) -> Intent {
    Intent::new(intent.x, intent.y)
        .with_jump(intent.jump != 0)
        .with_drop(intent.drop != 0)
        .with_dash(intent.dash != 0)
}

unsafe extern "C" fn step(
    user: *mut c_void,
    body: *mut api::Body,
    memory: *mut c_void,
    intent: *const api::Intent,
) {
    // SAFETY: `user` is the host that `hunt` keeps, and the header promises the rest.
    let (host, body, intent) = unsafe { (&*user.cast::<Host<'_>>(), &mut *body, &*intent) };
    let controller = host.game.controller();
    // SAFETY: it was added with this size.
    let memory = unsafe { std::slice::from_raw_parts_mut(memory.cast(), controller.memory_size()) };
    let mut motion = Motion::new([body.x, body.y]);
    (motion.velocity, motion.footing) = (Vec2::new(body.vx, body.vy), FOOTINGS[usize::from(body.footing)]);
    controller.step(host.level, &mut motion, memory, from_c(intent));
    let footing = FOOTINGS.iter().position(|&footing| footing == motion.footing).unwrap() as u8;
    let Motion { position, velocity, .. } = motion;
    *body = api::Body { x: position.x, y: position.y, vx: velocity.x, vy: velocity.y, footing, ..*body };
}

#[track_caller]
fn ok(status: Status) {
    // SAFETY: it always returns a terminated string.
    assert_eq!(status, Status::Ok, "{:?}", unsafe { CStr::from_ptr(api::baddie_error()) });
}

/// The game keeps the body and its memory, as in [`Game::hunt`].
fn hunt(game: &Game, level: &Level, trip: Trip) -> Run {
    let host = Host { game, level };
    let size = game.size();
    let [rows, options, enemy, marker] = [
        level.to_string(),
        format!("tick_rate = {}", game.tick_rate()),
        format!(
            "controller = 'game'\nbody = {{ width = {:?}, height = {:?}, steering = 'digital' }}",
            size.x, size.y
        ),
        format!("body = {{ width = {MARKER}, height = {MARKER} }}"),
    ]
    .map(|text| CString::new(text).unwrap());
    let mut sim = 0;
    let mut hunter = 0;
    let mut player = 0;
    let user = (&raw const host).cast_mut().cast();
    let memory_size = game.controller().memory_size();
    let Trip { start, goal, .. } = trip;
    let no_brain = std::ptr::null();
    // SAFETY: the strings are terminated, and `host` outlives the simulation.
    unsafe {
        ok(api::baddie_parse(api::BADDIE_ABI, rows.as_ptr(), options.as_ptr(), &mut sim));
        ok(api::baddie_add_controller(sim, c"game".as_ptr(), Some(step), user, memory_size));
        ok(api::baddie_add_player(sim, no_brain, goal.column, goal.row, marker.as_ptr(), &mut player));
        ok(api::baddie_add_enemy(
            sim,
            c"hunter".as_ptr(),
            start.column,
            start.row,
            enemy.as_ptr(),
            &mut hunter,
        ));
    }
    let there = game.place(level, goal).unwrap().motion.position;
    let marker = Observation::new([there.x, there.y + (size.y - MARKER) / 2.0], [MARKER; 2]);
    let run = game.drive(level, trip, |seen| {
        let bodies = [to_c(hunter, seen), to_c(player, marker.with_footing(Footing::Ground))];
        let mut intents = [api::Intent::default(); 2];
        // SAFETY: each array has two items.
        ok(unsafe { api::baddie_think(sim, bodies.as_ptr(), intents.as_mut_ptr(), 2) });
        (from_c(&intents[0]), "unknown")
    });
    ok(api::baddie_free(sim));
    run
}

#[test]
fn trips_arrive_in_a_room_that_needs_the_dash() {
    let level: Level = "\
..................................
..................................
..................................
..................................
..................................
...===............................
..................................
.......#......................#...
##########.............###########"
        .parse()
        .unwrap();
    let game = Game::new(Kind::Dash, 1);
    let mut score = Score::default();
    game.trips(&level, 8).into_iter().for_each(|trip| score.add("room", &game, &hunt(&game, &level, trip)));
    assert!(score.trips == 8 && score.needed_ability > 0, "{score}");
    assert!(score.is_good(), "{score}\n{:#?}", score.lost);
}

#[test]
#[ignore = "reads the levels in BADDIE_LEVELS"]
fn trips_arrive_on_real_levels() {
    let folder = setting("BADDIE_LEVELS").expect("BADDIE_LEVELS names a folder");
    let mut score = Score::default();
    for sample in corpus::read(folder.as_ref()).unwrap() {
        let mixed = Rng::new(0).next_u64() ^ sample.level.fingerprint().wrapping_add(Kind::Dash as u64);
        let seed = Rng::new(mixed).next_u64() >> 32;
        // Text cannot say every slope, so the game plays the level that C is given.
        let level: Level = sample.level.to_string().parse().unwrap();
        let game = Game::new(Kind::Dash, seed);
        for trip in cache::trips(&level, Kind::Dash, seed, 8) {
            score.add(&sample.name, &game, &hunt(&game, &level, trip));
        }
    }
    println!("{score}\n{:#?}", score.lost);
    assert!(score.trips > 400 && score.needed_ability >= 25, "{score}");
    assert!(score.is_good(), "{score}");
}
