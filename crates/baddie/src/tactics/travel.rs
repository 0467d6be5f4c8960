//! What the rules of a brain that walks on a hunter's legs are told of them.

use super::judgement::{Judgement, Temper};
use crate::Facing;
use crate::brain::nav_graph::NavGraph;

pub(crate) struct Travel<'a> {
    pub judgement: &'a mut Judgement,
    pub nav: &'a mut dyn NavGraph,
    pub temper: Temper,
    /// Whether they have got as far as they can with their last task.
    pub is_resting: bool,
    /// Whether that is short of its end.
    pub is_thwarted: bool,
    /// The ways that the body can look, in the order that it tries them.
    pub facings: &'static [Facing],
}
