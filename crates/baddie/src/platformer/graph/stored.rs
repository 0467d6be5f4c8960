//! A baked graph as bytes, to ship with a game. Only the verdicts are stored, as the rest is quick to find.

use super::{Graph, Verdict};
use crate::base::stored::{Kind, Stored};
use crate::platformer::Motor;
use crate::platformer::table::MoveTable;
use crate::platformer::terrain::SpotId;
use crate::{Error, Level, Unreadable};

impl Graph {
    /// The bytes to store. They are the same on every machine.
    pub fn to_bytes(&self) -> Vec<u8> {
        let graph = self.baked();
        Kind::Graph.seal(|out| {
            (self.level().fingerprint(), self.motor.fingerprint()).save(out);
            self.table.save(out);
            Vec::from_iter(graph.verdicts().map(|(to, verdict)| (to, verdict.clone()))).save(out);
        })
    }

    /// Reads bytes from [`Graph::to_bytes`], for the level and motor that they were baked with. Those in
    /// format 1 are checked in the same way, and then the level is baked again.
    ///
    /// # Errors
    /// If they are for another level or body, cut off, damaged or in a newer format.
    pub fn from_bytes(bytes: &[u8], level: &Level, motor: &Motor) -> Result<Self, Error> {
        let (version, mut input) = Kind::Graph.open(bytes)?;
        let (of_level, of_motor): (u64, u64) =
            Stored::load(&mut input).ok_or_else(|| Kind::Graph.damaged())?;
        if of_level != level.fingerprint() {
            return Err(Kind::Graph.refuse(Unreadable::OtherLevel));
        } else if of_motor != motor.fingerprint() {
            return Err(Kind::Graph.refuse(Unreadable::OtherBody));
        } else if version == 1 {
            return Ok(Self::bake(level, motor));
        }
        let (table, verdicts): (MoveTable, Vec<(SpotId, Verdict)>) =
            Stored::load(&mut input).ok_or_else(|| Kind::Graph.damaged())?;
        let mut graph = Self::new(level, motor);
        if !graph.table.is_like(&table) {
            return Err(Kind::Graph.refuse(Unreadable::OtherBody));
        } else if graph.table == table {
            for (to, verdict) in verdicts {
                let inbound = graph.inbound_mut(to).ok_or_else(|| Kind::Graph.damaged())?;
                inbound.add(verdict);
            }
        }
        graph.finish_bake();
        Ok(graph)
    }
}
