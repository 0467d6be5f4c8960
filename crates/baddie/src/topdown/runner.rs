//! The top-down `runner`.

use super::{Hunter, HunterParams, Motor, Navigator};

crate::tactics::shells::runner!(motor: &Motor, navigator: &mut Navigator);
