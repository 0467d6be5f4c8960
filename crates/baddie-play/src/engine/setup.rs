//! Brings the user's edits into a simulation that is running.

use std::collections::BTreeMap;

use baddie::flight::Assist;
use baddie::platformer::Graph;
use baddie::{Actor, ActorId, Brain, Error, Intent, Params, Role, Sim, World};
use baddie_files::{Playback, SceneActor};

use crate::draft::Draft;
use crate::worker::Shared;

/// Everything that the user can change about a run.
#[derive(Clone, Default, PartialEq)]
pub struct Setup {
    /// A recording has none.
    pub draft: Option<Shared<Draft>>,
    /// Whether the keyboard drives the first player, in place of its script or brain.
    pub is_manual: bool,
    /// In place of the player's own.
    pub assists: Option<Vec<Assist>>,
}

impl Setup {
    pub(super) fn has_base_of(&self, other: &Self) -> bool {
        self.draft.as_ref().map(|draft| &draft.base) == other.draft.as_ref().map(|draft| &draft.base)
    }

    pub(super) fn start(&self, graphs: Vec<Graph>) -> Result<Playback, Error> {
        let draft = self.draft.as_ref().expect("only a scene is started");
        let mut playback = Playback::with_graphs(&draft.scene(), graphs)?;
        self.apply(&Self { draft: Some(draft.clone()), ..Self::default() }, playback.sim_mut());
        Ok(playback)
    }

    /// Makes the changes from `old` to this, and returns what could not be done.
    pub(super) fn apply(&self, old: &Self, sim: &mut Sim) -> Vec<String> {
        let mut failures = Vec::new();
        if let Some((draft, old_draft)) = self.draft.as_ref().zip(old.draft.as_ref()) {
            for &cell in draft.painted.keys().chain(old_draft.painted.keys()) {
                if draft.painted.get(&cell) != old_draft.painted.get(&cell) {
                    sim.set_tile(cell, draft.tile(cell)).ok();
                }
            }
            failures = self.recast([old_draft, draft], old.is_manual, sim);
        }
        let Some(player) = sim.actors().find(|actor| actor.is_player()) else { return failures };
        let id = player.id();
        let is_ship = player.world() == World::Flight;
        let assistant = player.assistant().cloned();
        if let Some(assists) = self.assists.as_ref().filter(|_| is_ship) {
            let mut assistant = assistant.unwrap_or_default();
            Assist::ALL.iter().for_each(|assist| assistant.switch(*assist, assists.contains(assist)));
            sim.set_assistant(id, Some(assistant)).ok();
        }
        if old.is_manual && !self.is_manual {
            sim.set_intent(id, Intent::default()).ok();
        }
        failures
    }

    fn recast(&self, [old, new]: [&Draft; 2], was_manual: bool, sim: &mut Sim) -> Vec<String> {
        let placed = sim.actors().filter(|actor| !actor.is_spawned());
        let ids: BTreeMap<_, _> = placed.map(|actor| (actor.name().to_owned(), actor.id())).collect();
        let mut before: BTreeMap<_, _> = old.actors.iter().map(|(_, actor)| (&actor.name, actor)).collect();
        let mut failures = Vec::new();
        for (role, actor) in &new.actors {
            let id = ids.get(&actor.name).copied();
            let is_first_player = Some(actor) == new.player();
            let brain = || actor.brain.clone().filter(|_| !(is_first_player && self.is_manual));
            let result = match before.remove(&actor.name) {
                Some(old) if old == actor && !(is_first_player && was_manual != self.is_manual) => Ok(()),
                Some(old) if old.at == actor.at && old.body.world() == actor.body.world() => {
                    id.map_or(Ok(()), |id| retune(sim, id, actor, brain()))
                }
                _ => {
                    id.iter().for_each(|&id| _ = sim.remove(id));
                    match (role, brain()) {
                        (Role::Enemy, Some(brain)) => sim.add_enemy(actor.placement(), brain),
                        (_, Some(brain)) => sim.add_player_with(actor.placement(), brain),
                        (_, None) => sim.add_player(actor.placement()),
                    }
                    .map(drop)
                }
            };
            failures.extend(
                result.err().map(|error| format!("{} changes at the next restart: {error}", actor.name)),
            );
        }
        before.keys().filter_map(|name| ids.get(*name)).for_each(|&id| _ = sim.remove(id));
        failures
    }
}

/// The living brain takes the new parameters, and so keeps its state and memory.
fn retune(sim: &mut Sim, id: ActorId, actor: &SceneActor, wanted: Option<Brain>) -> Result<(), Error> {
    let brain = wanted.map(|wanted| {
        let living = sim.actor(id).and_then(Actor::brain).filter(|living| living.name() == wanted.name());
        let tuned = living.cloned().and_then(|mut living| {
            let all_set = wanted.list().into_iter().all(|param| living.set(param.key, param.value).is_ok());
            all_set.then_some(living)
        });
        tuned.unwrap_or(wanted)
    });
    sim.refit(id, actor.body.clone(), brain)
}
