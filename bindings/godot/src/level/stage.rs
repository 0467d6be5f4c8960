//! Keeps a simulation in step with the terrain.

use baddie_engine::baddie::{Tile, Wrap};
use baddie_engine::{Files, Game, Grid, MoverOptions, Outlines, Result, SimOptions};
use godot::classes::Engine;
use godot::prelude::*;

use super::scan::Scan;
use super::tiles::Rules;
use super::{BaddieLevel, sentence};
use crate::convert::{point, present, vector};
use crate::mover::Track;

/// The open tiles round a platformer's terrain. Its edges are then pits, as they are in Godot, and it can grow a little.
const SURROUND: i32 = 8;

pub struct Stage {
    pub game: Game,
    pub grid: Grid,
    pub has_ladders: bool,
    /// The middle of each shape that does not fit the grid.
    pub rounded: Vec<Vector2>,
    /// What the simulation's movers stand for, by their indices.
    pub tracks: Vec<Option<Track>>,
    /// Why some were refused.
    pub problems: Vec<String>,
}

impl Stage {
    pub fn open(scan: &Scan, seed: u64, outlines: &Outlines, grid: Grid) -> Result<Self> {
        let mut options = SimOptions::default();
        grid.apply_to(&mut options);
        options.world = Some(scan.world);
        options.wrap = Some(scan.rules.wrap);
        options.seed = seed;
        options.tick_rate = Some(tick_rate());
        options.events_only = true;
        options.files = Files::in_memory();
        let tiling = outlines.tiling(&grid)?;
        Ok(Self {
            has_ladders: has_ladders(&tiling),
            rounded: tiling.rounded.into_iter().map(vector).collect(),
            game: Game::new(tiling.level, options)?,
            grid,
            tracks: Vec::new(),
            problems: Vec::new(),
        })
    }

    pub fn match_terrain(&mut self, outlines: &Outlines, tracks: &[(String, Track)]) -> Result {
        let tiling = outlines.tiling(&self.grid)?;
        self.game.match_level(&tiling.level)?;
        self.has_ladders = has_ladders(&tiling);
        self.rounded = tiling.rounded.into_iter().map(vector).collect();
        self.match_movers(tracks)
    }

    pub fn match_movers(&mut self, tracks: &[(String, Track)]) -> Result {
        for (index, slot) in self.tracks.iter_mut().enumerate() {
            if slot.take_if(|known| tracks.iter().all(|(_, track)| track != known)).is_some() {
                self.game.set_mover_state(index, "gone")?;
            }
        }
        self.problems.clear();
        for (name, track) in tracks {
            if self.tracks.iter().flatten().any(|known| known == track) {
                continue;
            }
            let mut options = MoverOptions::default();
            options.name.clone_from(name);
            options.is_loop = track.is_loop;
            options.pause = track.pause;
            options.tile = Some(track.tile);
            match self.game.add_mover(&track.path, track.bounds.size.to_array(), track.speed, options) {
                Ok(_) => self.tracks.push(Some(track.clone())),
                Err(error) => self.problems.push(format!("{name}: {}", sentence(&error))),
            }
        }
        Ok(())
    }

    pub fn report_movers(&mut self) {
        for (index, track) in self.tracks.iter().enumerate() {
            let body = track.as_ref().and_then(|track| Gd::<Node2D>::try_from_instance_id(track.body).ok());
            if let Some((track, body)) = track.as_ref().zip(body.as_ref().and_then(present)) {
                // One that is at no finite place is expected to go on as it was.
                self.game.report_mover(index, point(track.bounds.place(body))).ok();
            }
        }
    }

    pub fn terrain_at(&self, position: Vector2) -> &'static str {
        match self.game.sim().level().tile(self.game.units().cell_at(point(position))) {
            Tile::Solid => "solid",
            Tile::Floor(_) => "slope",
            Tile::OneWay => "one_way",
            Tile::Ladder => "ladder",
            Tile::Hazard => "hazard",
            _ => "empty",
        }
    }
}

fn has_ladders(tiling: &baddie_engine::Tiling) -> bool {
    tiling.level.tiles().any(|(_, tile)| tile == Tile::Ladder)
}

pub fn tick_rate() -> u32 {
    Engine::singleton().get_physics_ticks_per_second().unsigned_abs()
}

impl BaddieLevel {
    /// Reads the terrain, if it never has.
    pub(super) fn prepare(&mut self) {
        if self.scan.is_none() {
            self.look();
        }
    }

    /// Takes in any change to the terrain.
    pub(super) fn look(&mut self) {
        if !self.base().is_inside_tree() {
            return;
        }
        let rules = Rules {
            wrap: [Wrap::None, Wrap::X, Wrap::Y, Wrap::Both][self.wrap.clamp(0, 3) as usize],
            collision_mask: self.collision_mask,
            ladder: self.ladder_data.clone(),
            hazard: self.hazard_data.clone(),
            cost: self.cost_data.clone(),
        };
        let scan = Scan::of(&self.root(), self.kind(), rules);
        if self.scan.as_ref() == Some(&scan) {
            return;
        }
        let before = self.failure.take();
        self.failure = self.follow(&scan).err();
        if self.failure.is_some() {
            self.close();
        }
        if !Engine::singleton().is_editor_hint() {
            let known =
                |problem: &&String| self.scan.as_ref().is_some_and(|old| old.problems.contains(problem));
            let failure = self.failure.iter().filter(|&failure| Some(failure) != before.as_ref());
            scan.problems
                .iter()
                .filter(|problem| !known(problem))
                .chain(failure)
                .for_each(|problem| self.complain(problem));
        }
        self.scan = Some(scan);
    }

    /// Ends the simulation. Its agents wait for the next.
    pub(super) fn close(&mut self) {
        self.cast.recall(self.stage.take().as_ref());
        self.learning.interrupt();
        self.version += 1;
    }

    fn follow(&mut self, scan: &Scan) -> std::result::Result<(), String> {
        let (outlines, tight) = scan.outlines()?;
        // The editor starts afresh each time, so that what is dragged about leaves nothing behind.
        let is_editor = Engine::singleton().is_editor_hint();
        let fits = |stage: &&mut Stage| {
            let sim = stage.game.sim();
            !is_editor
                && stage.grid.holds(&tight)
                && sim.world() == scan.world
                && sim.level().wrap() == scan.rules.wrap
                && sim.tick_rate() == tick_rate()
        };
        let followed = match self.stage.as_mut().filter(fits) {
            Some(stage) => stage.match_terrain(&outlines, &scan.tracks),
            None => {
                let grid = tight.grown(if scan.has_open_edges() { SURROUND } else { 0 });
                self.close();
                Stage::open(scan, self.seed.cast_unsigned(), &outlines, grid)
                    .and_then(|stage| self.stage.insert(stage).match_movers(&scan.tracks))
            }
        };
        followed.map_err(|error| sentence(&error))
    }
}
