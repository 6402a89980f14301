//! A looping animation in CSS alone.
//!
//! What every frame has in the same order is written once, and slid about if it moves. The rest is
//! in a group for each frame, shown in turn. Without the style sheet, only the first frame shows.

use std::fmt::Write;

use rustc_hash::FxHashMap;
use svg::Node;
use svg::node::element::Element;

use super::data::{Point, decimal};
use super::graphic::{Appearance, Content, Graphic};
use super::style::{SCOPE, Style};
use super::tree;

/// Sharing a graphic splits every frame's group in two, and moving it takes a keyframe for each. Each
/// costs about this many bytes a frame.
const OVERHEAD: usize = 50;

/// The class of the last element. A page is styled as it arrives, and an animation starts when its
/// element is first styled, so they all wait for this one in order to keep time with each other.
const END: char = 'e';

pub fn append(parent: &mut Element, mut frames: Vec<Vec<Graphic>>, fps: f64, style: &mut Style) {
    let count = frames.len();
    let labels = take_recurring_labels(&mut frames);
    let shared = shared_pieces(&frames);
    let mut reel = Reel { parent, style, count, fps, sliders: 0, still: Vec::new() };
    reel.add_frame_rules();

    let mut frames: Vec<_> = frames.into_iter().map(|graphics| graphics.into_iter()).collect();
    let mut taken = vec![0; count];
    for places in shared {
        let mut copies = Vec::with_capacity(count);
        for (frame, (graphics, &place)) in frames.iter_mut().zip(&places).enumerate() {
            reel.add_frame(frame, graphics.take(place - taken[frame]).collect());
            copies.extend(graphics.next());
            taken[frame] = place + 1;
        }
        let starts: Vec<_> = copies.iter().map(|copy| Some(copy.start)).collect();
        reel.add_shared(copies.swap_remove(0).appearance, &starts);
    }
    for (frame, graphics) in frames.into_iter().enumerate() {
        reel.add_frame(frame, graphics.collect());
    }
    for (appearance, starts) in labels {
        reel.add_shared(appearance, &starts);
    }
    reel.flush_still();

    let mut end = Element::new("g");
    end.assign("class", style.class(END));
    parent.append(end);
}

/// Removes the labels that are in more than one frame, and gives each with its start in every
/// frame. Labels go on top of everything, so their order need not be kept.
fn take_recurring_labels(frames: &mut [Vec<Graphic>]) -> Vec<(Appearance, Vec<Option<Point>>)> {
    let count = frames.len();
    let mut tracks: Vec<(Appearance, Vec<(usize, Point)>)> = Vec::new();
    // Labels alike, as tick labels may be, have a track each.
    let mut tracks_of: FxHashMap<Appearance, Vec<usize>> = FxHashMap::default();
    for (frame, graphics) in frames.iter_mut().enumerate() {
        let mut used: FxHashMap<usize, usize> = FxHashMap::default();
        for Graphic { start, appearance } in
            graphics.extract_if(.., |graphic| graphic.appearance.title.is_some())
        {
            let alike = tracks_of.entry(appearance.clone()).or_default();
            let nth = used.entry(*alike.first().unwrap_or(&tracks.len())).or_default();
            if *nth == alike.len() {
                alike.push(tracks.len());
                tracks.push((appearance, Vec::new()));
            }
            tracks[alike[*nth]].1.push((frame, start));
            *nth += 1;
        }
    }
    let mut recurring = Vec::new();
    for (appearance, stops) in tracks {
        if let [(frame, start)] = stops[..] {
            frames[frame].push(Graphic { start, appearance });
        } else {
            let mut starts = vec![None; count];
            stops.into_iter().for_each(|(frame, start)| starts[frame] = Some(start));
            recurring.push((appearance, starts));
        }
    }
    recurring
}

/// For each graphic worth writing once, its index in every frame. They come in the same order in all.
fn shared_pieces(frames: &[Vec<Graphic>]) -> Vec<Vec<usize>> {
    let indexes: Vec<_> = frames.iter().map(|graphics| places_by_form(graphics)).collect();
    let mut shared = Vec::new();
    let mut next = vec![0; frames.len()];
    for (first_place, graphic) in frames[0].iter().enumerate() {
        let later = indexes.iter().zip(&next).skip(1).map(|(index, &next)| {
            let places = index.get(&graphic.appearance)?;
            places.get(places.partition_point(|&place| place < next)).copied()
        });
        let places: Option<Vec<_>> = [Some(first_place)].into_iter().chain(later).collect();
        let Some(places) = places else { continue };
        let copies = || frames.iter().zip(&places);
        let moves = copies().any(|(graphics, &place)| graphics[place].start != graphic.start);
        let splits =
            places != next && copies().any(|(graphics, &place)| place + 1 < graphics.len());
        if length(&graphic.appearance) >= OVERHEAD * (usize::from(moves) + usize::from(splits)) {
            next = places.iter().map(|place| place + 1).collect();
            shared.push(places);
        }
    }
    shared
}

