use glam::DVec2;
use scenec::{Format, Rendering};

use crate::picture::Picture;

#[test]
fn labels_glide_round_a_turning_cube_and_close_the_loop() {
    let cube = include_str!("../../samples/hidden-cube.scene");
    let turning = "animate t=0deg..360deg frames=60\nview orbit t 18";
    let figure = scenec::compile(&cube.replace("view orbit 25 18", turning)).unwrap();
    let frames: Vec<_> = (0..60)
        .map(|frame| figure.render_frame(frame, Format::Svg, &Rendering::default()).unwrap())
        .map(|svg| Picture::read(std::str::from_utf8(&svg).unwrap()))
        .collect();
    for (index, frame) in frames.iter().enumerate() {
        let clashes = frame.clashes();
        assert!(clashes.is_empty(), "frame {index}: {clashes:?}");
    }
    // A corner moves on an ellipse, so the change in its step is small; a label that jumped would
    // change its step by the 20 pixels from one side of its dot to the other.
    for name in ["A", "B", "C", "D", "E", "F", "G", "H"] {
        let at = |frame: usize| -> DVec2 { frames[frame % 60].label(name).center() };
        for frame in 0..60 {
            let jolt = (at(frame) - 2.0 * at(frame + 1) + at(frame + 2)).length();
            assert!(jolt < 12.0, "{name} jolts {jolt} px after frame {frame}");
        }
    }
}
