//! Runs jobs. All are rendered before any is written, since only then is every input known.

use std::sync::atomic::{AtomicUsize, Ordering};

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use scenec::{Figure, Format, Rendering};

use super::args::SceneArgs;
use super::compile::{compile, contain_panic};
use super::plan::{Claims, Job, Output};
use super::report::{Failure, MessageFormat};
use super::stamp::Stamps;
use super::target::Target;
use super::write::{IfUnchanged, Staged};

/// Rendered outputs wait in memory, where an interrupted run leaves no litter, up to this many
/// bytes. The rest wait in temporary files.
const BYTES_HELD: usize = 256 << 20;

/// How a job went.
pub struct Outcome {
    pub job: Job,
    /// The scene and every file that it asked for.
    pub read: Stamps,
    /// Its outputs, with frames numbered.
    pub targets: Vec<Target>,
    /// Whether any output changed.
    pub result: Result<bool, Failure>,
}

/// Gives the outcomes in the jobs' order. `claims` gains all that they read and wrote.
pub fn run(
    jobs: Vec<Job>,
    args: &SceneArgs,
    rendering: Rendering,
    claims: &mut Claims,
) -> Vec<Outcome> {
    let renderer = Renderer { rendering, bytes: AtomicUsize::new(0) };
    let progress = progress_bar(jobs.len(), args.message_format);
    let rendered = map(jobs, |job| {
        let (compiled, read) = compile(&job.input, args);
        let figure = compiled.map(|compiled| compiled.figure);
        let warnings = figure.as_ref().map_or(Vec::new(), |figure| figure.warnings().to_vec());
        let outputs = figure
            .and_then(|figure| contain_panic(job.input.path(), || renderer.render(&figure, &job)));
        progress.as_ref().inspect(|bar| bar.inc(1));
        ((job, read, outputs), warnings)
    });
    progress.as_ref().inspect(|bar| bar.finish_and_clear());
    let (rendered, warnings): (Vec<_>, Vec<_>) = rendered.into_iter().unzip();
    warnings.iter().flatten().for_each(|warning| args.message_format.warn(warning));

    for (job, read, _) in &rendered {
        claims.protect_input(&job.input);
        claims.protect(read);
    }
    let claimed = rendered.into_iter().map(|(job, read, outputs)| {
        let outputs = outputs.and_then(|outputs| {
            outputs.iter().try_for_each(|it| claims.claim(&it.target, job.input.path()))?;
            Ok(outputs)
        });
        (job, read, outputs)
    });
    map(claimed.collect(), |(job, read, outputs)| {
        let targets = match &outputs {
            Ok(outputs) => outputs.iter().map(|it| it.target.clone()).collect(),
            Err(_) => job.outputs.iter().map(|it| it.target.clone()).collect(),
        };
        let result = outputs.and_then(|outputs| write_together(outputs, job.if_unchanged));
        Outcome { job, read, targets, result }
    })
}

/// Keeps the order, and starts no threads for a single item.
fn map<T: Send, R: Send>(items: Vec<T>, work: impl Fn(T) -> R + Sync + Send) -> Vec<R> {
    if items.len() > 1 {
        items.into_par_iter().map(work).collect()
    } else {
        items.into_iter().map(work).collect()
    }
}

/// It draws itself only on a terminal.
fn progress_bar(count: usize, messages: MessageFormat) -> Option<ProgressBar> {
    (count > 1 && messages == MessageFormat::Human).then(|| {
        let style = ProgressStyle::with_template("Compiling [{bar:30}] {pos}/{len}")
            .expect("the template is well formed");
        ProgressBar::new(count as u64).with_style(style.progress_chars("=> "))
    })
}

struct Renderer {
    rendering: Rendering,
    /// How much has been rendered so far.
    bytes: AtomicUsize,
}

struct Rendered {
    target: Target,
    content: Content,
}

enum Content {
    Held(Vec<u8>),
    Staged(Staged),
}

impl Renderer {
    fn render(&self, figure: &Figure, job: &Job) -> Result<Vec<Rendered>, Failure> {
        let keep = |target, bytes| self.keep(target, bytes, job.if_unchanged);
        let mut rendered = Vec::new();
        for &Output { ref target, format, numbered } in &job.outputs {
            let inline = self.rendering.inline && format == Format::Svg;
            let rendering = Rendering { inline, ..self.rendering };
            if !numbered {
                rendered.push(keep(target.clone(), figure.render(format, &rendering)?)?);
                continue;
            }
            let count = figure.frame_count();
            let frames = map((0..count).collect(), |frame| {
                let bytes = figure.render_frame(frame, format, &rendering)?;
                keep(target.numbered(frame, count), bytes)
            });
            rendered.extend(frames.into_iter().collect::<Result<Vec<_>, _>>()?);
        }
        Ok(rendered)
    }

    fn keep(
        &self,
        target: Target,
        bytes: Vec<u8>,
        if_unchanged: IfUnchanged,
    ) -> Result<Rendered, Failure> {
        let content = if self.bytes.fetch_add(bytes.len(), Ordering::Relaxed) < BYTES_HELD {
            Content::Held(bytes)
        } else {
            Content::Staged(target.stage(&bytes, if_unchanged)?)
        };
        Ok(Rendered { target, content })
    }
}

/// Replaces no output until all of them are ready.
fn write_together(outputs: Vec<Rendered>, if_unchanged: IfUnchanged) -> Result<bool, Failure> {
    let stage = |Rendered { target, content }| match content {
        Content::Held(bytes) => Ok((target.stage(&bytes, if_unchanged)?, target)),
        Content::Staged(staged) => Ok((staged, target)),
    };
    let mut staged = outputs.into_iter().map(stage).collect::<Result<Vec<_>, Failure>>()?;
    // Streams go first, as they can still fail and a rename hardly can.
    staged.sort_by_key(|(staged, _)| matches!(staged, Staged::Replacement { .. }));
    staged.into_iter().try_fold(false, |changed, (staged, target)| {
        Ok(changed | staged.commit().map_err(|error| target.failure(error))?)
    })
}
