//! The first mesh of a level's boundary, by marching through the simplices of its grid.

use rustc_hash::FxHashMap;

use super::cusps::rooms;
use super::field::{Field, wall};
use super::grid::Grid;
use crate::base::geometry::{Bounds, Vec3};
use crate::base::parallel::{self, filter_map};
use crate::base::triangles::Groups;
use crate::scene::{Crossing, Detail, Draft};

const CROSSINGS_PER_THREAD: usize = 1_500;
/// A piece that spans fewer cells than this is a bead. A singular point may leave a few.
const BEAD: f64 = 4.0;
const FEW_BEADS: usize = 6;
/// The search for a layer that is thinner than this share of the box may fail here and there.
const THINNEST: f64 = 2e-6;
/// Below this, the two borders of its cap may cross.
const THINNEST_CAPPED: f64 = 4e-5;

/// If it `is_sheet`, the zeros are wanted and not the inside.
pub fn draft(field: &Field, samples: Option<u32>, is_sheet: bool) -> Draft {
    let rooms = if field.dimensions == 3 { rooms(field) } else { Vec::new() };
    if rooms.len() < 2 {
        return undivided(field, samples, is_sheet);
    }
    let drafted = |room| (room, undivided(&field.within(room), samples, is_sheet));
    let mut whole = Draft { rooms: parallel::map(rooms, true, drafted), ..Draft::default() };
    let corners = Bounds { min: Vec3::ZERO, max: Vec3::ONE }.corners();
    for (room, own) in &whole.rooms {
        let first = whole.crossings.len() as u32;
        whole.cells.extend(own.cells.iter().map(|cell| cell.map(|it| first + it)));
        whole
            .crossings
            .extend(own.crossings.iter().map(|&it| Crossing { at: room.at(it.at), ..it }));
        for (nth, corner) in corners.into_iter().enumerate() {
            whole.corners[nth] |= own.corners[nth] && room.at(corner) == corner;
        }
        whole.detail = whole.detail.max(own.detail);
        whole.searched += own.searched;
    }
    whole
}

fn undivided(field: &Field, samples: Option<u32>, is_sheet: bool) -> Draft {
    let mut searched = 0;
    let mut attempt = |has_threads| {
        let grid = Grid::new(field, samples, has_threads);
        let draft = march(&grid, field, is_sheet);
        searched += draft.searched;
        (grid.stopped_at.is_some_and(|cell| is_in_beads(&draft, cell)), Draft { searched, ..draft })
    };
    match attempt(false) {
        (true, draft) if draft.detail == Detail::Followed => match attempt(true) {
            (true, draft) => Draft { detail: draft.detail.max(Detail::TooThin), ..draft },
            (false, draft) => draft,
        },
        (_, draft) => draft,
    }
}

/// Whether it has many pieces as small as the cells, or none at all, which is what a grid makes of a
/// thread that is thinner than they are.
fn is_in_beads(draft: &Draft, cell: f64) -> bool {
    let mut pieces = Groups::new(draft.crossings.len());
    for &[a, b, c] in &draft.cells {
        [b, c].into_iter().for_each(|other| pieces.join(a as usize, other as usize));
    }
    let mut boxes = FxHashMap::default();
    for (piece, crossing) in pieces.names().into_iter().zip(&draft.crossings) {
        let bounds = boxes.entry(piece).or_insert(Bounds::EMPTY);
        *bounds = bounds.including(crossing.at);
    }
    boxes.is_empty()
        || boxes.values().filter(|it| it.size().max_element() < BEAD * cell).count() > FEW_BEADS
}

