//! Enemies that keep to one spot when they should not.

use baddie::Observation;

use super::film::{Film, apart, gap};
use super::routes::Reach;
use super::{Part, SECOND};

/// It is still while its centre keeps within this many tiles of one place. A jump on the spot is no move.
const SPOT: f32 = 0.25;
/// How long one may be still with a route to an opponent, and a guard in any case.
const WITH_A_ROUTE: usize = 3 * SECOND;
const ON_DUTY: usize = 10 * SECOND;
/// The gap, in tiles, within which a strike lands.
const STRIKING: f32 = 0.75;
/// One may wait its turn this near to an opponent whom an ally is at, or queue this near behind one who does.
const WAITING: f32 = 4.0;
const QUEUEING: f32 = 1.5;
/// A guard has room to pace if it can stand this far away on its own level.
const ROOM: f32 = 2.0;

pub(super) fn standing(film: &Film, enemy: usize) -> Option<[usize; 2]> {
    let is_due = |tick: usize| match film.scene.enemies[enemy].part {
        Part::Hunter => true,
        Part::Guard(_) => film.tracks[enemy][tick].is_after_someone(),
        Part::Free => false,
    };
    let chasing = spells(film, enemy, WITH_A_ROUTE, is_due).find(|&[from, to]| {
        always_reaches(
            film,
            enemy,
            [from, to],
            |reach, other| {
                (from..=to)
                    .step_by(SECOND / 4)
                    .all(|tick| film.sight(other, tick).is_some_and(|other| reach.touches(&other.body)))
            },
            film.opponents(enemy).collect(),
        )
    });
    chasing.or_else(|| {
        let Part::Guard(route) = &film.scene.enemies[enemy].part else { return None };
        let has_length =
            route.iter().any(|stop| apart(stop.centre().into(), route[0].centre().into()) >= ROOM);
        let is_due = |tick: usize| has_length && film.tracks[enemy][tick].state == "patrol";
        let has_every_stop = |reach: &Reach, _| {
            route.iter().all(|stop| reach.touches(&Observation::new(stop.centre(), [0.5, 0.5])))
        };
        spells(film, enemy, ON_DUTY, is_due)
            .find(|&ticks| always_reaches(film, enemy, ticks, has_every_stop, vec![0]))
    })
}

pub(super) fn staring(film: &Film, enemy: usize) -> Option<[usize; 2]> {
    let is_guard = matches!(film.scene.enemies[enemy].part, Part::Guard(_));
    spells(film, enemy, ON_DUTY, |tick| is_guard && film.tracks[enemy][tick].state != "patrol").find(
        |&ticks| {
            let [x, y] = film.tracks[enemy][ticks[1]].at();
            let is_elsewhere = |rest: &Observation| {
                (rest.position().x - x).abs() >= ROOM && (rest.position().y - y).abs() < 0.5
            };
            always_reaches(film, enemy, ticks, |reach, _| reach.rests.iter().any(is_elsewhere), vec![0])
        },
    )
}

/// Whether a test holds for one of some goals, however the doors stood between two ticks.
fn always_reaches(
    film: &Film,
    enemy: usize,
    ticks: [usize; 2],
    test: impl Fn(&Reach, usize) -> bool,
    mut goals: Vec<usize>,
) -> bool {
    let body = &film.scene.enemies[enemy].body;
    let from = &film.tracks[enemy][ticks[1]].body;
    film.levels_between(ticks).iter().rev().all(|level| {
        let reach = Reach::of(level, body, from);
        goals.retain(|&goal| test(&reach, goal));
        !goals.is_empty()
    })
}

/// Stretches of a length, a second apart, through which it is still, is due to move, and has no excuse.
fn spells(
    film: &Film,
    enemy: usize,
    length: usize,
    is_due: impl Fn(usize) -> bool,
) -> impl Iterator<Item = [usize; 2]> {
    let track = &film.tracks[enemy];
    let mut since = 0;
    (0..track.len()).filter_map(move |tick| {
        let start = track[since].at();
        let [x, y] = track[tick].at();
        let y = if film.is_flying(&track[tick]) { start[1] } else { y };
        if apart(start, [x, y]) > SPOT || !is_due(tick) || is_busy(film, enemy, tick) {
            since = tick;
        }
        let over = (tick - since).checked_sub(length)?;
        over.is_multiple_of(SECOND).then_some([tick - length, tick])
    })
}

/// Whether it is at an opponent, or waiting for an ally who is.
fn is_busy(film: &Film, enemy: usize, tick: usize) -> bool {
    let is_at_work = |actor: usize| {
        film.is_near_opponent(
            actor,
            tick,
            if film.scene.enemies[actor].part == Part::Hunter { 0.0 } else { STRIKING },
        )
    };
    let team = || film.allies(enemy).chain([enemy]);
    if !team().any(is_at_work) {
        return false;
    }
    let mut busy = Vec::from_iter(team().filter(|&actor| is_at_work(actor)));
    let is_within = |a: usize, b: usize, tiles: f32| {
        film.sight(a, tick).zip(film.sight(b, tick)).is_some_and(|(a, b)| gap(&a.body, &b.body) <= tiles)
    };
    let engaged = Vec::from_iter(
        film.opponents(enemy).filter(|&other| busy.iter().any(|&ally| is_within(ally, other, STRIKING))),
    );
    busy.extend(team().filter(|&actor| engaged.iter().any(|&other| is_within(actor, other, WAITING))));
    while let Some(next) = team()
        .find(|actor| !busy.contains(actor) && busy.iter().any(|&ahead| is_within(*actor, ahead, QUEUEING)))
    {
        busy.push(next);
    }
    busy.contains(&enemy)
}
