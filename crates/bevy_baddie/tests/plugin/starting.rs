//! What a level is given before its first tick.

use baddie::Noise;
use baddie::platformer::{Graph, Motor};
use bevy_time::Fixed;

use super::*;

#[test]
fn a_level_keeps_all_that_it_was_given_at_any_tick_rate() {
    for rate in [64, 60, 30] {
        let motor = Motor::new(&platformer::Body::default(), rate).unwrap();
        let graph = Graph::bake(&TOWER.parse().unwrap(), &motor);
        let mut config = SimConfig::default();
        config.tick_rate = rate;
        let mut sim = Sim::with_config(World::Platformer, TOWER.parse().unwrap(), config).unwrap();
        let mut game = Game::new(World::Platformer);
        game.app.insert_resource(Time::<Fixed>::from_hz(rate.into()));
        macro_rules! prepare {
            ($sim:expr) => {
                $sim.add_graph(graph.clone());
                $sim.set_planning_budget(150);
                $sim.set_tile([20, 4], Tile::Solid).unwrap();
                $sim.set_cost([3, 3], 7).unwrap();
                $sim.make_noise(Noise::new([12.5, 4.5], 30.0));
                $sim.rng().below(9);
            };
        }
        prepare!(sim);
        prepare!(game.level());
        let twin = sim.add_enemy(Placement::new("", [9, 4]), platformer::Guard::default()).unwrap();
        let guard = game.spawn((Agent::enemy(platformer::Guard::default()), BuiltInMotor, at([9, 4])));

        assert_eq!(Vec::from_iter(game.events(1).iter().map(|it| it.event)), sim.step());
        let level = game.get::<BaddieLevel>(game.level);
        assert!(level.snapshot() == sim.snapshot(), "at {rate} Hz");
        let kept = level.graph(level.actor_of(guard).unwrap().id()).unwrap();
        assert!(kept.heap_bytes() == sim.graph(twin).unwrap().heap_bytes(), "the graph is lost at {rate} Hz");
    }
}
