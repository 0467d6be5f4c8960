//! What working as a pack gains and costs, and what `skill` does. `docs/packs.md` gives the method.

use std::ops::Range;

use baddie::{Actor, Brain, FightParams, Intent, ParamValue, Params, Placement, Rng, Sim, World};
use baddie_testkit::pursuit::{self, Hunters};
use baddie_testkit::{loops, rooms};

use crate::{Failure, timing};

const WORLDS: [World; 2] = [World::Topdown, World::Platformer];
/// Nothing was tuned on these.
const LEVELS: Range<u64> = 200..224;
const CHASES: u64 = 4;
const SKILLS: [f32; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
const TICKS: u32 = 600;

/// Prints the three tables.
///
/// # Errors
/// If an actor cannot be placed.
pub fn report() -> Result<(), Failure> {
    let three = Hunters { count: 3, pack: true, skill: 1.0, together: false };
    let tally = |world: World, hunters: Hunters| pursuit::tally(world, LEVELS, CHASES, hunters);
    println!(
        "| World | Start | One hunter | Three alone | A pack of three | Ratio |\n|---|---|--:|--:|--:|--:|"
    );
    for (world, together) in WORLDS.into_iter().flat_map(|world| [(world, false), (world, true)]) {
        let [one, alone, pack] = [(1, false), (3, false), (3, true)]
            .map(|(count, pack)| tally(world, Hunters { count, pack, together, ..three }).catches);
        let start = if together { "Together" } else { "Scattered" };
        println!(
            "| {world} | {start} | {one} | {alone} | {pack} | {:.2} |",
            f64::from(pack) / f64::from(alone)
        );
    }
    println!("\n| `skill` | 0 | 0.25 | 0.5 | 0.75 | 1 |\n|---|--:|--:|--:|--:|--:|");
    for world in WORLDS {
        let times =
            SKILLS.map(|skill| format!("{:.1} s", tally(world, Hunters { skill, ..three }).mean_seconds()));
        println!("| {world} | {} |", times.join(" | "));
    }
    println!("\n| Hunters | 3 | 10 | 100 |\n|---|--:|--:|--:|");
    for world in WORLDS {
        let ratios: Result<Vec<String>, Failure> =
            [3, 10, 100].into_iter().map(|count| Ok(format!("{:.2}", cost(world, count)?))).collect();
        println!("| {world} | {} |", ratios?.join(" | "));
    }
    Ok(())
}

/// The time of some chases by a pack, over that of the same hunters alone.
fn cost(world: World, count: usize) -> Result<f64, Failure> {
    let mut totals = [0.0; 2];
    for seed in LEVELS.take(6) {
        for (total, pack) in totals.iter_mut().zip([false, true]) {
            let sim = hunt(world, seed, count, pack)?;
            *total += timing::least_from(|| sim.clone(), |sim| wander(sim, seed));
        }
    }
    Ok(totals[1] / totals[0])
}

/// Hunters all over a level, after a player whom their touch does not stop.
fn hunt(world: World, seed: u64, count: usize, pack: bool) -> Result<Sim, Failure> {
    let level = loops::level(world, seed);
    let rng = &mut Rng::new(seed);
    let cells = pursuit::starts(world, &level);
    let mut sim = Sim::new(world, level);
    sim.add_player(Placement::new("player", rooms::pick(rng, &cells)))?;
    let mut harmless = FightParams::default();
    harmless.contact_damage = Some(0);
    for _ in 0..count {
        let mut hunter = Brain::named(world, "hunter").ok_or("no such brain")?;
        hunter.set("pack", ParamValue::Switch(pack))?;
        sim.add_enemy(
            Placement::new("hunter", rooms::pick(rng, &cells)).with_fight(harmless.clone()),
            hunter,
        )?;
    }
    Ok(sim)
}

fn wander(sim: &mut Sim, seed: u64) {
    let rng = &mut Rng::new(seed);
    let player = sim.actors().next().map(Actor::id);
    for tick in 0..TICKS {
        if let Some(player) = player.filter(|_| tick % 40 == 0) {
            let [x, y] = [(); 2].map(|()| rng.below(3) as f32 - 1.0);
            _ = sim.set_intent(player, Intent::new(x, y).with_jump(rng.below(2) == 0));
        }
        sim.step();
    }
}
