mod harmless;
mod mid_move;

use baddie::blueprint::Condition::{self, *};
use baddie::blueprint::{Behaviour, Blueprint, Design, Flaw, State};
use baddie::draw::Layer;
use baddie::{ActorId, Brain, Event, Intent, ParamValue, Params, Placement, Rng, Sim, TextLevel, World};
use baddie_testkit::rooms::pick;

fn named(name: &str) -> Behaviour {
    Behaviour::named(World::Topdown, name).unwrap()
}

fn still(name: &'static str) -> State {
    State::new(name, Behaviour::stand())
}

fn design(states: impl IntoIterator<Item = State>) -> Design {
    states.into_iter().fold(Design::new("test", World::Topdown), Design::state)
}

fn stage(rows: &str, design: Design) -> (Sim, ActorId) {
    let text = TextLevel::parse(&rows.replace(' ', "\n")).unwrap();
    let blueprint = Blueprint::new(design).unwrap();
    let mut sim = Sim::new(blueprint.world(), text.level);
    text.players.iter().for_each(|&at| _ = sim.add_player(Placement::new("player", at)).unwrap());
    let enemy =
        sim.add_enemy(Placement::new("", text.enemies[0]).with_health(2, 4), blueprint.brain()).unwrap();
    (sim, enemy)
}

/// The tick on which a condition first holds.
fn first_holds(rows: &str, behaviour: Behaviour, condition: Condition) -> Option<u64> {
    let (mut sim, enemy) =
        stage(rows, design([State::new("a", behaviour).when(condition, "b", ""), still("b")]));
    (1..200).find(|_| {
        sim.step();
        sim.actor(enemy).unwrap().state() == "b"
    })
}

#[test]
fn each_condition_measures_what_it_says() {
    let apart = "...P* ..... ..... ..... E....";
    for (rows, holds, fails) in [
        (apart, Distance(5.0..=5.0), Distance(0.0..=4.9)),
        (apart, InRow(4.0), InRow(3.9)),
        (apart, InColumn(3.0), InColumn(2.9)),
        (apart, Height(4.0..=9.0), Height(-9.0..=3.9)),
        (apart, Health(0.0..=0.5), Health(0.6..=1.0)),
        (apart, Hearts(1..=1), Hearts(0..=0)),
        ("E..P", InReach(2.0), InReach(1.9)),
        ("E.TP", Sees, InReach(9.0)),
        ("E.#P", !Sees, Hears),
        ("E...", !Distance(0.0..=99.0), Any(vec![InRow(9.0), InColumn(9.0), Height(-9.0..=9.0)])),
    ] {
        let ticks =
            [&holds, &fails].map(|condition| first_holds(rows, Behaviour::stand(), condition.clone()));
        assert_eq!(ticks, [Some(1), None], "{holds:?} {fails:?}");
    }
    assert_eq!(first_holds("E", Behaviour::stand(), Time(0.5)), Some(31));
}

#[test]
fn blocked_and_finished_come_from_the_behaviour() {
    let mut push = named("press");
    push.set("x", ParamValue::Number(1.0)).unwrap();
    assert_eq!(first_holds("E.#", push, Blocked), Some(18));
    assert_eq!(first_holds("E.#P", named("hunter"), Blocked), Some(2));
    assert_eq!(first_holds("E..#P", named("alma.roll"), Blocked), Some(18));
    assert_eq!(first_holds("E..#P", named("skull.charge"), Finished), Some(34));
    assert_eq!(first_holds("E..P", named("hunter"), Finished), Some(35));
    assert_eq!(first_holds("E..P", named("strike"), Finished), Some(26));
    assert_eq!(first_holds("E..P", Behaviour::stand(), Any(vec![Blocked, Finished])), None);
    let twice = Behaviour::custom("", |moment| {
        if moment.ticks_in_state() == 1 {
            moment.finish();
        }
        Intent::default()
    });
    assert_eq!(first_holds("E", twice, Finished), Some(3));
}

#[test]
fn a_signal_lasts_a_tick_and_is_used_up_by_one_transition() {
    let flip = || Signal("flip");
    let (mut sim, enemy) =
        stage("E", design([still("a").when(flip(), "b", ""), still("b").when(flip(), "a", "")]));
    assert!(sim.signal(None, "flip") && !sim.signal(Some(enemy), "flop"));
    (0..5).for_each(|_| _ = sim.step());
    assert_eq!(sim.actor(enemy).unwrap().state(), "b");
}

#[test]
fn chance_has_its_rate_and_a_minimum_stay_holds_it_back() {
    let changes = |stay: f32| {
        let states = [
            still("a").with_minimum_stay(stay).when(Chance(2.0), "b", ""),
            still("b").when(All(vec![]), "a", ""),
        ];
        let (mut sim, _) = stage("E", design(states));
        (0..60_000)
            .filter(|_| sim.step().iter().any(|event| matches!(event, Event::StateChanged { .. })))
            .count()
    };
    assert!(changes(0.0).abs_diff(2000) < 120 && changes(0.5).abs_diff(1000) < 60);
}

#[test]
fn a_state_says_whether_its_touch_catches_and_a_gaze_passes_through() {
    for (state, is_caught) in [
        (State::new("", named("hunter")), true),
        (State::new("", named("hunter")).with_harmful(false), false),
        (State::new("", named("guard.follow")), false),
        (State::new("", named("guard.follow")).with_harmful(true), true),
        (State::new("", named("medusa")), true),
    ] {
        let (mut sim, _) = stage("E..P", design([state]));
        (0..99).for_each(|_| _ = sim.step());
        assert_eq!(sim.outcome().is_some(), is_caught);
    }
}

