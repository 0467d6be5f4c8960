//! The node that presses a character's buttons.

mod calls;
mod order;
mod setup;

use baddie_engine::Settings;
use godot::classes::Engine;
use godot::prelude::*;
use godot::register::info::PropertyInfo;

pub use order::{Build, Order};

use crate::brain::BaddieBrain;
use crate::buttons::SharedPad;
use crate::convert;
use crate::level::BaddieLevel;
use crate::movement::BaddieMovement;

/// Makes its parent, a `CharacterBody2D`, an enemy.
///
/// It only presses buttons, and your script moves the character as it would a player's. Where that reads `Input`, have it
/// read this node. An action stands for a button if its name has one of the words `left`, `right`, `up`, `down`, `jump`,
/// `accept`, `drop`, `dash`, `attack`, `fire` or `shoot`, or if the [BaddieLevel] names it.
///
/// The scene needs one [BaddieLevel]. The agent's size is that of its parent's collision shapes. If the parent can climb,
/// give its script a variable `on_ladder`, and have it let go on `drop`. Signals come at the end of the physics step.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct BaddieAgent {
    /// The built-in brain that it has, unless it has a `brain_file`. Its parameters are the properties under `params/`, in
    /// pixels. Places among them are measured from where the character starts.
    #[export]
    #[var(set)]
    #[init(val = "hunter".into())]
    brain: GString,
    /// A brain of your own, or one from `addons/baddie/brains`.
    #[export]
    #[var(set)]
    brain_file: Option<Gd<BaddieBrain>>,
    /// How the character's script moves it. With none, it has the level's, which is learned from the player.
    #[export]
    #[var(set)]
    movement: Option<Gd<BaddieMovement>>,
    /// How it gets about. `Automatic` is the level's way, or top-down for a floating character in a platformer.
    #[export(enum = (Automatic, Platformer, TopDown, Flight))]
    #[var(set)]
    world: i32,
    /// Its side, if that is not `enemies`. It hunts every other team. On `players` it is an ally.
    #[export]
    #[var(set)]
    team: GString,
    /// Its health when it is whole, for brains that flee when they are hurt. Your game keeps the count, and calls `set_health`.
    #[export(range = (1.0, 65535.0))]
    #[init(val = 3)]
    max_health: i32,
    /// The scene for each enemy that its brain file spawns. The root is a `CharacterBody2D` with an agent under it.
    #[export]
    pub spawn_scene: Option<Gd<PackedScene>>,
    params: Settings,
    /// The level that has it, or is about to.
    pub level: Option<Gd<BaddieLevel>>,
    pub pad: SharedPad,
    /// Where its character was when it first joined a level.
    pub start: Option<Vector2>,
    /// The physics steps for which it has found no level.
    searches: u32,
    watch: setup::Watch,
    base: Base<Node>,
}

#[godot_api]
impl BaddieAgent {
    /// Its brain has entered a state, such as `chase` or `unreachable`.
    #[signal]
    fn state_changed(state: StringName);

    /// Its touch or gaze has reached a player or a member of another team. It comes again every half second while that lasts.
    #[signal]
    fn caught(target: Gd<Node2D>, damage: i32);

    /// It has struck, whether or not it hit.
    #[signal]
    fn attacked();

    /// Its strike has hit. No health is taken: that is your game's to do.
    #[signal]
    fn struck(target: Gd<Node2D>, damage: i32);

    /// It has fired, and your game should make the missile. That has `name`, `position`, `velocity`, `size`, `gravity`,
    /// `seconds`, `damage` and `through`.
    #[signal]
    fn fired(missile: VarDictionary);

    /// Someone has landed on it, and should be given this velocity.
    #[signal]
    fn stomped(by: Gd<Node2D>, bounce: Vector2);

    /// Its brain file has added an enemy, from `spawn_scene`.
    #[signal]
    fn spawned(character: Gd<Node2D>);

    /// Its brain file has something to tell the game.
    #[signal]
    fn told(message: StringName);

    /// Its brain file names another animation.
    #[signal]
    fn animation_changed(animation: StringName);

    /// Its brain has died, by its own action or for want of health. It presses nothing more.
    #[signal]
    fn died(cause: StringName);

    #[func]
    fn set_brain(&mut self, brain: GString) {
        self.brain = brain;
        self.refresh();
    }

    #[func]
    fn set_brain_file(&mut self, brain_file: Option<Gd<BaddieBrain>>) {
        self.brain_file = brain_file;
        self.refresh();
    }

