//! The plugin in an app with no window.

mod disabling;
mod fights;
mod machinery;
mod nesting;
mod scripts;
mod spawning;
mod starting;

use baddie::{
    Death, Error, Event, Facing, Footing, Intent, Level, Placement, Sim, SimConfig, Tile, Units, World,
};
use baddie::{platformer, topdown};
use bevy_app::{App, FixedUpdate};
use bevy_baddie::{Agent, BaddieEvent, BaddieLevel, BaddiePlugin, BaddieSystems, BuiltInMotor};
use bevy_baddie::{Controls, Motion, Refused};
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_time::{Time, TimePlugin, TimeUpdateStrategy};
use bevy_transform::components::Transform;

const TILE: f32 = 16.0;
const ROWS: i32 = 6;
const TOWER: &str = "
#....................#
#..............#######
#....................#
#.........###........#
#....................#
#####^^^##############";

struct Game {
    app: App,
    level: Entity,
}

fn units() -> Units {
    Units::y_up(TILE, ROWS).unwrap()
}

fn tower(world: World) -> BaddieLevel {
    BaddieLevel::new(world, TOWER.parse().unwrap(), units())
}

/// Where a default platformer body stands in a cell.
fn at([column, row]: [i32; 2]) -> Transform {
    Transform::from_xyz((column as f32 + 0.5) * TILE, (ROWS - 1 - row) as f32 * TILE + 7.0, 5.0)
}

impl Game {
    fn new(world: World) -> Self {
        Self::in_app(App::new(), world)
    }

    fn in_app(mut app: App, world: World) -> Self {
        app.add_plugins((TimePlugin, BaddiePlugin::default()));
        app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
        // The first update only starts the clock.
        app.update();
        let level = app.world_mut().spawn(tower(world)).id();
        Self { app, level }
    }

    fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.app.world_mut().spawn(bundle).id()
    }

    fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.app.world_mut().entity_mut(entity)
    }

    fn get<T: Component>(&self, entity: Entity) -> &T {
        self.app.world().get(entity).unwrap()
    }

    fn level(&mut self) -> Mut<'_, BaddieLevel> {
        self.app.world_mut().get_mut(self.level).unwrap()
    }

    fn position(&self, entity: Entity) -> Vec2 {
        self.get::<Transform>(entity).translation.truncate()
    }

    fn run<M: Message>(&mut self, ticks: u32) -> Vec<M> {
        let mut messages = Vec::new();
        for _ in 0..ticks {
            self.app.update();
            messages.extend(self.app.world_mut().resource_mut::<Messages<M>>().drain());
        }
        messages
    }

    fn events(&mut self, ticks: u32) -> Vec<BaddieEvent> {
        self.run(ticks)
    }

    /// Who was first caught, and by whom.
    fn catch(&mut self, ticks: u32) -> Option<[Entity; 2]> {
        let caught = self.events(ticks).into_iter().find(|it| matches!(it.event, Event::Caught { .. }))?;
        Some([caught.entity?, caught.by?])
    }
}

/// An enemy from the states of a brain file.
fn scripted(world: &str, states: &str) -> Agent {
    let text = format!("format = 1\nworld = '{world}'\n{states}");
    Agent::enemy(
        baddie_files::LoadedBrain::parse(&text, "test", &Default::default()).unwrap().blueprint.brain(),
    )
}

fn hunter() -> Agent {
    Agent::enemy(platformer::Hunter::default())
}

#[test]
fn the_built_in_motor_runs_exactly_as_a_bare_simulation_does_at_the_apps_rate() {
    let mut config = SimConfig::default();
    config.tick_rate = 64;
    let mut sim = Sim::with_config(World::Platformer, TOWER.parse().unwrap(), config).unwrap();
    sim.add_player(Placement::new("", [19, 0])).unwrap();
    let wolf = sim.add_enemy(Placement::new("", [1, 4]), platformer::Hunter::default()).unwrap();

    let mut game = Game::new(World::Platformer);
    game.spawn((Agent::player(), BuiltInMotor, at([19, 0])));
    let enemy = game.spawn((hunter(), BuiltInMotor, at([1, 4])));
    while sim.outcome().is_none() && sim.tick() < 600 {
        assert_eq!(Vec::from_iter(game.events(1).iter().map(|it| it.event)), sim.step());
        assert_eq!(game.level().hash(), sim.hash());
        let centre = units().point_to_pixels(sim.actor(wolf).unwrap().observation().position());
        assert_eq!(game.get::<Transform>(enemy).translation.to_array(), [centre.x, centre.y, 5.0]);
    }
    assert!(sim.outcome().is_some());
}

/// A game's own controller, in pixels with y up.
fn physics(
    time: Res<Time>,
    mut bodies: Query<(&mut Transform, &mut Motion, &Controls), Without<BuiltInMotor>>,
) {
    let level: Level = TOWER.parse().unwrap();
    let seconds = time.delta_secs();
    let half = Vec2::new(6.0, 7.0);
    let gravity = 50.0 * TILE;
    for (mut transform, mut motion, controls) in &mut bodies {
        let mut velocity = Vec2::new(controls.x * 6.0 * TILE, motion.velocity.y - gravity * seconds);
        if controls.jump && motion.footing == Footing::Ground {
            velocity.y = (2.0 * gravity * 3.25 * TILE).sqrt() - gravity * seconds / 2.0;
        }
        motion.footing = Footing::Air;
        let centre = &mut transform.translation;
        for axis in [0, 1] {
            centre[axis] += velocity[axis] * seconds;
            let corners = [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]]
                .map(|side| centre.truncate() + Vec2::from(side) * (half - 0.01));
            if corners.iter().any(|corner| level.tile(units().cell_at(corner.to_array())) == Tile::Solid) {
                let reach = half[axis] * velocity[axis].signum();
                centre[axis] = ((centre[axis] + reach) / TILE).round() * TILE - reach;
                motion.footing = if axis == 1 && reach < 0.0 { Footing::Ground } else { Footing::Air };
                velocity[axis] = 0.0;
            }
        }
        motion.velocity = velocity;
    }
}