fn random_condition(rng: &mut Rng, depth: u32) -> Condition {
    let parts = |rng: &mut Rng| Vec::from_iter((0..rng.below(4)).map(|_| random_condition(rng, depth - 1)));
    match rng.below(if depth == 0 { 2 } else { 5 }) {
        0 => Signal(pick(rng, &["0", "1"])),
        1 => Hearts(rng.below(3)..=rng.below(3)),
        2 => All(parts(rng)),
        3 => Any(parts(rng)),
        _ => !random_condition(rng, depth - 1),
    }
}

fn slowly(condition: &Condition, signals: u32, hearts: u32) -> bool {
    match condition {
        Signal(name) => signals >> name.parse::<u32>().unwrap() & 1 == 1,
        Hearts(range) => range.contains(&hearts),
        All(parts) => parts.iter().all(|part| slowly(part, signals, hearts)),
        Any(parts) => parts.iter().any(|part| slowly(part, signals, hearts)),
        Not(part) => !slowly(part, signals, hearts),
        _ => unreachable!(),
    }
}

#[test]
fn the_tables_and_the_flaws_agree_with_a_plain_reading_of_random_conditions() {
    let rng = &mut Rng::new(3);
    let ends = ["x", "y", "z"];
    for _ in 0..400 {
        let conditions = ends.map(|_| random_condition(rng, 3));
        let start = ends
            .iter()
            .zip(&conditions)
            .fold(still("a"), |state, (to, when)| state.when(when.clone(), to, ""));
        let design = design([start].into_iter().chain(ends.map(still)));
        let mut is_taken = [false; 3];
        for (signals, hearts) in (0..4).flat_map(|signals| (0..4).map(move |hearts| (signals, hearts))) {
            let (mut sim, enemy) = stage(&format!("E{}", "*".repeat(hearts as usize)), design.clone());
            (0..2)
                .filter(|bit| signals >> bit & 1 == 1)
                .for_each(|bit| _ = sim.signal(None, &bit.to_string()));
            sim.step();
            let first = conditions.iter().position(|condition| slowly(condition, signals, hearts));
            assert_eq!(
                sim.actor(enemy).unwrap().state(),
                first.map_or("a", |index| ends[index]),
                "{conditions:?}"
            );
            first.into_iter().for_each(|index| is_taken[index] = true);
        }
        let flaws = Blueprint::new(design).unwrap().flaws();
        for (index, taken) in is_taken.into_iter().enumerate() {
            let found = flaws.iter().filter(|flaw| match **flaw {
                Flaw::NeverTaken { index: at, .. } => at == index,
                Flaw::Unreachable { state, .. } => state == ends[index],
                _ => false,
            });
            assert_eq!(found.count(), if taken { 0 } else { 2 }, "{conditions:?}");
        }
    }
}

#[test]
fn a_design_that_cannot_run_is_refused() {
    let deep = (0..40).fold(Sees, |condition, _| !condition);
    let elsewhere = Behaviour::named(World::Platformer, "patrol").unwrap();
    for (design, message) in [
        (design([]), "`states` is 0"),
        (design([still("a"), still("a")]), "\"a\" is there twice"),
        (design([still("a").when(Sees, "b", "")]), "\"b\", which is not a state"),
        (design([still("a").when(Time(f32::NAN), "a", "")]), "`time` is NaN"),
        (design([still("a").when(deep, "a", "")]), "too large"),
        (design([State::new("a", elsewhere)]), "is a platformer brain"),
    ] {
        let error = Blueprint::new(design).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn any_behaviour_can_follow_any_other_and_be_rewound() {
    for &world in World::ALL {
        let names = Behaviour::names(world);
        let rng = &mut Rng::new(1);
        assert!(Brain::ALL.iter().all(|&(of, name)| of != world || names.contains(&name.into())));
        for name in names.iter().chain(&names) {
            let states = [(name, "a", "b"), (&names[rng.below(names.len() as u32) as usize], "b", "a")].map(
                |(name, state, next)| {
                    State::new(state, Behaviour::named(world, name).unwrap()).when(Chance(1.5), next, "")
                },
            );
            let design = states.into_iter().fold(Design::new("mix", world), Design::state);
            let (mut sim, _) = stage("............ .......==... .E...#....P. ############", design);
            for tick in 0..300 {
                sim.step_twice().unwrap_or_else(|error| panic!("{name}: {error}"));
                if tick % 50 == 0 {
                    Layer::ALL.iter().for_each(|&layer| _ = sim.draw(layer));
                }
            }
        }
    }
}

#[test]
fn a_saved_brain_survives_an_edit_of_its_blueprint() {
    let (mut sim, _) = stage(
        "E....P",
        design([still("wait").when(Time(0.1), "hunt", ""), State::new("hunt", named("skull"))]),
    );
    (0..20).for_each(|_| _ = sim.step());
    let (mut later, enemy) =
        stage("E....P", design([still("new"), still("wait"), State::new("hunt", named("hunter"))]));
    later.restore(&sim.snapshot()).unwrap();
    assert_eq!(later.actor(enemy).unwrap().state(), "hunt");
    (0..99).for_each(|_| _ = later.step());
    assert!(later.outcome().is_some());
}

#[test]
fn two_designs_of_one_name_are_not_mixed_up_by_a_restore() {
    let fuse = |seconds| design([still("lit").when(Time(seconds), "bang", ""), still("bang")]);
    let (mut sim, _) = stage("E.", fuse(0.1));
    sim.add_enemy(Placement::new("", [1, 0]), Blueprint::new(fuse(9.0)).unwrap().brain()).unwrap();
    (0..30).for_each(|_| _ = sim.step_twice().unwrap());
    assert_eq!(Vec::from_iter(sim.actors().map(|actor| actor.state())), ["bang", "lit"]);
}
