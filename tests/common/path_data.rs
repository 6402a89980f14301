//! Flattens the `d` attribute of a path, by the SVG specification.

use std::f64::consts::TAU;

use super::{Point, distance};

/// Each subpath as a polyline. A closed one ends on its first point.
pub fn flatten(data: &str) -> Vec<Vec<Point>> {
    let mut subpaths: Vec<Vec<Point>> = Vec::new();
    let (mut at, mut control) = ([0.0; 2], [0.0; 2]);
    let starts: Vec<_> = data.match_indices(char::is_alphabetic).map(|(start, _)| start).collect();
    for (index, &start) in starts.iter().enumerate() {
        let letter = char::from(data.as_bytes()[start]);
        let numbers = numbers(&data[start + 1..*starts.get(index + 1).unwrap_or(&data.len())]);
        let command = letter.to_ascii_lowercase();
        if command == 'z' {
            let points = subpaths.last_mut().unwrap();
            at = points[0];
            points.push(at);
            continue;
        }
        let arity = [1, 1, 2, 2, 2, 4, 4, 6, 7]["hvmltqsca".find(command).unwrap()];
        assert!(
            !numbers.is_empty() && numbers.len().is_multiple_of(arity),
            "bad `{letter}` in {data}"
        );
        for (repeat, n) in numbers.chunks(arity).enumerate() {
            let base = if letter == command { at } else { [0.0; 2] };
            let point = |first: usize| [base[0] + n[first], base[1] + n[first + 1]];
            let mirrored = [2.0 * at[0] - control[0], 2.0 * at[1] - control[1]];
            if command == 'm' && repeat == 0 {
                subpaths.push(Vec::new());
            }
            let (steps, last_control) = match command {
                'h' => (vec![[base[0] + n[0], at[1]]], None),
                'v' => (vec![[at[0], base[1] + n[0]]], None),
                'm' | 'l' => (vec![point(0)], None),
                't' => (bezier(&[at, mirrored, point(0)]), Some(mirrored)),
                'q' => (bezier(&[at, point(0), point(2)]), Some(point(0))),
                's' => (bezier(&[at, mirrored, point(0), point(2)]), Some(point(0))),
                'c' => (bezier(&[at, point(0), point(2), point(4)]), Some(point(2))),
                _ => (arc(at, n[0], n[3] == 1.0, n[4] == 1.0, point(5)), None),
            };
            at = steps[steps.len() - 1];
            control = last_control.unwrap_or(at);
            subpaths.last_mut().unwrap().extend(steps);
        }
    }
    subpaths
}

fn numbers(text: &str) -> Vec<f64> {
    let mut words = vec![String::new()];
    for character in text.chars() {
        let second_point = character == '.' && words[words.len() - 1].contains('.');
        if second_point || " ,-".contains(character) {
            words.push(String::new());
        }
        words.last_mut().unwrap().extend(Some(character).filter(|c| !" ,".contains(*c)));
    }
    words.iter().filter(|word| !word.is_empty()).map(|word| word.parse().unwrap()).collect()
}

/// Enough steps to stay within about 0.01 px of a curve this long.
fn steps_for(length: f64) -> impl Iterator<Item = f64> {
    let steps = (6.0 * length.sqrt()).ceil().max(2.0);
    (1..=steps as u32).map(move |step| f64::from(step) / steps)
}

fn bezier(controls: &[Point]) -> Vec<Point> {
    let at = |t: f64| {
        let mut points = controls.to_vec();
        while points.len() > 1 {
            let between = |p: &[Point]| [0, 1].map(|axis| p[0][axis] * (1.0 - t) + p[1][axis] * t);
            points = points.windows(2).map(between).collect();
        }
        points[0]
    };
    steps_for(controls.windows(2).map(|pair| distance(pair[0], pair[1])).sum()).map(at).collect()
}

fn arc(from: Point, radius: f64, large: bool, sweep: bool, to: Point) -> Vec<Point> {
    let half = distance(from, to) / 2.0;
    if half == 0.0 {
        return vec![to];
    }
    let radius = radius.max(half);
    let lift =
        (radius * radius - half * half).sqrt() / half * if large == sweep { -0.5 } else { 0.5 };
    let center = [
        (from[0] + to[0]) / 2.0 + lift * (from[1] - to[1]),
        (from[1] + to[1]) / 2.0 - lift * (from[0] - to[0]),
    ];
    let [start, end] = [from, to].map(|p| libm::atan2(p[1] - center[1], p[0] - center[0]));
    let turn = if sweep { (end - start).rem_euclid(TAU) } else { -(start - end).rem_euclid(TAU) };
    let at = |t: f64| {
        let (sin, cos) = libm::sincos(start + turn * t);
        if t == 1.0 { to } else { [center[0] + radius * cos, center[1] + radius * sin] }
    };
    steps_for(radius * turn.abs() * 2.0).map(at).collect()
}
