//! Routes among saws, solid movers, timed tiles and links.
//!
//! A cell is *exposed* if one of those ever comes into the body's block there, and any other open cell is a *haven*.
//! Between havens a hunter walks as ever, on a copy of the level in which the exposed cells are hazards. So it never
//! stops, queues or gives way in one. It crosses them in *runs*: straight moves from rest to rest, each at a time that a
//! search of safe intervals has chosen.

mod fence;
mod guide;
mod search;
mod travel_time;
mod windows;

pub(super) use fence::{Fenced, has_obstacles, is_exposed};
pub(super) use guide::{Door, Guide, doors};
pub(super) use search::{Itinerary, Query, Run, Timetable};
