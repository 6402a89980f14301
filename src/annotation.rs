//! Angle marks and dimension lines.

use crate::model::Model;
use crate::scene::{Fault, Shape};
use crate::tessellate::Context;

/// Adds an `angle` or a `dimension`, with its label.
pub fn add_shape(shape: &Shape, context: &Context, model: &mut Model) -> Result<(), Fault> {
    todo!()
}
