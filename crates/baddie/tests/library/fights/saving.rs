use std::collections::HashSet;

use baddie::{Intent, Recording, Replayed, Rng};

use super::*;

fn brawl(world: World) -> Sim {
    let mut sim = room(world);
    let hardy = fight(&[("respawn", 0.3), ("invulnerability", 0.2)]);
    sim.add_player(at(15).with_fight(hardy).with_attack(attack(&[("knockback", 2.0), ("stun", 0.3)])))
        .unwrap();
    let spiky = fight(&[("contact_damage", 1.0), ("contact_knockback", 1.0), ("contact_stun", 0.1)]);
    let third = if world == World::Topdown { "medusa" } else { "ray-fighter" };
    for place in 0..12 {
        let placement =
            at(2 * place + 1).with_team(["red", "enemies"][place as usize % 2]).with_health(30, 30);
        let placement = if place % 4 < 2 { placement.with_fight(spiky.clone()) } else { placement };
        sim.add_enemy(placement, brain(world, ["hunter", "guard", third][place as usize % 3])).unwrap();
    }
    sim
}

/// Does something that a game might, whether or not it is allowed just now.
fn meddle(sim: &mut Sim, rng: &mut Rng) {
    let actor = ActorId::from(u64::from(rng.below(13)));
    let _ = match rng.below(60) {
        0 => sim.stun(actor, rng.unit()),
        1 => sim.make_invulnerable(actor, rng.unit()),
        2 => sim.knock_back(actor, [30.0 * rng.unit() - 15.0, -9.0 * rng.unit()]),
        3 => sim.set_team(actor, ["red", "enemies", "players"][rng.below(3) as usize]),
        4 => sim.revive(0.into(), [rng.below(30) as i32, ROW], 2),
        5 => sim.set_health(0.into(), rng.below(3) as u16),
        6..12 => sim.set_intent(0.into(), Intent::new(2.0 * rng.unit() - 1.0, 0.0).with_attack(true)),
        _ => Ok(()),
    };
}

#[test]
fn a_brawl_rolls_back_and_replays() {
    for world in WORLDS {
        let mut sim = brawl(world);
        let mut rng = Rng::new(3);
        let mut kinds = HashSet::new();
        let mut recording = Recording::new(&sim);
        for _ in 0..900 {
            meddle(&mut sim, &mut rng);
            let mut loaded = Sim::new(world, room(world).level().clone());
            loaded.restore(&sim.snapshot()).unwrap();
            loaded.step_twice().unwrap();
            assert_eq!(recording.step(&mut sim).unwrap(), loaded.events());
            assert_eq!(sim.snapshot(), loaded.snapshot());
            kinds.extend(
                sim.events().iter().map(|event| format!("{event:?}").split(' ').next().unwrap().to_owned()),
            );
        }
        for kind in [
            "Hurt",
            "Stunned",
            "Recovered",
            "Invulnerable",
            "Vulnerable",
            "Knocked",
            "Revived",
            "TeamChanged",
        ] {
            assert!(kinds.contains(kind), "{world}: {kind}");
        }
        let recording = Recording::from_bytes(&recording.to_bytes()).unwrap();
        assert_eq!(recording.first_difference(&[]), Ok(None));
        let mut again = recording.start(&[]).unwrap();
        assert!((0..900).all(|tick| recording.play_as_recorded(tick, &mut again) == Ok(Replayed::Same)));
    }
}

#[test]
fn the_hash_sees_teams_stuns_and_spells() {
    let calls: [fn(&mut Sim, ActorId); 4] = [
        |_, _| {},
        |sim, actor| sim.stun(actor, 1.0).unwrap(),
        |sim, actor| sim.make_invulnerable(actor, 1.0).unwrap(),
        |sim, actor| sim.set_team(actor, "red").unwrap(),
    ];
    let hashes = calls.map(|call| {
        let mut sim = room(World::Platformer);
        let player = sim.add_player(at(0)).unwrap();
        call(&mut sim, player);
        sim.hash()
    });
    assert_eq!(HashSet::from(hashes).len(), 4);
}

#[test]
fn teams_outlast_a_patched_level() {
    let mut sim = room(World::Topdown);
    sim.add_enemy(at(0).with_team("red").with_health(9, 9), brain(World::Topdown, "hunter")).unwrap();
    let loser = sim.add_enemy(at(9), brain(World::Topdown, "hunter")).unwrap();
    let mut level = sim.level().clone();
    level.set([0, ROW], baddie::Tile::Solid).unwrap();
    let mut patched = Sim::new(World::Topdown, level);
    assert_eq!(patched.restore_adapted(&sim.snapshot()).unwrap().moved.len(), 1);
    assert_eq!(until(&mut patched, |event| matches!(event, Event::Died { .. })).actor(), Some(loser));
}
