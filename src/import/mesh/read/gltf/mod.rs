//! glTF 2.0, as JSON or as GLB: the meshes of its default scene, at rest.

mod accessor;
mod buffers;
mod json;
mod primitive;

use glam::{DMat4, DQuat};

use super::assembly::{Assembly, Node, check_nodes, unfold};
use super::{Neighbors, Soup, cut_short, within};
use crate::base::Fault;
use crate::base::geometry::{Affine, Vec3};
use crate::base::wording::escaped;
use accessor::Accessor;
use buffers::Buffers;
use json::{Json, index, indices, items, numbers};

const INSTANCING: &str = "EXT_mesh_gpu_instancing";
/// How the extensions start that are read, or that change only what is not drawn.
const HARMLESS: [&str; 6] = [
    "KHR_materials_",
    "KHR_texture_",
    "EXT_texture_",
    "KHR_lights_",
    "KHR_mesh_quantization",
    INSTANCING,
];

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Id {
    Scene,
    Node(usize),
    Mesh(usize),
}

struct File<'a> {
    json: &'a Json,
    buffers: Buffers<'a>,
}

pub fn read(bytes: &[u8], neighbors: Neighbors) -> Result<Vec<Soup>, Fault> {
    let (text, binary) = if bytes.starts_with(b"glTF") { chunks(bytes)? } else { (bytes, None) };
    let json = json::parse(text)?;
    check_is_supported(&json)?;
    let buffers = Buffers::new(&json, binary, neighbors);
    unfold(&mut File { json: &json, buffers }, Id::Scene)
}

/// The JSON of a GLB file, and its buffer if it has one.
fn chunks(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>), Fault> {
    const HEADER: usize = 12;
    let word = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    if word(4) == Some(1) {
        return Err(first_version());
    }
    let chunk = |start: usize, kind: &[u8; 4]| {
        let (own_kind, data) = bytes.get(start + 4..)?.split_first_chunk::<4>()?;
        data.get(..word(start)?).filter(|_| own_kind == kind)
    };
    if let Some(length) = word(8).filter(|&length| length > bytes.len()) {
        let held = bytes.len();
        return Err(cut_short(format_args!(
            "its header promises {length} bytes, but it holds {held}"
        )));
    }
    let text = chunk(HEADER, b"JSON").ok_or_else(|| cut_short("it has no whole chunk of JSON"))?;
    Ok((text, chunk(HEADER + 8 + text.len(), b"BIN\0")))
}

fn first_version() -> Fault {
    Fault::new("it is glTF 1, and only glTF 2 can be read").hint("export it again as glTF 2.0")
}

fn check_is_supported(json: &Json) -> Result<(), Fault> {
    let version = &json["asset"]["version"];
    match version.as_str().map_or_else(|| version.to_string(), String::from) {
        version if version.starts_with('2') => {}
        version if version.starts_with('1') || json["meshes"].is_object() => {
            return Err(first_version());
        }
        _ => return Err(Fault::new("it is not glTF 2: its `asset` gives no such version")),
    }
    let mut required = items(json, "extensionsRequired")?.iter().filter_map(Json::as_str);
    match required.find(|name| !HARMLESS.iter().any(|start| name.starts_with(start))) {
        Some(name) if name.ends_with("_compression") => Err(Fault::new(format!(
            "it is compressed with `{}`, which cannot be read",
            escaped(name)
        ))
        .hint("export it again with compression off")),
        Some(name) => Err(Fault::new(format!(
            "it needs the extension `{}`, which cannot be read",
            escaped(name)
        ))
        .hint("export it again without that extension")),
        None => Ok(()),
    }
}

impl Assembly for File<'_> {
    type Id = Id;

    fn node(&mut self, id: &Id) -> Result<Node<Id>, Fault> {
        let children = match *id {
            Id::Scene => self.roots()?,
            Id::Node(at) => {
                self.children(at).map_err(|it| within(format_args!("node {at}"), it))?
            }
            Id::Mesh(_) => Vec::new(),
        };
        Ok(Node { is_object: matches!(id, Id::Mesh(_)), children })
    }

    fn object(&mut self, id: &Id) -> Result<Soup, Fault> {
        let Id::Mesh(at) = *id else { return Ok(Soup::default()) };
        let mesh = json::nth(self.json, "meshes", at)?;
        primitive::read_all(mesh, self).map_err(|fault| within(format_args!("mesh {at}"), fault))
    }
}

