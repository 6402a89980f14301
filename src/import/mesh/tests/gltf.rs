use base64::Engine;
use serde_json::{Value as Json, json};

use super::formats::assert_refused;
use super::*;
use crate::base::color::Color;

/// A unit cube's corners as floats, then its triangles as bytes.
fn buffer() -> Vec<u8> {
    let coordinates = corners(Vec3::ZERO, 1.0).into_iter().flat_map(|corner| corner.to_array());
    let indices = QUADS.into_iter().flat_map(|[a, b, c, d]| [a, b, c, a, c, d].map(|it| it as u8));
    coordinates.flat_map(|it| (it as f32).to_le_bytes()).chain(indices).collect()
}

/// The cube, with `changes` in place of its own top-level properties.
fn model(changes: Json) -> Json {
    let mut model = json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1 }] }],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 8 },
            { "bufferView": 1, "componentType": 5121, "type": "SCALAR", "count": 36 },
            { "bufferView": 1, "componentType": 5121, "type": "SCALAR", "count": 12 },
            { "bufferView": 1, "componentType": 5121, "type": "SCALAR", "count": 24, "byteOffset": 12 },
        ],
        "bufferViews": [
            { "buffer": 0, "byteLength": 96 },
            { "buffer": 0, "byteOffset": 96, "byteLength": 36 },
        ],
        "buffers": [{ "byteLength": 132 }],
    });
    model.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    model
}

fn glb_of(model: &Json) -> Vec<u8> {
    let mut text = model.to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let word = |count: usize| (count as u32).to_le_bytes();
    let (buffer, length) = (buffer(), 28 + text.len() + buffer().len());
    let parts: [&[u8]; 9] = [
        b"glTF",
        &word(2),
        &word(length),
        &word(text.len()),
        b"JSON",
        &text,
        &word(buffer.len()),
        b"BIN\0",
        &buffer,
    ];
    parts.concat()
}

pub fn glb(changes: Json) -> Vec<u8> {
    glb_of(&model(changes))
}

fn mesh(changes: Json) -> Mesh {
    read("a.glb", &glb(changes)).unwrap()
}

fn at_address(address: &str) -> String {
    model(json!({ "buffers": [{ "uri": address }] })).to_string()
}

#[test]
fn a_buffer_may_be_a_chunk_an_address_or_a_file() {
    assert_measures(&mesh(json!({})), 1.0, 12.0);
    let digits = base64::engine::general_purpose::STANDARD.encode(buffer());
    let embedded = at_address(&format!("data:application/octet-stream;base64,{digits}"));
    assert_measures(
        &read("a.gltf", format!("\u{feff}{embedded}\r\n").as_bytes()).unwrap(),
        1.0,
        12.0,
    );
    let beside =
        |name: &str| if name == "my data/é.bin" { Ok(buffer()) } else { Err(Fault::new(name)) };
    let external = Mesh::read("a.GLTF", at_address("my%20data/%C3%A9.bin").as_bytes(), &beside);
    assert_measures(&external.unwrap(), 1.0, 12.0);
    assert_refused("a.gltf", at_address("a.bin"), "`a.bin` is absent");
    assert_refused("a.gltf", at_address("https://example.org/a.bin"), "is not fetched");
    assert_refused("a.gltf", at_address("data:;base64,?"), "not base64");
}

#[test]
fn a_node_scales_then_turns_then_moves_within_its_parent() {
    let half = 0.5f64.sqrt();
    let mesh = mesh(json!({ "nodes": [
        { "children": [1], "matrix": [-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 5, 1] },
        { "mesh": 0, "scale": [2, 3, 4], "rotation": [0, 0, half, half], "translation": [10, 0, 0] },
    ] }));
    assert_bounds(&mesh, [-10.0, 0.0, 5.0], [-7.0, 2.0, 9.0]);
    assert_measures(&mesh, 24.0, 36.0);
    assert!(mesh.has_y_up);
}

#[test]
fn only_the_default_scene_is_drawn_or_else_every_root() {
    let nodes =
        json!([{ "mesh": 0 }, { "children": [2], "translation": [5, 0, 0] }, { "mesh": 0 }]);
    let scenes = json!([{ "nodes": [0] }, { "nodes": [1] }]);
    assert_bounds(
        &mesh(json!({ "nodes": nodes, "scenes": scenes, "scene": 1 })),
        [5.0, 0.0, 0.0],
        [6.0, 1.0, 1.0],
    );
    assert_measures(&mesh(json!({ "nodes": nodes, "scenes": [] })), 2.0, 24.0);
}

