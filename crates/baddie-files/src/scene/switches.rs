//! The cues that switch a scene's movers and links, in place of a game.

use baddie::machinery::MoverState;
use baddie::{Error, Sim};

use super::fields::quoted;
use super::{Scene, teams};
use crate::error::Result;
use crate::message::{quote, suggest};
use crate::params::read_named;
use crate::toml_file::{Table, Value};

pub(crate) const OF_MOVER: [&str; 3] = ["tick", "mover", "state"];
pub(crate) const OF_LINK: [&str; 4] = ["tick", "link", "open", "team"];

/// What is done to a mover or a link during a run.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Switch {
    /// It is done before the step that produces this tick.
    pub tick: u64,
    /// The index of the mover or the link.
    pub part: usize,
    /// What becomes of it.
    pub setting: Setting,
}

/// One call on a [`Sim`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Setting {
    /// [`Sim::set_mover_state`].
    MoverState(MoverState),
    /// [`Sim::set_link_open`].
    LinkOpen(bool),
    /// [`Sim::set_link_team`].
    LinkTeam(Option<String>),
}

impl Switch {
    pub(super) fn apply(&self, sim: &mut Sim) -> std::result::Result<(), Error> {
        match &self.setting {
            Setting::MoverState(state) => sim.set_mover_state(self.part, *state),
            Setting::LinkOpen(is_open) => sim.set_link_open(self.part, *is_open),
            Setting::LinkTeam(team) => sim.set_link_team(self.part, team.as_deref()),
        }
    }

    /// The keys of its cue.
    pub(super) fn write(&self) -> String {
        let Self { tick, part, setting } = self;
        match setting {
            Setting::MoverState(state) => format!("tick = {tick}, mover = {part}, state = \"{state}\""),
            Setting::LinkOpen(is_open) => format!("tick = {tick}, link = {part}, open = {is_open}"),
            Setting::LinkTeam(team) => {
                format!("tick = {tick}, link = {part}, team = {}", quoted(team.as_deref().unwrap_or("")))
            }
        }
    }
}

/// Whether a cue is for a part, and not an actor.
pub(super) fn is_switch(cue: Value) -> bool {
    cue.any_table("tick")
        .is_ok_and(|table| ["mover", "link", "state", "open"].iter().any(|key| table.get(key).is_some()))
}

pub(super) fn read(file: Table, scene: &Scene) -> Result<Vec<Switch>> {
    let level = &scene.level.level;
    let mut switches = Vec::new();
    for value in file.items("cue").into_iter().filter(|&cue| is_switch(cue)) {
        let table = value.any_table("tick")?;
        let is_mover = table.get("link").is_none() && table.get("mover").or(table.get("state")).is_some();
        let (parts, settings) = if is_mover {
            let names = Vec::from_iter(level.movers().iter().map(|mover| mover.name.as_str()));
            let parts = choose(table.allow(&OF_MOVER)?.required("mover", "\"lift\"")?, &names)?;
            (
                parts,
                vec![Setting::MoverState(read_named(
                    table.required("state", "\"stopped\"")?,
                    MoverState::ALL,
                )?)],
            )
        } else {
            let names = Vec::from_iter(level.links().iter().map(|link| link.name.as_str()));
            let parts = choose(table.allow(&OF_LINK)?.required("link", "\"door\"")?, &names)?;
            let open = table.optional("open", Value::boolean)?.map(Setting::LinkOpen);
            let team = table.optional("team", |value| {
                (value.as_text() != Some("")).then(|| teams::choose(value, &scene.teams)).transpose()
            })?;
            (parts, Vec::from_iter(open.into_iter().chain(team.map(Setting::LinkTeam))))
        };
        if settings.is_empty() {
            return Err(table.error("the cue does nothing; add `open` or `team`"));
        }
        let tick = table.required("tick", "20")?.integer(1..=u64::MAX)?;
        for part in parts {
            switches.extend(settings.iter().map(|setting| Switch { tick, part, setting: setting.clone() }));
        }
    }
    switches.sort_by_key(|switch| switch.tick);
    Ok(switches)
}

/// All the parts with a name, or the one with an index.
fn choose(value: Value, names: &[&str]) -> Result<Vec<usize>> {
    let kind = value.key();
    let Some(last) = names.len().checked_sub(1) else {
        return Err(value.error(format!("the level has no {kind}; add a `[[{kind}]]`, or remove the cue")));
    };
    let Some(name) = value.as_text() else { return Ok(vec![value.integer(0..=last)?]) };
    let parts = Vec::from_iter((0..=last).filter(|&index| !name.is_empty() && names[index] == name));
    if !parts.is_empty() {
        return Ok(parts);
    }
    let known = Vec::from_iter(names.iter().copied().filter(|name| !name.is_empty()));
    let fix = if known.is_empty() {
        "give it that `name`, or use its index from 0".into()
    } else {
        suggest(name, &known)
    };
    Err(value.error(format!("no {kind} is called {}; {fix}", quote(name))))
}
