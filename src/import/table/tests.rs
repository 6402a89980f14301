use pretty_assertions::assert_eq;

use super::*;
use crate::base::geometry::Vec3;

fn read_as(text: &str, dialect: Dialect) -> Result<Table, Fault> {
    Table::read("d.csv", text.as_bytes(), &dialect)
}

/// A table that reads with no doubt.
#[track_caller]
fn read(text: &str) -> Table {
    let table = read_as(text, Dialect::default()).unwrap_or_else(|it| panic!("{text:?}: {it}"));
    assert!(table.warnings().is_empty(), "{text:?}: {:?}", table.warnings());
    table
}

/// The message and its hints.
#[track_caller]
fn refusal(text: &str) -> String {
    let fault = read_as(text, Dialect::default()).and_then(|table| table.heights().map(drop));
    let fault = fault.expect_err(text);
    [std::slice::from_ref(&fault.message), &fault.hints].concat().join("\n")
}

/// The headers, then each row, with `_` for a missing cell.
fn shown(table: &Table) -> String {
    let cell = |row, column| match table.cell(row, column) {
        Cell::Bool(_) => unreachable!("no file has one"),
        Cell::Missing => "_".into(),
        Cell::Number(number) => number.to_string(),
        Cell::Text(text) => text.to_owned(),
    };
    let row =
        |row| (0..table.headers().len()).map(|at| cell(row, at)).collect::<Vec<_>>().join("|");
    let rows = (0..table.row_count()).map(row);
    std::iter::once(table.headers().join("|")).chain(rows).collect::<Vec<_>>().join(" / ")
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
        "1.5 -2\t3\n4\t5 \t1234.25 # deepest\n",
        "x y\tz\n1.5 -2\t3\n4 5\t1234.25\n",
        "1,5 -2 3\n4 5 1234,25\n",
        "x|y|z\n1.5|-2|3\n4|5|1234.25\n",
        "#x,y,z\n1.5,-2,3\n#7,8,9\n#a \"remark, \"unclosed\n4,5,1234.25\n#end",
        "#made up\n1.5 -2 3\n#second scan here\n  #7 8 9\n4 5 1234.25\n",
        "# made up data\n1.5 -2 3\n4 5 1234.25\n",
        "Depths of the old pond\nx y z\n1.5 -2 3\n4 5 1234.25\n",
        "Survey 2024\nx y z\n1.5 -2 3\n4 5 1234.25\n",
        "\"Old\" pond\nx, y, z, name\n1.5, -2, 3, \"a, \"\"b\"\"\nc\"\n4, 5, 1234.25, 5\" pipe\n",
        "name\tx\ty\tz\nRun 1\t1.5\t-2\t3\nRun 2\t4\t5\t1234.25\n",
        "\"x\" \"y\" \"z\"\n\"1\" 1.5 -2 3\n\"7\" 4 5 1234.25\n",
        "\"x\",\"y\",\"z\"\n\"1\",1.5,-2,3\n\"2\",4,5,1234.25\n",
        "     x  y        z\n0  1.5 -2     3.00\n1  4.0  5  1234.25\n",
        ",x,y,z\n0,1.5,-2,3\n1,4,5,1234.25\n",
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
        refusal("x\ty\tz\n1\t2\t1,234").lines().next().unwrap(),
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
        ("x,y,z\n0,0,1\n1,,1\n0,1,2", "rows with a missing cell do not count"),
        ("x,y,z\n0,0,1\n1,0,1,5\n0,1,2", "row 3, column 4: this row has more cells"),
        ("x,y,z\n0,5,0,5,1,5\n1,5,0,5,2,5", "row 1: the rows below have 6 cells"),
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
    let heights = |text| format!("{:?}", read(text).heights().unwrap());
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
    assert_eq!(heights("# heights of the pond\n5 1 7 nan\n8 9 2 3"), bare);
    assert_eq!(heights("\"V1\" \"V2\" \"V3\" \"V4\"\n\"1\" 5 1 7 NA\n\"2\" 8 9 2 3"), bare);
    assert_eq!(heights("\"0\" \"1\" \"2\" \"3\"\n\"0\" 5 1 7 NA\n\"1\" 8 9 2 3"), bare);
    assert_eq!(heights("Unnamed: 0,V1,V2,V3,V4\n0,5,1,7,\n1,8,9,2,3"), bare);
    assert_eq!(heights(",0,1,2,3\n0,5,1,7,\n1,8,9,2,3"), bare);
    assert_eq!(heights("V1,V2,V3,V4\n5,1,7,\n8,9,2,3"), bare);
}

#[test]
fn irregular_points_stay_scattered() {
    let points = [(0.0, 0.0, 1.0), (1.0, 0.2, 2.0), (0.3, 1.0, 3.0)].map(Vec3::from);
    let table = read("east,north,depth\n0,0,1\n1,0.2,2\n0.3,1,3\n0.5,0.5,");
    assert_eq!(*table.heights().unwrap(), Heights::Scattered(points.into()));
}

