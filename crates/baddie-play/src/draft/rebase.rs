//! Carries edits over to a scene whose files have changed under them.

use std::collections::BTreeMap;

use baddie::{Brain, Params, Role};
use baddie_files::SceneActor;

use super::Draft;
use crate::worker::Shared;

impl Draft {
    /// `new`, with whatever was changed from `saved` to this. Where both changed one thing, the edit wins.
    pub(super) fn rebased(&self, saved: &Self, new: &Self) -> Self {
        let mut draft = new.clone();
        let cells = self.painted.keys().chain(saved.painted.keys()).copied();
        let cells =
            cells.filter(|&cell| self.tile(cell) != saved.tile(cell) && new.base.level.level.contains(cell));
        draft.painted.extend(cells.map(|cell| (cell, self.tile(cell).into())));

        let before = saved.by_name();
        let after = self.by_name();
        draft.actors.retain_mut(|(_, actor)| match (before.get(&*actor.name), after.get(&*actor.name)) {
            (Some(_), None) => false,
            (Some(old), Some(edited)) if old != edited => {
                *actor = merged(actor, [old, edited], new).into();
                true
            }
            _ => true,
        });
        for (role, actor) in self.actors.iter().filter(|(_, actor)| !before.contains_key(&*actor.name)) {
            let mut added = new.adopted(actor);
            if *role == Role::Player {
                draft.remove(&added.name);
                draft.actors.insert(0, (*role, added.into()));
                continue;
            }
            if draft.actor(&added.name).is_some() {
                added.name = draft.free_name(added.brain.as_ref().map_or("enemy", Brain::name));
            }
            draft.actors.push((*role, added.into()));
        }
        draft
    }

    fn by_name(&self) -> BTreeMap<&str, &Shared<SceneActor>> {
        self.actors.iter().map(|(_, actor)| (actor.name.as_str(), actor)).collect()
    }

    /// The same actor, with its brain file as this scene has read it, and its own parameters.
    fn adopted(&self, actor: &SceneActor) -> SceneActor {
        let mut actor = actor.clone();
        if let Some(brain) = actor.brain.as_mut().filter(|brain| brain.blueprint().is_some()) {
            let mut brains = self.actors.iter().filter_map(|(_, other)| other.brain.as_ref());
            if let Some(mut read) = brains.find(|other| kind(other) == kind(brain)).map(Brain::untuned) {
                carry(&mut read, [&brain.untuned(), brain]);
                *brain = read;
            }
        }
        actor
    }
}

fn kind(brain: &Brain) -> (baddie::World, &'static str, bool) {
    (brain.world(), brain.name(), brain.blueprint().is_some())
}

fn merged(read: &SceneActor, [old, edited]: [&SceneActor; 2], new: &Draft) -> SceneActor {
    let kind_of = |actor: &SceneActor| actor.brain.as_ref().map(kind);
    if kind_of(old) != kind_of(edited) {
        // One was removed, and another took its name.
        return new.adopted(edited);
    }
    let mut actor = read.clone();
    if old.at != edited.at {
        (actor.at, actor.moves) = (edited.at, edited.moves.clone());
    }
    if actor.body.world() == old.body.world() {
        carry(&mut actor.body, [&old.body, &edited.body]);
    }
    if kind_of(read) == kind_of(old)
        && let (Some(brain), Some(old), Some(edited)) = (&mut actor.brain, &old.brain, &edited.brain)
    {
        carry(brain, [old, edited]);
    }
    actor
}

fn carry<P: Params>(params: &mut P, [old, edited]: [&P; 2]) {
    let changed = edited.list().into_iter().zip(old.list()).filter(|(own, old)| own.value != old.value);
    let changed = Vec::from_iter(changed.map(|(own, _)| own));
    // Twice, since one key's range can depend on a later one.
    changed.iter().chain(&changed).for_each(|param| _ = params.set(param.key, param.value.clone()));
}
