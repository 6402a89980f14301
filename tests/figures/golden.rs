//! Notices any change to the samples' pictures. `BLESS=1 cargo test` accepts the present ones.

use std::fs;
use std::path::{Path, PathBuf};

use pretty_assertions::StrComparison;
use scenec::{Compiler, Format, Rendering, Source};

use crate::common::{Disk, Pixels, figure};

const SMALL_SCENES: [(&str, &str); 3] = [
    ("wire", "canvas 96 80; view oblique 30 30; axes 2; circle (0,0,1) 1 crimson dashed"),
    ("solid", "canvas 80 80; set hidden=dotted; box (0,0,0) (1,1,1) gold; sphere (1,1,1) 0.5"),
    (
        "glass",
        "canvas 80 64; plane (0,0,0) normal=(0,0,1) size=3 teal opacity=0.4; cone (0,0,-1) (0,0,1) 1 tomato",
    ),
];

fn listed(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> =
        entries.filter(|path| path.extension() == Some(extension.as_ref())).collect();
    paths.sort();
    paths
}

/// Compares pictures, each with its file stem, with all the golden files of their format.
fn check(format: Format, pictures: Vec<(String, Vec<u8>)>) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/figures/golden");
    let file = |folder: &Path, stem: &str| folder.join(format!("{stem}.{}", format.extension()));
    let mut strays = listed(&folder, format.extension());
    strays.retain(|path| pictures.iter().all(|(stem, _)| *path != file(&folder, stem)));

    if std::env::var_os("BLESS").is_some() {
        fs::create_dir_all(&folder).unwrap();
        strays.iter().for_each(|path| fs::remove_file(path).unwrap());
        pictures.iter().for_each(|(stem, bytes)| fs::write(file(&folder, stem), bytes).unwrap());
        panic!("blessed {} files: look at them, then run again without BLESS", pictures.len());
    }

    let mut complaints: Vec<_> =
        strays.iter().map(|path| format!("{} has no scene", path.display())).collect();
    for (stem, actual) in &pictures {
        let expected = fs::read(file(&folder, stem)).ok();
        if expected.as_ref() != Some(actual) {
            let kept = file(Path::new(env!("CARGO_TARGET_TMPDIR")), stem);
            fs::write(&kept, actual).unwrap();
            let change = expected
                .map_or("It has no golden file.".into(), |old| difference(format, &old, actual));
            complaints.push(format!("{stem} is now {}\n{change}", kept.display()));
        }
    }
    assert!(
        complaints.is_empty(),
        "{}\nIf that is right, run `BLESS=1 cargo test`.",
        complaints.join("\n")
    );
}

/// The first few lines that differ, which is as much of a picture as can be read.
fn difference(format: Format, expected: &[u8], actual: &[u8]) -> String {
    let [expected, actual] = [expected, actual].map(|bytes| match format {
        Format::Ppm => Pixels::from_ppm(bytes).sketch(),
        _ => String::from_utf8_lossy(bytes).into_owned(),
    });
    let same = expected.lines().zip(actual.lines()).take_while(|(a, b)| a == b).count();
    let [expected, actual] = [expected, actual].map(|text| {
        text.lines().skip(same).take(4).map(|line| format!("{line:.200}\n")).collect::<String>()
    });
    format!("From line {}: {}", same + 1, StrComparison::new(&expected, &actual))
}

#[test]
fn every_sample_as_svg() {
    let samples = listed(&Path::new(env!("CARGO_MANIFEST_DIR")).join("samples"), "scene");
    assert!(!samples.is_empty());
    let draw = |path: PathBuf| {
        let compiled =
            Compiler::new().files(&Disk).compile(Source::new(&path, fs::read(&path).unwrap()));
        let svg = compiled
            .and_then(scenec::Figure::deny_warnings)
            .unwrap_or_else(|error| panic!("{error}"))
            .svg();
        (path.file_stem().unwrap().to_str().unwrap().to_owned(), svg.into_bytes())
    };
    check(Format::Svg, samples.into_iter().map(draw).collect());
}

#[test]
fn small_scenes_as_ppm() {
    let draw = |(name, scene): (&str, &str)| {
        (name.to_owned(), figure(scene).render(Format::Ppm, &Rendering::default()).unwrap())
    };
    check(Format::Ppm, SMALL_SCENES.map(draw).into());
}
