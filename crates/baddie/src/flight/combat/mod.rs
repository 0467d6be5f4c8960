//! Watching for missiles and ships, getting out of their way, and firing.

mod dodge;
mod gun;
mod lookout;
mod traffic;

pub(super) use dodge::Dodge;
pub(super) use gun::Gun;
pub(super) use lookout::Lookout;
pub(super) use traffic::for_each_ship;
