//! Canvases whose size is given in a unit of paper.

use pretty_assertions::assert_eq;
use scenec::{Format, Rendering};

use crate::common::{Pixels, figure};

const CUBE: &str = "box (0,0,0) (1,1,1)";

fn numbers(text: &str) -> Vec<f64> {
    text.split_whitespace().map(|number| number.parse().unwrap()).collect()
}

#[test]
fn svg_and_pdf_are_exactly_that_wide_at_96_pixels_to_the_inch() {
    for (size, millimetres) in
        [("85mm", 85.0), ("5cm 4cm", 50.0), ("3in", 76.2), ("252pt 100", 88.9)]
    {
        let figure = figure(&format!("canvas {size}; {CUBE}"));
        let svg = figure.svg();
        let svg = roxmltree::Document::parse(&svg).unwrap();
        let attribute = |name| svg.root_element().attribute(name).unwrap();
        assert_eq!(attribute("width"), format!("{millimetres}mm"));
        let sides =
            ["width", "height"].map(|name| numbers(attribute(name).trim_end_matches("mm"))[0]);
        assert_eq!(figure.paper_size(), Some(sides.into()));

        let pdf = figure.render(Format::Pdf, &Rendering::default()).unwrap();
        let pdf = String::from_utf8_lossy(&pdf);
        let page = numbers(pdf.split_once("/MediaBox [").unwrap().1.split(']').next().unwrap());
        for (axis, inches) in sides.map(|side| side / 25.4).into_iter().enumerate() {
            assert!((numbers(attribute("viewBox"))[2 + axis] - 96.0 * inches).abs() < 0.006);
            assert!((page[2 + axis] - 72.0 * inches).abs() < 0.001, "{page:?}");
        }
    }
}

#[test]
fn a_raster_has_the_nearest_whole_pixels() {
    for (size, zoom, width) in [("85mm", 1.0, 321), ("5cm", 1.0, 189), ("85mm", 3.125, 1004)] {
        let rendering = Rendering { zoom, ..Rendering::default() };
        let png = figure(&format!("canvas {size} 20; {CUBE}")).render(Format::Png, &rendering);
        assert_eq!(Pixels::from_png(&png.unwrap()).width, width);
    }
    assert_eq!(
        figure(&format!("canvas 300px; {CUBE}")).svg(),
        figure(&format!("canvas 300; {CUBE}")).svg()
    );
}
