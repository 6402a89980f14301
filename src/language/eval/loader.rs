//! Reads each file that a scene names once.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::Result;
use crate::base::limits::{DATA_FILE_BYTES, SCENE_BYTES};
use crate::import::files::{FileError, Files};
use crate::import::mesh::Mesh;
use crate::import::table::Table;
use crate::language::diagnostic::{Effect, Problem};

type Cache<T> = Mutex<FxHashMap<PathBuf, Result<Arc<T>>>>;

pub struct Loader<'a> {
    files: &'a dyn Files,
    scenes: Cache<[u8]>,
    fonts: Cache<[u8]>,
    tables: Cache<Table>,
    meshes: Cache<Mesh>,
}

/// Each method takes a file's name as the scene wrote it, and the path that this leads to.
impl<'a> Loader<'a> {
    pub fn new(files: &'a dyn Files) -> Self {
        let (scenes, fonts, tables, meshes) = Default::default();
        Self { files, scenes, fonts, tables, meshes }
    }

    pub fn scene(&self, name: &str, path: &Path) -> Result<Arc<[u8]>> {
        cached(&self.scenes, path, || Ok(self.read(name, path, SCENE_BYTES)?.into()))
    }

    pub fn font(&self, name: &str, path: &Path) -> Result<Arc<[u8]>> {
        cached(&self.fonts, path, || Ok(self.read(name, path, DATA_FILE_BYTES)?.into()))
    }

    pub fn table(&self, name: &str, path: &Path) -> Result<Arc<Table>> {
        let load = || Ok(Table::read(name, &self.read(name, path, DATA_FILE_BYTES)?)?.into());
        cached(&self.tables, path, load)
    }

    pub fn mesh(&self, name: &str, path: &Path) -> Result<Arc<Mesh>> {
        let load = || Ok(Mesh::read(name, &self.read(name, path, DATA_FILE_BYTES)?)?.into());
        cached(&self.meshes, path, load)
    }

    fn read(&self, name: &str, path: &Path, limit: u64) -> Result<Vec<u8>> {
        self.files.read(path, limit).map_err(|error| {
            let mut problem = Problem::new(format!("cannot read `{name}`: {error}"));
            match error {
                FileError::OutsideRoot { .. } => problem.hint("`--root` names another root"),
                FileError::TooLarge { .. } => {
                    problem.effect = Effect::Fatal;
                    problem
                }
                FileError::Io(_) if path != Path::new(name) => {
                    problem.hint(format!("it was sought at `{}`", path.display()))
                }
                _ => problem,
            }
        })
    }
}

/// Holds no lock while loading, since a reader may wait on threads that are running other frames.
fn cached<T: ?Sized>(
    cache: &Cache<T>,
    path: &Path,
    load: impl FnOnce() -> Result<Arc<T>>,
) -> Result<Arc<T>> {
    let lock = || cache.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(known) = lock().get(path) {
        return known.clone();
    }
    let loaded = load();
    lock().entry(path.to_owned()).or_insert(loaded).clone()
}