impl File<'_> {
    /// A file with no scene is a library, all of which is drawn.
    fn roots(&self) -> Result<Vec<(Id, Affine)>, Fault> {
        let (json, nodes) = (self.json, items(self.json, "nodes")?);
        if !items(json, "scenes")?.is_empty() {
            let scene = json::nth(json, "scenes", index(json, "scene")?.unwrap_or(0))?;
            return self.placed(indices(scene, "nodes")?);
        } else if nodes.is_empty() {
            let meshes = 0..items(json, "meshes")?.len();
            return Ok(meshes.map(|at| (Id::Mesh(at), Affine::IDENTITY)).collect());
        }
        let mut is_root = vec![true; nodes.len()];
        for node in nodes {
            for child in indices(node, "children")?.into_iter().filter(|&it| it < nodes.len()) {
                is_root[child] = false;
            }
        }
        self.placed((0..nodes.len()).filter(|&at| is_root[at]).collect())
    }

    fn placed(&self, nodes: Vec<usize>) -> Result<Vec<(Id, Affine)>, Fault> {
        let place = |at| {
            let transform = transform(json::nth(self.json, "nodes", at)?);
            Ok((Id::Node(at), transform.map_err(|it| within(format_args!("node {at}"), it))?))
        };
        nodes.into_iter().map(place).collect()
    }

    fn children(&self, at: usize) -> Result<Vec<(Id, Affine)>, Fault> {
        let node = json::nth(self.json, "nodes", at)?;
        let mut children = Vec::new();
        if let Some(mesh) = index(node, "mesh")? {
            let instances = self.instances(&node["extensions"][INSTANCING]["attributes"])?;
            children.extend(instances.into_iter().map(|transform| (Id::Mesh(mesh), transform)));
        }
        children.extend(self.placed(indices(node, "children")?)?);
        Ok(children)
    }

    /// Where a node's mesh is repeated. With no attributes it is used once.
    fn instances(&self, attributes: &Json) -> Result<Vec<Affine>, Fault> {
        let [moves, turns, scales] =
            ["TRANSLATION", "ROTATION", "SCALE"].map(|name| self.accessor(attributes, name));
        let parts = [moves?, turns?, scales?];
        let count = parts.iter().flatten().map(|part| part.count).min().unwrap_or(1);
        check_nodes(count)?;
        let instance = |at| {
            let [moved, turned, scaled] =
                parts.each_ref().map(|it| it.as_ref().map(|it| it.get(at)));
            let vector = |[x, y, z, _]: [f64; 4]| [x, y, z];
            compose(moved.map(vector), turned, scaled.map(vector))
        };
        Ok((0..count).map(instance).collect())
    }

    /// The accessor that a property names, if there is such a property.
    fn accessor(&self, owner: &Json, key: &str) -> Result<Option<Accessor<'_>>, Fault> {
        let read = |at| {
            Accessor::new(json::nth(self.json, "accessors", at)?, &self.buffers)
                .map_err(|fault| within(format_args!("accessor {at}"), fault))
        };
        index(owner, key)?.map(read).transpose()
    }
}

fn transform(node: &Json) -> Result<Affine, Fault> {
    Ok(match numbers(node, "matrix")? {
        Some(columns) => Affine::from_mat4(DMat4::from_cols_array(&columns)),
        None => compose(
            numbers(node, "translation")?,
            numbers(node, "rotation")?,
            numbers(node, "scale")?,
        ),
    })
}

fn compose(moved: Option<[f64; 3]>, turned: Option<[f64; 4]>, scaled: Option<[f64; 3]>) -> Affine {
    // A quaternion that was rounded for the file would scale a little.
    let turn = turned.map(|it| DQuat::from_array(it).normalize()).filter(|it| it.is_finite());
    Affine::from_scale_rotation_translation(
        scaled.map_or(Vec3::ONE, Vec3::from),
        turn.unwrap_or(DQuat::IDENTITY),
        moved.map_or(Vec3::ZERO, Vec3::from),
    )
}
