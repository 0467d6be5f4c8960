//! `baddie check`: reports where an enemy can and cannot go, in every level of a file.

mod chart;
mod json;
mod notes;
mod project;
mod words;

use std::path::Path;

use baddie::check::{Check as Checker, Kind, Report};
use baddie::draw::Layer;
use baddie::{AnyBody, Brain, Role, World, platformer, topdown};
use baddie_files::{
    Cast, LevelFile, Scene, SceneOptions, Vocabulary, is_brain_file, parse_brain, read_body, read_brain,
    read_level, read_levels,
};

use crate::console::{self, Answer};
use crate::failure::{Failure, Result};
use crate::flags::{Check, FailOn, Motion};
use crate::output::Outputs;
use crate::picture;
use crate::progress::Bar;
use crate::setup::misplaced;

/// One level, who is in it, and what was found.
struct Checked {
    /// What `run` would play, but for the cells that it picks.
    scene: Scene,
    /// Whether it is one level of several, which the player must come into from another.
    has_entrances: bool,
    player_body: Option<AnyBody>,
    brain: Option<Brain>,
    report: Report,
}

impl Checked {
    fn name(&self) -> &str {
        &self.scene.level.name
    }

    /// That of an enemy with none of its own.
    fn body(&self) -> AnyBody {
        self.scene.enemy_body.clone().unwrap_or_else(|| AnyBody::of(self.scene.level.world))
    }

    fn body_of_player(&self) -> AnyBody {
        let own = || Some(self.scene.players.first()?.body.clone());
        self.player_body.clone().or_else(own).unwrap_or_else(|| AnyBody::of(self.scene.level.world))
    }
}

pub fn check(flags: &Check) -> Result<Answer> {
    refuse_idle_flags(flags)?;
    let (files, is_project) = read(flags)?;
    let mut levels =
        files.into_iter().map(|file| prepare(flags, file, is_project)).collect::<Result<Vec<_>>>()?;
    levels[0].scene.enemy_body.iter().for_each(|body| flags.reading.mention_if_default(body));
    let mut inputs = Vec::from_iter(flags.player_body.clone());
    inputs.extend(flags.brain.iter().filter(|name| is_brain_file(name)).map(Into::into));
    for Checked { scene, .. } in &levels {
        inputs.extend([flags.reading.inputs(&flags.file, &scene.level), scene.linked_files.clone()].concat());
    }
    let mut outputs = Outputs::open(&flags.report, &Motion::default(), &inputs)?;

    let mut bar = Bar::new();
    let count = levels.len();
    for (number, level) in (1..).zip(&mut levels) {
        let place = if count > 1 { format!(" ({number} of {count})") } else { String::new() };
        level.report = checker(flags, level)
            .run_with(|stage, done, total| {
                bar.show(|| format!("{}{place}: {stage}", level.name()), done, total)
            })
            .map_err(|error| Failure::in_file(&flags.file, error))?;
    }
    drop(bar);
    notes::mention(flags, &levels);

    // The level that the other commands would choose.
    let main = levels.iter().find(|level| !level.scene.players.is_empty()).unwrap_or(&levels[0]);
    if let Some((format, output)) = &mut outputs.picture {
        if count > 1 {
            console::note(format!("the picture is of `{}`; `--level NAME` draws another", main.name()));
        }
        output.write(|out| chart::write(out, *format, flags, main))?;
    }
    outputs.keep()?;

    let is_found =
        |kind| levels.iter().flat_map(|level| &level.report.findings).any(|found| found.kind == kind);
    let failures: Vec<_> =
        Kind::ALL.iter().copied().filter(|&kind| fails_on(flags, kind) && is_found(kind)).collect();
    let answer = if flags.report.json {
        Answer::json(&json::Project::new(main, &levels, &failures))?
    } else {
        let mut sections = match &levels[..] {
            [level] => vec![words::describe(flags, level)],
            levels => project::describe(flags, levels),
        };
        let names = Vec::from_iter(failures.iter().map(|kind| kind.name()));
        sections.extend((!names.is_empty()).then(|| vec![format!("failed on: {}", names.join(", "))]));
        Answer::lines(sections.join(&String::new()))
    };
    Ok(answer.no_if(!failures.is_empty()))
}

fn fails_on(flags: &Check, kind: Kind) -> bool {
    flags.fail_on.contains(&FailOn::Any) || flags.fail_on.contains(&FailOn::Kind(kind))
}

/// A game's CI must not pass because nothing was looked for.
fn refuse_idle_flags(flags: &Check) -> Result<()> {
    for &choice in &flags.fail_on {
        let (kind, needs) = match choice {
            FailOn::Kind(kind @ Kind::Safe) if flags.player_body.is_none() => (kind, "`--player-body FILE`"),
            FailOn::Kind(kind @ Kind::Tight) if flags.margin == 0 => (kind, "a `--margin` above 0"),
            _ => continue,
        };
        return Err(Failure::new("--fail-on", format!("`{kind}` is looked for only with {needs}; add it")));
    }
    if !flags.report.show.iter().all(|&layer| picture::is_of_graph(layer) || layer == Layer::Findings) {
        return Err(Failure::new(
            "--show",
            "nobody is chasing anything here; use surfaces, links or refused",
        ));
    }
    Ok(())
}

