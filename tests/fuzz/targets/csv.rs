//! Any bytes, as a table of rows and as a surface.
#![no_main]

use scenec_fuzz::{Memory, check};

const ROWS: &str = r#"for r in csv("a.csv") {
  for i in 0..len(r) - 1 { let cell = "" + r[i] }
  let sum = r.x + r["y"]
}"#;
const STATED: &str = r#"let t = csv("a.csv", header=true, skip=1, decimal=",", encoding="latin1")
for b in blocks(t) { line [(r[0], r[1]) for r in b] closed; surface b }"#;
const SURFACE: &str = "canvas 60 60\nsurface csv(\"a.csv\") contours=2";
const POINTS: &str = r#"line csv("a.csv"); axes box
let t = csv("a.csv", footer=1); point (sort(t.x), t.y)"#;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for scene in [ROWS, STATED, SURFACE, POINTS] {
        check(scene, &Memory(&[("csv", bytes)]));
    }
});
