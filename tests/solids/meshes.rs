use pretty_assertions::assert_eq;
use scenec::{Compiler, Error, Source};

use crate::common::{OneFile, Picture, WHITE};
use crate::{FRONT, assert_ink, pixel};

/// A square of side 2 facing the viewer, as two triangles.
const SHEET: &str = "v 0 -1 -1\nv 0 1 -1\nv 0 1 1\nv 0 -1 1\nf 1 2 3\nf 1 3 4\n";

fn draw(statements: &str, file: &str) -> Result<Picture, Error> {
    let source = Source::new("part.scene", format!("{FRONT}{statements}"));
    Ok(Picture::parse(&Compiler::new().files(&OneFile(file)).compile(source)?.svg()))
}

#[test]
fn a_diagonal_is_drawn_only_when_all_edges_are_asked_for() {
    assert_ink(&draw("mesh \"a.obj\"", SHEET).unwrap(), 800.0);
    assert_ink(&draw("mesh \"a.obj\" edges=all", SHEET).unwrap(), 800.0 + 200.0 * 2f64.sqrt());
}

#[test]
fn the_section_of_a_closed_mesh_is_capped_round_its_bore() {
    let scene = "cut (0,0,0) normal=(1,0,0) cap=#f00 { scale 0.1 { mesh \"knob.obj\" #00f } }";
    let section = draw(scene, include_str!("../../samples/knob.obj")).unwrap();
    let colours = [0.0, 0.7, 1.5].map(|y| section.fill_at(pixel(y, 0.4)));
    assert_eq!(colours, [[0, 0, 255], [255, 0, 0], WHITE]);
}

#[test]
fn a_bad_file_is_reported_with_its_own_line_and_the_scenes() {
    let error = draw("mesh \"a.obj\"", &format!("{SHEET}f 1 2 7\n")).unwrap_err();
    let diagnostic = &error.diagnostics()[0];
    assert!(diagnostic.message.contains("`a.obj`: line 7: a face uses vertex 7"), "{error}");
    assert_eq!(diagnostic.location.line, 4);
}

#[test]
fn a_gltf_model_stands_up_in_its_own_colour_unless_it_is_given_one() {
    // A red unit square in x = 0, from the origin up its file's y and back along its z.
    let file = include_str!("../fuzz/seeds/mesh/sheet.gltf");
    let seen = |statement: &str| {
        let picture = draw(&format!("set shade=none\n{statement}"), file).unwrap();
        [pixel(0.5, 0.5), pixel(0.5, -0.5)].map(|at| picture.fill_at(at))
    };
    assert_eq!(seen("mesh \"a.gltf\""), [[255, 0, 0], WHITE]);
    assert_eq!(seen("mesh \"a.gltf\" up=z"), [WHITE, [255, 0, 0]]);
    for blue in ["mesh \"a.gltf\" #00f", "mesh \"a.gltf\" fill=#00f", "set #00f; mesh \"a.gltf\""] {
        assert_eq!(seen(blue), [[0, 0, 255], WHITE]);
    }
}

#[test]
fn a_file_of_points_draws_as_a_list_of_them_does() {
    let svg = |statement: &str| {
        let source = Source::new("a.scene", format!("{statement} crimson size=3 marker=square"));
        Compiler::new().files(&OneFile("v 0 0 0\nv 1 2 3\n")).compile(source).unwrap().svg()
    };
    assert_eq!(svg("mesh \"a.obj\""), svg("point [(0, 0, 0), (1, 2, 3)]"));
}
