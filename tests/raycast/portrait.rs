//! A picture of a disagreement: the compiler's on the left, with its faults ringed, and the ray
//! caster's on the right, with every second point of its hidden lines.

use std::fs::File;
use std::path::Path;

use scenec::{Format, Rendering};

use crate::camera::{HEIGHT, WIDTH};
use crate::common::{Pixels, Point, Rgb};
use crate::families::Trial;
use crate::fills::around;
use crate::lines::marks;
use crate::scene::{BACKGROUND, Hidden};
use crate::sight::{Seen, Sight};

const ZOOM: usize = 3;
const COLUMNS: usize = WIDTH as usize * ZOOM;
const ROWS: usize = HEIGHT as usize * ZOOM;

pub fn write(Trial { scene, faults, .. }: &Trial, path: &Path) {
    let Ok(figure) = scene.compile(&scene.text()) else { return };
    let rendering = Rendering { zoom: ZOOM as f64, ..Rendering::default() };
    let drawn = Pixels::from_png(&figure.render(Format::Png, &rendering).unwrap());
    let mut rows: Vec<Vec<Rgb>> = Vec::new();
    for y in 0..HEIGHT as usize {
        let cast = |x: usize| scene.through(&scene.layers_at([x as f64, y as f64]), BACKGROUND);
        let truth: Vec<_> = (0..WIDTH as usize).flat_map(|x| [cast(x); ZOOM]).collect();
        let row = |y| (0..COLUMNS).map(|x| drawn.at(x, y)).chain(truth.clone()).collect();
        rows.extend((y * ZOOM..(y + 1) * ZOOM).map(row));
    }
    let mut plot = |place: Point, half: usize, color: Rgb| {
        let [x, y] = place.map(|at| ((at + 0.5) * ZOOM as f64) as usize);
        rows[y.min(ROWS - 1)][half * COLUMNS + x.min(COLUMNS - 1)] = color;
    };
    for (index, mark) in marks(scene).into_iter().enumerate() {
        let seen = Seen::new(scene, mark);
        let (place, ink) = (seen.mark.place, scene.bodies[seen.mark.body].look.ink.unwrap());
        if *seen.glance() != Sight::Blocked {
            around(place, 0.3, 6).for_each(|place| plot(place, 1, ink));
        } else if scene.hidden != Hidden::None && index % 2 == 0 {
            plot(place, 1, ink);
        }
    }
    for fault in faults {
        around(fault.at, 5.0, 60).for_each(|place| plot(place, 0, [255, 0, 255]));
    }
    let mut file = png::Encoder::new(File::create(path).unwrap(), 2 * COLUMNS as u32, ROWS as u32);
    file.set_color(png::ColorType::Rgb);
    file.write_header().unwrap().write_image_data(rows.concat().as_flattened()).unwrap();
}
