//! In a deep pile of large faces, every box in the index overlaps every other, and a search can rule
//! nothing out. Cut into tiles, the faces have small boxes, and most lie behind a single face
//! that fills their cell, so they can be dropped.

use rustc_hash::FxHashMap;

use super::{Builder, Face, Role};
use crate::base::geometry::box_tree::{Entry, TreeBox};
use crate::base::geometry::convex::{self, Sidedness};
use crate::base::geometry::{Ramp, Rect, Vec2};

/// How many boxes must hold a typical point of space for tiles to pay.
const DEEP: f64 = 40.0;
/// How many tiles span a typical face.
const TILES_ACROSS: f64 = 6.0;
/// Tiles multiply the faces by dozens, which past this many would cost too much memory.
const MOST_FACES: usize = 200_000;
/// Faces that lie in one plane bury none of one another's tiles, so these are counted too.
const MOST_TILES: usize = 2_000_000;
/// A tile that lacks only this share of its cell's area fills it.
const ROUNDING: f64 = 1e-9;

struct Tile {
    face: usize,
    /// The column and row, if the face was cut up.
    cell: Option<(i64, i64)>,
    corners: Vec<Vec2>,
}

impl Builder<'_> {
    /// Cuts up the opaque faces if they need it, and gives the side of a tile.
    pub(super) fn tile(&mut self) -> Option<f64> {
        let side = tile_side(&self.entries[Role::Opaque as usize])?;
        let faces = std::mem::take(&mut self.faces);
        let mut tiles = Vec::new();
        // For each cell, the nearest face that fills it, and how near that face is at the least.
        let mut lids: FxHashMap<(i64, i64), (f64, &Face)> = FxHashMap::default();
        let is_buried = |tile: &Tile, lids: &FxHashMap<_, (f64, &Face)>| {
            tile.cell.and_then(|cell| lids.get(&cell)).is_some_and(|(_, lid)| {
                let face = &faces[tile.face];
                let tolerance = lid.depth_tolerance().max(face.depth_tolerance())
                    + f64::from(lid.reach + face.reach);
                convex::range(&tile.corners, lid.nearness - face.nearness).0 > tolerance
            })
        };
        for (index, face) in faces.iter().enumerate() {
            if tiles.len() > MOST_TILES {
                self.faces = faces;
                return None;
            }
            let whole =
                self.corners[face.corners.start as usize..face.corners.end as usize].to_vec();
            if self.sheets[face.sheet as usize].role != Role::Opaque || face.is_ball() {
                tiles.push(Tile { face: index, cell: None, corners: whole });
                continue;
            }
            for (column, strip) in strips(whole, 0, side) {
                for (row, corners) in strips(strip, 1, side) {
                    let least = convex::range(&corners, face.nearness).0;
                    if !self.keep_backs && convex::area(&corners) > side * side * (1.0 - ROUNDING) {
                        let lid = lids.entry((column, row)).or_insert((least, face));
                        *lid = if least > lid.0 { (least, face) } else { *lid };
                    }
                    let tile = Tile { face: index, cell: Some((column, row)), corners };
                    tiles.extend((!is_buried(&tile, &lids)).then_some(tile));
                }
            }
        }

        self.corners.clear();
        self.entries.iter_mut().for_each(Vec::clear);
        for tile in tiles.iter().filter(|tile| !is_buried(tile, &lids)) {
            let start = self.corners.len() as u32;
            self.corners.extend(&tile.corners);
            let face = Face { corners: start..self.corners.len() as u32, ..faces[tile.face] };
            let entry =
                Entry { extent: face.extent_of(&tile.corners), id: self.faces.len() as u32 };
            self.entries[self.sheets[face.sheet as usize].role as usize].push(entry);
            self.faces.push(face);
        }
        Some(side)
    }
}

fn tile_side(entries: &[Entry]) -> Option<f64> {
    let sides =
        |extent: &TreeBox| [0, 1, 2].map(|axis| f64::from(extent.max[axis] - extent.min[axis]));
    let (mut area, mut volume, mut all) = (0.0, 0.0, TreeBox::EMPTY);
    for entry in entries {
        let [width, height, depth] = sides(&entry.extent);
        (area, volume, all) =
            (area + width * height, volume + width * height * depth, all.union(entry.extent));
    }
    let is_deep = !entries.is_empty() && volume > DEEP * sides(&all).iter().product::<f64>();
    (is_deep && entries.len() <= MOST_FACES)
        .then(|| (area / entries.len() as f64).sqrt() / TILES_ACROSS)
}

/// Cuts a polygon along evenly spaced lines, offset to miss round numbers, and numbers the strips.
fn strips(mut rest: Vec<Vec2>, axis: usize, side: f64) -> Vec<(i64, Vec<Vec2>)> {
    let mut strips = Vec::new();
    let mut line = (Rect::of(rest.iter().copied()).min[axis] / side) as i64 - 2;
    loop {
        line += 1;
        let ramp = Ramp { slope: Vec2::AXES[axis], offset: -(line as f64 + 0.371) * side };
        match convex::side(&rest, ramp) {
            Sidedness::Positive => {}
            Sidedness::Both => {
                let (mut beyond, mut strip) = (Vec::with_capacity(8), Vec::with_capacity(8));
                convex::split(&rest, ramp, &mut beyond, &mut strip);
                strips.push((line, strip));
                rest = beyond;
            }
            Sidedness::Negative => break,
        }
    }
    strips.push((line, rest));
    strips
}
