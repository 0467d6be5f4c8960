//! A blueprint's own parameters. Each set of values is compiled once, and shared by the brains that have it.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use super::table::Table;
use super::{Blueprint, Design};
use crate::{Error, Param, ParamKind, ParamValue};

const MOST_PARAMETERS: usize = 64;

/// A number or a switch that each enemy of one [`Design`] can have its own value of.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Parameter {
    name: &'static str,
    kind: ParamKind,
    default: f32,
    help: &'static str,
}

impl Parameter {
    /// Any number in a range.
    pub fn number(name: &'static str, default: f32, range: RangeInclusive<f32>) -> Self {
        let kind =
            ParamKind::Number { min: *range.start(), max: *range.end(), whole: false, unit: "its own units" };
        Self { name, kind, default, help: "" }
    }

    /// A whole number in a range.
    pub fn whole(name: &'static str, default: f32, range: RangeInclusive<f32>) -> Self {
        let kind =
            ParamKind::Number { min: *range.start(), max: *range.end(), whole: true, unit: "its own units" };
        Self { name, kind, default, help: "" }
    }

    /// On or off, which is 1 or 0 among the values.
    pub fn switch(name: &'static str, default: bool) -> Self {
        Self { name, kind: ParamKind::Switch, default: default.into(), help: "" }
    }

    /// The same with a sentence on what it does.
    pub fn with_help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    /// Its key.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it accepts.
    pub fn kind(&self) -> ParamKind {
        self.kind
    }

    /// Its value unless another is set.
    pub fn default(&self) -> f32 {
        self.default
    }

    fn param(&self, value: f32) -> Param {
        let value = if self.kind == ParamKind::Switch {
            ParamValue::Switch(value != 0.0)
        } else {
            ParamValue::Number(value)
        };
        Param { key: self.name, kind: self.kind, value, help: self.help }
    }

    fn read(&self, value: &ParamValue) -> Result<f32, Error> {
        let key = self.name;
        let kind = self.kind;
        kind.check(key, value)?;
        match (kind, value) {
            (ParamKind::Switch, &ParamValue::Switch(is_on)) => Ok(is_on.into()),
            (ParamKind::Number { whole, .. }, &ParamValue::Number(number))
                if !whole || number.fract() == 0.0 =>
            {
                Ok(number)
            }
            _ => Err(Error::WrongKind { key, kind }),
        }
    }
}

type Redesign = dyn Fn(&[f32]) -> Result<Design, String> + Send + Sync;

struct Recipe {
    parameters: Vec<Parameter>,
    redesign: Box<Redesign>,
    /// By the bits of their values. It is only a cache.
    compiled: Mutex<BTreeMap<Vec<u32>, Weak<Table>>>,
}

#[derive(Clone, Default)]
pub(super) struct Tuning {
    recipe: Option<Arc<Recipe>>,
    values: Vec<f32>,
}

impl Tuning {
    pub fn new(parameters: Vec<Parameter>, redesign: Box<Redesign>) -> Self {
        let values = parameters.iter().map(Parameter::default).collect();
        Self { recipe: Some(Arc::new(Recipe { parameters, redesign, compiled: Mutex::default() })), values }
    }

    pub fn values(&self) -> impl Iterator<Item = (&Parameter, f32)> {
        self.recipe.iter().flat_map(|recipe| &recipe.parameters).zip(self.values.iter().copied())
    }

    pub fn validate(&self) -> Result<(), Error> {
        crate::base::error::check_range(
            "params",
            self.values.len() as f32,
            (0.0, MOST_PARAMETERS as f32),
            "parameters",
        )?;
        self.values().enumerate().try_for_each(|(index, (parameter, value))| {
            if self.values().take(index).any(|(other, _)| other.name == parameter.name) {
                return Err(Error::Invalid {
                    key: parameter.name,
                    message: "is there twice; rename one".into(),
                });
            }
            parameter.read(&parameter.param(value).value).map(drop)
        })
    }

    pub fn list(&self) -> Vec<Param> {
        self.values().map(|(parameter, value)| parameter.param(value)).collect()
    }

    /// The values that are not the defaults, by name, so that they outlive an edit of the file.
    pub fn changes(&self) -> Vec<(String, f32)> {
        let changed = self.values().filter(|(parameter, value)| parameter.default != *value);
        changed.map(|(parameter, value)| (parameter.name.into(), value)).collect()
    }
}

impl std::fmt::Debug for Tuning {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_map().entries(self.values().map(|(parameter, value)| (parameter.name, value))).finish()
    }
}

impl Blueprint {
    /// Its [parameters](Design::with_params), with their values.
    pub fn params(&self) -> Vec<Param> {
        self.0.tuning.list()
    }

    /// The same with another value for one of its parameters.
    ///
    /// # Errors
    /// If there is no such key, the value is of the wrong kind or out of range, or the design cannot take it.
    pub fn tuned(&self, key: &str, value: &ParamValue) -> Result<Self, Error> {
        let tuning = &self.0.tuning;
        let Some((index, (parameter, _))) = tuning.values().enumerate().find(|(_, (it, _))| it.name == key)
        else {
            let known = tuning.values().map(|(parameter, _)| parameter.name).collect();
            return Err(Error::UnknownParam { key: key.into(), known });
        };
        let mut values = tuning.values.clone();
        values[index] = parameter.read(value)?;
        let refusal =
            |cause| Error::Invalid { key: parameter.name, message: format!("cannot be that here: {cause}") };
        self.with_values(values).map_err(refusal)
    }

    /// The same with every parameter at its default.
    #[must_use]
    pub fn untuned(&self) -> Self {
        self.with_changes(&[])
    }

    /// The same with its defaults but for these. Those that it no longer has, or cannot take, are left out.
    pub(super) fn with_changes(&self, changes: &[(String, f32)]) -> Self {
        let value = |(parameter, _): (&Parameter, f32)| {
            let change = changes.iter().find(|(name, _)| name == parameter.name);
            change
                .and_then(|&(_, value)| parameter.read(&parameter.param(value).value).ok())
                .unwrap_or(parameter.default)
        };
        self.with_values(self.0.tuning.values().map(value).collect()).unwrap_or_else(|_| self.clone())
    }

    fn with_values(&self, values: Vec<f32>) -> Result<Self, String> {
        let Some(recipe) = self.0.tuning.recipe.as_ref().filter(|_| values != self.0.tuning.values) else {
            return Ok(self.clone());
        };
        let key = Vec::from_iter(values.iter().map(|value| value.to_bits()));
        let compiled = || recipe.compiled.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(table) = compiled().get(&key).and_then(Weak::upgrade) {
            return Ok(Self(table));
        }
        let design = (recipe.redesign)(&values)?;
        let tuning = Tuning { recipe: Some(Arc::clone(recipe)), values };
        let design = Design { name: self.0.name, world: self.0.world, tuning, ..design };
        let mut table = Table::new(design).map_err(|error| error.to_string())?;
        table.fingerprint = self.0.fingerprint;
        let table = Arc::new(table);
        let mut compiled = compiled();
        compiled.retain(|_, table| table.strong_count() > 0);
        compiled.insert(key, Arc::downgrade(&table));
        Ok(Self(table))
    }
}
