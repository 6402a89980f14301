//! Frames, and the SVG that plays them.

use pretty_assertions::assert_eq;
use roxmltree::{Document, Node};
use scenec::{Figure, Format, Rendering};

use crate::common::{Picture, Point, distance, figure};
use crate::{assert_lands, refusal};

const TURNING: &str = "animate t=0deg..360deg frames=12 fps=6
    view orbit t + 10deg 20
    box (0,0,0) (1,2,1) gold hidden=dashed; point Corner = (1,2,1)";

fn frame(figure: &Figure, index: usize) -> Picture {
    let svg = figure.render_frame(index, Format::Svg, &Rendering::default()).unwrap();
    Picture::parse(std::str::from_utf8(&svg).unwrap())
}

/// The first point of each path that the style sheet shows in one frame.
fn played(svg: &str, frame: usize, frames: usize) -> Vec<Point> {
    let document = Document::parse(svg).unwrap();
    let elements = |tag| document.descendants().filter(move |node| node.has_tag_name(tag));
    let sheet = elements("style").next().unwrap().text().unwrap();
    let now = (frame as f64 + 0.5) / frames as f64 * 100.0;
    // How far a group has moved, if it is shown.
    let state = |group: Node| {
        if let Some(turn) = group.attribute("style") {
            return (turn == format!("--n:{frame}")).then_some([0.0; 2]);
        }
        let name = format!("{}{{", &group.attribute("class").unwrap()[1..]);
        let keyframes =
            sheet.split("@keyframes ").skip(1).find_map(|rule| rule[8..].strip_prefix(&name));
        let keyframes = keyframes.unwrap().split("}}").next().unwrap().split('}');
        let begun = keyframes.filter_map(|keyframe| keyframe.split_once("%{"));
        match begun.take_while(|(at, _)| at.parse::<f64>().unwrap() < now).last() {
            None => (!group.has_attribute("visibility")).then_some([0.0; 2]),
            Some((_, change)) => change.strip_prefix("translate:").map(|moved| {
                [0, 1].map(|axis| moved.split("px").nth(axis).unwrap().trim().parse().unwrap())
            }),
        }
    };
    let all = Picture::parse(&svg.replace("visibility=\"hidden\"", "")).shapes;
    let shown = elements("path")
        .filter(|path| !path.has_attribute("aria-hidden"))
        .zip(all)
        .filter_map(|(path, shape)| {
            let animated =
                path.ancestors().find(|node| node.has_attribute("class") && node.has_tag_name("g"));
            let moved: Point = animated.map_or(Some([0.0; 2]), state)?;
            Some((
                shape.label.is_some(),
                [0, 1].map(|axis| shape.subpaths[0][0][axis] + moved[axis]),
            ))
        });
    in_order(shown.collect())
}

fn starts(picture: &Picture) -> Vec<Point> {
    in_order(picture.shapes.iter().map(|s| (s.label.is_some(), s.subpaths[0][0])).collect())
}

/// Other paths as painted, and then the labels from left to right.
fn in_order(mut starts: Vec<(bool, Point)>) -> Vec<Point> {
    starts.sort_by_key(|&(is_label, start)| {
        is_label.then(|| start.map(|n| (n * 100.0).round() as i64))
    });
    starts.into_iter().map(|(_, start)| start).collect()
}

#[test]
fn all_frames_share_one_frame_and_scale() {
    let figure = figure("animate t=0..4 frames=4; view front; point (0,t,0); line (0,0,1) (0,1,1)");
    assert_eq!(figure.frame_count(), 4);
    let first = frame(&figure, 0);
    for index in 0..4 {
        let picture = frame(&figure, index);
        assert_eq!((picture.width, picture.height), (first.width, first.height));
        assert_lands(
            picture.dots()[0],
            [first.dots()[0][0] + 400.0 * index as f64 / 3.0, first.dots()[0][1]],
        );
    }
}

#[test]
fn an_orbit_turns_about_the_scenes_centre() {
    for distance in ["", "distance=9"] {
        let figure = figure(&format!(
            "animate t=0..360 frames=5; view orbit t 20 {distance}; box (4,4,4) (6,6,6) wire; point (5,5,5)"
        ));
        (1..5).for_each(|index| {
            assert_lands(frame(&figure, index).dots()[0], frame(&figure, 0).dots()[0])
        });
    }
}

#[test]
fn the_animated_file_plays_each_frame_and_is_the_first_when_still() {
    let sandwich = "animate t=0..6 frames=6; view front
        circle (0,0,0) 9 normal=(1,0,0) fill=gold; line (1,0,0) (1,5,t) red
        if t > 2 { point (1,t,0) \"late\" }; label (0,0,9) \"still\" at=above; label (0,t,-5) \"moving\" at=below";
    for scene in [TURNING, sandwich] {
        let figure = figure(scene);
        let svg = figure.svg();
        assert_eq!(starts(&Picture::parse(&svg)), starts(&frame(&figure, 0)));
        for index in 0..figure.frame_count() {
            let (played, still) =
                (played(&svg, index, figure.frame_count()), starts(&frame(&figure, index)));
            assert_eq!(played.len(), still.len());
            assert!(played.iter().zip(still).all(|(&a, b)| distance(a, b) < 1e-6), "frame {index}");
        }
    }
}

#[test]
fn what_every_frame_has_is_written_once() {
    let svg = figure(
        "animate t=0..12 frames=12 fps=6; view front; line (0,0,0) (0,12,0) red
         line (0,0,1) (0,t,9); if t % 4 > 0 { point (0,t,9) \"tip\" }",
    )
    .svg();
    assert_eq!(svg.matches("<title>tip</title>").count(), 1);
    assert_eq!(svg.matches("#f00").count(), 1);
    assert!(svg.contains("@media (prefers-reduced-motion:no-preference){"));
    assert!(svg.contains("calc(12s/6)") && !svg.contains("<script") && !svg.contains(" id="));
}

#[test]
fn still_formats_get_the_first_frame() {
    let (figure, rendering) = (figure(TURNING), Rendering::default());
    for format in [Format::Ppm, Format::Png, Format::Pdf] {
        let whole = figure.render(format, &rendering).unwrap();
        assert!(whole == figure.render_frame(0, format, &rendering).unwrap());
        assert!(whole != figure.render_frame(1, format, &rendering).unwrap());
    }
    assert!(figure.render_frame(12, Format::Svg, &rendering).is_err());
}

#[test]
fn the_limit_on_faces_holds_for_all_frames_together() {
    let scene =
        "animate t=0..1 frames=60; let zigzag = [(i, i % 2, t) for i in 0..90000]; line zigzag";
    let message = refusal(scene).message;
    assert!(message.contains("limit of 5 million faces and segments"), "{message}");
}