fn places_by_form(graphics: &[Graphic]) -> FxHashMap<&Appearance, Vec<usize>> {
    let mut places: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for (place, graphic) in graphics.iter().enumerate() {
        places.entry(&graphic.appearance).or_default().push(place);
    }
    places
}

/// Roughly the bytes that a graphic takes.
fn length(appearance: &Appearance) -> usize {
    let content = match &appearance.content {
        Content::Path(text) | Content::Text(text) => text.len(),
        Content::Layer(parts) => parts.iter().map(|(_, part)| length(part)).sum(),
    };
    content + 16 * (1 + appearance.attributes.len())
}

/// The keyframes change `visibility`, which Inkscape ignores, so `display` hides the group as well
/// until the rule that animates it applies.
fn hide(group: &mut Element) {
    group.assign("visibility", "hidden");
    group.assign("display", "none");
}

struct Reel<'a> {
    parent: &'a mut Element,
    style: &'a mut Style,
    count: usize,
    fps: f64,
    sliders: usize,
    /// Graphics that never move, gathered so that they can share attributes.
    still: Vec<Graphic>,
}

impl Reel<'_> {
    /// Each frame runs the same cycle, started so long ago that its turn comes at the right time.
    fn add_frame_rules(&mut self) {
        let Self { count, fps, .. } = *self;
        let (frame, timing, turn) = (self.selector("f"), self.timing(), self.percent(1));
        let _ = write!(
            self.style.motion_rules,
            "{frame}{{display:inline;animation:{SCOPE} {timing};\
             animation-delay:calc((var(--n) - {count})*1s/{fps})}}\
             @keyframes {SCOPE}{{0%{{visibility:inherit}}{turn}%,to{{visibility:hidden}}}}"
        );
    }

    fn add_shared(&mut self, appearance: Appearance, starts: &[Option<Point>]) {
        match starts[0] {
            Some(start) if starts.iter().all(|other| *other == Some(start)) => {
                self.still.push(Graphic { start, appearance });
            }
            _ => {
                self.flush_still();
                self.add_slider(appearance, starts);
            }
        }
    }

    fn flush_still(&mut self) {
        tree::append(self.parent, std::mem::take(&mut self.still), self.style);
    }

    fn add_frame(&mut self, frame: usize, graphics: Vec<Graphic>) {
        if graphics.is_empty() {
            return;
        }
        self.flush_still();
        let mut group = Element::new("g");
        group.assign("class", self.style.class('f'));
        group.assign("style", format!("--n:{frame}"));
        if frame > 0 {
            hide(&mut group);
        }
        tree::append(&mut group, graphics, self.style);
        self.parent.append(group);
    }

    /// Writes a appearance once, with keyframes that move it to its place in each frame, or hide it.
    fn add_slider(&mut self, appearance: Appearance, starts: &[Option<Point>]) {
        let Some(&home) = starts.iter().flatten().next() else { return };
        let name = format!("m{}", self.sliders);
        self.sliders += 1;
        let (slider, timing) = (self.selector(&name), self.timing());
        let mut rules = format!("{slider}{{display:inline;animation:{SCOPE}{name} {timing}}}");
        rules += &format!("@keyframes {SCOPE}{name}{{");
        for (frame, pair) in (1..).zip(starts.windows(2)).filter(|(_, pair)| pair[0] != pair[1]) {
            let change = pair[1].map_or("visibility:hidden".into(), |start| {
                let [x, y] = [0, 1].map(|axis| decimal(start[axis] - home[axis], 2));
                let shown = if pair[0].is_none() { ";visibility:inherit" } else { "" };
                format!("translate:{x}px {y}px{shown}")
            });
            let _ = write!(rules, "{}%{{{change}}}", self.percent(frame));
        }
        self.style.motion_rules += &(rules + "}");

        let mut group = Element::new("g");
        group.assign("class", self.style.class(name));
        if starts[0].is_none() {
            hide(&mut group);
        }
        tree::append(&mut group, vec![Graphic { start: home, appearance }], self.style);
        self.parent.append(group);
    }

    fn selector(&self, class: &str) -> String {
        format!(".{SCOPE}:has(.{}) .{}", self.style.class(END), self.style.class(class))
    }

    fn timing(&self) -> String {
        format!("calc({}s/{}) step-end infinite", self.count, self.fps)
    }

    /// When a frame starts, rounded up: an instant of two frames is not seen, but one of none is.
    fn percent(&self, frame: usize) -> String {
        decimal((frame as u64 * 1_000_000).div_ceil(self.count as u64) as i64, 4)
    }
}
