//! One module for each command.

mod ending;
mod inspect;
mod route;
mod run;

pub use inspect::inspect;
pub use route::route;
pub use run::run;
