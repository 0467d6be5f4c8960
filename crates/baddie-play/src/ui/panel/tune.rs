//! Sliders for the selected actor's body and brain.

use baddie::{AnyBody, Brain, Error, Param, ParamValue, Params};
use baddie_files::{SceneActor, printable};
use eframe::egui::Ui;

use super::{inspect, param};
use crate::session::Session;
use crate::ui::widgets::section;

#[derive(Clone, Copy, Debug, Hash)]
enum Part {
    Body,
    Brain,
}

pub fn show(session: &mut Session, ui: &mut Ui) {
    let Some((frame, draft)) = session.frame.as_ref().zip(session.draft()) else { return };
    let entry = frame.selected.as_ref().and_then(|detail| Some((detail, draft.origin_of(&detail.actor)?)));
    let Some((detail, (role, actor))) = entry else { return inspect::roster(session, ui) };
    let role = *role;
    let actor = actor.clone();
    inspect::header(&detail.actor, ui);
    if detail.actor.is_spawned() {
        ui.weak(format!(
            "It was spawned. These tune {}, and those that it spawns from now on.",
            printable(&actor.name)
        ));
    }
    let kind = |actor: &SceneActor| {
        (actor.body.world(), actor.brain.as_ref().map(|brain| (brain.name(), brain.blueprint().is_some())))
    };
    let alike =
        draft.actors.iter().filter(|(side, other)| *side == role && kind(other) == kind(&actor)).count();
    if alike > 1 {
        ui.checkbox(&mut session.tunes_alike, format!("Tune all {alike} of this kind"));
    }

    let mut changes = Vec::new();
    let mut rows = |ui: &mut Ui, part: Part, own: Vec<Param>, usual: Vec<Param>| {
        for (index, own) in own.iter().enumerate() {
            let usual = &usual.get(index).unwrap_or(own).value;
            let value = ui.push_id((part, own.key), |ui| param::show(ui, own, usual)).inner;
            changes.extend(value.map(|value| (part, own.key, value)));
        }
    };
    // A file's parameters are the few that its author wants tuned, so they come first.
    let is_file = |brain: &&Brain| brain.blueprint().is_some();
    if let Some(brain) = actor.brain.as_ref().filter(is_file) {
        section(ui, "Brain");
        rows(ui, Part::Brain, brain.list(), brain.untuned().list());
        ui.weak(if brain.list().is_empty() {
            "Its numbers are in its file, under Brain. Those under [params] get sliders."
        } else {
            "The rest is in its file, under Brain."
        });
    }
    section(ui, "Body");
    rows(ui, Part::Body, actor.body.list(), AnyBody::of(actor.body.world()).list());
    if let Some(brain) = actor.brain.as_ref().filter(|brain| !is_file(brain)) {
        section(ui, "Brain");
        rows(ui, Part::Brain, brain.list(), brain.untuned().list());
    }

    let tunes_alike = session.tunes_alike;
    for (part, key, value) in changes {
        session.edit(|draft| {
            let is_meant =
                |other: &SceneActor| other.name == actor.name || tunes_alike && kind(other) == kind(&actor);
            for (_, other) in draft.actors.iter_mut().filter(|(side, other)| *side == role && is_meant(other))
            {
                *other = tuned(other, part, key, value.clone())?.into();
            }
            Ok(())
        });
    }
}

fn tuned(actor: &SceneActor, part: Part, key: &str, value: ParamValue) -> Result<SceneActor, Error> {
    let mut actor = actor.clone();
    match (part, &mut actor.brain) {
        (Part::Brain, Some(brain)) => brain.set(key, value)?,
        _ => actor.body.set(key, value)?,
    }
    Ok(actor)
}
