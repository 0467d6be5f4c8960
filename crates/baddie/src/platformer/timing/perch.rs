//! Where a body can be among moving parts, and for how long.

use super::{NEVER, Site};
use crate::base::fixed::{Fixed, TILE};
use crate::base::rect::Rect;
use crate::base::stored::stored;
use crate::level::Planes;
use crate::level::machinery::Block;
use crate::platformer::BodyState;
use crate::platformer::graph::Ledge;
use crate::platformer::motor::GRIP;
use crate::platformer::terrain::SpotId;
use crate::{Footing, Intent, Tile};

/// The most places along one deck.
const MOST_PLACES: i32 = 64;
/// The room that it keeps from a hazard while it waits, when it knows exactly where that will be and when it does not.
const ROOM: [Fixed; 2] = [TILE / 16, TILE / 4];
/// It looks for danger on every so many ticks.
const STRIDE: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Perch {
    /// On a spring, it is the moment of being thrown.
    Spot(SpotId),
    /// A block, and one of the places along its top, which are about a tile apart.
    Deck(u16, u8),
    Air,
}
stored!(enum Perch { 0 => Spot(id), 1 => Deck(block, place), 2 => Air });

impl Perch {
    pub fn block(self) -> Option<usize> {
        if let Self::Deck(block, _) = self { Some(block.into()) } else { None }
    }

    pub fn is_ladder(self) -> bool {
        matches!(self, Self::Spot(id) if id.is_ladder())
    }

    /// The place on a deck that is nearest to an x.
    pub fn on(block: usize, deck: Rect, x: Fixed) -> Self {
        let place = i64::from(x - deck.left) * i64::from(places(deck)) / i64::from(deck.right - deck.left);
        Self::Deck(block as u16, place.clamp(0, i64::from(places(deck)) - 1) as u8)
    }
}

pub(super) fn places(deck: Rect) -> i32 {
    ((deck.right - deck.left + TILE / 2) / TILE).clamp(1, MOST_PLACES)
}

