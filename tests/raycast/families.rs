//! The kinds of random scene.

use crate::body::Body;
use crate::dice::Dice;
use crate::scene::{Fault, Hidden, Scene};
use crate::{general, implicit, marks, special};

pub struct Family {
    pub name: &'static str,
    /// `special`, or else its shapes are in general position.
    pub position: &'static str,
    bodies: fn(&mut Dice) -> Vec<Body>,
}

macro_rules! families {
    ($($position:ident: $($name:ident)*;)*) => {
        &[$($(Family {
            name: stringify!($name),
            position: stringify!($position),
            bodies: $position::$name,
        },)*)*]
    };
}

pub const FAMILIES: &[Family] = families! {
    general: sheets polyhedra touching round_solids curves_on_surfaces surfaces cuts booleans
        flush_booleans hulls meshes smooth_meshes tubes revolves grid_lines creases strokes large;
    special: coincident coincident_rings patches saddles tangent lattice_round_solids
        lattice_polyhedra lattice_cuts flush_round_booleans lattice_booleans shells lattice_strokes;
    implicit: equations regions solved_twice;
    marks: wedges lettering flows;
};

/// One scene of a family, and what is wrong with its pictures.
pub struct Trial {
    pub scene: Scene,
    pub faults: Vec<Fault>,
    with_rasters: bool,
}

impl Family {
    pub fn trial(&self, seed: u64) -> Trial {
        let mut dice = Dice::new(seed);
        dice.inked = seed % 4 != 3;
        dice.glass = if seed % 3 == 2 { 0.6 } else { 0.0 };
        let bodies = (self.bodies)(&mut dice);
        let camera = match self.position {
            "special" => dice.plain_camera(),
            _ if dice.chance(0.15) => dice.aligned_camera(),
            _ => dice.camera(),
        };
        let hidden =
            dice.pick(&[Hidden::None, Hidden::None, Hidden::Dashed, Hidden::Dashed, Hidden::Solid]);
        Trial::new(Scene::new(camera, hidden, bodies), seed.is_multiple_of(7))
    }
}

impl Trial {
    fn new(scene: Scene, with_rasters: bool) -> Self {
        Self { faults: scene.faults(with_rasters), scene, with_rasters }
    }

    /// With few enough shapes to read, and still the same kind of fault.
    pub fn shrunk(mut self) -> Self {
        let (kind, mut run) = (self.faults[0].kind, self.scene.bodies.len());
        while run > 1 {
            run = run.div_ceil(4);
            for start in (0..self.scene.bodies.len()).step_by(run).rev() {
                let Scene { camera, hidden, mut bodies, .. } = self.scene.clone();
                bodies.drain(start..bodies.len().min(start + run));
                let smaller = Self::new(Scene::new(camera, hidden, bodies), self.with_rasters);
                if smaller.faults.iter().any(|fault| fault.kind == kind) {
                    self = smaller;
                }
            }
        }
        self
    }

    pub fn report(&self) -> String {
        self.scene.report(&self.faults)
    }
}
