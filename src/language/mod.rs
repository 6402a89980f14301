//! From a scene's text to a [`Scene`](crate::scene::Scene), or to messages that point into it.

pub mod diagnostic;
pub mod eval;
pub mod source;
pub mod syntax;
