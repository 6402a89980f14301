//! Reads each file that a scene names once.

use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use crate::base::limits::{DATA_FILE_BYTES, SCENE_BYTES};
use crate::base::parallel::lock;
use crate::base::wording::escaped;
use crate::base::{Effect, Fault};
use crate::import::files::{FileError, Files};
use crate::import::mesh::Mesh;
use crate::import::table::{Dialect, Table};
use crate::language::Result;

/// How many different sets of `csv`'s arguments one file may be read with. Each is parsed and kept,
/// so a loop over `skip=` would otherwise escape the limits on steps and memory.
const MOST_DIALECTS: usize = 16;

type Cache<T, K = PathBuf> = Mutex<FxHashMap<K, Result<Arc<T>>>>;

pub struct Loader<'a> {
    files: &'a dyn Files,
    scenes: Cache<[u8]>,
    fonts: Cache<[u8]>,
    tables: Cache<Table, (PathBuf, Dialect)>,
    meshes: Cache<Mesh>,
}

/// Each method takes a file's name as the scene wrote it, and the path that this leads to.
impl<'a> Loader<'a> {
    pub fn new(files: &'a dyn Files) -> Self {
        let (scenes, fonts, tables, meshes) = Default::default();
        Self { files, scenes, fonts, tables, meshes }
    }

    pub fn scene(&self, name: &str, path: &Path) -> Result<Arc<[u8]>> {
        cached(&self.scenes, path.into(), || Ok(self.read(name, path, SCENE_BYTES)?.into()))
    }

    pub fn font(&self, name: &str, path: &Path) -> Result<Arc<[u8]>> {
        cached(&self.fonts, path.into(), || Ok(self.read(name, path, DATA_FILE_BYTES)?.into()))
    }

    pub fn table(&self, name: &str, path: &Path, dialect: Dialect) -> Result<Arc<Table>> {
        let ways_read = || {
            let tables = lock(&self.tables);
            tables.keys().filter(|known| known.0.as_os_str() == path).count()
        };
        cached(&self.tables, (path.into(), dialect), || {
            if dialect != Dialect::default() && ways_read() >= MOST_DIALECTS {
                return Err(Fault::limit(
                    "this is",
                    format!("{MOST_DIALECTS} ways to read one file"),
                ));
            }
            Ok(Table::read(name, &self.read(name, path, DATA_FILE_BYTES)?, &dialect)?.into())
        })
    }

    pub fn mesh(&self, name: &str, path: &Path) -> Result<Arc<Mesh>> {
        let neighbor = |other: &str| {
            let beside = path.parent().unwrap_or(Path::new("")).join(other);
            self.read(&escaped(other), &beside, DATA_FILE_BYTES)
        };
        let load =
            || Ok(Mesh::read(name, &self.read(name, path, DATA_FILE_BYTES)?, &neighbor)?.into());
        cached(&self.meshes, path.into(), load)
    }

    fn read(&self, name: &str, path: &Path, limit: u64) -> Result<Vec<u8>> {
        self.files.read(path, limit).map_err(|error| {
            let fault = Fault::new(format!("cannot read `{name}`: {error}"));
            match error {
                FileError::OutsideRoot { .. } => fault.hint("`--root` names another root"),
                FileError::TooLarge { .. } => fault.with_effect(Effect::Fatal),
                FileError::Io(_) if path != Path::new(name) => {
                    fault.hint(format!("it was sought at `{}`", path.display()))
                }
                _ => fault,
            }
        })
    }
}

/// Holds no lock while loading, since a reader may wait on threads that are running other frames.
fn cached<T: ?Sized, K: Eq + Hash>(
    cache: &Cache<T, K>,
    key: K,
    load: impl FnOnce() -> Result<Arc<T>>,
) -> Result<Arc<T>> {
    let lock = || lock(cache);
    if let Some(known) = lock().get(&key) {
        return known.clone();
    }
    let loaded = load();
    lock().entry(key).or_insert(loaded).clone()
}
