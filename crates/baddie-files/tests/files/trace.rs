//! Plays a scene and keeps what happened, as seen the right way round even if it was played in a mirror.

use baddie::{Event, Facing, Footing, Level, Missile, Tile, Vec2};
use baddie_files::{Playback, Scene};

use crate::support::Folder;

#[derive(Clone, Copy, Debug)]
pub struct Pose {
    pub tick: usize,
    pub at: Vec2,
    pub velocity: Vec2,
    pub facing: Facing,
    pub is_grounded: bool,
    pub state: &'static str,
    pub animation: &'static str,
    pub health: u16,
}

pub struct Trace {
    pub level: Level,
    is_mirrored: bool,
    /// In order of first appearance.
    pub names: Vec<String>,
    poses: Vec<Vec<Pose>>,
    /// Each with its tick, and the name of its actor.
    pub events: Vec<(usize, String, Event)>,
    pub missiles: Vec<Vec<Missile>>,
}

fn flipped(way: Facing) -> Facing {
    match way {
        Facing::Left => Facing::Right,
        Facing::Right => Facing::Left,
        other => other,
    }
}

fn mirror(scene: &mut Scene) {
    let old = scene.level.level.clone();
    let last = old.width() - 1;
    for (cell, tile) in old.tiles() {
        let tile = [(Tile::SLOPE_UP, Tile::SLOPE_DOWN), (Tile::SLOPE_DOWN, Tile::SLOPE_UP)]
            .into_iter()
            .find_map(|(from, to)| (tile == from).then_some(to))
            .unwrap_or(tile);
        scene.level.level.set([last - cell.column, cell.row], tile).unwrap();
    }
    scene.edits.iter_mut().for_each(|edit| edit.at.column = last - edit.at.column);
    for actor in scene.players.iter_mut().chain(&mut scene.enemies) {
        (actor.at.column, actor.facing) = (last - actor.at.column, flipped(actor.facing));
        actor.moves.iter_mut().for_each(|(intent, _)| intent.x = -intent.x);
    }
}

/// A scene whose rows are split by spaces, and whose enemies all have this brain. Lines are split by `; `, and `'` is a quote.
pub fn scene(brain: &str, rows: &str, rest: &str) -> Scene {
    let folder = Folder::new();
    let text = |text: &str| text.replace('\'', "\"").replace("; ", "\n");
    folder.write("brain.toml", text(brain));
    let enemies = "; [[enemy]]; brain = 'brain.toml'".repeat(rows.matches('E').count());
    let (top, last) = rest.split_once("@").unwrap_or((rest, ""));
    let world = if brain.contains("'topdown'") {
        "topdown"
    } else if brain.contains("'flight'") {
        "flight"
    } else {
        "platformer"
    };
    let scene = format!("world = '{world}'; {top}{enemies}; {last}");
    let rows = format!("rows = '''\n{}\n'''\n", rows.replace(' ', "\n"));
    Scene::read(folder.write("scene.toml", rows + &text(&scene))).unwrap_or_else(|error| panic!("{error}"))
}

impl Trace {
    pub fn both_ways(scene: &Scene) -> [Self; 2] {
        [false, true].map(|is_mirrored| Self::of(scene.clone(), is_mirrored))
    }

    pub fn of(mut scene: Scene, is_mirrored: bool) -> Self {
        let level = scene.level.level.clone();
        if is_mirrored {
            mirror(&mut scene);
        }
        let mut playback = Playback::new(&scene).unwrap();
        let (names, poses, events, missiles) = Default::default();
        let mut trace = Self { level, is_mirrored, names, poses, events, missiles };
        for tick in 0..=scene.ticks.unwrap_or(600) as usize {
            let sim = playback.sim();
            for actor in sim.actors() {
                if !trace.names.iter().any(|name| name == actor.name()) {
                    trace.names.push(actor.name().into());
                    trace.poses.push(Vec::new());
                }
                let pose = Pose {
                    tick,
                    at: trace.point(actor.position()),
                    velocity: trace.vector(actor.observation().velocity()),
                    facing: if is_mirrored { flipped(actor.facing()) } else { actor.facing() },
                    is_grounded: actor.observation().footing() == Footing::Ground,
                    state: actor.state(),
                    animation: actor.animation(),
                    health: actor.health(),
                };
                trace.poses[trace.names.iter().position(|name| name == actor.name()).unwrap()].push(pose);
            }
            let name =
                |event: &Event| event.actor().and_then(|id| sim.actor(id)).map_or("", |actor| actor.name());
            trace.events.extend(sim.events().iter().map(|event| (tick, name(event).to_owned(), *event)));
            trace.missiles.push(sim.missiles().to_vec());
            playback.step();
        }
        trace
    }

    pub fn point(&self, point: Vec2) -> Vec2 {
        Vec2::new(if self.is_mirrored { self.level.width() as f32 - point.x } else { point.x }, point.y)
    }

    pub fn vector(&self, vector: Vec2) -> Vec2 {
        Vec2::new(if self.is_mirrored { -vector.x } else { vector.x }, vector.y)
    }

    pub fn poses(&self, name: &str) -> &[Pose] {
        &self.poses[self.names.iter().position(|known| known == name).unwrap_or_else(|| panic!("no {name}"))]
    }

    pub fn at(&self, name: &str, tick: usize) -> Pose {
        self.poses(name)[tick - self.poses(name)[0].tick]
    }

    pub fn last(&self, name: &str) -> Pose {
        *self.poses(name).last().unwrap()
    }

    /// Each unbroken stay in a state.
    pub fn spells(&self, name: &str, state: &str) -> Vec<&[Pose]> {
        self.poses(name).chunk_by(|a, b| a.state == b.state).filter(|spell| spell[0].state == state).collect()
    }

    pub fn states(&self, name: &str) -> Vec<&'static str> {
        self.poses(name).chunk_by(|a, b| a.state == b.state).map(|spell| spell[0].state).collect()
    }

    /// The poses at which it turned round.
    pub fn turns(&self, name: &str) -> Vec<Pose> {
        self.poses(name)
            .windows(2)
            .filter(|pair| pair[0].facing != pair[1].facing)
            .map(|pair| pair[0])
            .collect()
    }

    /// The ticks of an actor's events of the kind that is named so.
    pub fn ticks_of(&self, name: &str, kind: &str) -> Vec<usize> {
        let is_of = |event: &Event| format!("{event:?}").split(' ').next() == Some(kind);
        self.events
            .iter()
            .filter(|(_, actor, event)| actor == name && is_of(event))
            .map(|entry| entry.0)
            .collect()
    }

    /// The tick, the place and the velocity of each missile that it launched.
    pub fn shots(&self, name: &str) -> Vec<(usize, Vec2, Vec2)> {
        let shots = self.events.iter().filter(|entry| entry.1 == name).filter_map(|(tick, _, event)| {
            let Event::Fired { missile, .. } = event else { return None };
            Some((
                *tick,
                self.point(missile.observation().position()),
                self.vector(missile.observation().velocity()),
            ))
        });
        shots.collect()
    }

    pub fn is_in_wall(&self, point: Vec2) -> bool {
        self.level.tile([point.x.floor() as i32, point.y.floor() as i32]) == Tile::Solid
    }
}

pub fn is_near(value: f32, wanted: f32, slack: f32) -> bool {
    (value - wanted).abs() <= slack
}
