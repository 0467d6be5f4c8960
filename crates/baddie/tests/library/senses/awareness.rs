//! One body's senses over time.

use baddie::draw::Layer;
use baddie::senses::{SenseParams, Senses};
use baddie::{Crowd, Facing, Level, Noise, Observation, Presence, Situation, Vec2, Wrap};

use super::{body, joined, level};

/// A body at the left end of a corridor whose last cells are behind a wall. It ticks ten times a second.
struct Watcher {
    level: Level,
    me: Observation,
    params: SenseParams,
    senses: Senses,
    crowd: Crowd,
}

impl Watcher {
    fn new() -> Self {
        let level = level("............#..");
        let me = body(0.5, 0.5).with_id(9);
        Self { level, me, params: SenseParams::default(), senses: Senses::default(), crowd: Crowd::new() }
    }

    fn tick(&mut self, opponents: &[Observation], noises: &[Noise]) -> &Senses {
        let situation = Situation::new(&self.level, self.me).with_opponents(opponents).with_noises(noises);
        self.senses.update(&self.params, &situation.with_crowd(&mut self.crowd), 10);
        &self.senses
    }

    fn sees(&mut self, x: f32, y: f32) -> bool {
        self.tick(&[body(x, y)], &[]).seen().is_some()
    }
}

#[test]
fn sight_needs_range_and_the_cone_unless_it_is_close() {
    let mut watcher = Watcher::new();
    assert!(watcher.sees(8.5, 0.5) && !watcher.sees(8.51, 0.5));
    assert!(watcher.sees(2.5, 3.96) && !watcher.sees(2.5, 3.97), "the cone's edge is at 60 degrees");
    assert!(watcher.sees(-1.0, 0.5) && !watcher.sees(-1.01, 0.5));
    let ahead = [(Facing::Down, 0.5, 4.5), (Facing::Left, -4.5, 0.5), (Facing::Up, 0.5, -4.5)];
    for (facing, x, y) in ahead {
        watcher.me = watcher.me.with_facing(facing);
        assert!(watcher.sees(x, y) && !watcher.sees(1.0 - x, 1.0 - y));
    }
    watcher.params.sight_angle = 360.0;
    assert!(watcher.sees(0.5, 4.5));
    watcher.me = body(11.9, 0.5);
    assert!(!watcher.sees(13.1, 0.5), "it does not feel through a wall");
}

#[test]
fn enemies_screen_a_player_and_other_players_do_not() {
    let mut watcher = Watcher::new();
    watcher.crowd.set(&watcher.me, Presence::Enemy);
    watcher.crowd.set(&body(5.5, 0.5), Presence::Enemy);
    let cases = [
        (Presence::Enemy, [3.5, 0.5], false),
        (Presence::Obstacle, [3.5, 0.9], false),
        (Presence::Player, [3.5, 0.5], true),
        (Presence::Enemy, [3.5, 1.0], true),
        (Presence::Enemy, [6.5, 0.5], true),
        (Presence::Ghost, [0.75, 0.5], true),
    ];
    for (presence, [x, y], is_seen) in cases {
        watcher.crowd.set(&body(x, y).with_id(1), presence);
        assert_eq!(watcher.sees(5.5, 0.5), is_seen, "{presence:?} at {x},{y}");
    }
}

#[test]
fn it_sees_remembers_and_is_screened_across_a_joined_edge() {
    let mut watcher = Watcher { level: joined("..........", Wrap::X), me: body(8.5, 0.5), ..Watcher::new() };
    let senses = watcher.tick(&[body(2.5, 0.5)], &[]);
    assert_eq!((senses.seen().unwrap().position().x, senses.memory().unwrap().at.x), (12.5, 2.5));
    watcher.crowd.set(&body(0.5, 0.5).with_id(1), Presence::Enemy);
    assert!(!watcher.sees(2.5, 0.5));
}

#[test]
fn it_picks_among_those_that_it_sees_and_stays_with_one() {
    let mut watcher = Watcher::new();
    let mut pick = |places: [f32; 2]| {
        let players = [0, 1].map(|id| body(places[id], 0.5).with_id(id as u64));
        watcher.tick(&players, &[]).seen().map(|player| player.id())
    };
    assert_eq!([[-2.0, 6.0], [5.5, 6.0], [4.0, 6.0]].map(&mut pick), [Some(1), Some(1), Some(0)]);
}

#[test]
fn it_hears_the_noise_with_most_to_spare() {
    let mut watcher = Watcher::new();
    let noises = [Noise::new([1.5, 0.5], 2.0), Noise::new([6.5, 0.5], 9.0), Noise::new([11.5, 0.5], 10.0)];
    for (hearing, heard) in [(1.0, Some(6.5)), (0.5, Some(1.5)), (6.0, Some(11.5)), (0.0, None)] {
        watcher.params.hearing = hearing;
        assert_eq!(watcher.tick(&[], &noises).heard().map(|at| at.x), heard);
    }
}

