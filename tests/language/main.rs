//! The language, as its users meet it.

mod documents;
mod errors;
mod limits;
mod memory;
mod overrides;
mod robustness;
mod warnings;
