//! Keeps platformer bodies, which can pass through each other, from looking like one.
//!
//! Those who would come to rest on another stop short, and so queue. Only one that is already at rest on another is told to
//! move, so nobody shuffles to keep a formation.

use super::Report;
use crate::base::fixed::{FAR, Fixed, HALF, TILE};
use crate::base::stored::stored;

/// More bodies in one place are a horde, which has no room to spread out.
const HORDE: usize = 32;
/// Marks that are further apart than this have nothing to do with each other.
const APART: Fixed = 16 * TILE;
/// In twentieths of a body: how far apart it places two, and how near it lets them stay.
const SPACING: i64 = 16;
const CROWDED: i64 = 12;
const LONGEST_LAG: Fixed = 4 * TILE;
/// It does not move up by less.
const STEP: Fixed = TILE / 4;

/// Where a body on its last surface or ladder means to come to rest. Its places are of the body's centre, along that.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stand {
    pub is_ladder: bool,
    pub mark: Fixed,
    /// The height of the ground there.
    pub ground: Fixed,
    /// The least and the greatest place where it is safe to stop.
    pub room: [Fixed; 2],
    /// How far from the mark it stops, if a body is there that it does not touch.
    pub standoff: Fixed,
    /// Whether it may go round to that body's other side.
    pub surrounds: bool,
    /// Whether it has only paused, so that its mark is just where it is.
    pub is_pause: bool,
}
stored!(Stand { is_ladder, mark, ground, room, standoff, surrounds, is_pause } if |stand| {
    is_in_range(&[stand.mark, stand.ground, stand.room[0], stand.room[1], stand.standoff])
});

/// Where a body is to stop, if not at its mark.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Berth {
    /// Once it is this near to its mark.
    Short(Fixed),
    /// At this place.
    Aside(Fixed),
}
stored!(enum Berth { 0 => Short(gap), 1 => Aside(place) });

impl Berth {
    pub fn is_in_range(&self) -> bool {
        let (Self::Short(length) | Self::Aside(length)) = *self;
        is_in_range(&[length])
    }
}

pub(super) fn is_in_range(lengths: &[Fixed]) -> bool {
    lengths.iter().all(|length| length.unsigned_abs() <= (FAR + FAR / 4) as u32)
}

/// A body as it will stand.
#[derive(Clone, Copy, Default)]
struct Spot {
    centre: [Fixed; 2],
    half: [Fixed; 2],
    /// The x and the ground of its mark, unless it is on a ladder.
    mark: Option<[Fixed; 2]>,
}

impl Report {
    fn spot(&self) -> Spot {
        Spot { centre: self.at, half: self.half, mark: None }
    }
}

fn axis_of(stand: &Stand) -> usize {
    stand.is_ladder.into()
}

/// The distance at which two bodies have so many twentieths of a body between their centres.
fn distance(one: &Spot, other: &Spot, axis: usize, twentieths: i64) -> Fixed {
    ((i64::from(one.half[axis]) + i64::from(other.half[axis])) * twentieths / 20) as Fixed
}

fn is_too_near(one: &Spot, other: &Spot, twentieths: i64) -> bool {
    let is_near =
        |axis: usize| (one.centre[axis] - other.centre[axis]).abs() < distance(one, other, axis, twentieths);
    // On a slope, its height where it will stand is not what it is now.
    let is_level = |(one, other): ([Fixed; 2], [Fixed; 2])| {
        (one[1] - other[1]).abs() <= (one[0] - other[0]).abs().min(TILE * 3 / 2) + HALF
    };
    is_near(0) && one.mark.zip(other.mark).map_or_else(|| is_near(1), is_level)
}

fn first_too_near<'a>(taken: &'a [Spot], spot: &Spot, twentieths: i64) -> Option<&'a Spot> {
    taken.iter().find(|other| is_too_near(spot, other, twentieths))
}

/// Gives a berth to each who would rest too near another. Those who are nearest to their marks choose first.
pub(super) fn arrange(reports: &mut [Report]) {
    let across =
        |report: &Report| report.stand.map(|stand| if stand.is_ladder { report.at[0] } else { stand.mark });
    reports.sort_unstable_by_key(|report| (across(report), report.id));
    let is_near = |one: &Report, other: &Report| {
        across(one).zip(across(other)).is_some_and(|(one, other)| other - one <= APART)
    };
    for group in reports.chunk_by_mut(is_near).filter(|group| (2..=HORDE).contains(&group.len())) {
        group.sort_unstable_by_key(|report| {
            let left =
                report.stand.map(|stand| (stand.mark - report.at[axis_of(&stand)]).abs() - stand.standoff);
            (report.aside.is_none(), left.map(|left| left.max(0) / STEP), report.id)
        });
        // The places of those who have chosen, and then of the others as they are.
        let mut spots = [Spot::default(); HORDE];
        for (spot, report) in spots.iter_mut().zip(&*group) {
            *spot = report
                .stand
                .map_or(report.spot(), |stand| spot_at(report, &stand, report.at[axis_of(&stand)]));
        }
        let spots = &mut spots[..group.len()];
        for (index, report) in group.iter_mut().enumerate() {
            let Some(stand) = report.stand else { continue };
            let (place, berth) = choose(report, &stand, (&spots[..index], &spots[index + 1..]));
            (spots[index], report.orders.berth) = (spot_at(report, &stand, place), berth);
            report.orders.is_crowded_out = report.has_settled
                && matches!(berth, Some(Berth::Short(_)))
                && first_too_near(&spots[..index], &spots[index], CROWDED).is_some();
        }
    }
}

