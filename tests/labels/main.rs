//! Text, placement and annotations, judged from the SVG alone.

mod animation;
mod annotations;
mod naming;
mod picture;
mod placement;
mod styles;
mod text;
mod turning;
