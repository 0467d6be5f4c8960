//! The files that a command writes. They appear together, or not at all.

use std::path::{Path, PathBuf};

use baddie_files::saving::{Draft, is_same_file};

use crate::failure::{Failure, Result};
use crate::flags::{Motion, Report};
use crate::picture::Format;

/// The files that the flags ask for, open for writing.
pub struct Outputs {
    pub picture: Option<(Format, Draft)>,
    pub gif: Option<Draft>,
    pub trace: Option<Draft>,
    /// What the command itself saves.
    pub saved: Option<Draft>,
}

impl Outputs {
    /// Opens them all, so that a bad path is reported before any long work.
    pub fn open(report: &Report, motion: &Motion, inputs: &[PathBuf]) -> Result<Self> {
        Self::open_with(report, motion, None, inputs)
    }

    /// The same, with a file of the command's own.
    pub fn open_with(
        report: &Report,
        motion: &Motion,
        saved: Option<&Path>,
        inputs: &[PathBuf],
    ) -> Result<Self> {
        if !report.show.is_empty() && report.picture.is_none() && motion.gif.is_none() {
            return Err(Failure::new("--show", "layers appear only in pictures; add `--picture FILE.png`"));
        }
        if report.scale.is_some() && report.picture.is_none() && motion.gif.is_none() {
            return Err(Failure::new("--scale", "only pictures have a scale; add `--picture FILE.png`"));
        }
        let mut targets = Vec::new();
        let mut open = |path: &Path| -> Result<Draft> {
            let output = start(path, inputs, &targets)?;
            targets.push(output.target().to_owned());
            Ok(output)
        };
        let picture = report.picture.as_deref().map(|path| {
            let unknown = || {
                Failure::in_file(
                    path,
                    "a picture is PNG or SVG; end its name in .png or .svg, or use `--gif`",
                )
            };
            Ok::<_, Failure>((Format::of(path).ok_or_else(unknown)?, open(path)?))
        });
        Ok(Self {
            picture: picture.transpose()?,
            gif: motion.gif.as_deref().map(&mut open).transpose()?,
            trace: motion.trace.as_deref().map(&mut open).transpose()?,
            saved: saved.map(&mut open).transpose()?,
        })
    }

    pub fn has_pictures(&self) -> bool {
        self.picture.is_some() || self.gif.is_some()
    }

    /// Gives the files their names, once all of them are safely written.
    pub fn keep(self) -> Result<()> {
        let files = [self.picture.map(|(_, file)| file), self.gif, self.trace, self.saved];
        uninterrupted(|| {
            let finished = files.into_iter().flatten().map(|file| Ok(file.finish()?));
            finished.collect::<Result<Vec<_>>>()?.into_iter().try_for_each(|file| Ok(file.keep()?))
        })
    }
}

/// Starts a file that is none of the command's others.
fn start(path: &Path, inputs: &[PathBuf], outputs: &[PathBuf]) -> Result<Draft> {
    let refuse = |cause: &str| Err(Failure::in_file(path, format!("{cause}; name another file")));
    if path == Path::new("-") {
        return refuse("standard output is kept for the answer");
    }
    let draft = Draft::new(path)?;
    let target = draft.target();
    if inputs.iter().any(|input| is_same_file(input, target)) {
        return refuse("this file is also an input of the command, and would be overwritten");
    }
    // Windows and macOS take these for one name, and neither file need exist yet.
    let is_alike = |other: &PathBuf| other.as_os_str().eq_ignore_ascii_case(target);
    if outputs.iter().any(|other| is_alike(other) || is_same_file(other, target)) {
        return refuse("this file is also another output of the command, and would be overwritten");
    }
    Ok(draft)
}

/// Holds back Ctrl-C and the like until `work` is done. No other thread is running by then.
fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(unix)]
    let before = nix::sys::signal::SigSet::all().thread_swap_mask(nix::sys::signal::SigmaskHow::SIG_BLOCK);
    let done = work();
    #[cfg(unix)]
    before.and_then(|mask| mask.thread_set_mask()).ok();
    done
}
