//! Saves a scene so that it goes on following the files that it was made from.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use baddie::Brain;
use baddie::blueprint::Blueprint;
use baddie_files::saving::folder_of;
use baddie_files::{Scene, Vocabulary};

use super::disk::{self, is_same_file, write_whole};
use super::open::{Source, has_extension};
use super::save::{link, name_of};
use super::scene_text::{BrainLink, SceneText};

pub struct Saved {
    /// The brain files that it names.
    pub brains: Vec<PathBuf>,
    /// Whatever was copied or left out, in sentences.
    pub notes: Vec<String>,
}

/// `source` is `None` for a scene that is built in, and `files` are those that it was read from.
pub fn save(scene: &Scene, path: &Path, source: Option<&Source>, files: &[PathBuf]) -> Result<Saved, String> {
    if let Some((_, actor, error)) = scene.misfit() {
        return Err(format!("{} has no room to start ({error}); move or remove it.", actor.name));
    }
    let folder = folder_of(path);
    let mut notes = Vec::new();
    disk::check_folder_of(path)?;
    let files =
        Vec::from_iter(files.iter().filter(|&file| source.is_none_or(|it| it.path != *file)).cloned());
    let mut brains = Vec::<(&Blueprint, PathBuf)>::new();
    for blueprint in scene.actors().filter_map(|(_, actor)| actor.brain.as_ref().and_then(Brain::blueprint)) {
        if !brains.iter().any(|(known, _)| is_same(known, blueprint)) {
            let file = original(blueprint, &files).map_or_else(|| copy(blueprint, path, &mut notes), Ok)?;
            brains.push((blueprint, file));
        }
    }
    let brain_link = |blueprint: &Blueprint| {
        let same = brains.iter().find(|(known, _)| is_same(known, blueprint));
        let file = same.or(brains.iter().find(|(known, _)| known.name() == blueprint.name()));
        file.map(|(_, file)| link(file, folder)).unwrap_or_default()
    };
    let text = match source.map(|source| (source, following(scene, source, folder, &brain_link))) {
        None => scene.to_toml(brain_link),
        Some((_, Ok((text, unlinked)))) => {
            let note = |file| format!("A tuned body is now in the scene, in place of {file}.");
            notes.extend(BTreeSet::from_iter(unlinked).into_iter().map(note));
            text
        }
        Some((source, Err(cause))) if is_same_file(&source.path, path) => {
            return Err(format!("{} is left as it is: {cause}.", name_of(path)));
        }
        Some((source, Err(cause))) => {
            let name = name_of(&source.path);
            notes
                .push(format!("It holds its own terrain and bodies, as {name} cannot be followed: {cause}."));
            scene.to_toml(brain_link)
        }
    };
    write_whole(path, text.as_bytes())?;
    Ok(Saved { brains: brains.into_iter().map(|(_, file)| file).collect(), notes })
}

/// The scene's own text, or one that names the level, with what was chosen on opening it and since.
fn following(
    scene: &Scene,
    source: &Source,
    folder: &Path,
    brain_link: BrainLink,
) -> Result<(String, Vec<String>), String> {
    let options = &source.options;
    let level = &scene.level;
    let mut text = if source.is_scene() {
        source.scene_text(&disk::files())?
    } else {
        let mut text = SceneText::parse("format = 1\n".into(), folder)?;
        text.set("level", &link(&source.path, folder));
        text
    };
    text.move_to(folder);
    if options.read.world.is_some() || !source.is_scene() {
        text.set("world", &level.world.to_string());
    }
    options.level_name.iter().for_each(|name| text.set("level_name", name));
    source.legend.iter().for_each(|file| text.set("legend", &link(file, folder)));
    text.patched(scene, brain_link, options.enemy_body.as_deref())
}

fn is_same(one: &Blueprint, other: &Blueprint) -> bool {
    (one.name(), one.source()) == (other.name(), other.source())
}

fn holds(path: &Path, blueprint: &Blueprint) -> bool {
    disk::files()
        .read_brain(path, &Vocabulary::default())
        .is_ok_and(|read| is_same(&read.blueprint, blueprint))
}

/// A brain is named after its file, which is still its file when it has changed or is broken.
fn original(blueprint: &Blueprint, files: &[PathBuf]) -> Option<PathBuf> {
    let is_named = |file: &&PathBuf| {
        has_extension(file, "toml")
            && file.file_stem().is_some_and(|stem| stem == blueprint.name())
            && disk::files().is_file(file)
    };
    let named = || files.iter().filter(is_named);
    named().find(|file| holds(file, blueprint)).or(named().next()).cloned()
}

/// For a brain with no file of its own. A download has no folder, so it is best named beside the scene.
fn copy(blueprint: &Blueprint, scene: &Path, notes: &mut Vec<String>) -> Result<PathBuf, String> {
    let folder = folder_of(scene);
    let numbered = (2..).map(|number| format!("brains-{number}"));
    let folders = crate::IN_BROWSER.then(String::new).into_iter().chain(["brains".into()]).chain(numbered);
    let mut places = folders.map(|name| folder.join(name).join(format!("{}.toml", blueprint.name())));
    let exists = |path: &Path| disk::stamp(path).is_some();
    let path =
        places.find(|path| path != scene && (!exists(path) || holds(path, blueprint))).unwrap_or_default();
    if !exists(&path) {
        disk::make_folder_of(&path)?;
        write_whole(&path, blueprint.source().as_bytes())?;
        notes.push(format!("Its brain is in {}.", link(&path, folder)));
    }
    Ok(path)
}
