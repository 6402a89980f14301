//! Any bytes, through the parser and the evaluator.
#![no_main]

use scenec_fuzz::{FILES, check};

/// Fails only when it is run, so that all before it is evaluated and nothing is drawn.
const STOP: &[u8] = b"\nlet stop = [][0]";

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    // The expression of a curve or surface runs only when it is drawn, so a few scenes go on.
    let ending = if text.len().is_multiple_of(32) { &[] } else { STOP };
    check([text, ending].concat(), &FILES);
});
