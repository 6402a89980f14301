//! Lines through points that are missing.

use std::sync::Arc;

use super::kind::{Line, Point};
use super::{Heads, Kind, Values};
use crate::base::geometry::Vec3;

impl Line {
    /// The unbroken parts of a line with NaN among its points, with their values. One alone is a dot.
    pub fn between_gaps(&self, values: Option<&Values>) -> Vec<(Kind, Option<Values>)> {
        let closing = self.points.first().filter(|_| self.closed);
        let points: Vec<_> = self.points.iter().chain(closing).copied().collect();
        let runs: Vec<_> = points.split(|point| point.is_nan()).collect();
        let mut next = 0;
        let part = |(run, heads): (&&[Vec3], Heads)| {
            let places = (next..next + run.len()).map(|at| at % self.points.len());
            next += run.len() + 1;
            let own: Option<Arc<[f64]>> = match values {
                Some(Values::AtPoints(values)) => Some(places.map(|at| values[at]).collect()),
                _ => None,
            };
            match **run {
                [] => None,
                [only] => Some((Kind::Point(Point(only)), own.map(|own| Values::One(own[0])))),
                _ => {
                    let line = Line { form: self.form, ..Line::new(run.to_vec(), heads) };
                    Some((Kind::Line(Box::new(line)), own.map(Values::AtPoints)))
                }
            }
        };
        runs.iter().zip(self.heads.shared(&runs)).filter_map(part).collect()
    }
}