impl Site<'_> {
    pub fn rect_of(&self, body: &BodyState) -> Rect {
        self.motor.rect_at(body.x, body.feet)
    }

    pub fn perch_of(&self, body: &BodyState, tick: u64) -> Perch {
        match self.motor.deck_of(self.level, tick, body, GRIP) {
            Some((block, deck)) => Perch::on(block, deck, body.x),
            None => self.graph.terrain.spot_of(body).map_or(Perch::Air, |spot| Perch::Spot(spot.id)),
        }
    }

    /// Where a perch is on a tick, if it is there.
    pub fn ledge(&self, perch: Perch, tick: u64) -> Option<Ledge> {
        match perch {
            Perch::Spot(id) => self.graph.terrain.spot(id).map(Ledge::from),
            Perch::Deck(block, place) => {
                let deck = self.machinery.rect(block.into(), tick)?;
                let along = i64::from(deck.right - deck.left) * (2 * i64::from(place) + 1)
                    / (2 * i64::from(places(deck)));
                Some(Ledge { x: (deck.left + along as Fixed).min(deck.right), ..self.graph.ledge_on(deck) })
            }
            Perch::Air => None,
        }
    }

    /// Whether two perches are one deck, or near each other on one surface or ladder.
    pub fn is_same_ground(&self, one: Perch, other: Perch) -> bool {
        let terrain = &self.graph.terrain;
        match (one, other) {
            (Perch::Spot(one), Perch::Spot(other)) => terrain
                .spot(one)
                .zip(terrain.spot(other))
                .is_some_and(|(one, other)| terrain.leads_to(one, other.piece, 2)),
            _ => one.block().is_some() && one.block() == other.block(),
        }
    }

    /// The height of the spring that a perch is.
    pub fn spring(&self, perch: Perch) -> Option<f32> {
        let Perch::Spot(id) = perch else { return None };
        self.machinery.spring_in(id.cell()).filter(|_| !id.is_ladder())
    }

    /// Whether a body can stay as it is by [holding](Site::hold).
    pub fn is_resting(&self, body: &BodyState) -> bool {
        let ground = &self.graph.table.ground;
        let belt = self.machinery.belt_under(self.rect_of(body), GRIP).unwrap_or(0);
        let is_still = ground.is_instant || (body.vx + belt).abs() <= belt.abs() / 3 + TILE / 2048;
        match body.footing {
            Footing::Ground => belt.abs() < ground.top_speed && is_still,
            Footing::Ladder => true,
            Footing::Air => false,
        }
    }

    /// What keeps a body where it is. On a conveyor that is at an x.
    pub fn hold(&self, body: &BodyState, x: Fixed) -> Intent {
        let ground = &self.graph.table.ground;
        let axis = match self.machinery.belt_under(self.rect_of(body), GRIP) {
            _ if body.footing != Footing::Ground => 0.0,
            Some(belt) if ground.is_proportional => (Intent::axis(-belt, ground.top_speed)
                + ground.toward(x - body.x, body.vx + belt) / 4.0)
                .clamp(-1.0, 1.0),
            // With keys it walks back only once it has been carried some way.
            Some(belt)
                if (body.x - x) * belt.signum()
                    > if body.vx * belt.signum() < 0 { -TILE / 4 } else { TILE / 4 } =>
            {
                -belt.signum() as f32
            }
            _ => ground.halt(body.vx),
        };
        Intent::new(axis, 0.0)
    }

    /// The last tick on which a box that keeps its place on a perch is safe, unless it still is so many ticks on. Also returns
    /// the steps that took.
    pub fn safe_until(&self, rect: Rect, perch: Perch, tick: u64, longest: u64) -> (u64, u32) {
        let deck = perch.block().and_then(|block| Some((block, self.machinery.rect(block, tick)?)));
        let room = ROOM[usize::from(self.is_loose)];
        let way = deck.map_or(rect, |(block, deck)| {
            let bounds = self.machinery.blocks()[block].bounds;
            rect.swept([bounds.left - deck.left, bounds.top - deck.top])
                .swept([bounds.right - deck.right, bounds.bottom - deck.bottom])
        });
        let near = self.machinery.near(way.grown(room));
        let may_meet_tiles =
            deck.is_some() && self.level.any(Planes::FULL.or(Planes::SHAPED).or(Planes::HAZARD), way.cells());
        let others = near.clone().filter(|other| Some(other.0) != perch.block());
        let stays = deck.is_none_or(|(block, _)| self.machinery.blocks()[block].moves());
        if stays && !may_meet_tiles && others.clone().next().is_none() {
            return (NEVER, 1);
        }
        let others = Vec::from_iter(others);
        let is_safe = |then: u64| {
            let Some(rect) = deck.map_or(Some(rect), |(block, deck)| {
                self.machinery
                    .rect(block, then)
                    .map(|now| rect.shifted([now.left - deck.left, now.top - deck.top]))
            }) else {
                return false;
            };
            let meets = |&(index, block): &(usize, &Block)| {
                self.machinery.rect(index, then).is_some_and(|other| match block.tile {
                    // It may turn round between two looks.
                    Tile::Hazard => other.overlaps(rect.grown(room + self.machinery.speed(index) / 2)),
                    Tile::Solid => {
                        other.overlaps(rect.grown(-GRIP).swept([2 * GRIP, 0]).swept([-2 * GRIP, 0]))
                    }
                    // One that comes up through its feet takes it along.
                    _ => {
                        rect.gaps(other)[0] < 0
                            && (GRIP..TILE / 2).contains(&(rect.bottom - other.top))
                            && self.machinery.rect(index, then + 1).is_some_and(|next| next.top < other.top)
                    }
                })
            };
            let collider = self.motor.collider(self.level);
            let x = rect.centre()[0];
            let feet = rect.bottom;
            !others.iter().any(meets)
                && (!may_meet_tiles || collider.fits(x, feet) && !collider.touches_hazard(x, feet))
        };
        // Parts that repeat at different rates may not meet in one lap.
        let laps = near.map(|(_, block)| block.period());
        let length = (laps.clone().max().unwrap_or(0) * if laps.count() > 1 { 4 } else { 1 }).min(longest);
        let danger = (tick + 1..=tick + length + 1).step_by(STRIDE).find(|&then| !is_safe(then));
        let looks = (danger.unwrap_or(tick + length) - tick) as u32 / STRIDE as u32;
        (
            danger.map_or(NEVER, |danger| danger.saturating_sub(STRIDE as u64).max(tick)),
            2 + looks * (1 + others.len() as u32) / 3,
        )
    }
}
