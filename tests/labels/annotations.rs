use pretty_assertions::assert_eq;

use crate::picture::{Picture, bounds, flat};

fn radii(picture: &Picture) -> (f64, f64) {
    let points = picture.strokes.iter().flat_map(|stroke| &stroke.points);
    let radii = points.map(|point| point.distance(flat(0.0, 0.0)));
    radii.fold((f64::INFINITY, 0.0), |(least, most), r| (r.min(least), r.max(most)))
}

#[test]
fn an_angle_is_an_arc_with_its_label_inside_and_beyond() {
    let picture = Picture::flat(r#"angle (150,0) (0,0) polar(150, 60deg) "a" radius=50"#);
    let (least, most) = radii(&picture);
    assert!(least > 49.8 && most < 50.2);
    assert!((picture.inked_length() - 50.0 * 60f64.to_radians()).abs() < 0.3);
    let label = picture.label("a");
    let spoke = label.center() - flat(0.0, 0.0);
    assert!((spoke.to_angle().to_degrees() + 30.0).abs() < 1.0);
    assert!((52.0..58.0).contains(&label.distance(flat(0.0, 0.0))));
}

#[test]
fn the_arc_lies_in_the_angles_plane_and_follows_transforms() {
    let tilted = Picture::flat("scale 2 rotate x 60 { angle (50,0) (0,0) (-50,50) radius=25 }");
    for point in tilted.strokes.iter().flat_map(|stroke| &stroke.points) {
        let spoke = *point - flat(0.0, 0.0);
        assert!((spoke.with_y(2.0 * spoke.y).length() - 50.0).abs() < 0.4);
    }
    assert!(tilted.inked_length() > 70.0);
}

#[test]
fn a_right_angle_is_a_square() {
    let picture = Picture::flat("angle (100,0) (0,0) (0,70) radius=20");
    assert!((picture.inked_length() - 40.0).abs() < 0.05);
    assert!((radii(&picture).1 - 20.0 * 2f64.sqrt()).abs() < 0.05);
    let sheared = Picture::flat("scale (2,1,1) { angle (50,50) (0,0) (-50,50) }");
    assert!(radii(&sheared).1 - radii(&sheared).0 < 0.3, "no longer right, so an arc");
}

#[test]
fn the_default_radius_fits_short_arms() {
    assert!(radii(&Picture::flat("angle (20,0) (0,0) (100,100)")).1 < 10.0);
    assert!((25.0..45.0).contains(&radii(&Picture::flat("angle (190,0) (0,0) (100,100)")).1));
}

#[test]
fn fill_makes_a_sector() {
    let picture = Picture::flat("angle (100,0) (0,0) (100,100) radius=60 fill=gold");
    let (color, outline) = &picture.fills[0];
    assert_eq!(csscolorparser::parse(color), csscolorparser::parse("gold"));
    let area: f64 = outline.windows(2).map(|ends| ends[0].perp_dot(ends[1]) / 2.0).sum();
    assert!((area.abs() / (std::f64::consts::PI * 3600.0 / 8.0) - 1.0).abs() < 0.02);
}

#[test]
fn straight_and_zero_angles_are_drawn() {
    let straight = Picture::flat(r#"angle (100,0) (0,0) (-100,0) "half" radius=30"#);
    assert!((straight.inked_length() - 30.0 * std::f64::consts::PI).abs() < 0.5);
    assert!(straight.label("half").max.y < 170.0);
    let zero = Picture::flat(r#"angle (100,0) (0,0) (50,0) "none""#);
    assert_eq!((zero.strokes.len(), zero.sources()), (0, vec!["none"]));
}

#[test]
fn a_length_lost_to_rounding_is_refused() {
    for shape in ["angle (1,0) (0,0) (0,1)", "dimension (0,0) (1,0)"] {
        let error = scenec::compile(&format!("translate (1e17,0,0) {{ {shape} }}")).err().unwrap();
        assert!(error.diagnostics()[0].message.contains("no length"), "{error}");
    }
}

#[test]
fn a_dimension_has_extension_lines_two_arrows_and_its_length() {
    let picture = Picture::flat("scale 2 { dimension (-30,0) (30.25,0) offset=(0,-20) }");
    let label = picture.label("120.5");
    assert!(label.min.y > 241.0 && label.distance(flat(0.25, -40.0)) < 7.0);
    assert_eq!((picture.strokes.len(), picture.fills.len()), (3, 2));
    let (min, max) = bounds(picture.fills.iter().flat_map(|(_, outline)| outline));
    assert!((min.x - 140.0).abs() < 0.1 && (max.x - 260.5).abs() < 0.1);
    let (min, max) = bounds(picture.strokes.iter().flat_map(|stroke| &stroke.points));
    assert!((201.0..206.0).contains(&min.y) && (242.0..248.0).contains(&max.y));
    assert!(picture.strokes.iter().all(|stroke| stroke.width < 1.0));
}

#[test]
fn a_dimension_stands_outside_the_object_by_default() {
    let picture = Picture::flat(
        r#"box (-50,-50,0) (50,50,10); point (-190,190)
        dimension (-50,50,10) (50,50,10) "top"; dimension (-50,50,10) (-50,-50,10) "left""#,
    );
    assert!((112.0..126.0).contains(&picture.label("top").max.y));
    assert!((112.0..126.0).contains(&picture.label("left").max.x));
}

#[test]
fn a_short_dimension_has_its_arrows_outside() {
    let picture = Picture::flat("dimension (-4,0) (4,0) offset=(0,30)");
    assert_eq!(picture.fills.len(), 2);
    let mut corners = picture.fills.iter().flat_map(|(_, outline)| outline);
    assert!(corners.all(|corner| (corner.x - 200.0).abs() > 3.9));
}

#[test]
fn a_stretched_plot_keeps_true_measures() {
    let picture =
        Picture::of("aspect (1,1,1)\nbox (0,0,0) (30,4,1) wire\ndimension (0,0,0) (30,0,0)");
    assert_eq!(picture.sources(), ["30"]);
}

#[test]
fn a_callout_has_its_text_at_one_point_and_an_arrow_from_that_to_another() {
    for (x, y) in [(100.0, 0.0), (-60.0, 80.0), (0.0, -90.0)] {
        let cover = "box (-150,-150,1) (150,150,2) stroke=none; set thick dashed";
        let callout = format!("translate (10,0) {{ label (-10,0) \"note\" to=({x} - 10, {y}) }}");
        let picture = Picture::flat(&format!("{cover}; {callout}"));
        let (label, [shaft]) = (picture.label("note"), &picture.strokes[..]) else { panic!() };
        assert!(label.center().distance(flat(0.0, 0.0)) < 0.3);
        assert!((2.0..6.0).contains(&label.distance(shaft.points[0])) && shaft.width < 1.0);
        let corners = picture.fills.iter().flat_map(|(_, corners)| corners);
        assert!(corners.into_iter().any(|corner| corner.distance(flat(x, y)) < 0.02));
    }
}
