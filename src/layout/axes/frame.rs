//! `axes box`: a frame and grids on the far walls, with ticks on the outer edges.

use super::lettering::{Letterer, Ruler, lettering_order};
use super::titles::{title, with_note};
use super::{pens, range};
use crate::base::Fault;
use crate::base::geometry::{Bounds, Vec2, Vec3};
use crate::model::{Course, Hint, PartId};
use crate::scene::{Axes, Ticks};
use crate::shapes::{Instance, ModelBuilder};
use crate::text::Typesetter;

/// The walls stand this many pixels off the data, so that their grids never lie in a face.
const STAND_OFF: f64 = 0.6;
/// An edge shorter than this many pixels gets no ticks or title.
const SHORTEST_RULER: f64 = 16.0;
/// A wall whose cosine to the line of sight is less than this is seen edge on.
const EDGE_ON: f64 = 1e-6;

/// `frame` is in the axes' own coordinates.
pub fn add(
    axes: &Axes,
    frame: Bounds,
    instance: &Instance,
    typesetter: &Typesetter,
    model: &mut ModelBuilder,
) -> Result<(), Fault> {
    let view = BoxView::new(frame, axes.each.each_ref().map(|it| it.is_hidden()), instance);
    let look = pens::frame_look(instance);
    let (grid_part, rim_part) =
        (pens::add_grid_part(instance, model), pens::add_rim_part(instance, model));
    let mut letterer = Letterer::new(instance, typesetter, &look, model)?;
    let part = model.add_part(instance.shape, look);

    let mut titles = Vec::new();
    for axis in lettering_order(axes, &[2, 0, 1]) {
        let (settings, ruled) = (&axes.each[axis], view.ruled_edge(axis));
        for edge in BoxEdge::along(axis) {
            let is_ruled = ruled.as_ref().is_some_and(|ruled| ruled.0 == edge);
            if is_ruled || view.borders_a_wall(edge) {
                let line = [view.walls.min, view.walls.max].map(|end| view.point(edge, end[axis]));
                model.add_wire(
                    if is_ruled { part } else { rim_part },
                    line.to_vec(),
                    Course::Straight,
                );
            }
        }
        let Some((edge, normal)) = ruled else { continue };
        let ruler = view.ruler(edge, normal);
        let graduation = letterer.graduate(settings, &Ticks::Auto, &ruler, model)?;
        view.add_grid(
            axis,
            &range::grid_places(settings, true, &graduation, &ruler),
            grid_part,
            model,
        );
        letterer.add_marks(&graduation, &ruler, 0.0, model);
        let labels = letterer.add_labels(&graduation.ticks, settings.has_names(), &ruler, model)?;
        let text = with_note(title(settings, axis, instance), graduation.note.as_deref(), instance);
        titles.extend(text.map(|text| (text, ruler, labels)));
    }
    for (text, ruler, labels) in titles {
        letterer.add_title((part, text), &ruler, &labels, model)?;
    }
    let top = instance.place(view.frame.center().with_z(view.frame.max.z));
    model.add_anchors(instance.label(part, top, Hint::Around));
    Ok(())
}

/// One of the box's twelve edges: its direction, and its side on each of the next two axes.
#[derive(Clone, Copy, PartialEq)]
struct BoxEdge {
    axis: usize,
    sides: [usize; 2],
}

impl BoxEdge {
    fn along(axis: usize) -> impl Iterator<Item = Self> {
        [[0, 0], [1, 0], [0, 1], [1, 1]].into_iter().map(move |sides| Self { axis, sides })
    }

    /// The axis and side of each wall that meets here.
    fn walls(self) -> [(usize, usize); 2] {
        [0, 1].map(|nth| ((self.axis + 1 + nth) % 3, self.sides[nth]))
    }
}

/// The box as the viewer sees it.
struct BoxView<'a> {
    instance: &'a Instance<'a>,
    frame: Bounds,
    /// A little outside the frame.
    walls: Bounds,
    /// For each axis, whether the inside of its low and its high wall is in view.
    far: [[bool; 2]; 3],
    is_hidden: [bool; 3],
}

