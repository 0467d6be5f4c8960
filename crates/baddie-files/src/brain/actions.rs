//! The actions of `enter`, `exit` and `then`: each a word, or a table whose first key is one.

use baddie::blueprint::{Action, Aim, FireParams, SpawnParams, Way};
use baddie::{Params, World};

use super::conditions::within;
use super::read_name;
use super::reader::Reader;
use crate::error::Result;
use crate::message::{quote, suggest};
use crate::params::{self, choose, read_named};
use crate::toml_file::{Table, Value};

/// Each with an example of what it takes.
pub(crate) const ACTIONS: [(&str, &str); 9] = [
    ("jump", "true"),
    ("turn", "\"toward\""),
    ("fire", "\"aimed\""),
    ("shout", "12"),
    ("spawn", "\"a state\""),
    ("die", "true"),
    ("count", "\"hits\""),
    ("reset", "\"hits\""),
    ("tell", "\"roar\""),
];
/// How far the bare word `shout` carries, in tiles.
const SHOUT: f32 = 12.0;
const MOST_ACTIONS: usize = 16;

/// The keys that can stand beside an action's own.
pub(crate) fn keys_beside(action: &str) -> Vec<&'static str> {
    match action {
        "fire" => params::keys(&FireParams::default()),
        "spawn" => params::keys(&SpawnParams::default()),
        "count" => vec!["by"],
        _ => Vec::new(),
    }
}

pub(super) fn read_list(table: Table, key: &str, reader: &Reader) -> Result<Vec<Action>> {
    let values = table.items(key);
    if let Some(extra) = values.get(MOST_ACTIONS) {
        return Err(
            extra.error(format!("`{key}` has more than {MOST_ACTIONS} actions; share them among states"))
        );
    }
    values.into_iter().filter_map(|value| read(value, reader).transpose()).collect()
}

/// There is none for one that is switched off.
fn read(value: Value, reader: &Reader) -> Result<Option<Action>> {
    let is_suited = |name: &&str| *name != "jump" || reader.world == World::Platformer;
    let names = Vec::from_iter(ACTIONS.into_iter().map(|(name, _)| name).filter(is_suited));
    let unknown = |name: &str| {
        let word = quote(name);
        let nearest = suggest(name, &names);
        match name {
            "jump" => format!("`jump` is a platformer action, not a {} one; {nearest}", reader.world),
            "shoot" | "throw" => format!("{word} is not an action; use `fire`"),
            _ if reader.states.contains(&name) => {
                format!("{word} is a state, not an action; go there with a rule's `to`")
            }
            _ if baddie::blueprint::Behaviour::named(reader.world, name).is_some() => {
                format!("{word} is a behaviour, not an action; write it in a state's `do`")
            }
            _ => format!("{word} is not an action; {nearest}"),
        }
    };
    if let Some(name) = value.as_text() {
        return Ok(Some(match name {
            "jump" if names.contains(&name) => Action::Jump,
            "turn" => Action::Turn(Way::Round),
            "fire" => Action::Fire(Aim::Straight, FireParams::default()),
            "shout" => Action::Shout(SHOUT),
            "die" => Action::Die,
            _ => {
                return Err(value.error(
                    match ACTIONS.iter().find(|(key, _)| *key == name && names.contains(key)) {
                        Some((key, example)) => {
                            format!("`{key}` needs a value, as in `{{ {key} = {example} }}`")
                        }
                        None => unknown(name),
                    },
                ));
            }
        }));
    }
    let wrong = || value.expected("a word such as \"die\", or a table such as `{ fire = \"aimed\" }`");
    let table = value.any_table("fire").map_err(|_| wrong())?;
    // Beside `fire`, `count` is a slip for `missiles`.
    let heads = table.values().into_iter().filter(|entry| names.contains(&entry.key()));
    let Some(head) = heads.min_by_key(|entry| entry.key() == "count") else {
        // A misspelt action is likelier than its settings to be at fault.
        let entry = table
            .values()
            .into_iter()
            .min_by_key(|entry| owner_of(entry.key()).is_some())
            .ok_or_else(wrong)?;
        return Err(entry.error(unknown(entry.key())));
    };
    let second = |key: &str| match (head.key(), key) {
        ("fire", "count") => Some("`count` is for counters; use `missiles` for how many go at once".into()),
        _ => names
            .contains(&key)
            .then(|| format!("{} is another action; it needs a table of its own in the list", quote(key))),
    };
    if let Some(&(key, example)) =
        ACTIONS.iter().find(|(key, _)| *key == head.key() && head.any_table("").is_ok())
    {
        return Err(head.error(format!(
            "`{key}` cannot be a table; write its settings beside it, as in `{{ {key} = {example}, … }}`"
        )));
    }
    table.allow_with(&[vec![head.key()], keys_beside(head.key())].concat(), second)?;
    let action = match head.key() {
        "jump" if head.number().is_ok() => {
            return Err(
                head.error("`jump` takes no height; write \"jump\", and give its state a `jump_height`")
            );
        }
        "jump" | "die" if !head.boolean()? => return Ok(None),
        "jump" => Action::Jump,
        "die" => Action::Die,
        "turn" => Action::Turn(read_named(head, Way::ALL)?),
        "fire" => Action::Fire(read_named(head, Aim::ALL)?, filled(table)?),
        "shout" => Action::Shout(within(head, 0.0, 1024.0, "tiles")?),
        "spawn"
            if head
                .as_text()
                .is_some_and(|name| name.ends_with(".toml") && !reader.states.contains(&name)) =>
        {
            return Err(head.error(
                "`spawn` takes a state of this file, not another file; copy that one's states into this",
            ));
        }
        "spawn" => Action::Spawn(reader.states[choose(head, &reader.states)?], filled(table)?),
        "count" => {
            Action::Count(read_name(head)?, table.optional("by", |by| by.integer(-1000..=1000))?.unwrap_or(1))
        }
        "reset" => Action::Reset(reader.counters[choose(head, &reader.counters)?]),
        _ => Action::Tell(read_name(head)?),
    };
    action.validate(reader.world).map_err(|error| table.error_at(error.key().unwrap_or_default(), &error))?;
    Ok(Some(action))
}

fn filled<P: Params + Default>(table: Table) -> Result<P> {
    let mut params = P::default();
    params::fill(&mut params, table).map(|()| params)
}

/// The name of each counter that the file counts, in order of mention.
pub(super) fn counters<'a>(file: Table<'a>, states: &[Table<'a>]) -> Result<Vec<&'static str>> {
    let tables =
        |table: Table<'a>, key| table.items(key).into_iter().filter_map(|value| value.any_table("").ok());
    let rules = [file].into_iter().chain(states.iter().copied()).flat_map(|table| tables(table, "on"));
    let ends = states.iter().flat_map(|&state| tables(state, "enter").chain(tables(state, "exit")));
    let mut names = Vec::new();
    let actions = rules.flat_map(|rule| tables(rule, "then")).chain(ends);
    for value in
        actions.filter(|action| action.get("fire").is_none()).filter_map(|action| action.get("count"))
    {
        let name = read_name(value)?;
        names.extend((!names.contains(&name)).then_some(name));
        if names.len() > 8 {
            return Err(value.error("the file has more than 8 counters; use one of them again"));
        }
    }
    Ok(names)
}

/// The action that has a setting of this name.
pub(super) fn owner_of(key: &str) -> Option<&'static str> {
    ACTIONS.into_iter().map(|(name, _)| name).find(|name| keys_beside(name).contains(&key))
}
