//! Draws [`baddie`]'s levels, bodies and moving parts as lists of plain shapes, for any renderer to paint.
//!
//! The `baddie` program writes them as PNG, SVG and GIF, and the playground paints them in its window.
//! A [`View`](view::View) says where tiles fall among pixels, and each kind of art adds its shapes to a
//! [`Drawing`](drawing::Drawing).

pub mod drawing;
pub mod figure;
pub mod machinery;
pub mod ship;
pub mod terrain;
pub mod theme;
pub mod view;
