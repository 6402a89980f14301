//! The sizes past which a scene is refused.

pub const SCENE_BYTES: u64 = 64 << 20;
pub const DATA_FILE_BYTES: u64 = 512 << 20;
pub const NESTING: usize = 128;
pub const EVALUATION_STEPS: u64 = 100_000_000;
pub const LIVE_ELEMENTS: usize = 20_000_000;
pub const FACES_AND_SEGMENTS: usize = 5_000_000;
/// Over all its frames.
pub const ANIMATION_FACES: usize = 20_000_000;
/// Of one face, with the points where its sides cross.
pub const POLYGON_CORNERS: usize = 20_000;
pub const HULL_POINTS: usize = 200_000;
/// In a glTF or 3MF file, each as often as it is used.
pub const MESH_NODES: usize = 500_000;
pub const MESH_JSON_VALUES: usize = 5_000_000;
pub const RASTER_PIXELS: u64 = 100_000_000;
/// Each pixel counts as often as it is painted.
pub const PAINTED_PIXELS: u64 = 2_000_000_000;
pub const CANVAS_SIDE: u32 = 1_000_000;
pub const FRAMES: usize = 2_000;
pub const PANELS: usize = 400;
pub const LEGEND_ENTRIES: usize = 200;
/// Of a surface's `lines` or `contours`, or ticks in a list.
pub const PLOT_LINES: u32 = 10_000;
/// Of one line of a `flow`, each way.
pub const FLOW_STEPS: usize = 200_000;
/// In one region or `where=`.
pub const COMPARISONS: usize = 64;
/// The most `samples=` of an equation or a region with two ranges, and with three.
pub const FLAT_SAMPLES: u32 = 1_024;
pub const SOLID_SAMPLES: u32 = 64;
/// The points at which equations and inequalities are tried, over all frames.
pub const SEARCHED_POINTS: usize = 10_000_000;
/// In a frame, tick labels among them.
pub const LABELS: u64 = 100_000;
pub const FONTS: usize = 100;
pub const MACROS: usize = 10_000;
/// Of a label, and of the macros that it uses.
pub const LABEL_CHARACTERS: usize = 10_000;
pub const LABEL_PIXELS: f64 = 20_000.0;
pub const LABEL_SEGMENTS: usize = 10_000_000;
/// Overlap tests in one frame, beyond an allowance for each face and segment.
pub const VISIBILITY_STEPS: u64 = 500_000_000;
/// The faces of one tube, times how often it passes through the same places.
pub const TUBE_OVERLAP: u64 = 15_000_000;
/// The area under `shade=hatch` in one frame, over the square of its spacing.
pub const ENGRAVED_SPACINGS: u64 = 4_000_000;
/// Places in a frame where lines of different colours, or with a gap, overlap on the page.
pub const CROSSOVERS: usize = 2_000_000;
/// The faces that one frame's booleans go through, each as often as it is combined.
pub const BOOLEAN_FACES: u64 = 4_000_000;

/// A frame's part of a limit on work. An animation has four times as much, in equal parts.
pub fn frame_share(limit: u64, frames: usize) -> u64 {
    limit.min(4 * limit / frames as u64)
}
