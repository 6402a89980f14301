//! A scratch folder to run the command in.

use std::ffi::OsStr;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

pub const SCENEC: &str = env!("CARGO_BIN_EXE_scenec");
pub const LINE: &str = "line (0,0,0) (1,2,3)\n";
pub const CIRCLE: &str = "circle (0,0,0) 1\n";
pub const BROKEN: &str = "line (0,0,0) (1,1,1)\n  cirlce (0,0,0) 1\n";

/// What the library makes of the text.
pub fn svg(text: &str) -> String {
    scenec::compile(text).unwrap().svg()
}

pub struct Project(TempDir);

impl Project {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let project = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| project.write(name, text));
        project
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, text: &str) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    #[cfg(unix)]
    pub fn link(&self, name: &str, target: &str) {
        std::os::unix::fs::symlink(target, self.path(name)).unwrap();
    }

    pub fn bytes(&self, name: impl AsRef<Path>) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: impl AsRef<Path>) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    /// The names in a folder, hidden ones too.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn command(&self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Command {
        let mut command = Command::new(SCENEC);
        command.args(args).current_dir(self.0.path());
        command
    }

    /// Runs with arguments that are separated by spaces.
    pub fn run(&self, args: &str) -> Run {
        self.pipe(args, "")
    }

    pub fn pipe(&self, args: &str, stdin: &str) -> Run {
        Run::of(&mut self.command(args.split_whitespace()), stdin)
    }

    /// Runs a shell script in which `$0` is the command.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Run {
        Run::of(Command::new("sh").args(["-c", script, SCENEC]).current_dir(self.0.path()), "")
    }

    /// Starts a command that runs until dropped. It prints to the files `.stdout` and `.stderr`.
    pub fn start(&self, args: &str) -> Running {
        let log = |name| fs::File::create(self.path(name)).unwrap();
        let mut command = self.command(args.split_whitespace());
        Running(command.stdout(log(".stdout")).stderr(log(".stderr")).spawn().unwrap())
    }

    /// Waits until the file's text passes the test.
    #[track_caller]
    pub fn wait_for(&self, name: &str, test: impl Fn(&str) -> bool) -> String {
        let give_up = Instant::now() + Duration::from_secs(60);
        loop {
            match fs::read_to_string(self.path(name)) {
                Ok(text) if test(&text) => return text,
                last => assert!(Instant::now() < give_up, "{name} is still {last:?}"),
            }
            std::thread::sleep(Duration::from_millis(10));
        }
    }
}

pub struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub struct Run {
    pub code: Option<i32>,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command, stdin: &str) -> Self {
        let piped = Stdio::piped;
        let mut child = command.stdin(piped()).stdout(piped()).stderr(piped()).spawn().unwrap();
        _ = child.stdin.take().unwrap().write_all(stdin.as_bytes());
        let output = child.wait_with_output().unwrap();
        let stderr = String::from_utf8_lossy(&output.stderr).into();
        Self { code: output.status.code(), stdout: output.stdout, stderr }
    }

    /// Asserts a silent success.
    #[track_caller]
    pub fn succeeds(self) -> Self {
        assert_eq!((self.code, self.stderr.as_str()), (Some(0), ""));
        self
    }

    #[track_caller]
    pub fn fails(self, code: i32, message: &str) -> Self {
        assert!(self.stderr.contains(message), "no {message:?} in:\n{}", self.stderr);
        assert_eq!(self.code, Some(code), "{}", self.stderr);
        self
    }

    pub fn text(self) -> String {
        String::from_utf8(self.stdout).unwrap()
    }
}
