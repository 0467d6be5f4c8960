//! Where to run from some threats, which are taken to move like the one who runs.
//!
//! They race outward. The places that the runner gets to first are its territory, and those of them that the threats need
//! longest to reach are its refuges. To tell a dead end from a loop, it plays the best few a move further: the threats
//! follow it, close in on the refuge, and the race is run again from there.

mod race;

use std::cmp::Reverse;

use crate::base::random::scramble;
use crate::base::stored::stored;
use crate::brain::nav_graph::{Cost, NavGraph, Place, STRIDE, Scratch, Unfinished, straight, with_scratch};
use crate::draw::{Layer, Shape};
use crate::{Cell, Footing, Observation, Situation, Vec2};
use race::{CLOSE, Refuge, SECOND_HORIZON, Threats, find_summits, is_first, play_on, race, territory};

/// It minds only the nearest few threats, and plays on from only the best few refuges.
const MOST_THREATS: usize = 6;
const MOST_REFUGES: usize = 4;
/// Refuges that are nearer together count as one.
const APART: Cost = 4 * STRIDE;

/// A lead in the second race is worth this many times one in the first, so that a small loop beats a long dead end.
const WAY_ON: Cost = 6;
/// After turning round, it does not turn again for so many choices, unless a threat is close.
const RESOLVE: u8 = 6;
/// It chooses this often in a second.
const CHOICES: u32 = 4;

/// The place that one body is running to.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Escape {
    /// Its own cell when it last chose, and a hash of the threats' places and the level.
    chosen_for: Option<(Cell, u64)>,
    refuge: Option<Cell>,
    /// A place on the safe way there. The shortest might lead past a threat.
    next: Option<Place>,
    /// The ticks until it chooses again.
    wait: u32,
    is_cornered: bool,
    /// The choices that are left before it may lightly turn round again.
    resolve: u8,
}
stored!(Escape { chosen_for, refuge } added "escape" { next, wait, is_cornered, resolve });

/// The refuge that is chosen, and whether there is no way on from it.
type Choice = (Refuge, bool);

impl Escape {
    /// The safe distance of one who is wounded.
    pub const FAR: Cost = 20 * STRIDE;

    /// Whether it is at the best place that it has, and that is a dead end.
    pub fn is_cornered(&self) -> bool {
        self.is_cornered
    }

    /// The place to head for on this tick. It sets off when a threat is within `safe`, and stops at half as far again.
    pub fn update(
        &mut self,
        situation: &Situation<'_>,
        nav: &mut dyn NavGraph,
        threats: &[Observation],
        safe: Cost,
    ) -> Option<Place> {
        self.wait = self.wait.saturating_sub(1);
        if self.wait > 0 || situation.me.footing == Footing::Air {
            return self.next;
        }
        let Some(here) = nav.here() else { return self.next };
        let horizon = horizon_of(safe);
        let threats = nearest(situation, nav, threats, horizon);
        let places =
            threats.iter().flatten().map(|&(place, cost)| u64::from(place.bits) << 32 | u64::from(cost));
        let key = Some((here.cell(), places.fold(nav.stamp(), |hash, place| scramble(hash ^ place))));
        let wait = nav.tick_rate() / CHOICES;
        if self.chosen_for == key && self.next.is_some() && self.resolve == 0 {
            return self.next;
        }
        if let Some((nearest, _)) = threats[0].filter(|_| nav.admit().is_err()) {
            // Until its turn comes it keeps its way or stands, as a guess might have to be taken back.
            let is_close = straight(situation.level, here.centre(), nearest.centre()) <= 2 * CLOSE;
            return self.next.or_else(|| is_close.then(|| away(situation, nav, here, nearest))?);
        }
        let alarm = if self.next.is_some() { horizon } else { safe };
        let choice = with_scratch(nav, |nav, scratch| {
            self.choose(situation, nav, scratch, (here, &threats), [alarm, horizon])
        });
        if let Ok(choice) = choice {
            *self = Self {
                chosen_for: key,
                refuge: choice.map(|(refuge, _)| refuge.place.cell()),
                next: choice.map(|(refuge, _)| refuge.next),
                wait,
                is_cornered: choice.is_some_and(|(refuge, is_dead_end)| is_dead_end && refuge.place == here),
                resolve: if choice.is_some_and(|(refuge, _)| refuge.turns_back) {
                    RESOLVE
                } else {
                    self.resolve.saturating_sub(1)
                },
            };
        }
        self.next.or_else(|| choice.is_err().then(|| away(situation, nav, here, threats[0]?.0))?)
    }

