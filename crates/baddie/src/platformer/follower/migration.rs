//! Reads what version 1 stored of a hunter's progress, and carries progress over to a changed level.
//!
//! Its nodes and scripts belong to a graph that is gone. The body, the link that it was on, the time step and the
//! failed links are kept, and it plans again from there.

use super::setbacks::{Record, Setbacks};
use super::{FailedLink, Follower};
use crate::Intent;
use crate::base::fixed::{Fixed, cell_of};
use crate::base::stored::{Stored, load_list};
use crate::platformer::graph::Goal;
use crate::platformer::navigator::Scope;
use crate::platformer::{BodyState, Move};

type Point = [Fixed; 2];
/// Its kind and take-off, its progress, and its landing.
type Flight = ((Move, Fixed), (bool, u32, bool), (Point, u32));

fn skip<T: Stored>(input: &mut &[u8]) -> Option<()> {
    T::load(input).map(drop)
}

/// A kind of move between two places, with one or two numbers.
fn skip_way(input: &mut &[u8]) -> Option<bool> {
    let tag = u8::load(input)?;
    (0..[4, 3, 1].get(usize::from(tag)).copied()?).try_for_each(|_| skip::<u64>(input))?;
    Some(tag == 0)
}

impl Follower {
    /// Keeps only what it knows of its body, and where a move was bound for.
    pub fn forget_level(&mut self) {
        let Self { tracker, doing, link, .. } = std::mem::take(self);
        *self = Self { tracker, doing, link: link.filter(|link| link.kind.is_flight()), ..Self::default() };
    }

    /// Gives up its move, with no blame, and takes the body as it next finds it. What it has learnt is kept.
    pub fn interrupt(&mut self) {
        let Self { mut tracker, setbacks, .. } = std::mem::take(self);
        tracker.excuse();
        *self = Self { tracker, setbacks, ..Self::default() };
    }

    /// What came before the hunter's beliefs.
    pub fn load_first_version(input: &mut &[u8]) -> Option<Self> {
        let mut follower = Self::default();
        let (body, pending) = <(Option<BodyState>, Option<(f32, bool)>)>::load(input)?;
        if let Some(body) = body {
            follower.tracker.state.body =
                BodyState { jump_held: pending.map_or(body.jump_held, |pending| pending.1), ..body };
            follower.tracker.has_seen = true;
        }
        match u8::load(input)? {
            0 | 4 => {}
            1 | 2 => follower.doing = skip::<u32>(input).map(|()| Some(Move::Walk))?,
            3 => {
                let ((kind, _), _, ([x, feet], _)): Flight = Stored::load(input)?;
                let to = crate::Cell::new(cell_of(x), cell_of(feet.saturating_sub(1)));
                follower.link = body.map(|body| FailedLink { from: body.cell(), to, kind, failures: 1 });
                follower.doing = Some(kind);
            }
            _ => return None,
        }
        skip::<(Option<Goal>, u32, Vec<(u16, u8, Point)>)>(input)?;
        Some(follower)
    }

    /// What came after them.
    pub fn load_rest_of_first_version(&mut self, input: &mut &[u8]) -> Option<()> {
        skip::<(Option<Goal>, Option<[Option<(Goal, u32)>; 2]>)>(input)?;
        (self.ticks_since_plan, _) = <(u32, u64)>::load(input)?;
        if !bool::load(input)? {
            return Some(());
        }
        self.set_time_step(Option::<f32>::load(input)?.filter(|seconds| !seconds.is_nan()));
        skip::<(Option<(BodyState, Fixed, f32)>, [Intent; 4], [f32; 7])>(input)?;
        let records = load_list(input, |input| {
            let link = FailedLink::load(input)?;
            let is_link = skip_way(input)?;
            let (_, ticks_left): ([Point; 2], f32) = Stored::load(input)?;
            Some(Record { link, scope: if is_link { Scope::Link } else { Scope::Step }, ticks_left })
        })?;
        self.setbacks = (!records.is_empty()).then(|| Setbacks::of(records).into());
        if bool::load(input)? {
            skip_way(input)?;
            skip::<(Move, [Point; 2], u32)>(input)?;
        }
        skip::<(Point, f32, f32)>(input)
    }
}
