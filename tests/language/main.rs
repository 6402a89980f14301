//! The language, as its users meet it.

mod data;
mod documents;
mod errors;
mod highlighting;
mod limits;
mod memory;
mod overrides;
mod recovery;
mod robustness;
mod warnings;
