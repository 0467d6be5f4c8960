use baddie::{Intent, flight};

use super::*;

#[test]
fn contact_damage_takes_health_in_place_of_a_catch() {
    for world in WORLDS {
        for rate in [30, 60, 120] {
            let mut sim = room_at(world, rate);
            let player = sim.add_player(at(0).with_health(5, 5)).unwrap();
            sim.add_enemy(at(3).with_fight(fight(&[("contact_damage", 2.0)])), brain(world, "hunter"))
                .unwrap();
            until(&mut sim, is_hurt);
            assert_eq!((health(&sim, player), sim.outcome()), (3, None));
            let first = sim.tick();
            let half = u64::from(rate / 2);
            let events = play(&mut sim, 3 * rate);
            assert_eq!(ticks_of(&events, is_hurt), [first + half, first + 2 * half]);
            assert_eq!(
                (ticks_of(&events, is_caught), sim.outcome()),
                (vec![first + 2 * half], Some(Outcome::Caught))
            );
        }
    }
}

#[test]
fn invulnerability_after_a_hurt_holds_off_a_whole_crowd() {
    for world in WORLDS {
        let mut sim = room(world);
        sim.add_player(at(5).with_health(9, 9).with_fight(fight(&[("invulnerability", 1.0)]))).unwrap();
        for column in [2, 8] {
            sim.add_enemy(at(column).with_fight(fight(&[("contact_damage", 1.0)])), brain(world, "hunter"))
                .unwrap();
        }
        until(&mut sim, is_hurt);
        assert_eq!(sim.events().iter().filter(|event| is_hurt(event)).count(), 1);
        assert!(sim.events().iter().any(|event| matches!(event, Event::Invulnerable { ticks: 60, .. })));
        let first = sim.tick();
        let events = play(&mut sim, 130);
        assert_eq!(ticks_of(&events, is_hurt), [first + 61, first + 122]);
        assert_eq!(
            ticks_of(&events, |event| matches!(event, Event::Vulnerable { .. })),
            [first + 61, first + 122]
        );
    }
}

#[test]
fn a_spell_holds_off_a_catch_a_gaze_and_a_strike_until_it_ends() {
    let topdown = ["hunter", "medusa", "guard"].map(|name| (World::Topdown, name));
    for (world, name) in
        topdown.into_iter().chain([(World::Platformer, "hunter"), (World::Platformer, "ray-fighter")])
    {
        let mut sim = room(world);
        let player = sim.add_player(at(3).with_health(1, 1)).unwrap();
        sim.add_enemy(at(0), brain(world, name)).unwrap();
        sim.make_invulnerable(player, 3.0).unwrap();
        play(&mut sim, 180);
        assert_eq!((sim.outcome(), health(&sim, player)), (None, 1), "{name}");
        play(&mut sim, 60);
        assert_eq!(sim.outcome(), Some(Outcome::Caught), "{name}");
    }
}

#[test]
fn a_missile_passes_an_invulnerable_ship() {
    for seconds in [0.0, 10.0] {
        let mut sim = Sim::new(World::Flight, Level::new(40, 9).unwrap());
        let ship = |column| at(column).with_body(flight::Body::default());
        let gunner = sim.add_player(ship(2)).unwrap();
        let target = sim.add_player(ship(9).with_team("enemies")).unwrap();
        sim.make_invulnerable(target, seconds).unwrap();
        sim.set_intent(gunner, Intent::default().with_attack(true)).unwrap();
        play(&mut sim, 120);
        assert_eq!(sim.actor(target).unwrap().is_alive(), seconds > 0.0);
    }
}

#[test]
fn contact_damage_arms_a_player_but_not_a_sleeping_skull() {
    let mut sim = room(World::Topdown);
    sim.set_tile([20, 0], baddie::Tile::Heart).unwrap();
    let spiky = || at(5).with_fight(fight(&[("contact_damage", 1.0)]));
    let player = sim.add_player(spiky()).unwrap();
    let skull = sim.add_enemy(spiky(), brain(World::Topdown, "skull")).unwrap();
    sim.step();
    assert_eq!([health(&sim, player), health(&sim, skull)], [3, 2]);
}

#[test]
fn values_out_of_range_are_refused() {
    let mut sim = room(World::Platformer);
    let player = sim.add_player(at(0)).unwrap();
    for bad in [-1.0, 601.0, f32::NAN] {
        assert_eq!(sim.stun(player, bad).unwrap_err().key(), Some("stun"));
        assert_eq!(sim.make_invulnerable(player, bad).unwrap_err().key(), Some("invulnerability"));
        assert_eq!(sim.knock_back(player, [bad * 601.0, 0.0]).unwrap_err().key(), Some("velocity"));
        let mut params = FightParams::default();
        params.poise = bad;
        assert_eq!(sim.add_player(at(1).with_fight(params)).unwrap_err().key(), Some("poise"));
    }
    assert_eq!(sim.add_player(at(1).with_fight(fight(&[("lives", 2.0)]))).unwrap_err().key(), Some("lives"));
    let enemy = at(1).with_fight(fight(&[("respawn", 2.0)]));
    assert_eq!(sim.add_enemy(enemy, brain(World::Platformer, "hunter")).unwrap_err().key(), Some("respawn"));
    for bad in [0, 4] {
        assert_eq!(sim.revive(player, [0, ROW], bad).unwrap_err().key(), Some("health"));
    }
    assert!(sim.revive(player, [0, ROW + 1], 1).is_err() && sim.revive(player, [99, 0], 1).is_err());
}
