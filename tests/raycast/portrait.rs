//! A picture of a disagreement: the compiler's on the left, with its faults ringed, and the ray
//! caster's on the right, with every second point of its hidden lines.

use std::fmt::Write;
use std::fs::{self, File};
use std::path::Path;

use scenec::{Format, Rendering};

use crate::camera::{HEIGHT, WIDTH};
use crate::common::{Pixels, Point, Rgb, distance};
use crate::families::Trial;
use crate::fills::around;
use crate::lines::marks;
use crate::scene::{BACKGROUND, Fault, Hidden};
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

/// The compiler's SVG round one fault, under the true lines: green where they are clear, cyan where
/// they are veiled and red where they are hidden.
pub fn write_close_up(Trial { scene, faults, .. }: &Trial, path: &Path) {
    const SIDE: f64 = 24.0;
    let (Ok(figure), Some(fault)) = (scene.compile(&scene.text()), faults.get(faults.len() / 2))
    else {
        return;
    };
    let svg = figure.svg();
    let (content, _) = svg.split_once('>').unwrap().1.rsplit_once("</svg>").unwrap();
    let [left, top] = fault.at.map(|at| at - SIDE / 2.0);
    let mut page = format!(
        "<svg viewBox='{left} {top} {SIDE} {SIDE}' xmlns='http://www.w3.org/2000/svg'>{content}"
    );
    for mark in marks(scene).into_iter().filter(|mark| distance(mark.place, fault.at) < SIDE) {
        let [x, y] = mark.place;
        let color = match Seen::new(scene, mark).glance() {
            Sight::Clear => "lime",
            Sight::Veiled(_) => "cyan",
            Sight::Blocked => "red",
            Sight::Unsure => "white",
        };
        write!(page, "<circle cx='{x}' cy='{y}' r='.1' fill='{color}'/>").unwrap();
    }
    for Fault { at: [x, y], .. } in faults {
        let ring = "r='.4' fill='none' stroke='magenta' stroke-width='.1'";
        write!(page, "<circle cx='{x}' cy='{y}' {ring}/>").unwrap();
    }
    fs::write(path, page + "</svg>").unwrap();
}
