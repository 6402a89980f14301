//! Combines solids two at a time, within the limit on that work.

use manifold_rust::manifold::Manifold;
use manifold_rust::sort::get_face_box_morton;
use manifold_rust::types::OpType;

use crate::base::Fault;
use crate::shapes::ModelBuilder;

/// This many pairs of faces that may cross cost as much as one face.
const PAIRS_PER_FACE: usize = 4;
/// About how many faces of a solid stand for all of them when such pairs are counted.
const SAMPLE: usize = 200;

/// Combines in pairs, then pairs of pairs, so that no solid is worked over many times.
pub fn fold(
    mut solids: Vec<Manifold>,
    operation: OpType,
    builder: &mut ModelBuilder,
) -> Result<Manifold, Fault> {
    while solids.len() > 1 {
        let odd = solids.split_off(solids.len() & !1);
        let pairs = solids.as_chunks::<2>().0.iter();
        builder.count_boolean_faces(pairs.clone().map(|[a, b]| cost(a, b)).sum())?;
        solids = pairs.map(|[a, b]| a.boolean(b, operation)).chain(odd).collect();
    }
    Ok(solids.pop().unwrap_or_default())
}

fn cost(a: &Manifold, b: &Manifold) -> u64 {
    if a.is_empty() || b.is_empty() {
        return 0;
    }
    let (small, large) = if a.num_tri() < b.num_tri() { (a, b) } else { (b, a) };
    let (boxes, _) = get_face_box_morton(small.as_impl());
    let stride = boxes.len().div_ceil(SAMPLE);
    let mut pairs = 0;
    for face in boxes.iter().step_by(stride) {
        large.as_impl().collider.collisions_one(face, 0, |_, _| pairs += stride);
    }
    (a.num_tri() + b.num_tri() + pairs / PAIRS_PER_FACE) as u64
}
