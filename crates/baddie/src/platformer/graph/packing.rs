//! Links and scripts in few bytes, since a graph is mostly made of them.
//!
//! Both are stored relative to their own node, so an edit elsewhere in the level leaves them as they are.

use super::gaits::{Cost, NodeId};
use super::link::{Link, Move};
use super::lists::Lists;
use super::script::{Buttons, Phase};
use crate::fixed::{FAR, Fixed};
use crate::stored::{Stored, load_bytes};

const KINDS: [Move; 6] = [Move::Walk, Move::Climb, Move::Jump, Move::AirJump, Move::Fall, Move::Drop];
/// In place of a cost, this says that the next two words hold the offset and the cost.
const LONG: Cost = (1 << 13) - 1;

/// A link as one of its two nodes holds it. Most fit a word: 16 bits of offset, 13 of cost, 3 of kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Edge {
    /// From that node to the other, wrapping.
    pub offset: NodeId,
    pub cost: Cost,
    pub kind: Move,
}

impl Edge {
    pub fn leaving(link: Link) -> Self {
        Self { offset: link.to.wrapping_sub(link.from), cost: link.cost, kind: link.kind }
    }

    #[inline]
    pub fn out_of(self, from: NodeId) -> Link {
        Link { from, to: from.wrapping_add(self.offset), cost: self.cost, kind: self.kind }
    }

    #[inline]
    pub fn into(self, to: NodeId) -> Link {
        Link { from: to.wrapping_sub(self.offset), to, cost: self.cost, kind: self.kind }
    }

    #[inline]
    pub fn pack(self, mut put: impl FnMut(u32)) {
        if i16::try_from(self.offset as i32).is_ok() && self.cost < LONG {
            put(self.offset << 16 | self.cost << 3 | self.kind as u32);
        } else {
            [LONG << 3 | self.kind as u32, self.offset, self.cost].into_iter().for_each(put);
        }
    }

    /// Stops at any word that is not an edge.
    #[inline]
    pub fn unpack(words: &[u32]) -> impl Iterator<Item = Self> + Clone + '_ {
        let mut words = words.iter();
        std::iter::from_fn(move || {
            let word = *words.next()?;
            let kind = *KINDS.get(word as usize & 7)?;
            Some(match word >> 3 & LONG {
                LONG => Self { offset: *words.next()?, cost: *words.next()?, kind },
                cost => Self { offset: (word as i32 >> 16) as NodeId, cost, kind },
            })
        })
    }
}

/// For each of some nodes, the links that reach it, in the order given.
pub(super) fn by_destination(
    links: impl Iterator<Item = Link> + Clone,
    nodes: std::ops::Range<NodeId>,
) -> Lists<u32> {
    let (index, mut lengths) = (|link: Link| (link.to - nodes.start) as usize, vec![0; nodes.len()]);
    links.clone().for_each(|link| Edge::leaving(link).pack(|_| lengths[index(link)] += 1));
    let (mut lists, mut places) = Lists::with_lengths(lengths);
    links.for_each(|link| {
        Edge::leaving(link).pack(|word| {
            lists.items[places[index(link)] as usize] = word;
            places[index(link)] += 1;
        });
    });
    lists
}

/// One flight's part of its node's bytes.
#[derive(Clone, Copy, Default)]
pub(super) struct PackedScript<'a> {
    /// From the spot that it leads to.
    pub aim: Fixed,
    pub grabs: bool,
    phases: &'a [u8],
}

