//! PNG and PDF, and what the still formats refuse.

use pretty_assertions::assert_eq;
use scenec::{Format, Rendering, Theme};

use crate::common::{Picture, Pixels, figure};

const SCENE: &str =
    "canvas 120 100; sphere (0,0,0) 1 teal opacity=0.5; box (0,0,0) (1,2,1) gold hidden=dashed";

fn png(scene: &str, rendering: Rendering) -> Pixels {
    Pixels::from_png(&figure(scene).render(Format::Png, &rendering).unwrap())
}

fn zoomed(zoom: f64) -> Rendering {
    Rendering { zoom, ..Rendering::default() }
}

/// The file with each of its streams inflated.
fn pdf_text(scene: &str) -> String {
    let file = figure(scene).render(Format::Pdf, &Rendering::default()).unwrap();
    let starts = (0..file.len()).filter(|&at| file[..at].ends_with(b"\nstream\n"));
    let streams =
        starts.flat_map(|at| miniz_oxide::inflate::decompress_to_vec_zlib(&file[at..]).unwrap());
    String::from_utf8_lossy(&file.iter().copied().chain(streams).collect::<Vec<_>>()).into_owned()
}

#[test]
fn png_has_the_colours_of_the_svg_at_any_zoom() {
    let picture = Picture::parse(&figure(SCENE).svg());
    let pixels = png(SCENE, zoomed(3.0));
    assert_eq!((pixels.width, pixels.height), (360, 300));
    let mut checked = 0;
    for (x, y) in (0..120).step_by(2).flat_map(|x| (0..100).step_by(2).map(move |y| (x, y))) {
        let center = [x as f64, y as f64];
        if picture.shapes.iter().all(|shape| shape.distance_to(center) > 1.0) {
            let (expected, actual) = (picture.fill_at(center), pixels.at(3 * x + 1, 3 * y + 1));
            assert!(expected.iter().zip(actual).all(|(a, b)| a.abs_diff(b) <= 3), "({x}, {y})");
            checked += usize::from(expected != [255; 3]);
        }
    }
    assert!(checked > 100);
}

#[test]
fn png_is_anti_aliased_about_whole_pixel_centres() {
    let line = png("view top; canvas 3 5 scale=1; line (-9,0) (9,0) width=2", Rendering::default());
    let column: Vec<_> = (0..5).map(|y| line.at(1, y)[0]).collect();
    assert!(matches!(column[..], [255, 126..=129, 0, 126..=129, 255]), "{column:?}");
}

#[test]
fn png_is_transparent_only_when_asked() {
    let dark = Rendering { theme: Theme::Dark, ..Rendering::default() };
    assert_eq!(png("point (0,0,0)", dark).rgba[0], [0x16, 0x18, 0x1d, 255]);
    let clear = png("canvas 21 21 background=none; point (0,0,0) red", Rendering::default());
    assert_eq!((clear.rgba[0][3], clear.rgba[10 * 21 + 10]), (0, [255, 0, 0, 255]));
}

#[test]
fn zoom_widens_ppm_lines_about_the_same_place() {
    let figure = figure("view top; canvas 3 3 scale=1; line (0,-9) (0,9) width=1");
    let pixels = Pixels::from_ppm(&figure.render(Format::Ppm, &zoomed(3.0)).unwrap());
    assert_eq!(pixels.sketch(), "...###...\n".repeat(9));
    let pixels = Pixels::from_ppm(&figure.render(Format::Ppm, &zoomed(2.0)).unwrap());
    assert_eq!(pixels.sketch(), "..##..\n".repeat(6));
}

#[test]
fn pdf_is_one_vector_page_with_a_title_and_translucent_layers() {
    let text = pdf_text(&format!("title \"Glass (teal)\"; {SCENE}"));
    for expected in [
        "%PDF-1.4",
        "/MediaBox [0 0 90 75]",
        "/Title (Glass (teal))",
        "/ca 0.5",
        "/S /Transparency",
        "/L0 Do",
    ] {
        assert!(text.contains(expected), "{expected}");
    }
    assert!(!text.contains("/Image") && !text.contains("Date"));
}

#[test]
fn pdf_draws_in_canvas_pixels() {
    let text =
        pdf_text("view top; canvas 40 20 scale=1 origin=(0,0); line (1,-2) (30.25,-4) red width=3");
    assert!(text.contains("0.75 0 0 -0.75 0.375 14.625 cm"), "{text}");
    assert!(text.contains("1 0 0 RG\n3 w") && text.contains("1 2 m\n30.25 4 l\nS"), "{text}");
}

#[test]
fn only_svg_takes_characters_that_no_font_has() {
    let figure = figure("point (0,0,0)\nlabel (0,0,1) \"原点\"");
    for format in [Format::Ppm, Format::Png, Format::Pdf] {
        let error = figure.render(format, &Rendering::default()).unwrap_err();
        let diagnostic = &error.diagnostics()[0];
        assert_eq!(diagnostic.location.line, 2);
        assert!(diagnostic.message.contains("原点") && diagnostic.hints[0].contains("`font "));
    }
}

#[test]
fn rasters_past_the_limit_and_senseless_zooms_are_refused() {
    let figure = figure("canvas 10001 10000; point (0,0,0)");
    for format in [Format::Ppm, Format::Png] {
        let message = |zoom| figure.render(format, &zoomed(zoom)).unwrap_err().to_string();
        assert!(message(1.0).contains("limit of 100 million raster pixels"));
        assert!(message(1e300).contains("limit"));
        assert!([0.0, -1.0, f64::NAN].into_iter().all(|zoom| message(zoom).contains("zoom")));
        assert!(figure.render(format, &zoomed(0.01)).is_ok());
    }
    assert!(figure.render(Format::Pdf, &Rendering::default()).is_ok());
}

#[test]
fn rasters_that_would_take_too_long_to_paint_are_refused() {
    for shapes in [
        "for i in 1..5000 { point (random(i), random(i, 1), 0) size=1000 }",
        "line [(random(i), random(i, 1), 0) for i in 1..5000] dash=[0.3, 0.3]",
        "line [(random(i), random(i, 1), 0) for i in 1..9000] width=900",
    ] {
        let figure = figure(&format!("canvas 3000 3000 scale=1000\n{shapes}"));
        for format in [Format::Ppm, Format::Png] {
            let message = figure.render(format, &Rendering::default()).unwrap_err().to_string();
            assert!(message.contains("limit of 2000 million painted pixels"), "{shapes}");
        }
    }
}

#[test]
fn a_figure_can_go_to_another_thread() {
    let figure = figure(SCENE);
    let there = std::thread::scope(|scope| scope.spawn(|| figure.svg()).join().unwrap());
    assert_eq!(there, figure.svg());
}
