//! The top-down `companion`.

use super::{Hunter, HunterParams, Motor, Navigator};

crate::tactics::shells::companion!(motor: &Motor, navigator: &mut Navigator);
