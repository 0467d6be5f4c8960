//! How far to trust the predicted landing of a target in the air.
//!
//! A player can steer in mid-jump, so the prediction swings with every tap. Followed blindly, it
//! makes a hunter twitch, flee from a player who hops at it, and walk off cliffs after a feint.

use crate::base::fixed::{Fixed, TILE};
use crate::base::stored::stored;
use crate::level::machinery::Machinery;
use crate::platformer::graph::Goal;
use crate::platformer::navigator::Destination;
use crate::platformer::terrain::SpotId;
use crate::platformer::{BodyState, Graph, Navigator};
use crate::{Footing, Observation};

/// A landing on another surface has to be predicted for this part of a second before it counts.
const STEADY_FOR: u32 = 8;

#[derive(Clone, Debug, Default)]
pub(super) struct Anticipation {
    /// What the hunter is after.
    pub believed: Option<Destination>,
    /// Where the target last stood or climbed.
    take_off: Option<TakeOff>,
    /// Another surface that it seems to be heading for, and for how many ticks it has.
    doubt: Option<(Option<SpotId>, u32)>,
    /// Whether it has feinted since it came to its present surface.
    fooled: bool,
}
stored!(Anticipation { believed, take_off, doubt, fooled });

#[derive(Clone, Copy, Debug)]
struct TakeOff {
    at: (Fixed, Fixed),
    surface: Option<SpotId>,
}
stored!(TakeOff { at, surface });

impl Anticipation {
    /// For a target that is only a place.
    pub fn of(place: Option<Destination>) -> Self {
        Self { believed: place, ..Self::default() }
    }

    #[inline(always)]
    pub fn update(&mut self, navigator: &mut Navigator, prey: &Observation) {
        // A target that is falling to its death is not followed.
        let Some(predicted) = navigator.destination_of(prey) else { return };
        if prey.footing != Footing::Air {
            self.fooled = self.fooled && self.take_off.is_some_and(|last| last.surface == predicted.surface);
            self.take_off = Some(TakeOff { at: predicted.at, surface: predicted.surface });
        } else {
            let believed = self.believed.as_ref();
            let knows_no_better =
                self.take_off.is_none() && believed.is_none_or(|believed| believed.ticks == 0);
            if !knows_no_better && believed.is_none_or(|believed| believed.surface != predicted.surface) {
                let predicted = *predicted;
                return self.weigh(navigator, prey, predicted);
            }
        }
        (self.believed, self.doubt) = (Some(*predicted), None);
    }

    /// Goes after the block that its prey stands on, if there is one, since that does not stay where the prey is now.
    pub fn see_rider(&mut self, machinery: &Machinery, prey: Option<&Observation>) {
        let is_wanted = self.believed.is_none_or(|believed| !believed.goal.is_any_rest());
        let Some(prey) = prey.filter(|prey| is_wanted && prey.footing == Footing::Ground) else { return };
        if let Some((block, deck)) = machinery.deck(prey.rect(), TILE / 6, machinery.tick())
            && (prey.x >= deck.left && prey.x < deck.right
                || self.believed.is_none_or(|to| to.surface.is_none()))
        {
            let goal = Goal::aboard(block, machinery.blocks()[block].home);
            self.believed = Some(Destination { at: (prey.x, prey.feet()), ..goal.into() });
        }
    }

    #[inline(always)]
    pub fn destination(&self, waits: bool) -> &Destination {
        self.believed.as_ref().filter(|_| !waits).unwrap_or(&Destination::NONE)
    }

    /// For a landing on another surface than the one believed.
    #[inline(never)]
    fn weigh(&mut self, navigator: &mut Navigator, flier: &Observation, predicted: Destination) {
        let ticks = self.doubt.filter(|doubt| doubt.0 == predicted.surface).map_or(0, |doubt| doubt.1) + 1;
        self.doubt = Some((predicted.surface, ticks));
        if ticks * STEADY_FOR >= navigator.graph.motor().tick_rate()
            && self.is_credible(navigator, flier, &predicted)
        {
            self.fooled |= self.take_off.is_some_and(|take_off| take_off.surface == predicted.surface);
            (self.believed, self.doubt) = (Some(predicted), None);
        }
    }

    /// A landing elsewhere is credible once the target has sunk below its take-off. Until then it
    /// must be coming down, to a place from which the hunter could get back, and must not have
    /// feinted before.
    fn is_credible(&self, navigator: &mut Navigator, flier: &Observation, landing: &Destination) -> bool {
        let Some(take_off) = self.take_off else { return true };
        if landing.surface == take_off.surface || flier.feet() > take_off.at.1 + TILE / 4 {
            return true;
        }
        if self.fooled || flier.velocity[1] < 0 {
            return false;
        }
        let x = take_off.at.0;
        let y = take_off.at.1 - flier.half_height;
        let standing = Observation::exact([x, y], [flier.half_width, flier.half_height]).with_id(flier.id);
        let back = navigator.destination_of(&standing).copied();
        let spot = navigator.graph.terrain.under(landing.at.0, landing.at.1).map(|spot| spot.id);
        back.zip(spot).is_some_and(|(back, spot)| {
            navigator
                .route(&back.goal, &[], spot)
                .is_ok_and(|route| route.first.reaches && route.first.is_proven)
        })
    }

    /// Whether to stand and let a target pass overhead, because there will still be time to get
    /// to its landing. If it turns back, the hunter is then right beneath it.
    #[inline(always)]
    pub fn can_wait(&self, graph: &Graph, body: &BodyState, prey: Option<&Observation>) -> bool {
        let Some(flier) = prey else { return false };
        let Some(landing) = &self.believed else { return false };
        if flier.footing != Footing::Air || body.footing != Footing::Ground {
            return false;
        }
        let terrain = &graph.terrain;
        let ground = &graph.table.ground;
        let distance = landing.at.0 - body.x;
        let direction: i32 = distance.signum();
        let reach: Fixed = graph.motor().physics.half_width + flier.half_width;
        let wind_up = if ground.is_instant { 0 } else { (ground.speed() / ground.acceleration / 2.0) as i64 };
        let spare_ticks = || i64::from(landing.ticks) - wind_up.min(1 << 20);
        body.vx * direction <= 0
            && i64::from(flier.x - body.x) * i64::from(direction) < reach.into()
            && spare_ticks() * i64::from(ground.top_speed) + i64::from(reach / 2) > distance.abs().into()
            && (terrain.under(body.x, body.feet).zip(terrain.under(landing.at.0, landing.at.1)))
                .is_some_and(|(own, other)| terrain.joins(own, other))
    }
}
