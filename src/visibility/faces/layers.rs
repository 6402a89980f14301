//! The order in which translucent sheets are painted.
//!
//! Sheets are painted whole, back to front, wherever such an order exists. Those that pass through or
//! wrap round one another form a cycle and share a level. Only they are cut up, by how many of that
//! level's faces lie in front of each fragment.
//!
//! That would cut a crowd to confetti, so its sheets get levels of their own, by their mean depth. For
//! very many of one colour and opacity, that is enough: in any order, they differ only by a trace of
//! their shading. Otherwise, a fragment with a higher level behind it is put off until just after that
//! level. Only those fragments are cut by how many faces lie in front, and few are left to count.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::carve::{Carver, Effect, Rule};
use super::census::Census;
use super::fragments::{Fragment, Fragments};
use crate::base::Fault;
use crate::base::geometry::{Vec2, convex};
use crate::base::graph::strong_components;
use crate::model::Look;
use crate::visibility::budget::Budget;
use crate::visibility::projected::{Face, Projected, Role, Sheet};

/// A cycle of more sheets than this is a crowd. With more than this in all crowds, none need be exact.
const CROWD: usize = 20;
const THRONG: usize = 100;

/// A place in the painting order, after all opaque fills.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Layer {
    level: u32,
    depth: Reverse<u32>,
}

impl Layer {
    pub const TOP: Self = Self { level: u32::MAX, depth: Reverse(0) };

    pub fn new(level: u32, depth: u32) -> Self {
        Self { level, depth: Reverse(depth) }
    }

    fn deeper(self) -> Self {
        Self::new(self.level, self.depth.0 + 1)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Crowd {
    /// Its sheets are painted whole, though some are partly in front of later ones.
    Approximate,
    /// The fragments that would be out of order are put off.
    Exact,
}

pub struct Layers {
    /// For each sheet, an even number that is greater than that of any sheet behind it, unless they are
    /// in one cycle or crowd. The odd levels are for fragments that are put off.
    pub levels: Vec<u32>,
    /// For each sheet, whether it is in a cycle.
    cyclic: Vec<bool>,
    pub crowd: Option<Crowd>,
}

/// Collects which sheets lie in front of which.
struct Overlaps<'a> {
    projected: &'a Projected<'a>,
    behind: u32,
    pairs: FxHashSet<(u32, u32)>,
}

impl Rule for Overlaps<'_> {
    const EFFECT: Effect = Effect::Nothing;

    fn applies_to(&self, cover: &Face) -> bool {
        !self.pairs.contains(&(cover.sheet, self.behind)) && self.projected.is_filled(cover)
    }

    fn notice(&mut self, cover: &Face) {
        self.pairs.insert((cover.sheet, self.behind));
    }
}

struct WithinLevel<'a> {
    levels: &'a [u32],
    level: u32,
    /// The sheets that are still to be counted, if not all are.
    sheets: Option<&'a [u32]>,
}

impl Rule for WithinLevel<'_> {
    const EFFECT: Effect = Effect::Move;

    fn applies_to(&self, cover: &Face) -> bool {
        self.levels[cover.sheet as usize] == self.level
            && self.sheets.is_none_or(|sheets| sheets.contains(&cover.sheet))
    }

    fn moves(&self, _: &Face, from: Layer) -> Option<Layer> {
        Some(from.deeper())
    }
}

/// Puts off what would be painted no later than a face behind it.
struct PutOff<'a> {
    projected: &'a Projected<'a>,
    levels: &'a [u32],
    level: u32,
}

impl Rule for PutOff<'_> {
    const EFFECT: Effect = Effect::Move;
    const LOOKS_BEHIND: bool = true;

    fn applies_to(&self, behind: &Face) -> bool {
        self.levels[behind.sheet as usize] >= self.level && self.projected.is_filled(behind)
    }

    fn moves(&self, behind: &Face, from: Layer) -> Option<Layer> {
        let delay = self.levels[behind.sheet as usize] + 1 - self.level;
        (delay > from.level).then(|| Layer::new(delay, 0))
    }
}

