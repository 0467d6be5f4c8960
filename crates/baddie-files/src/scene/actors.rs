//! The player and the enemies of a scene.

use std::collections::BTreeSet;

use baddie::platformer::{Body, HunterParams, Motor};
use baddie::{Cell, Facing, Intent};

use super::{Cast, Links, moves, params, read_cell, read_world};
use crate::error::Result;
use crate::message::{quote, suggest};
use crate::toml_file::{Table, Value};
use crate::{LevelFile, Role, body, read_body};

/// The player of a [`Scene`](crate::Scene).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ScenePlayer {
    /// The starting cell.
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
    /// The starting cell.
    pub at: Cell,
    /// The way it looks at the start.
    pub facing: Facing,
    /// Its size and abilities.
    pub body: Body,
    /// Its brain's parameters.
    pub params: HunterParams,
}

impl ScenePlayer {
    pub(super) fn still(at: Cell) -> Self {
        Self { at, facing: Facing::default(), body: Body::default(), moves: Vec::new() }
    }
}

impl SceneEnemy {
    pub(super) fn hunter(number: usize, at: Cell) -> Self {
        let (facing, body, params) = Default::default();
        Self { name: default_name(number), at, facing, body, params }
    }
}

/// What is needed to place actors.
pub(super) struct Stage<'a> {
    pub scene: Table<'a>,
    pub level: &'a LevelFile,
    pub tick_rate: u32,
    pub cast: &'a Cast,
    pub links: &'a Links,
}

impl<'a> Stage<'a> {
    pub(super) fn player(&self) -> Result<Option<ScenePlayer>> {
        let spawn = self.level.spawns_of(Role::Player).next().map(|spawn| spawn.at);
        let Some(value) = self.scene.get("player") else {
            let Some(at) = spawn else { return Ok(None) };
            self.check_fit(Role::Player, self.scene, at, &Body::default())?;
            return Ok(Some(ScenePlayer::still(at)));
        };
        let table = value.table(&["at", "facing", "body", "moves"])?;
        let (facing, body) = (facing(table)?, self.body(table)?);
        let moves = table.items("moves").into_iter().map(moves::read).collect::<Result<_>>()?;
        let Some(at) = table.optional("at", read_cell)?.or(spawn).or(self.cast.player) else {
            return Ok(None);
        };
        self.check_fit(Role::Player, table, at, &body)?;
        Ok(Some(ScenePlayer { at, facing, body, moves }))
    }

    pub(super) fn enemies(&self) -> Result<Vec<SceneEnemy>> {
        let spawns = self.level.spawns_of(Role::Enemy).map(|spawn| spawn.at);
        let Some(entries) = self.scene.get("enemy") else {
            let hunter = |(number, at)| {
                self.check_fit(Role::Enemy, self.scene, at, &Body::default())?;
                Ok(SceneEnemy::hunter(number, at))
            };
            return (1..).zip(spawns).map(hunter).collect();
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
            let at = at.or_else(|| unused.next()).or(self.cast.enemies.last().copied()).ok_or_else(|| {
                table.error("the level has no enemy spawn left for this enemy; add `at = [column, row]`")
            })?;
            let params = table.optional("params", params::read)?.unwrap_or_default();
            let body = self.body(table)?;
            self.check_fit(Role::Enemy, table, at, &body)?;
            enemies.push(SceneEnemy { name, at, facing: facing(table)?, body, params });
        }
        Ok(enemies)
    }

    fn body(&self, table: Table) -> Result<Body> {
        let Some(value) = table.get("body") else { return Ok(Body::default()) };
        match value.as_text() {
            Some(_) => read_body(self.links.follow(table, "body file", value)?),
            None => body::from_table(value.table(body::KEYS)?),
        }
    }

    /// The file is not at fault for an actor that the cast will change.
    fn check_fit(&self, role: Role, table: Table<'a>, at: Cell, body: &Body) -> Result<()> {
        if self.cast.changes(role) {
            return Ok(());
        }
        let placed = Motor::new(body, self.tick_rate).and_then(|motor| motor.place(&self.level.level, at));
        placed.map(drop).map_err(|error| table.error_at("at", error))
    }
}

pub(super) fn default_name(number: usize) -> String {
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
