//! Light, shade and shadow, and colours in the dark theme.

mod colours;
#[path = "../common/mod.rs"]
mod common;
mod contrast;
mod shadows;
