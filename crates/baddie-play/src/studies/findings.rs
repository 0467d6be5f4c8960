//! What `check` finds in the scene as it starts.

use baddie::check::{Check, Kind};
use baddie::{Cell, World};
use baddie_files::{Scene, printable};
use serde::{Deserialize, Serialize};

use super::Stop;
use super::errand::Errand;
use crate::line::Atlas;

#[derive(Serialize, Deserialize)]
pub struct Findings {
    /// How much of the level the enemy reaches, in a sentence.
    pub summary: String,
    pub found: Vec<Finding>,
    pub atlas: Atlas,
}

/// As much of the library's as is shown.
#[derive(Serialize, Deserialize)]
pub struct Finding {
    pub kind: Kind,
    pub at: Cell,
    pub cells: Vec<Cell>,
    pub reason: String,
    pub fix: Option<String>,
}

impl Errand for Findings {
    #[cfg(any(test, target_arch = "wasm32"))]
    const NAME: &str = "findings";

    /// It checks for the selected enemy's body, or else the first's.
    fn run(scene: &Scene, selected: Option<&str>, stop: &Stop) -> Result<Self, String> {
        let walkers = || {
            scene.enemies.iter().filter(|enemy| {
                enemy.body.world() != World::Flight && !enemy.is_ally_of(scene.players.first())
            })
        };
        let enemy = walkers().find(|enemy| Some(enemy.name.as_str()) == selected).or(walkers().next());
        let enemy = enemy.ok_or("The check needs an enemy that is not a ship.")?;
        let mut check = Check::new(&scene.level.level, enemy.body.clone()).with_tick_rate(scene.tick_rate);
        for other in walkers().filter(|other| other.body == enemy.body) {
            check = other
                .brain
                .iter()
                .fold(check, |check, brain| check.with_enemy(other.placement(), brain.clone()));
        }
        if let Some(player) = scene.players.first().filter(|player| player.body.world() == enemy.body.world())
        {
            check = check.with_player_start(player.at).with_player_body(player.body.clone());
        }
        let report = check.run_with(|_, _, _| stop.check()).map_err(|error| error.to_string())?;
        let mut shapes = Vec::new();
        report.draw(&mut shapes);
        let reached = report.reachable.len();
        let all = reached + report.unreachable.len();
        let summary = format!("From its start, {} reaches {reached} of {all} cells.", printable(&enemy.name));
        let found = report.findings.into_iter().map(|it| {
            let fix = it.fix.map(|fix| fix.to_string());
            Finding { kind: it.kind, at: it.at, cells: it.cells, reason: it.reason, fix }
        });
        Ok(Self { summary, found: found.collect(), atlas: Atlas::new(shapes) })
    }
}
