//! The actions of `vertical-search` and `horizontal-search`: each chooses a place, and keeps to it.

use super::RayFighterParams;
use super::platforms::{ends, nearby};
use crate::base::fixed::{Fixed, HALF, from_tiles, hypotenuse};
use crate::base::stored::stored;
use crate::platformer::terrain::{Spot, SpotId, side_index};
use crate::platformer::{Hunter, Navigator};
use crate::tactics::judgement::Task;
use crate::tactics::striking::close_on;
use crate::{Footing, Intent, Observation, Situation, Target};

const MEMORY: usize = 16;

/// One tick's facts, and the legs to act with.
pub(super) struct Bout<'a, 'b> {
    pub params: &'a RayFighterParams,
    pub situation: Situation<'b>,
    pub navigator: &'a mut Navigator,
    pub legs: &'a mut Hunter,
    /// Where it stands or climbs, and the name of that platform.
    pub spot: Option<Spot>,
    pub platform: Option<SpotId>,
}

impl Bout<'_, '_> {
    pub fn carry_out(&mut self, task: &Task) -> Intent {
        self.legs.carry_out(&mut self.situation, self.navigator, task)
    }

    pub fn stand(&mut self) -> Intent {
        self.carry_out(&Task::Go(Target::None))
    }

    pub fn go_to(&mut self, spot: SpotId) -> Intent {
        self.carry_out(&Task::Run(spot.into()))
    }

    pub fn close_on(&mut self, player: &Observation) -> Intent {
        self.carry_out(&close_on(&self.situation, &self.params.attack, *player, false))
    }

    pub fn is_on_ladder(&mut self, body: &Observation) -> bool {
        body.footing == Footing::Ladder || self.platform_of(body).is_some_and(SpotId::is_ladder)
    }

