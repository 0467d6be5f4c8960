//! What everything else is written in: numbers, places, names, errors, parameters, saved bytes and debug shapes.

pub(crate) mod area;
pub mod draw;
pub(crate) mod error;
pub(crate) mod fixed;
pub(crate) mod geometry;
pub(crate) mod id;
pub(crate) mod kinds;
pub(crate) mod names;
pub(crate) mod params;
pub(crate) mod random;
pub(crate) mod recent;
pub(crate) mod rect;
pub(crate) mod reuse;
pub(crate) mod stored;
pub(crate) mod unfit;
