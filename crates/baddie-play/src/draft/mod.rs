//! The scene as the user has edited it, and the way back.

mod history;
mod rebase;

use std::collections::{BTreeMap, BTreeSet};

use baddie::{Actor, AnyBody, Brain, Cell, Error, Level, Role, Sim, Tile};
use baddie_files::{Scene, SceneActor};

use crate::worker::Shared;
pub use history::History;

/// How far a start moves when the terrain or a larger body leaves it no room.
const NUDGE: i32 = 24;

/// Edits stand outside time: wherever play goes on from, it has all of them. A clone is cheap.
#[derive(Clone)]
pub struct Draft {
    pub base: Shared<Scene>,
    /// Each dab equals only itself, so a pickup that was taken can be painted again.
    pub painted: BTreeMap<Cell, Shared<Tile>>,
    pub actors: Vec<(Role, Shared<SceneActor>)>,
}

impl Draft {
    /// Edits at tick 0 become terrain, so that they can be painted over.
    pub fn new(mut scene: Scene) -> Self {
        for edit in scene.edits.extract_if(.., |edit| edit.tick == 0) {
            scene.level.level.set(edit.at, edit.tile).ok();
        }
        let actors = scene.actors().map(|(role, actor)| (role, actor.clone().into())).collect();
        Self { base: scene.into(), painted: BTreeMap::new(), actors }
    }

    /// The tile at the start.
    pub fn tile(&self, cell: Cell) -> Tile {
        self.painted.get(&cell).map_or(self.base.level.level.tile(cell), |tile| **tile)
    }

    pub fn actor(&self, name: &str) -> Option<&(Role, Shared<SceneActor>)> {
        self.actors.iter().find(|(_, actor)| actor.name == name)
    }

    /// The entry of a living actor, or for one that a brain spawned, of the first of its line.
    pub fn origin_of(&self, actor: &Actor) -> Option<&(Role, Shared<SceneActor>)> {
        let family = actor.name().rsplit_once('.').filter(|_| actor.is_spawned());
        self.actor(family.map_or(actor.name(), |(family, _)| family))
    }

    pub fn player(&self) -> Option<&Shared<SceneActor>> {
        self.actors.iter().find(|(role, _)| *role == Role::Player).map(|(_, actor)| actor)
    }

    /// Adds an enemy, and returns its name.
    pub fn add_enemy(&mut self, at: Cell, brain: Brain) -> Result<String, Error> {
        let mut enemy = SceneActor::new(Role::Enemy, 1, at, brain.world());
        enemy.name = self.free_name(brain.name());
        (enemy.body, enemy.brain) = (AnyBody::of(brain.world()), Some(brain));
        try_out(&mut self.trial(), &enemy)?;
        self.actors.push((Role::Enemy, enemy.clone().into()));
        Ok(enemy.name)
    }

    /// Moves the first player's start, or adds a player.
    pub fn place_player(&mut self, at: Cell) -> Result<(), Error> {
        let new = || SceneActor::new(Role::Player, 1, at, self.base.level.world);
        let mut player = self.player().map_or_else(new, |player| SceneActor::clone(player));
        // Its script was for the old place.
        (player.at, player.moves) = (at, Vec::new());
        try_out(&mut self.trial(), &player)?;
        self.remove(&player.name);
        self.actors.insert(0, (Role::Player, player.into()));
        Ok(())
    }

    pub fn remove(&mut self, name: &str) {
        self.actors.retain(|(_, actor)| actor.name != name);
    }

    /// The scene from its start. Whoever has no room there starts in the nearest cell that has.
    pub fn scene(&self) -> Scene {
        let mut scene = Scene::clone(&self.base);
        let mut trial = self.trial();
        scene.level.level = trial.level().clone();
        (scene.players, scene.enemies) = Default::default();
        for (role, actor) in &self.actors {
            let side = if *role == Role::Player { &mut scene.players } else { &mut scene.enemies };
            side.push(with_room(&mut trial, actor));
        }
        // A file is refused if nobody waits for one of its signals.
        scene.signals.retain(|signal| {
            let named =
                self.actors.iter().filter(|(_, actor)| signal.to.as_ref().is_none_or(|to| *to == actor.name));
            named.filter_map(|(_, actor)| actor.brain.clone()).any(|mut brain| brain.signal(&signal.name))
        });
        scene.cues.retain(|cue| self.actor(&cue.to).is_some());
        scene
    }

    pub fn level(&self) -> Level {
        let mut level = self.base.level.level.clone();
        self.painted.iter().for_each(|(&cell, tile)| _ = level.set(cell, **tile));
        level
    }

    fn free_name(&self, stem: &str) -> String {
        let taken: BTreeSet<_> = self.actors.iter().map(|(_, actor)| &actor.name).collect();
        (1..).map(|number| format!("{stem}{number}")).find(|name| !taken.contains(name)).unwrap_or_default()
    }

    fn trial(&self) -> Sim {
        let mut sim = Sim::new(self.base.level.world, self.level());
        self.base.teams.iter().for_each(|team| _ = sim.add_team(team));
        sim
    }
}

/// Whether it fits where it starts. A platformer brain is left out, since it would have to learn the body's moves,
/// unless it lets the body start in a wall.
fn try_out(trial: &mut Sim, actor: &SceneActor) -> Result<(), Error> {
    // A player is tried as an enemy, which cannot respawn.
    let placement = actor.placement().with_fight(Default::default());
    let passes_through = |brain: &Brain| brain.custom().is_some_and(|brain| brain.overrides().through);
    let id = match (&actor.body, &actor.brain) {
        (_, Some(brain)) if passes_through(brain) => trial.add_enemy(placement, brain.clone()),
        (AnyBody::Topdown(_), Some(brain)) => trial.add_enemy(placement, brain.clone()),
        _ => trial.add_player(placement),
    }?;
    trial.remove(id)
}

fn with_room(trial: &mut Sim, actor: &SceneActor) -> SceneActor {
    let mut moved = actor.clone();
    let Cell { column, row } = actor.at;
    let ring = |far: i32| {
        (-far..=far)
            .flat_map(move |y| [-1, 1].map(|side| Cell::new(column + side * (far - y.abs()), row + y)))
    };
    let found = (0..=NUDGE).flat_map(ring).any(|cell| {
        moved.at = cell;
        try_out(trial, &moved).is_ok()
    });
    if found { moved } else { actor.clone() }
}
