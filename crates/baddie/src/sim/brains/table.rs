//! Every built-in brain. Scenes, brain files, snapshots and the bindings all follow from this table.
//!
//! A row is a variant of [`Brain`], the brain's type, its world and its name. In braces is its [`Driver`], mostly in the
//! macros that it shares with its like.

use super::dispatch::{brains, conversions};
use super::driver::{
    Driver, Turn, chaser, companion, gazer, guard, hint_follower, hunter, on_graph, on_grid, own_motor,
    pilot, runner,
};
use super::{Range, Threat};
use crate::base::stored::{Stored, load_bytes, save_bytes};
use crate::blueprint::Custom;
use crate::draw::{Layer, Shape};
use crate::machine::{Change, Diagram};
use crate::{
    AttackParams, Cell, Error, Intent, Level, Observation, Param, ParamValue, Params, Presence, World,
    flight, platformer, topdown,
};

brains! {
    PlatformerHunter(platformer::Hunter) = Platformer "hunter" { on_graph!(); hunter!(); }
    PlatformerGuard(platformer::Guard) = Platformer "guard" { on_graph!(legs); guard!(); }
    Patrol(platformer::Patrol) = Platformer "patrol" {
        hint_follower!(Range::Beat, |params: &platformer::PatrolParams, _| params.hints);

        fn needs_graph(&self) -> bool {
            self.params.hints == platformer::HintSource::Derived
        }
    }
    HintChaser(platformer::HintChaser) = Platformer "hint-chaser" {
        hint_follower!(Range::Chase, platformer::HintChaserParams::hint_source);

        fn needs_graph(&self) -> bool {
            self.params.hints == Some(platformer::HintSource::Derived)
        }
    }
    RayFighter(platformer::RayFighter) = Platformer "ray-fighter" {
        on_graph!(legs);

        fn attack(&self) -> Option<&AttackParams> {
            Some(&self.params.attack)
        }

        fn interrupt(&mut self, _: u32) {
            self.legs.interrupt();
        }

        fn adapt(&mut self, _: &Level) {
            self.legs.forget_level();
        }

        fn seeks_health(&self) -> bool {
            true
        }
    }
    PlatformerRunner(platformer::Runner) = Platformer "runner" { on_graph!(legs); runner!(); }
    PlatformerCompanion(platformer::Companion) = Platformer "companion" { on_graph!(legs); companion!(); }

    TopdownHunter(topdown::Hunter) = Topdown "hunter" { on_grid!(); hunter!(); }
    TopdownGuard(topdown::Guard) = Topdown "guard" { on_grid!(); guard!(); }
    Alma(topdown::Alma) = Topdown "alma" {
        chaser!();

        fn is_harmful(&self) -> bool {
            true
        }
    }
    Skull(topdown::Skull) = Topdown "skull" {
        chaser!();

        fn is_harmful(&self) -> bool {
            self.state() != topdown::ChaserState::Waiting
        }

        fn harmless_states(&self) -> Option<&'static [&'static str]> {
            Some(&["waiting"])
        }
    }
    Leeper(topdown::Leeper) = Topdown "leeper" {
        chaser!();

        fn presence(&self) -> Presence {
            Presence::Obstacle
        }
    }
    Medusa(topdown::Medusa) = Topdown "medusa" {
        gazer!(Range::Post);

        fn drive(&mut self, _: Turn<'_>) -> Intent {
            Intent::default()
        }
    }
    DonMedusa(topdown::DonMedusa) = Topdown "don-medusa" {
        gazer!(Range::Beat);
        own_motor!();

        fn drive(&mut self, turn: Turn<'_>) -> Intent {
            turn.on_foot(|situation, motor, _| self.think(situation, motor))
        }
    }
    Ghost(topdown::Ghost) = Topdown "ghost" {
        own_motor!();

        fn drive(&mut self, turn: Turn<'_>) -> Intent {
            turn.on_foot(|situation, motor, navigator| self.think(situation, motor, navigator))
        }

        fn draw(&self, turn: Turn<'_>, layer: Layer, shapes: &mut Vec<Shape>) {
            self.draw(turn.situation, layer, shapes);
        }

        fn is_harmful(&self) -> bool {
            self.is_harmful()
        }

        fn harmless_states(&self) -> Option<&'static [&'static str]> {
            Some(&["frightened", "eaten"])
        }

        fn seed(&mut self, seed: u64) {
            self.seed(seed);
        }

        fn presence(&self) -> Presence {
            Presence::Ghost
        }
    }
    TopdownRunner(topdown::Runner) = Topdown "runner" { on_grid!(); runner!(); }
    TopdownCompanion(topdown::Companion) = Topdown "companion" { on_grid!(); companion!(); }

    ManualPilot(flight::ManualPilot) = Flight "manual-pilot" { pilot!(); }
    AutoPilot(flight::AutoPilot) = Flight "auto-pilot" { pilot!(); }
    Ace(flight::Ace) = Flight "ace" { pilot!(); }
}
