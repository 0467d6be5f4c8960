//! What a game has done to a level's parts, which is all of them that a snapshot holds.

use std::sync::Arc;

use super::tracking::Tracking;
use super::{Link, MOST_PARTS, Parts};
use crate::Level;
use crate::base::stored::stored;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Changes {
    added: Parts,
    /// The level's own links that have been opened, shut or limited, each with its index.
    gates: Vec<(usize, Link)>,
    /// Of the level's own movers, and of those added.
    tracking: (Vec<Tracking>, Vec<Tracking>),
}
stored!(Changes {} added "parts" { added, gates, tracking } if |changes| {
    changes.added.check().is_ok() && changes.tracking.1.len() == changes.added.movers.len()
});

impl Level {
    /// It must have been made from `origin` by a game's calls.
    pub(crate) fn changes_since(&self, origin: &Self) -> Changes {
        let Some(machinery) = self.machinery() else { return Changes::default() };
        let (own, added) = machinery.tracking.split_at(origin.movers().len());
        let links = self.links().iter().zip(origin.links()).enumerate();
        Changes {
            added: Parts {
                movers: self.movers()[own.len()..].into(),
                timed: self.timed()[origin.timed().len()..].into(),
                springs: self.springs()[origin.springs().len()..].into(),
                conveyors: self.conveyors()[origin.conveyors().len()..].into(),
                links: self.links()[origin.links().len()..].into(),
            },
            gates: links
                .filter(|(_, (now, then))| now != then)
                .map(|(at, (now, _))| (at, now.clone()))
                .collect(),
            tracking: (own.into(), added.into()),
        }
    }

    /// Makes the changes again, in the level that they were made in or a patched one. There a link is known by its name
    /// or else its ends, and an added part that is now outside the level is lost.
    pub(crate) fn redo(&mut self, changes: &Changes) {
        if *changes == Changes::default() {
            return;
        }
        let Parts { movers, mut timed, mut springs, mut conveyors, mut links } = changes.added.clone();
        timed.retain(|timed| self.contains(timed.at) && self.contains(timed.to));
        springs.retain(|spring| self.contains(spring.at));
        conveyors.retain(|belt| self.contains(belt.at) && self.contains(belt.to));
        links.retain(|link| self.contains(link.from) && self.contains(link.to));
        self.change(|machinery| {
            let parts = Arc::make_mut(&mut machinery.parts);
            for (index, gate) in &changes.gates {
                let same = parts.links.iter_mut().enumerate().filter(|(_, link)| {
                    link.name == gate.name
                        && (!link.name.is_empty() || (link.from, link.to) == (gate.from, gate.to))
                });
                if let Some((_, link)) = same.min_by_key(|(at, _)| at.abs_diff(*index)) {
                    (link.is_open, link.team) = (gate.is_open, gate.team.clone());
                }
            }
            machinery.tracking.iter_mut().zip(&changes.tracking.0).for_each(|(now, saved)| *now = *saved);
            append(&mut machinery.tracking, changes.tracking.1.clone());
            append(&mut parts.movers, movers);
            append(&mut parts.timed, timed);
            append(&mut parts.springs, springs);
            append(&mut parts.conveyors, conveyors);
            append(&mut parts.links, links);
            machinery.compile();
        });
    }

    /// Puts the movers where they were, in a level that has all the other changes.
    pub(crate) fn retrack(&mut self, changes: &Changes) {
        let now = self.machinery.iter_mut().flat_map(|machinery| &mut machinery.tracking);
        now.zip(changes.tracking.0.iter().chain(&changes.tracking.1)).for_each(|(now, saved)| *now = *saved);
    }

    /// The fingerprint that it would have with no parts.
    pub(crate) fn fingerprint_of_tiles(&self) -> u64 {
        self.fingerprint ^ self.machinery().map_or(0, |machinery| machinery.hash)
    }
}

fn append<T>(list: &mut Vec<T>, more: Vec<T>) {
    list.extend(more);
    list.truncate(MOST_PARTS);
}
