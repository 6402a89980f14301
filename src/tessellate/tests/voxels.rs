//! Random booleans of boxes on a grid, where faces are flush all the time, against counted cells.

use super::*;

const SIDE: i32 = 4;

type Cell = [i32; 3];

struct Random(u64);

impl Random {
    fn below(&mut self, limit: i32) -> i32 {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as i32 % limit
    }
}

fn grid() -> impl Iterator<Item = Cell> {
    let each = || 0..=SIDE;
    each().flat_map(move |x| each().flat_map(move |y| each().map(move |z| [x, y, z])))
}

/// A statement, and the cells that it fills.
fn solid(random: &mut Random, depth: u32) -> (String, Vec<Cell>) {
    if depth == 0 {
        let min = [(); 3].map(|()| random.below(SIDE - 1));
        let max = min.map(|low| low + 1 + random.below(SIDE - low));
        let cells = grid().filter(|cell| (0..3).all(|a| (min[a]..max[a]).contains(&cell[a])));
        return (
            format!("box {:?} {:?}", <(_, _, _)>::from(min), <(_, _, _)>::from(max)),
            cells.collect(),
        );
    }
    let operation = random.below(7);
    let (mut text, mut cells) = solid(random, depth - 1);
    if operation == 0 {
        let level = 1 + random.below(SIDE - 1);
        cells.retain(|cell| cell[2] < level);
        return (format!("cut (0,0,{level}) normal=(0,0,1) {{ {text} }}"), cells);
    }
    let name = ["union", "difference", "intersection"][[0, 0, 0, 1, 1, 2][operation as usize - 1]];
    for _ in 0..=random.below(2) {
        let (more, other) = solid(random, depth - 1);
        text += &format!("; {more}");
        match name {
            "union" => cells.extend(other),
            _ => cells.retain(|cell| other.contains(cell) == (name == "intersection")),
        }
    }
    (format!("{name} {{ {text} }}"), cells)
}

/// Volume, area and length of edges.
fn count(cells: &[Cell]) -> [f64; 3] {
    let mut totals = [0; 3];
    for cell in grid() {
        totals[0] += i32::from(cells.contains(&cell));
        for axis in 0..3 {
            let [a, b, c, d] = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(first, second)| {
                let mut neighbour = cell;
                neighbour[axis] -= first;
                neighbour[(axis + 1) % 3] -= second;
                cells.contains(&neighbour)
            });
            totals[1] += i32::from(a != b);
            totals[2] += i32::from(!((a == b && c == d) || (a == d && b == c)));
        }
    }
    totals.map(f64::from)
}

/// Counts a stretch once, however many wires run along it.
fn distinct_ink(model: &Model) -> f64 {
    let mut middles: Vec<Vec3> = Vec::new();
    for pair in model.wires.iter().flat_map(|wire| wire.points.windows(2)) {
        let pieces = (pair[0].distance(pair[1]) * 60.0).round();
        let each = (0..pieces as u32)
            .map(|piece| pair[0].lerp(pair[1], (f64::from(piece) + 0.5) / pieces));
        let new: Vec<Vec3> =
            each.filter(|at| middles.iter().all(|m| m.distance(*at) > 0.009)).collect();
        middles.extend(new);
    }
    middles.len() as f64 / 60.0
}

#[test]
fn volumes_areas_and_edges_match_the_cells() {
    let mut bad = 0;
    for seed in 0..3000 {
        let (text, cells) = solid(&mut Random(seed), 1 + seed as u32 % 3);
        let text = format!("rotate (1,2,3) {} {{ {text} }}", seed % 2 * seed);
        let model = model(&text);
        let found = [volume(&model), area(&model), distinct_ink(&model)];
        let expected = count(&cells);
        let near = (0..3).all(|at| (found[at] - expected[at]).abs() < [1e-6, 1e-6, 0.05][at]);
        if !near {
            bad += 1;
            println!(
                "{seed} {found:?} {} is not {expected:?} in {}",
                ink(&model),
                if text.len() < 260 { &text } else { "" }
            );
        }
    }
    assert_eq!(bad, 0);
}
