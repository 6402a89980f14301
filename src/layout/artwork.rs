//! An evaluated figure, sorted by picture rather than by frame.

use super::{Frames, axes};
use crate::base::wording::counted;
use crate::base::{Fault, Origin};
use crate::scene::{Caption, Interval, Panel, Scene, View};

pub struct Artwork {
    /// Each frame's scene, without its panels.
    pub whole: Vec<Scene>,
    /// Every frame of the first panel, then of the next.
    scenes: Vec<Scene>,
    pub panels: Vec<Slot>,
    /// See `Context::coarseness`. It is 1, but while a draft is drawn.
    pub coarseness: f64,
}

/// What a `panel` statement says of its place.
pub struct Slot {
    /// One for each frame.
    pub captions: Vec<Option<Caption>>,
    pub span: usize,
    pub origin: Origin,
}

impl Artwork {
    pub fn new(mut whole: Vec<Scene>) -> Result<Self, Fault> {
        whole.iter().enumerate().try_for_each(|(at, scene)| check_alike(&whole[0], scene, at))?;
        let slot =
            |panel: &Panel| Slot { captions: Vec::new(), span: panel.span, origin: panel.origin };
        let mut panels: Vec<_> = whole[0].panels.iter().map(slot).collect();
        let mut frames: Vec<_> =
            whole.iter_mut().map(|scene| std::mem::take(&mut scene.panels).into_iter()).collect();
        let mut scenes = Vec::new();
        for slot in &mut panels {
            for panel in frames.iter_mut().filter_map(Iterator::next) {
                slot.captions.push(panel.caption);
                scenes.push(panel.scene);
            }
        }
        if whole[0].arrangement.is_some_and(|layout| layout.shares_scale) {
            share_stated_ranges(&mut scenes, whole.len());
        }
        Ok(Self { whole, scenes, panels, coarseness: 1.0 })
    }

    /// For each `layout` and `legend` that has nothing to act on.
    pub fn warnings(&self) -> Vec<Fault> {
        let idle = self.whole[0].arrangement.filter(|_| self.panels.is_empty());
        let mut warnings = Vec::from_iter(idle.map(|layout| {
            let warning = Fault::new("`layout` has no effect without panels");
            warning.hint("put each picture in a `panel { … }`").at(layout.origin)
        }));
        let all = if self.panels.is_empty() { &self.whole } else { &self.scenes };
        let panels = self.scenes.chunks(self.whole.len()).map(|frames| (frames, frames));
        for (frames, explained) in [(&self.whole[..], &all[..])].into_iter().chain(panels) {
            let legend = frames.iter().find_map(|scene| scene.legend.as_ref());
            if let Some(legend) = legend.filter(|_| !explained.iter().any(has_entries)) {
                let warning = Fault::new("`legend` has no effect without entries");
                warnings.push(warning.hint("give a shape `legend=\"text\"`").at(legend.origin));
            }
        }
        warnings
    }

    /// The frames of each panel, or of the one picture. `view` stands in for the view outside the
    /// panels, so a panel that has its own keeps it.
    pub fn pictures<'a>(&'a self, view: Option<&'a View>) -> Vec<Frames<'a>> {
        if self.panels.is_empty() {
            return vec![Frames::new(&self.whole, view)];
        }
        let frames = |scenes: &'a [Scene]| {
            let inherits = scenes[0].view_origin == self.whole[0].view_origin;
            Frames::new(scenes, view.filter(|_| inherits))
        };
        self.scenes.chunks(self.whole.len()).map(frames).collect()
    }
}

fn has_entries(scene: &Scene) -> bool {
    let mut has_entries = false;
    scene.each_shape(|shape| has_entries |= shape.style.legend.is_some());
    has_entries
}

/// A range that some panels state is given to all whose axes are of that sort, as wide as the widest.
fn share_stated_ranges(scenes: &mut [Scene], frames: usize) {
    for frame in 0..frames {
        let mut shared: Vec<(_, [Option<Interval>; 3])> = Vec::new();
        let mut kin = Vec::new();
        for scene in scenes.iter().skip(frame).step_by(frames) {
            let sort = sort(scene, &scene.view);
            let known = shared.iter().position(|(other, _)| *other == sort).unwrap_or_else(|| {
                shared.push((sort, [None; 3]));
                shared.len() - 1
            });
            for (_, axes) in axes::all_in(scene) {
                for (range, axis) in shared[known].1.iter_mut().zip(&axes.each) {
                    *range = [*range, axis.range].into_iter().flatten().reduce(Interval::union);
                }
            }
            kin.push(known);
        }
        for (scene, known) in scenes.iter_mut().skip(frame).step_by(frames).zip(kin) {
            scene.each_axes_mut(|axes, _| {
                axes.each
                    .iter_mut()
                    .zip(shared[known].1)
                    .for_each(|(axis, range)| axis.range = range);
            });
        }
    }
}

/// What must agree for two pictures to have the same axis ranges.
pub fn sort(scene: &Scene, view: &View) -> impl PartialEq + use<> {
    let is_boxed = axes::all_in(scene).iter().any(|(_, axes)| axes.boxed);
    (*view == View::Flat, is_boxed, axes::scales(scene), scene.aspect)
}

fn check_alike(first: &Scene, later: &Scene, frame: usize) -> Result<(), Fault> {
    let (ours, theirs) = (&first.panels, &later.panels);
    let (message, culprit) = match ours.iter().zip(theirs).find(|(a, b)| a.span != b.span) {
        Some((_, panel)) => (format!("this panel's `span=` changes in frame {frame}"), panel),
        None => {
            let Some(extra) = ours.get(theirs.len()).or(theirs.get(ours.len())) else {
                return Ok(());
            };
            let (now, before) = (counted(theirs.len(), "panel"), ours.len());
            (format!("frame {frame} has {now}, but the first has {before}"), extra)
        }
    };
    let fault = Fault::new(message).hint("panels hold still, so put the `if` inside the panel");
    Err(fault.at(culprit.origin))
}
