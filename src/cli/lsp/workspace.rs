//! The open documents, and the folders that they stand in.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::{fs, io};

use scenec::{Files, Folder};
use serde_json::{Value, json};

use super::overlay::Overlay;
use super::page::Part;
use super::text::{Encoding, Text};
use super::uri;
use crate::cli::inputs::{has_extension, real};

const PAGE_EXTENSIONS: [&str; 4] = ["md", "markdown", "mdx", "qmd"];
const PAGE_LANGUAGES: [&str; 4] = ["markdown", "mdx", "quarto", "rmd"];
/// The library's limit on a scene.
const LONGEST_TEXT: u64 = 64 << 20;
/// How many files and folders a search for scenes looks at, which takes about a second.
const MOST_SEARCHED: usize = 200_000;

pub struct OpenDocument {
    pub uri: String,
    pub path: PathBuf,
    /// The path with its links followed.
    pub real: PathBuf,
    pub root: PathBuf,
    pub version: Value,
    pub text: Rc<Text>,
    pub parts: Vec<Part>,
    pub is_page: bool,
}

#[derive(Default)]
pub struct Workspace {
    pub encoding: Encoding,
    /// That of `--root`.
    pub root: Option<PathBuf>,
    pub folders: Vec<PathBuf>,
    pub working_folder: PathBuf,
    /// By their URIs.
    pub open: BTreeMap<String, OpenDocument>,
}

fn is_page(path: &Path) -> bool {
    has_extension(path, &PAGE_EXTENSIONS)
}

fn parts(text: &Text, is_page: bool) -> Vec<Part> {
    if is_page { Part::all_in(text) } else { vec![Part::whole(text)] }
}

impl OpenDocument {
    pub fn set_text(&mut self, text: Text) {
        self.parts = parts(&text, self.is_page);
        self.text = text.into();
    }
}

impl Workspace {
    /// A document that is no file stands in the first folder of the workspace.
    pub fn add(&mut self, uri: &str, language: &str, version: Value, content: &str) {
        let home = self.root.iter().chain(&self.folders).next().unwrap_or(&self.working_folder);
        let path = uri::path(uri).unwrap_or_else(|| home.join(uri::as_name(uri)));
        let is_page = PAGE_LANGUAGES.contains(&language) || (language != "scene" && is_page(&path));
        let text = Rc::new(Text::new(content.into(), self.encoding));
        let (real, root, parts) = (real(&path), self.root_of(&path), parts(&text, is_page));
        let open =
            OpenDocument { uri: uri.into(), path, real, root, version, text, parts, is_page };
        self.open.insert(uri.into(), open);
    }

    /// The compiler's rule, with the folder that the editor has open as its working directory.
    pub fn root_of(&self, path: &Path) -> PathBuf {
        let own = real(path.parent().unwrap_or(path));
        let working =
            self.folders.iter().chain(self.folders.is_empty().then_some(&self.working_folder));
        let holder =
            working.filter(|it| own.starts_with(real(it))).min_by_key(|it| it.as_os_str().len());
        self.root.as_ref().or(holder).cloned().unwrap_or_else(|| path.with_file_name(""))
    }

    pub fn open_at(&self, path: &Path) -> Option<&OpenDocument> {
        let wanted = real(path);
        self.open.values().find(|open| open.real == wanted)
    }

    pub fn uri_of(&self, path: &Path) -> String {
        self.open_at(path).map_or_else(|| uri::of(path), |open| open.uri.clone())
    }

    pub fn files(&self, root: &Path) -> Overlay<'_> {
        let scenes = self.open.values().filter(|open| !open.is_page);
        Overlay::new(root, scenes.map(|open| (&*open.real, &*open.text.content)).collect())
    }

    /// What a worker needs to see the open scenes as they stand.
    pub fn unsaved(&self) -> Value {
        let scenes = self.open.values().filter(|open| !open.is_page);
        scenes.map(|open| (open.real.to_string_lossy(), json!(open.text.content))).collect()
    }

    /// As it stands in the editor, or else as an editor would read it.
    pub fn text(&self, path: &Path, root: &Path) -> Option<Rc<Text>> {
        if let Some(open) = self.open_at(path) {
            return Some(open.text.clone());
        }
        let bytes = Folder::new(root).read(path, LONGEST_TEXT).ok()?;
        Some(Text::new(encoding_rs::UTF_8.decode(&bytes).0.into(), self.encoding).into())
    }

    /// Every scene under a root that may include another, in files and in pages.
    pub fn including_scenes(&self, root: &Path) -> io::Result<Vec<(PathBuf, String)>> {
        let saved = scenes_and_pages(root)?.into_iter().filter(|it| self.open_at(it).is_none());
        let saved = saved.filter_map(|path| Some((self.text(&path, root)?, is_page(&path), path)));
        let open = self.open.values().map(|it| (it.text.clone(), it.is_page, it.path.clone()));
        let includes = |text: &str| text.to_ascii_lowercase().contains("include");
        let mut scenes = Vec::new();
        for (text, is_page, path) in open.chain(saved).filter(|it| includes(&it.0.content)) {
            let parts = parts(&text, is_page).into_iter().filter(|part| includes(&part.scene));
            scenes.extend(parts.map(|part| (path.clone(), part.at_offsets())));
        }
        Ok(scenes)
    }
}

/// Hidden folders, `node_modules` and those that are marked as caches are left out.
fn scenes_and_pages(root: &Path) -> io::Result<Vec<PathBuf>> {
    let (mut found, mut pending, mut seen) = (Vec::new(), VecDeque::from([root.to_owned()]), 0);
    while let Some(folder) = pending.pop_front() {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            seen += 1;
            if seen > MOST_SEARCHED {
                let why = format!("{} has over {MOST_SEARCHED} files to search", root.display());
                return Err(io::Error::other(why + "; open a smaller folder"));
            }
            let (path, name) = (entry.path(), entry.file_name());
            let Ok(kind) = entry.file_type() else { continue };
            if kind.is_dir() {
                let is_hidden = name.as_encoded_bytes().starts_with(b".") || name == "node_modules";
                if !is_hidden && !path.join("CACHEDIR.TAG").exists() {
                    pending.push_back(path);
                }
            } else if kind.is_file()
                && (is_page(&path) || path.extension() == Some("scene".as_ref()))
            {
                found.push(path);
            }
        }
    }
    found.sort();
    Ok(found)
}

/// Finds the URI and the text of each file once.
pub struct Texts<'a> {
    workspace: &'a Workspace,
    known: HashMap<PathBuf, Option<(String, Rc<Text>)>>,
}

impl<'a> Texts<'a> {
    pub fn new(workspace: &'a Workspace) -> Self {
        Self { workspace, known: HashMap::new() }
    }

    /// Of a file that a scene in this document leads to.
    pub fn get(&mut self, path: &Path, from: &OpenDocument) -> Option<(String, Rc<Text>)> {
        if path == from.path {
            return Some((from.uri.clone(), from.text.clone()));
        }
        let workspace = self.workspace;
        let find = || Some((workspace.uri_of(&tidy(path)), workspace.text(path, &from.root)?));
        self.known.entry(path.into()).or_insert_with(find).clone()
    }
}

/// Without `..`, which editors would take for another file. Links stay, as an editor keeps them.
fn tidy(path: &Path) -> PathBuf {
    let plain = scenec::editor::normalized(path);
    if real(&plain) == real(path) { plain } else { real(path) }
}
