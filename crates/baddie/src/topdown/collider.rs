//! What is in a top-down body's way.

use super::paths::Mover;
use crate::base::fixed::{Fixed, TILE, cell_of};
use crate::base::rect::Rect;
use crate::brain::crowd::Member;
use crate::level::Planes;
use crate::{Crowd, Facing, Level, Presence, Tile};

/// A body may be this far into a mover or timed tiles, since `f32` positions are rounded.
pub(super) const GRAZE: Fixed = TILE / 1024;

/// One body's view of the terrain and the other bodies.
#[derive(Clone, Copy)]
pub(super) struct Collider<'a> {
    pub level: &'a Level,
    planes: Planes,
    is_wary: bool,
    sky: i32,
    crowd: Option<&'a Crowd>,
    id: u64,
    presence: Presence,
    team: u16,
}

impl<'a> Collider<'a> {
    /// `presence` serves for a body that is not in the crowd.
    #[inline]
    pub fn new(
        level: &'a Level,
        mover: Mover,
        crowd: Option<&'a Crowd>,
        id: u64,
        presence: Presence,
    ) -> Self {
        let member = crowd.and_then(|crowd| crowd.member(id));
        let (presence, team) = member.map_or((presence, 0), |member| (member.presence, member.team));
        Self {
            level,
            planes: mover.stopped_by(),
            is_wary: false,
            sky: mover.sky(),
            crowd,
            id,
            presence,
            team,
        }
    }

    /// A view with no bodies in it.
    pub fn of_terrain(level: &'a Level, planes: Planes) -> Self {
        Self { level, planes, is_wary: false, sky: 0, crowd: None, id: 0, presence: Presence::Enemy, team: 0 }
    }

    /// The view of a brain, which does not walk into hazards.
    #[inline]
    pub fn wary(self) -> Self {
        Self { planes: self.planes.or(Planes::HAZARD), is_wary: true, ..self }
    }

    /// The view of a brain that would fly off for no reason, if the sky were open to it.
    #[inline]
    pub fn indoors(self) -> Self {
        Self { sky: 0, ..self }
    }

    #[inline]
    pub fn hits_terrain(&self, rect: Rect) -> bool {
        self.level.blocks_under(self.sky, self.planes, rect.cells())
    }

    /// Whether a body here would overlap another that stops it, or the room that one has claimed.
    pub fn is_taken(&self, rect: Rect) -> bool {
        self.any_other(rect, |_| true)
    }

    /// Shows `visit` each body that stops it, but for players, whose claim overlaps a box.
    pub fn for_each_blocker(&self, rect: Rect, mut visit: impl FnMut(&Member)) {
        self.any_other(rect, |other| {
            if other.presence != Presence::Player {
                visit(other);
            }
            false
        });
    }

    /// Whether a body stops this one.
    pub fn minds(&self, other: &Member) -> bool {
        other.id != self.id && other.collides_with(self.presence, self.team)
    }

    /// Whether a whole move can begin.
    #[inline]
    pub fn is_free(&self, from: Rect, by: [Fixed; 2]) -> bool {
        !self.hits_terrain(from.swept(by))
            && !self.any_blocker(from, by, |_| true)
            && (self.level.machinery().is_none() || self.blocks_in(from.swept(by)).next().is_none())
    }

    /// The movers and timed tiles that stop it and will be in a box on the next tick.
    pub fn blocks_in(&self, rect: Rect) -> impl Iterator<Item = Rect> + use<'a> {
        let rect = rect.grown(-GRAZE);
        let is_wary = self.is_wary;
        let stops = move |tile: Tile| tile == Tile::Solid || is_wary && tile == Tile::Hazard;
        self.level.machinery().into_iter().flat_map(move |machinery| {
            let near = machinery.near(rect).filter(move |(_, block)| stops(block.tile));
            near.filter_map(|(index, _)| machinery.rect(index, machinery.tick() + 1))
                .filter(move |it| it.overlaps(rect))
        })
    }

    /// Whether `test` holds for any body that keeps a move from beginning. Players keep none from
    /// beginning, so that an obstacle can walk right up to one.
    #[inline]
    pub fn any_blocker(&self, from: Rect, by: [Fixed; 2], mut test: impl FnMut(&Member) -> bool) -> bool {
        self.any_other(from.swept(by), |other| {
            other.presence != Presence::Player
                && self.in_the_way(from, by, other).is_some_and(|rect| rect.overlaps(from.swept(by)))
                && test(other)
        })
    }

    /// How much of a move along one axis can be made.
    #[inline]
    pub fn room(&self, from: Rect, way: Facing, wanted: Fixed) -> Fixed {
        let mut room = self.room_in_terrain(from, way, wanted);
        if self.level.machinery().is_some() {
            let gaps = self.blocks_in(from.swept(way.times(room))).map(|block| from.gaps(block)[way.axis()]);
            room = gaps.fold(room, Fixed::min).max(0);
        }
        let by = way.times(room);
        self.any_other(from.swept(by), |other| {
            if let Some(rect) = self.in_the_way(from, by, other).filter(|rect| rect.overlaps(from.swept(by)))
            {
                room = room.min(from.gaps(rect)[way.axis()].max(0));
            }
            false
        });
        room
    }

    pub fn room_in_terrain(&self, from: Rect, way: Facing, wanted: Fixed) -> Fixed {
        let (low, high) = from.span(way.axis());
        let mut room =
            if way.sign() > 0 { (cell_of(high - 1) + 1) * TILE - high } else { low - cell_of(low) * TILE };
        while room < wanted && !self.hits_terrain(leading_edge(from, way).shifted(way.times(room + 1))) {
            room += TILE;
        }
        room.min(wanted)
    }

    #[inline]
    fn any_other(&self, rect: Rect, mut test: impl FnMut(&Member) -> bool) -> bool {
        self.crowd.is_some_and(|crowd| crowd.any(self.level, rect, |other| self.minds(other) && test(other)))
    }

    /// The box to keep out of. Bodies that a game has left overlapping may only part, and of two
    /// that would move side by side, the later id waits.
    #[inline]
    fn in_the_way(&self, from: Rect, by: [Fixed; 2], other: &Member) -> Option<Rect> {
        if other.body.overlaps(from) {
            let toward = |axis: usize| {
                i64::from(other.body.centre()[axis] - from.centre()[axis]) * i64::from(by[axis])
            };
            let closing = toward(0) + toward(1);
            return (closing > 0 || closing == 0 && other.id < self.id && other.is_moving())
                .then_some(other.body);
        }
        let claim = other.claim();
        Some(if other.presence == Presence::Player || claim.overlaps(from) { other.body } else { claim })
    }
}

/// The thinnest slice of a box on the side that faces a way.
pub(super) fn leading_edge(rect: Rect, way: Facing) -> Rect {
    match way {
        Facing::Right => Rect { left: rect.right - 1, ..rect },
        Facing::Down => Rect { top: rect.bottom - 1, ..rect },
        Facing::Left => Rect { right: rect.left + 1, ..rect },
        Facing::Up => Rect { bottom: rect.top + 1, ..rect },
    }
}
