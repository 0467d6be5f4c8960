//! What a guard knows: by its own senses, and from the calls of its pack.

use super::{DutyParams, GuardState, Watch};
use crate::base::fixed::{Fixed, from_tiles, ticks};
use crate::brain::pack::Alert;
use crate::draw::{Layer, Shape};
use crate::senses::{Ear, SenseParams, sees};
use crate::tactics::attack::is_within;
use crate::tactics::judgement::reaction_time;
use crate::tactics::travel::Travel;
use crate::{Noise, Observation, Situation, Vec2};

/// After a change of target it has no eyes for others for so many seconds, unless they are within so many tiles. It would
/// otherwise go to and fro between two that it sees by turns.
const LOYALTY: f32 = 4.0;
const AT_HAND: f32 = 1.0;

impl Watch {
    /// The opponent that it sees, and the place of a noise or an alert.
    pub(super) fn sense(
        &mut self,
        params: &DutyParams,
        situation: &mut Situation<'_>,
        travel: &mut Travel<'_>,
    ) -> (Option<Observation>, Option<[Fixed; 2]>) {
        let senses = self.senses_now(params, travel.temper.skill);
        let is_chasing = matches!(self.machine.state(), GuardState::Follow | GuardState::Attack);
        self.loyalty = self.loyalty.saturating_sub(1);
        let before = self.focus.current(situation).map(|body| body.id);
        let chosen = ((is_chasing || self.loyalty > 0) && situation.opponents.len() > 1).then(|| {
            let may_choose = |other: &Observation| {
                self.loyalty == 0
                    || before.is_none_or(|id| id == other.id)
                    || is_within(situation.level, &situation.me, other, AT_HAND)
            };
            let is_seen = |other: &Observation| may_choose(other) && sees(&senses, situation, other);
            let mut focus = self.focus;
            travel.judgement.choice.pick(&mut focus, situation, travel.nav, &is_seen)
        });
        let saw = self.senses.seen().is_some();
        let opponents = chosen.as_ref().map_or(situation.opponents, Option::as_slice);
        let tick_rate = travel.nav.tick_rate();
        let among = situation.reborrow().with_opponents(opponents);
        self.senses.update_within(&senses, &among, tick_rate, travel.nav.cell_budget());
        let seen = self.senses.seen();
        let me = situation.me.position();
        if let Some(body) = chosen.flatten().or(seen).as_ref() {
            if before.is_some_and(|id| id != body.id) {
                self.loyalty = ticks(LOYALTY, tick_rate);
            }
            self.focus.set(Some(body));
        }
        let heard = self.senses.heard().map(|point| [point.x, point.y].map(from_tiles));
        let Some(pack) = situation.pack.as_deref_mut().filter(|_| travel.temper.pack) else {
            return (seen, heard);
        };
        if let Some(body) = seen.filter(|_| params.alert_range > 0.0 && (!saw || pack.is_calling_roll())) {
            let place = situation.level.wrapped_point(body.centre());
            pack.raise(Alert { call: Noise::new(me, params.alert_range), place });
        }
        let at = [me.x, me.y].map(from_tiles);
        let mut ear =
            Ear { level: situation.level, at, hearing: senses.hearing, budget: travel.nav.cell_budget() };
        let listens = seen.is_none() && self.machine.state() != GuardState::Flee;
        let carries = |&&Alert { call, place: [x, y] }: &&Alert| {
            let mut put_off = || self.senses.put_off(Noise { about: Some(Vec2::from_fixed(x, y)), ..call });
            ear.hears(&call).inspect_err(|_| put_off()) == Ok(true)
        };
        let alerted = listens.then(|| pack.alerts().iter().find(carries)).flatten();
        (seen, alerted.map(|alert| alert.place).or(heard))
    }

    pub(super) fn senses_now(&self, params: &DutyParams, skill: f32) -> SenseParams {
        let is_roused = !matches!(self.machine.state(), GuardState::Patrol | GuardState::Search);
        SenseParams {
            sight_angle: if is_roused { 360.0 } else { params.senses.sight_angle },
            reaction_time: params.senses.reaction_time + reaction_time(skill),
            ..params.senses.clone()
        }
    }

    /// A diamond as far as its call would carry in the open.
    pub(super) fn draw_alert(&self, params: &DutyParams, situation: &Situation<'_>, shapes: &mut Vec<Shape>) {
        let Vec2 { x, y } = situation.me.position();
        let range = params.alert_range;
        if range > 0.0 && self.senses.seen().is_some() {
            let corners = [(range, 0.0), (0.0, range), (-range, 0.0), (0.0, -range), (range, 0.0)];
            shapes.push(Shape::line(
                Layer::Pack,
                "alert",
                corners.map(|(dx, dy)| Vec2::new(x + dx, y + dy)).to_vec(),
            ));
        }
    }
}
