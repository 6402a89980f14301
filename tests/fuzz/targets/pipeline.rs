//! Awkward but well-formed scenes, through every stage and into every format.
#![no_main]

use scenec::Format;
use scenec_fuzz::{FILES, Scene, check, check_format};

libfuzzer_sys::fuzz_target!(|scene: Scene| {
    if let Some(figure) = check(scene.0.as_str(), &FILES) {
        check_format(&figure, Format::Ppm);
        // These two are slow, so they take turns with nothing.
        if let Some(&format) = [Format::Png, Format::Pdf].get(scene.0.len() % 8) {
            check_format(&figure, format);
        }
    }
});