#[test]
fn the_header_is_told_from_the_first_row() {
    for (text, expected) in [
        ("name,kind,h,note\nA,oak,NA,\nB,elm,12,", "name|kind|h|note / A|oak|_|_ / B|elm|12|_"),
        ("name,h\nA,\nB,12", "name|h / A|_ / B|12"),
        ("A,oak,NA\nB,elm,12", "x|y|z / A|oak|_ / B|elm|12"),
        ("A,,\nB,1,2\nC,3,4", "x|y|z / A|_|_ / B|1|2 / C|3|4"),
        ("NA,NA\n1,2", "x|y / _|_ / 1|2"),
        ("name,h\nA,tall\nB,3\nC,4", "name|h / A|tall / B|3 / C|4"),
        ("A,1,2\nB,3,4", "x|y|z / A|1|2 / B|3|4"),
        ("A,2020,2021\nB,2022,2023", "x|y|z / A|2020|2021 / B|2022|2023"),
        ("site,2020,2021\nA,1,2\nB,3,4", "site|2020|2021 / A|1|2 / B|3|4"),
        ("Yield,,,\nsite,1990,2000,2010\nA,1,2,3", "site|1990|2000|2010 / A|1|2|3"),
        ("site,2020,2021,sum\nA,1,2,3", "site|2020|2021|sum / A|1|2|3"),
        (",2020,2021\nA,1,2", "|2020|2021 / A|1|2"),
        (",0,1\n0,5,6\n1,7,8", "|0|1 / 0|5|6 / 1|7|8"),
        ("\"n\",\"5\",\"7\"\n\"A\",1,2", "n|5|7 / A|1|2"),
        ("name\nNew York\n\nLos Angeles", "name / New York / Los Angeles"),
        ("name,kind\nNew York,a city\nA,x; y", "name|kind / New York|a city / A|x; y"),
        ("x,y,z", "x|y|z"),
    ] {
        assert_eq!(shown(&read(text)), expected, "{text:?}");
    }
}

#[test]
fn a_cell_may_start_with_a_hash() {
    for (text, expected) in [
        ("tint,h\n#f80,1\n#note\n#00f,NA\nred,3", "tint|h / #f80|1 / #00f|_ / red|3"),
        ("tint h\n#f80 1\n#00f 2", "tint|h / #f80|1 / #00f|2"),
        ("#f80,1\n#00f,2", "x|y / #f80|1 / #00f|2"),
        ("h,w\n#N/A,1\n2,3", "h|w / _|1 / 2|3"),
        ("h,w\n1,1\n#DIV/0!,2\n2,3", "h|w / 1|1 / #DIV/0!|2 / 2|3"),
        ("#,h\n1,5\n2,6", "#|h / 1|5 / 2|6"),
        ("#\th\n1\t5\n2\t6", "#|h / 1|5 / 2|6"),
    ] {
        assert_eq!(shown(&read(text)), expected, "{text:?}");
    }
}

#[test]
fn an_ambiguous_file_names_the_argument_that_settles_it() {
    let plain = Dialect::default();
    let header = |header| (format!("header={header}"), Dialect { header: Some(header), ..plain });
    let skip = |lines| (format!("skip={lines}"), Dialect { skip: Some(lines), ..plain });
    let decimal = |mark| (format!("decimal=\"{mark}\""), Dialect { decimal: Some(mark), ..plain });
    let blanks = ("separator=\" \"".to_owned(), Dialect { separator: Some(BLANKS), ..plain });
    for (text, (argument, dialect), expected) in [
        ("site,1990,2020\nA,1,2", header(true), "site|1990|2020 / A|1|2"),
        ("site,1990,2020\nA,1,2", header(false), "x|y|z / site|1990|2020 / A|1|2"),
        ("2020,2021\n1,2", header(true), "2020|2021 / 1|2"),
        ("0,1,2\n0.5,1.5,0.2", header(true), "0|1|2 / 0.5|1.5|0.2"),
        ("nm,400,450,500\nA,.1,.3,.2", header(true), "nm|400|450|500 / A|0.1|0.3|0.2"),
        ("1,2,oops\n3,4,5", header(false), "x|y|z / 1|2|oops / 3|4|5"),
        ("Pond depths\n0 5 1\n7 6 2", skip(1), "x|y|z / 0|5|1 / 7|6|2"),
        ("a b\n0 5 1\n7 6 2", header(true), "|a|b / 0|5|1 / 7|6|2"),
        ("a,b\n1,2,5\n2,3,5", header(true), "|a|b / 1|2|5 / 2|3|5"),
        ("Pond depths\na b\n1 2", skip(1), "a|b / 1|2"),
        ("a,b\nm,s\n1,2", header(true), "a|b / m|s / 1|2"),
        ("h\n1,5\n2,5", decimal(','), "h / 1.5 / 2.5"),
        ("a\tb\n1\t1,234", decimal(','), "a|b / 1|1.234"),
        ("a\tb\n1\t1,234", decimal('.'), "a|b / 1|1234"),
        ("A 0 0\t1\nB 1 0\t2", blanks, "c1|c2|c3|c4 / A|0|0|1 / B|1|0|2"),
    ] {
        assert!(refusal(text).contains(&argument), "{text:?}: {}", refusal(text));
        let table = read_as(text, dialect).unwrap();
        assert_eq!((shown(&table).as_str(), table.warnings().len()), (expected, 0), "{text:?}");
    }
}

