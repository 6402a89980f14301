//! Reads what a scene names: files, and the tables and meshes in them.

pub mod data;
pub mod files;
pub mod mesh;
pub mod table;
pub mod text;