#[test]
fn solids_that_touch_stay_apart_and_halves_are_joined() {
    // The cube's corners serve as the places of its eight copies.
    let copies = json!({ "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": 0 } } });
    assert_measures(&mesh(json!({ "nodes": [{ "mesh": 0, "extensions": copies }] })), 8.0, 96.0);
    let half = |indices| json!({ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": indices }] });
    let nodes = json!([{ "mesh": 0, "children": [1] }, { "mesh": 1 }]);
    assert_measures(&mesh(json!({ "meshes": [half(2), half(3)], "nodes": nodes })), 1.0, 12.0);
}

#[test]
fn colours_come_from_materials_in_linear_light() {
    let part = |indices, material| json!({ "attributes": { "POSITION": 0 }, "indices": indices, "material": material });
    let colors = |second: Json| {
        let first = json!({ "pbrMetallicRoughness": { "baseColorFactor": [1, 0.2159, 0, 0.5] } });
        let meshes = json!([{ "primitives": [part(2, 0), part(3, 1)] }]);
        let colors =
            shaded(&mesh(json!({ "meshes": meshes, "materials": [first, second] })), None, false)
                .shells
                .remove(0)
                .colors;
        assert_eq!(colors[..4], [Some(Color::hex(0xff8000)); 4]);
        colors[4]
    };
    let glass = json!({ "alphaMode": "BLEND", "pbrMetallicRoughness": { "baseColorFactor": [0, 0, 1, 0.2] } });
    assert_eq!(colors(glass), Some(Color { a: 51, ..Color::hex(0x0000ff) }));
    let textured = json!({ "pbrMetallicRoughness": { "baseColorFactor": [1, 1, 1, 1], "baseColorTexture": {} } });
    assert_eq!(colors(textured), None);
}

#[test]
fn points_strips_and_fans_are_read() {
    let in_mode = |mode, count| {
        let primitive = json!({ "attributes": { "POSITION": 0, "COLOR_0": 0 }, "mode": mode });
        let mut model = model(json!({ "meshes": [{ "primitives": [primitive] }] }));
        model["accessors"][0]["count"] = json!(count);
        read("a.glb", &glb_of(&model))
    };
    let points: Vec<_> = in_mode(0, 8).unwrap().points().collect();
    assert_eq!((points.len(), points[1]), (8, (Vec3::X, Some(Color::hex(0xff0000)))));
    // The first four corners are a square in the order of a strip.
    assert_measures(&in_mode(5, 4).unwrap(), 0.0, 4.0);
    assert_eq!(in_mode(6, 5).unwrap().size(), 3);
    assert_eq!(in_mode(1, 8).err().unwrap().message, "cannot read `a.glb`: it has no faces");
}

#[test]
fn an_accessor_may_be_strided_quantised_or_sparse() {
    let points = |accessor: Json, stride: usize| {
        let mut model = model(
            json!({ "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "mode": 0 }] }] }),
        );
        (model["accessors"][0], model["bufferViews"][1]["byteStride"]) = (accessor, json!(stride));
        read("a.glb", &glb_of(&model))
            .unwrap()
            .points()
            .map(|it| it.0.to_array())
            .collect::<Vec<_>>()
    };
    // The indices start 0 2 3 0 3 1 4 5 7.
    let mut bytes = json!({ "bufferView": 1, "componentType": 5121, "type": "VEC3", "count": 2 });
    assert_eq!(points(bytes.clone(), 4), [[0.0, 2.0, 3.0], [3.0, 1.0, 4.0]]);
    bytes["normalized"] = true.into();
    assert_eq!(points(bytes, 0)[1], [0.0, 3.0 / 255.0, 1.0 / 255.0]);
    let sparse = json!({ "componentType": 5126, "type": "VEC3", "count": 4, "sparse": {
        "count": 2,
        "indices": { "bufferView": 1, "componentType": 5121 },
        "values": { "bufferView": 0, "byteOffset": 12 },
    } });
    assert_eq!(points(sparse, 0), [[1.0, 0.0, 0.0], [0.0; 3], [0.0, 1.0, 0.0], [0.0; 3]]);
}

#[test]
fn what_cannot_be_read_is_named() {
    let needing = |name: &str| glb(json!({ "extensionsRequired": ["KHR_materials_unlit", name] }));
    assert_refused("a.glb", needing("KHR_draco_mesh_compression"), "compressed with `KHR_draco");
    assert_refused("a.glb", needing("EXT_meshopt_compression"), "compressed with `EXT_meshopt");
    assert_refused("a.glb", needing("ACME_nurbs"), "needs the extension `ACME_nurbs`");
    assert_refused("a.glb", glb(json!({ "asset": { "version": "1.0" } })), "glTF 1");
    assert_refused("a.glb", glb(json!({ "nodes": [{ "mesh": 3 }] })), "`meshes` has no item 3");
    assert_refused("a.glb", glb(json!({ "nodes": [{ "scale": [1] }] })), "a list of 3 numbers");
    assert_refused(
        "a.glb",
        glb(json!({ "nodes": [{ "mesh": 0, "scale": [1e300, 1, 1] }] })),
        "cannot be drawn",
    );
    assert_refused("a.gltf", "<html>", "neither GLB nor JSON");
    assert_refused("a.gltf", "[1]", "not glTF 2");
}

#[test]
fn a_small_file_cannot_stand_for_a_vast_mesh() {
    assert_refused("a.glb", glb(json!({ "nodes": [{ "children": [0] }] })), "hold themselves");
    let doubling = (1..60).map(|next| json!({ "children": [next, next] }));
    let nodes: Vec<_> = doubling.chain([json!({})]).collect();
    assert_refused("a.glb", glb(json!({ "nodes": nodes })), "500000 nodes");
    let mut zeros =
        model(json!({ "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }] }));
    zeros["accessors"][0] = json!({ "componentType": 5126, "type": "VEC3", "count": u32::MAX });
    assert_refused("a.glb", glb_of(&zeros), "5 million faces");
    zeros["accessors"][0]["count"] = json!(30_000);
    zeros["scenes"][0]["nodes"] = json!(vec![0; 1000]);
    assert_refused("a.glb", glb_of(&zeros), "5 million faces");
    assert_refused("a.gltf", "[".to_owned() + &"0,".repeat(5_000_001), "5 million values");
}
