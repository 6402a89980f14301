//! Joins pieces of line, end to end, into chains.

use super::parallel;

/// One end of a piece: twice the piece's number, plus one for its last point.
pub type End = u32;

const LOOSE: End = End::MAX;
/// Where more ends than this meet, only the next few are compared, to keep the work linear.
const RIVALS: usize = 8;

/// Chains of pieces, each piece given by the end at which the chain enters it.
pub struct Chains {
    entries: Vec<End>,
    starts: Vec<usize>,
}

impl Chains {
    /// Ends meet where their `joints` are equal. Of several, the pair with the highest `affinity`
    /// is joined first, and a pair with none never is.
    pub fn link<K: Ord + Copy + Send>(
        joints: impl Iterator<Item = [K; 2]>,
        affinity: impl Fn(End, End) -> Option<f64>,
    ) -> Self {
        let mut ends: Vec<(K, End)> = joints.flatten().zip(0..).collect();
        parallel::sort(&mut ends);
        let mut partners = vec![LOOSE; ends.len()];
        let mut pairs = Vec::new();
        for meeting in ends.chunk_by(|a, b| a.0 == b.0) {
            for (index, &(_, a)) in meeting.iter().enumerate() {
                let others = meeting[index + 1..].iter().take(RIVALS).filter(|(_, b)| a ^ b != 1);
                pairs.extend(others.filter_map(|&(_, b)| Some((affinity(a, b)?, a, b))));
            }
            pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
            for (_, a, b) in pairs.drain(..) {
                if partners[a as usize] == LOOSE && partners[b as usize] == LOOSE {
                    (partners[a as usize], partners[b as usize]) = (b, a);
                }
            }
        }

        let mut chains = Self { entries: Vec::new(), starts: vec![0] };
        let mut used = vec![false; partners.len() / 2];
        let all = 0..partners.len() as End;
        let loose = all.clone().filter(|&end| partners[end as usize] == LOOSE);
        for mut entry in loose.chain(all) {
            while entry != LOOSE && !std::mem::replace(&mut used[entry as usize / 2], true) {
                chains.entries.push(entry);
                entry = partners[entry as usize ^ 1];
            }
            if chains.starts.last() != Some(&chains.entries.len()) {
                chains.starts.push(chains.entries.len());
            }
        }
        chains
    }

    /// An end at each point that a chain passes through, from its first to its last.
    pub fn joints(chain: &[End]) -> impl Iterator<Item = End> {
        chain.iter().take(1).copied().chain(chain.iter().map(|entry| entry ^ 1))
    }

    pub fn iter(&self) -> impl Iterator<Item = &[End]> {
        self.starts.windows(2).map(|run| &self.entries[run[0]..run[1]])
    }
}
