//! `field`: an arrow centred on each point of a grid, all to one scale.

use rustc_hash::FxHashMap;

use crate::base::Fault;
use crate::base::geometry::{Affine, Bounds, Vec3};
use crate::drawing::Paint;
use crate::model::{Course, Hint, Look, Wire};
use crate::scene::marks::Field;
use crate::scene::{Heads, Style, Values};
use crate::shapes::build::ShapeBuilder;
use crate::shapes::sampling::breaks::is_usable;
use crate::shapes::values::{colormap_of, ends};
use crate::shapes::{Drawable, MappedValues, Traits};

/// The longest arrow's share of a cell.
const LONGEST: f64 = 0.88;
/// A vector is an outlier, as those near a pole are, if it is this many times the median.
/// At its scale the rest would be specks.
const OUTLIER: f64 = 3.0;
/// By default a head takes no more than this share of its arrow, and comes in sizes this many pixels
/// apart, so that many share a look.
const HEAD_SHARE: f64 = 0.42;
const HEAD_STEP: f64 = 0.5;
/// Lighter than a single arrow's, since there are so many.
const WIDTH: f64 = 0.9;

struct Arrow {
    center: Vec3,
    vector: Vec3,
    value: f64,
}

impl Drawable for Field {
    fn bounds(&self, transform: &Affine) -> Bounds {
        let tips = |it: Arrow| [it.center - it.vector / 2.0, it.center + it.vector / 2.0];
        Bounds::of(arrows(self).into_iter().flat_map(tips).map(|it| transform.transform_point3(it)))
    }

    fn traits(&self) -> Traits<'_> {
        Traits { sized_in_pixels: true, heights: Some(self), ..Traits::PLAIN }
    }

    fn build(&self, builder: &mut ShapeBuilder) -> Result<(), Fault> {
        let (shape, context, style) = (builder.shape, builder.context, builder.instance.style());
        let style = Style { width: style.width.or(Some(WIDTH)), ..style.into_owned() };
        let look = Look::of_line(&style, context.palette);
        let varies = matches!(shape.values, Some(Values::Heights)) && shape.style.stroke.is_none();
        let map = colormap_of(shape).filter(|_| varies);
        let mut parts = FxHashMap::default();
        for Arrow { center, vector, value } in arrows(self) {
            let (center, vector) = (builder.place(center), builder.place_vector(vector));
            let pixels = vector.length() / context.projection.pixel_size(center);
            let head = (HEAD_SHARE * pixels).min(look.arrowhead().x);
            let head = if look.head_size.is_some() { 0 } else { (head / HEAD_STEP).ceil() as u32 };
            let band = map.as_ref().map(|_| context.plot.band_of(value));
            let part = *parts.entry((head, band)).or_insert_with(|| {
                let mut look = look.clone();
                look.head_size.get_or_insert(HEAD_STEP * f64::from(head.max(1)));
                if let (Some(pen), Some((map, band))) = (&mut look.pen, map.as_ref().zip(band)) {
                    pen.paint = Paint::fixed(map.band(band));
                }
                builder.world.add_part(shape, look)
            });
            let points = vec![center - vector / 2.0, center + vector / 2.0];
            let heads = Heads::at_ends(false, points[0] != points[1]);
            builder.world.add_arrow(Wire::arrow(part, points, Course::Straight, heads));
        }
        builder.label(|| (self.extent.max, Hint::Beyond(self.extent.size())));
        Ok(())
    }
}

impl MappedValues for Field {
    fn range_within(&self, _: Option<&Bounds>) -> (f64, f64) {
        ends(&Vec::from_iter(arrows(self).into_iter().map(|arrow| arrow.value)))
    }
}

/// Across a flat grid, a cell is taken to be as deep as its longer side.
fn cell(field: &Field) -> Vec3 {
    let sides = field.extent.size() / Vec3::from(field.counts.map(|it| f64::from(it.max(2) - 1)));
    Vec3::select(sides.cmpgt(Vec3::ZERO), sides, Vec3::splat(sides.max_element()))
}

/// Lengths are measured in cells, so that no stretch of the axes makes two arrows meet. Outliers are
/// cut down to fit.
fn arrows(field: &Field) -> Vec<Arrow> {
    let arrow = |center: Vec3| {
        let (vector, value) = (field.at)(center);
        (is_usable(vector) && value.is_finite()).then_some(Arrow { center, vector, value })
    };
    let (mut arrows, cell) = (Vec::from_iter(field.points().filter_map(arrow)), cell(field));
    let length = |arrow: &Arrow| (arrow.vector / cell).length();
    let mut lengths: Vec<f64> = arrows.iter().map(length).filter(|&it| it > 0.0).collect();
    lengths.sort_unstable_by(f64::total_cmp);
    if let Some(&longest) = lengths.last() {
        let full = longest.min(OUTLIER * lengths[lengths.len() / 2]);
        for arrow in &mut arrows {
            arrow.vector *= LONGEST / length(arrow).max(full);
        }
    }
    arrows
}