/// Counts, over each fragment that is put off, the faces that it puts off to the same level.
struct AmongPutOff<'a> {
    own: PutOff<'a>,
    longest_delay: u32,
}

impl AmongPutOff<'_> {
    fn is_overtaken(&self, cover: &Face, delay: u32) -> bool {
        delay > 0 && self.own.levels[cover.sheet as usize] < self.own.level + delay
    }
}

impl Rule for AmongPutOff<'_> {
    const EFFECT: Effect = Effect::Move;

    fn applies_to(&self, cover: &Face) -> bool {
        self.is_overtaken(cover, self.longest_delay) && self.own.projected.is_filled(cover)
    }

    fn moves(&self, cover: &Face, from: Layer) -> Option<Layer> {
        self.is_overtaken(cover, from.level).then(|| from.deeper())
    }
}

impl Layers {
    pub fn order(
        projected: &Projected,
        fragments: &Fragments,
        budget: &Budget,
    ) -> Result<Self, Fault> {
        if projected.translucent.root().is_none() {
            let levels = vec![0; projected.sheets.len()];
            return Ok(Self { levels, cyclic: Vec::new(), crowd: None });
        }
        let runs = projected.map_runs_of_faces(budget, |faces, budget| {
            let mut carver = Carver::new(projected, budget);
            let mut overlaps = Overlaps { projected, behind: 0, pairs: FxHashSet::default() };
            for id in faces {
                if projected.sheet(projected.face(id)).role == Role::Translucent {
                    overlaps.behind = projected.face(id).sheet;
                    carver.start(id, fragments.of_face(id));
                    carver.carve(&projected.translucent, &mut overlaps)?;
                }
            }
            carver.finish().map(|()| overlaps.pairs)
        })?;
        let mut pairs: Vec<_> = runs.into_iter().flatten().collect();
        let leaders = leaders(projected);
        let leader = |sheet: u32| leaders[sheet as usize];
        pairs.iter_mut().for_each(|pair| *pair = (leader(pair.0), leader(pair.1)));
        pairs.sort_unstable();
        pairs.dedup();

        let mut components = strong_components(leaders.len(), &pairs);
        let crowd = order_crowds(projected, &leaders, &components, &mut pairs);
        if crowd.is_some() {
            components = strong_components(leaders.len(), &pairs);
        }
        let component = |sheet: u32| components[sheet as usize] as usize;
        let (mut levels, mut cyclic) = (vec![0; leaders.len()], vec![false; leaders.len()]);
        pairs.sort_by_key(|&(front, _)| component(front));
        for (front, behind) in pairs.into_iter().map(|pair| (component(pair.0), component(pair.1)))
        {
            match front == behind {
                true => cyclic[front] = true,
                false => levels[front] = levels[front].max(levels[behind] + 2),
            }
        }
        Ok(Self {
            levels: leaders.iter().map(|&sheet| levels[component(sheet)]).collect(),
            cyclic: leaders.iter().map(|&sheet| cyclic[component(sheet)]).collect(),
            crowd,
        })
    }

    /// When a fragment of a translucent face is painted.
    pub fn of(&self, face: &Face, fragment: &Fragment) -> Layer {
        Layer { level: self.levels[face.sheet as usize] + fragment.layer.level, ..fragment.layer }
    }

    /// Cuts the fragments of the sheets that have no one place in the order, and gives each its own.
    pub fn separate(
        &self,
        projected: &Projected,
        fragments: &Fragments,
        budget: &Budget,
    ) -> Result<Option<Fragments>, Fault> {
        let is_exact = self.crowd == Some(Crowd::Exact);
        if !is_exact && !self.cyclic.contains(&true) {
            return Ok(None);
        }
        Fragments::carved(projected, budget, |carver, (), id| {
            let sheet = projected.face(id).sheet as usize;
            carver.start(id, fragments.of_face(id));
            let (glass, levels, level) = (&projected.translucent, &self.levels, self.levels[sheet]);
            if is_exact && projected.sheets[sheet].role == Role::Translucent {
                let mut own = PutOff { projected, levels, level };
                carver.carve(glass, &mut own)?;
                let delays = carver.remainders().map(|(_, layer)| layer.level);
                if let Some(longest_delay @ 1..) = delays.max() {
                    carver.carve(glass, &mut AmongPutOff { own, longest_delay })?;
                }
            } else if self.cyclic[sheet] && carver.remainders().next().is_some() {
                let all = WithinLevel { levels, level, sheets: None };
                let left =
                    Census::over(id, projected, |cover| all.applies_to(cover)).map(|census| {
                        carver.move_to(Layer::new(0, census.even_depth()), census.steps);
                        census.uneven_sheets()
                    });
                if left.as_ref().is_none_or(|sheets| !sheets.is_empty()) {
                    carver.carve(glass, &mut WithinLevel { sheets: left.as_deref(), ..all })?;
                }
            }
            Ok(())
        })
        .map(Some)
    }
}

