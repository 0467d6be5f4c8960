//! Turns a brain file's tables into a design.

use std::collections::BTreeSet;

use baddie::blueprint::{Action, Behaviour, Condition, Design, State, Way};
use baddie::senses::SenseParams;
use baddie::{Brain, Overrides, World};

use super::actions::{self, ACTIONS};
use super::{LONGEST_NAME, Vocabulary, conditions, intern, parameters, read_name};
use crate::error::Result;
use crate::message::{quote, suggest};
use crate::params::{self, choose};
use crate::toml_file::{Table, Value};

const KEYS: [&str; 7] = ["format", "about", "world", "senses", "params", "on", "state"];
const STATE_KEYS: [&str; 10] =
    ["name", "do", "params", "on", "enter", "exit", "animation", "final", "minimum_stay", "sight_angle"];
pub(crate) const RULE_KEYS: &[&str] = &["when", "to", "then", "cause"];

/// The keys that a state can have, and that the file can give all of its states.
fn settings() -> Vec<&'static str> {
    [vec!["harmful", "stompable", "face"], params::keys(&Overrides::default())].concat()
}

pub(crate) fn file_keys() -> Vec<&'static str> {
    [KEYS.to_vec(), settings()].concat()
}

pub(crate) fn state_keys() -> Vec<&'static str> {
    [STATE_KEYS.to_vec(), settings()].concat()
}

/// What all the parts of one file are read with.
pub(super) struct Reader<'a> {
    file: Table<'a>,
    tables: Vec<Table<'a>>,
    pub world: World,
    pub states: Vec<&'static str>,
    pub counters: Vec<&'static str>,
    pub vocabulary: &'a Vocabulary,
}

/// A transition, or with nowhere to go a reaction.
struct Rule {
    when: Condition,
    to: Option<&'static str>,
    cause: &'static str,
    then: Vec<Action>,
}

impl<'a> Reader<'a> {
    pub fn new(file: Table<'a>, vocabulary: &'a Vocabulary) -> Result<Self> {
        file.allow_with(&file_keys(), proper_home)?;
        let world = params::read_named(file.required("world", "\"topdown\"")?, World::ALL)?;
        let table = |state: Value<'a>| state.any_table("name")?.allow_with(&state_keys(), proper_home);
        let tables: Vec<_> = file.items("state").into_iter().map(table).collect::<Result<_>>()?;
        if tables.is_empty() {
            return Err(file.error("the brain has no states; add a `[[state]]` with a `name`"));
        }
        let mut states = Vec::new();
        for table in &tables {
            let value = table.required("name", "\"chase\"")?;
            let name = read_name(value)?;
            if states.contains(&name) {
                return Err(value.error(format!("there is already a state {}; rename one", quote(name))));
            }
            states.push(name);
        }
        let reader =
            Self { file, counters: actions::counters(file, &tables)?, tables, world, states, vocabulary };
        reader.check_shared_params().map(|()| reader)
    }

