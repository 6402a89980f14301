//! Meshes, read from OBJ, STL, PLY and OFF files, and tools for any set of triangles.

mod chain;
pub mod edges;
pub mod polygon;
mod weld;

pub use chain::{chain, runs_straight};
pub use weld::{Groups, Welder};

use crate::scene::Fault;

pub struct Mesh {}

impl Mesh {
    /// `name` is the file as the scene wrote it; its extension gives the format.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self, Fault> {
        todo!()
    }
}
