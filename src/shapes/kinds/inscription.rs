//! `text`: lettering as flat faces.

use std::sync::Arc;

use i_overlay::core::fill_rule::FillRule;
use i_overlay::float::simplify::SimplifyShape;

use crate::base::Fault;
use crate::base::color::Color;
use crate::base::geometry::nearest::{on_triangle, weighted};
use crate::base::geometry::{Affine, Bounds, Path, Segment, Vec2, Vec3};
use crate::base::triangles::polygon::{check_corners, fill};
use crate::drawing::Paint;
use crate::model::{CURVE_TOLERANCE, Coloring, Course, Look};
use crate::scene::marks::Inscription;
use crate::scene::{Ink, Kind, Node, Scene, Shade, Style};
use crate::shapes::build::ShapeBuilder;
use crate::shapes::{Context, Drawable, Traits, bounds};
use crate::text::{FontSupply, Typesetter, check_segments};

/// The font size that outlines are set at. It is large, since they are rounded to suit it.
const SET_SIZE: f64 = 100.0;
/// In ems. Outlines are followed at least this closely, so that a stem keeps its weight when small,
/// and no more closely than this, however near the eye is.
const COARSEST: f64 = 0.01;
const FINEST: f64 = 1e-6;

/// The theme's ink gives way to black or white on a face that it has less contrast with than this.
const LEAST_CONTRAST: f64 = 4.0;
/// How many of the latest bodies, and of their facets, that face is sought among.
const SEARCHED: usize = 4_000;

impl Drawable for Inscription {
    fn bounds(&self, transform: &Affine) -> Bounds {
        let mut own = Bounds::EMPTY;
        self.outlines.flatten(COARSEST, |points, _| {
            own = own.union(Bounds::of(points.iter().map(|&point| placed(self, point))));
        });
        if own.is_empty() { own } else { bounds::of_points(&own.corners(), transform) }
    }

    fn traits(&self) -> Traits<'_> {
        Traits::PLAIN
    }

    fn build(&self, builder: &mut ShapeBuilder) -> Result<(), Fault> {
        if self.outlines.is_empty() {
            return Ok(());
        }
        let em = self.size * builder.pixels_per_unit((Vec3::X, Vec3::Y));
        let mut contours: Vec<Vec<[f64; 2]>> = Vec::new();
        self.outlines.flatten((CURVE_TOLERANCE / em).clamp(FINEST, COARSEST), |points, _| {
            contours.push(points.iter().map(Vec2::to_array).collect());
        });
        builder.world.check_room(contours.iter().map(Vec::len).sum())?;
        let look = look(builder, builder.place(self.center));
        let is_stroked = look.is_stroked();
        builder.use_look(look);

        // Letters may overlap, as may the strokes of one.
        let (mut positions, mut triangles) = (Vec::new(), Vec::new());
        for letter in contours.simplify_shape(FillRule::NonZero) {
            check_corners(letter.iter().map(Vec::len).sum())?;
            let mut rings: Vec<Vec<u32>> = Vec::new();
            for contour in letter {
                let first = positions.len();
                positions.extend(contour.into_iter().map(|point| placed(self, point.into())));
                rings.push((first as u32..positions.len() as u32).collect());
                if is_stroked {
                    let rim = [&positions[first..], &positions[first..=first]].concat();
                    builder.wire(rim, Course::OnFacets);
                }
            }
            fill(&positions, &rings, Vec3::Z, &mut triangles);
        }
        if !triangles.is_empty() {
            builder.flat_body(positions, triangles, false);
        }
        Ok(())
    }
}

fn placed(inscription: &Inscription, ems: Vec2) -> Vec3 {
    inscription.center + (ems * inscription.size).extend(0.0)
}

/// Unless the author says otherwise it is ink: unlit, and with no outline.
fn look(builder: &ShapeBuilder, center: Vec3) -> Look {
    let (style, palette) = (builder.instance.style(), builder.context.palette);
    let is_hollow = style.fill == Some(Ink::None) || style.wire == Some(true);
    let style = Style {
        stroke: style.stroke.or((!is_hollow).then_some(Ink::None)),
        shade: style.shade.filter(|&it| is_hollow || it != Shade::Hatch).or(Some(Shade::None)),
        ..style.into_owned()
    };
    let mut look = Look::of_solid(&style, palette);
    if style.fill.is_none() && style.color.is_none() && !is_hollow {
        let ink = face_under(center, builder).map_or(palette.ink, |face| Paint {
            light: readable(palette.ink.light, face.light),
            dark: readable(palette.ink.dark, face.dark),
        });
        look.fill = Some(Coloring::Plain(ink));
    }
    look
}