    fn choose(
        &self,
        situation: &Situation<'_>,
        nav: &mut dyn NavGraph,
        Scratch { searches, path, edges }: &mut Scratch,
        (here, threats): (Place, &Threats),
        [alarm, horizon]: [Cost; 2],
    ) -> Result<Option<Choice>, Unfinished> {
        if threats[0].is_none() {
            return Ok(None);
        }
        nav.survey()?;
        race(nav, searches, (here, threats), horizon)?;
        let [theirs, mine] = &*searches;
        let danger = theirs.cost(here);
        if danger >= alarm {
            return Ok(None);
        }
        // At a junction two ways can each look better from the other, so it leaves a safe one only for one that is far better.
        let way = self.refuge.zip(self.next).filter(|&(_, next)| {
            (CLOSE..Cost::MAX).contains(&mine.cost(next)) && is_first(theirs, here, (next, mine.cost(next)))
        });
        let way = way.map(|(refuge, next)| Refuge::at(Place::new(refuge, false), next));
        let ahead = (nav.cost_per_second() * 6 / 5).max(3 * STRIDE);
        find_summits(nav, searches, (here, horizon), (path, edges))?;
        let mut options = [None; MOST_REFUGES];
        for index in 0..MOST_REFUGES {
            let is_new = |place: Place| {
                let mut earlier = options.iter().flatten();
                earlier.all(|other: &Refuge| {
                    straight(situation.level, other.place.centre(), place.centre()) >= APART
                })
            };
            let best =
                path.iter().copied().filter(|&(place, _)| is_new(place)).max_by_key(|&(place, cost)| {
                    (theirs.cost(place).min(horizon), nav.is_restful(place), Reverse(cost), place)
                });
            options[index] = best.map(|(place, cost)| {
                let on_the_way = |limit: Cost| {
                    mine.chain(place)
                        .take_while(|&(_, cost)| cost >= limit)
                        .last()
                        .map_or(place, |step| step.0)
                };
                let [dx, dy] = situation.level.offset(here.centre(), on_the_way(STRIDE).centre());
                let [vx, vy] = heading(&situation.me);
                let turns_back = i64::from(dx) * vx + i64::from(dy) * vy < 0;
                Refuge {
                    place,
                    cost,
                    lead: theirs.cost(place).min(horizon),
                    early: on_the_way(cost / 4),
                    next: on_the_way(ahead),
                    turns_back,
                }
            });
        }
        let [_, mine] = &*searches;
        // The refuge that its way leads on to.
        let onward = way.and_then(|way| {
            options
                .iter()
                .flatten()
                .find(|it| mine.chain(it.place).any(|step| step.0 == way.next))
                .map(|it| it.place)
        });
        if let (Some(way), None) = (way, onward) {
            return Ok(Some((way, false)));
        }
        let mut best = None;
        let is_rash = |refuge: &Refuge| {
            let is_resolved = self.resolve > 0 && (danger > 2 * CLOSE || refuge.cost <= 2 * STRIDE);
            refuge.turns_back && is_resolved
                || way.is_some() && (refuge.turns_back || refuge.lead <= 2 * CLOSE)
        };
        let is_open = |refuge: &Refuge| onward == Some(refuge.place) || !is_rash(refuge);
        for refuge in options.into_iter().flatten().filter(is_open) {
            let is_kept = self.refuge.is_some_and(|old| {
                straight(situation.level, Place::new(old, false).centre(), refuge.place.centre()) < APART
            });
            let loyalty = STRIDE * (2 * u32::from(is_kept) + 4 * u32::from(!refuge.turns_back));
            let loyalty = loyalty + 2 * STRIDE * u32::from(onward == Some(refuge.place));
            if best.is_some_and(|(most, _)| most >= refuge.lead + WAY_ON * SECOND_HORIZON + loyalty) {
                continue;
            }
            let room = play_on(nav, searches, &refuge, threats)?;
            let worth = refuge.lead + WAY_ON * room + loyalty;
            if best.is_none_or(|(most, _)| worth > most) {
                best = Some((worth, (refuge, room <= CLOSE + STRIDE)));
            }
        }
        if let Some(way) = way.filter(|_| best.is_none_or(|(_, (refuge, _))| onward == Some(refuge.place))) {
            return Ok(Some((way, false)));
        }
        Ok(Some(best.map_or((Refuge::at(here, here), danger <= 2 * CLOSE), |best| best.1)))
    }

