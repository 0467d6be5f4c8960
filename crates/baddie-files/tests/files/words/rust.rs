//! A game's own words can do what the built-in ones do.

use baddie::blueprint::{Action, Aim, Behaviour, Condition, FireParams, Moment};
use baddie::{Cell, Event, Intent, Placement, Sim, Vec2, World};
use baddie_files::{LoadedBrain, Vocabulary};

fn sim(world: World, rows: &str, act: impl Fn(&mut Moment<'_, '_>) -> Intent + Send + Sync + 'static) -> Sim {
    let vocabulary =
        Vocabulary::default().with_behaviour("own", Behaviour::custom("own", act)).with_condition(
            "crowded",
            Condition::custom("crowded", |moment| moment.situation().allies().count() > 5),
        );
    let text = format!(
        "world = '{world}'\nparams = {{ reach = 4 }}\n[[state]]\nname = 'a'\ndo = 'own'\non = {{ when = 'crowded', then = 'die' }}"
    );
    let brain = LoadedBrain::parse(&text, "own", &vocabulary).unwrap();
    let rows = baddie::TextLevel::parse(&rows.replace(' ', "\n")).unwrap();
    let mut sim = Sim::new(world, rows.level);
    sim.add_enemy(Placement::new("enemy", rows.enemies[0]), brain.blueprint.brain()).unwrap();
    rows.players.into_iter().for_each(|at| _ = sim.add_player(Placement::new("player", at)).unwrap());
    sim
}

fn run(sim: &mut Sim, ticks: u32) -> (Vec2, Vec<Event>) {
    let events = (0..ticks).flat_map(|_| sim.step_twice().unwrap().to_vec()).collect();
    (sim.actors().next().unwrap().position(), events)
}

#[test]
fn it_finds_its_way_to_the_furthest_opponent() {
    for world in [World::Platformer, World::Topdown] {
        let mut sim = sim(world, "............. ......#...... P.E...#....P. ######.######", |moment| {
            let far =
                |other: &&baddie::Observation| (other.position().distance(moment.home()) * 100.0) as u32;
            moment.go_to(moment.situation().opponents().iter().max_by_key(far).copied())
        });
        assert!(run(&mut sim, 300).0.distance(Vec2::new(11.5, 2.5)) < 1.0, "{world}");
    }
}

#[test]
fn it_chooses_a_place_by_a_parameter() {
    let mut sim = sim(World::Platformer, "........... E.......... ###########", |moment| {
        let wanted = moment.home().x + moment.param("reach").unwrap();
        let place = moment.best_place(20.0, |centre| Some(9.0 * (centre.x - wanted).abs()));
        moment.go_to(place)
    });
    run(&mut sim, 120);
    assert_eq!(sim.actors().next().unwrap().cell(), Cell::new(4, 1));
}

#[test]
fn it_flies_in_a_circle_and_fires_at_what_it_sees() {
    let mut sim = sim(World::Platformer, "......... ......... ...E..P.. ......#.. .........", |moment| {
        let mut wild = FireParams::default();
        wild.missiles = 1000;
        assert!(
            moment.act(&Action::Fire(Aim::Aimed, wild)).is_err()
                && moment.act(&Action::Count("none", 1)).is_err()
        );
        if moment.ticks_in_state() == 0 && moment.senses().unwrap().seen().is_some() {
            moment.act(&Action::Fire(Aim::Aimed, FireParams::default())).unwrap();
        }
        let wanted = moment.home() + Vec2::new(1.0, 0.0).rotated(3.0 * moment.ticks_in_state() as f32);
        moment.fly(moment.offset_to(wanted) * 60.0)
    });
    let (end, events) = run(&mut sim, 151);
    assert!(end.distance(Vec2::new(3.5, 3.5625)) < 0.01, "{end:?}");
    assert_eq!(events.iter().filter(|event| matches!(event, Event::Shot { .. })).count(), 1);
}
