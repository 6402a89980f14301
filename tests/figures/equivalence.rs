//! Different ways of saying one thing give one picture.

use std::path::Path;

use scenec::{Compiler, FileError, Files, Format, Rendering, Source};

use crate::common::{Pixels, Random};

const VIEWS: [&str; 4] = ["orbit -70 -35", "isometric", "front", "camera (6,-5,3) (0,0,0)"];

/// Pictures are drawn this many times their size, and so compared to within one pixel.
const ZOOM: usize = 2;

/// Two tessellations of one surface may be lit a band or two apart.
const SHADES: u8 = 14;

/// This many of the enlarged pixels may differ, as they do in the wedge between two strokes.
const SPECK: usize = 8;

struct Slab;

impl Files for Slab {
    fn read(&self, _: &Path, _: u64) -> Result<Vec<u8>, FileError> {
        let corners = "v -1 -1 -0.5\nv 1 -1 -0.5\nv 1 1 -0.5\nv -1 1 -0.5\n\
                       v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\n";
        let faces = "f 4 3 2 1\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n";
        Ok([corners, faces].concat().into())
    }
}

fn raster(view: &str, statements: &str) -> Pixels {
    let scene = format!("view {view}\ncanvas 170 170 scale=50\nset width=1.5\n{statements}");
    let figure = Compiler::new().files(&Slab).compile(Source::new("test.scene", scene));
    let figure = figure.unwrap_or_else(|error| panic!("{error}"));
    let rendering = Rendering { zoom: ZOOM as f64, ..Rendering::default() };
    Pixels::from_png(&figure.render(Format::Png, &rendering).unwrap())
}

/// The places where `a` has a colour that is no blend of those that `b` has near by.
fn unmatched(a: &Pixels, b: &Pixels) -> Vec<(usize, usize)> {
    let near = |at: usize, size: usize| at.saturating_sub(ZOOM)..size.min(at + ZOOM + 1);
    let is_matched = |(x, y): (usize, usize), channel: usize| {
        let places = near(y, b.height).flat_map(|y| near(x, b.width).map(move |x| (x, y)));
        let (mut values, value) = (places.map(|(x, y)| b.at(x, y)[channel]), a.at(x, y)[channel]);
        values.clone().any(|other| other <= value.saturating_add(SHADES))
            && values.any(|other| other >= value.saturating_sub(SHADES))
    };
    (a.places().filter(|&(x, y)| a.at(x, y) != b.at(x, y)))
        .filter(|&place| !(0..3).all(|channel| is_matched(place, channel)))
        .map(|(x, y)| (x / ZOOM, y / ZOOM))
        .collect()
}

fn differences(a: &Pixels, b: &Pixels) -> Vec<(usize, usize)> {
    [unmatched(a, b), unmatched(b, a)].concat()
}

/// Every one of `ways`, after the `common` statements, looks like the first from every view.
#[track_caller]
fn assert_alike(common: &str, ways: &[impl AsRef<str>]) {
    for view in VIEWS {
        let mut scenes = ways.iter().map(|way| format!("{common}\n{}", way.as_ref()));
        let first = scenes.next().unwrap();
        let expected = raster(view, &first);
        assert!(!expected.inked().is_empty(), "nothing is drawn for\n{first}");
        for scene in scenes {
            let places = differences(&expected, &raster(view, &scene));
            assert!(
                places.len() <= SPECK,
                "from `view {view}`, {} places such as {:?} differ between\n\n{first}\n\nand\n\n{scene}",
                places.len(),
                places[places.len() / 2],
            );
        }
    }
}

#[test]
fn small_differences_are_noticed() {
    let view = "orbit 30 20";
    let cone = raster(view, "cone (0,0,-1) (0,0,1) 1 gold");
    for other in [
        "cone (0,0,-1) (0,0,1) 1.04 gold",
        "cone (0,0,-1) (0,0,1) 1 orange",
        "cone (0,0,-1) (0,0,1) 1 gold shade=none",
        "cone (0,0,-1) (0,0,1) 1 gold hidden=faint",
        "cone (0,0,-1) (0,0,1) 1 gold; point (0.5,0,0) size=2",
    ] {
        assert!(differences(&cone, &raster(view, other)).len() > SPECK, "{other}");
    }
}

const STYLES: [&str; 3] =
    ["set fill=gold", "set fill=gold opacity=0.4", "set fill=none hidden=faint"];