    /// Adds the shapes of [`Layer::Escape`]: its territory as it is now, and its last choice.
    pub fn draw(
        &self,
        situation: &Situation<'_>,
        nav: &mut dyn NavGraph,
        (threats, safe): (&[Observation], Cost),
        shapes: &mut Vec<Shape>,
    ) {
        let Some(refuge) = self.refuge else { return };
        let Some(next) = self.next else { return };
        let Some(here) = nav.here() else { return };
        let threats = nearest(situation, nav, threats, horizon_of(safe));
        with_scratch(nav, |nav, Scratch { searches, .. }| {
            if nav.survey().and_then(|()| race(nav, searches, (here, &threats), horizon_of(safe))).is_ok() {
                let mark = |(place, _): (Place, Cost)| Shape {
                    label: "territory",
                    ..Shape::outline(Layer::Escape, place.cell().centre(), Vec2::new(0.15, 0.15))
                };
                shapes.extend(territory(searches, here).map(mark));
            }
        });
        shapes.push(Shape {
            label: "refuge",
            ..Shape::outline(Layer::Escape, refuge.centre(), Vec2::new(1.0, 1.0))
        });
        shapes.push(Shape::arrow(Layer::Escape, "way", situation.me.position(), next.cell().centre()));
    }
}

fn horizon_of(safe: Cost) -> Cost {
    safe + safe / 2
}

fn nearest(
    situation: &Situation<'_>,
    nav: &mut dyn NavGraph,
    threats: &[Observation],
    horizon: Cost,
) -> Threats {
    let mut near = [(horizon, usize::MAX); MOST_THREATS];
    for (index, threat) in threats.iter().enumerate() {
        let entry = (straight(situation.level, situation.me.centre(), threat.centre()), index);
        if entry < near[MOST_THREATS - 1] {
            near[MOST_THREATS - 1] = entry;
            near.sort_unstable();
        }
    }
    let mut placed = near.into_iter().filter_map(|(_, index)| nav.place_of(threats.get(index)?));
    std::array::from_fn(|_| placed.next())
}

/// Until it can choose, it walks from the nearest threat.
fn away(situation: &Situation<'_>, nav: &mut dyn NavGraph, here: Place, threat: Place) -> Option<Place> {
    with_scratch(nav, |nav, Scratch { searches: [walk, _], .. }| {
        walk.restart([(here, 0)]);
        walk.walk(nav, 4 * STRIDE).ok()?;
        let distance = |place: Place| straight(situation.level, place.centre(), threat.centre());
        let places = walk.reached.iter().map(|&(place, _)| place).filter(|&place| nav.is_restful(place));
        places
            .filter(|&place| distance(place) > straight(situation.level, place.centre(), here.centre()))
            .max_by_key(|&place| (distance(place), place))
    })
}

/// The way that a body is going, or last went.
fn heading(me: &Observation) -> [i64; 2] {
    if me.velocity == [0; 2] { me.facing.times(1) } else { me.velocity }.map(i64::from)
}
