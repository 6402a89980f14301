//! Each check must notice when the text and the description disagree.

use crate::camera::Camera;
use crate::cases::painted;
use crate::common::Picture;
use crate::scene::{Hidden, Scene};
use crate::shapes::{cuboid, dot, line, plane, sphere};
use crate::strokes::{doubled, specks};
use crate::{Vec3, xyz};

fn honest() -> Scene {
    let mut bodies = painted([
        cuboid(xyz(-1, -1, -1), xyz(0.5, 0.5, 0.5)),
        sphere(xyz(0.2, 0, 0.2), 0.8),
        line(&[xyz(-2, -2, 0), xyz(-2, 1, 0)]),
        dot(xyz(0, 0, 2)),
        dot(xyz(0, 0, 0)),
        plane(xyz(1.5, -0.5, -0.5), Vec3::X, 1.5),
    ]);
    bodies[5].look.opacity = 0.5;
    bodies[5].text += " opacity=0.5";
    Scene { camera: Camera::orbit(30.0, 20.0), hidden: Hidden::None, bodies }
}

#[test]
fn the_honest_scene_passes() {
    let faults = honest().faults(true);
    assert!(faults.is_empty(), "\n{}", honest().report(&faults));
}

#[test]
fn each_lie_is_caught() {
    for (truth, lie, kinds) in [
        (") 0.8 ", ") 0.92 ", &["wrong fill", "wrong pixel", "missing ink", "stray ink"][..]),
        (") 0.8 ", ") 0.8 crossings=false ", &["missing ink"]),
        (") 0.8 ", ") 0.8 opacity=0.5 ", &["leak when shaded"]),
        ("(-2,1,0)", "(-2,1,0) hidden=solid", &["stray ink"]),
        ("(-2,1,0)", "(-2,1,0) dashed", &["missing ink", "stray ink"]),
        ("(-2,1,0) #000000", "(-2,1,0) #000020", &["wrong ink colour"]),
        ("opacity=0.5", "opacity=0.45", &["wrong fill", "wrong ink colour"]),
        ("point (0,0,2)", "point (0,0,2.01)", &["missing dot"]),
        ("point (0,0,0)", "point (0,0,0) hidden=solid", &["stray dot"]),
    ] {
        let mut scene = honest();
        scene.bodies.iter_mut().for_each(|body| body.text = body.text.replace(truth, lie));
        let faults = scene.faults(true);
        for kind in kinds {
            assert!(faults.iter().any(|fault| fault.kind == *kind), "no {kind} for {lie}");
        }
    }
}

#[test]
fn untidy_strokes_are_caught() {
    let count = |data: &str| {
        let path = format!(r##"<path stroke="#000" d="{data}"/>"##);
        let picture = Picture::parse(&format!(r#"<svg width="99" height="99">{path}</svg>"#));
        (doubled(&picture).len(), specks(&picture).len())
    };
    assert_eq!(count("M9 9h50v50h-50zM0 30h70"), (0, 0));
    assert_eq!(count("M9 9h50M40 9h50"), (2, 0));
    assert_eq!(count("M9 9h50M70 9h.3"), (0, 1));
}
