//! The C interface to baddie, as a skin on `baddie-engine`. Its reference is `include/baddie.h`, which `generate` writes from `api`.
//!
//! Whatever is in `api` must keep working. A struct grows only with a new [`api::BADDIE_ABI`], and a
//! simulation then keeps the layouts of the version that it was opened with.
//!
//! Rust can link it too, and call the functions of [`api`] as C would.

pub mod api;
mod boundary;
mod controller;
mod convert;
mod describe;
