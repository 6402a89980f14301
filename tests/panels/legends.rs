//! What a legend shows, and where it stands.

use crate::common::{Picture, Random, figure, picture};
use crate::*;

const PLOT: &str = "view flat; group \"frame\" { axes box x=0..1 y=0..1 }\n";

/// The marks just to the left of an entry's text.
fn swatch<'a>(picture: &'a Picture, text: &str) -> Vec<&'a Shape> {
    let [[left, top], [_, bottom]] = label(picture, text);
    let room = [[left - 45.0, top - 7.0], [left, bottom + 4.0]];
    let is_inside = |shape: &&Shape| shape.label.is_none() && holds(room, shape.bounds());
    picture.shapes.iter().filter(is_inside).collect()
}

#[test]
fn a_swatch_is_the_shapes_line_marker_or_fill() {
    let picture = picture(
        "legend outside
         line (0,0,0) (1,0,0) red width=3 dash=[4, 2] legend=\"Line\"
         point (0,1,0) blue size=7 legend=\"Dot\"
         box (0,0,0) (1,1,1) lime opacity=0.5 legend=\"Box\"
         arrow (0,0,0) (0,0,2) teal legend=\"Arrow\"
         line (0,0,0) (0,2,0) navy marker=square legend=\"Marked\"",
    );
    let [line] = swatch(&picture, "Line")[..] else { panic!() };
    assert_eq!(
        (line.stroke, line.width, &line.dashes[..]),
        (Some([255, 0, 0]), 3.0, &[4.0, 2.0][..])
    );
    let [dot] = swatch(&picture, "Dot")[..] else { panic!() };
    assert_eq!((dot.stroke, dot.width, size(dot.bounds())), (Some([0, 0, 255]), 7.0, [0.0; 2]));
    let face = swatch(&picture, "Box")[0];
    assert_eq!((face.fill, face.opacity), (Some([0, 255, 0]), 0.5));
    for (text, ink, share) in [("Arrow", [0, 128, 128], 0.8), ("Marked", [0, 0, 128], 0.5)] {
        let marks = swatch(&picture, text);
        let whole = marks.iter().map(|mark| mark.bounds()).reduce(union).unwrap();
        let filled = marks.iter().find(|mark| mark.fill == Some(ink)).unwrap().bounds();
        assert_near((middle(filled)[0] - whole[0][0]) / size(whole)[0], share, 0.06);
        assert!(marks.iter().any(|mark| mark.stroke == Some(ink)));
    }
}

