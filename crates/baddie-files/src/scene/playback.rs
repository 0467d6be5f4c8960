//! Plays a scene, one tick at a time.

use baddie::platformer::Graph;
use baddie::{Actor, ActorId, Error, Event, Intent, Role, Sim, SimConfig};

use super::actors::hunter;
use super::{Cue, Edit, Scene, SceneActor, Signal, Switch};

/// A [`Sim`] of a [`Scene`], which makes the scene's edits and cues and the players' moves on time.
///
/// ```no_run
/// use baddie_files::{Playback, Scene};
///
/// let mut playback = Playback::new(&Scene::read("scenes/keep.toml")?)?;
/// while !playback.is_over() && playback.sim().tick() < 3600 {
///     playback.step();
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Playback {
    sim: Sim,
    /// Each player, with the last tick of each of its moves.
    players: Vec<(ActorId, Vec<(u64, Intent)>)>,
    edits: Vec<Edit>,
    signals: Vec<Signal>,
    cues: Vec<Cue>,
    switches: Vec<Switch>,
}

impl Playback {
    /// The scene at tick 0. The players are the first actors.
    ///
    /// # Errors
    /// If a number is out of range, a body does not fit where it starts, or an edit is outside the
    /// level. None is true of a scene as [`Scene::read`] gives it.
    pub fn new(scene: &Scene) -> Result<Self, Error> {
        Self::with_graphs(scene, [])
    }

    /// The same, with graphs that are [already baked](Sim::add_graph).
    ///
    /// # Errors
    /// As [`Playback::new`].
    pub fn with_graphs(scene: &Scene, graphs: impl IntoIterator<Item = Graph>) -> Result<Self, Error> {
        let mut trial = scene.level.level.clone();
        scene.edits.iter().try_for_each(|edit| trial.set(edit.at, edit.tile))?;

        let mut sim = empty_sim(scene)?;
        let mut players = Vec::new();
        graphs.into_iter().for_each(|graph| sim.add_graph(graph));
        for (role, actor) in scene.actors() {
            let id = add(&mut sim, role, actor)?;
            if role == Role::Player {
                // The last intent stays pressed, so the script ends by letting go.
                let moves = actor.moves.iter().copied().chain([(Intent::default(), 1)]);
                let moves = moves.scan(0, |end, (intent, ticks)| {
                    *end += u64::from(ticks);
                    Some((*end, intent))
                });
                players.push((id, moves.collect()));
            }
        }
        let Scene { edits, signals, cues, switches, .. } = scene;
        let mut playback = Self {
            sim,
            players,
            edits: edits.clone(),
            signals: signals.clone(),
            cues: cues.clone(),
            switches: switches.clone(),
        };
        playback.switches.sort_by_key(|switch| switch.tick);
        playback.cues.sort_by_key(|cue| cue.tick);
        playback.edits.sort_by_key(|edit| edit.tick);
        playback.signals.sort_by_key(|signal| signal.tick);
        playback.edit(0);
        Ok(playback)
    }

    /// Runs one tick, and returns what happened.
    pub fn step(&mut self) -> &[Event] {
        self.prepare().step()
    }

    /// Does what the scene says for the next tick, and leaves the stepping to you: through a
    /// [`Recording`](baddie::Recording), say. It goes by the simulation's tick alone, so it follows a restore.
    pub fn prepare(&mut self) -> &mut Sim {
        let tick = self.sim.tick() + 1;
        self.edit(tick);
        for (player, moves) in &self.players {
            let Some(&(_, intent)) = moves.get(moves.partition_point(|&(end, _)| end < tick)) else {
                continue;
            };
            // The caller may have removed the player, which leaves nobody to press for.
            self.sim.set_intent(*player, intent).ok();
        }
        for Signal { name, to, .. } in due(&self.signals, tick, |signal| signal.tick) {
            let hearer =
                to.as_ref().map(|to| self.sim.actors().find(|actor| actor.name() == to).map(Actor::id));
            if hearer != Some(None) {
                self.sim.signal(hearer.flatten(), name);
            }
        }
        for cue in due(&self.cues, tick, |cue| cue.tick) {
            let actor = self.sim.actors().find(|actor| actor.name() == cue.to).map(Actor::id);
            // The run decides who is alive by now, and the dead cannot be stunned or thrown.
            actor.into_iter().for_each(|actor| _ = cue.apply(&mut self.sim, actor));
        }
        // A scene that was read names only the parts and teams that it has.
        due(&self.switches, tick, |switch| switch.tick)
            .iter()
            .for_each(|switch| _ = switch.apply(&mut self.sim));
        // With no game to make the move, a custom link takes its time.
        let is_through = |actor: &&Actor| actor.transit().is_some_and(|it| it.awaits_game && it.due <= tick);
        if self.sim.level().links().iter().any(|link| link.is_custom) {
            let through = Vec::from_iter(self.sim.actors().filter(is_through).map(Actor::id));
            through.into_iter().for_each(|actor| _ = self.sim.finish_link(actor));
        }
        &mut self.sim
    }

    /// Whether a player's run has ended, and no cue is going to revive one.
    pub fn is_over(&self) -> bool {
        self.sim.outcome().is_some() && !self.has_revival_to_come()
    }

    /// Whether a later cue revives a player.
    pub fn has_revival_to_come(&self) -> bool {
        let later = &self.cues[self.cues.partition_point(|cue| cue.tick <= self.sim.tick())..];
        later.iter().any(|cue| self.sim.actors().any(|actor| cue.revives(actor)))
    }

    /// The simulation as it is now.
    pub fn sim(&self) -> &Sim {
        &self.sim
    }

    /// The simulation, to draw or to interfere with.
    pub fn sim_mut(&mut self) -> &mut Sim {
        &mut self.sim
    }

    /// The scene's first player, if it has one.
    pub fn player(&self) -> Option<ActorId> {
        self.players.first().map(|(player, _)| *player)
    }

    fn edit(&mut self, tick: u64) {
        for edit in due(&self.edits, tick, |edit| edit.tick) {
            // `new` has checked that the cell is in the level.
            self.sim.set_tile(edit.at, edit.tile).ok();
        }
    }
}

/// Those of a sorted list that are for one tick.
fn due<T>(items: &[T], tick: u64, tick_of: impl Fn(&T) -> u64) -> &[T] {
    &items[items.partition_point(|item| tick_of(item) < tick)
        ..items.partition_point(|item| tick_of(item) <= tick)]
}

pub(super) fn empty_sim(scene: &Scene) -> Result<Sim, Error> {
    let mut config = SimConfig::default();
    (config.tick_rate, config.seed, config.scroll) = (scene.tick_rate, scene.seed, scene.scroll);
    let mut sim = Sim::with_config(scene.level.world, scene.level.level.clone(), config)?;
    scene.teams.iter().try_for_each(|team| sim.add_team(team).map(drop))?;
    Ok(sim)
}

pub(super) fn add(sim: &mut Sim, role: Role, actor: &SceneActor) -> Result<ActorId, Error> {
    match (role, actor.brain.clone()) {
        (Role::Player, None) => sim.add_player(actor.placement()),
        (Role::Player, Some(brain)) => sim.add_player_with(actor.placement(), brain),
        (_, brain) => sim.add_enemy(actor.placement(), brain.unwrap_or_else(|| hunter(actor.body.world()))),
    }
}
