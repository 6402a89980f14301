//! Which stretches of a line in a face are seen: those within the fragments that a fill would have.

use std::ops::{ControlFlow, Range};

use crate::base::geometry::box_tree::{BoxTree, Entry, TreeBox};
use crate::base::geometry::intervals::Stretch;
use crate::base::geometry::{Rect, Vec2, Vec3, convex};
use crate::model::{Ball, Body, Part, PartId, Patch};
use crate::visibility::{Fragment, Fragments, Layer, Role, Seen};

/// With more fragments than this, a face's are looked up by their place.
const FEW: usize = 12;

pub struct VisibleFaces<'a> {
    pub seen: &'a Seen<'a>,
    fragments: &'a Fragments,
    /// The fragments of faces that have many.
    index: BoxTree,
    facets: Vec<Shown>,
}

/// What is seen of a facet, or of a ball.
#[derive(Clone, Default)]
pub struct Shown {
    pub fragments: Range<usize>,
    pub sheet: u32,
    pub faces_viewer: bool,
    pub is_ball: bool,
}

/// An engraved patch or ball, of which something is seen.
pub struct Subject<'a> {
    pub part: PartId,
    pub body: Option<&'a Body>,
    pub patch: Option<&'a Patch>,
    pub ball: Option<Ball>,
    /// In square pixels.
    pub area: f64,
    facets: Range<usize>,
}

impl<'a> VisibleFaces<'a> {
    pub fn new(seen: &'a Seen<'a>, fragments: &'a Fragments) -> Self {
        let projected = &seen.projected;
        // The tiles of one facet are separate faces.
        let facet = |fragment: &Fragment| {
            let face = projected.face(fragment.face);
            (face.sheet, face.fan.first)
        };
        let (mut facets, mut entries, mut start) = (Vec::new(), Vec::new(), 0);
        for own in fragments.list.chunk_by(|a, b| facet(a) == facet(b)) {
            let (face, ids) = (projected.face(own[0].face), start..start + own.len());
            start = ids.end;
            let sheet = projected.sheet(face);
            // Strokes on both sides of a glass solid would only tangle.
            let is_solid =
                projected.model.bodies.get(sheet.body as usize).is_none_or(|it| it.closed);
            let is_far_side = sheet.role == Role::Translucent && is_solid && !sheet.faces_viewer;
            let Part { look, axes, .. } = projected.model.part(sheet.part);
            let is_ruled =
                look.hatch.is_some() && projected.patch(face).is_some_and(|it| !it.is_curved());
            if is_far_side || is_ruled || axes.is_none() || !look.is_engraved() {
                continue;
            }
            if own.len() > FEW {
                entries.extend(ids.clone().zip(own).map(|(id, fragment)| Entry {
                    extent: flat_extent(fragments.corners(fragment)),
                    id: id as u32,
                }));
            }
            facets.push(Shown {
                fragments: ids,
                sheet: face.sheet,
                faces_viewer: face.fan.faces_viewer,
                is_ball: face.is_ball(),
            });
        }
        Self { seen, fragments, index: BoxTree::new(entries), facets }
    }

