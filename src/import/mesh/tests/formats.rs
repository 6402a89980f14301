//! One unit cube, as each format and exporter writes it.

use super::*;

fn vertex_lines(prefix: &str) -> String {
    corners(Vec3::ZERO, 1.0).map(|p| format!("{prefix}{} {} {}\n", p.x, p.y, p.z)).concat()
}

fn face_lines(write: impl Fn([usize; 4]) -> String) -> String {
    QUADS.map(|quad| write(quad) + "\n").concat()
}

fn triangles() -> impl Iterator<Item = [Vec3; 3]> {
    cube(Vec3::ZERO, 1.0).into_iter().flat_map(|q| [[q[0], q[1], q[2]], [q[0], q[2], q[3]]])
}

fn obj() -> String {
    vertex_lines("v ") + &face_lines(|q| format!("f {}", q.map(|v| (v + 1).to_string()).join(" ")))
}

fn counted_lines() -> String {
    vertex_lines("") + &face_lines(|[a, b, c, d]| format!("4 {a} {b} {c} {d}"))
}

fn off() -> String {
    format!("OFF\n8 6 0\n{}", counted_lines())
}

fn ply_header(format: &str, coordinate: &str) -> String {
    let coordinates =
        ["x", "y", "z"].map(|axis| format!("property {coordinate} {axis}\n")).concat();
    format!(
        "ply\nformat {format} 1.0\ncomment no end_header yet\nelement vertex 8\n{coordinates}\
         element face 6\nproperty list uchar int vertex_indices\nend_header\n"
    )
}

fn text_ply() -> String {
    ply_header("ascii", "float") + &counted_lines()
}

fn binary_ply(header: String, big_endian: bool) -> Vec<u8> {
    let mut bytes = header.into_bytes();
    let mut put = |value: &[u8]| match big_endian {
        true => bytes.extend(value),
        false => bytes.extend(value.iter().rev()),
    };
    corners(Vec3::ZERO, 1.0).iter().flat_map(Vec3::to_array).for_each(|x| put(&x.to_be_bytes()));
    for quad in QUADS {
        put(&[4]);
        quad.iter().for_each(|&corner| put(&(corner as i32).to_be_bytes()));
    }
    bytes
}

fn text_stl() -> String {
    let facets = triangles().map(|corners| {
        let corners = corners.map(|p| format!("  vertex {:e} {:.1}E+000 {}\n", p.x, p.y, p.z));
        format!("facet normal nan 0 0\n outer loop\n{} endloop\nendfacet\n", corners.concat())
    });
    format!("solid\tvertex 1\n{}endsolid vertex 1\n", facets.collect::<String>())
}

fn binary_stl(header: &str) -> Vec<u8> {
    let mut bytes = format!("{header:80}").into_bytes();
    bytes.extend(12u32.to_le_bytes());
    for [a, b, c] in triangles() {
        let numbers = [Vec3::ZERO, a, b, c].into_iter().flat_map(|p| p.to_array());
        bytes.extend(numbers.flat_map(|x| (x as f32).to_le_bytes()).chain([0, 0]));
    }
    bytes
}