/// The levels to check, and whether they are of a project of several. A cell means nothing in the other levels
/// of a project, so a flag with one checks a single level.
fn read(flags: &Check) -> Result<(Vec<LevelFile>, bool)> {
    let options = flags.reading.options()?;
    let name = flags.reading.level.as_deref();
    if name.is_none() && flags.from.is_empty() && flags.player.is_none() {
        let files = read_levels(&flags.file, &options)?;
        let is_project = files.len() > 1;
        return Ok((files, is_project));
    }
    let file = read_level(&flags.file, name, &options)?;
    let has_player = flags.player.is_some() || file.spawns_of(Role::Player).next().is_some();
    // Only a level with no player needs to know. One whose neighbours cannot be read still has them.
    let is_project = !has_player && read_levels(&flags.file, &options).map_or(true, |files| files.len() > 1);
    Ok((vec![file], is_project))
}

fn prepare(flags: &Check, mut file: LevelFile, is_project: bool) -> Result<Checked> {
    if file.world == World::Flight {
        let message = "the world `flight` has no routes to check; try its pilots with `baddie run`, or add `--world topdown`";
        return Err(Failure::in_file(&flags.file, message));
    }
    if file.world != World::Platformer && flags.report.show.iter().any(|&layer| picture::is_of_graph(layer)) {
        return Err(Failure::new(
            "--show",
            "surfaces, links and refused are for platformers; leave them out",
        ));
    }
    let player_body = flags.player_body.as_deref().map(|path| {
        if path == Path::new("default") { Ok(AnyBody::of(file.world)) } else { read_body(path, file.world) }
    });
    let player_body = player_body.transpose()?;
    let world = file.world;
    file.spawns.retain(|spawn| spawn.role == Role::Player || flags.from.is_empty());
    let mut options = SceneOptions::default();
    let mut cast = Cast::default();
    (cast.player, cast.enemies) = (flags.player, flags.from.clone());
    (options.cast, options.enemy_body) = (cast, flags.reading.body.clone());
    let scene = Scene::of_level(file, &flags.file, &options)?;
    let level = Checked {
        has_entrances: is_project && scene.players.is_empty(),
        scene,
        player_body,
        brain: flags.brain.as_deref().map(|name| read_brain_for(name, world)).transpose()?,
        report: Report::default(),
    };
    refuse_misplaced(flags, &level)?;
    Ok(level)
}

/// A spawn in a wall is a finding, but a flag's cell in one is a slip.
fn refuse_misplaced(flags: &Check, checked: &Checked) -> Result<()> {
    let level = &checked.scene.level.level;
    let rate = flags.clock.tick_rate;
    let body = &checked.body();
    let player_body = checked.body_of_player();
    let enemies = flags.from.iter().map(|&at| (Role::Enemy, "from", at, body));
    for (role, flag, at, body) in
        enemies.chain(flags.player.map(|at| (Role::Player, "player", at, &player_body)))
    {
        let placed = match body {
            AnyBody::Platformer(body) => {
                platformer::Motor::new(body, rate).and_then(|motor| motor.place(level, at).map(drop))
            }
            AnyBody::Topdown(body) => {
                let motor =
                    if role == Role::Player { topdown::Motor::for_player } else { topdown::Motor::new };
                motor(body, rate).and_then(|motor| motor.place(level, at).map(drop))
            }
            _ => Ok(()),
        };
        placed.map_err(|error| misplaced(&flags.file, flag, at, &error))?;
    }
    Ok(())
}

fn checker<'a>(flags: &Check, level: &'a Checked) -> Checker<'a> {
    let mut checker = Checker::new(&level.scene.level.level, level.body())
        .with_entrances(level.has_entrances)
        .with_margin(f32::from(flags.margin) / 100.0)
        .with_effort(flags.effort.into())
        .with_tick_rate(flags.clock.tick_rate);
    for enemy in level.scene.enemies.iter().filter(|enemy| !enemy.is_ally_of(level.scene.players.first())) {
        checker = enemy
            .brain
            .iter()
            .fold(checker, |checker, brain| checker.with_enemy(enemy.placement(), brain.clone()));
    }
    checker = level
        .scene
        .players
        .first()
        .map(|player| player.placement())
        .into_iter()
        .fold(checker, Checker::with_player);
    checker = level.player_body.clone().into_iter().fold(checker, Checker::with_player_body);
    checker = flags.targets.map(|count| count as usize).into_iter().fold(checker, Checker::with_targets);
    level.brain.clone().into_iter().fold(checker, Checker::with_brain)
}

fn read_brain_for(name: &str, world: World) -> Result<Brain> {
    if !is_brain_file(name) {
        return parse_brain(name, Some(world)).map_err(|error| Failure::new("--brain", error));
    }
    let loaded = read_brain(name, &Vocabulary::default())?;
    if loaded.blueprint.world() != world {
        let message = format!(
            "this is a {} brain, and the level's world is `{world}`; add `--world {0}`, or name another",
            loaded.blueprint.world()
        );
        return Err(Failure::new(name, message));
    }
    loaded.warnings.iter().for_each(console::warning);
    Ok(loaded.blueprint.brain().into())
}
