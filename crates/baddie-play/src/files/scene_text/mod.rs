//! Changes a scene's own text as little as its edits need, so that its comments, layout and links last.

mod actors;
mod lists;
mod terrain;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use baddie::blueprint::Blueprint;
use baddie::{AnyBody, Role};
use baddie_files::{Scene, SceneOptions, is_brain_file};
use toml_edit::{DocumentMut, InlineTable, Item, Table, Value};
use toml_parser::lexer::TokenKind;

use super::disk;
use super::save::link;
use crate::draft::Draft;

const MARK: &str = "\u{feff}";
const ROLES: [Role; 2] = [Role::Player, Role::Enemy];

/// The path to write for a brain file.
pub type BrainLink<'a> = &'a dyn Fn(&Blueprint) -> String;

pub struct SceneText {
    original: String,
    document: DocumentMut,
    /// What its paths are relative to.
    folder: PathBuf,
}

impl SceneText {
    pub fn parse(original: String, folder: &Path) -> Result<Self, String> {
        let document =
            plain(&original).parse().map_err(|error: toml_edit::TomlError| error.message().to_owned())?;
        Ok(Self { original, document, folder: folder.into() })
    }

    pub fn set(&mut self, key: &str, text: &str) {
        if self.document.get(key).and_then(Item::as_str) != Some(text) {
            lists::set(self.document.as_table_mut(), key, text.into());
        }
    }

    pub fn has(&self, key: &str) -> bool {
        self.document.contains_key(key)
    }

    /// The file that a key at the top names.
    pub fn linked(&self, key: &str) -> Option<PathBuf> {
        Some(self.folder.join(self.document.get(key)?.as_str()?.replace('\\', "/")))
    }

    /// Makes its paths lead to the same files from another folder.
    pub fn move_to(&mut self, folder: &Path) {
        let old = std::mem::replace(&mut self.folder, folder.into());
        if old.canonicalize().ok() == folder.canonicalize().ok() {
            return;
        }
        let relink = |table: &mut dyn toml_edit::TableLike, key: &str| {
            let written = table.get(key).and_then(Item::as_str).map(|text| text.replace('\\', "/"));
            let is_link =
                |text: &String| Path::new(text).is_relative() && (key != "brain" || is_brain_file(text));
            if let Some(text) = written.filter(is_link) {
                lists::set(table, key, link(&old.join(text), folder).into());
            }
        };
        let root = self.document.as_table_mut();
        ["level", "legend"].into_iter().for_each(|key| relink(root, key));
        for role in ROLES {
            for entry in lists::entries(root, role.name()) {
                ["brain", "body"].into_iter().for_each(|key| relink(entry, key));
            }
        }
    }

    /// The text that reads as `wanted`, and the body files that it no longer follows. `body_file` holds the
    /// scene's `enemy_body`.
    pub fn patched(
        mut self,
        wanted: &Scene,
        brain_link: BrainLink,
        body_file: Option<&Path>,
    ) -> Result<(String, Vec<String>), String> {
        let before = self.read()?;
        let body_link = wanted.enemy_body.as_ref().zip(body_file.map(|file| link(file, &self.folder)));
        let mut olds = in_full(&before, brain_link, None)?;
        let mut news = in_full(wanted, brain_link, body_link)?;
        let root = self.document.as_table_mut();
        let mut unlinked = Vec::new();
        terrain::patch(root, &before.level.level, &wanted.level.level);
        for role in ROLES {
            let [olds, news] =
                [&mut olds, &mut news].map(|sides| sides.remove(role.name()).unwrap_or_default());
            unlinked.extend(actors::patch(root, role, wanted, [&olds, &news]));
        }
        drop_unheard_signals(root, wanted);
        lists::retain(root, "cue", |entry| {
            let to = entry.get("to").and_then(Item::as_str);
            to.is_none_or(|to| wanted.cues.iter().any(|cue| cue.to == to))
        });
        if self.read()?.to_toml(brain_link) != wanted.to_toml(brain_link) {
            return Err("its text has no way to say these edits".into());
        }
        Ok((self.text(), unlinked))
    }

    /// As it was saved, with any comments that lost their place at the end.
    fn text(&self) -> String {
        let original = plain(&self.original);
        let mut text = self.document.to_string();
        let mut kept = BTreeMap::<String, usize>::new();
        comments(&text).for_each(|comment| *kept.entry(comment.into()).or_default() += 1);
        for comment in comments(&original) {
            match kept.get_mut(comment).filter(|count| **count > 0) {
                Some(count) => *count -= 1,
                None => text += &format!("{}{comment}\n", if text.ends_with('\n') { "" } else { "\n" }),
            }
        }
        let text = if self.original.contains("\r\n") { text.replace('\n', "\r\n") } else { text };
        if self.original.starts_with(MARK) { [MARK, &text].concat() } else { text }
    }

    /// The reader is the judge of what a text means, and it takes a file beside those that are named.
    fn read(&self) -> Result<Scene, String> {
        let path = self.folder.join(".baddie-trial.toml");
        let mut options = SceneOptions::default();
        options.read.files = disk::files();
        options.read.files.insert(&path, self.text());
        let scene = Scene::read_with(&path, &options).map_err(|error| {
            error.to_string().replace(&*path.to_string_lossy(), "it would not open again")
        })?;
        Ok(Draft::new(scene).scene())
    }
}

fn plain(text: &str) -> String {
    text.trim_start_matches(MARK).replace("\r\n", "\n")
}

fn comments(text: &str) -> impl Iterator<Item = &str> {
    let comments = toml_parser::Source::new(text).lex().filter(|token| token.kind() == TokenKind::Comment);
    comments.map(|token| &text[token.span().start()..token.span().end()])
}

fn in_full<'a>(
    scene: &'a Scene,
    brain_link: BrainLink,
    body_link: Option<(&AnyBody, String)>,
) -> Result<BTreeMap<&'static str, Vec<actors::Full<'a>>>, String> {
    let mut document: DocumentMut = scene.to_toml(brain_link).parse().map_err(|error| format!("{error}"))?;
    let mut sides = BTreeMap::new();
    for (role, side) in ROLES.into_iter().zip([&scene.players, &scene.enemies]) {
        let entries = lists::entries(document.as_table_mut(), role.name());
        let full = side.iter().zip(entries).map(|(actor, entry)| {
            let values = entry.iter().filter_map(|(key, item)| Some((key, item.as_value()?.clone())));
            let mut keys = InlineTable::from_iter(values);
            if let Some((_, file)) =
                body_link.as_ref().filter(|it| role == Role::Enemy && *it.0 == actor.body)
            {
                keys.insert("body", Value::from(file));
            }
            (actor, keys)
        });
        sides.insert(role.name(), full.collect());
    }
    Ok(sides)
}

/// A file is refused if nobody waits for one of its signals.
fn drop_unheard_signals(root: &mut Table, wanted: &Scene) {
    lists::retain(root, "signal", |entry| {
        let [name, to] = ["name", "to"].map(|key| entry.get(key).and_then(Item::as_str));
        wanted.signals.iter().any(|signal| name == Some(&signal.name) && to == signal.to.as_deref())
    });
}
