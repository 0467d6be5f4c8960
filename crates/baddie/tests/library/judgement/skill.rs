use baddie::{Brain, ParamValue, Params, Placement, Sim, SimConfig, World};

use super::stage::{Stage, WORLDS, brain};

const FIGHTERS: [(World, &str); 5] = [
    (World::Platformer, "hunter"),
    (World::Topdown, "hunter"),
    (World::Platformer, "guard"),
    (World::Topdown, "guard"),
    (World::Platformer, "ray-fighter"),
];

/// The tick on which a player who stands still is beaten, and the hash then.
fn bout(world: World, brain: Brain, seed: u64) -> (u64, u64) {
    let mut config = SimConfig::default();
    config.seed = seed;
    let level = if world == World::Topdown { "............." } else { ".............\n####..#######" };
    let mut sim = Sim::with_config(world, level.parse().unwrap(), config).unwrap();
    sim.add_player(Placement::new("player", [9, 0])).unwrap();
    let enemy = sim.add_enemy(Placement::new("enemy", [2, 0]), brain).unwrap();
    while sim.outcome().is_none() {
        sim.step();
        assert!(sim.tick() < 3000 && sim.actor(enemy).is_some_and(|enemy| enemy.is_alive()));
    }
    (sim.tick(), sim.hash())
}

#[test]
fn each_step_up_in_skill_wins_sooner_and_no_lapse_is_fatal() {
    for (world, name) in FIGHTERS {
        let totals = [0.0, 0.25, 0.5, 0.75, 1.0].map(|skill| {
            (0..30).map(|seed| bout(world, brain(world, name, &[("skill", skill)]), seed).0).sum::<u64>()
        });
        assert!(totals.is_sorted_by(|worse, better| worse > better), "{world} {name}: {totals:?}");
    }
}

#[test]
fn lapses_follow_the_seed_and_the_default_has_none() {
    for (world, name) in FIGHTERS {
        let ticks = |brain: Brain| Vec::from_iter((0..8).map(|seed| bout(world, brain.clone(), seed).0));
        let poor = ticks(brain(world, name, &[("skill", 0.2)]));
        let best = ticks(brain(world, name, &[]));
        assert_eq!(poor, ticks(brain(world, name, &[("skill", 0.2)])));
        assert!(
            poor.iter().any(|&tick| tick != poor[0]) && best.iter().all(|&tick| tick == best[0]),
            "{world} {name}"
        );
    }
}

#[test]
fn a_poor_hunter_reacts_late_stays_in_its_chase_and_rolls_back() {
    for world in WORLDS {
        for stage in Stage::both_ways(world, &format!("E{}P {}", ".".repeat(78), "#".repeat(80))) {
            let mut stage = stage.with_players().with_enemies(&brain(world, "hunter", &[("skill", 0.0)]));
            let hunter = stage.enemies[0];
            assert_eq!(stage.run(30).x(hunter), 0.5);
            stage.run(30);
            assert!((0..500).all(|_| stage.run(1).state(hunter) == "chase"), "{world}");
            assert!(stage.x(hunter) > 8.0 && stage.longest_stay(0) > 15, "{world}");
        }
    }
}

#[test]
fn a_skill_out_of_range_is_refused_by_name() {
    for (world, name) in FIGHTERS {
        for skill in [-0.1, 1.5, f32::NAN] {
            let message =
                brain(world, name, &[]).set("skill", ParamValue::Number(skill)).unwrap_err().to_string();
            assert!(message.contains("skill") && message.contains("0 to 1"), "{message}");
        }
    }
}
