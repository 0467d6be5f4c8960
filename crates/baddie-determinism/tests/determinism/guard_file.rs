use baddie::{Brain, Event, Intent, Noise, ParamValue, Params, Placement, Rng, Sim, World};
use baddie_files::{LoadedBrain, Vocabulary};

use super::*;

const LEVEL: &str = "....................\n..........#.........\n...####...#...===...\n..........#.........\n\
                     .......##...........\n....................\n####################";

#[test]
fn the_guard_as_a_file_gives_the_same_trace_as_the_built_in_one() {
    let text = std::fs::read_to_string(project().join("scenes/brains/guard.toml")).unwrap();
    for world in [World::Topdown, World::Platformer] {
        let file =
            LoadedBrain::parse(&text.replace("topdown", world.name()), "guard", &Vocabulary::default())
                .unwrap();
        let mut built_in = Brain::named(world, "guard").unwrap();
        built_in.set("flee_health", ParamValue::Number(0.4)).unwrap();
        assert_eq!(file.warnings, [""; 0]);
        let sims = [built_in.clone(), file.blueprint.brain().into()].map(|brain| {
            let mut sim = Sim::new(world, LEVEL.parse().unwrap());
            let player = sim.add_player(Placement::new("player", [17, 5]).with_health(999, 999)).unwrap();
            let guard = sim.add_enemy(Placement::new("guard", [1, 5]), brain).unwrap();
            (sim, player, guard)
        });
        let mut causes = std::collections::BTreeSet::new();
        for seed in 0..20 {
            let mut sims = sims.clone();
            let rng = &mut Rng::new(seed);
            for _ in 0..3000 {
                let intent = Intent::new(rng.below(3) as f32 - 1.0, rng.below(3) as f32 - 1.0)
                    .with_jump(rng.below(2) == 0);
                let roll = rng.below(1000);
                let place = [20.0 * rng.unit(), 0.5];
                for (sim, player, guard) in &mut sims {
                    match roll {
                        0..30 => sim.set_intent(*player, intent).unwrap(),
                        30 => sim.make_noise(Noise::new(place, 30.0)),
                        31 => sim.set_health(*guard, 1).unwrap(),
                        32..36 => sim.set_health(*guard, 3).unwrap(),
                        36..39 => _ = sim.knock(*player, place, [0.0; 2]),
                        _ => {}
                    }
                    sim.step();
                }
                let [(theirs, ..), (ours, ..)] = &sims;
                assert_eq!(
                    (ours.events(), ours.hash()),
                    (theirs.events(), theirs.hash()),
                    "{world} {seed} {}",
                    ours.tick()
                );
                causes.extend(ours.events().iter().filter_map(|event| match *event {
                    Event::StateChanged { cause, .. } => Some(cause.to_owned()),
                    _ => None,
                }));
            }
        }
        assert_eq!(causes, built_in.diagram().arrows.into_iter().map(|arrow| arrow.when).collect());
    }
}
