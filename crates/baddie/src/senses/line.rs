//! A straight line, and exactly where it touches a box or a piece of ground.

use std::cmp::Ordering;

use crate::Floor;
use crate::base::fixed::{Fixed, TILE};
use crate::base::rect::Rect;

/// A place on a [`Line`], as a fraction of its step. The denominator is positive.
#[derive(Clone, Copy, Debug)]
pub(super) struct Along(i64, i64);

impl Along {
    const START: Self = Self(0, 1);

    /// This share of a length, rounded toward zero.
    pub fn of(self, length: i64) -> i64 {
        (i128::from(self.0) * i128::from(length) / i128::from(self.1)) as i64
    }
}

impl Ord for Along {
    fn cmp(&self, other: &Self) -> Ordering {
        (i128::from(self.0) * i128::from(other.1)).cmp(&(i128::from(other.0) * i128::from(self.1)))
    }
}

impl PartialOrd for Along {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Along {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Along {}

/// The stretch of a line that touches some matter, and the sides of the line that the matter is on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    pub enter: Along,
    leave: Along,
    sides: [bool; 2],
}

impl Contact {
    /// Matter on both sides at once is what stops a line. On one side only, it is grazed.
    pub fn stops(self) -> bool {
        self.sides == [true; 2]
    }
}

/// A line that does not include its two ends, so one may begin or end on a wall's face.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line {
    pub from: [i64; 2],
    pub step: [i64; 2],
    end: Along,
}

impl Line {
    /// `None` if it has no length.
    pub fn segment(from: [Fixed; 2], offset: [Fixed; 2]) -> Option<Self> {
        let from = from.map(i64::from);
        let step = offset.map(i64::from);
        (step != [0; 2]).then_some(Self { from, step, end: Along(1, 1) })
    }

    /// The same start and direction, with another length.
    pub fn with_length(self, length: i64) -> Option<Self> {
        (length > 0).then(|| Self { end: Along(length, self.step_length()), ..self })
    }

    pub fn ending_at(self, end: Along) -> Self {
        Self { end, ..self }
    }

    pub fn step_length(&self) -> i64 {
        (self.step[0].pow(2) + self.step[1].pow(2)).isqrt()
    }

    pub fn point(&self, along: Along) -> [Fixed; 2] {
        [0, 1].map(|axis| (self.from[axis] + along.of(self.step[axis])) as Fixed)
    }

    /// The axis that it goes furthest along.
    pub fn main_axis(&self) -> usize {
        usize::from(self.step[1].abs() > self.step[0].abs())
    }

    /// The least and greatest coordinates that it reaches on an axis, with a unit to spare.
    pub fn span(&self, axis: usize) -> (i64, i64) {
        let travel = self.end.of(self.step[axis]);
        (self.from[axis] + travel.min(0) - 1, self.from[axis] + travel.max(0) + 1)
    }

    /// Gives a span on the other axis that holds the line between two coordinates on the main one.
    #[inline]
    pub fn span_across(&self) -> impl Fn((i64, i64)) -> (i64, i64) + use<> {
        const SLOPE_BITS: u32 = 30;
        /// Covers the rounding of the slope over the longest line.
        const SLACK: i64 = 4;
        let main = self.main_axis();
        let other = 1 - self.main_axis();
        let from = self.from;
        let slope = (self.step[other] << SLOPE_BITS) / self.step[main];
        move |(low, high)| {
            let [first, second] =
                [low, high].map(|at| from[other] + (((at - from[main]) * slope) >> SLOPE_BITS));
            (first.min(second) - SLACK, first.max(second) + SLACK)
        }
    }

    /// Where it first passes inside a box.
    pub fn enters(&self, rect: Rect) -> Option<Along> {
        let has_inside = rect.left < rect.right && rect.top < rect.bottom;
        let contact = self.contact(rect, None).filter(|contact| has_inside && contact.stops());
        contact.map(|contact| contact.enter)
    }

    /// Where it touches a box, or only the filled part if the box is the cell of a floor.
    pub fn contact(&self, rect: Rect, floor: Option<Floor>) -> Option<Contact> {
        let [x, y] = self.from;
        let [dx, dy] = self.step;
        let [left, right] = [rect.left, rect.right].map(|edge| i64::from(edge) - x);
        let bottom = i64::from(rect.bottom) - y;
        let [top_left, top_right] = [-1, 1].map(|side| {
            floor.map_or(i64::from(rect.top) - y, |floor| bottom - i64::from(floor.height_facing(side)))
        });

        let turns = [(left, top_left), (right, top_right), (left, bottom), (right, bottom)]
            .map(|(corner_x, corner_y)| (dx * corner_y).cmp(&(dy * corner_x)));
        let sides = [Ordering::Less, Ordering::Greater].map(|side| turns.contains(&side));

        // A point `t` steps along is within an edge while `room + t × rate` is not negative.
        let run = i64::from(TILE);
        let drop = top_right - top_left;
        let edges =
            [(-left, dx), (right, -dx), (bottom, -dy), (drop * left - run * top_left, run * dy - drop * dx)];
        let mut enter = Along::START;
        let mut leave = self.end;
        for (room, rate) in edges {
            match rate.cmp(&0) {
                Ordering::Greater => enter = enter.max(Along(-room, rate)),
                Ordering::Less => leave = leave.min(Along(room, -rate)),
                Ordering::Equal if room < 0 => return None,
                Ordering::Equal => {}
            }
        }
        self.between_ends(Contact { enter, leave, sides })
    }

    /// The stretch on which it touches both at once.
    pub fn shared(&self, first: Contact, second: Contact) -> Option<Contact> {
        self.between_ends(Contact {
            enter: first.enter.max(second.enter),
            leave: first.leave.min(second.leave),
            sides: [0, 1].map(|side| first.sides[side] || second.sides[side]),
        })
    }

    fn between_ends(&self, contact: Contact) -> Option<Contact> {
        let Contact { enter, leave, .. } = contact;
        (enter <= leave && leave > Along::START && enter < self.end).then_some(contact)
    }
}
