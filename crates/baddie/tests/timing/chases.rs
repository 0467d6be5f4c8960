use baddie::platformer::{Body, Steering};
use baddie::{Event, FightParams, Intent, Placement, Rng, Sim, SimConfig, World};
use baddie_testkit::bodies::{self, body};
use baddie_testkit::moving::{Course, Kind};
use baddie_testkit::rooms::pick;

use crate::stage::brain;

fn random_body(rng: &mut Rng) -> Body {
    match rng.below(6) {
        0 => bodies::modern(),
        1 => body(|body| body.acceleration = Some(15.0)),
        2 => body(|body| body.steering = Steering::Digital),
        3 => body(|body| (body.width, body.height) = (0.5, 0.5)),
        _ => Body::default(),
    }
}

/// A player runs and jumps at random, and comes back when it falls. Then it stands at the far end.
fn chase(kind: Kind, seed: u64) -> Result<(), String> {
    let course = Course::new(kind, seed);
    let rng = &mut Rng::new(seed ^ 0x77);
    let mut config = SimConfig::default();
    config.tick_rate = pick(rng, &[60, 60, 30, 120]);
    let second = config.tick_rate;
    let mut sim = Sim::with_config(World::Platformer, course.level, config).unwrap();
    let [mut hardy, mut harmless] = [(); 2].map(|()| FightParams::default());
    (hardy.respawn, harmless.contact_damage) = (Some(0.5), Some(0));
    let player = sim
        .add_player(Placement::new("player", course.goal).with_fight(hardy).with_health(9999, 9999))
        .unwrap();
    let enemies = ["hunter", pick(rng, &["hunter", "guard", "runner"])].map(|name| {
        let placement =
            Placement::new(name, course.start).with_body(random_body(rng)).with_fight(harmless.clone());
        sim.add_enemy(placement, brain(name)).unwrap()
    });
    for tick in 0..80 * second {
        if tick == 20 * second {
            sim.set_intent(player, Intent::default()).and(sim.revive(player, course.goal, 9999)).unwrap();
        } else if tick < 20 * second && tick % (second / 2) == 0 {
            let intent = Intent::new(rng.below(3) as f32 - 1.0, 0.0).with_jump(rng.below(2) == 0);
            sim.set_intent(player, intent).unwrap();
        }
        let events =
            if tick % 37 == 5 { sim.step_twice().map_err(|error| error.to_string())? } else { sim.step() };
        if let Some(death) =
            events.iter().find(|event| matches!(event, Event::Died { actor, .. } if *actor != player))
        {
            return Err(format!("{death:?} on tick {tick}"));
        }
        let [hunter, prey] = [enemies[0], player].map(|id| sim.actor(id).unwrap().observation().position());
        if tick > 20 * second && (hunter.x - prey.x).abs() < 2.0 && (hunter.y - prey.y).abs() < 0.5 {
            return Ok(());
        }
    }
    let hunter = sim.actor(enemies[0]).unwrap();
    Err(format!("still {} at {}", hunter.state(), hunter.cell()))
}

#[test]
fn nobody_dies_after_a_player_who_runs_about_and_the_hunter_gets_there_in_the_end() {
    let cases = Kind::ALL.into_iter().flat_map(|kind| (0..40).map(move |seed| (kind, seed)));
    // These are the tightest that a wider search has found.
    let cases = cases.chain([47, 88, 144, 145, 147, 200, 214].map(|seed| (("saws", Kind::Saws), seed)));
    let faults =
        cases.filter_map(|((name, kind), seed)| Some(format!("{name} {seed}: {}", chase(kind, seed).err()?)));
    let faults = Vec::from_iter(faults);
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
