use baddie::draw::Layer;
use baddie::{AnyBody, Brain, Outcome, ParamValue, Params, Placement, Recording, Sim, World, platformer};

fn tuned(world: World, key: &str, value: f32) -> AnyBody {
    let mut body = AnyBody::of(world);
    body.set(key, ParamValue::Number(value)).unwrap();
    body
}

#[test]
fn a_higher_jump_takes_effect_at_once_and_leaves_no_graph_behind() {
    let mut sim =
        Sim::new(World::Platformer, "......\n....##\n....##\n....##\n....##\n######".parse().unwrap());
    sim.add_player(Placement::new("player", [5, 0])).unwrap();
    let enemy = sim.add_enemy(Placement::new("enemy", [0, 4]), platformer::Hunter::default()).unwrap();
    let mut recording = Recording::new(&sim);
    let surfaces = sim.draw(Layer::Surfaces).len();
    (0..120).for_each(|_| _ = recording.step(&mut sim).unwrap());
    assert_eq!(sim.outcome(), None);

    let before = sim.actor(enemy).unwrap().clone();
    sim.refit(enemy, tuned(World::Platformer, "jump_height", 4.5), before.brain().cloned()).unwrap();
    assert_eq!(sim.actor(enemy).unwrap().observation(), before.observation());
    (0..120).for_each(|_| _ = recording.step(&mut sim).unwrap());
    assert_eq!(sim.outcome(), Some(Outcome::Caught));
    assert_eq!(sim.draw(Layer::Surfaces).len(), surfaces);
    assert_eq!(recording.first_difference(&[]).unwrap(), None);
}

#[test]
fn every_brain_survives_a_new_body_on_every_tick() {
    for &(world, name) in Brain::ALL {
        let rows = ["........................\n"; 6].concat() + "########################";
        let mut sim = Sim::new(world, rows.parse().unwrap());
        sim.add_player(Placement::new("player", [23, 5])).unwrap();
        let enemy = sim.add_enemy(Placement::new("e", [2, 3]), Brain::named(world, name).unwrap()).unwrap();
        for tick in 0..40_u8 {
            let brain = sim.actor(enemy).unwrap().brain().cloned();
            sim.refit(enemy, tuned(world, "width", 0.5 + f32::from(tick % 7) / 5.0), brain).unwrap();
            sim.step_twice().unwrap();
        }
    }
}

#[test]
fn a_refusal_changes_nothing() {
    let mut sim = Sim::new(World::Topdown, "....".parse().unwrap());
    let brain = Brain::named(World::Topdown, "hunter");
    let enemy = sim.add_enemy(Placement::new("e", [0, 0]), brain.clone().unwrap()).unwrap();
    let before = sim.snapshot();
    assert!(sim.refit(enemy, tuned(World::Topdown, "height", 3.0), brain.clone()).is_err());
    assert!(sim.refit(enemy, AnyBody::of(World::Topdown), None).is_err());
    assert!(sim.refit(enemy, AnyBody::of(World::Flight), brain).is_err());
    assert!(sim.refit(enemy, AnyBody::of(World::Flight), Brain::named(World::Flight, "ace")).is_err());
    assert_eq!(sim.snapshot(), before);
}