fn every_format() -> [(&'static str, Vec<u8>); 9] {
    [
        ("a.obj", obj().into()),
        ("a.off", off().into()),
        ("a.ply", text_ply().into()),
        ("a.stl", text_stl().into()),
        ("a.STL", binary_stl("solid part")),
        ("a.ply", binary_ply(ply_header("binary_big_endian", "double"), true)),
        ("a.ply", binary_ply(ply_header("binary_little_endian", "float64"), false)),
        ("a.glb", gltf::glb(serde_json::json!({}))),
        ("a.3mf", three_mf::plain_cube()),
    ]
}

#[track_caller]
fn assert_cube(name: &str, bytes: impl AsRef<[u8]>) {
    let mesh = read(name, bytes.as_ref()).unwrap();
    assert_eq!((mesh.size(), mesh.positions().flatten().count()), (12, 8));
    assert_measures(&mesh, 1.0, 12.0);
}

#[track_caller]
pub fn assert_refused(name: &str, bytes: impl AsRef<[u8]>, expected: &str) {
    let message = read(name, bytes.as_ref()).err().expect("an error").to_string();
    assert!(message.contains(expected) && message.contains(name), "{message}");
}

#[test]
fn every_format_gives_the_same_cube() {
    every_format().into_iter().for_each(|(name, bytes)| assert_cube(name, bytes));
}

#[test]
fn line_endings_marks_and_spacing_do_not_matter() {
    for (name, bytes) in &every_format()[..4] {
        let text = str::from_utf8(bytes).unwrap();
        assert_cube(name, text.replace('\n', "\r\n"));
        assert_cube(name, text.replace('\n', "\r"));
        assert_cube(name, text.replace('\n', " \n\n  ").replace(' ', " \t"));
        let marked = format!("\u{feff}{}", text.trim_end());
        assert_cube(name, &marked);
        assert_cube(name, marked.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
        assert_cube(name, marked.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>());
    }
}

#[test]
fn obj_quirks() {
    let faces = face_lines(|[a, b, c, d]| {
        format!("f {}/1/1 {}//2 \\\r\n{}/3 {} # side", a + 1, b + 1, c + 1, d + 1)
    });
    let extras = "mtllib gone.mtl\nusemtl\nvn 0 0 1\nvt 0 0\nl 1 2\np 1\ng C:\\parts\\\n";
    assert_cube(
        "a.obj",
        format!("{faces}{extras}{}", vertex_lines("v ").replace('\n', " 1 0 0\n")),
    );
    assert_cube("a.obj", obj().replace("f 1 3 4 2", "f 1 2\nf 1 3 4 2\nf 5") + "f 7 8\n");
    assert_cube("a.obj", [b"# caf\xe9\n", obj().as_bytes()].concat());
}

#[test]
fn off_quirks() {
    assert_cube("a.off", format!("OFF8 6 12\n{}", counted_lines()));
    assert_cube("a.off", off().replace('\n', " "));
    assert_cube("a.off", off().replace(' ', "\n"));
    let coloured_faces = face_lines(|[a, b, c, d]| format!("4 {a} {b} {c} {d} 3 0 1 2"));
    for (keyword, after_vertex) in [("OFF", " "), ("NOFF", " 0 0 1 "), ("COFF", " 1 0 0 1 ")] {
        let vertices = vertex_lines("").replace('\n', after_vertex);
        assert_cube("a.off", format!("{keyword}\n8 6 0\n{vertices}\n{coloured_faces}"));
    }
    assert_cube("a.off", format!("# a cube\n8 6\n{}", counted_lines()));
    assert_cube(
        "a.off",
        format!("COFF # colours\n8 6 0\n{}", counted_lines().replace('\n', " 1 0 0 .5\n")),
    );
}

#[test]
fn ply_quirks() {
    let header = ply_header("binary_little_endian", "double");
    assert_cube("a.ply", binary_ply(header.replace("\nend_header\n", "\nend_header\r\n"), false));
    let extras =
        "element nothing 99999999999\nelement edge 1\nproperty list uint8 int16 v\nend_header\n";
    let text = text_ply().replace("indices\nend_header\n", &format!("index\n{extras}"));
    assert_cube("a.ply", text + "2 0 1\n");
    for line_end in [" 0.5 0.5\n", " 1 1 1\n", " "] {
        assert_cube(
            "a.ply",
            ply_header("ascii", "float") + &counted_lines().replace('\n', line_end),
        );
    }
    let strips = ply_header("ascii", "float").replace("face 6", "tristrips 1") + &vertex_lines("");
    assert_cube("a.ply", strips + "20 0 4 1 5 3 7 2 6 0 4 -1 0 1 2 3 -1 4 6 5 7\n");
}

#[test]
fn stl_quirks() {
    assert_cube("a.stl", text_stl().to_uppercase());
    assert_cube("a.stl", text_stl().replace('\n', " "));
    assert_cube("a.stl", text_stl().replacen("endfacet\n", "endfacet\nendsolid\nsolid two\n", 1));
    assert_cube("a.stl", [binary_stl(""), b"trailing".to_vec()].concat());
}

#[test]
fn a_file_cut_short_anywhere_is_refused() {
    // An OBJ file has no counts, so nothing shows that whole lines are missing.
    for (name, bytes) in &every_format()[1..] {
        let spare = if bytes.ends_with(b"vertex 1\n") { 10 } else { 1 };
        for length in 0..bytes.len() - spare {
            assert!(read(name, &bytes[..length]).is_err(), "{name} at {length}");
        }
    }
    assert_refused("a.obj", obj() + "f 1 2", "it ends within a face");
    assert_refused("a.obj", obj() + "v 1 2", "line 15: a number is missing");
}

#[test]
fn no_damaged_byte_causes_a_panic() {
    let mut refused = 0;
    for (name, bytes) in every_format() {
        for (at, value) in
            (0..bytes.len()).flat_map(|at| b"\0\x7f\xff9-\n".map(|value| (at, value)))
        {
            let mut damaged = bytes.clone();
            damaged[at] = value;
            match read(name, &damaged) {
                Ok(mesh) => assert!(mesh.shaded(None, true).all(|it| ink(&it).is_finite())),
                Err(_) => refused += 1,
            }
        }
    }
    assert!(refused > 1000);
}

#[test]
fn bad_numbers_are_named() {
    assert_refused("a.obj", obj() + "f 1 2 9", "line 15: a face uses vertex 9, but there are 8");
    assert_refused(
        "a.obj",
        obj() + "f 0 1 2",
        "vertex 0, but there are 8 vertices, numbered from 1",
    );
    assert_refused("a.obj", obj() + "f 1 2 -9", "vertex -9");
    assert_refused("a.obj", obj() + "v 0 nan 0", "NaN");
    assert_refused("a.obj", obj() + "v 0,5 0 0", "found `0,5`");
    assert_refused(
        "a.off",
        off().replace("4 1 3 7 5", "4 1 3 7 8"),
        "line 16: a face uses vertex 8",
    );
    assert_refused("a.ply", text_ply().replace("4 1 3 7 5", "4 1 3 7 -1"), "face 6 of 6");
}

#[test]
fn counts_larger_than_the_file_are_refused() {
    let mut stl = binary_stl("");
    stl[80..84].copy_from_slice(&u32::MAX.to_le_bytes());
    assert_refused("a.stl", stl, "promises 4294967295 triangles, but it holds 12");
    assert_refused("a.off", off().replace("8 6", "4000000000 6"), "promises 4000000000 vertices");
    assert_refused("a.ply", text_ply().replace("face 6", "face 4000000000"), "promises 4000000000");
}

#[test]
fn other_files_are_told_apart() {
    assert_refused("a.ply", "", "it is empty");
    assert_refused("a.step", obj(), ".obj, .stl, .ply or .off");
    assert_refused("a.obj", vertex_lines("v ") + "\nl 1 2\n", "no faces");
    assert_refused("a.stl", "version https://git-lfs.github.com/spec/v1\n", "Git LFS");
}

#[test]
fn a_file_with_no_faces_is_its_points() {
    let vertices = vertex_lines("");
    let ply = "ply\nformat ascii 1.0\nelement vertex 8\nproperty float x\nproperty float y\nproperty float z\nend_header";
    for (name, text) in [
        ("a.obj", vertex_lines("v ")),
        ("a.off", format!("OFF\n8 0 0\n{vertices}")),
        ("a.ply", format!("{ply}\n{vertices}")),
    ] {
        let mesh = read(name, text.as_bytes()).unwrap();
        assert!(!mesh.has_faces());
        assert!(mesh.points().eq(corners(Vec3::ZERO, 1.0).map(|corner| (corner, None))));
    }
}
