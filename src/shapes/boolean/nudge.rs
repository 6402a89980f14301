//! Finds the small move that takes a vertex a given distance along each of its faces' normals.

use glam::DMat3;
use smallvec::SmallVec;

use crate::base::geometry::Vec3;

/// The planes through one vertex, each with the distance wanted along its unit normal.
#[derive(Clone, Default)]
pub struct Nudge(SmallVec<[(Vec3, f64); 3]>);

/// Keeps the move short where planes are nearly parallel and cannot all be satisfied.
const DAMPING: f64 = 1e-4;
/// Each round undoes most of the error that the damping left.
const ROUNDS: usize = 3;

impl Nudge {
    pub fn add(&mut self, normal: Vec3, distance: f64) {
        if self.0.last() != Some(&(normal, distance)) {
            self.0.push((normal, distance));
        }
    }

    /// By damped least squares.
    pub fn solve(&self) -> Vec3 {
        let outer = |n: Vec3| DMat3::from_cols(n * n.x, n * n.y, n * n.z);
        let stiffness: DMat3 = self.0.iter().map(|&(normal, _)| outer(normal)).sum();
        let give = (stiffness + DMat3::IDENTITY * DAMPING).inverse();
        (0..ROUNDS).fold(Vec3::ZERO, |moved, _| {
            let pulls =
                self.0.iter().map(|&(normal, distance)| normal * (distance - normal.dot(moved)));
            moved + give * pulls.sum::<Vec3>()
        })
    }
}
