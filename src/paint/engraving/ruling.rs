//! The lines that strokes may be cut along, and the patch that they lie in.

use glam::DMat3;

use super::visible::{Shown, VisibleFaces};
use crate::base::geometry::Vec3;
use crate::base::triangles::polygon::area_vector;
use crate::model::Patch;
use crate::visibility::Screen;

/// A patch to be engraved.
pub struct Plate<'a> {
    pub patch: &'a Patch,
    /// The shape's own axes in the world.
    pub axes: DMat3,
    pub screen: &'a Screen<'a>,
    /// In pixels.
    pub spacing: f64,
    /// For each triangle.
    pub shown: &'a [Shown],
    pub visible: &'a VisibleFaces<'a>,
}

impl Plate<'_> {
    /// The spacing as a length in the world. It is the same wherever the shape moves.
    pub fn pitch(&self) -> f64 {
        self.spacing / self.screen.projection.scale.max_element()
    }

    pub fn shows(&self, triangle: u32) -> bool {
        !self.shown[triangle as usize].fragments.is_empty()
    }

    pub fn vertices(&self, triangle: u32) -> [u32; 3] {
        self.patch.triangles[triangle as usize]
    }

    pub fn corners(&self, triangle: u32) -> [Vec3; 3] {
        self.patch.corners(self.vertices(triangle))
    }

    /// Along the triangle's normal, and twice as long as its area.
    pub fn area_vector(&self, triangle: u32) -> Vec3 {
        area_vector(&self.patch.positions, self.vertices(triangle))
    }

    pub fn normals(&self, triangle: u32) -> [Vec3; 3] {
        match self.patch.is_curved() {
            true => self.vertices(triangle).map(|vertex| self.patch.normals[vertex as usize]),
            false => [self.patch.normal_of(self.vertices(triangle)); 3],
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Family {
    Main,
    /// Laid over the main one in the darks.
    Crossing,
}

/// How the lines of a family keep their distance.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    /// Straight and parallel, on a flat face.
    Parallel,
    /// Level lines, which come in every fineness.
    Nested,
    /// Traced about a spacing apart, with none finer.
    Traced,
}

pub struct Ruling {
    pub family: Family,
    pub order: Order,
    /// How often its family can lose every other line before it goes.
    pub rank: u32,
    pub knots: Vec<Knot>,
}

#[derive(Clone, Copy)]
pub struct Knot {
    pub position: Vec3,
    pub normal: Vec3,
    /// The step to the next line of rank 0.
    pub across: Vec3,
    /// How much of the surface it stands for, as a multiple of `across`.
    pub share: f64,
    /// The one in which the line arrives here.
    pub triangle: u32,
}

/// The gradient of each corner's weight across a triangle.
pub fn weight_gradients([a, b, c]: [Vec3; 3]) -> [Vec3; 3] {
    let normal = (b - a).cross(c - a);
    [c - b, a - c, b - a].map(|side| normal.cross(side) / normal.length_squared())
}
