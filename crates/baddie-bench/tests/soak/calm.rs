//! Between storms the players stand still, and every hunter with a route must get to one.

use baddie::platformer::Navigator;
use baddie::{Actor, ActorId, Brain, Footing, Intent, Tile, World};
use baddie_testkit::bodies;
use baddie_testkit::rooms::breadth_first;

use crate::storm::Soak;

const SECOND: u32 = 60;
/// Far more than any route takes on levels of this size.
const PATIENCE: u32 = 40;
/// A hunter that has not moved for this many seconds is not going to. One that is queueing looks for a
/// way round at least every eight.
const STILL_FOR: u32 = 10;

struct Watch {
    id: ActorId,
    /// The seconds for which it has not moved, and for which its route has been open.
    still: u32,
    open: u32,
    at: baddie::Vec2,
}

impl Soak {
    pub fn calm(&mut self) {
        for player in Vec::from_iter(self.players().map(Actor::id)) {
            self.sim.set_intent(player, Intent::default()).unwrap();
        }
        let hunters =
            self.sim.actors().filter(|actor| actor.brain().is_some_and(|brain| brain.name() == "hunter"));
        let watch =
            |actor: &Actor| Watch { id: actor.id(), still: 0, open: 0, at: actor.observation().position() };
        let mut watched = Vec::from_iter(hunters.map(watch));
        while !watched.is_empty() {
            for _ in 0..SECOND {
                self.step();
                watched.retain(|watch| {
                    let Some(hunter) = self.sim.actor(watch.id).filter(|hunter| hunter.is_alive()) else {
                        return false;
                    };
                    let arrived = hunter.state() == "arrived";
                    self.counts.arrivals += u64::from(arrived);
                    !arrived
                });
            }
            watched.retain_mut(|watch| self.keeps_watching(watch));
        }
    }

    fn players(&self) -> impl Iterator<Item = &Actor> {
        self.sim.actors().filter(|actor| actor.is_player() && actor.is_alive())
    }

    fn keeps_watching(&mut self, watch: &mut Watch) -> bool {
        let hunter = self.sim.actor(watch.id).unwrap().clone();
        let at = hunter.observation().position();
        watch.still = if std::mem::replace(&mut watch.at, at) == at { watch.still + 1 } else { 0 };
        let players = Vec::from_iter(self.players().cloned());
        let in_air = |actor: &Actor| actor.observation().footing() == Footing::Air;
        if hunter.world() == World::Platformer && in_air(&hunter) && watch.open < PATIENCE {
            watch.open += 1;
            return true;
        }
        // It is after the nearest, which need not be the one with a route.
        if players.is_empty() || !players.iter().all(|player| self.has_route(&hunter, player)) {
            self.counts.cut_off += 1;
            return false;
        }
        watch.open += 1;
        assert!(
            watch.open.min(watch.still) < STILL_FOR && watch.open < PATIENCE,
            "tick {}: stalled: {hunter:?}\namong {:?}\n{}",
            self.counts.ticks,
            Vec::from_iter(self.sim.actors().map(|actor| {
                (actor.id(), actor.brain().map(Brain::name), actor.state(), actor.observation().position())
            })),
            self.sim.level()
        );
        true
    }

    fn has_route(&mut self, hunter: &Actor, player: &Actor) -> bool {
        if hunter.world() == World::Topdown {
            let mut level = self.sim.level().clone();
            for other in self.sim.actors().filter(|other| !other.is_player() && other.id() != hunter.id()) {
                let centre = other.observation().position();
                for [dx, dy] in [[-0.49, -0.49], [0.49, -0.49], [-0.49, 0.49], [0.49, 0.49]] {
                    level.set([(centre.x + dx) as i32, (centre.y + dy) as i32], Tile::Solid).unwrap();
                }
            }
            return breadth_first(&level, hunter.cell(), [1, 1]).contains_key(&player.cell());
        }
        let height = hunter.observation().size().y;
        let (body, guide) =
            self.guides.iter_mut().find(|(body, _)| (body.height - height).abs() < 0.01).unwrap();
        let guide = guide.get_or_insert_with(|| Navigator::new(self.sim.level(), &bodies::motor(body)));
        let trip = guide.trip(self.sim.level(), hunter.cell(), player.cell());
        // A trip is between cells, and a cell can hold places that are not joined.
        trip.is_ok_and(|trip| {
            let [first, last] = [trip.steps[0].body, trip.steps[trip.ticks()].body];
            let starts_level = (first.position().y - hunter.observation().position().y).abs() < 0.01;
            trip.arrived && starts_level && last.overlaps(&player.observation())
        })
    }
}
