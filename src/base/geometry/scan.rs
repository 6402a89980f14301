//! Scan conversion: the stretches of level rows that lie inside an outline.

use super::Vec2;

/// Calls `visit` with the row and the two ends of each run inside `edges`, by the non-zero rule.
/// `rows_near` gives the number and the y of at least every row between a top and a bottom.
pub fn for_each_run<Rows: Iterator<Item = (usize, f64)>>(
    edges: impl IntoIterator<Item = [Vec2; 2]>,
    rows_near: impl Fn(f64, f64) -> Rows,
    mut visit: impl FnMut(usize, f64, f64),
) {
    let mut crossings = Vec::new();
    for [from, to] in edges {
        // Taken from its top whichever way it runs, so two faces that share it agree.
        let (top, bottom, turn) = if from.y < to.y { (from, to, 1) } else { (to, from, -1) };
        let slope = (bottom.x - top.x) / (bottom.y - top.y);
        let rows = rows_near(top.y, bottom.y).filter(|(_, y)| (top.y..bottom.y).contains(y));
        crossings.extend(rows.map(|(row, y)| (row, top.x + (y - top.y) * slope, turn)));
    }
    crossings.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    let (mut winding, mut left) = (0, 0.0);
    for (row, x, turn) in crossings {
        if winding == 0 {
            left = x;
        }
        winding += turn;
        if winding == 0 && x > left {
            visit(row, left, x);
        }
    }
}
