//! What an agent asks of its level.

use baddie_engine::baddie::{AnyBody, Cell, Param, Params, Vec2, World};
use baddie_engine::{ActorId, ActorOptions, Error, Game, Result, RouteOptions, Setting, Settings, Value};
use godot::classes::CharacterBody2D;
use godot::prelude::*;

use crate::convert::point;
use crate::shapes::Bounds;

/// The fastest fall that a body can have, in tiles a second.
const FASTEST_FALL: f32 = 200.0;

/// Who an enemy is. A change to any of this starts its brain afresh.
#[derive(Clone, PartialEq)]
pub struct Mind {
    pub name: String,
    /// The name of a built-in brain, or the path of a brain file.
    pub brain: String,
    /// The text of that file.
    pub source: Option<String>,
    pub world: World,
    /// Places are measured from where it starts.
    pub params: Settings,
    pub team: String,
    pub health: u16,
}

/// What moves an enemy or a player.
#[derive(Clone, PartialEq)]
pub struct Build {
    pub world: World,
    pub movement: Settings,
    pub size: Vector2,
}

impl Build {
    pub fn options(&self, game: &Game) -> Result<RouteOptions> {
        let mut settings = self.movement.clone();
        settings.insert("width".into(), Setting::Number(self.size.x));
        settings.insert("height".into(), Setting::Number(self.size.y));
        // Most scripts have no such limit, so a high one is no mistake.
        if let Some(Setting::Number(speed)) = settings.get_mut("max_fall_speed") {
            *speed = speed.min(game.units().vector_to_pixels([0.0, FASTEST_FALL]).y);
        }
        let mut options = RouteOptions::default();
        options.world = Some(self.world);
        options.body =
            Some(Value::Table(Setting::table(&settings, &AnyBody::of(self.world).list(), &game.units())?));
        Ok(options)
    }

    /// The cell nearest to a centre, and the options that give this body.
    pub fn placed(&self, game: &Game, centre: Vector2) -> Result<(Cell, ActorOptions)> {
        let route = self.options(game)?;
        let mut options = ActorOptions::default();
        let cell = game.cell_near(point(centre), &route)?;
        options.world = route.world;
        options.body = route.body;
        Ok((cell, options))
    }
}

impl Mind {
    /// Its brain's world, and every parameter at its default.
    pub fn study(&self, game: &mut Game) -> Result<(World, Vec<Param>)> {
        if let Some(source) = &self.source {
            game.add_file(&self.brain, source.as_bytes());
        }
        let brain = game.brain(&self.brain, self.world)?;
        Ok((brain.world(), brain.list()))
    }

    /// `start` is what its places are measured from.
    pub fn add(&self, game: &mut Game, build: &Build, centre: Vector2, start: Vector2) -> Result<ActorId> {
        let (_, params) = self.study(game)?;
        let (cell, mut options) = build.placed(game, centre)?;
        let from_start = |place: &Vec2| Vec2::new(place.x + start.x, place.y + start.y);
        let placed = self.params.iter().map(|(key, setting)| match setting {
            Setting::Point(place) => (key.clone(), Setting::Point(from_start(place))),
            Setting::Points(places) => {
                (key.clone(), Setting::Points(places.iter().map(from_start).collect()))
            }
            other => (key.clone(), other.clone()),
        });
        options.params = Setting::table(&placed.collect(), &params, &game.units())?;
        options.name.clone_from(&self.name);
        options.health = Some(self.health);
        options.max_health = Some(self.health);
        if !self.team.is_empty() {
            game.add_team(&self.team)?;
            options.team = Some(self.team.clone());
        }
        game.add_enemy(&self.brain, cell, options)
    }
}

/// All that an agent is made from.
pub struct Order {
    pub mind: Mind,
    /// Its own, with the world that it is for.
    pub movement: Option<(World, Settings)>,
    pub bounds: Bounds,
    pub body: Gd<CharacterBody2D>,
}

/// Either character may have been freed.
impl PartialEq for Order {
    fn eq(&self, other: &Self) -> bool {
        let is_same_body = self.body.instance_id_unchecked() == other.body.instance_id_unchecked();
        is_same_body
            && self.mind == other.mind
            && self.movement == other.movement
            && self.bounds == other.bounds
    }
}

impl Order {
    /// Its body. With no movement of its own, it has the one that `shared` gives for its world.
    pub fn build(&self, game: &mut Game, shared: impl FnOnce(World) -> Settings) -> Result<Build> {
        let (world, _) = self.mind.study(game)?;
        let movement = match &self.movement {
            Some((own, _)) if *own != world => {
                return Err(Error::invalid(format!(
                    "its Movement is for a {own} body and its brain is a {world} one; change the World of either"
                )));
            }
            Some((_, movement)) => movement.clone(),
            None => shared(world),
        };
        Ok(Build { world, movement, size: self.bounds.size })
    }

    pub fn centre(&self) -> Vector2 {
        self.bounds.place(&self.body)
    }
}
