use crate::base::Origin;
use crate::scene::{Scene, View};

/// What is to be drawn: the scene of each frame, and the view that it is seen from.
#[derive(Clone, Copy)]
pub struct Frames<'a> {
    pub scenes: &'a [Scene],
    /// Stands in for the view of every frame.
    other_view: Option<&'a View>,
}

impl<'a> Frames<'a> {
    pub fn new(scenes: &'a [Scene], other_view: Option<&'a View>) -> Self {
        Self { scenes, other_view }
    }

    pub fn view(&self, frame: usize) -> &'a View {
        self.other_view.unwrap_or(&self.scenes[frame].view)
    }

    pub fn has_other_view(&self) -> bool {
        self.other_view.is_some()
    }

    pub fn views(&self) -> impl Iterator<Item = &'a View> {
        (0..self.scenes.len()).map(|frame| self.view(frame))
    }

    /// The statement to blame for a frame's view, if it is the scene's own.
    pub fn view_origin(&self, frame: usize) -> Option<Origin> {
        self.scenes[frame].view_origin.filter(|_| self.other_view.is_none())
    }
}
