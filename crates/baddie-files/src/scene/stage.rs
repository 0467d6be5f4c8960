//! Matches a scene's entries with its level's spawns.

use std::collections::BTreeSet;
use std::path::Path;

use baddie::{Brain, Cell, Role};

use super::{Cast, Links, SceneActor, actors, fields};
use crate::error::Result;
use crate::message::{quote, suggest};
use crate::params::read_cell;
use crate::toml_file::Table;
use crate::{LevelFile, Spawn};

/// What is needed to place actors.
pub(super) struct Stage<'a> {
    pub level: &'a LevelFile,
    /// The file that holds the spawns.
    pub level_path: &'a Path,
    pub teams: &'a [String],
    pub cast: &'a Cast,
    pub links: &'a Links<'a>,
    pub warnings: Vec<String>,
}

impl Stage<'_> {
    /// A player on the first player spawn, or an enemy on every enemy spawn.
    pub(super) fn on_spawns(&mut self, role: Role) -> Result<Vec<SceneActor>> {
        let most = if role == Role::Player { 1 } else { usize::MAX };
        let spawns = self.level.spawns_of(role).take(most);
        (1..).zip(spawns).map(|(number, spawn)| self.on_spawn(spawn, number)).collect()
    }

    /// The actors of one role, each with the table to blame for its faults.
    pub(super) fn read<'a>(&mut self, scene: Table<'a>, role: Role) -> Result<Vec<(SceneActor, Table<'a>)>> {
        let Some(entries) = scene.get(role.name()) else {
            return Ok(self.on_spawns(role)?.into_iter().map(|actor| (actor, scene)).collect());
        };
        let keys = actors::keys(role);
        let home = |key: &str| {
            let is_bodily = crate::body::keys(self.level.world).contains(&key);
            let fix =
                || format!("`{key}` is a key of the body; put it there, as in `body = {{ {key} = … }}`");
            is_bodily.then(fix).or_else(|| actors::proper_home(key))
        };
        let tables: Vec<_> = entries
            .items()
            .into_iter()
            .map(|entry| entry.any_table(keys[0])?.allow_with(&keys, home))
            .collect::<Result<_>>()?;
        let cells: Vec<_> =
            tables.iter().map(|table| table.optional("at", read_cell)).collect::<Result<_>>()?;
        let taken: BTreeSet<_> = cells.iter().flatten().collect();
        let mut unused = self.level.spawns_of(role).filter(|spawn| !taken.contains(&spawn.at));

        let mut actors = Vec::new();
        for (number, (table, at)) in (1..).zip(tables.into_iter().zip(&cells)) {
            let plain = |at| SceneActor::new(role, number, at, self.level.world);
            let spawn = if at.is_none() { unused.next() } else { None };
            let placed = match spawn {
                Some(spawn) => Some(self.on_spawn(spawn, number)?),
                None => at.or(self.cast.spare_cell(role)).map(plain),
            };
            let is_placed = placed.is_some();
            // An entry with nowhere to go is still checked.
            let mut actor =
                placed.unwrap_or_else(|| SceneActor::new(role, number, Cell::new(0, 0), self.level.world));
            actor.read(table, role, self.level.world, (self.teams, self.links))?;
            if let Some(spawn) = spawn {
                fields::lend_route(&mut actor, spawn);
            }
            if is_placed {
                actors.push((actor, table));
            } else if (role, number) == (Role::Player, 1) {
                let warning = "there is no player: `[player]` has no `at`, and the level has no player spawn";
                self.warnings.push(warning.into());
            } else {
                return Err(table.error(format!(
                    "the level has no {role} spawn left for this {role}; add `at = [column, row]`"
                )));
            }
        }
        Ok(actors)
    }

    fn on_spawn(&mut self, spawn: &Spawn, number: usize) -> Result<SceneActor> {
        let mut actor = SceneActor::new(spawn.role, number, spawn.at, self.level.world);
        self.warnings.extend(fields::apply(
            &mut actor,
            spawn,
            self.level.world,
            (self.level_path, self.teams, self.links),
        )?);
        fields::lend_route(&mut actor, spawn);
        Ok(actor)
    }
}

pub(super) fn check_names(players: &[(SceneActor, Table)], enemies: &[(SceneActor, Table)]) -> Result<()> {
    let mut names = BTreeSet::new();
    for (index, (actor, table)) in players.iter().chain(enemies).enumerate() {
        if index == players.len() {
            names.insert(Role::Player.name());
        }
        if !names.insert(&actor.name) {
            let message = format!("the name {} is taken; give this one another `name`", quote(&actor.name));
            return Err(table.error_at("name", message));
        }
    }
    Ok(())
}

/// A warning for the first ghost whose partner is nobody. It is no error, since a game can add one later.
pub(super) fn missing_partner(players: &[SceneActor], enemies: &[SceneActor]) -> Option<String> {
    let actors = || players.iter().chain(enemies);
    let names: BTreeSet<&str> = actors().map(|actor| actor.name.as_str()).collect();
    actors().find_map(|actor| {
        let Some(Brain::Ghost(ghost)) = &actor.brain else { return None };
        let partner = ghost.params().partner.as_deref().filter(|partner| !names.contains(partner))?;
        let others = Vec::from_iter(names.iter().copied().filter(|&name| name != actor.name));
        let ghost = quote(&actor.name);
        let fix = suggest(partner, &others);
        Some(format!("the `partner` of {ghost} is {}, and nobody has that name; {fix}", quote(partner)))
    })
}
