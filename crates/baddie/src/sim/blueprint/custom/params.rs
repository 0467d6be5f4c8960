//! A brain's parameters, which are its blueprint's.

use super::Custom;
use crate::blueprint::Blueprint;
use crate::{Error, Param, ParamValue, Params};

impl Custom {
    /// The same enemy with another blueprint, in the state of the same name. It starts that state's behaviour afresh.
    fn moved_to(self, blueprint: Blueprint) -> Self {
        let state = blueprint.0.states.iter().position(|row| row.name == self.state()).unwrap_or(0) as u16;
        let fresh = Self::new(blueprint, state);
        let Self { machine, focus, notes, leaned, senses, blackboard, .. } = self;
        let blackboard = blackboard.filter(|_| fresh.blackboard.is_some()).or(fresh.blackboard.clone());
        let senses = senses.or(fresh.senses.clone());
        Self { machine: machine.in_state(state), focus, notes, leaned, senses, blackboard, ..fresh }
    }
}

impl Params for Custom {
    fn list(&self) -> Vec<Param> {
        self.blueprint.params()
    }

    fn set(&mut self, key: &str, value: ParamValue) -> Result<(), Error> {
        let blueprint = self.blueprint.tuned(key, &value)?;
        if !std::sync::Arc::ptr_eq(&blueprint.0, &self.blueprint.0) {
            *self = self.clone().moved_to(blueprint);
            let overrides = self.row().overrides.clone();
            self.blackboard.iter_mut().for_each(|blackboard| blackboard.overrides = overrides.clone());
        }
        Ok(())
    }

    fn validate(&self) -> Result<(), Error> {
        Ok(())
    }
}
