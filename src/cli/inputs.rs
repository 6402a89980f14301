//! Finds the scenes that the command line names.

use std::collections::{BTreeSet, VecDeque};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use scenec::{Folder, Source};

use super::report::Failure;
use super::stamp::Stamps;

/// One scene to compile.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Input {
    Stdin,
    File {
        path: PathBuf,
        /// Its place under the folder that was named, or its bare name.
        relative: PathBuf,
    },
}

impl Input {
    pub fn named(path: &Path) -> Self {
        if is_dash(path) {
            return Self::Stdin;
        }
        Self::File { path: path.into(), relative: path.file_name().unwrap_or_default().into() }
    }

    /// The name that messages use.
    pub fn path(&self) -> &Path {
        match self {
            Self::Stdin => Path::new("<stdin>"),
            Self::File { path, .. } => path,
        }
    }

    /// The same for two spellings of one scene. A link to the file counts as another scene, since
    /// what it includes is sought beside the link.
    pub fn key(&self) -> PathBuf {
        let path = self.path();
        let folder = path.parent().and_then(|folder| Folder::resolve(folder).ok());
        folder.zip(path.file_name()).map_or_else(|| path.into(), |(folder, name)| folder.join(name))
    }

    pub fn read(&self) -> Result<Source, Failure> {
        let source = match self {
            Self::Stdin => Source::from_reader(self.path(), io::stdin().lock()),
            Self::File { path, .. } => Source::open(path),
        };
        source.map_err(|error| Failure::cannot("read", self.path(), error))
    }
}

pub fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn is_scene(path: &Path) -> bool {
    has_extension(path, &["scene"])
}

/// Whether it has one of these, in any case.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

/// The path with its links followed, or as it is if they cannot be.
pub fn real(path: &Path) -> PathBuf {
    Folder::resolve(path).unwrap_or_else(|_| path.into())
}

/// What a search turned up.
#[derive(Default)]
pub struct Found {
    /// In the order named, and sorted within each folder.
    pub scenes: Vec<Input>,
    pub failures: Vec<Failure>,
    /// The paths whose change could alter the result.
    pub searched: Stamps,
}

pub fn find(paths: &[PathBuf]) -> Found {
    let mut found = Found::default();
    for path in paths {
        found.searched.add(path);
        if is_dash(path) || !path.is_dir() {
            found.scenes.push(Input::named(path));
            continue;
        }
        let mut scenes = found.search(path);
        if scenes.is_empty() {
            let message = format!("there are no .scene files in {}", path.display());
            found.failures.push(Failure::Other(message));
        }
        scenes.sort();
        found.scenes.append(&mut scenes);
    }
    found
}

impl Found {
    fn search(&mut self, top: &Path) -> Vec<Input> {
        let mut scenes = Vec::new();
        let mut visited = BTreeSet::new();
        // Links wait at the back, so that a folder with two names is found under its own.
        let mut folders = VecDeque::from([top.to_owned()]);
        while let Some(folder) = folders.pop_front() {
            if fs::canonicalize(&folder).is_ok_and(|real| !visited.insert(real)) {
                continue;
            }
            self.searched.add(&folder);
            let entries = visible_entries(&folder).unwrap_or_else(|error| {
                self.failures.push(Failure::cannot("read", &folder, error));
                Vec::new()
            });
            for path in entries {
                match fs::metadata(&path) {
                    Ok(it) if it.is_dir() && path.is_symlink() => folders.push_back(path),
                    Ok(it) if it.is_dir() => folders.push_front(path),
                    // Reading a pipe would wait for ever.
                    Ok(it) if !it.is_file() => {}
                    _ if is_scene(&path) => {
                        let relative = path.strip_prefix(top).unwrap_or(&path).to_owned();
                        scenes.push(Input::File { path, relative });
                    }
                    _ => {}
                }
            }
        }
        scenes
    }
}

/// Hidden names are left out: they are version control's, and editors' lock files.
fn visible_entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if !entry.file_name().as_encoded_bytes().starts_with(b".") {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}
