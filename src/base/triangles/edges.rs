//! Which triangles meet along each edge.

/// Half-edge `3t + c` runs from corner `c` of triangle `t` to its next corner.
pub struct Edges {
    /// The next half-edge between the same two vertices, whichever way it runs, in a ring.
    around: Vec<u32>,
}

/// The vertices that a half-edge runs from and to.
pub fn ends(triangles: &[[u32; 3]], half: usize) -> [u32; 2] {
    let corners = triangles.as_flattened();
    [corners[half], corners[next_in_triangle(half)]]
}

pub fn next_in_triangle(half: usize) -> usize {
    if half % 3 == 2 { half - 2 } else { half + 1 }
}

/// The corner that a half-edge does not touch.
pub fn far_corner(triangles: &[[u32; 3]], half: usize) -> u32 {
    triangles[half / 3][(half + 2) % 3]
}

impl Edges {
    /// Each ring is in order of far corner, so copies of one triangle are neighbours in it.
    pub fn of(triangles: &[[u32; 3]], vertices: usize) -> Self {
        let halves = triangles.len() * 3;
        let mut starts = vec![0u32; vertices + 1];
        for &[a, b, c] in triangles {
            for low in [a.min(b), b.min(c), c.min(a)] {
                starts[low as usize] += 1;
            }
        }
        for vertex in 1..=vertices {
            starts[vertex] += starts[vertex - 1];
        }
        let mut by_low_end = vec![(0u32, 0u32); halves];
        for half in (0..halves).rev() {
            let [a, b] = ends(triangles, half);
            let start = &mut starts[a.min(b) as usize];
            *start -= 1;
            by_low_end[*start as usize] = (a.max(b), half as u32);
        }
        let mut around = vec![0; halves];
        for range in starts.windows(2) {
            let bucket = &mut by_low_end[range[0] as usize..range[1] as usize];
            bucket.sort_unstable();
            for ring in bucket.chunk_by_mut(|a, b| a.0 == b.0) {
                if ring.len() > 2 {
                    ring.sort_by_key(|&(_, half)| far_corner(triangles, half as usize));
                }
                for (at, &(_, half)) in ring.iter().enumerate() {
                    around[half as usize] = ring.get(at + 1).unwrap_or(&ring[0]).1;
                }
            }
        }
        Self { around }
    }

    /// The other half-edge, where exactly two triangles meet.
    pub fn twin(&self, half: usize) -> Option<usize> {
        let other = self.next_around(half);
        (other != half && self.next_around(other) == half).then_some(other)
    }

    pub fn is_border(&self, half: usize) -> bool {
        self.next_around(half) == half
    }

    pub fn next_around(&self, half: usize) -> usize {
        self.around[half] as usize
    }

    /// Every half-edge on the same edge, starting with this one.
    pub fn ring(&self, half: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(half), move |&at| {
            Some(self.next_around(at)).filter(|&next| next != half)
        })
    }
}
