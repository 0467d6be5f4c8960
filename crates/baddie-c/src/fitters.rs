//! A simulation's fitters, which are known by name as its controllers are.

use std::collections::BTreeMap;

use baddie::Units;
use baddie::platformer::{Fit, Fitter};

use crate::api::Status;
use crate::boundary::{Failure, Result};

/// Each with its last fit.
#[derive(Default)]
pub struct Fitters(BTreeMap<String, (Fitter, Option<Fit>)>);

impl Fitters {
    pub fn add(&mut self, name: &str, size: [f32; 2], units: Units) -> Result {
        if self.0.contains_key(name) {
            let message =
                format!("the fitter {name:?} has been added already; remove it, or use another name");
            return Err(Failure::invalid(message));
        }
        let fitter = Fitter::new(size, units).map_err(|error| {
            let [width, height] = size;
            Failure::invalid(format!(
                "a box of {width}×{height} in your units is refused, as in tiles {error}"
            ))
        })?;
        self.0.insert(name.into(), (fitter, None));
        Ok(())
    }

    pub fn remove(&mut self, name: &str) -> Result {
        self.0.remove(name).map(drop).ok_or_else(|| unknown(name))
    }

    pub fn get_mut(&mut self, name: &str) -> Result<&mut Fitter> {
        Ok(&mut self.0.get_mut(name).ok_or_else(|| unknown(name))?.0)
    }

    pub fn keep(&mut self, name: &str, fit: Fit) -> Result {
        self.0.get_mut(name).ok_or_else(|| unknown(name))?.1 = Some(fit);
        Ok(())
    }

    pub fn fit(&self, name: &str) -> Result<&Fit> {
        self.0.get(name).ok_or_else(|| unknown(name))?.1.as_ref().ok_or_else(|| {
            Failure::invalid(format!("the fitter {name:?} has no body yet; call `baddie_fit_body` first"))
        })
    }
}

fn unknown(name: &str) -> Failure {
    let message = format!("there is no fitter {name:?}; use one that was added and has not been removed");
    Failure(Status::BadHandle, message)
}
