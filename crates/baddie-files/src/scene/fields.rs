//! A spawn's own fields in the editor: `brain`, with body keys and parameters beside it.
//!
//! They are written out as TOML, so that they mean just what they would in a scene. A spawn with no
//! `brain` is left alone, since a game's own `speed` or `health` may be in any units. If it has a `team`,
//! its fight keys are read all the same.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;

use baddie::{ParamValue, Params, World};
use toml::de::DeValue;

use super::{Links, SceneActor, teams};
use crate::error::Result;
use crate::message::{quote, suggest};
use crate::source::Source;
use crate::{Spawn, body, is_brain_file, params, toml_file};

const BASICS: [&str; 5] = ["brain", "world", "facing", "health", "max_health"];
/// The keys of a strike that a spawn has whatever its brain.
const EFFECTS: [&str; 2] = ["knockback", "stun"];
const TEAM: &str = "team";
const ROUTE: &str = "route";
/// A field that is this like a key is taken for a slip, and not for one of the game's own.
const SLIP: f64 = 0.75;

/// Returns a warning for each field that seems meant for the brain, and does nothing.
pub(super) fn apply(
    actor: &mut SceneActor,
    spawn: &Spawn,
    world: World,
    (path, declared, links): (&Path, &[String], &Links),
) -> Result<Vec<String>> {
    let fields: BTreeMap<_, _> = spawn
        .fields
        .iter()
        .map(|(key, text)| (key.trim().to_lowercase(), text.trim()))
        .filter(|(key, text)| !text.is_empty() && (key != ROUTE || spawn.route.is_empty()))
        .collect();
    let team = fields.get(TEAM).map(|&text| (text, teams::spelt_like(text, declared)));
    let has_brain = fields.contains_key("brain");
    // With no brain and no teams declared, a `team` that is not ours is the game's own.
    if !has_brain && team.is_none_or(|(_, known)| known.is_none() && declared.is_empty()) {
        return Ok(Vec::new());
    }
    let owner = format!("the {} spawn {} at {}", spawn.role, quote(&spawn.name), spawn.at);
    let line = |(key, text): (&String, &&str)| {
        let team = team.filter(|_| key == TEAM).map(|(text, known)| quoted(known.unwrap_or(text)));
        format!("{} = {}\n", quoted(key), team.unwrap_or_else(|| literal(key, text)))
    };
    let source =
        Source { files: links.store().clone(), ..Source::new(path, fields.iter().map(line).collect()) };
    toml_file::parse_fields(&source, &owner, |table| {
        actor.team = table.optional(TEAM, |value| teams::choose(value, declared))?;
        if has_brain {
            actor.read_basics(table, spawn.role, world, links)?;
            actor.brain.as_mut().map_or(Ok(()), |brain| params::fill(brain, table))?;
        }
        // A field that a brain file names is that file's alone.
        let own = actor
            .brain
            .as_ref()
            .filter(|brain| brain.blueprint().is_some())
            .map(params::keys)
            .unwrap_or_default();
        let table = table.hiding(&own);
        params::fill(&mut actor.fight, table)?;
        if has_brain {
            actor.body = body::from_table(table, actor.body.world())?;
        }
        if actor.brain.as_ref().is_some_and(super::actors::has_own_strike) {
            return Ok(());
        }
        let others =
            Vec::from_iter(params::keys(&actor.attack).into_iter().filter(|key| !EFFECTS.contains(key)));
        params::fill_except(&mut actor.attack, table, &others)
    })?;

    let Some(brain) = actor.brain.as_ref().filter(|_| has_brain) else { return Ok(Vec::new()) };
    let fight = [vec![TEAM], EFFECTS.to_vec(), params::keys(&actor.fight)].concat();
    let mut known = [BASICS.to_vec(), body::keys(brain.world()), params::keys(brain)].concat();
    known.extend(Vec::from_iter(fight.into_iter().filter(|key| !known.contains(key))));
    let unknown = fields.keys().map(String::as_str).filter(|key| !known.contains(key));
    let warnings = unknown.filter_map(|key| {
        let is_slip = known.iter().any(|known| strsim::normalized_damerau_levenshtein(key, known) >= SLIP);
        let cause = body::proper_home(brain.world(), key)
            .or_else(|| params::proper_home(brain, key))
            .or_else(|| is_slip.then(|| format!("{} is not a key", quote(key))))?;
        Some(format!("{owner} has a field that is ignored: {cause}; {}", suggest(key, &known)))
    });
    Ok(warnings.collect())
}

/// Gives the patrol that was drawn in the editor to a brain that has none: as its `route`, or if it only
/// paces, as its two ends.
pub(super) fn lend_route(actor: &mut SceneActor, spawn: &Spawn) {
    let Some(brain) = actor.brain.as_mut().filter(|_| !spawn.route.is_empty()) else { return };
    let params = brain.list();
    let is =
        |key: &str, value: ParamValue| params.iter().any(|param| param.key == key && param.value == value);
    let columns = || spawn.route.iter().map(|cell| cell.column);
    // A route that the brain cannot take is left out, as it would be for a brain that takes none.
    if is(ROUTE, ParamValue::Cells(Vec::new())) {
        brain.set(ROUTE, ParamValue::Cells(spawn.route.clone())).ok();
    } else if is("min_x", ParamValue::Unset)
        && is("max_x", ParamValue::Unset)
        && columns().min() < columns().max()
    {
        for (key, column) in
            ["min_x", "max_x"].into_iter().zip(columns().min().into_iter().chain(columns().max()))
        {
            brain.set(key, ParamValue::Number(column as f32 + 0.5)).ok();
        }
    }
}

/// Numbers, switches and lists stand as they are, and `3,1` is a cell. The rest is text.
fn literal(key: &str, text: &str) -> String {
    let is_value = |written: &String| {
        !written.contains(['\n', '\r', '#'])
            && DeValue::parse(written).is_ok_and(|value| !value.get_ref().is_datetime())
    };
    let listed = text.contains(',').then(|| format!("[{text}]"));
    // An editor's enums are often capitalised, as in `Don_Medusa`.
    let name = || {
        if BASICS.contains(&key) && !is_brain_file(text) {
            text.to_lowercase().replace('_', "-")
        } else {
            text.to_owned()
        }
    };
    [text.to_owned()].into_iter().chain(listed).find(is_value).unwrap_or_else(|| quoted(&name()))
}

/// Text as a string of TOML.
pub fn quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        if character.is_control() || matches!(character, '"' | '\\') {
            write!(quoted, "\\u{:04x}", u32::from(character)).ok();
        } else {
            quoted.push(character);
        }
    }
    quoted + "\""
}
