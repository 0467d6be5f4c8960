//! Brain files: enemies written as states and transitions.

pub(crate) mod actions;
pub(crate) mod conditions;
pub(crate) mod parameters;
pub(crate) mod reader;
mod vocabulary;

pub use vocabulary::Vocabulary;

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use baddie::blueprint::{Blueprint, Flaw, Parameter};

use crate::Files;
use crate::error::{FileError, Result};
use crate::source::Source;
use crate::toml_file::{self, Table, Value};
use reader::Reader;

const LONGEST_NAME: usize = 200;

/// A brain file, compiled.
///
/// ```
/// use baddie_files::{LoadedBrain, Vocabulary};
///
/// let text = r#"
///     world = "topdown"
///     [[state]]
///     name = "lurk"
///     on = [{ when = { distance = { max = 5 } }, to = "pounce" }]
///     [[state]]
///     name = "pounce"
///     do = "hunter"
/// "#;
/// let spider = LoadedBrain::parse(text, "spider", &Vocabulary::default())?;
/// assert_eq!(spider.blueprint.brain().state(), "lurk");
/// # Ok::<(), baddie_files::FileError>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LoadedBrain {
    /// What makes its brains. It is named after the file, without the extension.
    pub blueprint: Blueprint,
    /// One line on what it is, if it says.
    pub about: Option<String>,
    /// Each of its [flaws](Blueprint::flaws), with its line.
    pub warnings: Vec<String>,
}

/// Reads a brain file.
///
/// # Errors
/// If the file is missing or broken, a name is unknown, or a number is out of range.
pub fn read_brain(path: impl AsRef<Path>, vocabulary: &Vocabulary) -> Result<LoadedBrain, FileError> {
    Files::default().read_brain(path, vocabulary)
}

impl Files {
    /// As [`read_brain`], from these files.
    ///
    /// # Errors
    /// As that.
    pub fn read_brain(
        &self,
        path: impl AsRef<Path>,
        vocabulary: &Vocabulary,
    ) -> Result<LoadedBrain, FileError> {
        let source = Source::read_unicode(self, path.as_ref())?;
        toml_file::parse(&source, |table| read(table, &source.stem(), vocabulary))
    }
}

impl LoadedBrain {
    /// Reads a brain file's text. Errors use `name` in place of a path.
    ///
    /// # Errors
    /// As [`read_brain`].
    pub fn parse(text: &str, name: &str, vocabulary: &Vocabulary) -> Result<Self, FileError> {
        toml_file::parse(&Source::new(name.as_ref(), text.to_owned()), |table| read(table, name, vocabulary))
    }
}

/// Events carry names as `&'static str`. Each different one is kept once, however often files are read.
fn intern(text: &str) -> &'static str {
    static NAMES: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
    names.get(text).copied().unwrap_or_else(|| {
        let name = String::leak(text.into());
        names.insert(name);
        name
    })
}

fn read_name(value: Value) -> Result<&'static str> {
    let name = value.text()?;
    if name.trim().is_empty() || name.len() > LONGEST_NAME || name.contains(char::is_control) {
        return Err(value.expected(format!("text of 1 to {LONGEST_NAME} bytes with no control characters")));
    }
    Ok(intern(name))
}

fn read(file: Table, name: &str, vocabulary: &Vocabulary) -> Result<LoadedBrain> {
    let (parameters, places): (Vec<_>, Vec<_>) = parameters::read(file)?.into_iter().unzip();
    let name = intern(name);
    let named = parameters::named(&parameters, parameters.iter().map(Parameter::default));
    let reader = Reader::new(file.with_named(&named), vocabulary)?;
    let mut design = reader.design(name)?;
    if !parameters.is_empty() {
        let source = Source::new(&file.source.path, file.source.text.clone());
        let vocabulary = vocabulary.clone();
        let known = parameters.clone();
        design = design.with_params(parameters, move |values| {
            let named = parameters::named(&known, values.iter().copied());
            toml_file::parse(&source, |file| Reader::new(file.with_named(&named), &vocabulary)?.design(name))
                .map_err(|error| error.to_string())
        });
    }
    let blueprint = Blueprint::new(design).map_err(|error| file.error(error))?;
    let flaws = blueprint.flaws().into_iter().map(|flaw| match flaw {
        Flaw::Unreachable { state, .. } | Flaw::Harmless { state, .. } => {
            reader.table_of(Some(state)).error_at("name", flaw)
        }
        Flaw::NeverTaken { from, index, .. } => reader.table_of(from).items("on")[index].error(flaw),
        _ => file.error(flaw),
    });
    // A game's own words may read any of them.
    let is_unused = |value: &Value| !named.used.borrow().contains(value.key()) && vocabulary.is_empty();
    let unused = places.into_iter().filter(is_unused).map(|value| {
        value.error(format!(
            "the parameter `{0}` is never used; write \"${0}\" in place of a number, or remove it",
            value.key()
        ))
    });
    let warnings = flaws.chain(unused).map(|warning| warning.to_string()).collect();
    Ok(LoadedBrain {
        about: file.optional("about", |value| value.text().map(String::from))?,
        blueprint,
        warnings,
    })
}
