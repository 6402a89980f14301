//! The triangles or points of a glTF mesh, and their colours.

use rustc_hash::FxHashSet;

use super::File;
use super::accessor::Accessor;
use super::json::{Json, index, items, nth, numbers};
use crate::base::Fault;
use crate::base::color::Color;
use crate::base::geometry::Vec3;
use crate::import::mesh::read::{Soup, check_limit};

/// Values of `mode`. Those between are lines.
const POINTS: usize = 0;
const TRIANGLES: usize = 4;
const STRIP: usize = 5;
const FAN: usize = 6;
/// Vertices with more colours than this are a picture, such as a scan, and not flat colours.
const MOST_VERTEX_COLORS: usize = 256;

/// A mesh's points count only if it has no triangles.
pub fn read_all(mesh: &Json, file: &File) -> Result<Soup, Fault> {
    let faces = read_modes(mesh, &[TRIANGLES, STRIP, FAN], file)?;
    if faces.ends.is_empty() { read_modes(mesh, &[POINTS], file) } else { Ok(faces) }
}

fn read_modes(mesh: &Json, modes: &[usize], file: &File) -> Result<Soup, Fault> {
    let mut soup = Soup::default();
    for json in items(mesh, "primitives")? {
        let mode = index(json, "mode")?.unwrap_or(TRIANGLES);
        if modes.contains(&mode)
            && let Some(primitive) = Primitive::new(json, file)?
        {
            primitive.add_to(&mut soup, mode)?;
        }
    }
    Ok(soup)
}

struct Primitive<'a> {
    positions: Accessor<'a>,
    indices: Option<Accessor<'a>>,
    colors: Option<Accessor<'a>>,
    /// Its material's, in linear light.
    base: Option<[f64; 4]>,
    is_blended: bool,
}

impl<'a> Primitive<'a> {
    fn new(json: &Json, file: &'a File) -> Result<Option<Self>, Fault> {
        let Some(positions) = file.accessor(&json["attributes"], "POSITION")? else {
            return Ok(None);
        };
        if positions.width != 3 {
            return Err(Fault::new("its positions do not have three coordinates"));
        }
        let material = index(json, "material")?.map(|at| nth(file.json, "materials", at));
        let material = material.transpose()?.unwrap_or(&Json::Null);
        let colors = file.accessor(&json["attributes"], "COLOR_0")?;
        Ok(Some(Self {
            indices: file.accessor(json, "indices")?,
            colors: colors.filter(|it| it.count >= positions.count && it.width >= 3),
            positions,
            base: base_color(material)?,
            is_blended: material["alphaMode"] == "BLEND",
        }))
    }

    fn vertex(&self, at: usize) -> Result<usize, Fault> {
        let vertex = self.indices.as_ref().map_or(at, |indices| indices.get(at)[0] as usize);
        let count = self.positions.count;
        if vertex < count {
            return Ok(vertex);
        }
        Err(Fault::new(format!(
            "it uses vertex {vertex}, but there are {count} vertices, numbered from 0"
        )))
    }

    /// Each triangle gets corners of its own, since many primitives may share one long array.
    fn add_to(&self, soup: &mut Soup, mode: usize) -> Result<(), Fault> {
        let length = self.indices.as_ref().unwrap_or(&self.positions).count;
        let (count, corners) = match mode {
            POINTS => (length, 1),
            TRIANGLES => (length / 3, 3),
            _ => (length.saturating_sub(2), 3),
        };
        check_limit(soup.size().saturating_add(count))?;
        let (first, plain) = (soup.colors.len(), self.base.map(|base| self.color(base)));
        let (mut seen, mut last) = (FxHashSet::default(), None);
        for at in 0..count {
            let [a, b, c] = match mode {
                POINTS => [at; 3],
                TRIANGLES => [3 * at, 3 * at + 1, 3 * at + 2],
                STRIP => [at, at + 1 + at % 2, at + 2 - at % 2],
                _ => [at + 1, at + 2, 0],
            };
            let vertices = [self.vertex(a)?, self.vertex(b)?, self.vertex(c)?];
            for &vertex in &vertices[..corners] {
                soup.corners.extend((mode != POINTS).then_some(soup.positions.len() as u32));
                soup.add_position(Vec3::from_slice(&self.positions.get(vertex)))?;
            }
            soup.ends.extend((mode != POINTS).then_some(soup.corners.len() as u32));
            let colors = self.colors.as_ref().filter(|_| seen.len() <= MOST_VERTEX_COLORS);
            soup.colors.push(colors.map_or(plain, |colors| {
                let [a, b, c] = vertices.map(|vertex| colors.get(vertex));
                let own = if b == c { b } else { a };
                if last.is_none_or(|(known, _)| known != own) {
                    let base = self.base.unwrap_or([1.0; 4]);
                    let color = self.color(std::array::from_fn(|it| own[it] * base[it]));
                    seen.insert(color);
                    last = Some((own, color));
                }
                last.map(|last| last.1)
            }));
        }
        if seen.len() > MOST_VERTEX_COLORS {
            soup.colors[first..].fill(plain.filter(|&color| color != Color::WHITE));
        }
        Ok(())
    }

    fn color(&self, [r, g, b, alpha]: [f64; 4]) -> Color {
        let byte = |share: f64| (255.0 * share).round() as u8;
        let [r, g, b] = [r, g, b].map(|linear| match linear {
            dark if dark <= 0.003_130_8 => byte(12.92 * dark),
            light => byte(1.055 * libm::pow(light, 1.0 / 2.4) - 0.055),
        });
        Color { r, g, b, a: if self.is_blended { byte(alpha) } else { u8::MAX } }
    }
}

/// A material with a texture has no flat colour: its factor only tints the picture.
fn base_color(material: &Json) -> Result<Option<[f64; 4]>, Fault> {
    let (model, factor, texture) =
        match material["extensions"].get("KHR_materials_pbrSpecularGlossiness") {
            Some(older) => (older, "diffuseFactor", "diffuseTexture"),
            None => (&material["pbrMetallicRoughness"], "baseColorFactor", "baseColorTexture"),
        };
    Ok(numbers(model, factor)?.filter(|_| model.get(texture).is_none()))
}
