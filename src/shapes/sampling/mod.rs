//! What curves, surfaces and solids of revolution share: following a formula through its bends,
//! gaps and poles, and turning the samples into a body with its borders and lines.

pub mod breaks;
pub mod levels;
pub mod markings;
pub mod mesh;
pub mod noise;
pub mod root;
pub mod solid;
pub mod subdivide;
pub mod survey;
pub mod tracer;
pub mod trim;

use super::check_count;
use crate::base::Fault;

/// The `index`th of the places that divide 0..1 evenly. Equal fractions give equal numbers.
pub fn fraction(index: usize, parts: usize) -> f64 {
    index as f64 / parts as f64
}

/// Into how many parts `count` lines or samples divide a range. A range that ends where it began
/// has no separate last one.
pub fn parts_between(count: u32, wraps: bool) -> usize {
    (count as usize).saturating_sub(usize::from(!wraps)).max(1)
}

/// Where grid lines run, leaving out the borders.
pub fn line_places(count: Option<u32>, wraps: bool) -> Result<Vec<f64>, Fault> {
    let count = count.unwrap_or(0);
    check_count(f64::from(count), "use fewer `lines`")?;
    let parts = parts_between(count, wraps);
    let end = if wraps && count > 0 { parts + 1 } else { parts };
    Ok((1..end).map(|index| fraction(index, parts)).collect())
}