#[test]
fn a_line_that_could_be_a_row_is_not_dropped_silently() {
    for text in [
        "4\nx y z\n0 0 1\n1 0 2",
        "1,oops\n0,0,1\n1,0,2",
        "oops,5,2,7\n1,2,3,4",
        "1O,2,3\n4,5,6",
        "#REF!,2,3\n4,5,6",
        "a,b,c\nd,e\n1,2",
    ] {
        let table = read_as(text, Dialect::default()).unwrap();
        let [warning] = table.warnings() else { panic!("{text:?}: {}", shown(&table)) };
        assert!(warning.message.starts_with("`d.csv`, row 1: "), "{warning}");
    }
    let titled = read_as("Survey, 2024\n\nname,h\nA,1\nB,2", Dialect::default()).unwrap();
    assert_eq!((shown(&titled).as_str(), titled.warnings().len()), ("name|h / A|1 / B|2", 1));
    let warns = |text| read(text).surface().unwrap().warning.is_some();
    assert!(warns("0,0,0,10\n1,1,0,10\n2,0,2,10\n3,1,2,12"));
    assert!(!warns("0,1\n1,2\n2,3\n3,4"));
}

#[test]
fn bytes_are_read_in_the_stated_or_the_marked_encoding() {
    let latin = b"caf\xe9\n1";
    let fault = Table::read("d.csv", latin, &Dialect::default()).err().unwrap();
    assert!(
        fault.message.ends_with("row 1: this is not UTF-8 text")
            && fault.hints[0].contains("encoding=")
    );
    let stated = Dialect { encoding: Encoding::for_label(b"latin1"), ..Dialect::default() };
    assert_eq!(shown(&Table::read("d.csv", latin, &stated).unwrap()), "café / 1");
    let wide: Vec<u8> = "\u{feff}café\r\n1".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(shown(&Table::read("d.csv", &wide, &Dialect::default()).unwrap()), "café / 1");
}

#[test]
fn empty_rows_part_blocks_and_comments_do_not() {
    let table = read("x y\n\n1 2\n# a\n3 4\n\n# b\n5 6\n \n\n7 8\n\n");
    let blocks: Vec<_> = table.blocks().iter().map(|block| shown(block)).collect();
    assert_eq!(blocks, ["x|y / 1|2 / 3|4", "x|y / 5|6", "x|y / 7|8"]);
    assert_eq!(table.blocks()[1].place(0, 1), "`d.csv`, row 8, column 2 (`y`)");
    assert_eq!((table.blocks()[0].blocks().len(), read("x y").blocks().len()), (1, 0));
}

#[test]
fn blocks_are_a_parametric_grid_only_if_they_are_no_height() {
    let is_parametric = |at: &dyn Fn(f64, f64) -> [f64; 3]| {
        let row =
            |u: u8, v: u8| at(u.into(), v.into()).map(|it| format!("{it:.3}")).join(" ") + "\n";
        let block = |v| (0..=12).map(|u| row(u, v)).collect::<String>() + "\n";
        let table = read(&(0..4).map(block).collect::<String>());
        matches!(table.heights().unwrap(), Heights::Parametric { width: 13, .. })
    };
    let round = |radius: f64, degrees: f64, z: f64| {
        let (sin, cos) = libm::sincos(degrees.to_radians());
        [radius * cos, radius * sin, z]
    };
    assert!(is_parametric(&|u, v| round(1.0, 30.0 * u, v)), "a cylinder");
    assert!(is_parametric(&|u, v| round(0.3 + (v - 1.2).abs(), 30.0 * u, v)), "a waist");
    assert!(is_parametric(&|u, v| round(1.0 + v, 47.0 * u, u)), "a helicoid");
    assert!(!is_parametric(&|u, v| [u, v, u * v]), "a grid");
    assert!(!is_parametric(&|u, v| round(1.0 + v, 30.0 * u, v * v)), "a bowl");
    let to_and_fro = |u: f64, v: f64| if v % 2.0 == 0.0 { u } else { 12.3 - u };
    assert!(!is_parametric(&|u, v| [to_and_fro(u, v), v + 0.01 * u, 0.0]), "a scan");
    let noise = |seed: f64| (libm::sin(seed) * 1e4).fract();
    assert!(
        !is_parametric(&|u, v| [noise(u + 20.0 * v), noise(u * 3.3 + 7.1 * v + 1.0), 0.0]),
        "scatter"
    );
}
