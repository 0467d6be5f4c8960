//! What is round every stored thing: its kind, its version, its length and a checksum.

use crate::Error;
use crate::base::random::StateHash;

const MAGIC: &[u8; 6] = b"baddie";
/// The magic, the kind, the version and the length.
const HEAD: usize = MAGIC.len() + 2 + 8;
const CHECKSUM: usize = 8;

/// What some bytes hold. Each has its own letter in them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Sim = b'S' as isize,
    Brain = b'B' as isize,
    Recording = b'R' as isize,
    Graph = b'G' as isize,
}

/// Why a snapshot, recording or baked graph cannot be used.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unreadable {
    /// The bytes are something else.
    OtherKind,
    /// The end is missing.
    CutOff,
    /// Some bytes have changed.
    Damaged,
    /// It is in a later version of its format, which is given.
    Newer(u8),
    /// It was made for another level.
    OtherLevel,
    /// It was made for another body or tick rate.
    OtherBody,
    /// It needs the [`Blueprint`](crate::blueprint::Blueprint) of this name.
    UnknownBlueprint(String),
    /// It needs the [`Controller`](crate::platformer::Controller) of this name.
    UnknownController(String),
}

impl Kind {
    const ALL: [Self; 4] = [Self::Sim, Self::Brain, Self::Recording, Self::Graph];

    /// The version that is written. Every earlier one, from 1, can be read.
    pub const fn version(self) -> u8 {
        match self {
            Self::Sim => 2,
            Self::Brain => 2,
            Self::Recording => 2,
            Self::Graph => 2,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Sim => "snapshot of a simulation",
            Self::Brain => "snapshot of a brain",
            Self::Recording => "recording",
            Self::Graph => "baked graph",
        }
    }

    pub fn refuse(self, cause: Unreadable) -> Error {
        Error::Unreadable { what: self.name(), cause }
    }

    pub fn damaged(self) -> Error {
        self.refuse(Unreadable::Damaged)
    }

    /// The kind that some bytes claim to be, if it is a snapshot of a brain, or else of a simulation.
    pub fn of_snapshot(bytes: &[u8]) -> Self {
        if bytes.get(MAGIC.len()) == Some(&(Self::Brain as u8)) { Self::Brain } else { Self::Sim }
    }

    pub fn seal(self, write: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
        let mut bytes = [MAGIC, &[self as u8, self.version()][..], &[0; 8]].concat();
        write(&mut bytes);
        let length = (bytes.len() + CHECKSUM) as u64;
        bytes[HEAD - 8..HEAD].copy_from_slice(&length.to_le_bytes());
        bytes.extend(checksum(&bytes));
        bytes
    }

    /// The version that the bytes are in, and what `seal` was given to write.
    pub fn open(self, bytes: &[u8]) -> Result<(u8, &[u8]), Error> {
        let start = [MAGIC, &[self as u8][..]].concat();
        let length = || bytes[HEAD - 8..].first_chunk().map_or(0, |&length| u64::from_le_bytes(length));
        let cause = if !bytes.starts_with(&start) && !start.starts_with(bytes) {
            Unreadable::OtherKind
        } else if let Some(&version) = bytes.get(start.len()).filter(|&&version| version > self.version()) {
            Unreadable::Newer(version)
        } else if bytes.len() < HEAD + CHECKSUM || length() > bytes.len() as u64 {
            Unreadable::CutOff
        } else if let Some((body, sum)) = bytes.split_last_chunk()
            && body[start.len()] > 0
            // A fuzzer could never guess a checksum, and so would test nothing behind it.
            && (*sum == checksum(body) || cfg!(fuzzing))
        {
            return Ok((body[start.len()], &body[HEAD..]));
        } else {
            Unreadable::Damaged
        };
        Err(self.refuse(cause))
    }
}

fn checksum(bytes: &[u8]) -> [u8; CHECKSUM] {
    let mut hash = StateHash::default();
    hash.add_bytes(bytes);
    hash.finish().to_le_bytes()
}

impl Unreadable {
    pub(crate) fn describe(&self, what: &str, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::OtherKind => write!(f, "this is not a {what}; use one that baddie saved as that"),
            Self::CutOff => write!(f, "this {what} is cut off; save or copy it again, in full"),
            Self::Damaged => write!(f, "this {what} is damaged; save it again, or copy it again as binary"),
            Self::Newer(version) => {
                write!(f, "this {what} is in format {version}")?;
                if let Some(kind) = Kind::ALL.into_iter().find(|kind| kind.name() == what) {
                    write!(f, ", and this baddie reads up to {}", kind.version())?;
                }
                f.write_str("; use a newer baddie")
            }
            Self::OtherLevel => {
                write!(
                    f,
                    "this {what} is of another level; load the level that it was made with, or make it again"
                )
            }
            Self::OtherBody => {
                write!(
                    f,
                    "this {what} is for another body or tick rate; use the ones that it was made with, or make it again"
                )
            }
            Self::UnknownController(name) => {
                write!(
                    f,
                    "this {what} has the controller {name:?}, which is missing; add that controller first"
                )
            }
            Self::UnknownBlueprint(name) => {
                write!(
                    f,
                    "this {what} has the brain {name:?}, which is not loaded or lacks its state; load that brain first"
                )
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn in_version(kind: Kind, version: u8) -> Vec<u8> {
        let mut bytes = kind.seal(|out| out.push(7));
        bytes[MAGIC.len() + 1] = version;
        bytes.truncate(bytes.len() - CHECKSUM);
        bytes.extend(checksum(&bytes));
        bytes
    }

    #[test]
    fn each_kind_opens_its_versions_and_no_others() {
        for kind in Kind::ALL {
            let latest = kind.version();
            for version in 1..=latest {
                assert_eq!(kind.open(&in_version(kind, version)), Ok((version, &[7][..])));
            }
            assert_eq!(kind.open(&in_version(kind, 0)), Err(kind.damaged()));
            let message = kind.open(&in_version(kind, latest + 1)).unwrap_err().to_string();
            let versions = format!("format {}, and this baddie reads up to {latest};", latest + 1);
            assert!(message.contains(&versions), "{message}");
        }
    }
}
