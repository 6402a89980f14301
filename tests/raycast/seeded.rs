//! A few random scenes of each family. A failure shows the fewest shapes that still go wrong.

use crate::families::FAMILIES;

fn agree(name: &str) {
    let family = FAMILIES.iter().find(|family| family.name == name).unwrap();
    for seed in 0..8 {
        let trial = family.trial(seed);
        assert!(trial.faults.is_empty(), "seed {seed}\n{}", trial.shrunk().report());
    }
}

macro_rules! families {
    ($($name:ident)*) => {$(
        #[test]
        fn $name() {
            agree(stringify!($name));
        }
    )*};
}

families! {
    sheets polyhedra touching round_solids curves_on_surfaces surfaces cuts booleans flush_booleans
    hulls meshes smooth_meshes tubes revolves grid_lines large lattice_round_solids lattice_polyhedra
    strokes coincident coincident_rings patches saddles tangent lattice_cuts flush_round_booleans
    shells lattice_strokes creases
}
