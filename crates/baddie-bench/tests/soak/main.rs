//! One long simulation in each world, with every brain, under random input, edits, spawns, removals
//! and restores. `BADDIE_SOAK_TICKS` sets the ticks of all three together, and `BADDIE_SOAK_SEED` the seed.

mod calm;
mod storm;

use baddie::World;
use storm::Soak;

/// The terrain is replaced this often.
const ERA: u64 = 10_000;
const STORM: u64 = 1500;

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().expect("a whole number"))
}

fn soak(world: World) {
    let ticks = setting("BADDIE_SOAK_TICKS", 300_000).div_ceil(3);
    let mut soak = Soak::new(world, setting("BADDIE_SOAK_SEED", 1));
    let mut held = 0;
    let mut most_held = [0; 2];
    while soak.tally.ticks < ticks {
        let end = soak.tally.ticks + ERA;
        let era = allocation_counter::measure(|| {
            soak.new_terrain();
            while soak.tally.ticks < end {
                (0..STORM).for_each(|_| soak.storm_tick());
                soak.calm();
            }
        });
        let half = usize::from(2 * soak.tally.ticks > ticks);
        most_held[half] = most_held[half].max(held + era.bytes_max as i64);
        held += era.bytes_current;
    }
    println!("{world}: {:?}; most bytes held in each half {most_held:?}", soak.tally);
    assert!(soak.has_used_every_brain() && soak.tally.restores > 0 && soak.tally.edits > 0);
    assert!(world == World::Flight || soak.tally.arrivals > 0);
    // Caches keep the room that the worst level so far has needed, and a short run is still filling them.
    let allowed = if ticks < 1_000_000 { most_held[0] * 2 } else { most_held[0] * 5 / 4 };
    assert!(most_held[1] <= allowed, "memory grew: {most_held:?}");
}

#[test]
fn the_platformer_survives() {
    soak(World::Platformer);
}

#[test]
fn the_top_down_world_survives() {
    soak(World::Topdown);
}

#[test]
fn the_sky_survives() {
    soak(World::Flight);
}
