//! Declares where a moving platform goes.

use godot::classes::{CollisionObject2D, Engine};
use godot::prelude::*;

use crate::convert;
use crate::shapes::{Bounds, shapes_of};

/// Tells agents where its parent goes, so that they can wait for it, ride it or keep out of its way.
///
/// Put it under an `AnimatableBody2D`, or under an `Area2D` that hurts. It moves nothing: your own animation, tween or
/// script does that, and may be late, eased or paused. A parent whose shapes are one-way can be jumped through.
#[derive(GodotClass)]
#[class(tool, init, base = Node2D)]
pub struct BaddieMover {
    /// The places that the parent goes to in turn, in pixels from where it starts. It then comes back the same way.
    #[export]
    path: PackedVector2Array,
    /// Its average speed while it moves.
    #[export(range = (0.0, 1000.0, or_greater, suffix = "px/s"))]
    #[init(val = 60.0)]
    speed: f32,
    /// How long it waits at each end.
    #[export(range = (0.0, 10.0, or_greater, suffix = "s"))]
    pause: f32,
    /// It goes from the last place straight to the start, and round again.
    #[export]
    is_loop: bool,
    /// Touching it is deadly.
    #[export]
    is_hazard: bool,
    /// Where the parent was when the game began.
    start: Option<Transform2D>,
    shown_problems: Vec<String>,
    base: Base<Node2D>,
}

/// All that a level needs to know of a mover.
#[derive(Clone, PartialEq)]
pub struct Track {
    /// By its id, as a track outlives it until the next look.
    pub body: InstanceId,
    pub bounds: Bounds,
    /// The places of its centre.
    pub path: Vec<[f32; 2]>,
    pub speed: f32,
    pub pause: f32,
    pub is_loop: bool,
    pub tile: char,
}

#[godot_api]
impl BaddieMover {
    /// What is wrong with how it is set up, each with the fix. The editor shows the same as warnings.
    #[func]
    fn get_problems(&self) -> PackedStringArray {
        self.track().err().into_iter().map(GString::from).collect()
    }
}

#[godot_api]
impl INode2D for BaddieMover {
    fn ready(&mut self) {
        let is_editor = Engine::singleton().is_editor_hint();
        self.base_mut().set_process(is_editor);
        self.start = self.body().filter(|_| !is_editor).map(|body| body.get_global_transform());
    }

    fn process(&mut self, _: f64) {
        let problems = Vec::from_iter(self.track().err().map(String::from));
        if problems != self.shown_problems {
            self.shown_problems = problems;
            self.base_mut().update_configuration_warnings();
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        convert::strings(&self.shown_problems)
    }
}

impl BaddieMover {
    fn body(&self) -> Option<Gd<Node2D>> {
        Some(self.base().get_parent()?.try_cast::<CollisionObject2D>().ok()?.upcast())
    }

    pub fn track(&self) -> Result<Track, &'static str> {
        let body =
            self.body().ok_or("Its parent is not a body. Put it under an AnimatableBody2D or an Area2D.")?;
        let bounds =
            Bounds::of(&body).ok_or("Its parent has no shape. Give that a CollisionShape2D with a shape.")?;
        if self.path.as_slice().iter().all(|&place| place == Vector2::ZERO) {
            return Err(
                "It goes nowhere. Add to Path each place that its parent goes to, in pixels from the start.",
            );
        } else if self.speed <= 0.0 {
            return Err("It has no speed. Set Speed to how fast its parent moves.");
        }
        let start = self.start.unwrap_or(body.get_global_transform()) * bounds.centre;
        let places = self.path.as_slice().iter().skip_while(|&&place| place == Vector2::ZERO);
        let is_one_way = shapes_of(&body.clone().cast()).iter().all(|shape| shape.is_one_way);
        Ok(Track {
            path: [Vector2::ZERO].iter().chain(places).map(|&place| (start + place).to_array()).collect(),
            body: body.instance_id(),
            bounds,
            speed: self.speed,
            pause: self.pause,
            is_loop: self.is_loop,
            tile: match (self.is_hazard, is_one_way) {
                (true, _) => '^',
                (_, true) => '=',
                _ => '#',
            },
        })
    }
}
