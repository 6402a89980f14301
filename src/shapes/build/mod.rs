//! How shapes add to a model.
//!
//! A [`ModelBuilder`] takes geometry in world space, and is the one way into the model. A
//! [`ShapeBuilder`] takes it in a shape's own coordinates, and passes it on.

mod context;
pub mod face;
mod instance;
pub mod lathe;
mod model_builder;
mod outline;
mod shape_builder;
mod tinted;

pub use context::{Context, DataMap, Plot};
pub use instance::Instance;
pub use model_builder::{ModelBuilder, check_count};
pub use outline::fill_loop;
pub use shape_builder::ShapeBuilder;
pub use tinted::{Tinted, TintedLines};
