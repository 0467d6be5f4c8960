//! How an agent finds its level, fills its inspector, and says what is wrong with it.

use baddie_engine::baddie::{Brain, Param, Units, World};
use baddie_engine::{Game, Setting, SimOptions};
use godot::classes::CharacterBody2D;
use godot::classes::character_body_2d::MotionMode;
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyHintInfo, PropertyInfo, PropertyUsageFlags};

use super::BaddieAgent;
use super::order::{Mind, Order};
use crate::buttons::Pad;
use crate::level::{BaddieLevel, EDITOR_INTERVAL, sentence};
use crate::shapes::Bounds;
use crate::{convert, inspector};

const PREFIX: &str = "params/";
const NO_LEVEL: &str = "There is no level. Add a BaddieLevel to the scene, beside its TileMapLayer.";

/// All that an agent's warnings depend on.
#[derive(PartialEq)]
struct Seen {
    order: Result<Order, String>,
    centre: Option<Vector2>,
    level_version: Option<u64>,
    /// Whether its character has a script, what that collides with, and what it takes from a platform.
    character: Option<(bool, u32, i32)>,
}

/// What the editor last saw of an agent.
#[derive(Default)]
pub struct Watch {
    wait: f64,
    seen: Option<Seen>,
    /// Its world and the size of a tile, which the inspector depends on.
    setting: Option<(World, Units)>,
    pub problems: Vec<String>,
}

pub fn key_of(property: &StringName) -> Option<String> {
    property.to_string().strip_prefix(PREFIX).map(String::from)
}

impl BaddieAgent {
    pub(super) fn join(&mut self) {
        self.level = self.find_level();
        let is_alone = self.level.is_none();
        self.base_mut().set_physics_process(is_alone);
        if let Some(mut level) = self.level.clone() {
            self.pad = Pad::shared(level.bind().actions());
            level.bind_mut().expect(self.to_gd());
            return;
        }
        self.searches = self.searches.saturating_add(1);
        // A level may come a moment after its enemies.
        if self.searches == 10 {
            godot_warn!("{}: {NO_LEVEL}", self.base().get_path());
        }
    }

    /// Has it look for another level.
    pub fn leave(&mut self) {
        self.level = None;
        self.pad.take();
        self.base_mut().set_physics_process(true);
    }

    pub(super) fn find_level(&self) -> Option<Gd<BaddieLevel>> {
        BaddieLevel::nearest(&self.to_gd().upcast())
    }

    /// `usual` is its level's world.
    pub fn order(&self, usual: World) -> Result<Order, String> {
        let body = self.character().ok_or("Its parent is not a CharacterBody2D. Put it under one.")?;
        let no_shape = "Its character has no shape. Give that a CollisionShape2D with a shape.";
        let bounds = Bounds::of(&body.clone().upcast()).ok_or(no_shape)?;
        let movement =
            self.movement.as_ref().map(|movement| (movement.bind().kind(), movement.bind().settings()));
        Ok(Order { mind: self.mind(usual), movement, bounds, body })
    }

    pub(super) fn problems(&self) -> Vec<String> {
        let level = self.find_level();
        let order = match self.order(level.as_ref().map_or(World::Platformer, |level| level.bind().kind())) {
            Ok(order) => order,
            Err(problem) => return vec![problem],
        };
        match level {
            Some(mut level) => level.bind_mut().problems_with(&order),
            // An enemy's own scene has no level, and needs none.
            None if self.base().get_owner() == self.base().get_parent()
                && self.base().is_part_of_edited_scene() =>
            {
                Vec::from_iter(self.study(World::Platformer).err())
            }
            None => vec![NO_LEVEL.into()],
        }
    }

