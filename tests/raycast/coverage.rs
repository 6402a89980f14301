//! Which of a picture's fills cover a place.

use crate::camera::HEIGHT;
use crate::common::{Picture, Point, Rgb};
use crate::fills::composite;
use crate::ink::is_dark;

/// The height in pixels of the strips that sides are sorted into.
const STRIP: f64 = 2.0;
const STRIPS: usize = (HEIGHT / STRIP) as usize;

pub struct Coverage<'a> {
    pub picture: &'a Picture,
    /// The sides that reach into each strip, with the indexes of their shapes.
    strips: Vec<Vec<(usize, Point, Point)>>,
}

fn strip(y: f64) -> usize {
    ((y / STRIP) as usize).min(STRIPS - 1)
}

impl<'a> Coverage<'a> {
    pub fn new(picture: &'a Picture) -> Self {
        let mut strips = vec![Vec::new(); STRIPS];
        let fills = picture.shapes.iter().enumerate().filter(|(_, shape)| shape.fill.is_some());
        for (index, ring) in fills.flat_map(|(i, fill)| fill.subpaths.iter().map(move |r| (i, r))) {
            for (&a, &b) in ring.iter().zip(ring.iter().cycle().skip(1)) {
                let reached = &mut strips[strip(a[1].min(b[1]))..=strip(a[1].max(b[1]))];
                reached.iter_mut().for_each(|sides| sides.push((index, a, b)));
            }
        }
        Self { picture, strips }
    }

    /// The indexes of the shapes, in the order painted, by the non-zero rule.
    fn fills_at(&self, [x, y]: Point) -> impl Iterator<Item = usize> {
        self.strips[strip(y)].chunk_by(|a, b| a.0 == b.0).filter_map(move |sides| {
            let crossed = sides.iter().filter(|(_, a, b)| {
                (a[1] <= y) != (b[1] <= y) && x < a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0])
            });
            let winding: i32 = crossed.map(|(_, a, b)| if a[1] < b[1] { 1 } else { -1 }).sum();
            (winding != 0).then_some(sides[0].0)
        })
    }

    fn is_head(&self, index: usize) -> bool {
        self.picture.shapes[index].fill.is_some_and(is_dark)
    }

    /// The indexes of the arrowheads.
    pub fn heads_at(&self, place: Point) -> impl Iterator<Item = usize> {
        self.fills_at(place).filter(|&index| self.is_head(index))
    }

    /// The colour of `below` under the faces that are painted from the `first` shape on.
    pub fn over(&self, below: Rgb, first: usize, place: Point) -> Rgb {
        let faces = self.fills_at(place).filter(|&index| index >= first && !self.is_head(index));
        let faces: Vec<_> = faces.map(|index| &self.picture.shapes[index]).collect();
        let tops = faces.chunk_by(|a, b| a.layer == b.layer).map(|layer| layer[layer.len() - 1]);
        composite(below, tops.map(|shape| (shape.fill.unwrap(), shape.opacity)))
    }
}
