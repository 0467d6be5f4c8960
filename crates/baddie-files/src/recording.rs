//! Recordings, with the brain files that they hold.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use baddie::Recording;
use baddie::blueprint::Blueprint;

use crate::{FileError, Files, LoadedBrain, Vocabulary};

/// Several days of play.
const MOST_BYTES: u64 = 1 << 30;

/// Reads a recording, and compiles the blueprints that [`Recording::start`] needs.
///
/// # Errors
/// If the file is missing, damaged or something else, or holds a brain with words that `vocabulary` lacks.
pub fn read_recording(
    path: impl AsRef<Path>,
    vocabulary: &Vocabulary,
) -> Result<(Recording, Vec<Blueprint>), FileError> {
    Files::default().read_recording(path, vocabulary)
}

impl Files {
    /// As [`read_recording`], from these files.
    ///
    /// # Errors
    /// As that.
    pub fn read_recording(
        &self,
        path: impl AsRef<Path>,
        vocabulary: &Vocabulary,
    ) -> Result<(Recording, Vec<Blueprint>), FileError> {
        let path = path.as_ref();
        let bytes = if self.is_on_disk(path) { read_from_disk(path)?.into() } else { self.read(path)? };
        let recording = Recording::from_bytes(&bytes).map_err(|error| FileError::new(path, error))?;
        let brains = recording.sources().map(|(name, text)| {
            LoadedBrain::parse(text, name, vocabulary).map(|brain| brain.blueprint).map_err(|error| {
                let fix = "a game's own behaviours and conditions can be replayed only in that game";
                FileError::new(
                    path,
                    format!("it holds a brain that this program cannot run ({error}); {fix}"),
                )
            })
        });
        let blueprints = brains.collect::<Result<_, _>>()?;
        Ok((recording, blueprints))
    }
}

/// A recording may be larger than any other file.
fn read_from_disk(path: &Path) -> Result<Vec<u8>, FileError> {
    let mut bytes = Vec::new();
    // Opening a pipe would wait for a writer.
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        let message = "this is a folder, a pipe or a device; name a file from `baddie run --record`";
        return Err(FileError::new(path, message));
    }
    File::open(path)
        .and_then(|opened| opened.take(MOST_BYTES).read_to_end(&mut bytes))
        .map_err(|error| FileError::new(path, format!("{error}; name a file from `baddie run --record`")))?;
    Ok(bytes)
}
