use baddie::draw::{Layer, Scope, Shape};
use baddie::{ActorId, Brain, Placement, Sim, World, platformer};

fn chase(world: World) -> (Sim, [ActorId; 2]) {
    let level = "....................\n....................\n......==......==....\n....................\n####################";
    let mut sim = Sim::new(world, level.parse().unwrap());
    sim.add_player(Placement::new("player", [10, 3])).unwrap();
    let hunter = Brain::named(world, "hunter").unwrap();
    let enemies =
        [0, 19].map(|column| sim.add_enemy(Placement::new("e", [column, 3]), hunter.clone()).unwrap());
    (0..5).for_each(|_| _ = sim.step());
    (sim, enemies)
}

#[test]
fn the_actors_routes_add_up_to_the_whole() {
    for world in [World::Platformer, World::Topdown] {
        let (mut sim, enemies) = chase(world);
        let [left, right] = enemies.map(|enemy| sim.draw_only(Layer::Route, Scope::default().of(enemy)));
        assert!(!left.is_empty() && left != right);
        assert_eq!(sim.draw_only(Layer::Route, Scope::default().within([0, 0], [9, 4])), left);
        assert_eq!(sim.draw(Layer::Route), [left, right].concat());
    }
}

#[test]
fn part_of_a_field_is_the_whole_with_the_rest_left_out() {
    for world in [World::Platformer, World::Topdown] {
        let (mut sim, [enemy, _]) = chase(world);
        let scope = Scope::default().of(enemy);
        let part = sim.draw_only(Layer::Field, scope.within([7, 99], [3, -99]));
        let mut whole = sim.draw_only(Layer::Field, scope);
        assert!(!part.is_empty() && part.len() < whole.len());
        whole.retain(|shape: &Shape| (3.0..8.0).contains(&shape.points[0].x));
        assert_eq!(part, whole, "{world}");
    }
}

#[test]
fn an_actor_draws_only_its_own_graph() {
    let (mut sim, [enemy, _]) = chase(World::Platformer);
    let own = sim.draw(Layer::Links);
    let mut heavy = platformer::Body::default();
    heavy.jump_height = 0.5;
    sim.add_enemy(Placement::new("heavy", [3, 3]).with_body(heavy), platformer::Hunter::default()).unwrap();
    assert!(sim.draw(Layer::Links).len() > own.len());
    assert_eq!(sim.draw_only(Layer::Links, Scope::default().of(enemy)), own);
}
