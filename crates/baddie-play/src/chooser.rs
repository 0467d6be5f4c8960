//! The meanings that the user gives to a level's layers and tiles.

use std::path::PathBuf;

use baddie::{Cell, Level, Mark, Tile, World};
use baddie_files::{Legend, Part, Question};

use crate::files::open::Reading;

/// A layer, or one part of it, by their places in the outline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    pub layer: u32,
    pub part: Option<u32>,
}

pub struct Chooser {
    pub reading: Reading,
    /// The last that was asked. It stays once answered, so that other answers can be tried.
    pub question: Option<Question>,
    /// In place of the files' legend, until it is saved.
    pub choice: Option<Legend>,
    past: Vec<Option<Legend>>,
    future: Vec<Option<Legend>>,
    /// What a click makes a thing. With none, it is guessed again.
    pub brush: Option<Mark>,
    /// What the pointer is on.
    pub pointed: Option<Target>,
    /// The one layer that is shown and clicked in the level, if not the front of them all.
    focus: Option<u32>,
    /// What a click on each cell takes, row by row. It is made when first needed.
    fronts: Option<Vec<Option<[u32; 2]>>>,
    /// The file that was saved last, with its text.
    pub written: Option<(PathBuf, String)>,
    /// Whether the open scene file has yet to name that.
    pub is_unlinked: bool,
}

impl Chooser {
    pub fn new(reading: Reading, choice: Option<Legend>) -> Self {
        let (past, future, pointed, focus, fronts, written, is_unlinked) = Default::default();
        let question = reading.question.clone();
        let brush = Some(Mark::Tile(Tile::Solid));
        Self { reading, question, choice, past, future, brush, pointed, focus, fronts, written, is_unlinked }
    }

    /// Takes a new reading of the same level.
    pub fn follow(&mut self, reading: Reading) {
        if reading.outline != self.reading.outline {
            self.focus.take_if(|layer| *layer as usize >= reading.outline.layers.len());
            (self.pointed, self.fronts) = (None, None);
        }
        self.question = reading.question.clone().or(self.question.take());
        self.reading = reading;
    }

    pub fn is_asking(&self) -> bool {
        self.reading.question.is_some()
    }

    /// The legend of what is on screen, or about to be. While a question is open, that has its likeliest answer.
    pub fn legend(&self) -> &Legend {
        let unread = self.choice.as_ref().filter(|&choice| *choice != self.reading.legend);
        let likeliest = self.reading.question.iter().flat_map(|question| &question.candidates).next();
        unread.or(likeliest.map(|candidate| &candidate.legend)).unwrap_or(&self.reading.legend)
    }

    pub fn choose(&mut self, legend: Option<Legend>) {
        if legend != self.choice {
            self.past.push(std::mem::replace(&mut self.choice, legend));
            self.future.clear();
        }
    }

    pub fn choose_world(&mut self, world: World) {
        let mut legend = self.legend().clone();
        legend.set_world(Some(world));
        self.choose(Some(legend));
    }

    /// Gives the brush's meaning to a part, or to a layer with all that is on it.
    pub fn paint(&mut self, target: Target) {
        let mut legend = self.legend().clone();
        let Some(part) = self.part(target) else { return };
        let layer = &self.reading.outline.layers[target.layer as usize];
        if target.part.is_none() {
            // Their own entries would beat the layer's, and are all there is if it has no name.
            let mark = self.brush.filter(|_| part.entry.is_none());
            layer.parts.iter().flat_map(|part| &part.entry).for_each(|entry| legend.set(entry, mark));
        }
        part.entry.iter().chain(&layer.layer.entry).take(1).for_each(|entry| legend.set(entry, self.brush));
        self.choose(Some(legend));
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self) {
        self.future.extend(self.past.pop().map(|choice| std::mem::replace(&mut self.choice, choice)));
    }

    pub fn redo(&mut self) {
        self.past.extend(self.future.pop().map(|choice| std::mem::replace(&mut self.choice, choice)));
    }

    /// The files say it all now, so the way back starts here.
    pub fn settle(&mut self) {
        (self.choice, self.past, self.future) = Default::default();
    }

    pub fn part(&self, Target { layer, part }: Target) -> Option<&Part> {
        let layer = self.reading.outline.layers.get(layer as usize)?;
        part.map_or(Some(&layer.layer), |part| layer.parts.get(part as usize))
    }

    pub fn focus(&self) -> Option<u32> {
        self.focus
    }

    pub fn set_focus(&mut self, layer: Option<u32>) {
        (self.focus, self.fronts) = (layer, None);
    }

    /// Makes [`Chooser::at`] ready for this level.
    pub fn survey(&mut self, level: &Level) {
        let count = (level.width() * level.height()) as usize;
        if self.fronts.as_ref().is_some_and(|fronts| fronts.len() == count) {
            return;
        }
        let mut fronts = vec![None; count];
        for (layer, own) in (0..).zip(&self.reading.outline.layers) {
            for (part, own) in (0..).zip(&own.parts).filter(|_| self.focus.is_none_or(|focus| focus == layer))
            {
                own.cells
                    .iter()
                    .filter_map(|&cell| index(level, cell))
                    .for_each(|at| fronts[at] = Some([layer, part]));
            }
        }
        self.fronts = Some(fronts);
    }

    pub fn at(&self, level: &Level, cell: Cell) -> Option<Target> {
        let [layer, part] = (*self.fronts.as_ref()?.get(index(level, cell)?)?)?;
        Some(Target { layer, part: Some(part) })
    }
}

fn index(level: &Level, cell: Cell) -> Option<usize> {
    level.contains(cell).then(|| (cell.row * level.width() + cell.column) as usize)
}
