//! A recording as bytes.

use super::{Recording, Tick};
use crate::base::stored::{Kind, Stored, load_bytes, load_list, save_bytes, stored};
use crate::{Error, Snapshot};

stored!(Tick { jump, inputs, hash, decided });

/// It keeps its own envelope, and so its own version.
impl Stored for Snapshot {
    fn save(&self, out: &mut Vec<u8>) {
        save_bytes(self.as_bytes(), out);
    }

    fn load(input: &mut &[u8]) -> Option<Self> {
        Self::from_bytes(load_bytes(input)?).ok()
    }
}

impl Recording {
    /// The bytes to store or send.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Self { version, level, sources, start, ticks, left: _ } = self;
        Kind::Recording.seal(|out| {
            level.save(out);
            sources.save(out);
            start.save(out);
            version.save(out);
            ticks.save(out);
        })
    }

    /// Reads bytes from [`Recording::to_bytes`], of this baddie or an earlier one.
    ///
    /// # Errors
    /// If they are something else, cut off, damaged or in a newer format.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let (format, mut input) = Kind::Recording.open(bytes)?;
        Self::load(format, &mut input).ok_or_else(|| Kind::Recording.damaged())
    }

    fn load(format: u8, input: &mut &[u8]) -> Option<Self> {
        let (level, sources, start) = Stored::load(input)?;
        let (version, ticks) =
            if format == 1 { (1, load_list(input, load_first_tick)?) } else { Stored::load(input)? };
        (1..=format).contains(&version).then_some(Self { version, level, sources, start, ticks, left: None })
    }
}

/// A tick in version 1.
fn load_first_tick(input: &mut &[u8]) -> Option<Tick> {
    let (jump, inputs, hash) = Stored::load(input)?;
    Some(Tick { jump, inputs, hash, decided: None })
}
