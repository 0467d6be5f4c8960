//! Enemies that turn back and forth.

use baddie::World;

use super::SECOND;
use super::film::{Film, apart};
use super::routes::Reach;

/// So many turns are a bug, if each is within `SAME_PLACE` tiles of the one before last.
const TURNS: usize = 6;
const SAME_PLACE: f32 = 1.0;
/// The least move that shows, in tiles, and the time in which such turns are shaking.
const SHAKE: (f32, usize) = (1.0 / 16.0, 3 * SECOND / 2);
/// The same for dithering.
const DITHER: (f32, usize) = (0.5, 10 * SECOND);
/// An opponent that turns this often meanwhile is reason enough.
const FEINTS: usize = 3;

pub(super) fn shaking(film: &Film, enemy: usize) -> Option<[usize; 2]> {
    bouts(film, enemy, SHAKE).find(|&ticks| !is_led(film, enemy, ticks, SHAKE.0))
}

/// A patrol, and pacing with no route, are meant.
pub(super) fn dithering(film: &Film, enemy: usize) -> Option<[usize; 2]> {
    let track = &film.tracks[enemy];
    bouts(film, enemy, DITHER).find(|&ticks @ [from, to]| {
        let chasing = track[from..=to].iter().filter(|sight| sight.is_after_someone()).count();
        let has_route = |level| {
            let reach = Reach::of(level, &film.scene.enemies[enemy].body, &track[to].body);
            film.opponents(enemy)
                .filter_map(|other| film.sight(other, to))
                .any(|other| reach.touches(&other.body))
        };
        4 * chasing >= to - from
            && !is_led(film, enemy, ticks, DITHER.0)
            && film.levels_between(ticks).iter().any(has_route)
    })
}

fn is_led(film: &Film, enemy: usize, [from, to]: [usize; 2], least: f32) -> bool {
    let during = from.saturating_sub(SECOND / 2)..=to;
    film.opponents(enemy).any(|other| {
        [0, 1]
            .into_iter()
            .flat_map(|axis| turns(film, other, axis, least))
            .filter(|tick| during.contains(tick))
            .count()
            >= FEINTS
    })
}

/// Each run of turns that is quick enough and gets it nowhere.
fn bouts(film: &Film, enemy: usize, (least, longest): (f32, usize)) -> impl Iterator<Item = [usize; 2]> {
    let track = &film.tracks[enemy];
    [0, 1].into_iter().flat_map(move |axis| {
        let turns = turns(film, enemy, axis, least);
        let is_bout = |run: &&[usize]| {
            run[TURNS - 1] - run[0] <= longest
                && run.windows(3).all(|three| apart(track[three[0]].at(), track[three[2]].at()) <= SAME_PLACE)
        };
        Vec::from_iter(turns.windows(TURNS).filter(is_bout).map(|run| [run[0], run[TURNS - 1]]))
    })
}

/// The ticks on which an actor turns round along an axis, between moves of at least a length. The top of a
/// jump is no turn.
fn turns(film: &Film, actor: usize, axis: usize, least: f32) -> Vec<usize> {
    let track = &film.tracks[actor];
    let mut turns = Vec::new();
    let mut way = 0.0;
    let mut furthest = 0;
    for (tick, sight) in track.iter().enumerate() {
        if axis == 1 && film.scene.world == World::Platformer && film.is_flying(sight) {
            continue;
        }
        let moved = sight.at()[axis] - track[furthest].at()[axis];
        if moved * way > 0.0 {
            furthest = tick;
        } else if moved.abs() >= least {
            turns.extend((way != 0.0).then_some(furthest));
            (way, furthest) = (moved.signum(), tick);
        }
    }
    turns
}
