//! Guesses when a move could work, and in which styles.

use super::manoeuvre::Style;
use super::tree::Node;
use super::{Manoeuvre, Perch, Site};
use crate::base::fixed::{Fixed, TILE, to_tiles};
use crate::platformer::graph::Ledge;
use crate::{Footing, Tile};

/// The styles of a flight, the calmest first.
const FLIGHTS: [Style; 9] = [
    Style::Walk,
    Style::Drop,
    Style::Leap,
    Style::Rush,
    Style::Hop,
    Style::RunUp,
    Style::Jump,
    Style::Round,
    Style::Double,
];
/// The ticks until it looks again at a way that is shut.
const SOON: u64 = 3;

impl Site<'_> {
    /// Where a node's body is on a later tick. Its span is as far as it would run before it jumped.
    fn take_off(&self, node: &Node, tick: u64) -> Option<Ledge> {
        let body = &node.state.body;
        let own = Ledge { span: [body.x; 2], x: body.x, feet: body.feet };
        match node.perch {
            _ if body.footing != Footing::Ground => Some(own),
            Perch::Spot(id) => {
                let terrain = &self.graph.terrain;
                let run = self.graph.table.ground.run_up().min(6.0) as usize + 1;
                let spot = terrain.spot(id)?;
                let end = |way: i32| Some(terrain.end(spot, way, run)).filter(|end| end.next(way).is_none());
                Some(Ledge {
                    span: [
                        end(-1).map_or(body.x, |end| end.span[0]),
                        end(1).map_or(body.x, |end| end.span[1]),
                    ],
                    ..own
                })
            }
            perch => {
                let then = self.ledge(perch, node.tick)?;
                let now = self.ledge(perch, tick)?;
                Some(Ledge { x: body.x + now.x - then.x, ..now })
            }
        }
    }

    /// How much higher a body that is in the air will get.
    pub(super) fn thrown(&self, node: &Node) -> Option<f32> {
        let speed = to_tiles(-node.state.body.vy).max(0.0);
        let rise = self
            .spring(node.perch)
            .unwrap_or(speed * speed / (2.0 * self.graph.table.fall.gravity).max(1e-5));
        (node.state.body.footing == Footing::Air).then_some(rise)
    }

    /// A flight from a node that sets off on a tick, in its first style, or else the ticks until it is worth asking again.
    pub(super) fn flight(
        &self,
        node: &Node,
        (to, is_anywhere): (Perch, bool),
        depart: u64,
    ) -> Result<Manoeuvre, u64> {
        let from = self.take_off(node, depart).ok_or(SOON)?;
        let thrown = self.thrown(node);
        let closing: Fixed = [node.perch, to]
            .into_iter()
            .filter_map(Perch::block)
            .map(|block| self.machinery.speed(block))
            .sum();
        let is_timed = [node.perch, to]
            .into_iter()
            .filter_map(Perch::block)
            .any(|block| !self.machinery.blocks()[block].moves());
        let wait = |apart: Fixed| match closing {
            0 if !is_timed => u64::MAX,
            0 => 8 * SOON,
            _ => ((apart - 40 * closing) / closing).max(2) as u64,
        };
        let at = |ticks: f32| {
            let tick = depart + ticks as u64;
            let perch = match to.block().filter(|_| is_anywhere) {
                Some(block) => Perch::on(block, self.machinery.rect(block, tick)?, from.x),
                None => to,
            };
            let ledge = self.ledge(perch, tick)?;
            let is_narrow = !is_anywhere && perch.block().is_some();
            Some((
                perch,
                if is_narrow {
                    Ledge { span: [ledge.x - TILE / 2, ledge.x + TILE / 2], ..ledge }
                } else {
                    ledge
                },
            ))
        };
        // It is not known where the end will be until it is known how long the flight takes.
        let usual = 2.0 * self.graph.table.jump.ticks;
        let guess = [0.0, usual]
            .into_iter()
            .filter_map(at)
            .find_map(|(_, ledge)| self.graph.flight(&from, &ledge, thrown).ok());
        let (to, ledge) = at(guess.unwrap_or(usual)).ok_or(SOON)?;
        let ticks = self.graph.flight(&from, &ledge, thrown).map_err(wait)?;
        if !self.graph.is_open_between(&from, &ledge, thrown) {
            return Err(wait(0).saturating_add(SOON));
        }
        let first = Manoeuvre { to, style: Style::Fly, ticks: ticks.min(4000.0) as u32 + 1 };
        if thrown.is_some() { Ok(first) } else { self.next_style(node, first, depart).ok_or(wait(0)) }
    }

    /// The next style to try for a flight that has failed in one, or the first after [`Style::Fly`].
    pub(super) fn next_style(&self, node: &Node, last: Manoeuvre, depart: u64) -> Option<Manoeuvre> {
        let table = &self.graph.table;
        let from = self.take_off(node, depart)?;
        let to = self.ledge(last.to, depart + u64::from(last.ticks))?;
        let up = to_tiles(from.feet - to.feet);
        let gap = to_tiles(from.gap(&to));
        let is_near = self
            .graph
            .flight(&Ledge { span: [from.x - TILE / 4, from.x + TILE / 4], ..from }, &to, None)
            .is_ok();
        let has_ladder = node.perch.is_ladder() || last.to.is_ladder();
        let is_one_way = || match node.perch {
            Perch::Deck(block, _) => self.machinery.blocks()[usize::from(block)].tile == Tile::OneWay,
            Perch::Spot(id) => id.is_ladder() || !self.level.tile(id.cell().plus([0, 1])).fills_cell(),
            Perch::Air => false,
        };
        let jumps = table.jump.height > 0.0;
        let applies = |style: &Style| match style {
            Style::Walk => {
                has_ladder && gap < 0.5 && up < 1.5
                    || up < 0.1 && gap <= (table.fall.ticks(-up, 0.0) + 1.0) * table.air_speed + 0.2
            }
            Style::Drop => up < -0.5 && (table.drops || node.perch.is_ladder()) && is_near && is_one_way(),
            Style::Leap => jumps && is_near && !table.air.is_instant && gap > 1.0,
            Style::Rush => {
                jumps
                    && (from.span[0] < from.x || from.x < from.span[1])
                    && !table.air.is_instant
                    && gap > 1.0
            }
            Style::Hop => jumps && is_near,
            Style::RunUp => {
                jumps && (from.span[0] < from.x || from.x < from.span[1]) && (gap > 0.0 || up != 0.0)
            }
            Style::Jump => jumps && is_near && table.lowest_jump < table.jump.height,
            Style::Round => jumps && up > 0.0 && gap < 1.0 && is_near,
            _ => table.air_jumps > 0,
        };
        let rest = FLIGHTS
            .iter()
            .skip(FLIGHTS.iter().position(|&style| style == last.style).map_or(0, |index| index + 1));
        let style = rest.copied().find(applies).filter(|_| node.state.body.footing != Footing::Air)?;
        Some(Manoeuvre { style, ..last })
    }
}