fn spot_at(report: &Report, stand: &Stand, place: Fixed) -> Spot {
    let mut centre = report.at;
    centre[axis_of(stand)] = place;
    Spot { centre, half: report.half, mark: (!stand.is_ladder).then_some([stand.mark, stand.ground]) }
}

/// Where a body will rest, and what it has to be told for that.
fn choose(report: &Report, stand: &Stand, (taken, later): (&[Spot], &[Spot])) -> (Fixed, Option<Berth>) {
    if let Some(place) = report.aside {
        return (place, Some(Berth::Aside(place)));
    }
    let axis = axis_of(stand);
    let mark = stand.mark.min(stand.room[1]).max(stand.room[0]);
    let now = report.at[axis];
    let has_room = |place: &Fixed| (stand.room[0]..=stand.room[1]).contains(place);
    let side = if now > mark { 1 } else { -1 };
    // The first place from one, in a direction, that is free of those who have chosen and of some others.
    let free_of = |mut place: Fixed, way: Fixed, others: &[Spot]| loop {
        let spot = spot_at(report, stand, place);
        match first_too_near(taken, &spot, SPACING).or_else(|| first_too_near(others, &spot, SPACING)) {
            Some(other) => place = other.centre[axis] + way * distance(&spot, other, axis, SPACING).max(1),
            None => break place,
        }
    };
    let free = |place: Fixed, way: Fixed| free_of(place, way, &[]);
    let wanted = mark + side * stand.standoff;
    let queued = free(wanted, side);
    let short_of = |place: Fixed| (place, Some(Berth::Short((stand.mark - place).abs())));
    let opposite = mark - side * stand.standoff;
    let is_second = queued != wanted && report.has_settled && stand.surrounds;
    if is_second && has_room(&opposite) && free_of(opposite, side, later) == opposite {
        return (opposite, Some(Berth::Aside(opposite)));
    } else if (now - queued) * side > STEP {
        return if queued == wanted { (wanted, None) } else { short_of(queued) };
    } else if first_too_near(taken, &spot_at(report, stand, now), CROWDED).is_none() {
        return if queued == wanted && stand.standoff == 0 { (wanted, None) } else { short_of(now) };
    } else if !report.has_settled {
        return short_of(queued);
    }
    let nearest = |others: &[Spot]| {
        [side, -side]
            .map(|way| free_of(now, way, others))
            .into_iter()
            .filter(has_room)
            .min_by_key(|place| (place - now).abs())
    };
    match nearest(later).or_else(|| nearest(&[])) {
        Some(place) => (place, Some(Berth::Aside(place))),
        None => short_of(now),
    }
}

/// Tells those who are on top of another, and going the same way or about to, how far to drop back.
pub(super) fn string_out(reports: &mut [Report]) {
    reports.sort_unstable_by_key(|report| (report.at[0], report.id));
    for index in 0..reports.len() {
        let own = reports[index];
        let is_near = |other: &&Report| (other.at[0] - own.at[0]).abs() < own.half[0] + HALF;
        let before = reports[..index].iter().rev().take_while(is_near);
        let near = before.chain(reports[index + 1..].iter().take_while(is_near));
        let Some(heading) = own.heading.filter(|_| near.clone().nth(HORDE / 4).is_none()) else { continue };
        let axis = usize::from(heading[0] == 0);
        let ahead = |other: &Report| (other.at[axis] - own.at[axis]) * i32::from(heading[axis]);
        let is_on_top = |other: &&Report| {
            other.heading.is_some_and(|other| {
                other[axis] * heading[axis] >= 0 && (other == [0; 2]) == (heading == [0; 2])
            }) && is_too_near(&own.spot(), &other.spot(), CROWDED)
        };
        // Only a clear lead counts, or two who go to and fro together would take turns to drop back.
        let leads = |other: &&Report| {
            if ahead(other).abs() < STEP / 2 { other.id < own.id } else { ahead(other) > 0 }
        };
        let lag = |other: &Report| match heading {
            [0, 0] => LONGEST_LAG,
            _ => distance(&own.spot(), &other.spot(), axis, SPACING + 4) - ahead(other),
        };
        reports[index].orders.lag =
            near.filter(is_on_top).filter(leads).map(lag).sum::<Fixed>().clamp(0, LONGEST_LAG);
    }
}
