use pretty_assertions::assert_eq;
use scenec::{Compiler, Source};

use super::*;
use crate::common::{OneFile, Random};

pub fn draw(view: &str, shapes: &str, table: &str) -> Result<String, String> {
    let scene = common::graph_paper::preamble(view) + shapes;
    let figure = Compiler::new().files(&OneFile(table)).compile(Source::new("a.scene", scene));
    figure.map(|figure| figure.svg()).map_err(|error| error.to_string())
}

fn surface(view: &str, table: &str) -> String {
    draw(view, r#"surface csv("d.csv")"#, table).unwrap()
}

#[test]
fn a_grid_and_its_shuffled_rows_draw_alike() {
    let columns = "X;Y;Z\n2;1;0\n0;0;0,5\n1;1;1,5\n2;0;1\n0;1;0\n1;0;1\n";
    assert_eq!(surface("orbit 30 20", columns), surface("orbit 30 20", "0.5,1,1\n0,1.5,0\n"));
}

#[test]
fn a_missing_cell_is_a_hole() {
    let picture = Picture::parse(&surface("top", "0,0,0,0\n0,,0,0\n0,0,0,0\n0,0,0,0"));
    assert!(!is_filled(&picture, [1.2, 1.2]) && is_filled(&picture, [1.8, 1.8]));
    assert_near(length(&picture), 12.0 + 4.0 * 2f64.sqrt(), 0.01);
}

#[test]
fn scattered_points_fill_their_hull_at_their_heights() {
    let mut random = Random(3);
    let inner = (0..200).map(|_| (random.between(0.0, 2.0), random.between(0.0, 3.0)));
    let places = [(0.0, 0.0), (2.0, 0.0), (0.0, 3.0), (2.0, 3.0)].into_iter().chain(inner);
    let rows: Vec<_> = places.map(|(x, y)| format!("{x},{y},{}", x / 2.0 + y / 3.0)).collect();
    let table = format!("x,y,z\n{}", rows.join("\n"));
    assert_near(length(&Picture::parse(&surface("top", &table))), 10.0, 0.01);
    let front = Picture::parse(&surface("front", &table));
    assert!(is_filled(&front, [1.5, 0.52]) && is_filled(&front, [1.5, 1.48]));
    assert!(!is_filled(&front, [1.5, 0.48]) && !is_filled(&front, [1.5, 1.52]));
}

#[test]
fn blocks_that_overhang_are_joined_in_order() {
    let ring = |(radius, z): (f64, f64)| {
        let corners = [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0), (1.0, 0.0)];
        corners.map(|(x, y)| format!("{} {} {z}\n", x * radius, y * radius)).concat()
    };
    let waisted = [(1.0, 0.0), (0.3, 1.0), (0.8, 2.0)].map(ring).join("\n");
    let front = Picture::parse(&surface("front", &waisted));
    for (radius, z) in [(0.93, 0.1), (0.3, 1.0), (0.75, 1.9)] {
        assert!(is_filled(&front, [radius - 0.03, z]) && !is_filled(&front, [radius + 0.03, z]));
    }
}

#[test]
fn a_bad_cell_is_named() {
    for shapes in [r#"surface csv("d.csv")"#, r#"for r in csv("d.csv") { point (r.x, r.y, r.z) }"#]
    {
        let message = draw("top", shapes, "x,y,z\n0,0,0\n\n1,0,high\n0,1,0").unwrap_err();
        assert!(message.contains("row 4, column 3"), "{message}");
    }
}

#[test]
fn a_grids_values_colour_it_where_they_lie() {
    let setting = "view flat; canvas 101 101 scale=50 origin=(0,100); set colormap=[black, white]";
    for value in ["[[0, 0, 0], [0, 2, 4]]", "x*y"] {
        let surface = format!("surface [[5, 5, 5], [5, 5, 5]] x=0..2 y=0..2 value={value}");
        let picture = crate::common::picture(&format!("{setting}\n{surface}"));
        // Along the top they climb from 0 to 4, and along the bottom stay 0.
        for (place, expected) in [([25.0, 1.0], 64), ([75.0, 1.0], 191), ([75.0, 99.0], 0)] {
            let grey = picture.fill_at(place)[0];
            assert!(grey.abs_diff(expected) < 16, "{grey} at {place:?} for {value}");
        }
    }
}
