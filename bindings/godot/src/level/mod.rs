//! The node that reads the terrain and runs every brain.

mod cast;
mod contacts;
mod drawing;
mod editor;
mod learning;
mod saving;
mod scan;
mod signals;
mod stage;
mod tick;
mod tiles;

use baddie_engine::baddie::{Units, World};
use godot::classes::Engine;
use godot::prelude::*;

use crate::agent::BaddieAgent;
use crate::buttons::{Actions, Button};
use crate::convert::{self, point};
use crate::movement::BaddieMovement;

/// The seconds between the editor's looks for a change.
pub const EDITOR_INTERVAL: f64 = 0.25;

const GROUP: &str = "baddie_levels";

/// It thinks before any character moves, so that a press counts on the same step.
const PRIORITY: i32 = -1000;

/// Reads the terrain of a scene, and thinks for every [BaddieAgent] in it.
///
/// Add one beside your `TileMapLayer`. It takes solids, one-way platforms and slopes from the tile set's physics layers and
/// from each `StaticBody2D`; ladders, hazards and costs from custom data; and moving platforms from each [BaddieMover]. It
/// leaves out any node in the group `baddie_ignore`, and follows edits by itself.
///
/// In the editor, select an enemy to see where it can go: green there and back, amber with no way back, and red not at all.
#[derive(GodotClass)]
#[class(tool, init, base = Node2D)]
pub struct BaddieLevel {
    /// How the game is seen and played.
    #[export(enum = (Platformer, TopDown, Flight))]
    world: i32,
    /// Which opposite edges of the tiles are joined. Your script moves a character that leaves by one to the other.
    #[export(enum = (None, Sides, TopAndBottom, Both))]
    wrap: i32,
    /// The node that enemies hunt, besides every one in `player_group`.
    #[export]
    #[var(get, set)]
    player: PhantomVar<Option<Gd<Node2D>>>,
    /// Enemies hunt every `Node2D` in this group.
    #[export]
    #[init(val = "player".into())]
    player_group: StringName,
    /// How agents with no movement of their own move. With none, they move as the player is seen to.
    #[export]
    #[var(set)]
    movement: Option<Gd<BaddieMovement>>,
    /// Where the movement that is learned from the player is kept. A game that is run from the editor improves that file until it
    /// has seen a minute of movement. Delete it to learn again. With no path, each run learns afresh.
    #[export(file = "*.tres")]
    #[init(val = "res://baddie_movement.tres".into())]
    learned_movement_path: GString,
    /// What to draw over a running game.
    #[export(flags = (Terrain, Routes, Targets, Bodies, Sight, Memory, Attacks, Links, Packs))]
    debug_draw: i32,
    /// Starts the brains' randomness.
    #[export]
    seed: i64,

    /// The node under which the terrain is found. With none, it is this node's parent.
    #[export_group(name = "Terrain")]
    #[export]
    #[var(get, set)]
    terrain_root: PhantomVar<Option<Gd<Node>>>,
    /// The physics layers that enemies collide with.
    #[export(flags_2d_physics)]
    #[init(val = 1)]
    collision_mask: u32,
    /// The custom data layer that is on for tiles that can be climbed.
    #[export]
    #[init(val = "ladder".into())]
    ladder_data: GString,
    /// The custom data layer that is on for tiles that enemies must never touch.
    #[export]
    #[init(val = "hazard".into())]
    hazard_data: GString,
    /// The custom data layer with a number from 1 to 255. Top-down routes go round a tile as if it were so many across.
    #[export]
    #[init(val = "cost".into())]
    cost_data: GString,
    /// Whether it looks for edits as the game runs: every sixth step, or less often in a large level. If not, call `refresh`.
    #[export]
    #[init(val = true)]
    follow_edits: bool,

    /// The input action for moving left, if its name does not say so.
    #[export_group(name = "Actions", prefix = "action_")]
    #[export]
    action_left: StringName,
    /// The same for right.
    #[export]
    action_right: StringName,
    /// The same for up, which climbs.
    #[export]
    action_up: StringName,
    /// The same for down.
    #[export]
    action_down: StringName,
    /// The same for jumping.
    #[export]
    action_jump: StringName,
    /// The same for dropping through a one-way platform.
    #[export]
    action_drop: StringName,
    /// The same for dashing.
    #[export]
    action_dash: StringName,
    /// The same for striking or firing.
    #[export]
    action_attack: StringName,

    /// By their ids, since either may be freed at any time.
    player_id: Option<InstanceId>,
    root_id: Option<InstanceId>,
    /// It changes whenever what an agent can do may have.
    pub version: u64,
    scan: Option<scan::Scan>,
    stage: Option<stage::Stage>,
    /// Why there is no stage.
    failure: Option<String>,
    cast: cast::Cast,
    clock: tick::Clock,
    learning: learning::Learning,
    overlay: editor::Overlay,
    base: Base<Node2D>,
}

#[godot_api]
impl BaddieLevel {
    /// Agents with no movement of their own now have this one. `advice` lists the moves that the player has yet to show.
    #[signal]
    fn movement_learned(movement: Gd<BaddieMovement>, advice: PackedStringArray);

    #[func]
    fn get_player(&self) -> Option<Gd<Node2D>> {
        Gd::try_from_instance_id(self.player_id?).ok()
    }

    #[func]
    fn set_player(&mut self, player: Option<Gd<Node2D>>) {
        self.player_id = player.map(|node| node.instance_id());
    }

