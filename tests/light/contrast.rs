//! Coloured lines and labels can be read on what is under them.

use std::path::Path;

use scenec::{Compiler, Figure, Format, Rendering, Source, Theme};

use crate::common::{Disk, Picture, Point, Rgb, Shape, WHITE, distance, figure};

fn contrast(a: Rgb, b: Rgb) -> f64 {
    let [a, b] = [a, b].map(|color| {
        let [red, green, blue] = color.map(|it| match f64::from(it) / 255.0 {
            low if low <= 0.04045 => low / 12.92,
            high => libm::pow((high + 0.055) / 1.055, 2.4),
        });
        0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
    });
    a.max(b) / a.min(b)
}

/// In the light theme and the dark. The two have the same shapes, in the same order.
fn themes(figure: &Figure) -> [Picture; 2] {
    [Theme::Light, Theme::Dark].map(|theme| {
        let svg = figure.render_frame(0, Format::Svg, &Rendering { theme, ..Rendering::default() });
        // The size on paper does not matter here.
        Picture::parse(&String::from_utf8(svg.unwrap()).unwrap().replacen("mm\"", "\"", 2))
    })
}

/// What the fills before the `nth` shape come to.
fn under(picture: &Picture, boxes: &[[Point; 2]], nth: usize, point: Point) -> Rgb {
    let is_face = |it: &&Shape| it.fill.is_some() && it.label.is_none() && it.contains(point);
    let holds = |[min, max]: &[Point; 2]| (0..2).all(|it| (min[it]..=max[it]).contains(&point[it]));
    let near = picture.shapes[..nth].iter().zip(boxes).filter(|it| holds(it.1));
    let covering: Vec<_> = near.map(|it| it.0).filter(is_face).collect();
    let tops = covering.chunk_by(|a, b| a.layer == b.layer).map(|layer| layer[layer.len() - 1]);
    tops.fold(picture.background.unwrap_or(WHITE), |below, shape| {
        let blend = |a: u8, b: u8| f64::from(a) + (f64::from(b) - f64::from(a)) * shape.opacity;
        [0, 1, 2].map(|nth| blend(below[nth], shape.fill.unwrap()[nth]).round() as u8)
    })
}

/// A dozen points, evenly along a shape.
fn samples(shape: &Shape) -> Vec<Point> {
    let length: f64 = shape.segments().map(|[a, b]| distance(a, b)).sum();
    let at = |mut left: f64| {
        shape.segments().find_map(|[a, b]| {
            left -= distance(a, b);
            let t = -left / distance(a, b).max(1e-9);
            (left <= 0.0).then(|| [0, 1].map(|nth| b[nth] + (a[nth] - b[nth]) * t))
        })
    };
    (0..12).filter_map(|step| at(length * (f64::from(step) + 0.5) / 12.0)).collect()
}

fn is_coloured(ink: Rgb) -> bool {
    ink.iter().max().unwrap() - ink.iter().min().unwrap() > 30
}

/// The coloured marks that have less than 3 : 1 on more than one of their samples.
fn faint_marks(figure: &Figure) -> Vec<String> {
    let (pictures, mut faint) = (themes(figure), Vec::new());
    let boxes: Vec<_> = pictures[0].shapes.iter().map(Shape::bounds).collect();
    for (theme, picture) in ["light", "dark"].iter().zip(&pictures) {
        for (nth, shape) in picture.shapes.iter().enumerate() {
            let ink = if shape.label.is_some() { shape.fill } else { shape.stroke };
            let Some(ink) = ink.filter(|&ink| is_coloured(ink)) else { continue };
            // A line in the light theme has the very colour that the author chose.
            if *theme == "light" && shape.label.is_none() {
                continue;
            }
            let is_lost = |&point: &Point| {
                let [light, dark] = [0, 1].map(|theme| under(&pictures[theme], &boxes, nth, point));
                let ground = if *theme == "dark" { dark } else { light };
                // So has a label on white, and a line on a fill that the author chose too.
                let is_as_written = match shape.label {
                    Some(_) => ground == WHITE,
                    None => ground == light,
                };
                !is_as_written && contrast(ink, shape.halo.unwrap_or(ground)) < 2.95
            };
            let lost = samples(shape).iter().filter(|point| is_lost(point)).count();
            if lost > 1 {
                faint.push(format!("{theme}: {ink:?} {:?} at {lost} of 12", shape.label));
            }
        }
    }
    faint
}

#[test]
fn every_sample_reads_in_both_themes() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("samples");
    let (mut count, mut faint) = (0, Vec::new());
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.extension() == Some("scene".as_ref()) {
            let source =
                Source::new(path.to_str().unwrap(), std::fs::read_to_string(&path).unwrap());
            let figure = Compiler::new().files(&Disk).compile(source).unwrap();
            faint.extend(faint_marks(&figure).iter().map(|it| format!("{}, {it}", path.display())));
            count += 1;
        }
    }
    assert!(count > 40 && faint.is_empty(), "{}", faint.join("\n"));
}

#[test]
fn navy_lightens_on_the_dark_page_alike_in_a_line_its_head_and_its_label() {
    let inks = |picture: &Picture| -> Vec<Rgb> {
        picture.shapes.iter().filter_map(|shape| shape.stroke.or(shape.fill)).collect()
    };
    let [light, dark] = themes(&figure("arrow (0,0,0) (0,1,1) \"v\" navy"));
    assert_eq!(inks(&light), [[0, 0, 128]; 3]);
    let ink @ [red, green, blue] = inks(&dark)[0];
    assert_eq!(inks(&dark), [ink; 3]);
    assert!(red == green && blue > green + 100 && contrast(ink, dark.background.unwrap()) >= 4.5);
}

#[test]
fn a_line_keeps_its_colour_where_the_author_chose_its_ground() {
    let scenes = [
        "canvas background=black; line (0,0,0) (0,1,1) navy",
        "view top; polygon (0,0) (3,0) (0,3) blue stroke=none; line (0.5,0.5) (1,1) navy",
        "view top; polygon (0,0) (3,0) (0,3) white stroke=none; line (0.5,0.5) (1,1) navy",
    ];
    for scene in scenes {
        let [_, dark] = themes(&figure(scene));
        assert_eq!(dark.strokes().next().unwrap().stroke, Some([0, 0, 128]), "{scene}");
    }
}

#[test]
fn a_halo_lies_beneath_its_label_without_paint_order() {
    let svg =
        figure("view top; polygon (-1,-1) (1,-1) (0,1) navy; label (0,0) \"x\" navy at=center")
            .svg();
    let picture = Picture::parse(&svg);
    let label = picture.labels().next().unwrap();
    assert_eq!((label.fill, label.stroke, label.halo), (Some([0, 0, 128]), None, Some(WHITE)));
    assert!(!svg.contains("paint-order"));
}