    /// The platform that a body stands on or will land on.
    fn platform_of(&mut self, body: &Observation) -> Option<SpotId> {
        self.navigator.destination(&Target::Body(*body))?.surface
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Errand {
    /// To the player.
    Close,
    /// To the end of its own platform in a direction.
    Walk(SpotId, i32),
    /// To the end of another platform.
    Cross(SpotId),
    /// There is nowhere to go.
    Wait,
}
stored!(enum Errand { 0 => Close, 1 => Walk(first, second), 2 => Cross(value), 3 => Wait });

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Search {
    /// What it is doing, and where the player was when it chose that.
    errand: Option<(Errand, [Fixed; 2])>,
    /// The platforms that it last chose, from the latest.
    tried: [SpotId; MEMORY],
}
stored!(Search { errand, tried });

impl Search {
    /// Drops an errand that is done or that the player has made stale. Off the ground it carries on.
    pub fn review(&mut self, bout: &Bout<'_, '_>, player: Option<&Observation>) {
        let me = &bout.situation.me;
        let terrain = &bout.navigator.graph.terrain;
        let platform_of = |end: SpotId| terrain.spot(end).map(|spot| terrain.surface(spot));
        let (Some((errand, [x, y])), Some(player)) = (self.errand, player) else { return self.errand = None };
        let is_stale =
            hypotenuse(player.x - x, player.y - y) > from_tiles(bout.params.rethink_distance).into();
        let is_done = match errand {
            Errand::Close => bout.legs.current_move().is_none(),
            Errand::Cross(end) => {
                bout.legs.is_resting(me) || bout.platform.is_some() && bout.platform == platform_of(end)
            }
            Errand::Walk(end, way) => {
                // A player who has moved further the same way changes nothing.
                let is_left_behind = is_stale && (player.x - me.x) * way < 0;
                return self.errand = self.errand.filter(|_| {
                    !is_left_behind && bout.platform.is_none_or(|on| Some(on) == platform_of(end))
                });
            }
            Errand::Wait => false,
        };
        if (is_stale || is_done) && me.footing == Footing::Ground {
            self.errand = None;
        }
    }

    /// Whether it is on a way that may take its rays off the player for a while.
    pub fn is_under_way(&self) -> bool {
        matches!(self.errand, Some((Errand::Close | Errand::Cross(_), _)))
    }

    pub fn abandon(&mut self) {
        self.errand = None;
    }

    /// Notes that a ray has hit the player across, so the search is over.
    pub fn found(&mut self, player: &Observation) {
        *self = Self { errand: Some((Errand::Close, player.centre())), ..Self::default() };
    }

    /// Goes to the closest end of a nearby platform on the player's side, above or below.
    pub fn vertically(&mut self, bout: &mut Bout<'_, '_>, player: &Observation) -> Intent {
        let me = bout.situation.me;
        let intent = self.run(bout, player, |search, bout, spot| {
            let side = if player.y < me.y { -1 } else { 1 };
            search.choose(bout, spot, player, |end, _| u8::from(height_side(end.feet - me.feet()) != side))
        });
        // Walking straight at a player on a slope, the rays hit and miss by turns.
        if bout.legs.state() != crate::HunterState::Idle {
            self.errand = self.errand.or(Some((Errand::Close, player.centre())));
        }
        intent
    }

    /// Walks to the end of its platform on the player's side, and there takes another.
    pub fn horizontally(&mut self, bout: &mut Bout<'_, '_>, player: &Observation) -> Intent {
        let me = bout.situation.me;
        let toward = if player.x == me.x { me.facing.sign() } else { (player.x - me.x).signum() };
        if let (Some((Errand::Walk(_, way), _)), Some(spot)) = (self.errand, bout.platform.and(bout.spot))
            && bout.legs.is_resting(&me)
        {
            let height = height_side(player.feet() - me.feet());
            let errand = self.choose(bout, &spot, player, |end, ends| {
                let lies = |way: i32| (ends[side_index(way)].x - me.x) * way > 0;
                if lies(toward) && height_side(end.feet - me.feet()) == height {
                    0
                } else {
                    2 - u8::from(lies(way))
                }
            });
            self.errand = errand.map(|errand| (errand, player.centre())).or(self.errand);
        }
        self.run(bout, player, |_, bout, spot| {
            Some(Errand::Walk(ends(&bout.navigator.graph, spot)[side_index(toward)].id, toward))
        })
    }

    /// Carries on with its errand, or begins the one that `begin` gives for its platform.
    fn run(
        &mut self,
        bout: &mut Bout<'_, '_>,
        player: &Observation,
        begin: impl FnOnce(&mut Self, &mut Bout<'_, '_>, &Spot) -> Option<Errand>,
    ) -> Intent {
        if matches!(self.errand, Some((Errand::Wait, _))) && bout.is_on_ladder(player) {
            self.errand = None;
        }
        let theirs = bout.platform_of(player);
        match bout.platform {
            Some(platform) if theirs == Some(platform) => {
                self.errand = self.errand.filter(|&(errand, _)| errand == Errand::Close);
            }
            Some(_) if let (None, Some(spot)) = (self.errand, bout.spot) => {
                let Some(errand) = begin(self, bout, &spot) else { return bout.stand() };
                self.errand = Some((errand, player.centre()));
            }
            _ => {}
        }
        match self.errand {
            Some((Errand::Walk(end, _) | Errand::Cross(end), _)) => bout.go_to(end),
            Some((Errand::Wait, _)) => bout.stand(),
            // The player is on its own platform, or it is on none.
            Some((Errand::Close, _)) | None => bout.close_on(player),
        }
    }

    /// Picks the end of a nearby platform: the one least tried, then with the lowest `rank`, then the
    /// closest, then the nearest to the player. `rank` is shown the end and both of its platform's.
    /// `None` while the navigator has yet to find out.
    fn choose(
        &mut self,
        bout: &mut Bout<'_, '_>,
        from: &Spot,
        player: &Observation,
        rank: impl Fn(&Spot, [&Spot; 2]) -> u8,
    ) -> Option<Errand> {
        if bout.is_on_ladder(player) {
            return Some(Errand::Close);
        }
        let me = bout.situation.me;
        let goal = bout.navigator.destination(&Target::Body(*player)).map(|to| to.goal);
        let tried = &self.tried[..(bout.params.platform_memory as usize).min(MEMORY)];
        let mut best = None;
        let listed = nearby(bout.navigator, from, goal, |graph, spot| {
            let platform = graph.terrain.surface(spot);
            let ends = ends(graph, spot);
            let tries = tried.iter().filter(|&&other| other == platform).count();
            for end in ends {
                let distance = |body: &Observation| hypotenuse(end.x - body.x, end.feet - body.feet());
                let choice = (tries, rank(end, ends), distance(&me), distance(player), end.id, platform);
                best = Some(best.map_or(choice, |best| choice.min(best)));
            }
        });
        listed.ok()?;
        let Some((.., end, platform)) = best else { return Some(Errand::Wait) };
        self.tried.rotate_right(1);
        self.tried[0] = platform;
        Some(Errand::Cross(end))
    }
}

/// -1 for above, 1 for below, and 0 for within half a tile.
fn height_side(depth: Fixed) -> i32 {
    if depth.abs() < HALF { 0 } else { depth.signum() }
}
