//! Fills the pixels whose centres are inside a path.

use super::pixels::Pixels;
use crate::base::geometry::{Path, Vec2, scan};

const TOLERANCE: f64 = 0.02;
/// A face's rim takes the pixels whose centres are this near its edge.
const RIM: f64 = 0.2;

/// What becomes of a part too thin to hold a pixel's centre.
#[derive(Clone, Copy, PartialEq)]
pub enum Thin {
    Dropped,
    /// It gets the nearest pixel, so that the hairlines of letters do not break up.
    Kept,
}

pub fn fill(pixels: &mut Pixels, path: &Path, thin: Thin) {
    let edges = edges(pixels, path);
    for_each_run(edges.iter().copied(), pixels.raster.height, |row, from, to| {
        match (from.ceil() as i64, to.ceil() as i64 - 1) {
            (first, last) if first <= last => pixels.span(first, last, row),
            _ if thin == Thin::Kept => pixels.plot(nearest(from, to), row),
            _ => {}
        }
    });
    if thin == Thin::Kept {
        let turned = edges.iter().map(|edge| edge.map(|end| Vec2::new(end.y, end.x)));
        for_each_run(turned, pixels.raster.width, |column, from, to| {
            if from.ceil() == to.ceil() {
                pixels.plot(column, nearest(from, to));
            }
        });
    }
}

pub fn rim(pixels: &mut Pixels, path: &Path) {
    let size = [pixels.raster.width, pixels.raster.height];
    for [from, to] in edges(pixels, path) {
        let along = usize::from((to - from).y.abs() > (to - from).x.abs());
        for (step, across) in crossings([from, to], along, size[along]) {
            if (across - across.round()).abs() <= RIM {
                let mut pixel = [across.round() as i64; 2];
                pixel[along] = step;
                pixels.plot(pixel[0], pixel[1]);
            }
        }
    }
}

fn nearest(from: f64, to: f64) -> i64 {
    from.midpoint(to).round() as i64
}

fn edges(pixels: &Pixels, path: &Path) -> Vec<[Vec2; 2]> {
    let edges = path.edges(TOLERANCE / pixels.raster.zoom).into_iter();
    edges.map(|edge| edge.map(|end| pixels.raster.place(end))).collect()
}

/// Where an edge crosses the whole numbers below `count` on one axis, its far end left out. The
/// result does not depend on the edge's direction, so two faces that share it agree.
fn crossings([a, b]: [Vec2; 2], axis: usize, count: u32) -> impl Iterator<Item = (i64, f64)> {
    let (low, high) = if a[axis] <= b[axis] { (a, b) } else { (b, a) };
    let slope = (high - low)[1 - axis] / (high - low)[axis];
    ((low[axis].ceil() as i64).max(0)..(high[axis].ceil() as i64).min(count.into()))
        .map(move |step| (step, low[1 - axis] + (step as f64 - low[axis]) * slope))
}

/// Along the centres of so many `rows` of pixels.
fn for_each_run(
    edges: impl Iterator<Item = [Vec2; 2]>,
    rows: u32,
    mut visit: impl FnMut(i64, f64, f64),
) {
    let near = |top: f64, bottom: f64| {
        (top as u32..rows.min(bottom.ceil() as u32)).map(|row| (row as usize, f64::from(row)))
    };
    scan::for_each_run(edges, near, |row, from, to| visit(row as i64, from, to));
}
