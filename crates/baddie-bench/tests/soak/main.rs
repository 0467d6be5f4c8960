//! Two long simulations in each world, one with moving parts, each with every brain, under random input, edits, spawns, removals
//! and restores. `BADDIE_SOAK_TICKS` sets the ticks of all together, and `BADDIE_SOAK_SEED` the seed.

mod calm;
mod extras;
mod storm;

use baddie::World;
use storm::Soak;

/// The terrain is replaced this often.
const ERA: u64 = 10_000;
const STORM: u64 = 1500;

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().expect("a whole number"))
}

fn soak(world: World, has_parts: bool) {
    let ticks = setting("BADDIE_SOAK_TICKS", 480_000).div_ceil(6);
    let mut soak = Soak::new(world, has_parts, setting("BADDIE_SOAK_SEED", 1));
    let mut held = 0;
    let mut most_held = [0; 2];
    let mut peaks = [0; 2];
    while soak.counts.ticks < ticks {
        let end = soak.counts.ticks + ERA;
        let era = allocation_counter::measure(|| {
            soak.new_terrain();
            while soak.counts.ticks < end {
                (0..STORM).for_each(|_| soak.storm_tick());
                // Among parts that were put anywhere, no simple search says who should arrive.
                if !has_parts {
                    soak.calm();
                }
            }
            soak.remove_everyone();
        });
        let half = usize::from(2 * soak.counts.ticks > ticks);
        peaks[half] = peaks[half].max(held + era.bytes_max as i64);
        held += era.bytes_current;
        most_held[half] = most_held[half].max(held);
    }
    println!(
        "{world}, parts {has_parts}: {:?}; bytes in each half: at most {peaks:?}, and with nobody there {most_held:?}",
        soak.counts
    );
    assert!(soak.has_used_every_brain() && soak.counts.restores > 0 && soak.counts.edits > 0);
    assert!(soak.counts.missiles > 0 && (world != World::Platformer || soak.counts.controlled > 0));
    assert!(world == World::Flight || soak.counts.packs > 0 && (has_parts || soak.counts.arrivals > 0));
    // A peak depends on who happens to be there together, so the rule is for what outlives them.
    // Caches keep the room that the worst level so far has needed, and a short run is still filling them.
    let allowed = if ticks < 1_000_000 { most_held[0] * 2 } else { most_held[0] * 5 / 4 };
    assert!(most_held[1] <= allowed, "memory grew: {most_held:?}");
}

#[test]
fn the_platformer_survives() {
    soak(World::Platformer, false);
}

#[test]
fn the_platformer_survives_moving_parts() {
    soak(World::Platformer, true);
}

#[test]
fn the_top_down_world_survives() {
    soak(World::Topdown, false);
}

#[test]
fn the_top_down_world_survives_moving_parts() {
    soak(World::Topdown, true);
}

#[test]
fn the_sky_survives() {
    soak(World::Flight, false);
}

#[test]
fn the_sky_survives_moving_parts() {
    soak(World::Flight, true);
}
