//! What becomes of plans when a step function fails.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use baddie::platformer::{Controller, Motion};
use baddie::{Footing, Intent, Level, Outcome};
use baddie_engine::{ActorOptions, Body, Game, Options, RouteOptions, SimOptions};

/// Slides along the floor, unless it is broken.
struct Slider(Arc<AtomicBool>);

impl Controller for Slider {
    fn memory_size(&self) -> usize {
        0
    }

    fn step(&self, _: &Level, motion: &mut Motion, _: &mut [u8], intent: Intent) {
        if !self.0.load(Ordering::Relaxed) {
            motion.velocity.x = intent.x * 6.0;
            motion.position.x += motion.velocity.x / 60.0;
            motion.footing = Footing::Ground;
        }
    }
}

const SLIDING: &str = "controller = 'slider'";

fn chase(is_broken: &Arc<AtomicBool>) -> Game {
    let mut game = Game::parse("..............\n##############", SimOptions::default()).unwrap();
    game.add_controller("slider", Slider(Arc::clone(is_broken))).unwrap();
    game.add_player(None, [13, 0], ActorOptions::default()).unwrap();
    game.add_enemy("hunter", [0, 0], ActorOptions::from_toml(SLIDING).unwrap()).unwrap();
    game
}

#[test]
fn what_a_broken_step_function_taught_is_forgotten() {
    let is_broken = Arc::new(AtomicBool::new(true));
    let mut mended = chase(&is_broken);
    let route = |game: &mut Game| game.find_route([0, 0], [13, 0], RouteOptions::from_toml(SLIDING).unwrap());
    assert!(!route(&mut mended).is_ok_and(|route| route.arrives));

    is_broken.store(false, Ordering::Relaxed);
    mended.forget_moves();
    let mut sound = chase(&is_broken);
    assert_eq!(route(&mut mended), route(&mut sound));
    for _ in 0..200 {
        mended.step();
        sound.step();
        assert_eq!(mended.snapshot(), sound.snapshot());
    }
    assert_eq!(mended.info().outcome, Some(Outcome::Caught));
}

#[test]
fn forgetting_changes_nothing_for_a_sound_one() {
    let mut games = [(); 2].map(|()| chase(&Arc::default()));
    for game in &mut games {
        game.add_file("imp.toml", "world = 'platformer'\n[[state]]\nname = 'lurk'\ndo = 'hunter'");
        game.add_enemy("imp.toml", [3, 0], ActorOptions::default()).unwrap();
    }
    for tick in 0..100 {
        games[0].forget_moves();
        let player = Body::at(1, [13.5 - tick as f32 / 50.0, 0.5625]);
        games.iter_mut().for_each(|game| assert_eq!(game.think([Ok(player)]).unwrap().count(), 1));
        assert_eq!(games[0].snapshot(), games[1].snapshot(), "on tick {tick}");
    }
}
