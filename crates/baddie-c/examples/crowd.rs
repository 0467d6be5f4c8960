//! Times a tick of 1,000 hunters through a binding, over the same tick of a `baddie::Sim`.
//!
//! `crowd PROGRAM...` runs the program with two more arguments: `step` or `think`, and a level. It adds a player and
//! a hunter for each spawn, and runs 420 ticks. It prints the nanoseconds of each on a line, and then the hash.
//! With `think`, a twin simulation stands in for the game's physics, and is not timed.

use std::error::Error;
use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

use baddie::platformer::Hunter;
use baddie::{ActorId, Observation, Placement, Sim, TextLevel, World};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const TICKS: usize = 420;
/// Left out, as planning would hide the binding's share.
const WARM_UP: usize = 120;
/// The two sides take turns, and each tick counts at its least, so that a busy spell of the machine favours neither.
const RUNS: usize = 9;

/// Each is too long for the first hunter to reach the player. Walking costs Rust least, so a binding's share is largest.
fn courses() -> [(&'static str, String); 2] {
    let rows = [
        ("..EEEEE...", "..........", "."),
        ("..=====...", "..=====...", "."),
        ("EEEEE.....", "..........", "P"),
        ("#######..#", "#######..#", "#"),
    ];
    let gaps = rows.map(|(crowded, empty, end)| crowded.repeat(100) + &empty.repeat(8) + end).join("\n");
    let flat = "E".repeat(1000) + &".".repeat(80) + "P\n" + &"#".repeat(1081);
    [("gaps and ledges", gaps), ("a flat floor", flat)]
}

/// A game has only floats, which are coarser than the simulation's own numbers.
fn in_floats(body: Observation) -> Observation {
    Observation::new(body.position(), body.size())
        .with_velocity(body.velocity())
        .with_footing(body.footing())
        .with_facing(body.facing())
}

fn open(rows: &str) -> Result<Sim> {
    let text = TextLevel::parse(rows)?;
    let mut sim = Sim::new(World::Platformer, text.level);
    sim.add_player(Placement::new("", text.players[0]))?;
    for at in text.enemies {
        sim.add_enemy(Placement::new("", at), Hunter::default())?;
    }
    Ok(sim)
}

fn think(sim: &mut Sim, bodies: &[(ActorId, Observation)]) -> Result<()> {
    bodies.iter().try_for_each(|&(actor, body)| sim.observe(actor, body))?;
    sim.step();
    for &(actor, _) in bodies {
        black_box(sim.actor(actor).map(baddie::Actor::intent));
    }
    Ok(())
}

/// What the binding's program prints, from Rust.
fn in_rust(mode: &str, rows: &str) -> Result<Vec<u64>> {
    let mut sim = open(rows)?;
    let mut twin = (mode == "think").then(|| sim.clone());
    let mut numbers = Vec::new();
    for _ in 0..TICKS {
        let actors = twin.iter().flat_map(Sim::actors);
        let bodies = Vec::from_iter(actors.map(|actor| (actor.id(), in_floats(actor.observation()))));
        let started = Instant::now();
        if twin.is_some() {
            think(&mut sim, &bodies)?;
        } else {
            sim.step();
        }
        numbers.push(started.elapsed().as_nanos().try_into()?);
        twin.iter_mut().for_each(|twin| _ = twin.step());
    }
    numbers.push(sim.hash());
    Ok(numbers)
}

fn in_binding(program: &[String], mode: &str, rows: &str) -> Result<Vec<u64>> {
    let (name, arguments) = program.split_first().ok_or("usage: crowd PROGRAM...")?;
    let output = Command::new(name).args(arguments).args([mode, rows]).output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    String::from_utf8(output.stdout)?.lines().map(|line| Ok(line.parse()?)).collect()
}

fn main() -> Result<()> {
    let program = Vec::from_iter(std::env::args().skip(1));
    for (course, rows) in courses() {
        for mode in ["step", "think"] {
            let mut least = [[u64::MAX; TICKS]; 2];
            for _ in 0..RUNS {
                let runs = [in_binding(&program, mode, &rows)?, in_rust(mode, &rows)?];
                if runs[0].get(TICKS) != runs[1].get(TICKS) {
                    return Err(
                        format!("`{mode}` ended on another hash, so the work was not the same").into()
                    );
                }
                for (least, run) in least.iter_mut().zip(runs) {
                    least.iter_mut().zip(run).for_each(|(least, time)| *least = time.min(*least));
                }
            }
            let mean =
                |ticks: [u64; TICKS]| ticks[WARM_UP..].iter().sum::<u64>() as f64 / (TICKS - WARM_UP) as f64;
            let [binding, rust] = least.map(|ticks| mean(ticks) / 1000.0);
            println!(
                "{mode} on {course}: {binding:.0} µs over {rust:.0} µs from Rust is {:.2}",
                binding / rust
            );
        }
    }
    Ok(())
}