const SLABS: [&str; 4] = [
    "box (-1,-1,-0.5) (1,1,0)",
    "prism (-1,-1,-0.5) (1,-1,-0.5) (1,1,-0.5) (-1,1,-0.5) (0,0,0.5)",
    "hull [(x,y,z) for x in [-1,1] for y in [-1,0,1] for z in [-0.5,0]]",
    "mesh \"slab.obj\"",
];

#[test]
fn a_box_a_prism_a_hull_and_a_mesh() {
    for style in STYLES {
        assert_alike(style, &SLABS);
    }
}

#[test]
fn a_box_a_prism_a_hull_and_a_mesh_when_carved() {
    let cut = SLABS.map(|slab| format!("cut (0,0,0) normal=(1,1,0) {{ {slab} }}"));
    assert_alike("set fill=gold", &cut);
    let rod = "cylinder (0,0,-0.5) (0,0,0) 0.5";
    assert_alike("set fill=gold", &SLABS.map(|slab| format!("difference {{ {slab}; {rod} }}")));
}

#[test]
fn a_box_a_prism_a_hull_and_a_mesh_among_solids() {
    for other in ["sphere (0,0,0) 0.8", "cone (1,0,-1) (1,0,1) 0.5", "box (0,0,-1) (1,1,0)"] {
        assert_alike(&format!("{other} skyblue\nset fill=gold"), &SLABS);
    }
}

#[test]
fn a_box_a_prism_a_hull_and_a_mesh_through_a_saddle() {
    for height in ["0.3*((x-0.13)^2 - 2*(y+0.07)^2)", "x*y/2", "(x^2 - y^2)/2", "y/4"] {
        let surface = format!("surface {height} x=-0.8..0.8 y=-0.8..0.8 skyblue");
        assert_alike(&format!("{surface}\nset fill=gold"), &SLABS);
    }
}

#[test]
fn a_cone_and_its_revolve() {
    for style in STYLES {
        assert_alike(style, &["cone (0,0,-1) (0,0,1) 1", "revolve (1 - z)/2 z=-1..1 lines=0"]);
        assert_alike(
            style,
            &["cone (-1,0,0) (1,0,0) 1 top=0.5", "revolve (3 - x)/4 x=-1..1 lines=0"],
        );
    }
}

#[test]
fn a_cylinder_its_revolve_and_its_tube() {
    for style in STYLES {
        let tube = "curve (0,t,0) t=-1..1 tube=0.5";
        assert_alike(
            style,
            &["cylinder (0,-1,0) (0,1,0) 0.5", "revolve 0.5 y=-1..1 lines=0", tube],
        );
    }
}

#[test]
fn a_sphere_its_revolve_and_its_surface() {
    for style in STYLES {
        let surface = "surface (sin(v)*cos(u), sin(v)*sin(u), cos(v)) u=0..tau v=0..pi lines=0";
        assert_alike(
            style,
            &["sphere (0,0,0) 1", "revolve sqrt(1 - z^2) z=-1..1 lines=0", surface],
        );
    }
}

#[test]
fn a_torus_and_its_tube() {
    for style in STYLES {
        assert_alike(
            style,
            &["torus (0,0,0) 1 0.4", "curve (cos(t), sin(t), 0) t=0..tau tube=0.4"],
        );
    }
}

/// Each solid from z = -1 to 1, its parts below and above z = 0, and its section there.
const SLICED: [[&str; 4]; 5] = [
    [
        "box (-1,-1,-1) (1,1,1)",
        "box (-1,-1,-1) (1,1,0)",
        "box (-1,-1,0) (1,1,1)",
        "line (-1,-1) (1,-1) (1,1) (-1,1) closed",
    ],
    [
        "cylinder (0,0,-1) (0,0,1) 1",
        "cylinder (0,0,-1) (0,0,0) 1",
        "rotate z 40 { cylinder (0,0,0) (0,0,1) 1 }",
        "circle (0,0,0) 1",
    ],
    [
        "cone (0,0,-1) (0,0,1) 1",
        "cone (0,0,-1) (0,0,0) 1 top=0.5",
        "cone (0,0,0) (0,0,1) 0.5",
        "circle (0,0,0) 0.5",
    ],
    [
        "sphere (0,0,0) 1",
        "cut (0,0,0) { sphere (0,0,0) 1 }",
        "revolve sqrt(1 - z^2) z=0..1",
        "circle (0,0,0) 1",
    ],
    [
        "revolve sqrt(1 + z) z=-1..1",
        "revolve sqrt(1 + z) z=-1..0",
        "revolve sqrt(1 + z) z=0..1",
        "circle (0,0,0) 1",
    ],
];

