//! What the faces of a picture come to at given points.

use super::{AreaRole, Item, Mark, Paint};
use crate::base::geometry::scan::for_each_run;
use crate::base::geometry::{Path, Vec2};

/// For each point, the paint there once so many of the items have been painted.
pub fn paints_under(items: &[Item], points: &[(Vec2, usize)], background: Paint) -> Vec<Paint> {
    let probes = Probes::new(points.iter().map(|point| point.0));
    let mut paints = vec![background; points.len()];
    let (mut layer, mut reached) = (vec![None; points.len()], Vec::new());
    for (nth, item) in items.iter().enumerate() {
        let Mark::Area(area) = &item.mark else { continue };
        if area.role != AreaRole::Face || points.is_empty() {
            continue;
        }
        for fill in &area.fills {
            probes.inside(&fill.path, |probe| {
                if nth < points[probe].1 && layer[probe].replace(fill.paint).is_none() {
                    reached.push(probe);
                }
            });
        }
        for probe in reached.drain(..) {
            if let Some(paint) = layer[probe].take() {
                paints[probe] = paints[probe].mix(paint, area.opacity);
            }
        }
    }
    paints
}

/// Sample points, gathered on whole rows so that one sweep of a path finds all that it holds.
struct Probes {
    rows: Vec<f64>,
    /// For each row, the x and the number of its points, from left to right.
    points: Vec<Vec<(f64, usize)>>,
}

impl Probes {
    fn new(points: impl Iterator<Item = Vec2>) -> Self {
        let all = points.enumerate();
        let mut all: Vec<_> = all.map(|(number, at)| (at.y.round() + 0.25, at.x, number)).collect();
        all.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let (rows, points) = (all.chunk_by(|a, b| a.0 == b.0))
            .map(|row| (row[0].0, row.iter().map(|&(_, x, number)| (x, number)).collect()))
            .unzip();
        Self { rows, points }
    }

    /// Visits the points inside a path, by the non-zero rule.
    fn inside(&self, path: &Path, mut visit: impl FnMut(usize)) {
        let near = |top: f64, bottom: f64| {
            let row_at = |level: f64| self.rows.partition_point(|&y| y < level);
            (row_at(top)..row_at(bottom)).map(|row| (row, self.rows[row]))
        };
        for_each_run(path.edges(0.5), near, |row, left, right| {
            let points = &self.points[row];
            let rest = &points[points.partition_point(|&(x, _)| x < left)..];
            rest.iter().take_while(|(x, _)| *x < right).for_each(|&(_, number)| visit(number));
        });
    }
}
