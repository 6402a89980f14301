//! Meshes, read from OBJ, STL, PLY and OFF files.

use crate::scene::Fault;

pub struct Mesh {}

impl Mesh {
    /// `name` is the file as the scene wrote it; its extension gives the format.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self, Fault> {
        todo!()
    }
}
