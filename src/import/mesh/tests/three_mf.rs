use super::formats::assert_refused;
use super::*;
use crate::base::color::Color;

/// A ZIP archive of deflated parts, each of which claims `size` if that is given.
fn zip(parts: &[(&str, &str)], size: Option<u32>) -> Vec<u8> {
    let (mut bytes, mut directory) = (Vec::new(), Vec::new());
    for (name, text) in parts {
        let packed = miniz_oxide::deflate::compress_to_vec(text.as_bytes(), 6);
        let words = [
            rawzip::crc32(text.as_bytes()),
            packed.len() as u32,
            size.unwrap_or(text.len() as u32),
            name.len() as u32,
        ];
        let header =
            [&[20, 0, 0, 0, 8, 0, 0, 0, 0, 0], words.map(u32::to_le_bytes).as_flattened()].concat();
        let offset = (bytes.len() as u32).to_le_bytes();
        directory.extend(
            [b"PK\x01\x02\x14\0", &header[..], &[0; 10], &offset, name.as_bytes()].concat(),
        );
        bytes.extend([b"PK\x03\x04", &header[..], name.as_bytes(), &packed].concat());
    }
    let ending = [0, 0x10001 * parts.len(), directory.len(), bytes.len()]
        .map(|it| (it as u32).to_le_bytes());
    [&bytes[..], &directory, b"PK\x05\x06", ending.as_flattened(), &[0; 2]].concat()
}

/// A unit cube as object 1, with these attributes on it and on its last triangle.
fn object(own: &str, last: &str) -> String {
    let vertex = |Vec3 { x, y, z }| format!("<vertex x='{x}' y='{y}' z='{z}'/>\n");
    let triangle = |[a, b, c]: [usize; 3]| format!("<triangle v1='{a}' v2='{b}' v3='{c}'");
    let triangles =
        QUADS.map(|[a, b, c, d]| [[a, b, c], [a, c, d]].map(triangle)).concat().join("/>");
    let vertices = corners(Vec3::ZERO, 1.0).map(vertex).concat();
    format!(
        "<object id='1' {own}><mesh><vertices>{vertices}</vertices><triangles>{triangles} {last}/></triangles></mesh></object>"
    )
}

fn model(attributes: &str, resources: &str, items: &str) -> String {
    format!(
        "<?xml version='1.0'?><model {attributes}><resources>{resources}</resources><build>{items}</build></model>"
    )
}

fn package(resources: &str, items: &str) -> Vec<u8> {
    zip(&[("3D/3dmodel.model", &model("", resources, items))], None)
}

pub fn plain_cube() -> Vec<u8> {
    package(&object("", ""), "<item objectid='1'/>")
}

#[test]
fn components_are_placed_within_their_items_from_any_part() {
    assert_measures(&read("a.3mf", &plain_cube()).unwrap(), 1.0, 12.0);
    let production = "xmlns:p='http://schemas.microsoft.com/3dmanufacturing/production/2015/06' requiredextensions='p'";
    // Its x goes to y, twice as long, and its y to -x.
    let group = "<object id='1'><components><component objectid='1' p:path='/3D/My%20Part.model' transform='0 2 0 -1 0 0 0 0 1 10 0 0'/></components></object>";
    let root = model(production, group, "<item objectid='1' transform='1 0 0 0 1 0 0 0 3 0 0 5'/>");
    let relations = "<Relationships><Relationship Target='/t.png' Type='x/thumbnail'/><Relationship Target='/3D/Main.model' Type='x/3dmodel'/></Relationships>";
    let part = model("", &object("", ""), "");
    let bytes = zip(
        &[("3D/my part.model", &part), ("3D/main.model", &root), ("_rels/.rels", relations)],
        None,
    );
    let mesh = read("a.3mf", &bytes).unwrap();
    assert_bounds(&mesh, [9.0, 0.0, 5.0], [10.0, 2.0, 8.0]);
    assert!(!mesh.has_y_up);
}

#[test]
fn a_triangle_has_its_own_colour_or_else_its_objects() {
    let groups = "<basematerials id='5'><base displaycolor='#000000'/><base displaycolor='#FF800000'/></basematerials><m:colorgroup id='6'><m:color color='#0000FF33'/></m:colorgroup>";
    let bytes = package(
        &format!("{groups}{}", object("pid='5' pindex='1'", "pid='6' p1='0'")),
        "<item objectid='1'/>",
    );
    let colors = shaded(&read("a.3mf", &bytes).unwrap(), None, false).shells.remove(0).colors;
    assert_eq!(colors[..11], [Some(Color::hex(0xff8000)); 11]);
    assert_eq!(colors[11], Some(Color { a: 0x33, ..Color::hex(0x0000ff) }));
}

#[test]
fn what_cannot_be_read_is_named() {
    let (cube, item) = (object("", ""), "<item objectid='1'/>");
    let lattice = "xmlns:b='http://schemas.microsoft.com/3dmanufacturing/beamlattice/2017/02' requiredextensions='b'";
    assert_refused(
        "a.3mf",
        zip(&[("3D/3dmodel.model", &model(lattice, &cube, item))], None),
        "the extension `beamlattice`",
    );
    assert_refused("a.3mf", package(&cube, "<item objectid='2'/>"), "it uses object 2");
    assert_refused("a.3mf", package(&cube, ""), "no faces");
    assert_refused(
        "a.3mf",
        package(&cube.replace("v3='7'", "v3='8'"), item),
        "line 9: a face uses vertex 8",
    );
    assert_refused("a.3mf", package(&cube.replace("x='1'", "x='1,5'"), item), "found `1,5`");
    assert_refused("a.3mf", package(&cube, "<item objectid='1' transform='1 0'/>"), "12 numbers");
    assert_refused(
        "a.3mf",
        zip(&[("3D/3dmodel.model", "<model><resources>")], None),
        "does not end",
    );
    assert_refused("a.3mf", zip(&[("a.stl", "solid")], None), "no part `3d/3dmodel.model`");
    assert_refused("a.3mf", "solid cube", "not a ZIP archive");
}

#[test]
fn a_small_file_cannot_stand_for_a_vast_mesh() {
    let padding = [("3D/3dmodel.model", &*" ".repeat(100_000))];
    assert_refused("a.3mf", zip(&padding, Some(1 << 30)), "512 MiB");
    assert_refused("a.3mf", zip(&padding, Some(100)), "is damaged");
    assert_refused("a.3mf", package(&object(&"a='' ".repeat(2000), ""), ""), "1000 attributes");
    let twice = |id, used| {
        format!(
            "<object id='{id}'><component objectid='{used}'/><component objectid='{used}'/></object>"
        )
    };
    let doubling: String = (2..60).map(|id| twice(id, id - 1)).collect();
    assert_refused(
        "a.3mf",
        package(&(object("", "") + &doubling), "<item objectid='59'/>"),
        "500000 nodes",
    );
    assert_refused("a.3mf", package(&twice(1, 1), "<item objectid='1'/>"), "hold themselves");
}
