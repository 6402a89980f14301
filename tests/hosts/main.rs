//! The documentation hosts' protocols, without the hosts. The Python files here use the real ones.
#![cfg(feature = "cli")]

mod blocks;
mod markdown;
mod mdbook;
mod pandoc;
mod project;
mod turning;
