//! The pages that Pandoc is converting, which it does not tell a filter.

use std::path::{Path, PathBuf};
use std::{env, fs};

use scenec::blocks::{Originals, folder_of};
use scenec::{FileError, Files, Folder};

use crate::cli::hosts::origin::{read_text, shorten};

pub struct Inputs {
    pages: Vec<PathBuf>,
    root: PathBuf,
    pub is_quarto: bool,
}

impl Inputs {
    /// Quarto names its page and project. Pandoc's pages are among its own arguments or, when it
    /// reads a pipe or a defaults file, most likely in the working directory.
    pub fn discover() -> Self {
        let variable =
            |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        let quarto_page = variable("QUARTO_DOCUMENT_PATH")
            .zip(variable("QUARTO_DOCUMENT_FILE"))
            .map(|(folder, file)| shorten(&folder.join(file)));
        let nearby = fs::read_dir(".").into_iter().flatten().flatten();
        let mut nearby: Vec<PathBuf> = nearby.map(|entry| entry.file_name().into()).collect();
        nearby.retain(|path| is_page(path));
        nearby.sort();
        Self {
            is_quarto: quarto_page.is_some(),
            pages: quarto_page.into_iter().chain(pandoc_arguments()).chain(nearby).collect(),
            root: variable("QUARTO_PROJECT_DIR").unwrap_or_else(|| ".".into()),
        }
    }

    pub fn originals(&self) -> Originals {
        Originals::read(self.pages.iter().cloned(), &self.root, &read_text)
    }

    /// What the scenes in `page` may read: the project, or the page's folder if it is elsewhere.
    pub fn files_for<'a>(&self, page: &'a Path) -> impl Files + 'a {
        let in_project = self.root != Path::new(".");
        let folder = if in_project { Folder::new(&self.root) } else { Folder::around(page) };
        BesidePageOrHere { folder, page }
    }
}

fn is_page(path: &Path) -> bool {
    let kinds = ["md", "markdown", "qmd", "rst", "org", "txt"];
    path.extension().is_some_and(|extension| kinds.iter().any(|kind| extension == *kind))
}

/// The parent process's arguments that name pages, other than its output.
#[cfg(unix)]
fn pandoc_arguments() -> Vec<PathBuf> {
    let pandoc = std::os::unix::process::parent_id().to_string();
    let (command, separator) = if cfg!(target_os = "linux") {
        (fs::read(format!("/proc/{pandoc}/cmdline")), '\0')
    } else {
        let ps = std::process::Command::new("ps").args(["-o", "args=", "-p", &pandoc]).output();
        (ps.map(|output| output.stdout), ' ')
    };
    let command = String::from_utf8_lossy(&command.unwrap_or_default()).into_owned();
    let words: Vec<&str> = command.trim_end().split(separator).collect();
    let inputs = words.windows(2).filter(|pair| !matches!(pair[0], "-o" | "--output"));
    inputs.map(|pair| PathBuf::from(pair[1])).filter(|path| is_page(path)).collect()
}

#[cfg(not(unix))]
fn pandoc_arguments() -> Vec<PathBuf> {
    Vec::new()
}

/// Seeks a file beside the page, as every host does, and then from the working directory, as
/// Pandoc does for images.
struct BesidePageOrHere<'a> {
    folder: Folder,
    page: &'a Path,
}

impl Files for BesidePageOrHere<'_> {
    fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
        let from_here = path.strip_prefix(folder_of(self.page)).ok();
        let from_here = from_here.filter(|from_here| !path.exists() && from_here.exists());
        self.folder.read(from_here.unwrap_or(path), limit)
    }
}
