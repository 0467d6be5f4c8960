//! What a level does in the editor: warnings, and the reach of the enemy who is selected.

use baddie_engine::{Reach, Result};
use godot::classes::character_body_2d::PlatformOnLeave;
use godot::classes::{EditorInterface, Engine};
use godot::prelude::*;

use super::cast::agent_of;
use super::{BaddieLevel, EDITOR_INTERVAL, sentence};
use crate::agent::{BaddieAgent, Build, Order};
use crate::convert::point;
use crate::job::Job;

#[derive(Default)]
pub struct Overlay {
    wait: f64,
    /// The body, the place and the version of the level that the latest survey is of.
    subject: Option<(Build, Vector2, u64)>,
    job: Option<Job<Reach>>,
    pub reach: Option<Reach>,
    pub problems: Vec<String>,
    /// Whether this node or an enemy is selected.
    pub is_shown: bool,
    /// The movement that agents shared when it last looked.
    shared: baddie_engine::Settings,
}

impl BaddieLevel {
    pub(super) fn watch_in_editor(&mut self, delta: f64) {
        self.overlay.wait -= delta;
        if self.overlay.wait > 0.0 || !self.base().is_part_of_edited_scene() {
            return;
        }
        self.overlay.wait = EDITOR_INTERVAL;
        let drawn = (self.version, self.overlay.is_shown, self.overlay.reach.clone());
        self.look();
        // A game that was run meanwhile may have learned something.
        self.learning.forget();
        let shared = self.shared_movement(self.kind());
        if shared != self.overlay.shared {
            self.overlay.shared = shared;
            self.version += 1;
        }
        let problems = self.problems();
        if problems != self.overlay.problems {
            self.overlay.problems = problems;
            self.base_mut().update_configuration_warnings();
        }
        self.survey_selected();
        if drawn != (self.version, self.overlay.is_shown, self.overlay.reach.clone()) {
            self.base_mut().queue_redraw();
        }
    }

    pub(super) fn problems(&self) -> Vec<String> {
        let mut problems = Vec::from_iter(self.failure.clone());
        problems.extend(self.scan.iter().flat_map(|scan| scan.problems.clone()));
        if let Some(stage) = &self.stage {
            problems.extend(stage.problems.clone());
            problems.extend(stage.rounded.first().map(|first| format!(
                "Agents may misjudge the shapes that are off the grid, of which there are {}. The first is at {first}, and they are ringed while this node is selected. Move their sides to within a quarter of a tile of the grid.",
                stage.rounded.len()
            )));
        }
        // A scene with no such character may get its player as the game runs.
        if self.base().is_inside_tree() && self.players().is_empty() {
            let characters = self.root().find_children_ex("").type_("CharacterBody2D").owned(false).done();
            problems.extend(characters.iter_shared().find(|it| agent_of(it).is_none()).map(|character| {
                format!(
                    "There is nobody to hunt. Set Player, perhaps to {}, or put the player in the group {}.",
                    character.get_name(),
                    self.player_group
                )
            }));
        }
        problems
    }

    /// What is wrong with an agent. A running game is left as it is.
    pub fn problems_with(&mut self, order: &Order) -> Vec<String> {
        self.prepare();
        let mut problems = Vec::new();
        let tried = self
            .build_for(order)
            .and_then(|build| self.try_out(order, &build).map_err(|error| sentence(&error)));
        problems.extend(tried.err());
        if order.body.get_script().is_none() {
            problems.push(
                "Nothing moves its character. Give that a script which reads this node in place of Input."
                    .into(),
            );
        }
        let missed = self.collision_mask & !order.body.get_collision_mask();
        if missed != 0 {
            problems.push(format!(
                "Its character passes through physics layer {}, which its level takes for terrain. Make their Collision Masks agree.",
                missed.trailing_zeros() + 1
            ));
        }
        let lifts = |track: &crate::mover::Track| {
            track.tile != '^' && track.path.iter().any(|place| place[1] != track.path[0][1])
        };
        let has_lifts = self.stage.iter().flat_map(|stage| stage.tracks.iter().flatten()).any(lifts);
        if has_lifts
            && order.body.get_platform_on_leave() != PlatformOnLeave::DO_NOTHING
            && order.body.get_motion_mode().ord() == 0
        {
            problems.push("A lift would add its speed to this character's jumps. Set the character's Moving Platform > On Leave to Do Nothing.".into());
        }
        problems
    }

    fn try_out(&mut self, order: &Order, build: &Build) -> Result {
        let Some((scan, stage)) = self.scan.as_ref().zip(self.stage.as_mut()) else { return Ok(()) };
        let add = |game: &mut _| order.mind.add(game, build, order.centre(), order.centre());
        if Engine::singleton().is_editor_hint() {
            let actor = add(&mut stage.game)?;
            return stage.game.remove(actor);
        }
        let outlines = scan.outlines().map(|(outlines, _)| outlines).unwrap_or_default();
        add(&mut super::stage::Stage::open(scan, 0, &outlines, stage.grid)?.game).map(drop)
    }

    fn survey_selected(&mut self) {
        let selection = EditorInterface::singleton().get_selection();
        let selected = selection
            .map(|selection| Vec::from_iter(selection.get_selected_nodes().iter_shared()))
            .unwrap_or_default();
        let agent = selected
            .iter()
            .find_map(|node| node.clone().try_cast::<BaddieAgent>().ok().or_else(|| agent_of(node)))
            .filter(|agent| Self::nearest(&agent.clone().upcast()) == Some(self.to_gd()));
        self.overlay.is_shown = agent.is_some() || selected.contains(&self.to_gd().upcast());
        let order = agent.and_then(|agent| agent.bind().order(self.kind()).ok());
        let subject =
            order.and_then(|order| Some((self.build_for(&order).ok()?, order.centre(), self.version)));
        if subject != self.overlay.subject {
            self.overlay.reach = None;
        }
        // One survey runs at a time, so that the editor never waits for one.
        if self.overlay.job.as_ref().is_some_and(|job| !job.is_done()) {
            return;
        }
        let finished = self.overlay.job.take().and_then(|job| job.wait().ok());
        if subject == self.overlay.subject {
            self.overlay.reach = finished.or(self.overlay.reach.take());
        } else if let Some(((build, centre, _), stage)) = subject.as_ref().zip(self.stage.as_ref()) {
            let game = &stage.game;
            let survey = build
                .options(game)
                .and_then(|body| game.survey(game.cell_near(point(*centre), &body)?, &body));
            self.overlay.job = survey.ok().map(|survey| Job::start(|| survey.run()));
        }
        self.overlay.subject = subject;
    }
}