    /// A state's table, or with `None` the file's.
    pub fn table_of(&self, name: Option<&str>) -> Table<'a> {
        self.states
            .iter()
            .position(|&state| Some(state) == name)
            .map_or(self.file, |index| self.tables[index])
    }

    pub fn design(&self, name: &'static str) -> Result<Design> {
        let mut senses = SenseParams::default();
        if let Some(value) = self.file.get("senses") {
            let table = value.table(&params::keys(&senses))?;
            params::fill(&mut senses, table)?;
        }
        let mut design =
            Design::new(name, self.world).with_senses(senses).with_source(&self.file.source.text);
        for Rule { when, to, cause, then } in self.rules(self.file)? {
            design = if let Some(to) = to { design.when(when, to, cause) } else { design.upon(when, cause) }
                .then(then);
        }
        let mut states = self.tables.iter().zip(&self.states);
        states.try_fold(design, |design, (&table, name)| Ok(design.state(self.state(table, name)?)))
    }

    fn state(&self, table: Table<'a>, name: &'static str) -> Result<State> {
        let mut state = State::new(name, self.behaviour(table)?)
            .with_final(table.optional("final", Value::boolean)?.unwrap_or(false))
            .with_minimum_stay(table.optional("minimum_stay", conditions::seconds)?.unwrap_or(0.0))
            .on_entry(actions::read_list(table, "enter", self)?)
            .on_exit(actions::read_list(table, "exit", self)?);
        let degrees =
            table.optional("sight_angle", |value| conditions::within(value, 0.0, 360.0, "degrees"))?;
        state = degrees.into_iter().fold(state, State::with_sight_angle);
        state = table.optional("animation", read_name)?.into_iter().fold(state, State::with_animation);

        let setting = |key| table.get(key).or(self.file.get(key));
        let mut overrides = Overrides::default();
        [self.file, table].into_iter().try_for_each(|table| params::fill(&mut overrides, table))?;
        state =
            setting("harmful").map(Value::boolean).transpose()?.into_iter().fold(state, State::with_harmful);
        state = setting("stompable")
            .map(Value::boolean)
            .transpose()?
            .into_iter()
            .fold(state, State::with_stompable);
        // `false` takes back the file's.
        let face = setting("face").filter(|value| !value.boolean().is_ok_and(|is_on| !is_on));
        state = face
            .map(|value| params::read_named(value, Way::ALL))
            .transpose()?
            .into_iter()
            .fold(state, State::with_face);
        state = state.with_overrides(overrides);
        state.validate(self.world).map_err(|error| match setting(error.key().unwrap_or_default()) {
            Some(value) => value.error(error),
            None => table.error(error),
        })?;

        for Rule { when, to, cause, then } in self.rules(table)? {
            state = if let Some(to) = to { state.when(when, to, cause) } else { state.upon(when, cause) }
                .then(then);
        }
        Ok(state)
    }

    fn behaviour(&self, state: Table) -> Result<Behaviour> {
        let name = state.optional("do", Value::text)?.unwrap_or("stand");
        let mut behaviour = self.named(name).map_err(|cause| state.error_at("do", cause))?;
        let family = name.split('.').next().unwrap_or(name);
        let shared =
            self.file.optional("params", |value| value.any_table(family))?.and_then(|all| all.get(family));
        let shared = shared.filter(|&value| !parameters::is_own(value));
        let brain = Brain::named(self.world, family);
        for value in shared.into_iter().chain(state.get("params")) {
            let home = |key: &str| {
                let setting = settings()
                    .contains(&key)
                    .then(|| format!("{} goes in the state, not its `params`; move it there", quote(key)));
                setting.or_else(|| params::proper_home(brain.as_ref()?, key))
            };
            let table = value.any_table("key")?.allow_with(&params::keys(&behaviour), home)?;
            params::fill(&mut behaviour, table)?;
        }
        Ok(behaviour)
    }

    fn named(&self, name: &str) -> Result<Behaviour, String> {
        let own = self.vocabulary.behaviours.get(name).cloned();
        own.or_else(|| Behaviour::named(self.world, name)).ok_or_else(|| {
            let mut names = Behaviour::names(self.world);
            names.extend(self.vocabulary.behaviours.keys().cloned());
            let fix = suggest(name, &Vec::from_iter(names.iter().map(String::as_str)));
            match World::ALL.iter().find(|&&world| Behaviour::named(world, name).is_some()) {
                Some(home) => {
                    format!("{} is a {home} behaviour, not a {} one; {fix}", quote(name), self.world)
                }
                None if ACTIONS.iter().any(|(action, _)| *action == name) => {
                    format!(
                        "{} is an action, not a behaviour; write it in `enter`, `exit` or `then`",
                        quote(name)
                    )
                }
                None => format!("{} is not a behaviour; {fix}", quote(name)),
            }
        })
    }

    /// A table under `params` that no state uses is a slip.
    fn check_shared_params(&self) -> Result<()> {
        let Some(value) = self.file.get("params") else { return Ok(()) };
        let states = self.file.items("state").into_iter().filter_map(|state| state.any_table("name").ok());
        let used = states.filter_map(|state| state.get("do")?.as_text()?.split('.').next());
        let used = Vec::from_iter(BTreeSet::from_iter(used));
        let unused = |key: &str| {
            Some(format!(
                "`params` has a table for each brain that a state runs, and none runs {}",
                quote(key)
            ))
        };
        let table = value.any_table("guard")?;
        let own = table.values().into_iter().filter(|&value| parameters::is_own(value)).map(Value::key);
        table.allow_with(&Vec::from_iter(used.into_iter().chain(own)), unused).map(drop)
    }

    fn rules(&self, table: Table) -> Result<Vec<Rule>> {
        let read = |value: Value| {
            let table = value.any_table("when")?.allow_with(RULE_KEYS, home_in_rule)?;
            let (when, words) = conditions::read(table.required("when", "\"sees\"")?, self, 0)?;
            let to = if table.get("then").is_some() {
                table.get("to")
            } else {
                Some(table.required("to", "\"chase\"")?)
            };
            let is_action =
                |name: &str| !self.states.contains(&name) && ACTIONS.iter().any(|it| it.0 == name);
            if let Some(to) = to.filter(|to| to.as_text().is_some_and(is_action)) {
                return Err(
                    to.error(format!("{} is an action, not a state; write it in `then`", to.written()))
                );
            }
            let words = || intern(&words.chars().take(LONGEST_NAME).collect::<String>());
            Ok(Rule {
                when,
                to: to.map(|to| choose(to, &self.states)).transpose()?.map(|index| self.states[index]),
                cause: table.optional("cause", read_name)?.unwrap_or_else(words),
                then: actions::read_list(table, "then", self)?,
            })
        };
        table.items("on").into_iter().map(read).collect()
    }
}

/// Where a key that the file or a state cannot have does belong.
fn proper_home(key: &str) -> Option<String> {
    if ["body", "width", "height", "health", "max_health", "team"].contains(&key) {
        return Some(format!(
            "{} goes in the scene's `[[enemy]]` or the spawn's fields, not the brain; move it there",
            quote(key)
        ));
    }
    let has_key = |name: &String| {
        Behaviour::named(World::Platformer, name).is_some_and(|it| params::keys(&it).contains(&key))
    };
    let owner = Behaviour::names(World::Platformer).into_iter().find(has_key)?;
    Some(format!("{} is a parameter of `{owner}`; put it in a state's `params`", quote(key)))
}

/// The same for a rule.
fn home_in_rule(key: &str) -> Option<String> {
    let word = quote(key);
    if key == "do" {
        Some("a rule has no `do`; its actions go in `then`".into())
    } else if conditions::is_built_in(key) {
        Some(format!("{word} is a condition; put it in `when`, as in `when = {{ {key} = … }}`"))
    } else if ACTIONS.iter().any(|(action, _)| *action == key) {
        Some(format!("{word} is an action; put it in `then`, as in `then = {{ {key} = … }}`"))
    } else {
        let owner = actions::owner_of(key)?;
        Some(format!(
            "{word} is a setting of `{owner}`; put it beside that, as in `then = {{ {owner} = …, {key} = … }}`"
        ))
    }
}
