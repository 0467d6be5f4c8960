//! The rules of the `companion`, which each world gives its own legs.
//!
//! - It follows the nearest player of its team, and stays with that one.
//! - It fights an opponent that it sees near that player and can get at, and breaks off when the player has gone on.
//! - It does not stand on the player, or where the player is heading.

use crate::base::fixed::{Fixed, TILE, from_tiles, hypotenuse, ticks};
use crate::base::names::named_enum;
use crate::base::params::params;
use crate::base::rect::Rect;
use crate::base::stored::stored;
use crate::brain::nav_graph::{Place, STRIDE, Scratch, straight, with_scratch};
use crate::draw::{Layer, Shape};
use crate::machine::{Chart, Machine, Transition};
use crate::senses::line_of_sight;
use crate::tactics::attack::is_within;
use crate::tactics::judgement::{Approach, Task};
use crate::tactics::striking::{Arm, Gesture, facing_toward};
use crate::tactics::travel::Travel;
use crate::{AttackParams, Focus, Footing, Observation, Situation, Target};

/// It sets off when the player is this many tiles further than it stops at, so that it does not shuffle.
const SLACK: f32 = 1.0;
/// It stops behind another who has stopped, up to this many tiles further off.
const LONGEST_QUEUE: f32 = 8.0;
/// It gets out of the way of a player who is this near and coming at it.
const LANE: Fixed = 2 * TILE;
/// With no room to make way, it looks again after this many seconds, and it spends no longer than that on getting there.
const RETRY: f32 = 1.5;

named_enum! {
    /// What a companion is doing.
    #[non_exhaustive]
    pub enum CompanionState {
        /// It is near its player, or has none.
        Wait = "wait",
        /// It goes after its player.
        Follow = "follow",
        /// It steps out of its player's way.
        MakeWay = "make-way",
        /// It goes for an opponent, winds up and strikes.
        Fight = "fight",
    }
}

named_enum! {
    pub(crate) enum Cause {
        Opponent = "an opponent is near",
        InTheWay = "in the way",
        LeftBehind = "left behind",
        Near = "near the player",
    }
}

pub(crate) const COMPANION_CHART: Chart<'static, CompanionState, Cause> = Chart::new(
    CompanionState::Wait,
    &[
        Transition::from_any(Cause::Opponent, CompanionState::Fight),
        Transition::from_any(Cause::InTheWay, CompanionState::MakeWay),
        Transition::from_any(Cause::LeftBehind, CompanionState::Follow),
        Transition::from_any(Cause::Near, CompanionState::Wait),
    ],
);

