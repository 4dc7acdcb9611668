//! A map as a small petgraph graph, which answers every question about paths.
//!
//! A *gate* is a tile that only some rules let the player cross: the exit, or a hazard. An *area*
//! is open ground that is connected without any gate. The bit fill finds the areas. The graph
//! joins each gate to the areas and gates beside it, so a usual map has only a handful of nodes.
//!
//! ```text
//! 111111111
//! 1P00E0C01    becomes    area(P) - gate(E) - area(C)
//! 111111111
//! ```
//!
//! `C` is reachable if the search may pass `E`. If it may not, the same graph tells what is in the way.

use std::collections::HashMap;

use petgraph::graph::{NodeIndex, UnGraph};
use petgraph::visit::{Bfs, EdgeFiltered, EdgeRef};

use super::flood::Flood;
use super::frame::split;
use super::terrain::Terrain;
use crate::grid::{LockedExit, Tile};

/// Past this many exits, those that can be crossed are plain ground, to keep the graph small.
const MAX_CROSSABLE_EXITS: usize = 1 << 16;

/// A node of the graph. It holds the bit of one of its tiles, from which a fill finds the others.
#[derive(Clone, Copy, Debug)]
enum Node {
    /// The ground that the players stand on.
    StartArea,
    Area(u32),
    Gate(Tile, u32),
}

/// All that the players could reach if every gate were open.
#[derive(Clone, Debug)]
pub(super) struct AreaGraph {
    graph: UnGraph<Node, ()>,
    start: NodeIndex,
}

impl AreaGraph {
    /// Builds the graph with the given kinds of gate. Any other gate counts as a wall.
    pub(super) fn new(terrain: &Terrain, kinds: &[Tile]) -> Self {
        let mut graph = UnGraph::default();
        let start = graph.add_node(Node::StartArea);
        let mut builder =
            Builder { terrain, kinds, graph, gates: HashMap::new(), unexplored: Vec::new() };
        for &kind in kinds {
            for gate in terrain.marks(kind).bits() {
                if terrain.start_area().touches(gate) {
                    builder.join_if_gate(start, gate);
                }
            }
        }
        builder.explore();
        Self { graph: builder.graph, start }
    }

    /// Whether any ground lies behind a gate.
    pub(super) fn has_ground_behind_gates(&self) -> bool {
        self.graph.node_weights().any(|node| matches!(node, Node::Area(_)))
    }

    /// Returns the tiles that a player reaches who can cross only the `crossable` gates. Any
    /// player can step on an exit, since it opens in the end. `start_area` is the terrain's.
    pub(super) fn reached_tiles(&self, start_area: Flood, crossable: &[Tile]) -> Flood {
        let can_leave = |node| match self.graph[node] {
            Node::Gate(kind, _) => crossable.contains(&kind),
            Node::StartArea | Node::Area(_) => true,
        };
        let can_enter =
            |node| can_leave(node) || matches!(self.graph[node], Node::Gate(Tile::Exit, _));
        let open_steps = EdgeFiltered::from_fn(&self.graph, |step| {
            can_leave(step.source()) && can_enter(step.target())
        });

        let mut reached = start_area;
        let mut traversal = Bfs::new(&open_steps, self.start);
        while let Some(node) = traversal.next(&open_steps) {
            match self.graph[node] {
                Node::StartArea => {}
                Node::Area(tile) => reached.fill([split(tile as usize)]),
                Node::Gate(_, tile) => reached.mark_reached(tile as usize),
            }
        }
        reached
    }
}

/// The builder adds nodes outwards from the start area, so walled-in ground costs nothing.
struct Builder<'a> {
    terrain: &'a Terrain,
    kinds: &'a [Tile],
    graph: UnGraph<Node, ()>,
    /// The node of each gate that has been found, by the gate's bit.
    gates: HashMap<usize, NodeIndex>,
    /// The gates whose four sides have not been looked at yet.
    unexplored: Vec<usize>,
}

impl Builder<'_> {
    /// Adds an edge from `node` to the tile, if that is a gate.
    fn join_if_gate(&mut self, node: NodeIndex, tile: usize) {
        let Some(&kind) = self.kinds.iter().find(|&&kind| self.terrain.marks(kind).contains(tile))
        else {
            return;
        };
        let gate = *self.gates.entry(tile).or_insert_with(|| {
            self.unexplored.push(tile);
            self.graph.add_node(Node::Gate(kind, tile as u32))
        });
        self.graph.add_edge(node, gate, ());
    }

    /// Adds all that lies behind the gates that have been found.
    fn explore(&mut self) {
        let frame = self.terrain.start_area().frame;
        // Most maps have no ground behind a gate, so these copies are made on first use.
        let mut known_ground: Option<Flood> = None;
        let mut beside_gates = Vec::new();
        while let Some(gate) = self.unexplored.pop() {
            let gate_node = self.gates[&gate];
            for side in frame.around(gate) {
                self.join_if_gate(gate_node, side);
                let known = known_ground.as_ref().unwrap_or(self.terrain.start_area());
                if !known.is_open(side) || known.is_reached(side) {
                    continue;
                }
                let known = known_ground.get_or_insert_with(|| {
                    beside_gates = self.tiles_beside_gates();
                    self.terrain.start_area().clone()
                });
                let area = self.graph.add_node(Node::Area(side as u32));
                known.fill_and_visit(side, |word, tiles| {
                    let mut edge_tiles = tiles & beside_gates[word];
                    while edge_tiles != 0 {
                        let tile = 64 * word + edge_tiles.trailing_zeros() as usize;
                        edge_tiles &= edge_tiles - 1;
                        for neighbour in frame.around(tile) {
                            self.join_if_gate(area, neighbour);
                        }
                    }
                });
            }
        }
    }

    /// Returns a mask of the tiles that have a gate on one of their sides.
    fn tiles_beside_gates(&self) -> Vec<u64> {
        let frame = self.terrain.start_area().frame;
        let mut mask = vec![0; frame.words()];
        for &kind in self.kinds {
            for gate in self.terrain.marks(kind).bits() {
                for (word, bit) in frame.around(gate).map(split) {
                    mask[word] |= bit;
                }
            }
        }
        mask
    }
}

/// Returns the kinds of gate that the game lets the player cross under `rule`.
pub(super) fn crossable_gates(rule: LockedExit) -> &'static [Tile] {
    if rule.crosses(Tile::Exit) { &[Tile::Exit] } else { &[] }
}

impl Terrain {
    /// Returns the tiles that a player can step on, exits included. It reuses the terrain's memory.
    pub(crate) fn into_reached(self, rule: LockedExit) -> Flood {
        let terrain = self.without_crowd_of_exits(rule).unwrap_or(self);
        let graph = AreaGraph::new(&terrain, &[Tile::Exit]);
        graph.reached_tiles(terrain.into_start_area(), crossable_gates(rule))
    }

    /// Returns a copy whose exits are plain ground, if they can be crossed and are very many.
    pub(super) fn without_crowd_of_exits(&self, rule: LockedExit) -> Option<Self> {
        if !rule.crosses(Tile::Exit) || self.marks(Tile::Exit).count() <= MAX_CROSSABLE_EXITS {
            return None;
        }
        Some(self.with_exits_as_floor())
    }
}