fn readable(ink: Color, face: Color) -> Color {
    let is_pale = Color::BLACK.contrast(face) > Color::WHITE.contrast(face);
    match ink.contrast(face) < LEAST_CONTRAST {
        true if is_pale => Color::BLACK,
        true => Color::WHITE,
        false => ink,
    }
}

/// The colour of the latest plain face that a world point lies in.
fn face_under(point: Vec3, builder: &ShapeBuilder) -> Option<Paint> {
    let (model, Context { projection, palette, .. }) = (builder.world.model(), builder.context);
    let seen = |at: Vec3| if projection.camera.is_flat { at.with_z(0.0) } else { at };
    let patches = model.bodies.iter().rev().take(SEARCHED).flat_map(|body| &body.patches);
    // The earlier words of a loop are not what this one is written on.
    let others = patches.filter(|patch| model.part(patch.part).origin != builder.shape.origin);
    let faces = others.flat_map(|patch| patch.triangles.iter().map(move |&face| (patch, face)));
    let (patch, _) = faces.take(SEARCHED).find(|(patch, face)| {
        let corners = patch.corners(*face).map(seen);
        let nearest = weighted(corners, on_triangle(seen(point), corners));
        nearest.distance(seen(point)) < projection.pixel_size(point)
    })?;
    match model.look(patch.part) {
        &Look { fill: Some(Coloring::Plain(fill)), opacity, .. } => {
            Some(palette.background.mix(fill, opacity))
        }
        _ => None,
    }
}

/// Gives each `text` its outlines, in every frame. Fonts are opened only if there is one.
pub fn set_inscriptions(frames: &mut [Scene], supply: FontSupply) -> Result<(), Fault> {
    let (fonts, mut typesetter, mut segments) = (frames[0].fonts.clone(), None, 0);
    let mut set = |inscription: &mut Inscription, style: &Style| {
        let typesetter = match &mut typesetter {
            Some(typesetter) => typesetter,
            none => none.insert(Typesetter::new(&fonts, supply)?),
        };
        let outlines = outlines(inscription, style, typesetter)?;
        segments += outlines.segments.len();
        inscription.outlines = Arc::new(outlines);
        check_segments(segments).map_err(|fault| fault.at(inscription.text.origin))
    };
    for frame in frames {
        each_inscription(&mut frame.nodes, &mut set)?;
        frame
            .panels
            .iter_mut()
            .try_for_each(|it| each_inscription(&mut it.scene.nodes, &mut set))?;
    }
    Ok(())
}

fn each_inscription(
    nodes: &mut [Node],
    visit: &mut impl FnMut(&mut Inscription, &Style) -> Result<(), Fault>,
) -> Result<(), Fault> {
    nodes.iter_mut().try_for_each(|node| match node {
        Node::Shape(shape) => match &mut shape.kind {
            Kind::Inscription(inscription) => visit(inscription, &shape.style),
            _ => Ok(()),
        },
        Node::Cut(cut) => each_inscription(&mut cut.children, visit),
        Node::Boolean(boolean) => each_inscription(&mut boolean.children, visit),
    })
}

fn outlines(
    inscription: &Inscription,
    style: &Style,
    typesetter: &Typesetter,
) -> Result<Path, Fault> {
    let set = typesetter.set(&inscription.text, SET_SIZE, style.text_style())?;
    if let Some(run) = set.unset.first() {
        return Err(Fault::new(format!("no font has \"{}\", so it has no outlines", run.text))
            .hint("add a font that has it: `font \"file.ttf\"`")
            .at(inscription.text.origin));
    }
    let in_ems = |point: Vec2| (point - set.bounds.center()) * Vec2::new(1.0, -1.0) / SET_SIZE;
    let mut outlines = set.outlines.clone();
    outlines.move_rigidly(in_ems);
    for segment in &mut outlines.segments {
        if let Segment::Arc { radius, clockwise, .. } = segment {
            (*radius, *clockwise) = (*radius / SET_SIZE, !*clockwise);
        }
    }
    Ok(outlines)
}
