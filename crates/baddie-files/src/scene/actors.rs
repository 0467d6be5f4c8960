//! The player and the enemies of a scene.

use std::collections::BTreeSet;

use baddie::platformer::{Body, Motor};
use baddie::{Cell, Facing, Intent};

use super::{HunterParams, moves, params, read_cell, read_world};
use crate::error::Result;
use crate::message::{quote, suggest};
use crate::toml_file::{Table, Value};
use crate::{LevelFile, Role, body, read_body};

/// The player of a [`Scene`](crate::Scene).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ScenePlayer {
    /// The starting cell. The body fits there.
    pub at: Cell,
    /// The way it looks at the start.
    pub facing: Facing,
    /// Its size and abilities.
    pub body: Body,
    /// Buttons, and the ticks for which each set is held. After the last, the player waits.
    pub moves: Vec<(Intent, u32)>,
}

/// An enemy of a [`Scene`](crate::Scene). Its brain is the hunter.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SceneEnemy {
    /// Unique in the scene, and never `player`.
    pub name: String,
    /// The starting cell. The body fits there.
    pub at: Cell,
    /// The way it looks at the start.
    pub facing: Facing,
    /// Its size and abilities.
    pub body: Body,
    /// Its brain's parameters.
    pub params: HunterParams,
}

/// What is needed to place actors.
pub(super) struct Stage<'a> {
    pub scene: Table<'a>,
    pub level: &'a LevelFile,
    pub tick_rate: u32,
}

impl<'a> Stage<'a> {
    pub(super) fn player(&self) -> Result<Option<ScenePlayer>> {
        let spawn = self.level.spawns_of(Role::Player).next().map(|spawn| spawn.at);
        let Some(value) = self.scene.get("player") else {
            let Some(at) = spawn else { return Ok(None) };
            let body = self.fit(self.scene, at, Body::default())?;
            return Ok(Some(ScenePlayer { at, facing: Facing::default(), body, moves: Vec::new() }));
        };
        let table = value.table(&["at", "facing", "body", "moves"])?;
        let (facing, body) = (facing(table)?, body(table)?);
        let moves = table.items("moves").into_iter().map(moves::read).collect::<Result<_>>()?;
        let Some(at) = table.optional("at", read_cell)?.or(spawn) else { return Ok(None) };
        Ok(Some(ScenePlayer { at, facing, body: self.fit(table, at, body)?, moves }))
    }

    pub(super) fn enemies(&self) -> Result<Vec<SceneEnemy>> {
        let spawns = self.level.spawns_of(Role::Enemy).map(|spawn| spawn.at);
        let Some(entries) = self.scene.get("enemy") else {
            return (1..).zip(spawns).map(|(number, at)| self.plain_hunter(number, at)).collect();
        };
        let keys = ["name", "brain", "world", "at", "facing", "body", "params"];
        let tables: Vec<_> =
            entries.items().into_iter().map(|entry| entry.table(&keys)).collect::<Result<_>>()?;
        let cells: Vec<_> =
            tables.iter().map(|table| table.optional("at", read_cell)).collect::<Result<_>>()?;
        let taken: BTreeSet<_> = cells.iter().flatten().collect();
        let mut unused = spawns.filter(|at| !taken.contains(at));

        let mut names = BTreeSet::from(["player".to_owned()]);
        let mut enemies = Vec::new();
        for (number, (table, at)) in (1..).zip(tables.into_iter().zip(&cells)) {
            let name = table.optional("name", name)?.unwrap_or_else(|| default_name(number));
            if !names.insert(name.clone()) {
                let message = format!("the name {} is taken; give this enemy another `name`", quote(&name));
                return Err(table.error_at("name", message));
            }
            table.optional("brain", check_brain)?;
            table.optional("world", read_world)?;
            let at = at.or_else(|| unused.next()).ok_or_else(|| {
                table.error("the level has no enemy spawn left for this enemy; add `at = [column, row]`")
            })?;
            let params = table.optional("params", params::read)?.unwrap_or_default();
            let body = self.fit(table, at, body(table)?)?;
            enemies.push(SceneEnemy { name, at, facing: facing(table)?, body, params });
        }
        Ok(enemies)
    }

    fn plain_hunter(&self, number: usize, at: Cell) -> Result<SceneEnemy> {
        let body = self.fit(self.scene, at, Body::default())?;
        Ok(SceneEnemy {
            name: default_name(number),
            at,
            facing: Facing::default(),
            body,
            params: HunterParams::default(),
        })
    }

    /// Passes the body through if it fits at the cell.
    fn fit(&self, table: Table<'a>, at: Cell, body: Body) -> Result<Body> {
        let placed = Motor::new(&body, self.tick_rate).and_then(|motor| motor.place(&self.level.level, at));
        placed.map(|_| body).map_err(|error| table.error_at("at", error))
    }
}

fn default_name(number: usize) -> String {
    format!("enemy{number}")
}

fn name(value: Value) -> Result<String> {
    let name = value.text()?;
    if name.trim().is_empty() || name.contains(char::is_control) {
        return Err(value.expected("a name that is not blank and has no control characters"));
    }
    Ok(name.to_owned())
}

fn check_brain(value: Value) -> Result<()> {
    match value.text()? {
        "hunter" => Ok(()),
        other => Err(value.error(format!("the brain {} is not supported; use `hunter`", quote(other)))),
    }
}

fn facing(table: Table) -> Result<Facing> {
    let Some(value) = table.get("facing") else { return Ok(Facing::default()) };
    let (name, ways) = (value.text()?, [Facing::Left, Facing::Right]);
    ways.into_iter().find(|way| way.name() == name).ok_or_else(|| {
        value.error(format!("a body cannot face {}; {}", quote(name), suggest(name, &ways.map(Facing::name))))
    })
}

fn body(table: Table) -> Result<Body> {
    let Some(value) = table.get("body") else { return Ok(Body::default()) };
    match value.as_text() {
        Some(path) => read_body(table.source.find("body file", path).map_err(|cause| value.error(cause))?),
        None => body::from_table(value.table(body::KEYS)?),
    }
}
