//! Splits a dashed line among several paths without upsetting its dashes, which every subpath starts
//! afresh.

use std::cmp::Ordering;

use super::inked::{Inked, Surroundings};
use crate::visibility::tolerance::REMNANT;

/// Hands `write` the strokes that together draw the line, each in one setting.
///
/// The setting changes only after whole periods. That is near enough for a tint, but not for a tier.
/// So a dash that is in several tiers is drawn whole in the lowest, and its other parts again in theirs.
pub fn split(spans: &[Inked], pattern: &[f64], write: &mut impl FnMut(&[Inked])) {
    let mut distances = vec![0.0];
    spans.iter().for_each(|span| distances.push(distances[distances.len() - 1] + span.length()));
    let mut stroke = Vec::new();
    let mut write_between = |from: f64, to: f64, surroundings: Surroundings| {
        if to - from <= REMNANT {
            return;
        }
        let first = distances.partition_point(|&at| at <= from) - 1;
        let within = spans
            .iter()
            .zip(distances.array_windows())
            .skip(first)
            .take_while(|(_, [start, _])| *start < to);
        stroke.clear();
        stroke.extend(within.map(|(span, &[start, end])| {
            let [from, to] = [from, to].map(|at| ((at - start) / (end - start)).clamp(0.0, 1.0));
            Inked { surroundings, ..span.part((from, to)) }
        }));
        if !stroke.is_empty() {
            write(&stroke);
        }
    };

    // Each dash as its start and end within a period. A list of odd length takes two turns to repeat.
    let lengths = pattern.iter().cycle().take(pattern.len() << (pattern.len() % 2));
    let ends: Vec<f64> = std::iter::once(&0.0)
        .chain(lengths)
        .scan(0.0, |sum, length| {
            *sum += length;
            Some(*sum)
        })
        .collect();
    let (period, dashes) = (ends[ends.len() - 1], ends.as_chunks::<2>().0);
    let period_of = |at: f64| (at / period).floor() * period;
    let mut changes = vec![(0.0, spans[0].surroundings)];
    let runs: Vec<&[Inked]> = spans.chunk_by(|a, b| a.setting() == b.setting()).collect();
    let mut first = 0;
    for (index, run) in runs.iter().enumerate() {
        let (start, end, own) =
            (distances[first], distances[first + run.len()], run[0].surroundings);
        first += run.len();
        let [before, after] = [index.wrapping_sub(1), index + 1]
            .map(|at| runs.get(at).map_or(own.tier, |run| run[0].surroundings.tier));
        let mut boundary = match before.cmp(&own.tier) {
            Ordering::Equal => (start / period).round() * period,
            Ordering::Greater if start - period_of(start) < dashes[dashes.len() - 1][1] => {
                period_of(start)
            }
            _ => period_of(start) + period,
        };
        while changes.pop_if(|last| last.0 > boundary && last.1.tier >= own.tier).is_some() {}
        boundary = boundary.max(changes.last().map_or(0.0, |last| last.0));
        changes.push((boundary, own));
        let first_period = (before < own.tier).then(|| period_of(start));
        let last_period =
            (after < own.tier).then(|| period_of(end)).filter(|&last| Some(last) != first_period);
        for shared in first_period.into_iter().chain(last_period) {
            for &[from, to] in dashes {
                write_between(start.max(shared + from), end.min(shared + to), own);
            }
        }
    }
    let length = distances[spans.len()];
    for (index, &(start, surroundings)) in changes.iter().enumerate() {
        write_between(
            start,
            changes.get(index + 1).map_or(length, |next| next.0.min(length)),
            surroundings,
        );
    }
}
