//! A scene as a file for `baddie run`.

use std::fmt;

use baddie::{AnyBody, Brain, Cell, Intent, ParamValue, Params};

use super::Scene;
use super::scene::{HEALTH, RIVALS, tile_after};

impl fmt::Display for Scene {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { world, seed, ticks, level, .. } = self;
        writeln!(f, "world = \"{world}\"\nseed = {seed}\nticks = {ticks}\nteams = [\"{RIVALS}\"]")?;
        writeln!(f, "rows = '''\n{level}'''\nedit = [")?;
        for door in &self.doors {
            for (switch, tick) in door.switches.iter().enumerate().take_while(|&(_, tick)| tick <= ticks) {
                let tile = tile_after(switch).to_char();
                let edit = |at| format!("{{ tick = {tick}, at = {}, tile = \"{tile}\" }},", cell(at));
                writeln!(f, "    {}", Vec::from_iter(door.cells.iter().map(edit)).join(" "))?;
            }
        }
        writeln!(f, "]")?;
        for player in &self.players {
            let runs = player.presses[..player.presses.len().min(*ticks)].chunk_by(|a, b| a == b);
            let moves = list(runs.map(|run| format!("\"{} {}\"", buttons(run[0]), run.len())));
            writeln!(f, "\n[[player]]\nat = {}\nhealth = {HEALTH}\nmoves = {moves}", cell(&player.at))?;
        }
        for enemy in &self.enemies {
            let name = enemy.brain.name();
            let facing = enemy.facing;
            let team = enemy.team;
            writeln!(f, "\n[[enemy]]\nbrain = \"{name}\"\nat = {}\nfacing = \"{facing}\"", cell(&enemy.at))?;
            writeln!(f, "health = {HEALTH}\nteam = \"{team}\"")?;
            writeln!(f, "body = {}", changes(&enemy.body, &AnyBody::of(*world)))?;
            if let Some(usual) = Brain::named(*world, name) {
                writeln!(f, "params = {}", changes(&enemy.brain, &usual))?;
            }
            if let Some(damage) = enemy.contact_damage() {
                writeln!(f, "fight = {{ contact_damage = {damage} }}")?;
            }
        }
        Ok(())
    }
}

fn changes(params: &impl Params, usual: &impl Params) -> String {
    let changed = params.list().into_iter().zip(usual.list()).filter(|(own, usual)| own.value != usual.value);
    let pairs = changed.map(|(own, _)| {
        let value = match own.value {
            ParamValue::Number(number) => number.to_string(),
            ParamValue::Switch(on) => on.to_string(),
            ParamValue::Name(name) => format!("\"{name}\""),
            ParamValue::Cells(cells) => list(cells.iter().map(cell)),
            ParamValue::Cell(at) => cell(&at),
            ParamValue::Numbers(numbers) => list(numbers.iter().map(f32::to_string)),
            // TOML has no way to unset a key.
            other => panic!("a scene file cannot give `{}` the value {other:?}", own.key),
        };
        format!("{} = {value}", own.key)
    });
    format!("{{ {} }}", Vec::from_iter(pairs).join(", "))
}

fn buttons(Intent { x, y, jump, drop, .. }: Intent) -> String {
    let all = [
        ("left", x < 0.0),
        ("right", x > 0.0),
        ("up", y < 0.0),
        ("down", y > 0.0),
        ("jump", jump),
        ("drop", drop),
    ];
    let held = Vec::from_iter(all.into_iter().filter_map(|(name, is_held)| is_held.then_some(name)));
    if held.is_empty() { "wait".into() } else { held.join("+") }
}

fn cell(at: &Cell) -> String {
    format!("[{}, {}]", at.column, at.row)
}

fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", Vec::from_iter(items).join(", "))
}