fn march(grid: &Grid, field: &Field, is_sheet: bool) -> Draft {
    let (searched, thickness) = (grid.nodes.len(), grid.layer_thickness());
    let thinnest = if field.dimensions == 3 && !is_sheet { THINNEST_CAPPED } else { THINNEST };
    let is_too_thin = thickness.is_some_and(|it| it < thinnest);
    let detail = grid.detail.max(if is_too_thin { Detail::TooThin } else { Detail::Followed });
    let mut draft = Draft { detail, searched, thickness, ..Draft::default() };
    if grid.detail == Detail::Noise {
        return draft;
    } else if !is_sheet && is_zero_only_on_walls(grid) {
        return Draft { corners: [true; 8], ..draft };
    }
    for node in grid.nodes.iter().filter(|it| it.walls.count_ones() as usize == field.dimensions) {
        let high = (0..3).filter(|&axis| node.walls & wall(axis, true) != 0);
        draft.corners[high.map(|axis| 1 << axis).sum::<usize>()] = node.is_inside();
    }
    let (mut edges, mut numbers) = (Vec::new(), FxHashMap::default());
    grid.each_crossed(|simplex| {
        let node = |number: u32| &grid.nodes[number as usize];
        let mut sorted = [0; 4];
        sorted[..simplex.len()].copy_from_slice(simplex);
        sorted[..simplex.len()].sort_by_key(|&it| !node(it).is_inside());
        let way = |to: usize| node(sorted[to]).at - node(sorted[0]).at;
        let third = if simplex.len() == 4 { way(3) } else { Vec3::Z };
        let is_mirrored = way(1).cross(way(2)).dot(third) < 0.0;
        let inside = simplex.iter().filter(|&&it| node(it).is_inside()).count();
        let cells: &[[[usize; 2]; 3]] = match (simplex.len(), inside) {
            (3, 1) => &[[[0, 1], [0, 2], [0, 2]]],
            (3, _) => &[[[1, 2], [0, 2], [0, 2]]],
            (_, 1) => &[[[0, 1], [0, 2], [0, 3]]],
            (_, 2) => &[[[0, 2], [0, 3], [1, 3]], [[0, 2], [1, 3], [1, 2]]],
            _ => &[[[0, 3], [1, 3], [2, 3]]],
        };
        for cell in cells {
            let [a, b, c] = cell.map(|ends| {
                let edge = ends.map(|end| sorted[end]);
                *numbers.entry(edge).or_insert_with(|| {
                    edges.push(edge);
                    edges.len() as u32 - 1
                })
            });
            draft.cells.push(if is_mirrored {
                [b, a, if b == c { a } else { c }]
            } else {
                [a, b, c]
            });
        }
    });
    draft.crossings = filter_map(&edges, CROSSINGS_PER_THREAD, |&edge| Some(grid.crossing(edge)));
    draft
}

/// Whether the level only repeats what the ranges say, as `z >= 0` does of `z=0..1`.
fn is_zero_only_on_walls(grid: &Grid) -> bool {
    grid.nodes.iter().all(|node| node.is_inside() || (node.value == 0.0 && node.walls != 0))
}

/// The stretches of the sides of a wall that are inside, anticlockwise from its first axis to its
/// second. `corner` gives the vertex at a corner of the cube. `on_side` gives the vertices that are
/// on another wall too, each with its place.
pub fn sides_inside(
    draft: &Draft,
    [u, v]: [usize; 2],
    first_corner: usize,
    mut corner: impl FnMut(Vec3) -> u32,
    on_side: impl Fn(u8) -> Vec<(Vec3, u32)>,
) -> Vec<[u32; 2]> {
    let corners = [0, 1 << u, 1 << u | 1 << v, 1 << v].map(|it| it | first_corner);
    let place = |corner: usize| Vec3::from_array([0, 1, 2].map(|axis| (corner >> axis & 1) as f64));
    let walls = [wall(v, false), wall(u, true), wall(v, true), wall(u, false)];
    let mut edges = Vec::new();
    for (side, wall) in walls.into_iter().enumerate() {
        let [from, to] = [corners[side], corners[(side + 1) % 4]];
        let (way, mut between) = (place(to) - place(from), on_side(wall));
        between.sort_by(|a, b| a.0.dot(way).total_cmp(&b.0.dot(way)));
        let mut stops = Vec::from_iter(draft.corners[from].then(|| corner(place(from))));
        stops.extend(between.into_iter().map(|it| it.1));
        stops.extend(draft.corners[to].then(|| corner(place(to))));
        edges.extend(stops.as_chunks::<2>().0);
    }
    edges
}
