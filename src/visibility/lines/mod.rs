//! The visible and hidden stretches of wires, silhouettes and crossings.

mod bridges;
mod crossing;
mod grazing;
mod intersection;
mod occluders;
mod segment;
mod silhouette;
mod touching;
mod trace;

pub use occluders::{Cover, Occluders, Visibility};
pub use silhouette::{Silhouette, silhouettes};
pub use trace::{LineKind, Span, TracedLine};

use super::Seen;
use super::budget::Budget;
use crate::base::timing::timed;
use crate::base::{Fault, parallel};
use trace::{LineTracer, Polyline};

/// How many segments a thread takes at a time.
const RUN: usize = 1000;

impl Seen<'_> {
    /// Traces every stroked line, and hands it to `take` along with the state of its run of lines.
    /// `start` makes that state, given about how many spans will come, and `gather` gets the states
    /// in order.
    pub fn trace_lines<S: Send>(
        &self,
        start: impl Fn(usize) -> S + Sync,
        take: impl Fn(&mut S, TracedLine, &Budget) -> Result<(), Fault> + Sync,
        mut gather: impl FnMut(S),
    ) -> Result<(), Fault> {
        let polylines = self.polylines()?;
        let segments: usize = polylines.iter().map(Polyline::size).sum();
        let run_length = (polylines.len() * RUN).div_ceil(segments.max(1)).max(1);
        let trace = self.budget.with_forecast(polylines.len(), run_length, |range, budget| {
            let mut state = start(polylines[range.clone()].iter().map(Polyline::size).sum());
            let mut tracer = LineTracer::new(self, budget);
            for polyline in &polylines[range] {
                if let Some(line) = tracer.trace(polyline)? {
                    take(&mut state, line, budget)?;
                }
            }
            budget.spend(tracer.occluders.steps).map(|()| state)
        });
        let mut runs = parallel::stream_runs(polylines.len(), run_length, trace);
        timed("visible lines", || runs.try_for_each(|run| run.map(&mut gather)))
    }

    fn polylines(&self) -> Result<Vec<Polyline<'_>>, Fault> {
        let mut polylines: Vec<_> = self.projected.model.wires.iter().map(Polyline::Wire).collect();
        polylines.extend(self.silhouettes.iter().map(Polyline::Silhouette));
        polylines.extend(self.projected.balls.iter().map(Polyline::Rim));
        let crossings = timed("crossings", || {
            crossing::crossings(&self.projected, &self.fragments, &self.budget)
        })?;
        polylines.extend(crossings.into_iter().map(Polyline::Crossing));
        Ok(polylines)
    }
}
