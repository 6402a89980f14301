//! Finds the translucent sheets that lie under so many others that their shading cannot be seen.

use crate::base::geometry::{Rect, Vec2, convex};
use crate::visibility::{Face, Layers, Projected, Role};

/// Shading moves a colour by up to about 30 steps in 255, so this share of it is a step at most.
const FAINTEST: f32 = 1.0 / 30.0;
/// How many cells span the translucent faces.
const CELLS: usize = 400;

/// One for each sheet.
pub fn drowned_sheets(projected: &Projected, layers: &Layers) -> Vec<bool> {
    let mut brightest = vec![None; projected.sheets.len()];
    if layers.crowd.is_some() {
        measure(projected, layers, &mut brightest);
    }
    brightest.into_iter().map(|share| share.is_some_and(|share| share < FAINTEST)).collect()
}

/// Finds the greatest share of a pixel's colour that each translucent sheet gives, unless it is too
/// small to cover a cell.
fn measure(projected: &Projected, layers: &Layers, brightest: &mut [Option<f32>]) {
    let is_glass = |face: &&Face| projected.sheet(face).role == Role::Translucent;
    let mut faces: Vec<_> = projected.faces.iter().filter(is_glass).collect();
    faces.retain(|face| projected.is_filled(face));
    let level = |face: &Face| layers.levels[face.sheet as usize];
    faces.sort_by_key(|face| level(face));

    let bounds = Rect::of(faces.iter().flat_map(|face| projected.corners(face)).copied());
    let side = bounds.size().max_element() / (CELLS - 1) as f64;
    // Those whose middles it covers, row by row.
    let cells_of = |face: &Face| {
        let corners = projected.corners(face);
        let own = Rect::of(corners.iter().copied());
        let [first, last] = [own.min.y, own.max.y].map(|y| ((y - bounds.min.y) / side) as usize);
        (first..last + 1).filter_map(move |row| {
            let ends =
                [0.0, CELLS as f64].map(|x| bounds.min + Vec2::new(x, row as f64 + 0.5) * side);
            let (from, to) = convex::clip_segment(corners, ends)?;
            let column = |share: f64| (share * CELLS as f64 + 0.5) as usize;
            Some((row, column(from)..column(to)))
        })
    };
    // The share of the light from each cell that gets through the faces so far, from the top down.
    let mut passing = vec![[1.0_f32; CELLS]; CELLS];
    for alike in faces.chunk_by(|a, b| level(a) == level(b)).rev() {
        for &face in alike {
            let opacity = projected.look(face).opacity as f32;
            let cells = cells_of(face).flat_map(|(row, columns)| &passing[row][columns]);
            let own = &mut brightest[face.sheet as usize];
            *own = cells.map(|share| share * opacity).chain(*own).reduce(f32::max);
        }
        for &face in alike {
            let clearness = 1.0 - projected.look(face).opacity as f32;
            for (row, columns) in cells_of(face) {
                passing[row][columns].iter_mut().for_each(|share| *share *= clearness);
            }
        }
    }
}
