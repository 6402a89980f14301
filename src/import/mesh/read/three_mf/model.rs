//! One model within a 3MF file: its objects, their colours, and its build.

use std::collections::BTreeMap;

use super::Id;
use super::archive::PartName;
use super::xml::{self, Element};
use crate::base::Fault;
use crate::base::color::Color;
use crate::base::geometry::{Affine, Vec3};
use crate::base::wording::escaped;
use crate::import::mesh::read::assembly::check_nodes;
use crate::import::mesh::read::{Soup, check_limit, number};

/// What marks the namespaces of the extensions that are read, or that leave the triangles as they are.
const HARMLESS: [&str; 4] = ["/core/", "/material/", "/production/", "/trianglesets/"];

#[derive(Default)]
pub struct Object {
    pub soup: Soup,
    pub components: Vec<(Id, Affine)>,
    /// The group of colours, and the one in it, for triangles that name none.
    group: Option<u32>,
    index: Option<u32>,
}

#[derive(Default)]
pub struct Model {
    pub objects: BTreeMap<u32, Object>,
    pub build: Object,
    colors: BTreeMap<u32, Vec<Option<Color>>>,
    /// The object or the group of colours that was started last.
    current: u32,
    nodes: usize,
}

impl Model {
    /// `size` counts the faces in all of the file's models.
    pub fn read(bytes: &[u8], part: &PartName, size: &mut usize) -> Result<Self, Fault> {
        let mut model = Self::default();
        xml::read(bytes, |element| {
            *size += usize::from(element.name == "triangle");
            check_limit(*size)?;
            model.add(element, part)
        })?;
        Ok(model)
    }

    fn add(&mut self, element: &Element, part: &PartName) -> Result<(), Fault> {
        match element.name {
            "vertex" => {
                let [x, y, z] = ["x", "y", "z"].map(|axis| element.number(axis));
                self.object()?.soup.add_position(Vec3::new(x?, y?, z?))?;
            }
            "triangle" => self.add_triangle(element)?,
            "model" => check_is_supported(element)?,
            "basematerials" | "colorgroup" => {
                self.start(element)?;
                self.colors.insert(self.current, Vec::new());
            }
            "base" | "color" => {
                let color = element.get("displaycolor").or(element.get("color")).and_then(color);
                self.colors.entry(self.current).or_default().push(color);
            }
            "object" => {
                self.start(element)?;
                let (group, index) =
                    (element.optional_index("pid")?, element.optional_index("pindex")?);
                self.objects.insert(self.current, Object { group, index, ..Object::default() });
            }
            "component" | "item" => {
                self.nodes += 1;
                check_nodes(self.nodes)?;
                let part = element.get("path").map_or_else(|| part.clone(), PartName::from);
                let used = ((part, Some(element.index("objectid")?)), transform(element)?);
                let user = if element.name == "item" { &mut self.build } else { self.object()? };
                user.components.push(used);
            }
            "beamlattice" => return Err(unsupported("beamlattice")),
            _ => {}
        }
        Ok(())
    }

    fn start(&mut self, resource: &Element) -> Result<(), Fault> {
        self.current = resource.index("id")?;
        check_nodes(self.objects.len() + self.colors.len())
    }

    fn object(&mut self) -> Result<&mut Object, Fault> {
        self.objects.get_mut(&self.current).ok_or_else(|| Fault::new("this is outside any object"))
    }

    /// Where a triangle's corners differ in colour, it takes that of the first. A texture is none.
    fn add_triangle(&mut self, element: &Element) -> Result<(), Fault> {
        let &mut Object { group, index, .. } = self.object()?;
        let (group, index) =
            (element.optional_index("pid")?.or(group), element.optional_index("p1")?.or(index));
        let color =
            group.and_then(|group| *self.colors.get(&group)?.get(index.unwrap_or(0) as usize)?);
        let soup = &mut self.object()?.soup;
        for corner in ["v1", "v2", "v3"] {
            soup.add_corner(element.number(corner)?, 0.0, soup.positions.len())?;
        }
        soup.colors.push(color);
        soup.end_polygon()
    }
}

fn check_is_supported(model: &Element) -> Result<(), Fault> {
    let declared = model.attributes.iter().filter(|it| it[0] == "xmlns");
    let namespaces: BTreeMap<_, _> = declared.map(|it| (it[1], it[2])).collect();
    for prefix in model.get("requiredextensions").unwrap_or("").split_whitespace() {
        let namespace = namespaces.get(prefix).unwrap_or(&prefix);
        if !HARMLESS.iter().any(|mark| namespace.contains(mark)) {
            let is_word = |part: &&str| part.starts_with(char::is_alphabetic);
            return Err(unsupported(namespace.rsplit('/').find(is_word).unwrap_or(namespace)));
        }
    }
    Ok(())
}

fn unsupported(extension: &str) -> Fault {
    Fault::new(format!("it needs the extension `{}`, which cannot be read", escaped(extension)))
        .hint("export it again as a plain triangle mesh")
}

/// Several programs write an alpha of zero for a colour that they show as solid.
fn color(text: &str) -> Option<Color> {
    let color = Color::from_digits(text.trim().strip_prefix('#')?)?;
    Some(if color.a == 0 { color.opaque() } else { color })
}

/// 3MF multiplies rows by the matrix, so what it lists are the images of x, y and z, then the shift.
fn transform(element: &Element) -> Result<Affine, Fault> {
    let Some(text) = element.get("transform").filter(|it| !it.is_empty()) else {
        return Ok(Affine::IDENTITY);
    };
    let numbers = text.split_whitespace().take(13).map(|word| number(Some(word)));
    let numbers = numbers.collect::<Result<Vec<_>, _>>()?.try_into();
    Ok(Affine::from_cols_array(&numbers.map_err(|_| Fault::new("a transform needs 12 numbers"))?))
}