impl<'a> BoxView<'a> {
    fn new(frame: Bounds, is_hidden: [bool; 3], instance: &'a Instance<'a>) -> Self {
        let projection = instance.context.projection;
        let pixel = projection.pixel_size(instance.place(frame.center()));
        let unit = range::unit_lengths(&instance.to_world);
        let margin = STAND_OFF * pixel / unit;
        let from_world = instance.to_world.inverse();
        let far = [0, 1, 2].map(|axis| {
            [(frame.min, 1.0), (frame.max, -1.0)].map(|(corner, inward)| {
                let toward_eye = projection.camera.toward_eye(instance.place(corner));
                from_world.transform_vector3(toward_eye)[axis] * unit[axis] * inward > EDGE_ON
            })
        });
        let walls = Bounds { min: frame.min - margin, max: frame.max + margin };
        Self { instance, frame, walls, far, is_hidden }
    }

    fn walls_at(&self, edge: BoxEdge) -> [bool; 2] {
        edge.walls().map(|(axis, side)| self.far[axis][side])
    }

    /// Far walls are drawn, but for those that a hidden axis runs along.
    fn is_drawn(&self, (axis, side): (usize, usize)) -> bool {
        self.far[axis][side] && (0..3).all(|along| along == axis || !self.is_hidden[along])
    }

    fn borders_a_wall(&self, edge: BoxEdge) -> bool {
        edge.walls().into_iter().any(|wall| self.is_drawn(wall))
    }

    /// The world point at a value along an edge.
    fn point(&self, edge: BoxEdge, value: f64) -> Vec3 {
        let mut point = Vec3::splat(value);
        for (axis, side) in edge.walls() {
            point[axis] = [self.walls.min, self.walls.max][side][axis];
        }
        self.instance.place(point)
    }

    /// The edge of the box's outline that is lowest or leftmost, and its outward normal on the
    /// canvas.
    fn ruled_edge(&self, axis: usize) -> Option<(BoxEdge, Vec2)> {
        let projection = self.instance.context.projection;
        let center = projection.pixel(self.instance.place(self.frame.center()))?;
        let outline = BoxEdge::along(axis).filter_map(|edge| {
            let [one, other] = self.walls_at(edge);
            let pixel = |end: Vec3| projection.pixel(self.point(edge, end[axis]));
            let (from, to) = (pixel(self.frame.min)?, pixel(self.frame.max)?);
            let normal = (to - from).perp().try_normalize()?;
            (one != other && from.distance(to) >= SHORTEST_RULER)
                .then(|| (edge, normal * normal.dot(from - center).signum()))
        });
        let merit = |&(edge, normal): &(BoxEdge, Vec2)| {
            normal.dot(Vec2::new(-0.3, 1.0)) + if self.borders_a_wall(edge) { 4.0 } else { 0.0 }
        };
        outline.max_by(|a, b| merit(a).total_cmp(&merit(b)))
    }

    /// Ticks carry on the grid lines of their wall, unless those run too close to the edge, or the
    /// edge is upright and its labels read better in a column.
    fn ruler(&self, edge: BoxEdge, normal: Vec2) -> Ruler {
        let (low, high) = (self.frame.min[edge.axis], self.frame.max[edge.axis]);
        let (from, to) = (self.point(edge, low), self.point(edge, high));
        let (across, side) = edge.walls()[usize::from(self.walls_at(edge)[0])];
        let onward = self.instance.to_world.matrix3.col(across) * [-1.0, 1.0][side];
        let onward = self.instance.on_canvas(from.midpoint(to), onward).normalize_or_zero();
        let follows = onward.dot(normal) > 0.6 && normal.x.abs() < 0.98;
        Ruler { from, to, low, high, outward: if follows { onward } else { normal }, normal }
    }

    fn add_grid(&self, axis: usize, places: &[f64], part: PartId, model: &mut ModelBuilder) {
        for &value in places {
            for (nth, side) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                if self.is_drawn(((axis + 1 + nth) % 3, side)) {
                    let ends = BoxEdge::along(axis).filter(|edge| edge.sides[nth] == side);
                    let line = ends.map(|edge| self.point(edge, value)).collect();
                    model.add_wire(part, line, Course::Straight);
                }
            }
        }
    }
}
