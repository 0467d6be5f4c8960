//! The handle of an actor.

use super::stored::Stored;

/// Names one actor of one [`Sim`](crate::Sim). Ids are never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ActorId(pub(crate) u64);

/// The number to keep beside a snapshot, or to hand to another language.
impl From<ActorId> for u64 {
    fn from(id: ActorId) -> Self {
        id.0
    }
}

impl From<u64> for ActorId {
    fn from(number: u64) -> Self {
        Self(number)
    }
}

impl Stored for ActorId {
    fn save(&self, out: &mut Vec<u8>) {
        self.0.save(out);
    }

    fn load(input: &mut &[u8]) -> Option<Self> {
        u64::load(input).map(Self)
    }
}
