//! Random booleans of boxes on a grid, where faces are flush all the time, against counted cells.

use super::*;
use crate::base::triangles::Groups;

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
fn solid(random: &mut Random, depth: u32, pinched: &mut bool) -> (String, Vec<Cell>) {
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
    let (mut text, mut cells) = solid(random, depth - 1, pinched);
    if operation == 0 {
        let level = 1 + random.below(SIDE - 1);
        cells.retain(|cell| cell[2] < level);
        return (format!("cut (0,0,{level}) normal=(0,0,1) {{ {text} }}"), cells);
    }
    let name = ["union", "difference", "intersection"][[0, 0, 0, 1, 1, 2][operation as usize - 1]];
    for _ in 0..=random.below(2) {
        let (more, other) = solid(random, depth - 1, pinched);
        text += &format!("; {more}");
        match name {
            "union" => cells.extend(other),
            _ => cells.retain(|cell| other.contains(cell) == (name == "intersection")),
        }
    }
    *pinched |= is_pinched(&cells);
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

/// Whether cells, or the gaps between them, meet anywhere at just an edge or a corner.
fn is_pinched(cells: &[Cell]) -> bool {
    grid().any(|[x, y, z]| {
        let filled = |at: i32| cells.contains(&[x - (at & 1), y - (at >> 1 & 1), z - (at >> 2)]);
        let mut groups = Groups::new(8);
        for (at, axis) in (0..8).flat_map(|at| [(at, 1), (at, 2), (at, 4)]) {
            if filled(at) == filled(at ^ axis) {
                groups.join(at as usize, (at ^ axis) as usize);
            }
        }
        (0..8).filter(|&at| groups.find(at) == at).count() > 2
    })
}

#[test]
fn volumes_areas_and_edges_match_the_cells() {
    for seed in 0..200 {
        let mut pinched = false;
        let (text, cells) = solid(&mut Random(seed), 1 + seed as u32 % 3, &mut pinched);
        // A cut strokes its section even where that is flush with a face; a union does not.
        let text = format!("rotate (1,2,3) {} {{ union {{ {text} }} }}", seed % 2 * seed);
        let model = model(&text);
        let found = [volume(&model), area(&model), ink(&model)];
        let expected = count(&cells);
        // At a pinch, an edge belongs to both sides and a nudge has no way to go.
        let (measures, within) = if pinched { (1, 1e-3) } else { (3, 1e-4) };
        let near = (0..measures).all(|at| (found[at] - expected[at]).abs() < within);
        assert!(near, "{found:?} is not {expected:?} in {text}");
    }
}
