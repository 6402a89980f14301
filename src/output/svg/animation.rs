//! A looping animation in CSS alone.
//!
//! What every frame has in the same order is written once, and slid about if it moves. The rest is
//! in a group for each frame, shown in turn. Without the style sheet, only the first frame shows.

use std::fmt::Write;

use rustc_hash::FxHashMap;
use svg::Node;
use svg::node::element::Element;

use super::data::decimal;
use super::piece::{Content, Form, Piece};
use super::style::{SCOPE, Style};
use super::tree;

/// Sharing a piece splits every frame's group in two, and moving it takes a keyframe for each. Each
/// costs about this many bytes a frame.
const OVERHEAD: usize = 50;

/// The class of the last element. A page is styled as it arrives, and an animation starts when its
/// element is first styled, so they all wait for this one in order to keep time with each other.
const END: char = 'e';

pub fn append(parent: &mut Element, frames: Vec<Vec<Piece>>, fps: f64, style: &mut Style) {
    let count = frames.len();
    let shared = shared_pieces(&frames);
    let mut reel = Reel { parent, style, count, fps, sliders: 0 };
    reel.add_frame_rules();

    let mut frames: Vec<_> = frames.into_iter().map(|pieces| pieces.into_iter()).collect();
    let mut taken = vec![0; count];
    let mut still = Vec::new();
    for places in shared {
        let mut copies = Vec::with_capacity(count);
        for (frame, (pieces, &place)) in frames.iter_mut().zip(&places).enumerate() {
            if place > taken[frame] {
                reel.add_still(&mut still);
                reel.add_frame(frame, pieces.take(place - taken[frame]).collect());
            }
            copies.extend(pieces.next());
            taken[frame] = place + 1;
        }
        if copies.iter().all(|copy| copy.start == copies[0].start) {
            still.push(copies.swap_remove(0));
        } else {
            reel.add_still(&mut still);
            reel.add_slider(copies);
        }
    }
    reel.add_still(&mut still);
    for (frame, pieces) in frames.into_iter().enumerate().filter(|(_, rest)| rest.len() > 0) {
        reel.add_frame(frame, pieces.collect());
    }
    let mut end = Element::new("g");
    end.assign("class", style.class(END));
    parent.append(end);
}

/// For each piece worth writing once, its index in every frame. They come in the same order in all.
fn shared_pieces(frames: &[Vec<Piece>]) -> Vec<Vec<usize>> {
    let indexes: Vec<_> = frames.iter().map(|pieces| places_by_form(pieces)).collect();
    let mut shared = Vec::new();
    let mut next = vec![0; frames.len()];
    for (first_place, piece) in frames[0].iter().enumerate() {
        let later = indexes.iter().zip(&next).skip(1).map(|(index, &next)| {
            let places = index.get(&piece.form)?;
            places.get(places.partition_point(|&place| place < next)).copied()
        });
        let places: Option<Vec<_>> = [Some(first_place)].into_iter().chain(later).collect();
        let Some(places) = places else { continue };
        let copies = || frames.iter().zip(&places);
        let moves = copies().any(|(pieces, &place)| pieces[place].start != piece.start);
        let splits = places != next && copies().any(|(pieces, &place)| place + 1 < pieces.len());
        if length(&piece.form) >= OVERHEAD * (usize::from(moves) + usize::from(splits)) {
            next = places.iter().map(|place| place + 1).collect();
            shared.push(places);
        }
    }
    shared
}

fn places_by_form(pieces: &[Piece]) -> FxHashMap<&Form, Vec<usize>> {
    let mut places: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for (place, piece) in pieces.iter().enumerate() {
        places.entry(&piece.form).or_default().push(place);
    }
    places
}

/// Roughly the bytes that a piece takes.
fn length(form: &Form) -> usize {
    let content = match &form.content {
        Content::Path(text) | Content::Text(text) => text.len(),
        Content::Layer(parts) => parts.iter().map(|(_, part)| length(part)).sum(),
    };
    content + 16 * (1 + form.attributes.len())
}

struct Reel<'a> {
    parent: &'a mut Element,
    style: &'a mut Style,
    count: usize,
    fps: f64,
    sliders: usize,
}

impl Reel<'_> {
    /// Each frame runs the same cycle, started so long ago that its turn comes at the right time.
    fn add_frame_rules(&mut self) {
        let Self { count, fps, .. } = *self;
        let (frame, timing, turn) = (self.selector("f"), self.timing(), self.percent(1));
        let _ = write!(
            self.style.motion_rules,
            "{frame}{{animation:{SCOPE} {timing};\
             animation-delay:calc((var(--n) - {count})*1s/{fps})}}\
             @keyframes {SCOPE}{{0%{{visibility:inherit}}{turn}%,to{{visibility:hidden}}}}"
        );
    }

    fn add_still(&mut self, pieces: &mut Vec<Piece>) {
        tree::append(self.parent, std::mem::take(pieces), self.style);
    }

    fn add_frame(&mut self, frame: usize, pieces: Vec<Piece>) {
        let mut group = Element::new("g");
        group.assign("class", self.style.class('f'));
        group.assign("style", format!("--n:{frame}"));
        if frame > 0 {
            group.assign("visibility", "hidden");
        }
        tree::append(&mut group, pieces, self.style);
        self.parent.append(group);
    }

    /// Writes the first copy, with keyframes that move it to where each of the others is.
    fn add_slider(&mut self, mut copies: Vec<Piece>) {
        let name = format!("m{}", self.sliders);
        self.sliders += 1;
        let (slider, timing) = (self.selector(&name), self.timing());
        let mut rules =
            format!("{slider}{{animation:{SCOPE}{name} {timing}}}@keyframes {SCOPE}{name}{{");
        for (frame, pair) in (1..).zip(copies.windows(2)).filter(|(_, p)| p[0].start != p[1].start)
        {
            let [x, y] = [0, 1].map(|axis| decimal(pair[1].start[axis] - copies[0].start[axis], 2));
            let _ = write!(rules, "{}%{{translate:{x}px {y}px}}", self.percent(frame));
        }
        self.style.motion_rules += &(rules + "}");

        let mut group = Element::new("g");
        group.assign("class", self.style.class(name));
        tree::append(&mut group, vec![copies.swap_remove(0)], self.style);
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
