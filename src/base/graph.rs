//! Cycles in directed graphs.

/// Numbers the strongly connected components of a graph so that no edge leads to a higher number.
/// This is Tarjan's method with its own stack. `edges` must be sorted.
pub fn strong_components(count: usize, edges: &[(u32, u32)]) -> Vec<u32> {
    const UNSET: u32 = u32::MAX;
    let (mut found_at, mut lowest) = (vec![UNSET; count], vec![UNSET; count]);
    let mut components = vec![UNSET; count];
    let (mut open, mut found, mut closed) = (Vec::new(), 0, 0);
    let first_edge = |node: usize| edges.partition_point(|edge| (edge.0 as usize) < node);
    for root in 0..count {
        let mut trail = Vec::from_iter((found_at[root] == UNSET).then(|| (root, first_edge(root))));
        while let Some((node, edge)) = trail.pop() {
            if found_at[node] == UNSET {
                (found_at[node], lowest[node]) = (found, found);
                found += 1;
                open.push(node);
            }
            match edges.get(edge).filter(|edge| edge.0 as usize == node).map(|edge| edge.1 as usize)
            {
                Some(next) if found_at[next] == UNSET => {
                    trail.extend([(node, edge), (next, first_edge(next))]);
                }
                Some(next) => {
                    if components[next] == UNSET {
                        lowest[node] = lowest[node].min(lowest[next]);
                    }
                    trail.push((node, edge + 1));
                }
                None if lowest[node] == found_at[node] => {
                    while components[node] == UNSET
                        && let Some(member) = open.pop()
                    {
                        components[member] = closed;
                    }
                    closed += 1;
                }
                None => {}
            }
        }
    }
    components
}

#[cfg(test)]
mod tests {
    use super::strong_components;

    #[test]
    fn a_cycle_is_one_component_between_what_it_covers_and_what_covers_it() {
        let edges = [(0, 1), (1, 2), (2, 3), (3, 1), (3, 4)];
        assert_eq!(strong_components(6, &edges), [2, 1, 1, 1, 0, 3]);
    }
}