/// Turns the pairs within each crowd so that the nearer on average is in front, which breaks its cycles.
fn order_crowds(
    projected: &Projected,
    leaders: &[u32],
    components: &[u32],
    pairs: &mut Vec<(u32, u32)>,
) -> Option<Crowd> {
    let component = |sheet: u32| components[leaders[sheet as usize] as usize] as usize;
    // For each component: how many sheets it has, the look of the first, and whether all are like it.
    let mut cycles = vec![(0, None, true); leaders.len()];
    for (id, sheet) in (0..).zip(&projected.sheets) {
        let (look, (count, first, is_alike)) =
            (projected.model.look(sheet.part), &mut cycles[component(id)]);
        let first: &Look = first.get_or_insert(look);
        *count += usize::from(leaders[id as usize] == id);
        *is_alike &= look.blends_in_any_order(first);
    }
    // Shapes that are strewn about make a few small crowds beside the great one.
    let crowded: usize = cycles.iter().map(|cycle| cycle.0).filter(|&count| count > CROWD).sum();
    let crowd = |&(count, _, is_alike): &(usize, _, bool)| {
        (count > CROWD).then_some(if is_alike && crowded > THRONG {
            Crowd::Approximate
        } else {
            Crowd::Exact
        })
    };
    let strictest = cycles.iter().filter_map(crowd).max()?;
    let depths = mean_nearness(projected, leaders);
    for (front, behind) in pairs.iter_mut() {
        if component(*front) == component(*behind)
            && crowd(&cycles[component(*front)]).is_some()
            && (depths[*front as usize], *front) < (depths[*behind as usize], *behind)
        {
            std::mem::swap(front, behind);
        }
    }
    pairs.sort_unstable();
    pairs.dedup();
    Some(strictest)
}

/// For each leader, that of its sheets over the area that they have on screen.
fn mean_nearness(projected: &Projected, leaders: &[u32]) -> Vec<f64> {
    /// A hemisphere's mean height, as a share of its radius.
    const BULGE: f64 = 2.0 / 3.0;
    let mut sums = vec![(0.0, f64::MIN_POSITIVE); leaders.len()];
    for face in &projected.faces {
        let corners = projected.corners(face);
        let middle = corners.iter().sum::<Vec2>() / corners.len() as f64;
        let bulge = projected
            .ball(face)
            .map_or(0.0, |(ball, is_far)| ball.shape.depth() * if is_far { -BULGE } else { BULGE });
        let (area, sum) = (convex::area(corners), &mut sums[leaders[face.sheet as usize] as usize]);
        *sum = (sum.0 + area * (face.nearness.at(middle) + bulge), sum.1 + area);
    }
    sums.into_iter().map(|(moment, area)| moment / area).collect()
}

/// For each sheet, the first of those that it must share a level with. Sheets on one side of a body
/// that meet with no stroke between them would show a seam if they were painted apart.
fn leaders(projected: &Projected) -> Vec<u32> {
    let mut firsts = FxHashMap::default();
    let leader = |(id, sheet): (u32, &Sheet)| {
        let is_bare =
            projected.has_bare_joins(sheet) || !projected.model.look(sheet.part).has_solid_edges();
        match sheet.role == Role::Translucent && is_bare {
            true => *firsts.entry((sheet.body, sheet.faces_viewer)).or_insert(id),
            false => id,
        }
    };
    (0..).zip(&projected.sheets).map(leader).collect()
}