#[test]
fn equal_texts_share_an_entry_in_the_order_written() {
    let picture = picture(&format!(
        "{PLOT}legend outside
         for i in 1..9 {{ point (i/10, 0.5) red legend=\"Data\" }}
         group legend=\"Fit\" {{ line (0,0) (1,1) blue; polygon (0,0) (1,0) (1,1) lime stroke=none
                                point (0.5, 0.2) black legend=\"\" }}
         point (0.5, 0.9) green legend=\"Data\""
    ));
    assert!(label(&picture, "Data")[1][1] < label(&picture, "Fit")[0][1]);
    let inks = |text| {
        Vec::from_iter(swatch(&picture, text).iter().map(|it| it.fill.or(it.stroke).unwrap()))
    };
    assert_eq!(inks("Data"), [[255, 0, 0]]);
    assert_eq!(inks("Fit"), [[0, 255, 0], [0, 0, 255]]);
}

#[test]
fn it_takes_the_corner_that_is_free() {
    for (x, y) in [(0.0, 0.0), (0.0, 1.0), (1.0, 0.0), (1.0, 1.0)] {
        let corners = format!("({x}, 1 - {y}) (1 - {x}, 1 - {y}) (1 - {x}, {y})");
        let picture = picture(&format!("{PLOT}polygon {corners} legend=\"Half\""));
        let (frame, text) = (group(&picture, "frame"), label(&picture, "Half"));
        let place = [0, 1].map(|axis| (middle(text)[axis] - frame[0][axis]) / size(frame)[axis]);
        assert!(holds(frame, text) && common::distance(place, [x, 1.0 - y]) < 0.2, "{place:?}");
    }
}

#[test]
fn it_never_covers_data_of_its_own_accord() {
    let (mut random, mut inside) = (Random(7), 0);
    for round in 0..30 {
        let points: Vec<_> = (0..2 + round / 2).map(|_| random.point(1.0)).collect();
        let view = ["flat", "flat", "orbit 30 20"][round % 3];
        let picture = picture(&format!(
            "canvas 330; view {view}; group \"frame\" {{ axes box }}
             line {} red
             line (0,0,0) (0.01,0,0) blue legend=\"Entry\"",
            points.join(" ")
        ));
        let text = label(&picture, "Entry");
        let entry = union(text, swatch(&picture, "Entry")[0].bounds());
        for [from, to] in
            picture.strokes().filter(|it| it.stroke == Some([255, 0, 0])).flat_map(Shape::segments)
        {
            let at = |step: i32| {
                [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * f64::from(step) / 200.0)
            };
            assert!((0..=200).all(|step| !holds(entry, [at(step); 2])), "round {round}");
        }
        inside += usize::from(holds(group(&picture, "frame"), text));
    }
    assert!(inside >= 15, "only {inside} are inside");
}

#[test]
fn with_no_clear_place_it_goes_where_it_costs_the_data_least() {
    let place = |canvas: &str| {
        let square = "polygon (0,0) (1,0) (1,1) (0,1) legend=\"Everywhere\"";
        let picture = picture(&format!("{canvas}\n{PLOT}{square}"));
        let (frame, text) = (group(&picture, "frame"), label(&picture, "Everywhere"));
        assert!(holds([[0.0; 2], [picture.width, picture.height]], text));
        (text[0][0] > frame[1][0], text[1][1] < frame[0][1])
    };
    let (beside, above) = ((true, false), (false, true));
    assert_eq!(
        ["", "canvas 300", "canvas 300 300", "canvas 1500 150"].map(place),
        [beside, above, above, beside]
    );
}

#[test]
fn the_author_can_place_and_title_it() {
    let sides = [
        ("above_left", -1.0, -1.0),
        ("below", 0.0, 1.0),
        ("right", 1.0, 0.0),
        ("below_right", 1.0, 1.0),
    ];
    for ((side, x, y), outside) in sides.into_iter().flat_map(|side| [(side, false), (side, true)])
    {
        let picture = picture(&format!(
            "canvas 500 400; {PLOT}polygon (0,0) (1,0) (1,1) (0,1) legend=\"All\"
             legend \"Name\" at={side} outside={outside}"
        ));
        let (frame, text) = (group(&picture, "frame"), label(&picture, "All"));
        assert_eq!((holds(frame, text), overlap(frame, text)), (!outside, !outside));
        for (axis, way) in [x, y].into_iter().enumerate() {
            let place = 2.0 * (middle(text)[axis] - middle(frame)[axis]) / size(frame)[axis];
            assert_near(place, way, 0.4);
        }
        assert!(label(&picture, "Name")[1][1] < text[0][1]);
    }
}

#[test]
fn many_entries_take_as_many_columns_as_fit() {
    for (canvas, side) in [("canvas 320", "above"), ("canvas 700 200", "right")] {
        let picture = picture(&format!(
            "{canvas}; {PLOT}legend at={side} outside
             for i in 10..29 {{ line (0,0) (1, i/30) legend=\"Run \" + str(i) }}"
        ));
        let all: Vec<_> = (10..30).map(|nth| label(&picture, &format!("Run {nth}"))).collect();
        assert!(
            all.iter()
                .all(|text| holds([[9.0; 2], [picture.width - 9.0, picture.height - 9.0]], *text))
        );
        assert!((0..20).all(|a| (0..a).all(|b| !overlap(all[a], all[b]))));
        assert!(all[19][0][0] > all[0][1][0] && all[1][0][1] > all[0][1][1]);
    }
}

#[test]
fn one_outside_the_panels_is_for_all_that_have_none() {
    let panels = "view flat; axes box
        panel { line (0,0) (1,1) legend=\"Both\"; point (0,1) legend=\"First\" }
        panel { group \"data\" { line (0,0) (1,1) }; point (1,1) legend=\"Both\" }
        panel { line (0,0) (1,1) legend=\"Own\"; legend }";
    assert_eq!(labels(&picture(panels), "Both").len(), 2);
    let picture = picture(&format!("legend\n{panels}"));
    let [both, first, own] = ["Both", "First", "Own"].map(|text| label(&picture, text));
    let data = group(&picture, "data");
    assert!(both[1][1] < data[0][1] && both[1][0] < first[0][0]);
    assert_near(both[1][1], first[1][1], 0.3);
    assert!(own[0][1] > data[0][1] && own[0][0] > data[1][0]);
    assert_eq!(swatch(&picture, "Both").len(), 2);
}

#[test]
fn no_entries_make_no_legend() {
    assert_eq!(
        figure("legend \"Name\"; point (0,0) legend=\"\"").svg(),
        figure("point (0,0)").svg()
    );
}
