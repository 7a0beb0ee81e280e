//! The distances to a partial goal, for boards on which only some labels are told apart.
//!
//! The cells of the first label are numbered among all ways to choose them, those of the second among
//! the cells that are left, and so on. The blank comes last, so most moves change the index only a
//! little, and need no new rank.

use crate::error::Result;
use crate::monitor::Monitor;
use crate::puzzle::{CellSet, Direction, LabelGroup, MAX_CELLS, Metric, Shape, cells_of};
use crate::sys::cpu::with_best_instructions;
use crate::sys::memory;

/// The most tiles that a table follows.
pub(super) const MAX_TILES: usize = 11;
/// The entry of a board that is at least this far, or cannot reach the goal.
pub(super) const FAR: u8 = u8::MAX;

/// All that a table depends on. Goals that differ only in the names of their tiles have the same one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct TableKey {
    pub shape: Shape,
    pub metric: Metric,
    /// The labels that it follows. All other tiles are alike.
    pub groups: Vec<LabelGroup>,
    /// The cells that take any tile, and those in which the blank may end.
    pub open: CellSet,
    pub blank_homes: CellSet,
}

pub(super) struct LabelTable {
    numbering: Numbering,
    entries: Vec<u8>,
}

/// The number of entries in a table that follows groups of these sizes, unless that is absurdly many.
pub(super) fn len(shape: Shape, sizes: impl Iterator<Item = u8>) -> Option<u32> {
    let (mut len, mut free) = (1u32, shape.cells());
    for size in sizes.map(usize::from) {
        len = len.checked_mul(binomial(free, size))?;
        free -= size;
    }
    len.checked_mul(free as u32).filter(|_| shape.cells() - free <= MAX_TILES)
}

/// The number of ways to choose `k` of `n`, or `u32::MAX` if there are more.
fn binomial(n: usize, k: usize) -> u32 {
    let ways = (0..k).try_fold(1u64, |ways, at| {
        Some(ways.checked_mul(n.saturating_sub(at) as u64)? / (at as u64 + 1))
    });
    ways.and_then(|ways| ways.try_into().ok()).unwrap_or(u32::MAX)
}

struct Numbering {
    /// For each label: its number of tiles, and the number of ways to place them.
    groups: Vec<(usize, u32)>,
    /// The cells that are left for the blank.
    free: u32,
    /// `binomials[k][n]` is the number of ways to choose `k + 1` of `n`.
    binomials: Vec<[u32; MAX_CELLS]>,
}

impl Numbering {
    fn new(key: &TableKey) -> Self {
        let mut free = key.shape.cells();
        let groups = Vec::from_iter(key.groups.iter().map(|group| {
            let tiles = usize::from(group.tiles);
            free -= tiles;
            (tiles, binomial(free + tiles, tiles))
        }));
        let largest = groups.iter().map(|&(tiles, _)| tiles).max().unwrap_or(0);
        let binomials = (1..=largest).map(|k| std::array::from_fn(|n| binomial(n, k))).collect();
        Self { groups, free: free as u32, binomials }
    }

    /// The index of the first board with each label in these cells, and all of those cells.
    #[inline(always)]
    fn first_index(&self, cells: impl Iterator<Item = CellSet>) -> (u32, CellSet) {
        let (mut rank, mut taken) = (0, 0);
        for (own, &(_, ways)) in cells.zip(&self.groups) {
            rank *= ways;
            for (cell, binomials) in cells_of(own).zip(&self.binomials) {
                rank += binomials[place_among_free(cell, taken) as usize];
            }
            taken |= own;
        }
        (rank * self.free, taken)
    }

    #[inline(always)]
    fn first_index_of(&self, node: &Node) -> (u32, CellSet) {
        let mut rest = &node.cells[..];
        self.first_index(self.groups.iter().map(|&(tiles, _)| {
            let own;
            (own, rest) = rest.split_at(tiles);
            set_of(own)
        }))
    }
}

#[inline(always)]
fn place_among_free(cell: usize, taken: CellSet) -> u32 {
    cell as u32 - (taken & ((1 << cell) - 1)).count_ones()
}

#[inline(always)]
fn set_of(cells: &[u8]) -> CellSet {
    cells.iter().fold(0, |set, &cell| set | 1 << cell)
}

