//! Tries many seeds, and keeps each scene that disagrees under `target/tmp/raycast`.
//!
//! ```sh
//! RAYCAST_SEEDS=0..100 RAYCAST_FAMILIES=special,tubes \
//!   cargo test --test raycast survey -- --ignored --nocapture
//! ```
//!
//! A family is chosen by its name, or by `general` or `special`; the default is all of them. The
//! seeds may instead be a list of scenes, as in `tubes-7,shells-12`. The first few failures of each
//! family, or `RAYCAST_SHOWN` of them, are also shrunk and drawn.

use std::path::Path;
use std::sync::Mutex;
use std::{env, fs, panic, thread};

use crate::families::{FAMILIES, Family, Trial};
use crate::portrait;

/// Fewer than one scene in this many may disagree.
const RAREST: usize = 1000;

/// Shrinking a scene and drawing its portrait cost many trials, so by default only this many of a
/// family's failures get them.
const SHOWN: usize = 3;

fn seeds(family: &Family) -> Vec<u64> {
    let seeds = env::var("RAYCAST_SEEDS").unwrap_or("0..20".into());
    let number = |text: &str| text.parse().expect("RAYCAST_SEEDS should look like 0..500");
    match seeds.split_once("..") {
        Some((first, end)) => (number(first)..number(end)).collect(),
        None => (seeds.split(',').filter_map(|scene| scene.strip_prefix(family.name)))
            .filter_map(|rest| rest.strip_prefix('-').map(number))
            .collect(),
    }
}

fn families() -> Vec<&'static Family> {
    let Ok(words) = env::var("RAYCAST_FAMILIES") else { return FAMILIES.iter().collect() };
    let named = |word: &str| {
        let families = FAMILIES.iter().filter(|f| [f.name, f.position].contains(&word));
        let families: Vec<_> = families.collect();
        assert!(!families.is_empty(), "there is no family `{word}`");
        families
    };
    words.split(',').flat_map(named).collect()
}

/// Writes a scene headed by its faults, and the files that it reads.
fn keep(trial: &Trial, path: &Path) {
    fs::write(path.with_extension("scene"), trial.report()).unwrap();
    for (name, contents) in trial.scene.files() {
        fs::write(path.with_file_name(name), contents).unwrap();
    }
}

/// The seeds that disagree, with the kinds of their faults. A panic is one kind.
fn failures(family: &Family, folder: &Path) -> Vec<(u64, String)> {
    let (seeds, failures) = (Mutex::new(seeds(family).into_iter()), Mutex::new(Vec::new()));
    let next = || seeds.lock().unwrap().next();
    let work = || {
        while let Some(seed) = next() {
            let kinds = match panic::catch_unwind(|| family.trial(seed)) {
                Ok(trial) if trial.faults.is_empty() => continue,
                Ok(trial) => {
                    keep(&trial, &folder.join(format!("{}-{seed}", family.name)));
                    let runs = trial.faults.chunk_by(|a, b| a.kind == b.kind);
                    runs.map(|run| format!("{} ×{}", run[0].kind, run.len())).collect()
                }
                Err(_) => vec!["panic".to_string()],
            };
            failures.lock().unwrap().push((seed, kinds.join(", ")));
        }
    };
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(work);
        }
    });
    let mut failures = failures.into_inner().unwrap();
    failures.sort();
    failures
}

#[test]
#[ignore = "takes as long as the seeds that it is given"]
fn survey() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("raycast");
    if folder.exists() {
        fs::remove_dir_all(&folder).unwrap();
    }
    fs::create_dir_all(&folder).unwrap();
    let shown = env::var("RAYCAST_SHOWN").map_or(SHOWN, |count| count.parse().unwrap());
    let mut counts = Vec::new();
    for family in families() {
        let failures = failures(family, &folder);
        failures.iter().for_each(|(seed, kinds)| println!("{}-{seed}: {kinds}", family.name));
        for (seed, _) in failures.iter().filter(|(_, kinds)| kinds != "panic").take(shown) {
            let (trial, path) = (
                family.trial(*seed).shrunk(),
                folder.join(format!("{}-{seed}-least", family.name)),
            );
            keep(&trial, &path);
            portrait::write(&trial, &path.with_extension("png"));
            portrait::write_close_up(&trial, &path.with_extension("svg"));
        }
        counts.push((family.name, failures.len(), seeds(family).len()));
    }
    counts.iter().for_each(|(name, failed, tried)| println!("{failed:6} of {tried}  {name}"));
    let (failed, tried) =
        counts.iter().fold((0, 0), |(failed, tried), count| (failed + count.1, tried + count.2));
    assert!(failed * RAREST < tried, "{failed} of {tried} disagree: see {}", folder.display());
    println!("{failed:6} of {tried}  in all");
}
