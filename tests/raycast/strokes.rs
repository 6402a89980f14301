//! Measures of how tidily a picture is drawn.

use crate::camera::on_canvas;
use crate::common::{Picture, Point, distance, distance_to_segment};
use crate::index::Index;
use crate::ink::{along, pens};
use crate::scene::Fault;

/// Lines that only touch stay together for less than this many pixels.
const TOUCH: f64 = 12.0;

/// The unbroken runs of solid ink, or of dashed.
pub fn runs(picture: &Picture, dashed: bool) -> Vec<&[Point]> {
    let pens = pens(picture).filter(|pen| pen.dashes.is_empty() != dashed);
    pens.flat_map(|pen| &pen.subpaths).map(Vec::as_slice).collect()
}

pub fn length(points: &[Point]) -> f64 {
    points.windows(2).map(|pair| distance(pair[0], pair[1])).sum()
}

pub fn total_length(picture: &Picture, dashed: bool) -> f64 {
    runs(picture, dashed).into_iter().map(length).sum()
}

/// Stretches that are inked twice.
pub fn doubled(picture: &Picture) -> Vec<Fault> {
    const SPACING: f64 = 0.5;
    let runs = [runs(picture, false), runs(picture, true)].concat();
    let runs: Vec<Vec<_>> =
        runs.into_iter().map(|points| along(points, SPACING).collect()).collect();
    let steps = runs.iter().enumerate().flat_map(|(run, places)| {
        places.windows(2).enumerate().map(move |(step, pair)| (pair[0], (run, step, pair)))
    });
    let index = Index::new(steps);
    let mut faults = Vec::new();
    for (run, places) in runs.iter().enumerate() {
        let is_doubled = |step: usize| {
            let at = places[step];
            on_canvas(at, 0.0)
                && index.near(at, SPACING).any(|(_, &(other, other_step, pair))| {
                    (other != run || other_step.abs_diff(step) > 4)
                        && distance_to_segment(at, pair[0], pair[1]) < 0.03
                })
        };
        let flags: Vec<_> =
            (0..places.len()).map(|step| (is_doubled(step), places[step])).collect();
        for stretch in flags.chunk_by(|a, b| a.0 == b.0).filter(|stretch| stretch[0].0) {
            let (at, span) =
                (stretch[0].1, length(&stretch.iter().map(|flag| flag.1).collect::<Vec<_>>()));
            if span > TOUCH {
                faults.push(Fault {
                    kind: "doubled stroke",
                    at,
                    detail: format!("for {span:.0} px"),
                });
            }
        }
    }
    faults
}

/// Strokes and filled rings less than a pixel across.
pub fn specks(picture: &Picture) -> Vec<Fault> {
    let strokes = pens(picture).flat_map(|pen| &pen.subpaths).filter(|points| length(points) < 1.0);
    let rings = picture.fills().flat_map(|fill| &fill.subpaths).filter(|ring| length(ring) < 2.0);
    let speck = |points: &Vec<Point>| Fault {
        kind: "speck",
        at: points[0],
        detail: format!("{points:.2?}"),
    };
    strokes.chain(rings).map(speck).collect()
}