    pub(super) fn watch_in_editor(&mut self, delta: f64) {
        self.watch.wait -= delta;
        if self.watch.wait > 0.0 {
            return;
        }
        self.watch.wait = EDITOR_INTERVAL;
        let setting = self.setting();
        if self.watch.setting.replace(setting) != Some(setting) {
            self.base_mut().notify_property_list_changed();
        }
        let order = self.order(setting.0);
        let centre = order.as_ref().ok().map(Order::centre);
        let level_version = self.find_level().map(|level| level.bind().version);
        let character = self
            .character()
            .map(|it| (it.get_script().is_some(), it.get_collision_mask(), it.get_platform_on_leave().ord()));
        let seen = Some(Seen { order, centre, level_version, character });
        if seen != self.watch.seen {
            self.watch.seen = seen;
            self.watch.problems = self.problems();
            self.base_mut().update_configuration_warnings();
        }
    }

    /// Makes `brain` a list of those of its world.
    pub(super) fn list_brains(&self, property: &mut PropertyInfo) {
        if property.property_name == "brain" {
            let world = self.mind(self.setting().0).world;
            let names = Brain::ALL.iter().filter(|(home, _)| *home == world).map(|(_, name)| *name);
            let hint_string = GString::from(&Vec::from_iter(names).join(","));
            property.hint_info = PropertyHintInfo { hint: PropertyHint::ENUM, hint_string };
            if self.brain_file.is_some() {
                property.usage = PropertyUsageFlags::NO_EDITOR;
            }
        }
    }

    pub(super) fn param_properties(&self) -> Vec<PropertyInfo> {
        let (world, units) = self.setting();
        let params = self.study(world).unwrap_or_default();
        let shown = params.iter().map(|param| {
            let has_default = Setting::of(param, &units).is_some();
            inspector::property(
                &format!("{PREFIX}{}", param.key),
                param,
                has_default,
                self.params.contains_key(param.key),
            )
        });
        // In a scene of its own it may not know its world, and a brain file may be broken for a while. Neither loses a value.
        let others = self.params.iter().filter(|(key, _)| params.iter().all(|param| param.key != *key));
        let hidden = others.map(|(key, setting)| PropertyInfo {
            variant_type: convert::variant(setting).get_type(),
            usage: PropertyUsageFlags::STORAGE,
            ..PropertyInfo::new_var::<bool>(&format!("{PREFIX}{key}"))
        });
        shown.chain(hidden).collect()
    }

    pub(super) fn default_of(&self, key: &str) -> Option<Variant> {
        let (world, units) = self.setting();
        let param = self.study(world).ok()?.into_iter().find(|param| param.key == key)?;
        Some(inspector::value(&param, Setting::of(&param, &units).as_ref()))
    }

    fn character(&self) -> Option<Gd<CharacterBody2D>> {
        self.base().get_parent()?.try_cast().ok()
    }

    /// Its level's world and units, or else those of a platformer with tiles of 16 pixels.
    fn setting(&self) -> (World, Units) {
        let level = self.find_level();
        let units = level.as_ref().and_then(|level| level.bind().units());
        let world = level.map_or(World::Platformer, |level| level.bind().kind());
        (world, units.or(Units::y_down(16.0).ok()).unwrap_or_default())
    }

    fn mind(&self, usual: World) -> Mind {
        let character = self.character();
        let floats = character.as_ref().is_some_and(|body| body.get_motion_mode() == MotionMode::FLOATING);
        let usual = if floats && usual == World::Platformer { World::Topdown } else { usual };
        let file = self.brain_file.as_ref().map(|file| file.bind());
        Mind {
            name: character.map(|body| body.get_name().to_string()).unwrap_or_default(),
            brain: file.as_ref().map_or(self.brain.to_string(), |file| file.path()),
            source: file.as_ref().map(|file| file.source.to_string()),
            world: convert::world(self.world.saturating_sub(1)).unwrap_or(usual),
            params: self.params.clone(),
            team: self.team.to_string(),
            health: self.max_health.clamp(1, u16::MAX.into()) as u16,
        }
    }

    /// Its brain's parameters, which need no level.
    fn study(&self, usual: World) -> Result<Vec<Param>, String> {
        let mut options = SimOptions::default();
        options.files = baddie_engine::Files::in_memory();
        let studied = Game::parse(".", options).and_then(|mut game| self.mind(usual).study(&mut game));
        studied.map(|(_, params)| params).map_err(|error| sentence(&error))
    }
}
