use pretty_assertions::assert_eq;

use super::*;
use crate::base::geometry::Vec3;

fn read(text: &str) -> Table {
    Table::read("d.csv", text.as_bytes()).unwrap_or_else(|fault| panic!("{text:?}: {fault}"))
}

fn refusal(text: &str) -> String {
    Table::read("d.csv", text.as_bytes()).and_then(|table| Heights::of(&table)).unwrap_err().message
}

fn points(table: &Table) -> Vec<[f64; 3]> {
    let columns = ["x", "y", "z"].map(|name| table.column(name).unwrap());
    (0..table.row_count()).map(|row| columns.map(|at| table.number(row, at).unwrap())).collect()
}

#[test]
fn every_way_of_saving_a_table_reads_alike() {
    for text in [
        "x,y,z\n1.5,-2,3\n4,5,1234.25\n",
        "x,y,z\r\n1.5,-2,3\r\n4,5,1234.25",
        "x,y,z\r1.5,-2,3\r4,5,1234.25\r",
        "\u{feff}X,Y,Z\n1.5,−2,3\n4,5,1.23425e3\n",
        "x\ty\tz\n1.5\t-2\t3\n4\t5\t1,234.25\n",
        "x\ty\tz\n1,5\t-2\t3\n4\t5\t1234,25\n",
        "x;y;z\n1,5;-2;3\n4;5;1.234,25\n",
        "sep=;\nx;y;z\n1,5;-2;3\n4;5;1 234,25\n",
        "x,y,z\n\"1,5\",-2,3\n4,5,\"1234,25\"\n",
        " x , \"y\" , z \n 1.5 , -2 , 3 \n 4 , 5 , 1234.25 \n",
        "  x    y   z\n1.5   -2   3\n  4    5   1234.25\n",
        "\n\nx,y,z,\n,,,\n1.5,-2,3,\n\n4,5,1234.25,\n\n",
        "Survey, spring,\nx,y,z\n1.5,-2,3\n4,5,1234.25\n",
        "Survey of north, east, west\n\nx,y,z\n1.5,-2,3\n4,5,1234.25\n",
        "Survey;;\nYear;2024;\nx;y;z\n1,5;-2;3\n4;5;1234,25\n",
        "# made up\n# x y z\n1.5 -2 3\n# more\n4 5 1234.25\n",
        "Z (m),name,Y,x [km]\n3,\"a, b\",-2,1.5\n1234.25,c d,5,4\n",
        "1.5,-2,3\n4,5,1234.25\n",
    ] {
        assert_eq!(points(&read(text)), [[1.5, -2.0, 3.0], [4.0, 5.0, 1234.25]], "{text:?}");
    }
}

#[test]
fn the_rest_of_the_file_decides_what_a_lone_separator_means() {
    assert_eq!(points(&read("x;y;z\n1.234;2,5;1,234")), [[1234.0, 2.5, 1.234]]);
    assert_eq!(points(&read("x\ty\tz\n1.234\t2.5\t1,234")), [[1.234, 2.5, 1234.0]]);
    assert_eq!(points(&read("x,y,z\n1.234,2,3")), [[1.234, 2.0, 3.0]]);
    assert_eq!(
        refusal("x\ty\tz\n1\t2\t1,234"),
        "`d.csv`, row 2, column 3 (`z`): `1,234` is ambiguous: it could be 1234 or 1.234"
    );
}

#[test]
fn errors_name_the_row_and_column_of_the_file() {
    for (text, place) in [
        (
            "Title\r\n\r\nx,y,z\r\n0,0,1\r\n\r\n1,0,1O\r\n0,1,2",
            "row 6, column 3 (`z`): `1O` is not",
        ),
        ("x,y,z\n0,0,1\n1,,1\n0,1,2", "row 3, column 2 (`y`): this cell has no value"),
        ("x,y,z\n0,0,1\n1,0,1,5\n0,1,2", "row 3, column 4: this row has more cells"),
        ("x,y,z\n0,5,0,5,1,5\n1,5,0,5,2,5", "row 2, column 4: this row has more cells"),
        ("x,y,z\n0,0,1\n1,\"0,1\n0,1,2\n", "row 3, column 2: this cell's quote"),
        ("x,y,x\n0,0,1", "row 1, column 3: column 1 is called `x` too"),
        ("x,y,z\n0,0,1\n1,0,1\n0,0,2", "row 4, column 3 (`z`): row 2 gives another height"),
        ("y/x,1,two,3\n1,0,0,0\n2,0,0,0", "row 1, column 3 (`two`): `two` is not"),
        ("a,b,c,d\n1,2,3,4", "which columns"),
        ("x,y,z\n", "too few heights"),
        ("\n \n", "has no rows"),
    ] {
        assert!(refusal(text).contains(place), "{text:?}: {}", refusal(text));
    }
}

#[test]
fn grids_and_columns_give_the_same_heights() {
    let heights = |text| format!("{:?}", Heights::of(&read(text)).unwrap());
    let grid = |xs: [f64; 4], ys: [f64; 2]| {
        let heights = vec![5.0, 1.0, 7.0, f64::NAN, 8.0, 9.0, 2.0, 3.0];
        format!("{:?}", Heights::Grid { xs: xs.into(), ys: ys.into(), heights })
    };
    let framed = grid([1.0, 2.0, 4.0, 8.0], [10.0, 20.0]);
    assert_eq!(heights(",1,2,4,8\n10,5,1,7,\n20,8,9,2,3"), framed);
    assert_eq!(heights("y\\x;1;2;4;8\n20;8;9;2;3\n10;5;1;7;NA"), framed);
    assert_eq!(heights("y,x,z\n20,8,3\n10,1,5\n20,2,9\n10,4,7\n10,2,1\n20,1,8\n20,4,2"), framed);
    let bare = grid([0.0, 1.0, 2.0, 3.0], [0.0, 1.0]);
    assert_eq!(heights("5,1,7,\n8,9,2,3"), bare);
    assert_eq!(heights("Depths\n5 1 7 nan\n8 9 2 3"), bare);
    assert_eq!(heights("V1,V2,V3,V4\n5,1,7,\n8,9,2,3"), bare);
}

#[test]
fn irregular_points_stay_scattered() {
    let points = [(0.0, 0.0, 1.0), (1.0, 0.2, 2.0), (0.3, 1.0, 3.0)].map(Vec3::from);
    let table = read("east,north,depth\n0,0,1\n1,0.2,2\n0.3,1,3\n0.5,0.5,");
    assert_eq!(Heights::of(&table).unwrap(), Heights::Scattered(points.into()));
}
