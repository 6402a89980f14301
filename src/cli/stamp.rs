//! Remembers the state of files as they were read, and waits for it to change.
//!
//! Looking again, rather than asking the system for events, works alike for saves by rename,
//! redirected links, folders that do not exist yet, and network and container mounts.

use std::collections::BTreeMap;
use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, Instant, SystemTime};

const LOOK_EVERY: Duration = Duration::from_millis(15);
/// With many files, the rest between looks is this many times as long as a look.
const REST_PER_LOOK: u32 = 50;
/// How long files must hold still before a save counts as finished.
const SETTLE: Duration = Duration::from_millis(10);
/// How long a file that vanished or was emptied is taken to be in the middle of a save.
const MID_SAVE: Duration = Duration::from_millis(250);
/// How long to wait for a file that never holds still.
const PATIENCE: Duration = Duration::from_secs(1);

/// The same for every name of one file, hard links included where the system tells.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Identity(#[cfg(unix)] (u64, u64), #[cfg(not(unix))] PathBuf);

impl Identity {
    /// The identity of the regular file at `path`, if there is one.
    pub fn of(path: &Path) -> Option<Self> {
        Stamp::of(path)?.identity
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Stamp {
    identity: Option<Identity>,
    length: u64,
    modified: Option<SystemTime>,
    /// Moves with permissions too, and cannot be set back.
    status_changed: (i64, i64),
}

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        let metadata = fs::metadata(path).ok()?;
        let (identity, status_changed) = system_details(path, &metadata);
        Some(Self {
            identity: metadata.is_file().then_some(identity),
            length: metadata.len(),
            modified: metadata.modified().ok(),
            status_changed,
        })
    }
}

#[cfg(unix)]
fn system_details(_: &Path, metadata: &Metadata) -> (Identity, (i64, i64)) {
    use std::os::unix::fs::MetadataExt;
    (Identity((metadata.dev(), metadata.ino())), (metadata.ctime(), metadata.ctime_nsec()))
}

#[cfg(not(unix))]
fn system_details(path: &Path, _: &Metadata) -> (Identity, (i64, i64)) {
    (Identity(fs::canonicalize(path).unwrap_or_else(|_| path.into())), (0, 0))
}

/// Paths, each with what was there, if anything.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stamps(BTreeMap<PathBuf, Option<Stamp>>);

impl Stamps {
    /// Call this before reading, so that a change during the read is noticed.
    pub fn add(&mut self, path: &Path) {
        self.0.entry(path.to_owned()).or_insert_with(|| Stamp::of(path));
    }

    /// A path with two different stamps changed in between, so the one that is out of date is kept.
    pub fn merge(&mut self, other: &Self) {
        for (path, stamp) in &other.0 {
            let kept = self.0.entry(path.clone()).or_insert_with(|| stamp.clone());
            if kept != stamp && *kept == Stamp::of(path) {
                kept.clone_from(stamp);
            }
        }
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.0.keys().map(PathBuf::as_path)
    }

    /// The regular files among them.
    pub fn files(&self) -> impl Iterator<Item = (Identity, &Path)> {
        self.0.iter().filter_map(|(path, it)| Some((it.as_ref()?.identity.clone()?, &**path)))
    }

    pub fn are_current(&self) -> bool {
        self.0.iter().all(|(path, stamp)| Stamp::of(path) == *stamp)
    }

    fn renewed(&self) -> Self {
        Self(self.0.keys().map(|path| (path.clone(), Stamp::of(path))).collect())
    }

    fn lost_content_since(&self, before: &Self) -> bool {
        let has_content = |stamp: &Option<Stamp>| stamp.as_ref().is_some_and(|it| it.length > 0);
        let mut pairs = before.0.values().zip(self.0.values());
        pairs.any(|(before, now)| has_content(before) && !has_content(now))
    }

    /// Returns once something has changed and the save seems to be over.
    pub fn wait_for_change(&self) {
        loop {
            let start = Instant::now();
            if !self.are_current() {
                break;
            }
            sleep((start.elapsed() * REST_PER_LOOK).clamp(LOOK_EVERY, PATIENCE));
        }
        let start = Instant::now();
        while start.elapsed() < PATIENCE {
            let now = self.renewed();
            sleep(SETTLE);
            let mid_save = now.lost_content_since(self) && start.elapsed() < MID_SAVE;
            if now.are_current() && !mid_save {
                break;
            }
        }
    }
}
