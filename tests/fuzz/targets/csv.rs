//! Any bytes, as a table of rows and as a surface.
#![no_main]

use scenec_fuzz::{Memory, check};

const ROWS: &str = r#"for r in csv("a.csv") {
  for i in 0..len(r) - 1 { let cell = "" + r[i] }
  let sum = r.x + r["y"]
}"#;
const SURFACE: &str = "canvas 60 60\nsurface csv(\"a.csv\") contours=2";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for scene in [ROWS, SURFACE] {
        check(scene, &Memory(&[("csv", bytes)]));
    }
});