#[test]
fn memory_keeps_the_last_thing_sensed_until_it_fades() {
    let mut watcher = Watcher::new();
    let noise = [Noise::new([2.5, 0.5], 5.0)];
    watcher.params.memory_time = 0.2;
    let recall = |senses: &Senses| senses.memory().map(|it| (it.at.x, it.body.is_some(), it.ticks_ago));
    assert_eq!(recall(watcher.tick(&[body(4.5, 0.5)], &noise)), Some((4.5, true, 0)));
    let later = [(); 3].map(|()| recall(watcher.tick(&[body(13.5, 0.5)], &[])));
    assert_eq!(later, [Some((4.5, true, 1)), Some((4.5, true, 2)), None]);
    watcher.tick(&[body(4.5, 0.5)], &[]);
    assert_eq!(recall(watcher.tick(&[], &noise)), Some((2.5, false, 0)));
    watcher.senses.forget();
    assert_eq!(recall(watcher.tick(&[], &[])), None);
}

#[test]
fn reaction_time_delays_every_report() {
    let reports = |reaction_time: f32| {
        let mut watcher = Watcher::new();
        watcher.params.reaction_time = reaction_time;
        Vec::from_iter((0..20).map(|tick| {
            let noises = [Noise::new([3.5, 0.5], if tick == 12 { 5.0 } else { 0.0 })];
            let senses = watcher.tick(&[body(tick as f32, 0.5)], &noises);
            (senses.seen(), senses.heard(), senses.memory())
        }))
    };
    let prompt = reports(0.0);
    let slow = reports(0.3);
    assert!(prompt[0].0.is_some() && prompt[12].1.is_some());
    assert_eq!((&slow[..3], &slow[3..]), (&[(None, None, None); 3][..], &prompt[..17]));
}

#[test]
fn the_reaction_time_can_change_between_ticks() {
    let mut watcher = Watcher::new();
    let reports =
        [(1.0, 0.0), (2.0, 0.2), (3.0, 0.2), (4.0, 0.2), (5.0, 0.0), (6.0, 0.1)].map(|(x, time)| {
            watcher.params.reaction_time = time;
            let noises = [Noise::new([0.5, 0.5], if x == 3.0 { 1.0 } else { 0.0 })];
            let senses = watcher.tick(&[body(x, 0.5)], &noises);
            (senses.seen().unwrap().position().x, senses.heard().is_some())
        });
    assert_eq!(reports, [(1.0, false), (1.0, false), (1.0, false), (2.0, false), (5.0, true), (5.0, false)]);
}

#[test]
fn where_an_unseen_player_hides_changes_nothing() {
    let states =
        [&[body(13.5, 0.5)][..], &[body(-4.0, 0.5), body(10.5, 0.5).with_id(1)], &[]].map(|hidden| {
            let mut watcher = Watcher::new();
            watcher.params.reaction_time = 0.2;
            watcher.tick(&[body(4.5, 0.5)], &[]);
            [(); 4].map(|()| format!("{:?}", watcher.tick(hidden, &[])))
        });
    assert_eq!([&states[0], &states[1]], [&states[2]; 2]);
}

#[test]
fn it_draws_its_cone_its_line_and_its_memory() {
    let mut watcher = Watcher { level: level("....#"), ..Watcher::new() };
    let draw = |watcher: &Watcher, layer| {
        let mut shapes = Vec::new();
        watcher.senses.draw(&watcher.params, &watcher.level, &watcher.me, layer, &mut shapes);
        (Vec::from_iter(shapes.iter().map(|shape| shape.label)), shapes)
    };
    watcher.tick(&[body(2.5, 0.5)], &[]);
    let (labels, shapes) = draw(&watcher, Layer::Sight);
    assert_eq!(labels, ["cone", "sees"]);
    assert!(shapes[0].points.contains(&Vec2::new(4.0, 0.5)));
    assert_eq!([shapes[0].points.first(), shapes[0].points.last()], [Some(&watcher.me.position()); 2]);
    assert_eq!(draw(&watcher, Layer::Memory).0, ["seen"]);
    watcher.tick(&[], &[Noise::new([2.5, 0.5], 9.0)]);
    assert_eq!([Layer::Sight, Layer::Memory].map(|layer| draw(&watcher, layer).0), [["cone"], ["heard"]]);
    assert!(draw(&watcher, Layer::Route).0.is_empty());
}
