//! `curve`.

use super::tube;
use crate::base::Fault;
use crate::base::geometry::{Affine, Bounds, Vec2, Vec3};
use crate::model::{CURVE_TOLERANCE, Course, Hint, Wire};
use crate::scene::kind::Curve;
use crate::shapes::build::{ShapeBuilder, TintedLines, fill_loop};
use crate::shapes::sampling::survey::Survey;
use crate::shapes::sampling::tracer::{Tracer, points_of};
use crate::shapes::true_surfaces::{FollowedCurve, Tube};
use crate::shapes::values::formula_of;
use crate::shapes::{Drawable, Instance, Traits};

impl Drawable for Curve {
    fn bounds(&self, transform: &Affine) -> Bounds {
        survey(self).bounds.grown(self.tube.unwrap_or(0.0)).transformed(transform)
    }

    fn traits(&self) -> Traits<'_> {
        Traits { keeps_proportions: self.tube.is_some(), ..Traits::PLAIN }
    }

    fn build(&self, builder: &mut ShapeBuilder) -> Result<(), Fault> {
        add_curve(self, self.heads.ends[1], builder)
    }
}

/// `labels_tip` puts the label past its end, rather than beside its middle.
pub fn add_curve(curve: &Curve, labels_tip: bool, builder: &mut ShapeBuilder) -> Result<(), Fault> {
    let (instance, model) = (&builder.instance, &mut *builder.world);
    curve.range.check_length()?;
    let survey = survey(curve);
    let (at, place) = (|t| (curve.at)(curve.range.at(t)), |point| instance.place(point));
    let tracer = tracer(&at, &place, &survey, instance);
    if let Some(radius) = curve.tube {
        let pixel = tracer.pixel / instance.magnification();
        let tracer = Tracer { place: &|point| point, pixel, tolerance: tube::TOLERANCE, ..tracer };
        let (mut pieces, at, range) = (tracer.trace(&survey), curve.at.clone(), curve.range);
        tracer.follow_colors(&mut pieces, instance);
        let center_line = FollowedCurve::new(move |t| at(range.at(t)), &pieces, pixel);
        let surface = Tube { center_line, radius, to_world: instance.to_world };
        return tube::add(&pieces, surface, pixel, instance, model);
    }
    let mut samples = tracer.trace(&survey);
    tracer.follow_colors(&mut samples, instance);
    let (pieces, look) = (points_of(&samples), instance.path_look(curve.is_filled));
    // A speck has too few samples to tell whether it closes, and no inside to show.
    let size = Bounds::of(pieces.iter().flatten().copied()).size().max_element();
    if curve.is_filled && size > tracer.pixel / 2.0 {
        fill_loop(only_loop(&pieces)?, instance, model)?;
    }
    let tinted = formula_of(instance.shape).zip(TintedLines::new(instance, look.clone()));
    let part = model.add_part(instance.shape, look);
    if let Some((position, hint)) = label_place(&pieces, labels_tip) {
        model.add_anchors(instance.label(part, position, hint));
    }
    if let Some((value_at, mut lines)) = tinted {
        let place = |t: f64| instance.context.plot.bounded_place(value_at(Vec2::splat(t)));
        for (heads, piece) in curve.heads.shared(&pieces).into_iter().zip(samples) {
            let line: Vec<_> = piece.into_iter().map(|(t, point)| (point, place(t))).collect();
            lines.add(&line, Course::Curved, heads, model)?;
        }
        return Ok(());
    }
    for (heads, points) in curve.heads.shared(&pieces).into_iter().zip(pieces) {
        model.add_arrow(Wire::arrow(part, points, Course::Curved, heads));
    }
    Ok(())
}

fn tracer<'a>(
    at: &'a dyn Fn(f64) -> Vec3,
    place: &'a dyn Fn(Vec3) -> Vec3,
    survey: &Survey,
    instance: &Instance,
) -> Tracer<'a> {
    let (window, pixel) = (survey.window(instance.frame().as_ref()), survey.pixel(instance));
    Tracer { at, place, window, pixel, tolerance: CURVE_TOLERANCE }
}

/// The world points of each unbroken piece.
pub fn trace(curve: &Curve, instance: &Instance) -> Vec<Vec<Vec3>> {
    let (at, place) = (|t| (curve.at)(curve.range.at(t)), |point| instance.place(point));
    let survey = survey(curve);
    points_of(&tracer(&at, &place, &survey, instance).trace(&survey))
}

fn only_loop(pieces: &[Vec<Vec3>]) -> Result<&[Vec3], Fault> {
    match pieces {
        [only] if only.first() == only.last() => Ok(only),
        _ => Err(Fault::new("this curve is not closed, so it has no inside to fill")
            .hint("it must be unbroken and end where it starts: write `tau`, not `6.28`")
            .hint("for the area under a graph, list its points in a `polygon`")),
    }
}

fn survey(curve: &Curve) -> Survey {
    let (survey, range) = (Survey::of_curve(|t| (curve.at)(curve.range.at(t))), curve.range);
    let Some(knots) = &curve.knots else { return survey };
    let share = |knot: f64| (knot - range.start) / (range.end - range.start);
    survey.with_knots(knots.iter().map(|&knot| (share(knot), (curve.at)(knot))))
}

/// Past the arrowhead, or else beside the middle of the longest piece.
pub fn label_place(pieces: &[Vec<Vec3>], at_tip: bool) -> Option<(Vec3, Hint)> {
    if let (true, [.., before, tip]) = (at_tip, &pieces.last()?[..]) {
        return Some((*tip, Hint::Beyond((*tip - *before).normalize_or_zero())));
    }
    let length = |points: &[Vec3]| points.windows(2).map(|s| s[0].distance(s[1])).sum::<f64>();
    let longest = pieces.iter().max_by(|a, b| length(a).total_cmp(&length(b)))?;
    let total = length(longest);
    let mut left = total / 2.0;
    longest.windows(2).find_map(|span| {
        let direction = (span[1] - span[0]).normalize_or_zero();
        left -= span[0].distance(span[1]);
        (left <= 0.0).then(|| (span[1] + direction * left, Hint::Beside(direction * total / 50.0)))
    })
}