#[test]
fn a_hunter_climbs_the_tower_on_the_games_own_physics() {
    let mut game = Game::new(World::Platformer);
    game.app.add_systems(FixedUpdate, physics.after(BaddieSystems));
    // The player drops in from above the level.
    let player = game.spawn((Agent::player(), at([19, -3])));
    let enemy = game.spawn((hunter(), at([1, 4])));
    assert_eq!(game.catch(400), Some([player, enemy]));
}

#[test]
fn without_the_motor_only_controls_and_facing_are_written_and_up_is_positive() {
    let mut game = Game::new(World::Topdown);
    game.spawn((Agent::player(), Transform::from_xyz(24.0, 88.0, 0.0)));
    let enemy = game.spawn((Agent::enemy(topdown::Hunter::default()), Transform::from_xyz(24.0, 24.0, 0.0)));
    game.events(3);
    assert_eq!((game.get::<Controls>(enemy).y, game.get::<Motion>(enemy).facing), (1.0, Facing::Up));
    assert_eq!(game.position(enemy), Vec2::splat(24.0));
}

#[test]
fn a_player_obeys_its_controls_and_can_be_thrown_but_not_into_a_wall() {
    let mut game = Game::new(World::Platformer);
    let player = game.spawn((Agent::player(), BuiltInMotor, at([14, 4]), Controls(Intent::new(1.0, 0.0))));
    game.events(32);
    assert_eq!(game.position(player), at([17, 4]).translation.truncate());

    game.entity(player).insert((at([2, 4]), Controls::default()));
    game.entity(player).get_mut::<Motion>().unwrap().velocity = Vec2::new(0.0, 200.0);
    game.events(5);
    assert!(game.position(player).x == 40.0 && game.position(player).y > 32.0);

    game.entity(player).insert(at([0, 4]));
    let refusals: Vec<Refused> = game.run(5);
    assert!(matches!(refusals[..], [Refused { error: Error::InsideWall { .. }, .. }]), "{refusals:?}");
    assert_eq!(game.position(player).x, 40.0);
}

#[test]
fn an_agent_leaves_when_despawned_and_starts_again_when_replaced() {
    let mut game = Game::new(World::Platformer);
    let [gone, changed] = [1, 2].map(|column| game.spawn((hunter(), BuiltInMotor, at([column, 4]))));
    game.events(2);
    game.entity(gone).despawn();
    game.entity(changed).insert(Agent::enemy(platformer::Patrol::default()));
    let stopped = game.events(1).into_iter().filter(|it| matches!(it.event, Event::Stopped { .. }));
    assert_eq!(Vec::from_iter(stopped.map(|it| it.entity)), [Some(gone), Some(changed)]);
    assert_eq!(game.level().actors().count(), 1);
    assert_eq!(game.level().actor_of(changed).unwrap().brain().unwrap().name(), "patrol");

    *game.level() = tower(World::Platformer);
    game.events(1);
    assert!(game.level().actor_of(changed).is_some());
}

#[test]
fn a_dead_enemy_stays_dead_until_a_snapshot_brings_it_back() {
    let mut game = Game::new(World::Platformer);
    let player = game.spawn((Agent::player(), BuiltInMotor, at([19, 0])));
    let enemy = game.spawn((hunter(), BuiltInMotor, at([1, 4])));
    game.events(2);
    let saved = game.level().snapshot();
    game.level().set_tile([1, 4], Tile::Hazard).unwrap();
    let deaths =
        game.events(5).into_iter().filter(|it| matches!(it.event, Event::Died { cause: Death::Hazard, .. }));
    assert_eq!(Vec::from_iter(deaths.map(|it| it.entity)), [Some(enemy)]);
    assert!(game.level().actor_of(enemy).is_none());
    assert_eq!(*game.get::<Controls>(enemy), Controls::default());

    game.level().restore(&saved).unwrap();
    assert_eq!(game.catch(400), Some([player, enemy]));
}

#[test]
fn a_bad_agent_is_refused_once_and_the_rest_go_on() {
    let mut game = Game::new(World::Platformer);
    let mut body = platformer::Body::default();
    body.gravity = f32::NAN;
    let bad = [(hunter().with_body(body), [1, 4]), (hunter(), [0, 4]), (hunter(), [99, 4])]
        .map(|(agent, cell)| game.spawn((agent, BuiltInMotor, at(cell))));
    game.spawn((Agent::player(), Transform::from_xyz(f32::NAN, f32::INFINITY, 0.0)));
    game.spawn((hunter(), BuiltInMotor, at([2, 4])));
    assert_eq!(Vec::from_iter(game.run::<Refused>(5).iter().map(|it| it.entity)), bad);
    assert_eq!(game.level().actors().count(), 2);
}

#[test]
fn children_join_their_own_level_and_follow_a_change_of_parent() {
    let mut game = Game::new(World::Platformer);
    let first = game.level;
    let second = game.spawn(tower(World::Platformer));
    let player = game.spawn((Agent::player(), BuiltInMotor, at([3, 4]), ChildOf(first)));
    let enemy = game.spawn((hunter(), BuiltInMotor, at([1, 4]), ChildOf(second)));
    assert_eq!(game.catch(60), None);
    game.entity(player).insert(ChildOf(second));
    assert_eq!(game.catch(60), Some([player, enemy]));
    assert_eq!(game.level().actors().count(), 0);
}
