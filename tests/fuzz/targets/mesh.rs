//! Any bytes, as a mesh in each format.
#![no_main]

use scenec_fuzz::{Memory, check};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for extension in ["obj", "off", "ply", "stl"] {
        let mesh = format!("mesh \"part.{extension}\"");
        let statement = match bytes.len() % 4 {
            0 => format!("cut (0.5,0.5,0.5) normal=(1,0,1) {{ {mesh} }}"),
            1 => format!("difference {{ {mesh}; box (0,0,0) (0.5,0.5,2) }}"),
            _ => mesh,
        };
        check(format!("canvas 60 60\n{statement}"), &Memory(&[(extension, bytes)]));
    }
});
