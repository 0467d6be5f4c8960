//! The fields of recent goals, which reuse the memory of those that are forgotten.

use super::Avoid;
use super::field::Field;
use crate::platformer::graph::{Goal, Graph};

/// Fields are kept for this many goals, or as many as fit in so many blocks.
const MOST_FIELDS: usize = 256;
const MOST_BLOCKS: usize = 1 << 16;
/// Under a budget, one that nobody asks of for this many ticks is forgotten, which keeps snapshots small.
const LIFETIME: u32 = 30;

#[derive(Clone, Default)]
pub(super) struct Fields {
    /// Those in use, then spare ones.
    all: Vec<Field>,
    /// For each in use, its goal and the ticks since it was asked of.
    pub uses: Vec<(Goal, u32)>,
    /// A digest of each of those goals, which is quicker to look through.
    keys: Vec<u32>,
    latest: usize,
}

#[inline]
fn key_of(goal: &Goal) -> u32 {
    (goal.centre.0 ^ goal.centre.1.rotate_left(16)) as u32
}

impl Fields {
    #[inline]
    pub fn find(&mut self, goal: &Goal, avoided: &[Avoid], is_frozen: bool) -> Option<usize> {
        let is_wanted = |&index: &usize| {
            self.uses.get(index).is_some_and(|known| known.0 == *goal) && self.all[index].avoided == avoided
        };
        let key = key_of(goal);
        let has_key = |&(index, &other): &(usize, &u32)| other == key && is_wanted(&index);
        let search = || self.keys.iter().enumerate().rfind(has_key).map(|found| found.0);
        self.latest = Some(self.latest).filter(is_wanted).or_else(search)?;
        if !is_frozen {
            self.uses[self.latest].1 = 0;
        }
        Some(self.latest)
    }

    pub fn add(&mut self, graph: &Graph, goal: Goal, avoided: &[Avoid]) -> usize {
        if self.uses.len() >= (MOST_BLOCKS / graph.terrain.block_count()).clamp(8, MOST_FIELDS) {
            self.remove((0..self.uses.len()).rev().max_by_key(|&index| self.uses[index].1).unwrap_or(0));
        }
        if self.all.len() == self.uses.len() {
            self.all.push(Field::default());
        }
        let field = &mut self.all[self.uses.len()];
        avoided.clone_into(&mut field.avoided);
        field.restart(graph, goal);
        self.uses.push((goal, 0));
        self.keys.push(key_of(&goal));
        self.uses.len() - 1
    }

    fn remove(&mut self, index: usize) {
        self.all[index..self.uses.len()].rotate_left(1);
        self.uses.remove(index);
        self.keys.remove(index);
    }

    pub fn begin_tick(&mut self) {
        self.uses.iter_mut().for_each(|known| known.1 += 1);
        while let Some(index) = self.uses.iter().position(|known| known.1 > LIFETIME) {
            self.remove(index);
        }
    }

    pub fn forget(&mut self) {
        self.uses.clear();
        self.keys.clear();
    }
}

impl std::ops::Index<usize> for Fields {
    type Output = Field;

    #[inline]
    fn index(&self, index: usize) -> &Field {
        &self.all[index]
    }
}

impl std::ops::IndexMut<usize> for Fields {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut Field {
        &mut self.all[index]
    }
}
