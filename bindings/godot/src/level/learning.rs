//! Learns how the player moves, while someone plays.

use baddie_engine::baddie::World;
use baddie_engine::baddie::platformer::Fit;
use baddie_engine::{ErrorKind, Result};
use godot::classes::{Os, ResourceLoader, ResourceSaver};
use godot::prelude::*;

use super::{BaddieLevel, sentence};
use crate::buttons::Actions;
use crate::convert::{self, emit_later, point};
use crate::job::Job;
use crate::movement::BaddieMovement;

const FITTER: &str = "player";

/// The seconds of pressing buttons between two fits.
const INTERVAL: f64 = 15.0;

/// Learning ends with a fit to so many seconds of movement.
const ENOUGH: f32 = 60.0;

#[derive(Default)]
pub struct Learning {
    /// The best so far, once the file has been looked for.
    best: Option<Option<Gd<BaddieMovement>>>,
    lesson: Option<Lesson>,
    job: Option<Job<Fit>>,
    /// What has been said, so that it is said once.
    refusal: String,
    advice: Vec<String>,
}

/// The watching of the player in one simulation.
struct Lesson {
    size: Vector2,
    actions: Actions,
    time: f64,
    /// The seconds of pressing buttons since the last fit.
    fresh: f64,
}

impl Learning {
    /// For a simulation that has ended, with its fitter.
    pub fn interrupt(&mut self) {
        self.lesson = None;
        self.job = None;
    }

    pub fn forget(&mut self) {
        self.best = None;
    }
}

#[godot_api(secondary)]
impl BaddieLevel {
    /// Fits a movement to the play so far without waiting for more, and returns the best one that it has. That is `null` until
    /// the player has run and jumped for about 15 seconds.
    #[func]
    fn learn_now(&mut self) -> Option<Gd<BaddieMovement>> {
        self.finish_fit();
        self.start_fit();
        self.finish_fit();
        self.learned()
    }
}

impl BaddieLevel {
    pub(super) fn learned(&mut self) -> Option<Gd<BaddieMovement>> {
        let path = &self.learned_movement_path;
        let read =
            || (!path.is_empty() && ResourceLoader::singleton().exists(path)).then(|| try_load(path).ok())?;
        self.learning.best.get_or_insert_with(read).clone()
    }

    pub(super) fn learn(&mut self, delta: f64) {
        if self.learning.job.as_ref().is_some_and(Job::is_done) {
            self.finish_fit();
        }
        if self.wants_lessons() {
            self.watch(delta);
        }
        if self.learning.job.is_none()
            && self.learning.lesson.as_ref().is_some_and(|lesson| lesson.fresh >= INTERVAL)
        {
            self.start_fit();
        }
    }

    /// Keeps a fit that is under way.
    pub(super) fn stop_learning(&mut self) {
        self.finish_fit();
        self.learning.interrupt();
    }

    fn wants_lessons(&mut self) -> bool {
        if self.movement.is_some() || self.kind() != World::Platformer {
            return false;
        }
        // One that was typed is never replaced, and a shipped game behaves as it was tested.
        let is_open = |best: Gd<BaddieMovement>| {
            let seconds = best.bind().learned_seconds;
            seconds > 0.0 && seconds < ENOUGH && (best.get_path().is_empty() || can_save())
        };
        let is_needed = |order: &crate::agent::Order| order.movement.is_none();
        let mut agents = self.cast.members.values().filter_map(|it| it.agent.as_ref()).peekable();
        let has_pupil = agents.peek().is_none() || agents.any(|(_, order)| is_needed(order));
        has_pupil && self.learned().is_none_or(is_open)
    }

    fn watch(&mut self, delta: f64) {
        let named = self.get_player();
        let players = self.cast.members.iter().filter(|(_, it)| it.agent.is_none() && it.character.is_some());
        let Some((&actor, player)) = players.min_by_key(|(_, it)| Some(&it.node) != named.as_ref()) else {
            return;
        };
        let actions = self.learning.lesson.is_none().then(|| self.actions().of_player());
        let Some(stage) = &mut self.stage else { return };
        if let Some(actions) = actions {
            stage.game.remove_fitter(FITTER).ok();
            if stage.game.add_fitter(FITTER, point(player.bounds.size)).is_ok() {
                self.learning.lesson =
                    Some(Lesson { size: player.bounds.size, actions, time: 0.0, fresh: 0.0 });
            }
        }
        let Some(lesson) = &mut self.learning.lesson else { return };
        // A crouch is left out, as a pause is.
        if player.bounds.size == lesson.size && player.node.can_process() {
            let intent = lesson.actions.pressed();
            let body = player.body(actor, stage.has_ladders.then(|| StringName::from("on_ladder")).as_ref());
            stage.game.feed_fitter(FITTER, lesson.time, body.position, Some(body.footing), intent).ok();
            lesson.fresh += if intent.x != 0.0 || intent.jump { delta } else { 0.0 };
        }
        lesson.time += delta;
    }

    fn start_fit(&mut self) {
        let Some((stage, lesson)) = self.stage.as_mut().zip(self.learning.lesson.as_mut()) else { return };
        lesson.fresh = 0.0;
        self.learning.job = stage.game.fitting(FITTER).ok().map(|fitting| Job::start(|| fitting.run()));
    }

    fn finish_fit(&mut self) {
        let Some(Err(error)) = self.learning.job.take().map(|job| self.take_up(job.wait()?)) else { return };
        let refusal = sentence(&error);
        if error.kind != ErrorKind::Unfit {
            self.complain(&refusal);
        } else if refusal != self.learning.refusal {
            print_note(&format!("No movement has been learned from the player yet. {refusal}"));
        }
        self.learning.refusal = refusal;
    }

    fn take_up(&mut self, fit: Fit) -> Result {
        let Some(units) = self.units() else { return Ok(()) };
        if self.learned().is_some_and(|best| best.bind().learned_seconds >= fit.seconds) {
            return Ok(());
        }
        let mut movement = BaddieMovement::learned(&fit.body, &units, fit.seconds);
        let advice = Vec::from_iter(fit.unseen.iter().map(ToString::to_string));
        let path = self.learned_movement_path.clone();
        // Whatever else is at that path is not ours to replace.
        let is_free = self.learned().is_some_and(|best| best.get_path() == path)
            || !godot::classes::FileAccess::file_exists(&path);
        if !path.is_empty() && can_save() {
            if is_free
                && ResourceSaver::singleton().save_ex(&movement).path(&path).done()
                    == godot::global::Error::OK
            {
                movement.take_over_path(&path);
                print_note(&format!(
                    "Learned from {:.0} seconds of the player's movement, and saved it as {path}.",
                    fit.seconds
                ));
                let news = advice.iter().filter(|line| !self.learning.advice.contains(line));
                news.for_each(|line| print_note(&format!("Not seen yet: {line}.")));
                self.learning.advice.clone_from(&advice);
            } else {
                self.complain(&format!("What was learned cannot be saved as {path}. Set Learned Movement Path to a new file in a folder that exists."));
            }
        }
        self.learning.best = Some(Some(movement.clone()));
        self.cast.is_stale = true;
        emit_later(
            &self.to_gd(),
            "movement_learned",
            &[movement.to_variant(), convert::strings(&advice).to_variant()],
        );
        Ok(())
    }
}

/// An exported game cannot write to its own files.
fn can_save() -> bool {
    Os::singleton().has_feature("editor")
}

fn print_note(note: &str) {
    if can_save() {
        godot_print!("baddie: {note}");
    }
}
