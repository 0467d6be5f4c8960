//! Pictures of a simulation as it runs, for `run` and `replay`.

use std::io::{self, Write};

use baddie::draw::{Layer, Shape};
use baddie::{Actor, Observation, Sim};
use baddie_files::Playback;

use crate::picture::{self, Figure, Film, Subject, Trails};

const MOST_TAGS: usize = 6;

/// A run that can be taken a tick at a time.
pub trait Steps {
    fn sim(&self) -> &Sim;

    fn advance(&mut self) -> io::Result<()>;
}

impl Steps for Playback {
    fn sim(&self) -> &Sim {
        self.sim()
    }

    fn advance(&mut self) -> io::Result<()> {
        self.step();
        Ok(())
    }
}

/// One enemy needs no tag, and a crowd has no room for them.
pub fn name_tags(sim: &Sim) -> Vec<(Observation, &str)> {
    let enemies = sim.actors().filter(|actor| !actor.is_player());
    let tags: Vec<_> = enemies.map(|actor| (actor.observation(), actor.name())).collect();
    if (2..=MOST_TAGS).contains(&tags.len()) { tags } else { Vec::new() }
}

/// A state in which a brain file stands still leaves no trail, so it is named.
fn animation_tags(sim: &Sim) -> Vec<(Observation, &str)> {
    let filed = sim.actors().filter(|actor| actor.brain().is_some_and(|brain| brain.blueprint().is_some()));
    let tags: Vec<_> = filed.map(|actor| (actor.observation(), actor.animation())).collect();
    if tags.len() <= MOST_TAGS { tags } else { Vec::new() }
}

/// Drawing can advance the searches, and so needs a simulation of its own.
pub fn draw(sim: &Sim, layers: impl Iterator<Item = Layer>) -> Vec<Shape> {
    let mut copy = None;
    layers.flat_map(|layer| copy.get_or_insert_with(|| sim.clone()).draw(layer)).collect()
}

/// The camera follows `focus`, or else the first enemy, or else the player.
pub fn animate(
    out: &mut impl Write,
    mut playback: impl Steps,
    (last, ticks): (&Subject<'_>, u64),
    focus: Option<&Actor>,
    layers: &[Layer],
) -> io::Result<()> {
    let centre = |sim: &Sim| {
        let chosen = focus.and_then(|actor| sim.actor(actor.id()));
        let actor = chosen.or_else(|| sim.actors().min_by_key(|actor| actor.is_player()));
        actor.map(|actor| actor.observation().position())
    };
    let mut film = Film::new(out, last, ticks, playback.sim().tick_rate())?;
    let of_graph =
        |wanted| layers.iter().copied().filter(move |&layer| picture::is_of_graph(layer) == wanted);
    let mut trails = Trails::default();
    let mut graph_shapes = Vec::new();
    let mut graph_level = None;
    for tick in 0..ticks {
        let sim = playback.sim();
        trails.follow(sim);
        if film.is_due(tick) {
            if graph_level.replace(sim.level().fingerprint()) != graph_level {
                graph_shapes = draw(sim, of_graph(true));
            }
            let moment = Subject {
                figures: sim.actors().map(Figure::from).collect(),
                missiles: sim.missiles(),
                names: animation_tags(sim),
                trails,
                shapes: [graph_shapes.clone(), draw(sim, of_graph(false))].concat(),
                ..Subject::new(last.title, last.world, sim.level())
            };
            film.add(tick, &moment, centre(sim))?;
            trails = moment.trails;
        }
        playback.advance()?;
    }
    film.finish(last, centre(playback.sim()))
}
