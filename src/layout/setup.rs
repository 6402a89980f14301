//! What is known of each picture before it is tessellated, and what the panels of a figure share.

use super::artwork::sort;
use super::colorbar::ColorKey;
use super::fit;
use super::grid::{Around, Grid};
use super::key::Keys;
use super::legend::Legend;
use super::lettering::Letterer;
use super::measure::Built;
use super::page::Page;
use super::placement::Layout;
use super::plan::{plan, with_length};
use super::surround::Surround;
use super::{Artwork, Frames};
use crate::base::Fault;
use crate::base::geometry::Rect;
use crate::layout::Shot;
use crate::scene::{Caption, Fit, Interval, Scene, Side, View};
use crate::shapes::Plot;
use crate::view::Projection;

/// One picture. It is the same for all its frames.
pub struct PictureSetup<'a> {
    pub frames: Frames<'a>,
    pub plot: Plot,
    pub letterer: Letterer<'a>,
    pub keys: Keys<'a>,
    /// A panel's, in each frame.
    captions: &'a [Option<Caption>],
    /// The first panel whose axis ranges it shares, or its own number.
    pub kin: usize,
}

impl PictureSetup<'_> {
    /// Whether it is a flat box that takes whatever proportions its room has.
    pub fn fills_its_room(&self) -> bool {
        let scene = &self.frames.scenes[0];
        *self.frames.view(0) == View::Flat
            && self.plot.frame.is_some()
            && !self.plot.map.keeps_proportions()
            && scene.aspect.is_none()
            && !matches!(scene.canvas.fit, Fit::Fixed { .. })
    }

    /// Its heading and its caption.
    pub fn titles(&self, width: f64) -> Result<Surround, Fault> {
        let headings = self.frames.scenes.iter().map(|scene| scene.heading.as_ref());
        self.letterer.titles(headings, self.captions.iter().map(Option::as_ref), width)
    }
}

/// A whole figure.
pub struct FigureSetup<'a> {
    pub page: Page,
    pub pictures: Vec<PictureSetup<'a>>,
    pub coarseness: f64,
    grid: Option<Grid<'a>>,
}

impl<'a> FigureSetup<'a> {
    pub fn new(
        artwork: &'a Artwork,
        view: Option<&'a View>,
        letterer: Letterer<'a>,
    ) -> Result<Self, Fault> {
        let (whole, frames) = (&artwork.whole[..], artwork.pictures(view));
        let has_panels = !artwork.panels.is_empty();
        let page = Page::of(&whole[0].canvas, (!has_panels).then(|| frames[0].view(0)))?;
        let (mut plots, kin) =
            plots(&frames, whole[0].arrangement.is_some_and(|it| it.shares_scale));

        // A key outside the panels stands for all those that have none of their own.
        let under = |has: fn(&Scene) -> bool| -> Vec<usize> {
            let lacks = |nth: &usize| !frames[*nth].scenes.iter().any(has);
            (0..frames.len())
                .filter(|nth| has_panels && whole.iter().any(has) && lacks(nth))
                .collect()
        };
        let under_colorbar = under(|scene| scene.colorbar.is_some());
        let under_legend = under(|scene| scene.legend.is_some());
        let stated = whole.iter().find_map(|scene| scene.colorbar.as_ref()?.range);
        let values = under_colorbar.iter().filter_map(|&nth| plots[nth].values);
        let range = stated.or(values.reduce(Interval::union).map(with_length));
        under_colorbar.iter().for_each(|&nth| plots[nth].colors = range);

        let subject = |nth: usize| (frames[nth].scenes, plots[nth].colors);
        let mut outer = Keys { letterer, colors: None, legend: None };
        if !under_colorbar.is_empty() {
            let explained = under_colorbar.iter().flat_map(|&nth| frames[nth].scenes);
            outer.colors = ColorKey::new(whole, explained, range)?;
        }
        let explained: Vec<_> = under_legend.iter().map(|&nth| subject(nth)).collect();
        outer.legend = Legend::new(whole, &explained, page.room().x, &letterer)?;
        outer.legend.iter_mut().for_each(|legend| legend.stand_outside(Side::Above));
        let grid = has_panels.then(|| Grid::new(artwork, &frames, outer, &page)).transpose()?;

        let mut pictures = Vec::new();
        for (nth, (frames, plot)) in frames.into_iter().zip(plots).enumerate() {
            let scenes = frames.scenes;
            let width = grid.as_ref().map_or(page.room(), |grid| grid.share(nth, page.room())).x;
            let own = [(scenes, plot.colors)];
            let explained = if under_legend.contains(&nth) { &[] } else { &own[..] };
            let keys = Keys {
                letterer,
                colors: ColorKey::new(scenes, scenes.iter(), plot.colors)?,
                legend: Legend::new(scenes, explained, width, &letterer)?,
            };
            let captions = artwork.panels.get(nth).map_or(&[][..], |panel| &panel.captions);
            pictures.push(PictureSetup { frames, plot, letterer, keys, captions, kin: kin[nth] });
        }
        Ok(Self { page, pictures, coarseness: artwork.coarseness, grid })
    }

