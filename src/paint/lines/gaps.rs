//! `gap=`: breaks the lines that pass behind a line, as in a knot diagram.

use super::capsule::Capsule;
use super::crossovers::{Pairs, crossovers};
use super::inked::Inked;
use crate::base::Fault;
use crate::base::geometry::intervals::subtract;
use crate::base::limits::CROSSOVERS;
use crate::model::Model;

/// For each span, how far it clears other lines beyond its own ink.
struct Gaps(Vec<f64>);

impl Pairs for Gaps {
    fn listed(&self, id: usize) -> Option<f64> {
        Some(self.0[id]).filter(|&gap| gap > 0.0)
    }

    fn matters(&self, _: [usize; 2]) -> bool {
        true
    }
}

/// `capsules` are those of the spans.
pub fn cut(spans: &[Inked], capsules: &[Capsule], model: &Model) -> Result<Vec<Inked>, Fault> {
    let gap_of = |span: &Inked| if span.is_hidden() { 0.0 } else { model.look(span.part).gap };
    let gaps = Gaps(spans.iter().map(gap_of).collect());
    let Some(mut crossovers) = crossovers(capsules, &gaps) else {
        let millions = CROSSOVERS / 1_000_000;
        let origin =
            spans.iter().find(|span| gap_of(span) > 0.0).map(|span| model.part(span.part).origin);
        let fault = Fault::new(format!(
            "lines with `gap=` are past the limit of {millions} million crossovers"
        ));
        return Err(Fault { origin, ..fault.hint("give `gap=` to fewer lines") });
    };
    crossovers.retain(|crossover| crossover.passes_behind && gaps.0[crossover.upper] > 0.0);
    crossovers.sort_by_key(|crossover| crossover.lower);

    let mut crossovers = crossovers.into_iter().peekable();
    let (mut kept, mut remains) = (Vec::with_capacity(spans.len()), Vec::new());
    for (id, (span, lower)) in spans.iter().zip(capsules).enumerate() {
        remains.clear();
        remains.push((0.0, 1.0));
        while let Some(crossover) = crossovers.next_if(|crossover| crossover.lower == id) {
            let upper = &capsules[crossover.upper];
            let reach = upper.radius + gaps.0[crossover.upper] + lower.radius;
            lower
                .stretch_near(upper, reach)
                .into_iter()
                .for_each(|gap| subtract(&mut remains, gap));
        }
        kept.extend(remains.iter().map(|&stretch| span.part(stretch)));
    }
    Ok(kept)
}