impl<'a> PackedScript<'a> {
    /// Adds a flight that takes off at `x`. With no phases, it shares those of the flight before.
    pub fn pack(aim: Fixed, grabs: bool, phases: &[Phase], x: Fixed, out: &mut Vec<u8>) {
        (i64::from(aim) << 2 | i64::from(grabs) << 1 | i64::from(!phases.is_empty())).save(out);
        if phases.is_empty() {
            return;
        }
        let start = out.len();
        for &Phase { until, buttons, min_x, max_x } in phases {
            let bounds = [(min_x != -FAR).then_some(min_x), (max_x != FAR).then_some(max_x)];
            let head = u32::from(until) << Buttons::COUNT | u32::from(buttons.bits);
            bounds.iter().rfold(head, |bits, bound| bits << 1 | u32::from(bound.is_some())).save(out);
            bounds.into_iter().flatten().for_each(|bound| bound.wrapping_sub(x).save(out));
        }
        // The length goes first, so that a reader can skip them.
        let length = out.len() - start;
        length.save(out);
        let length_bytes = out.len() - start - length;
        out[start..].rotate_right(length_bytes);
    }

    /// A node's flights, in the order of its links.
    pub fn unpack(mut bytes: &'a [u8]) -> impl Iterator<Item = Self> {
        let mut phases: &[u8] = &[];
        std::iter::from_fn(move || {
            let head = i64::load(&mut bytes)?;
            if head & 1 != 0 {
                phases = load_bytes(&mut bytes)?;
            }
            Some(Self { aim: (head >> 2) as Fixed, grabs: head & 2 != 0, phases })
        })
    }

    /// For a take-off at `x`.
    pub fn phases(self, x: Fixed) -> impl Iterator<Item = Phase> + use<'a> {
        let mut bytes = self.phases;
        std::iter::from_fn(move || {
            let bits = u32::load(&mut bytes)?;
            let [has_min, has_max] = [0, 1].map(|bit| bits >> bit & 1 != 0);
            let mut bound = |has: bool, free: Fixed| match has {
                true => Fixed::load(&mut bytes).map(|bound| bound.wrapping_add(x)),
                false => Some(free),
            };
            let (min_x, max_x) = (bound(has_min, -FAR)?, bound(has_max, FAR)?);
            let buttons = Buttons { bits: (bits >> 2 & ((1 << Buttons::COUNT) - 1)) as u8 };
            Some(Phase { until: (bits >> (2 + Buttons::COUNT)) as u16, buttons, min_x, max_x })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    /// As often a few bits long as many.
    fn number(rng: &mut Rng) -> u32 {
        rng.below(u32::MAX) >> rng.below(32)
    }

    #[test]
    fn edges_of_any_size_come_back_whole() {
        let mut rng = Rng::new(1);
        let edges = Vec::from_iter((0..5000).map(|index| {
            let offset = if index % 2 == 0 { number(&mut rng) } else { number(&mut rng).wrapping_neg() };
            Edge { offset, cost: number(&mut rng), kind: KINDS[index % 6] }
        }));
        let mut words = Vec::new();
        edges.iter().for_each(|edge| edge.pack(|word| words.push(word)));
        assert_eq!(Vec::from_iter(Edge::unpack(&words)), edges);
    }

    #[test]
    fn scripts_of_any_length_come_back_whole() {
        let (mut rng, mut bytes, mut written, x) = (Rng::new(2), Vec::new(), Vec::new(), 500_000_000);
        let place = |rng: &mut Rng| (number(rng) as Fixed).clamp(-FAR, FAR) * [1, -1][rng.below(2) as usize];
        let mut phases = Vec::new();
        for index in 0..300 {
            let is_new = index % 3 == 0;
            if is_new {
                phases = Vec::from_iter((0..=rng.below(40)).map(|_| {
                    let buttons = Buttons { bits: rng.below(1 << Buttons::COUNT) as u8 };
                    let (until, min_x, max_x) = (number(&mut rng) as u16, place(&mut rng), place(&mut rng));
                    Phase { until, buttons, min_x, max_x }
                }));
            }
            let (aim, grabs) = (place(&mut rng), rng.below(2) == 0);
            PackedScript::pack(aim, grabs, if is_new { &phases } else { &[] }, x, &mut bytes);
            written.push((aim, grabs, phases.clone()));
        }
        let read = PackedScript::unpack(&bytes).map(|read| (read.aim, read.grabs, read.phases(x).collect()));
        assert_eq!(Vec::from_iter(read), written);
    }
}
