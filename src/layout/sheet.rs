//! An evaluated figure, sorted by picture rather than by frame.

use super::Frames;
use crate::base::wording::counted;
use crate::base::{Fault, Origin};
use crate::scene::{Caption, Panel, Scene, View};

pub struct Sheet {
    /// Each frame's scene, without its panels.
    pub whole: Vec<Scene>,
    /// Every frame of the first panel, then of the next.
    pub scenes: Vec<Scene>,
    pub panels: Vec<Slot>,
}

/// What a `panel` statement says of its place.
pub struct Slot {
    /// One for each frame.
    pub captions: Vec<Option<Caption>>,
    pub span: usize,
    pub origin: Origin,
}

impl Sheet {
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
        Ok(Self { whole, scenes, panels })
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
