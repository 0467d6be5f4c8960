//! What becomes of plans when a step function fails.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use baddie::platformer::{Controller, Motion};
use baddie::{Footing, Intent, Level, Outcome};
use baddie_engine::{ActorOptions, Body, Game, Options, SimOptions};

/// The height of a standing body's centre.
const STANDING: f32 = 4.5625;

/// Runs and jumps on a floor with a gap in it, unless it is broken.
struct Hopper(Arc<AtomicBool>);

impl Controller for Hopper {
    fn memory_size(&self) -> usize {
        0
    }

    fn step(&self, _: &Level, motion: &mut Motion, _: &mut [u8], intent: Intent) {
        if self.0.load(Ordering::Relaxed) {
            return;
        }
        let Motion { position, velocity, footing, .. } = motion;
        let was_above = position.y <= STANDING + 0.001;
        velocity.x = intent.x * 6.0;
        velocity.y =
            if intent.jump && *footing == Footing::Ground { -15.0 } else { velocity.y + 50.0 / 60.0 };
        position.x += velocity.x / 60.0;
        position.y += velocity.y / 60.0;
        *footing = Footing::Air;
        if was_above && position.y >= STANDING && (position.x - 7.0).abs() > 0.625 {
            position.y = STANDING;
            velocity.y = 0.0;
            *footing = Footing::Ground;
        }
    }
}

fn chase(is_broken: &Arc<AtomicBool>) -> Game {
    let rows = "..............\n".repeat(5) + "######..######";
    let mut game = Game::parse(&rows, SimOptions::default()).unwrap();
    game.add_controller("hopper", Hopper(Arc::clone(is_broken))).unwrap();
    game.add_player(None, [13, 4], ActorOptions::default()).unwrap();
    game.add_enemy("hunter", [0, 4], ActorOptions::from_toml("controller = 'hopper'").unwrap()).unwrap();
    game
}

#[test]
fn what_a_broken_step_function_taught_is_forgotten() {
    let is_broken = Arc::default();
    let mut mended = chase(&is_broken);
    let before = mended.snapshot();
    is_broken.store(true, Ordering::Relaxed);
    (0..20).for_each(|_| mended.step());
    mended.restore(before.as_bytes()).unwrap();
    mended.forget_moves();

    let mut sound = chase(&Arc::default());
    is_broken.store(false, Ordering::Relaxed);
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
        game.add_enemy("imp.toml", [3, 4], ActorOptions::default()).unwrap();
    }
    for tick in 0..100 {
        games[0].forget_moves();
        let player = Body::at(1, [13.5 - tick as f32 / 50.0, STANDING]);
        games.iter_mut().for_each(|game| assert_eq!(game.think([Ok(player)]).unwrap().count(), 1));
        assert_eq!(games[0].snapshot(), games[1].snapshot(), "on tick {tick}");
    }
}