impl LabelTable {
    pub fn build(key: &TableKey, monitor: &Monitor) -> Result<Self> {
        let len = len(key.shape, key.groups.iter().map(|group| group.tiles));
        let mut entries = memory::zeroed(len.expect("its size was checked") as usize)?;
        entries.fill(FAR);
        let tiles = key.groups.iter().map(|group| usize::from(group.tiles)).sum();
        let mut bfs = Bfs { key, tiles, numbering: Numbering::new(key), entries, next: Vec::new() };
        bfs.add_goals(&mut Vec::new(), 0, 0);
        let mut level = Vec::new();
        for distance in 1..FAR {
            monitor.check()?;
            level.clear();
            std::mem::swap(&mut level, &mut bfs.next);
            with_best_instructions(
                #[inline(always)]
                || bfs.expand(&level, distance),
            );
        }
        Ok(Self { numbering: bfs.numbering, entries: bfs.entries })
    }

    pub fn bytes(&self) -> usize {
        self.entries.len() + size_of_val(&*self.numbering.binomials)
    }

    /// The distance of the board that has each of the table's labels in these cells.
    #[inline(always)]
    pub fn get(&self, cells: impl Iterator<Item = CellSet>, blank: usize) -> u8 {
        let (first, taken) = self.numbering.first_index(cells);
        self.entries[(first + place_among_free(blank, taken)) as usize]
    }
}

#[derive(Clone, Copy)]
struct Node {
    /// The cell of each tile that is followed, label by label.
    cells: [u8; MAX_TILES],
    blank: u8,
    /// See [`Numbering::first_index`].
    first_index: u32,
}

struct Bfs<'a> {
    key: &'a TableKey,
    /// The number of tiles that are followed.
    tiles: usize,
    numbering: Numbering,
    entries: Vec<u8>,
    next: Vec<Node>,
}

impl Bfs<'_> {
    /// Adds every matching board whose first tiles are in `cells`. The last `placed` of those have
    /// the label with index `group`.
    fn add_goals(&mut self, cells: &mut Vec<u8>, group: usize, placed: u8) {
        let taken = set_of(cells);
        let Some(own) = self.key.groups.get(group) else {
            let mut node = Node { cells: [0; MAX_TILES], blank: 0, first_index: 0 };
            node.cells[..cells.len()].copy_from_slice(cells);
            node.first_index = self.numbering.first_index_of(&node).0;
            for blank in cells_of(self.key.blank_homes & !taken) {
                self.visit(Node { blank: blank as u8, ..node }, taken, 0);
            }
            return;
        };
        if placed == own.tiles {
            return self.add_goals(cells, group + 1, 0);
        }
        // A label fills its homes first. Its other tiles take open cells, in ascending order.
        let choices = match (cells_of(own.homes & !taken).next(), cells.last()) {
            (Some(home), _) => 1 << home,
            (None, Some(&last)) if u32::from(placed) > own.homes.count_ones() => {
                self.key.open >> last << last
            }
            (None, _) => self.key.open,
        };
        for cell in cells_of(choices & !taken) {
            cells.push(cell as u8);
            self.add_goals(cells, group, placed + 1);
            cells.pop();
        }
    }

    #[inline(always)]
    fn expand(&mut self, level: &[Node], distance: u8) {
        let (shape, max_push) = (self.key.shape, self.key.metric.max_push());
        for parent in level {
            let all_taken = set_of(&parent.cells[..self.tiles]);
            for direction in Direction::ALL {
                let (mut node, mut taken) = (*parent, all_taken);
                for _ in 0..max_push {
                    let Some(from) = shape.neighbour(node.blank.into(), direction) else { break };
                    if taken >> from & 1 == 1 {
                        let blank = node.blank;
                        node.cells =
                            node.cells.map(|cell| if cell == from as u8 { blank } else { cell });
                        (node.first_index, taken) = self.numbering.first_index_of(&node);
                    }
                    node.blank = from as u8;
                    self.visit(node, taken, distance);
                }
            }
        }
    }

    #[inline(always)]
    fn visit(&mut self, node: Node, taken: CellSet, distance: u8) {
        let index = node.first_index + place_among_free(node.blank.into(), taken);
        let entry = &mut self.entries[index as usize];
        if *entry == FAR {
            *entry = distance;
            self.next.push(node);
        }
    }
}