params! {
    /// How a companion follows and fights.
    pub struct EscortParams {
        /// The gap that it leaves between itself and its player. Too low, and it is for ever making way.
        follow_distance: f32 = 1.5, 0.5..=32 "tiles";
        /// It fights opponents within this distance of its player, and breaks off at half as far again. At 0 it never
        /// fights.
        fight_range: f32 = 5.0, 0..=64 "tiles";
        /// The warning before a strike.
        wind_up: f32 = 0.2, 0..=600 "seconds";
    }
    include {
        /// Its strike.
        attack: AttackParams;
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Escort {
    pub machine: Machine<CompanionState, Cause>,
    leader: Focus,
    opponent: Focus,
    pub arm: Arm,
    /// Where it is stepping aside to, and the ticks that are left for that.
    aside: Option<Place>,
    spell: u32,
}
stored!(Escort { machine, leader, opponent, arm, aside, spell });

impl Default for Escort {
    fn default() -> Self {
        let machine = Machine::new(&COMPANION_CHART);
        let focus = Focus::default();
        Self { machine, leader: focus, opponent: focus, arm: Arm::default(), aside: None, spell: 0 }
    }
}

impl Escort {
    pub fn decide(
        &mut self,
        params: &EscortParams,
        situation: &mut Situation<'_>,
        mut travel: Travel<'_>,
    ) -> (Task, Gesture) {
        let level = situation.level;
        let me = situation.me;
        let tick_rate = travel.nav.tick_rate();
        let among = Situation::new(level, me).with_opponents(situation.leaders);
        let leader = self.leader.current(&among).or_else(|| self.leader.pick(&among));
        let opponent = self.choose_opponent(params, situation, &mut travel, leader.as_ref());
        let opponent = travel.judgement.perceive(travel.temper.skill, tick_rate, opponent);
        self.arm.tick(tick_rate, opponent.as_ref());
        self.make_way(situation, &mut travel, leader.filter(|_| opponent.is_none()));

        let slack = if self.machine.state() == CompanionState::Follow { 0.0 } else { SLACK };
        let is_near = leader.is_none_or(|leader| {
            let is_within = |range: f32| is_within(level, &me, &leader, range) && me.footing != Footing::Air;
            is_within(params.follow_distance + slack)
                || is_queueing(situation, &leader) && is_within(params.follow_distance + LONGEST_QUEUE)
        });
        self.machine.step(&COMPANION_CHART, &mut |cause| match cause {
            Cause::Opponent => opponent.is_some(),
            Cause::InTheWay => self.aside.is_some(),
            Cause::LeftBehind => !is_near,
            Cause::Near => true,
        });
        match (self.machine.state(), opponent, leader, self.aside) {
            (CompanionState::Fight, Some(body), ..) => {
                let in_reach = is_within(level, &me, &body, params.attack.attack_range);
                let times = [params.wind_up, params.attack.cooldown].map(|time| ticks(time, tick_rate));
                let strikes = in_reach
                    && !travel.judgement.is_lapsing()
                    && self.arm.wind(situation, (&body, false), times);
                let look = in_reach.then(|| facing_toward(situation, &body, travel.facings));
                (self.arm.close_on(situation, &params.attack, body), Gesture { look, strikes })
            }
            (CompanionState::MakeWay, _, _, Some(place)) => {
                (Task::Go(Target::Cell(place.cell())), Gesture::default())
            }
            (state @ (CompanionState::Follow | CompanionState::Wait), _, Some(body), _) => {
                let gap = from_tiles(0.9 * params.follow_distance);
                let is_near = state == CompanionState::Wait;
                let is_still = is_near && me.velocity == [0; 2];
                let look = is_still.then(|| facing_toward(situation, &body, travel.facings));
                (
                    Task::Approach(Approach { body, gap, is_near, is_opponent: false }),
                    Gesture { look, strikes: false },
                )
            }
            _ => (Task::Go(Target::None), Gesture::default()),
        }
    }

    fn choose_opponent(
        &mut self,
        params: &EscortParams,
        situation: &Situation<'_>,
        travel: &mut Travel<'_>,
        leader: Option<&Observation>,
    ) -> Option<Observation> {
        let level = situation.level;
        let me = &situation.me;
        let ward = leader.unwrap_or(me);
        let range = (params.fight_range * STRIDE as f32) as u32;
        let fought =
            self.opponent.current(situation).filter(|_| self.machine.state() == CompanionState::Fight);
        let is_threat = |other: &Observation| {
            let distance = straight(level, ward.centre(), other.centre());
            let sees = |body: &Observation| line_of_sight(level, body.position(), other.position());
            if fought.is_some_and(|fought| fought.id == other.id) {
                distance < range + range / 2
            } else {
                distance < range && (sees(me) || sees(ward))
            }
        };
        let choice = &mut travel.judgement.choice;
        let opponent = choice.pick(&mut self.opponent, situation, travel.nav, &is_threat)?;
        let is_near_by_road = choice.cost.is_some_and(|cost| cost <= 3 * range + 4 * STRIDE);
        (is_near_by_road || is_within(level, me, &opponent, params.attack.attack_range)).then_some(opponent)
    }

    fn make_way(&mut self, situation: &Situation<'_>, travel: &mut Travel<'_>, leader: Option<Observation>) {
        let level = situation.level;
        let me = &situation.me;
        self.spell = self.spell.saturating_sub(1);
        let Some(leader) = leader else { return self.aside = None };
        if self.aside.is_some() && (self.spell == 0 || travel.is_resting) {
            (self.aside, self.spell) = (None, 0);
        }
        let leader = leader.nearest_to(level, me);
        let is_idle = self.spell == 0
            && self.machine.state() != CompanionState::Follow
            && me.footing == Footing::Ground;
        let Some(here) =
            (is_idle && path_of(&leader, LANE).overlaps(me.rect())).then(|| travel.nav.here()).flatten()
        else {
            return;
        };
        self.spell = ticks(RETRY, travel.nav.tick_rate());
        self.aside = with_scratch(travel.nav, |nav, Scratch { searches: [walk, _], .. }| {
            walk.restart([(here, 0)]);
            walk.walk(nav, 6 * STRIDE).ok()?;
            let is_clear = |place: Place| {
                let rect = me.rect().shifted(level.offset(here.centre(), place.centre()));
                let snapped = rect.shifted([level.offset(me.centre(), here.centre())[0], 0]);
                !path_of(&leader, 6 * LANE).overlaps(snapped)
                    && !leader.rect().grown(TILE / 2).overlaps(snapped)
            };
            walk.reached.iter().map(|step| step.0).find(|&place| nav.is_restful(place) && is_clear(place))
        });
    }

    pub fn draw(
        &self,
        params: &EscortParams,
        situation: &Situation<'_>,
        layer: Layer,
        shapes: &mut Vec<Shape>,
    ) {
        if self.machine.state() == CompanionState::Fight && layer == Layer::Attack {
            self.arm.draw(situation, &params.attack, layer, shapes);
        }
        let among = Situation::new(situation.level, situation.me).with_opponents(situation.leaders);
        if let (Layer::Pack, Some(leader)) = (layer, { self.leader }.current(&among)) {
            shapes.push(Shape::arrow(layer, "follows", situation.me.position(), leader.position()));
        }
    }
}

/// The room that a body takes up, and will if it goes on this far.
fn path_of(body: &Observation, length: Fixed) -> Rect {
    let velocity = if body.footing == Footing::Air { [body.velocity[0], 0] } else { body.velocity };
    let speed = hypotenuse(velocity[0], velocity[1]).max(1);
    body.rect().swept(velocity.map(|part| (i64::from(part) * i64::from(length) / speed) as Fixed))
}

/// Whether it is right behind a top-down ally that is standing nearer to the leader.
fn is_queueing(Situation { level, me, crowd, .. }: &Situation<'_>, leader: &Observation) -> bool {
    let Some((crowd, own)) = crowd.as_deref().and_then(|crowd| Some((crowd, crowd.member(me.id)?))) else {
        return false;
    };
    let distance = |rect: Rect| straight(level, rect.centre(), leader.centre());
    crowd.any(level, me.rect().grown(TILE + TILE / 8), |other| {
        other.collides_with(own.presence, own.team)
            && !other.is_moving()
            && distance(other.body) < distance(me.rect())
    })
}
