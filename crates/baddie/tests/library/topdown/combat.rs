use baddie::Facing::{Left, Right};
use baddie::draw::Layer;
use baddie::{Death, Error};

use super::*;

#[test]
fn a_players_strikes_kill_an_enemy_at_each_cooldown_and_the_run_goes_on() {
    let mut room = Room::new("*PE");
    let skull = room.enemy("skull");
    room.press(Intent::default().with_attack(true));
    let hurt = |room: &Room| room.count(|event| matches!(event, Event::Hurt { damage: 1, .. }));
    assert_eq!([1, 2, 3].map(|count| room.until(99, |room| hurt(room) == count)), [1, 30, 30]);
    assert!(matches!(
        room.sim.events(),
        [.., Event::Stopped { state: "waiting", .. }, Event::Died { cause: Death::Wounds, .. }]
    ));
    assert!(!room.actor(skull).is_alive());
    room.run(1);
    assert_eq!((room.sim.actors().count(), room.sim.outcome()), (1, None));
}

#[test]
fn a_strike_needs_range_facing_and_a_line_of_fire() {
    let mut attack = baddie::AttackParams::default();
    attack.attack_range = 1.0;
    for (rows, facing, health) in
        [("*..E", Right, 2), ("*..E", Left, 3), ("*...E", Right, 3), ("*.~E", Right, 2), ("*.TE", Right, 3)]
    {
        let mut room = Room::new(rows);
        let placement = Placement::new("", [1, 0]).with_facing(facing).with_attack(attack.clone());
        room.player = room.sim.add_player(placement).ok();
        let skull = room.enemy("skull");
        room.press(Intent::default().with_attack(true));
        room.run(1);
        assert_eq!(room.actor(skull).health(), health, "{rows} {facing}");
    }
}

#[test]
fn health_is_taken_only_by_the_hurt() {
    let mut room = Room::new("P++.");
    room.sim.set_health(room.player.unwrap(), 2).unwrap();
    room.walk(Right, 60);
    assert_eq!(
        (room.actor(room.player.unwrap()).health(), room.sim.level().to_string()),
        (3, "..+.\n".into())
    );
}

#[test]
fn every_entry_of_every_brain_has_one_exit() {
    for &(_, name) in Brain::ALL.iter().filter(|(world, _)| *world == World::Topdown) {
        let mut room = Room::new("E..#.... ...#.... ........ ..oP....");
        let enemy = room.enemy(name);
        room.walk(Left, 48);
        room.run(500);
        room.sim.remove(enemy).unwrap();
        room.run(5);
        let mut current = None;
        for event in &room.events {
            match *event {
                Event::Started { state, .. } => assert_eq!(current.replace(state), None),
                Event::StateChanged { from, to, cause, .. } => {
                    assert_eq!(current.replace(to), Some(from));
                    let diagram = brain(name, []).diagram();
                    assert!(
                        diagram
                            .arrows
                            .iter()
                            .any(|arrow| arrow.when == cause && diagram.states[arrow.to] == to)
                    );
                }
                Event::Stopped { state, .. } => assert_eq!(current.take(), Some(state)),
                _ => {}
            }
        }
        assert_eq!(
            (current, room.count(|event| matches!(event, Event::Stopped { .. }))),
            (None, 1),
            "{name}"
        );
    }
}

#[test]
fn every_brain_draws_what_it_senses_or_intends_without_changing_the_run() {
    for &(_, name) in Brain::ALL.iter().filter(|(world, _)| *world == World::Topdown) {
        let mut room = Room::new("E....... ........ ......P.");
        room.enemy(name);
        let mut undrawn = room.sim.clone();
        for _ in 0..60 {
            room.run(1);
            undrawn.step();
            let layers = Layer::ALL.iter().filter(|&&layer| layer != Layer::Bodies);
            assert!(layers.flat_map(|&layer| room.sim.draw(layer)).count() > 0, "{name}");
            assert_eq!(room.sim.hash(), undrawn.hash());
        }
    }
}

#[test]
fn a_bad_parameter_is_named_and_changes_nothing() {
    let mut alma = brain("alma", []);
    let mut error = |key: &str, value: ParamValue| alma.set(key, value).unwrap_err().to_string();
    assert!(error("rol_speed", ParamValue::Number(1.0)).contains("`roll_speed`"));
    assert!(error("roll_speed", ParamValue::Number(900.0)).ends_with("the nearest being 200"));
    assert!(error("roll_speed", ParamValue::Number(f32::NAN)).contains("`roll_speed` is NaN"));
    assert!(error("roll_speed", ParamValue::Switch(true)).contains("use a number"));
    assert_eq!(alma.list(), brain("alma", []).list());
    let placement = Placement::new("", [0, 0]).with_body(baddie::platformer::Body::default());
    assert!(matches!(Room::new(".").sim.add_enemy(placement, alma), Err(Error::WrongWorld { .. })));
}

#[test]
fn no_value_that_a_parameter_accepts_panics() {
    use baddie::ParamKind;
    let far = [Cell::new(i32::MAX, i32::MIN), Cell::new(-1, 900), Cell::new(3, 0)];
    for &(world, name) in Brain::ALL {
        for param in Brain::named(world, name).unwrap().list() {
            let values = match param.kind {
                ParamKind::Number { min, max, .. } => vec![ParamValue::Number(min), ParamValue::Number(max)],
                ParamKind::Numbers { min, max, .. } => {
                    [vec![], vec![min; 9], vec![max; 9]].map(ParamValue::Numbers).into()
                }
                ParamKind::Cell => far.map(ParamValue::Cell).into(),
                ParamKind::Cells => far.map(|cell| ParamValue::Cells(vec![cell, Cell::new(0, 0)])).into(),
                ParamKind::Choice(names) => names.iter().map(|&name| ParamValue::Name(name.into())).collect(),
                ParamKind::Switch => vec![ParamValue::Switch(true), ParamValue::Switch(false)],
                _ => vec![ParamValue::Name(String::new())],
            };
            for value in values {
                let mut brain = Brain::named(world, name).unwrap();
                let leaves_the_level = matches!(&value, ParamValue::Cells(cells) if cells[0] != far[2]);
                if brain.set(param.key, value).is_err() {
                    continue;
                }
                let mut sim = Sim::new(world, "...#....\n........\n......o.\n########".parse().unwrap());
                let player = sim.add_player(Placement::new("", [7, 2])).unwrap();
                sim.set_intent(player, toward(Left)).unwrap();
                let added = sim.add_enemy(Placement::new("", [0, 2]), brain);
                assert_eq!(added.is_err(), param.key == "route" && leaves_the_level, "{name}: {added:?}");
                (0..200).for_each(|_| _ = sim.step());
                Layer::ALL.iter().for_each(|&layer| _ = sim.draw(layer));
                assert_eq!(sim.tick(), 200);
            }
        }
    }
}
