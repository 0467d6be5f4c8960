//! Where every body is, filed by place, so that "who is here?" does not cost a look at everyone.

mod lanes;

use super::right_of_way::{Lane, Rank};
use crate::base::fixed::{Fixed, TILE};
use crate::base::random::scramble;
use crate::base::rect::Rect;
use crate::base::stored::{Stored, save_list, stored};
use crate::{Level, Observation};
use lanes::Lanes;

/// Bodies are filed by their centres in squares of this size.
const SQUARE: Fixed = 2 * TILE;
const END: u32 = u32::MAX;

/// What a body in a [`Crowd`] gets in the way of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Presence {
    /// Stops and is stopped by obstacles only.
    Player,
    /// Stops other enemies, sight and shots.
    Enemy,
    /// An enemy that passes through other ghosts.
    Ghost,
    /// An enemy that stops players too.
    Obstacle,
}
stored!(enum Presence { 0 => Player, 1 => Enemy, 2 => Ghost, 3 => Obstacle });

impl Presence {
    /// Whether two bodies keep out of each other. It is the same both ways.
    #[inline]
    pub(crate) fn collides_with(self, other: Self) -> bool {
        match (self, other) {
            (Self::Player, other) | (other, Self::Player) => other == Self::Obstacle,
            (Self::Ghost, Self::Ghost) => false,
            _ => true,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Member {
    pub id: u64,
    pub presence: Presence,
    pub body: Rect,
    /// The rest of a move that it has begun. Others keep out of its way.
    pub ahead: [Fixed; 2],
    /// Only those who can give way have one.
    pub rank: Option<Rank>,
    /// Bodies of different teams pass through each other, as players and enemies do, unless one is an obstacle.
    pub team: u16,
    /// Per second.
    pub velocity: [Fixed; 2],
    /// The next member in the same list.
    next: u32,
    /// The slot of the lane that it has posted.
    lane: Option<u32>,
    /// One that has left keeps its place for a while, so that the others need not be filed again.
    has_left: bool,
}
stored!(Member {
    id, presence, body, ahead, rank,
} added "member" { team, velocity } skip { next, lane, has_left } if |member| member.ahead.iter().all(|part| part.unsigned_abs() < 1 << 28));

impl Member {
    /// Whether it and a body of this presence and team keep out of each other.
    #[inline]
    pub fn collides_with(&self, presence: Presence, team: u16) -> bool {
        self.presence.collides_with(presence)
            && (self.team == team || self.presence == Presence::Obstacle || presence == Presence::Obstacle)
    }

    #[inline]
    pub fn is_moving(&self) -> bool {
        self.ahead != [0; 2]
    }

    /// Its box and the room that it is moving into.
    #[inline]
    pub fn claim(&self) -> Rect {
        self.body.swept(self.ahead)
    }
}

/// The top-down bodies of one level. Lend it to their brains, and they keep out of each other's
/// way and cannot see through each other.
///
/// Give each body its own [id](Observation::with_id), and [`set`](Crowd::set) it after each move.
#[derive(Clone, Debug, Default)]
pub struct Crowd {
    /// In order of id.
    members: Vec<Member>,
    /// The first member of each list. A square's hash picks its list.
    lists: Vec<u32>,
    /// No claim reaches further than this from its owner's centre.
    reach: Fixed,
    /// How many of the members have left.
    departures: usize,
    lanes: Lanes,
    /// How often an enemy has moved or left.
    moves: u64,
}

impl Crowd {
    /// Nobody.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a body, or moves the one with the same id.
    pub fn set(&mut self, body: &Observation, presence: Presence) {
        let rect = body.rect();
        let index = self.index(body.id).unwrap_or_else(|| self.add(body.id, presence, rect));
        let Member { body: old, ahead, .. } = self.members[index];
        self.moves += u64::from(old != rect && presence != Presence::Player);
        let moves_list = self.list_of(old.centre()) != self.list_of(rect.centre());
        if moves_list {
            self.unfile(index);
        }
        // A move along the claim uses some of it up, and any other move ends it.
        let left = [0, 1].map(|axis| ahead[axis] - (rect.centre()[axis] - old.centre()[axis]));
        let on_course = [0, 1].map(|axis| (ahead[axis].min(0)..=ahead[axis].max(0)).contains(&left[axis]));
        let member = &mut self.members[index];
        (member.presence, member.body, member.velocity) = (presence, rect, body.velocity);
        if moves_list {
            self.file(index);
        }
        self.claim_at(index, if on_course == [true; 2] { left } else { [0; 2] });
    }

    /// Puts a body that is in it on a team; all start on 0. Bodies of different teams pass through each other, so that
    /// they can touch, unless one is an [obstacle](Presence::Obstacle).
    pub fn set_team(&mut self, id: u64, team: u16) {
        if let Some(index) = self.index(id) {
            self.members[index].team = team;
        }
    }

    /// Takes out the body with this id, if there is one.
    pub fn remove(&mut self, id: u64) {
        if let Some(index) = self.index(id) {
            self.post(index, None);
            self.unfile(index);
            self.members[index].has_left = true;
            self.departures += 1;
            self.moves += 1;
            if 2 * self.departures > self.members.len() {
                self.file_all();
            }
        }
    }

    pub(crate) fn member(&self, id: u64) -> Option<&Member> {
        self.index(id).map(|index| &self.members[index])
    }

    pub(crate) fn lane_of(&self, id: u64) -> Option<&Lane> {
        Some(self.lanes.get(self.member(id)?.lane?))
    }

    /// Whether `test` holds for any lane that may [meet](Lane::meets) a box. The order is arbitrary, and one may be shown twice.
    #[inline]
    pub(crate) fn any_lane_near(&self, level: &Level, rect: Rect, test: impl FnMut(&Lane) -> bool) -> bool {
        self.lanes.any_near(level, rect, test)
    }

    /// It stays the same while no enemy moves.
    pub(crate) fn moves(&self) -> u64 {
        self.moves
    }

    /// Sets a member's rank, and posts or withdraws its lane.
    pub(crate) fn announce(&mut self, rank: Rank, lane: Option<Lane>) {
        if let Some(index) = self.index(rank.id) {
            self.members[index].rank = Some(rank);
            self.post(index, lane);
        }
    }

    /// Reserves the room for a move, in place of any earlier claim.
    pub(crate) fn claim(&mut self, id: u64, ahead: [Fixed; 2]) {
        if let Some(index) = self.index(id) {
            self.claim_at(index, ahead);
        }
    }

    /// Whether `test` holds for any member whose claim overlaps `rect`. Across a joined edge, it is
    /// shown a copy moved to where `rect` is. The order is arbitrary, and one may be shown twice.
    #[inline]
    pub(crate) fn any(&self, level: &Level, rect: Rect, mut test: impl FnMut(&Member) -> bool) -> bool {
        let search = rect.grown(self.reach);
        let shifts = |axis: usize| {
            let side = level.sides()[axis] * TILE;
            let (low, high) = search.span(axis);
            let joined = level.wrap().joins(axis);
            (-i32::from(joined && low < 0)..=i32::from(joined && high > side)).map(move |copy| copy * side)
        };
        shifts(0).any(|dx| {
            shifts(1).any(|dy| {
                self.any_centred_in(search.shifted([-dx, -dy]), |member| {
                    member.claim().shifted([dx, dy]).overlaps(rect)
                        && test(&Member { body: member.body.shifted([dx, dy]), ..*member })
                })
            })
        })
    }

    /// Shows `visit` each member that [`Crowd::any`] would test.
    #[inline]
    pub(crate) fn for_each(&self, level: &Level, rect: Rect, mut visit: impl FnMut(&Member)) {
        self.any(level, rect, |member| {
            visit(member);
            false
        });
    }

    #[inline]
    fn any_centred_in(&self, search: Rect, mut test: impl FnMut(&Member) -> bool) -> bool {
        let [columns, rows] = [0, 1].map(|axis| {
            let (low, high) = search.span(axis);
            low.div_euclid(SQUARE)..high.div_euclid(SQUARE) + 1
        });
        if columns.len() * rows.len() >= self.members.len() {
            return self.members.iter().filter(|member| !member.has_left).any(test);
        }
        for row in rows {
            for column in columns.clone() {
                let mut next = self.lists[self.list_of([column * SQUARE, row * SQUARE])];
                while let Some(member) = self.members.get(next as usize) {
                    if test(member) {
                        return true;
                    }
                    next = member.next;
                }
            }
        }
        false
    }

    fn claim_at(&mut self, index: usize, ahead: [Fixed; 2]) {
        let Member { body, .. } = self.members[index];
        self.members[index].ahead = ahead;
        let halves = [body.right - body.left, body.bottom - body.top].map(|size| size / 2 + 1);
        self.reach = self.reach.max(halves[0] + ahead[0].abs()).max(halves[1] + ahead[1].abs());
    }

    fn add(&mut self, id: u64, presence: Presence, body: Rect) -> usize {
        let member = Member {
            id,
            presence,
            body,
            ahead: [0; 2],
            rank: None,
            team: 0,
            velocity: [0; 2],
            next: END,
            lane: None,
            has_left: false,
        };
        match self.place_of(id) {
            Ok(index) => {
                self.members[index] = member;
                self.departures -= 1;
                self.file(index);
            }
            Err(index) if index == self.members.len() && 2 * index < self.lists.len() => {
                self.members.push(member);
                self.file(index);
            }
            Err(index) => {
                self.members.insert(index, member);
                self.file_all();
            }
        }
        self.members.partition_point(|member| member.id < id)
    }

    fn post(&mut self, index: usize, lane: Option<Lane>) {
        let slot = &mut self.members[index].lane;
        slot.take().into_iter().for_each(|slot| self.lanes.remove(slot));
        *slot = lane.map(|lane| self.lanes.add(lane));
    }

    #[inline]
    fn index(&self, id: u64) -> Option<usize> {
        self.place_of(id).ok().filter(|&index| !self.members[index].has_left)
    }

    /// Ids mostly run on from the first or up to the last with no gaps, which spares a search.
    #[inline]
    fn place_of(&self, id: u64) -> Result<usize, usize> {
        let [Some(first), Some(last)] = [self.members.first(), self.members.last()] else { return Err(0) };
        let guesses =
            [id.wrapping_sub(first.id), id.wrapping_sub(last.id).wrapping_add(self.members.len() as u64 - 1)];
        let is_right = |&guess: &usize| self.members.get(guess).is_some_and(|member| member.id == id);
        let guess = guesses.into_iter().map(|guess| guess as usize).find(is_right);
        guess.map_or_else(|| self.members.binary_search_by_key(&id, |member| member.id), Ok)
    }

    #[inline]
    fn list_of(&self, point: [Fixed; 2]) -> usize {
        let [column, row] = point.map(|at| u64::from(at.div_euclid(SQUARE) as u32));
        (scramble(row).wrapping_add(column) & (self.lists.len() as u64 - 1)) as usize
    }

    fn file(&mut self, index: usize) {
        let list = self.list_of(self.members[index].body.centre());
        self.members[index].next = std::mem::replace(&mut self.lists[list], index as u32);
    }

    fn unfile(&mut self, index: usize) {
        let list = self.list_of(self.members[index].body.centre());
        let after = self.members[index].next;
        if self.lists[list] as usize == index {
            return self.lists[list] = after;
        }
        let mut before = self.lists[list] as usize;
        while self.members[before].next as usize != index {
            before = self.members[before].next as usize;
        }
        self.members[before].next = after;
    }

    fn file_all(&mut self) {
        self.members.retain(|member| !member.has_left);
        self.departures = 0;
        self.lists.clear();
        self.lists.resize((4 * self.members.len()).next_power_of_two(), END);
        (0..self.members.len()).for_each(|index| self.file(index));
    }
}

impl Stored for Crowd {
    fn save(&self, out: &mut Vec<u8>) {
        let Self { members, lanes, moves, lists: _, reach: _, departures: _ } = self;
        save_list(members.iter().filter(|member| !member.has_left), out);
        save_list(members.iter().filter_map(|member| member.lane).map(|slot| lanes.get(slot)), out);
        moves.save(out);
    }

    fn load(input: &mut &[u8]) -> Option<Self> {
        let (members, lanes, moves): (_, Vec<Lane>, _) = Stored::load(input)?;
        let mut crowd = Self { members, moves, ..Self::default() };
        crowd.file_all();
        (0..crowd.members.len()).for_each(|index| crowd.claim_at(index, crowd.members[index].ahead));
        for lane in lanes {
            crowd.post(crowd.index(lane.owner)?, Some(lane));
        }
        crowd.members.is_sorted_by(|a, b| a.id < b.id).then_some(crowd)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;
    use crate::{Rng, Wrap};

    #[test]
    fn a_search_finds_whom_a_look_at_everyone_does() {
        let mut rng = Rng::new(5);
        for &wrap in Wrap::ALL {
            let mut level = Level::new(60, 40).unwrap();
            level.set_wrap(wrap);
            let mut crowd = Crowd::new();
            let mut everyone = BTreeMap::new();
            for round in 0..3000 {
                let mut random = || {
                    let size = [0.2 + 2.0 * rng.unit(), 0.2 + 2.0 * rng.unit()];
                    Observation::new([60.0 * rng.unit(), 40.0 * rng.unit()], size)
                        .with_id(rng.below(300).into())
                };
                let moved = random();
                let removed = random().id;
                let probe = random();
                crowd.set(&moved, Presence::Enemy);
                everyone.insert(moved.id, moved);
                if removed % 5 == 0 || round % 1000 > 800 {
                    crowd.remove(removed);
                    everyone.remove(&removed);
                }
                let mut found = BTreeSet::new();
                crowd.for_each(&level, probe.rect(), |member| found.extend([member.id]));
                let slow = everyone.values().filter(|body| body.nearest_to(&level, &probe).overlaps(&probe));
                assert_eq!(found, slow.map(|body| body.id).collect());
            }
        }
    }
}
