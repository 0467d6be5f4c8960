//! A baked graph as bytes, to ship with a game. Only the links are stored, as the rest is quick to find.

use super::bake::Batch;
use super::gaits::NodeId;
use super::link::Link;
use super::packing::PackedScript;
use super::{Baker, Graph};
use crate::platformer::Motor;
use crate::stored::{Kind, Stored};
use crate::{Error, Level, Unreadable};

impl Graph {
    /// The bytes to store. They are the same on every machine.
    pub fn to_bytes(&self) -> Vec<u8> {
        Kind::Graph.seal(|out| {
            (self.level.fingerprint(), self.motor.fingerprint()).save(out);
            self.baked.save(out);
        })
    }

    /// Reads bytes from [`Graph::to_bytes`], for the level and motor that they were baked with.
    ///
    /// # Errors
    /// If they are for another level or body, cut off, damaged or in a newer format.
    pub fn from_bytes(bytes: &[u8], level: &Level, motor: &Motor) -> Result<Self, Error> {
        let (of_level, of_motor, baked): (u64, u64, Batch) =
            Stored::load(&mut Kind::Graph.open(bytes)?).ok_or_else(|| Kind::Graph.damaged())?;
        if of_level != level.fingerprint() {
            return Err(Kind::Graph.refuse(Unreadable::OtherLevel));
        } else if of_motor != motor.fingerprint() {
            return Err(Kind::Graph.refuse(Unreadable::OtherBody));
        }
        let mut graph = Self { baked, ..Baker::new(level, motor).graph };
        if !graph.is_whole() {
            return Err(Kind::Graph.damaged());
        }
        graph.index_links();
        Ok(graph)
    }

    /// Whether every link joins two nodes, and every flight has a script.
    fn is_whole(&self) -> bool {
        let Batch { edges, scripts, footprints } = &self.baked;
        let is_whole = |node: NodeId| {
            let mut scripts = PackedScript::unpack(scripts.get(node as usize));
            self.outgoing(node).all(|link| {
                let has_script = scripts.next().is_some_and(|script| script.phases(0).next().is_some());
                self.nodes().contains(&link.to) && has_script == link.kind.is_flight()
            })
        };
        [edges.len(), scripts.len()] == [self.node_count(); 2]
            && footprints.len() == self.spots.all.len()
            && self.nodes().all(is_whole)
            && self.links().all(|link| self.is_in_footprint(&link))
    }

    /// A rebake counts on this.
    fn is_in_footprint(&self, link: &Link) -> bool {
        let [left, right] = self.baked.footprints[self.gaits.spot(link.from) as usize].columns.map(i32::from);
        [link.from, link.to]
            .iter()
            .all(|&node| (left..=right).contains(&self.spots[self.gaits.spot(node)].cell().column))
    }
}