    #[func]
    fn set_movement(&mut self, movement: Option<Gd<BaddieMovement>>) {
        self.movement = movement;
        self.pad.borrow_mut().is_stale = true;
    }

    #[func]
    fn set_world(&mut self, world: i32) {
        self.world = world;
        self.refresh();
    }

    #[func]
    fn set_team(&mut self, team: GString) {
        self.team = team;
        self.pad.borrow_mut().is_stale = true;
    }

    /// Reads its collision shapes, movement and brain file again. Call it after changing those in a running game.
    #[func]
    fn refresh(&mut self) {
        self.pad.borrow_mut().is_stale = true;
        self.base_mut().notify_property_list_changed();
    }

    /// As [method Input.get_action_strength].
    #[func]
    fn get_action_strength(&self, action: StringName) -> f32 {
        self.strengths(action)[1]
    }

    /// As [method Input.is_action_pressed].
    #[func]
    fn is_action_pressed(&self, action: StringName) -> bool {
        self.held(action)[1]
    }

    /// As [method Input.is_action_just_pressed], in `_physics_process`.
    #[func]
    fn is_action_just_pressed(&self, action: StringName) -> bool {
        self.held(action) == [false, true]
    }

    /// As [method Input.is_action_just_released], in `_physics_process`.
    #[func]
    fn is_action_just_released(&self, action: StringName) -> bool {
        self.held(action) == [true, false]
    }

    /// As [method Input.get_axis].
    #[func]
    fn get_axis(&self, negative_action: StringName, positive_action: StringName) -> f32 {
        self.get_action_strength(positive_action) - self.get_action_strength(negative_action)
    }

    /// As [method Input.get_vector]. In flight each axis has its own speed, so the length can be over 1.
    #[func]
    fn get_vector(
        &self,
        negative_x: StringName,
        positive_x: StringName,
        negative_y: StringName,
        positive_y: StringName,
    ) -> Vector2 {
        let stick =
            Vector2::new(self.get_axis(negative_x, positive_x), self.get_axis(negative_y, positive_y));
        if self.pad.borrow().is_ship { stick } else { stick.limit_length(Some(1.0)) }
    }
}

#[godot_api]
impl INode for BaddieAgent {
    fn enter_tree(&mut self) {
        self.searches = 0;
        self.base_mut().request_ready();
    }

    fn ready(&mut self) {
        let is_editor = Engine::singleton().is_editor_hint();
        self.base_mut().set_process(is_editor);
        self.base_mut().set_physics_process(false);
        if !is_editor {
            self.join();
        }
    }

    fn exit_tree(&mut self) {
        self.level = None;
        std::mem::take(&mut self.pad).borrow_mut().is_gone = true;
    }

    /// Runs only while it has no level.
    fn physics_process(&mut self, _: f64) {
        self.join();
    }

    fn process(&mut self, delta: f64) {
        self.watch_in_editor(delta);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        convert::strings(&self.watch.problems)
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        self.list_brains(property);
    }

    fn on_get_property_list(&mut self) -> Vec<PropertyInfo> {
        self.param_properties()
    }

    fn on_get(&self, property: StringName) -> Option<Variant> {
        let key = setup::key_of(&property)?;
        self.params.get(&key).map(convert::variant).or_else(|| self.default_of(&key))
    }

    fn on_set(&mut self, property: StringName, value: Variant) -> bool {
        let Some(key) = setup::key_of(&property) else { return false };
        match convert::setting(&value) {
            Some(setting) => self.params.insert(key, setting),
            None => self.params.remove(&key),
        };
        self.pad.borrow_mut().is_stale = true;
        true
    }

    fn on_property_get_revert(&self, property: StringName) -> Option<Variant> {
        self.default_of(&setup::key_of(&property)?)
    }
}

impl BaddieAgent {
    fn strengths(&self, action: StringName) -> [f32; 2] {
        if self.level.is_none() {
            return [0.0; 2];
        }
        let strengths = self.pad.borrow_mut().strengths(action);
        strengths.unwrap_or_else(|action| {
            let agent = self.base().get_path();
            godot_warn!("{agent} never presses \"{action}\". If it should, name that under Actions in the BaddieLevel.");
            [0.0; 2]
        })
    }

    /// A script that reads only on and off gets the nearest of -1, 0 and 1, which is the rounding that brains can allow for.
    fn held(&self, action: StringName) -> [bool; 2] {
        self.strengths(action).map(|strength| strength >= 0.5)
    }
}
