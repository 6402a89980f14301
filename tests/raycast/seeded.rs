//! Random scenes of each family. A failure shows the fewest shapes that still go wrong.

use std::ops::Range;

use crate::families::{self, Family};
use crate::scene::Scene;

fn seeds() -> Range<u64> {
    let Ok(range) = std::env::var("RAYCAST_SEEDS") else { return 0..8 };
    let (first, end) = range.split_once("..").expect("RAYCAST_SEEDS should look like 0..500");
    first.parse().unwrap()..end.parse().unwrap()
}

fn shrink(mut scene: Scene, fails: impl Fn(&Scene) -> bool) -> Scene {
    for index in (0..scene.bodies.len()).rev() {
        let mut smaller = scene.clone();
        smaller.bodies.remove(index);
        if fails(&smaller) {
            scene = smaller;
        }
    }
    scene
}

fn agree(family: Family) {
    let mut failed = Vec::new();
    for seed in seeds() {
        let (scene, with_rasters) = (families::scene(family, seed), seed % 8 < 2 || seed % 8 == 3);
        if let Some(fault) = scene.faults(with_rasters).first() {
            let fails =
                |scene: &Scene| scene.faults(with_rasters).iter().any(|f| f.kind == fault.kind);
            let scene = shrink(scene, fails);
            println!("# seed {seed}\n{}", scene.report(&scene.faults(with_rasters)));
            failed.push(seed);
        }
    }
    assert!(failed.is_empty(), "the picture is wrong for seeds {failed:?}");
}

macro_rules! families {
    ($($name:ident)*) => {$(
        #[test]
        fn $name() {
            agree(families::$name);
        }
    )*};
}

families!(sheets polyhedra touching round_solids curves_on_surfaces surfaces cuts booleans flush_booleans);
