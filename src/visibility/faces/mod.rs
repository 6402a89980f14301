//! The visible fragments of faces, and the order of the translucent ones.

mod carve;
mod census;
mod fragments;
mod layers;

pub use carve::{Effect, Rule};
pub use fragments::{Fragment, Fragments};
pub use layers::{Crowd, Layer, Layers};