#[test]
fn a_solid_and_its_slices_stacked() {
    for [whole, lower, upper, section] in SLICED {
        assert_alike(
            "",
            &[
                format!("group gold {{ {whole} }}; {section}"),
                format!("group gold {{ {lower}; {upper} }}"),
            ],
        );
    }
}

#[test]
fn a_solid_and_the_union_of_its_slices() {
    for [whole, lower, upper, _] in SLICED {
        let unions = [lower, whole].map(|first| format!("union {{ {first}; {upper} }}"));
        assert_alike("set fill=gold", &[whole, &unions[0], &unions[1]]);
    }
}

#[test]
fn a_slice_and_what_is_left_of_its_solid() {
    for [whole, lower, upper, _] in SLICED {
        let cut = format!("cut (0,0,0) {{ {whole} }}");
        let difference = format!("difference {{ {whole}; {upper} }}");
        let intersection = format!("intersection {{ {whole}; {lower} }}");
        assert_alike("set fill=gold", &[lower, &cut, &difference, &intersection]);
    }
}

#[test]
fn a_slice_laid_over_its_solid_and_the_two_slices() {
    for [whole, lower, upper, _] in SLICED {
        let ways = [lower, whole].map(|first| format!("{first}\nset fill=tomato\n{upper}"));
        assert_alike("set fill=gold", &ways);
    }
}

/// Random statements, in the order made, reversed and shuffled, give one picture.
#[track_caller]
fn assert_order_is_free(statement: impl Fn(&mut Random, usize) -> String) {
    for seed in 0..3 {
        let mut random = Random(seed);
        let mut statements: Vec<_> = (0..6).map(|index| statement(&mut random, index)).collect();
        let made = statements.join("\n");
        statements.reverse();
        let reversed = statements.join("\n");
        statements.sort_by_cached_key(|_| random.between(0.0, 1e9) as u32);
        assert_alike("", &[made, reversed, statements.join("\n")]);
    }
}

const COLORS: [&str; 6] = ["crimson", "gold", "navy", "seagreen", "orchid", "skyblue"];

/// A crossing takes the later shape's stroke, so these all have the same one.
fn shape(random: &mut Random, index: usize) -> String {
    let [p, q, r] = [(); 3].map(|()| random.point(1.0));
    let shape = match index {
        0 => format!("box {p} {q}"),
        1 => format!("sphere {p} 0.6"),
        2 => format!("cone {p} {q} 0.5"),
        3 => format!("polygon {p} {q} {r}"),
        4 => format!("torus {p} 0.6 0.2 normal={q}"),
        _ => format!("translate {p}/4 {{ surface x*y/2 x=-1..1 y=-1..1 }}"),
    };
    format!("group fill={} {{ {shape} }}", COLORS[index])
}

#[test]
fn shapes_in_any_order() {
    assert_order_is_free(shape);
}

#[test]
fn translucent_shapes_in_any_order() {
    assert_order_is_free(|random, index| {
        format!("group opacity=0.5 {{ {} }}", shape(random, index))
    });
}

#[test]
fn lines_dots_and_arrows_in_any_order() {
    assert_order_is_free(|random, index| {
        let ([p, q], color) = ([(); 2].map(|()| random.point(1.2)), COLORS[index]);
        match index {
            0 | 1 => format!("circle {p}/3 1 normal={q} {color} width=5"),
            2 => format!("point {p} {color} size=24"),
            3 => format!("arrow {p} {q} {color} width=3"),
            4 => format!("box {p} {q} wire {color} width=3"),
            _ => format!("line {p} {q} {color} width=8"),
        }
    });
}

#[test]
fn equations_and_regions_are_their_plain_forms() {
    let cube = "x=-1..1 y=-1..1 z=-1..1";
    for style in ["set gold hidden=faint", "set skyblue opacity=0.5"] {
        let ball = format!("surface x^2 + y^2 + z^2 == 1 {cube}");
        let swept = "region spherical(r, a, b) r=0..1 a=0..pi b=0..tau";
        assert_alike(style, &["sphere (0,0,0) 1", &ball, swept]);
        let bead = "difference { sphere (0,0,0) 1; cylinder (0,0,-2) (0,0,2) 0.5 }";
        let region = format!("region hypot(x, y, z) <= 1 and not hypot(x, y) < 0.5 {cube}");
        assert_alike(style, &[bead, &region]);
    }
}
