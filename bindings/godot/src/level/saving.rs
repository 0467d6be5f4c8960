//! Saves and restores every brain.

use baddie_engine::baddie::Intent;
use baddie_engine::{ActorId, Error, Grid, Result};
use godot::prelude::*;

use super::cast::Member;
use super::stage::Stage;
use super::{BaddieLevel, sentence};
use crate::convert::{field, point, vector};

const FORMAT: i32 = 1;

#[godot_api(secondary)]
impl BaddieLevel {
    /// Saves all that the brains know and mean to do, with the position and velocity of each enemy and player. It holds no
    /// objects, so `FileAccess.store_var` can write it. It is empty if there is no terrain.
    #[func]
    fn save_state(&mut self) -> VarDictionary {
        self.prepare();
        self.gather(false);
        let Some(stage) = &self.stage else { return VarDictionary::new() };
        let mut members = VarDictionary::new();
        for (&actor, member) in &self.cast.members {
            let held = member.pad.as_ref().map(|pad| pad.borrow().now).unwrap_or_default();
            let held =
                [held.x, held.y, held.jump.into(), held.drop.into(), held.dash.into(), held.attack.into()];
            let saved = vdict! {
                "actor" => actor,
                "position" => member.node.get_global_position(),
                "velocity" => member.character.as_ref().map_or(Vector2::ZERO, |body| body.get_velocity()),
                "is_on_floor" => member.character.as_ref().is_some_and(|body| body.is_on_floor()),
                "held" => &PackedFloat32Array::from(held)
            };
            members.set(self.name_of(member).as_str(), &saved);
        }
        vdict! {
            "format" => FORMAT,
            "origin" => vector(stage.grid.origin),
            "size" => Vector2i::from_array(stage.grid.size),
            "brains" => &PackedByteArray::from(stage.game.snapshot().as_bytes()),
            "members" => &members
        }
    }

    /// Goes back to what `save_state` gave, even in a new run of the game or a level that has been patched. Nodes are matched by
    /// their paths, so first add the enemies that were there, and restore your own tiles and platforms. An enemy who was not
    /// saved starts afresh. If the state cannot be used, it returns `false` and changes nothing.
    #[func]
    fn restore_state(&mut self, state: VarDictionary) -> bool {
        self.look();
        self.cast.waiting.append(&mut self.cast.dead);
        self.gather(false);
        self.restore(&state).inspect_err(|error| self.complain(&sentence(error))).is_ok()
    }
}

impl BaddieLevel {
    fn name_of(&self, member: &Member) -> String {
        let node = member
            .agent
            .as_ref()
            .map_or(member.node.clone().upcast::<Node>(), |(agent, _)| agent.clone().upcast());
        self.root().get_path_to(&node).to_string()
    }

    fn restore(&mut self, state: &VarDictionary) -> Result {
        let unknown = || {
            Error::invalid(
                "this is not a state that this version of baddie can restore; pass what `save_state` gave",
            )
        };
        field::<i32>(state, "format").filter(|&format| format == FORMAT).ok_or_else(unknown)?;
        let saved: VarDictionary = field(state, "members").ok_or_else(unknown)?;
        let origin = point(field(state, "origin").ok_or_else(unknown)?);
        let size: Vector2i = field(state, "size").ok_or_else(unknown)?;
        let brains: PackedByteArray = field(state, "brains").ok_or_else(unknown)?;
        let stage = self.reopened(origin, size.to_array(), brains.as_slice())?;

        self.learning.interrupt();
        let game = &mut self.stage.insert(stage).game;
        let mut unclaimed = Vec::from_iter(game.actors().map(|it| (it.body.actor, it.is_player)));
        self.cast.actors.clear();
        for mut member in std::mem::take(&mut self.cast.members).into_values() {
            let own: VarDictionary = field(&saved, &self.name_of(&member)).unwrap_or_default();
            let actor = field::<ActorId>(&own, "actor").map(|actor| (actor, member.agent.is_none()));
            match unclaimed.iter().position(|&known| Some(known) == actor) {
                Some(index) => {
                    put_back(&mut member, &own);
                    self.cast.insert(unclaimed.swap_remove(index).0, member);
                }
                None => self.cast.waiting.extend(member.agent.map(|(agent, _)| agent)),
            }
        }
        self.stage
            .iter_mut()
            .try_for_each(|stage| unclaimed.iter().try_for_each(|&(actor, _)| stage.game.remove(actor)))
    }

    /// A new simulation that has taken a snapshot, on today's terrain.
    fn reopened(
        &self,
        origin: baddie_engine::baddie::Vec2,
        size: [i32; 2],
        snapshot: &[u8],
    ) -> Result<Stage> {
        let no_terrain = || Error::invalid("there is no terrain to restore onto; see this node's warnings");
        let scan = self.scan.as_ref().ok_or_else(no_terrain)?;
        let (outlines, tight) = scan.outlines().map_err(|_| no_terrain())?;
        // Cells are counted from the top left corner, so that stays where it was while the terrain allows.
        let roomy = Grid { origin, size: [i32::MAX / 2; 2], ..tight };
        let grid = if roomy.holds(&tight) {
            let far =
                vector(tight.origin) + vector(tight.tile) * Vector2i::from_array(tight.size).to_vector2();
            let needed = ((far - vector(origin)) / vector(tight.tile)).round().to_vector2i();
            Grid { size: [size[0].max(needed.x), size[1].max(needed.y)], ..roomy }
        } else {
            return Err(Error::invalid(
                "the terrain has moved, or grown far to the left or upward, since this was saved; let its enemies start afresh",
            ));
        };
        let mut stage = Stage::open(scan, self.seed.cast_unsigned(), &outlines, grid)?;
        for (_, order) in self.cast.members.values().filter_map(|member| member.agent.as_ref()) {
            order.mind.study(&mut stage.game)?;
        }
        stage.game.restore_adapted(snapshot)?;
        let movers = Vec::from_iter(
            stage.game.movers().map(|mover| (mover.name.to_owned(), mover.position.is_some())),
        );
        for (index, (name, is_there)) in movers.into_iter().enumerate() {
            let track = scan.tracks.iter().find(|(known, _)| is_there && *known == name);
            if track.is_none() {
                stage.game.set_mover_state(index, "gone")?;
            }
            stage.tracks.push(track.map(|(_, track)| track.clone()));
        }
        stage.match_terrain(&outlines, &scan.tracks)?;
        Ok(stage)
    }
}

fn put_back(member: &mut Member, saved: &VarDictionary) {
    field(saved, "position").into_iter().for_each(|position| member.node.set_global_position(position));
    if let Some((character, velocity)) = member.character.as_mut().zip(field::<Vector2>(saved, "velocity")) {
        // Only a move tells a character whether it is on the floor.
        let place = character.get_global_position();
        character.set_velocity(Vector2::ZERO);
        character.move_and_slide();
        if field(saved, "is_on_floor").unwrap_or(false) {
            character.apply_floor_snap();
        }
        character.set_global_position(place);
        character.set_velocity(velocity);
    }
    let held: PackedFloat32Array = field(saved, "held").unwrap_or_default();
    if let (Some(pad), &[x, y, jump, drop, dash, attack]) = (&member.pad, held.as_slice()) {
        let intent = Intent::new(x, y)
            .with_jump(jump > 0.0)
            .with_drop(drop > 0.0)
            .with_dash(dash > 0.0)
            .with_attack(attack > 0.0);
        pad.borrow_mut().now = intent;
    }
}
