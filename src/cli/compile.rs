//! Compiles one input, keeping track of all that it reads.

use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use scenec::lock;
use scenec::{Evaluated, Figure, FileError, Files};

use super::args::SceneArgs;
use super::inputs::Input;
use super::report::Failure;
use super::snapshot::Snapshot;
use super::stamp::Stamps;

/// A figure, and the scene from which other views of it can be drawn.
pub struct Compiled {
    pub scene: Mutex<Evaluated>,
    pub figure: Figure,
}

/// The stamps cover the scene and every file that it asked for, even if it then failed.
pub fn compile(input: &Input, args: &SceneArgs) -> (Result<Compiled, Failure>, Stamps) {
    let mut stamps = Stamps::default();
    if let Input::File { path, .. } = input {
        stamps.add(path);
    }
    let folder = args.folder(input.path());
    let snapshot = args.snapshot.as_deref().map(|copies| Snapshot { copies, originals: &folder });
    let files = snapshot.as_ref().map_or(&folder as &dyn Files, |snapshot| snapshot);
    let files = Stamping { files, stamps: Mutex::new(stamps) };
    let compiled = contain_panic(input.path(), || {
        let data = args.data.as_deref().map(super::data::read).transpose()?.unwrap_or_default();
        let source =
            data.into_iter().fold(input.read()?, |source, (name, it)| source.with_data(name, it));
        let mut scene = args.compiler(&files).evaluate(source)?;
        let figure = scene.draw(None)?;
        Ok(Compiled {
            figure: if args.deny_warnings { figure.deny_warnings()? } else { figure },
            scene: Mutex::new(scene),
        })
    });
    (compiled, files.stamps.into_inner().unwrap_or_else(PoisonError::into_inner))
}

/// Keeps a fault in the compiler from ending a batch, a watch or a preview.
pub fn contain_panic<T>(
    scene: &Path,
    work: impl FnOnce() -> Result<T, Failure>,
) -> Result<T, Failure> {
    panic::catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(Failure::cannot("compile", scene, "this is a bug in scenec")))
}

struct Stamping<'a> {
    files: &'a dyn Files,
    stamps: Mutex<Stamps>,
}

impl Files for Stamping<'_> {
    fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
        lock(&self.stamps).add(path);
        self.files.read(path, limit)
    }
}