    /// How many frames of all pictures there are to share the limits on work.
    pub fn frame_count(&self) -> usize {
        self.pictures.len() * self.pictures[0].frames.scenes.len()
    }

    /// A projection for each frame of each picture, before anything is tessellated.
    pub fn guess(&self) -> Result<Vec<Vec<Projection>>, Fault> {
        let guess = |(nth, picture)| match &self.grid {
            Some(grid) => fit::guess_panel(picture, &grid.likely_page(nth, &self.page)),
            None => fit::guess(picture, &self.page),
        };
        self.pictures.iter().enumerate().map(guess).collect()
    }

    /// Returns whether any has gone beneath its picture, which must then be fitted again.
    pub fn move_color_keys(&mut self, layouts: &[Layout], around: &Around) -> bool {
        let room = self.page.room();
        let frame = layouts.iter().map(|layout| layout.frame).fold(Rect::EMPTY, Rect::union);
        let shared = self.grid.as_mut().and_then(|grid| grid.keys.colors.as_mut());
        // It moves alone, since the room that it frees may do for the others.
        if shared.is_some_and(|key| key.make_way(&around.keys, frame, room)) {
            return true;
        }
        let mut has_moved = false;
        for (nth, (picture, layout)) in self.pictures.iter_mut().zip(layouts).enumerate() {
            let room = self.grid.as_ref().map_or(room, |grid| grid.share(nth, room));
            let key = picture.keys.colors.as_mut();
            has_moved |= key.is_some_and(|key| key.make_way(&layout.keys, layout.frame, room));
        }
        has_moved
    }

    /// Returns whether the panels have been dealt into fewer columns.
    pub fn shed_column(&mut self, around: &Around) -> Result<bool, Fault> {
        self.grid.as_mut().map_or(Ok(false), |grid| grid.shed_column(around, &self.page))
    }

    /// Returns whether any has gone outside its picture, which must then be fitted again.
    pub fn place_legends(
        &mut self,
        shots: &[Vec<Shot>],
        layouts: &[Layout],
    ) -> Result<bool, Fault> {
        let mut has_moved = false;
        for ((picture, shots), layout) in self.pictures.iter_mut().zip(shots).zip(layouts) {
            if let Some(legend) = &mut picture.keys.legend {
                has_moved |= legend.place(shots, layout, &self.page, &picture.letterer)?;
            }
        }
        Ok(has_moved)
    }

    /// Places the pictures, which were `built` for the projections of `guess`.
    pub fn fit(
        &self,
        built: &[Built],
        guess: &[Vec<Projection>],
    ) -> Result<(Vec<Layout>, Around), Fault> {
        match &self.grid {
            Some(grid) => grid.fit(&self.pictures, &self.page, built, guess),
            None => {
                let layout = fit::fit(&self.pictures[0], &self.page, built[0])?;
                let overflow = fit::overflow(&self.pictures[0], &layout, &self.page);
                Ok((vec![layout], Around { overflow, ..Around::default() }))
            }
        }
    }
}

/// Each picture's plot, and the first picture that it was planned together with.
fn plots(pictures: &[Frames], shares_scale: bool) -> (Vec<Plot>, Vec<usize>) {
    let mut kin: Vec<_> = (0..pictures.len()).collect();
    if shares_scale {
        let sorts: Vec<_> = pictures.iter().map(|it| sort(&it.scenes[0], it.view(0))).collect();
        kin.iter_mut()
            .for_each(|nth| *nth = (0..*nth).find(|&it| sorts[it] == sorts[*nth]).unwrap_or(*nth));
    }
    let has_own_keys = pictures.iter().flat_map(|it| it.scenes).any(|it| it.colorbar.is_some());

    let mut plots: Vec<Plot> = Vec::new();
    for (nth, frames) in pictures.iter().enumerate() {
        let together = (nth..pictures.len()).filter(|&other| kin[other] == nth);
        let scenes: Vec<_> = together.flat_map(|other| pictures[other].scenes).collect();
        let mut plot =
            if scenes.is_empty() { plots[kin[nth]].clone() } else { plan(&scenes, frames.view(0)) };
        if has_own_keys && scenes.len() != frames.scenes.len() {
            let Plot { colors, values, .. } = plan(&Vec::from_iter(frames.scenes), frames.view(0));
            (plot.colors, plot.values) = (colors, values);
        }
        plots.push(plot);
    }
    (plots, kin)
}
