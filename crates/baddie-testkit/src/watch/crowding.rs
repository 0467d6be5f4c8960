//! Bodies on one spot.

use baddie::{AnyBody, Observation};

use super::SECOND;
use super::film::{Film, apart};
use super::routes::Reach;

/// How long two of a team may look like one.
const LONGEST: usize = 2 * SECOND;
/// Rounding, in tiles.
const HAIR: f32 = 1.0 / 256.0;

/// With an ally that comes earlier in the scene, so that a pair is reported once.
pub(super) fn stacking(film: &Film, enemy: usize) -> Option<[usize; 2]> {
    film.allies(enemy).filter(|&ally| ally < enemy).find_map(|ally| {
        let mut since = 0;
        film.tracks[enemy].iter().zip(&film.tracks[ally]).enumerate().find_map(|(tick, (me, other))| {
            if !look_like_one(&me.body, &other.body) {
                since = tick;
            }
            let is_due = tick > since && (tick - since).is_multiple_of(LONGEST);
            (is_due && has_room(film, enemy, [tick - LONGEST, tick])).then(|| [tick - LONGEST, tick])
        })
    })
}

/// Whether their centres are less than half the narrower's width apart, and they are mostly at one height.
fn look_like_one(a: &Observation, b: &Observation) -> bool {
    (a.position().x - b.position().x).abs() < a.size().x.min(b.size().x) / 2.0 - HAIR
        && (a.position().y - b.position().y).abs() < a.size().y.max(b.size().y) / 2.0 - HAIR
}

/// Whether there is ground enough nearby for all who are there to stand half a body apart.
fn has_room(film: &Film, enemy: usize, ticks @ [_, tick]: [usize; 2]) -> bool {
    let me = film.tracks[enemy][tick];
    let body = &film.scene.enemies[enemy].body;
    let near = film
        .allies(enemy)
        .filter_map(|ally| film.sight(ally, tick))
        .filter(|ally| apart(ally.at(), me.at()) < 2.0);
    let needed: f32 = near.map(|ally| ally.body.size().x / 2.0).sum();
    !matches!(body, AnyBody::Platformer(_))
        || film.levels_between(ticks).iter().all(|level| {
            let rests = Reach::of(level, body, &me.body).rests;
            rests.iter().any(|rest| (needed..needed + 1.0).contains(&apart(rest.position().into(), me.at())))
        })
}
