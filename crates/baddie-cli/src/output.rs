//! Output files, which appear whole or not at all.
//!
//! A draft has no name while it is written, so nothing is left behind however the program ends.

use std::fs::{File, Permissions};
use std::io::{self, BufWriter, ErrorKind, Seek};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::failure::{Failure, Result};
use crate::flags::{Motion, Report};
use crate::picture::Format;

/// The files that the flags ask for, open for writing.
pub struct Outputs {
    pub picture: Option<(Format, Output)>,
    pub gif: Option<Output>,
    pub trace: Option<Output>,
    /// What the command itself saves.
    pub saved: Option<Output>,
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
        let mut open = |path: &Path| -> Result<Output> {
            let output = Output::open(path, inputs, &targets)?;
            targets.push(output.target.clone());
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
        let mut files: Vec<_> = files.into_iter().flatten().collect();
        uninterrupted(|| {
            let copies = files.iter_mut().map(Output::named_copy).collect::<Result<Vec<_>>>()?;
            files.iter().zip(copies).try_for_each(|(file, copy)| {
                copy.persist(&file.target).map(drop).map_err(|failed| unwritable(&file.named, &failed.error))
            })
        })
    }
}

/// A file that is written with no name, in its target's folder.
pub struct Output {
    /// The path as the user gave it.
    named: PathBuf,
    target: PathBuf,
    /// Those of the file that it replaces.
    permissions: Option<Permissions>,
    writer: BufWriter<File>,
}

impl Output {
    fn open(path: &Path, inputs: &[PathBuf], outputs: &[PathBuf]) -> Result<Self> {
        let refuse = |cause: &str| Err(Failure::in_file(path, format!("{cause}; name another file")));
        let existing = path.metadata().ok();
        match &existing {
            _ if path == Path::new("-") => return refuse("standard output is kept for the answer"),
            Some(found) if !found.is_file() => return refuse("this is a folder, a pipe or a device"),
            Some(found) if found.permissions().readonly() => return refuse("this file is read-only"),
            _ => {}
        }
        let target = real_path(path).map_err(|error| unwritable(path, &error))?;
        if inputs.iter().any(|input| is_same_file(input, &target)) {
            return refuse("this file is also an input of the command, and would be overwritten");
        }
        // Windows and macOS take these for one name, and neither file need exist yet.
        let is_alike = |other: &PathBuf| other.as_os_str().eq_ignore_ascii_case(&target);
        if outputs.iter().any(|other| is_alike(other) || is_same_file(other, &target)) {
            return refuse("this file is also another output of the command, and would be overwritten");
        }
        let draft = tempfile::tempfile_in(folder_of(&target)).map_err(|error| unwritable(path, &error))?;
        let permissions = existing.map(|found| found.permissions());
        Ok(Self { named: path.to_owned(), target, permissions, writer: BufWriter::new(draft) })
    }

    /// All that was written, safely on the disk under a name that can be changed to the target's.
    fn named_copy(&mut self) -> Result<NamedTempFile> {
        let (folder, permissions) = (folder_of(&self.target).to_owned(), self.permissions.clone());
        self.write(|writer| {
            writer.rewind()?;
            // The default is a file that only its owner can read.
            let mut copy =
                tempfile::Builder::new().prefix(".baddie-").make_in(folder, |path| File::create_new(path))?;
            if let Some(permissions) = permissions {
                // Some file systems have no permissions to keep.
                copy.as_file().set_permissions(permissions).ok();
            }
            io::copy(writer.get_mut(), copy.as_file_mut())?;
            copy.as_file().sync_all().map(|()| copy)
        })
    }

    /// Runs `work` on the file, and names the file in any error.
    pub fn write<T>(&mut self, work: impl FnOnce(&mut BufWriter<File>) -> io::Result<T>) -> Result<T> {
        work(&mut self.writer).map_err(|error| unwritable(&self.named, &error))
    }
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

/// By any link or spelling, and whether or not it exists yet.
fn is_same_file(other: &Path, target: &Path) -> bool {
    // Comparing opens both, which for a pipe would wait for a writer.
    other.is_file() && same_file::is_same_file(other, target).unwrap_or(false)
        || real_path(other).is_ok_and(|other| other == target)
}

fn folder_of(target: &Path) -> &Path {
    target.parent().unwrap_or(target)
}

/// With links followed, for a file that need not exist yet.
fn real_path(path: &Path) -> io::Result<PathBuf> {
    match path.canonicalize() {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            let names_a_folder = path.to_string_lossy().ends_with(std::path::is_separator);
            let name = path.file_name().filter(|_| !names_a_folder).ok_or(error)?;
            let folder = Path::new(".").join(path).with_file_name("").canonicalize()?;
            path.read_link().map_or_else(|_| Ok(folder.join(name)), |link| real_path(&folder.join(link)))
        }
        found => found,
    }
}

fn unwritable(path: &Path, error: &io::Error) -> Failure {
    let cause = match error.kind() {
        ErrorKind::NotFound => "its folder does not exist; create the folder, or name another".to_owned(),
        _ => format!("{error}; check the path, its permissions and the free space"),
    };
    Failure::in_file(path, format!("cannot be written: {cause}"))
}
