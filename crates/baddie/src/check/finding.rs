//! What a check finds.

use std::fmt;

use super::{Enemy, cells};
use crate::base::names::named_enum;
use crate::draw::{Layer, Shape};
use crate::platformer::Refusal;
use crate::{AnyBody, Cell, ParamValue, Role, Vec2};

named_enum! {
    /// A kind of finding, from the most pressing.
    #[non_exhaustive]
    pub enum Kind {
        /// A spawn that is in a wall, has no room for its body, or dies whatever it presses.
        BadSpawn = "bad-spawn",
        /// A place where a brain dies.
        Dies = "dies",
        /// An enemy's spawn from which it cannot move or never meets the player, or a player's that no enemy
        /// can reach.
        CutOff = "cut-off",
        /// A place where a brain stops short of a player whom its body could reach.
        Sticks = "sticks",
        /// A place where a brain goes round and round.
        Circles = "circles",
        /// Ground that the player can reach, and no enemy can touch.
        Safe = "safe",
        /// Ground that no enemy can reach.
        Unreachable = "unreachable",
        /// Ground that an enemy can reach, and from which it cannot get back to any start.
        Trap = "trap",
        /// A jump or fall that a slightly weaker body cannot make, and has no way round.
        Tight = "tight",
        /// A mover, a spring or a link that cannot be used, or kills whoever does.
        BadPart = "bad-part",
    }
}

/// The result of a [`Check`](super::Check). Every list of cells is by column and then row.
///
/// In a platformer, the cells are those that the body can be placed in and stand. From above, each
/// is the top left of a block of cells that the body fits in.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// Each enemy, with what becomes of it: those of [`Check::with_starts`](super::Check::with_starts) by
    /// cell, and then the others as they were given.
    pub enemies: Vec<Enemy>,
    /// Where the ground was judged from. It is empty only if there is nowhere to stand.
    pub starts: Vec<Cell>,
    /// What an enemy can get to from any start.
    pub reachable: Vec<Cell>,
    /// All the other cells.
    pub unreachable: Vec<Cell>,
    /// The reachable cells that have no way back to any start.
    pub traps: Vec<Cell>,
    /// By kind, and then the largest first. Areas that lie beyond others come later, and sealed ones last.
    pub findings: Vec<Finding>,
    /// How many times the brain of [`Check::with_brain`](super::Check::with_brain) was run.
    pub runs: usize,
    /// In how many of those it caught or struck the player.
    pub catches: usize,
    /// Whether the search for fixes was cut short, so that some may be missing or not the smallest.
    pub ran_out_of_effort: bool,
}

/// One thing for a designer to look at.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// What it is.
    pub kind: Kind,
    /// The best cell to point at.
    pub at: Cell,
    /// All of its cells.
    pub cells: Vec<Cell>,
    /// The one of the report's `enemies` that it is about. For ground, that is the first with the body.
    pub enemy: Option<usize>,
    /// What goes wrong, in words.
    pub reason: String,
    /// Whether it is an unreachable area that walls close off, such as the outside of a building.
    pub is_sealed: bool,
    /// The closest failed jump into an unreachable area, or out of a trap.
    pub refusal: Option<Refusal>,
    /// The path of the body's centre on that jump, on a tight one, or in the last moments of a run.
    pub path: Vec<Vec2>,
    /// The smallest change that was found to mend an unreachable area or a trap.
    pub fix: Option<Fix>,
}

/// A change that mends a finding.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "fixes are few, and the body is a public field")]
pub enum Fix {
    /// Another body, for which the level was checked again.
    #[non_exhaustive]
    Body {
        /// The keys that differ, with their new values.
        settings: Vec<(&'static str, ParamValue)>,
        /// The body with them.
        body: AnyBody,
    },
    /// The cells to empty, in a top-down level.
    Clear(Vec<Cell>),
}

impl Report {
    /// Adds the shapes of every finding.
    pub fn draw(&self, shapes: &mut Vec<Shape>) {
        self.findings.iter().for_each(|finding| finding.draw(shapes));
    }
}

impl Finding {
    /// Adds the outline of its cells and its path to [`Layer::Findings`], labelled with the name of
    /// its kind, or else `sealed`, `failed jump`, or `clear` for the cells of a [`Fix::Clear`].
    pub fn draw(&self, shapes: &mut Vec<Shape>) {
        let label = if self.is_sealed { "sealed" } else { self.kind.name() };
        let mut add = |label, points| shapes.push(Shape::line(Layer::Findings, label, points));
        cells::outline(&self.cells).for_each(|ends| add(label, ends.to_vec()));
        if let Some(Fix::Clear(cells)) = &self.fix {
            cells::outline(cells).for_each(|ends| add("clear", ends.to_vec()));
        }
        if self.path.len() > 1 {
            add(if self.refusal.is_some() { "failed jump" } else { label }, self.path.clone());
        }
    }

    /// It points at the middle one of its cells.
    pub(super) fn new(kind: Kind, cells: Vec<Cell>, reason: impl Into<String>) -> Self {
        let at = cells.get(cells.len() / 2).copied().unwrap_or_default();
        let reason = reason.into();
        Self {
            kind,
            at,
            cells,
            enemy: None,
            reason,
            is_sealed: false,
            refusal: None,
            path: Vec::new(),
            fix: None,
        }
    }

    pub(super) fn of_spawn(kind: Kind, role: Role, at: Cell, fault: &str) -> Self {
        Self::new(kind, vec![at], format!("the {role} spawn {fault}"))
    }

    pub(super) fn with_refusal(self, refusal: Refusal) -> Self {
        Self { path: refusal.path.clone(), refusal: Some(refusal), ..self }
    }

    /// Points at whichever of its cells is nearest to this one.
    pub(super) fn near(self, cell: Cell) -> Self {
        let distance = |other: &Cell| (other.column - cell.column).abs() + (other.row - cell.row).abs();
        Self { at: self.cells.iter().copied().min_by_key(distance).unwrap_or(self.at), ..self }
    }
}

/// Such as `set jump_height = 4.25`, or `clear 3,1 and 4,1`.
impl fmt::Display for Fix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (verb, comma, parts): (_, _, Vec<_>) = match self {
            Self::Body { settings, .. } => {
                let write = |(key, value): &(_, _)| match value {
                    ParamValue::Number(number) => format!("{key} = {number}"),
                    value => format!("{key} = {}", *value == ParamValue::Switch(true)),
                };
                ("set", ", ", settings.iter().map(write).collect())
            }
            Self::Clear(cells) => ("clear", " ", cells.iter().map(Cell::to_string).collect()),
        };
        match parts.split_last() {
            Some((last, rest)) if !rest.is_empty() => write!(f, "{verb} {} and {last}", rest.join(comma)),
            _ => write!(f, "{verb} {}", parts.concat()),
        }
    }
}