    #[func]
    fn get_terrain_root(&self) -> Option<Gd<Node>> {
        Gd::try_from_instance_id(self.root_id?).ok()
    }

    #[func]
    fn set_terrain_root(&mut self, terrain_root: Option<Gd<Node>>) {
        self.root_id = terrain_root.map(|node| node.instance_id());
    }

    #[func]
    fn set_movement(&mut self, movement: Option<Gd<BaddieMovement>>) {
        self.movement = movement;
        self.cast.is_stale = true;
    }

    /// Reads the terrain now. Call it after changing a `TileSet` in a running game, or when an edit must count at once.
    #[func]
    fn refresh(&mut self) {
        self.scan = None;
        self.look();
    }

    /// Makes a noise at a global position, which guards hear if they are within `reach` pixels of walking.
    #[func]
    fn make_noise(&mut self, position: Vector2, reach: f32) {
        if let Some(Err(error)) =
            self.stage.as_mut().map(|stage| stage.game.make_noise(point(position), reach))
        {
            self.complain(&sentence(&error));
        }
    }

    /// What agents take to be at a global position: `empty`, `solid`, `slope`, `one_way`, `ladder` or `hazard`.
    #[func]
    fn get_terrain_at(&mut self, position: Vector2) -> StringName {
        self.prepare();
        self.stage.as_ref().map_or("empty", |stage| stage.terrain_at(position)).into()
    }

    /// What is wrong with how it is set up, each with the fix. The editor shows the same as warnings.
    #[func]
    fn get_problems(&mut self) -> PackedStringArray {
        self.look();
        convert::strings(&self.problems())
    }
}

#[godot_api]
impl INode2D for BaddieLevel {
    fn enter_tree(&mut self) {
        self.base_mut().add_to_group(GROUP);
    }

    fn ready(&mut self) {
        let is_editor = Engine::singleton().is_editor_hint();
        self.base_mut().set_process(is_editor);
        self.base_mut().set_physics_process(!is_editor);
        if !is_editor {
            self.base_mut().set_physics_process_priority(PRIORITY);
        }
    }

    fn exit_tree(&mut self) {
        self.stop_learning();
        self.cast.dismiss(self.base().instance_id());
        self.stage = None;
        self.scan = None;
    }

    fn physics_process(&mut self, delta: f64) {
        self.tick(delta);
    }

    fn process(&mut self, delta: f64) {
        self.watch_in_editor(delta);
    }

    fn draw(&mut self) {
        self.draw_all();
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        convert::strings(&self.overlay.problems)
    }
}

impl BaddieLevel {
    /// The level for a node: of those in its 2D world, the one that shares the deepest ancestor with it.
    pub fn nearest(node: &Gd<Node>) -> Option<Gd<Self>> {
        let world = convert::present(node)?.get_viewport()?.find_world_2d();
        let levels = node.get_tree().get_nodes_in_group(GROUP);
        let levels = levels.iter_shared().filter_map(|level| level.try_cast::<Self>().ok());
        let levels =
            Vec::from_iter(levels.filter(|level| level.is_inside_tree() && level.get_world_2d() == world));
        let mut ancestors = std::iter::successors(node.get_parent(), |ancestor| ancestor.get_parent());
        ancestors.find_map(|ancestor| {
            let under = levels.iter().filter(|level| {
                ancestor.instance_id() == level.instance_id() || ancestor.is_ancestor_of(*level)
            });
            under.min_by_key(|level| level.get_path().get_name_count()).cloned()
        })
    }

    pub fn kind(&self) -> World {
        convert::world(self.world).unwrap_or(World::Platformer)
    }

    pub fn units(&self) -> Option<Units> {
        self.stage.as_ref().map(|stage| stage.game.units())
    }

    pub fn actions(&self) -> Actions {
        let all = [
            (&self.action_left, Button::Left),
            (&self.action_right, Button::Right),
            (&self.action_up, Button::Up),
            (&self.action_down, Button::Down),
            (&self.action_jump, Button::Jump),
            (&self.action_drop, Button::Drop),
            (&self.action_dash, Button::Dash),
            (&self.action_attack, Button::Attack),
        ];
        Actions(
            all.into_iter()
                .filter(|(name, _)| !name.is_empty())
                .map(|(name, button)| (name.clone(), button))
                .collect(),
        )
    }

    /// Takes an agent in on the next step.
    pub fn expect(&mut self, agent: Gd<BaddieAgent>) {
        self.cast.waiting.push(agent);
    }

    fn root(&self) -> Gd<Node> {
        let named = self.get_terrain_root().filter(|root| root.is_inside_tree());
        // The parent of a scene's root is the editor's, or holds other scenes.
        let is_top = self.base().get_owner().is_none()
            && !self.base().get_scene_file_path().is_empty()
            && self.base().get_child_count() > 0;
        named.or(self.base().get_parent().filter(|_| !is_top)).unwrap_or_else(|| self.to_gd().upcast())
    }

    fn complain(&self, problem: &str) {
        godot_warn!("{}: {problem}", self.base().get_name());
    }
}

/// An engine's message, as a sentence.
pub fn sentence(error: &baddie_engine::Error) -> String {
    match error.message.split_at_checked(1) {
        Some((first, rest)) if !error.message.starts_with("res:") => {
            format!("{}{rest}.", first.to_uppercase())
        }
        _ => format!("{error}."),
    }
}