    pub fn subjects(&self) -> Vec<Subject<'a>> {
        let projected = &self.seen.projected;
        let face = |shown: &Shown| projected.face(self.fragments.list[shown.fragments.start].face);
        let owner = |shown: &Shown| {
            let sheet = projected.sheet(face(shown));
            (sheet.body, sheet.patch)
        };
        let mut start = 0;
        let subjects = self.facets.chunk_by(|a, b| owner(a) == owner(b)).map(|own| {
            let face = face(&own[0]);
            start += own.len();
            Subject {
                part: projected.sheet(face).part,
                body: projected.model.bodies.get(projected.sheet(face).body as usize),
                patch: projected.patch(face),
                ball: projected.ball(face).map(|(placed, _)| placed.ball),
                area: own.iter().flat_map(|it| self.polygons(it)).map(convex::area).sum(),
                facets: start - own.len()..start,
            }
        });
        subjects.collect()
    }

    /// For each triangle of the subject's `patch`, which for a ball only stands in for it.
    pub fn shown(&self, subject: &Subject, patch: &Patch) -> Vec<Shown> {
        let (projected, facets) = (&self.seen.projected, &self.facets[subject.facets.clone()]);
        let mut shown = vec![Shown::default(); patch.triangles.len()];
        if subject.ball.is_some() {
            let projection = projected.screen.projection;
            let seen = Rect::of(self.polygons(&facets[0]).flatten().copied());
            for (shown, &triangle) in shown.iter_mut().zip(&patch.triangles) {
                let corners @ [a, b, c] = patch.corners(triangle);
                let placed = || Rect::of(corners.iter().filter_map(|&at| projection.pixel(at)));
                let meets =
                    |own: Rect| own.min.cmple(seen.max).all() && own.max.cmpge(seen.min).all();
                if (b - a).cross(c - a).dot(projection.camera.toward_eye(a)) > 0.0
                    && meets(placed())
                {
                    *shown = Shown { faces_viewer: true, ..facets[0].clone() };
                }
            }
            return shown;
        }
        for facet in facets {
            let fan = projected.face(self.fragments.list[facet.fragments.start].face).fan;
            shown[fan.first as usize..][..fan.vertices(patch).len() - 2].fill(facet.clone());
        }
        shown
    }

    fn polygons(&self, shown: &Shown) -> impl Iterator<Item = &[Vec2]> {
        self.fragments.list[shown.fragments.clone()].iter().map(|it| self.fragments.corners(it))
    }

    /// The corners of what is seen of a facet, in the world.
    pub fn outline(&self, shown: &Shown) -> impl Iterator<Item = Vec3> {
        let projected = &self.seen.projected;
        self.fragments.list[shown.fragments.clone()].iter().flat_map(move |fragment| {
            let nearness = projected.face(fragment.face).nearness;
            let corners = self.fragments.corners(fragment).iter();
            corners.map(move |&at| projected.screen.unproject(at.extend(nearness.at(at))))
        })
    }

    /// The stretches of a segment in a facet that lie in the shadow of something else, in order.
    pub fn shadowed(&self, shown: &Shown, ends: [Vec2; 2]) -> Vec<Stretch> {
        let unlit = self.seen.shadows.sheets.get(&shown.sheet);
        unlit.map_or(Vec::new(), |unlit| unlit.cast.stretches(ends))
    }

    /// Replaces `seen` with the stretches of a segment in a facet that are seen, in order. Those on
    /// glass have a layer.
    pub fn stretches(
        &self,
        shown: &Shown,
        ends: [Vec2; 2],
        seen: &mut Vec<(Stretch, Option<Layer>)>,
    ) {
        let Seen { projected, layers, .. } = self.seen;
        seen.clear();
        let mut clip = |id: usize| {
            let fragment = &self.fragments.list[id];
            if let Some(within) = convex::clip_segment(self.fragments.corners(fragment), ends) {
                let face = projected.face(fragment.face);
                let layer = (projected.sheet(face).role == Role::Translucent)
                    .then(|| layers.of(face, fragment));
                seen.push((within, layer));
            }
        };
        if shown.fragments.len() <= FEW {
            shown.fragments.clone().for_each(clip);
        } else {
            let extent = flat_extent(&ends);
            self.index.each(
                |node| node.meets(&extent),
                |id| {
                    if shown.fragments.contains(&(id as usize)) {
                        clip(id as usize);
                    }
                    ControlFlow::Continue(())
                },
            );
        }
        seen.sort_by(|a, b| a.0.0.total_cmp(&b.0.0));
        seen.dedup_by(|next, last| {
            let joins = next.1 == last.1 && next.0.0 <= last.0.1;
            last.0.1 = if joins { last.0.1.max(next.0.1) } else { last.0.1 };
            joins
        });
    }
}

fn flat_extent(points: &[Vec2]) -> TreeBox {
    TreeBox::of(points.iter().map(|point| point.extend(0.0)))
}
