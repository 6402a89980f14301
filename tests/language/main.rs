//! The language, as its users meet it.

mod data;
mod documents;
mod errors;
mod limits;
mod memory;
mod overrides;
mod robustness;
mod warnings;
