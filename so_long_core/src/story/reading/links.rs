//! The scenes as a graph.

use std::collections::HashMap;

use fixedbitset::FixedBitSet;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::unionfind::UnionFind;
use petgraph::visit::Dfs;

use super::written::WrittenScene;

/// The graph of a story's links. A node's index is that of its scene in the file.
pub(crate) struct Links {
    graph: DiGraph<(), ()>,
    first_with_tag: HashMap<u64, usize>,
    /// The scenes whose tag a later scene has too.
    repeated: FixedBitSet,
}

impl Links {
    pub(crate) fn new(scenes: &[WrittenScene]) -> Self {
        let mut links = Self {
            graph: DiGraph::default(),
            first_with_tag: HashMap::with_capacity(scenes.len()),
            repeated: FixedBitSet::with_capacity(scenes.len()),
        };
        for (index, scene) in scenes.iter().enumerate() {
            let node = links.graph.add_node(());
            let first = scene
                .tag
                .as_ref()
                .map(|tag| *links.first_with_tag.entry(tag.value).or_insert(index));
            // A link to a repeated tag may mean either scene.
            if let Some(first) = first.filter(|&first| first != index) {
                links.graph.add_edge(NodeIndex::new(first), node, ());
                links.repeated.insert(first);
            }
        }
        for (index, scene) in scenes.iter().enumerate() {
            for tag in scene.targets().flatten() {
                links
                    .scene(tag.value)
                    .map(|to| links.graph.add_edge(NodeIndex::new(index), NodeIndex::new(to), ()));
            }
        }
        links
    }

    pub(crate) fn scene(&self, tag: u64) -> Option<usize> {
        self.first_with_tag.get(&tag).copied()
    }

    pub(crate) fn reached_from(&self, start: usize) -> FixedBitSet {
        let mut search = Dfs::new(&self.graph, NodeIndex::new(start));
        while search.next(&self.graph).is_some() {}
        search.discovered
    }

    pub(crate) fn is_repeated(&self, scene: usize) -> bool {
        self.repeated[scene]
    }

    pub(crate) fn targets(&self, scene: usize) -> impl Iterator<Item = usize> {
        self.graph.neighbors(NodeIndex::new(scene)).map(NodeIndex::index)
    }

    /// Splits `scenes` into the groups that links join.
    pub(crate) fn groups(&self, scenes: &FixedBitSet) -> Vec<Vec<usize>> {
        let mut sets = UnionFind::new(self.graph.node_count());
        let edges = self
            .graph
            .raw_edges()
            .iter()
            .map(|edge| (edge.source().index(), edge.target().index()));
        for (from, to) in edges.filter(|&(from, to)| scenes[from] && scenes[to]) {
            sets.union(from, to);
        }
        let mut members: Vec<usize> = scenes.ones().collect();
        members.sort_by_cached_key(|&scene| sets.find(scene));
        members.chunk_by(|&a, &b| sets.equiv(a, b)).map(<[usize]>::to_vec).collect()
    }
}
