//! Needless deaths.

use baddie::Death;

use super::SECOND;
use super::film::{Film, apart};

/// A door is to blame if it moved this lately, and within this many tiles of where the body has since been.
const LATELY: usize = 2 * SECOND;
const NEAR: f32 = 2.0;

pub(super) fn needless(film: &Film, enemy: usize) -> Option<[usize; 2]> {
    let track = &film.tracks[enemy];
    let last = film.tracks[enemy].len() - 1;
    let from = last.saturating_sub(LATELY);
    let is_doors_fault = film.scene.doors.iter().any(|door| {
        let Some(&moved) = door.switches.iter().find(|&&tick| (from..=last + 1).contains(&tick)) else {
            return false;
        };
        track[moved.min(last)..]
            .iter()
            .any(|sight| door.cells.iter().any(|cell| apart(cell.centre().into(), sight.at()) <= NEAR))
    });
    (matches!(film.deaths[enemy], Some(Death::Pit | Death::Hazard)) && !is_doors_fault)
        .then_some([from, last])
}
