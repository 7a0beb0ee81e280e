//! Numbers the sets of cells that a pattern's tiles can occupy, ignoring the tiles' order.
//!
//! Tiles outside the pattern are interchangeable, and moving them costs nothing. So the blank's
//! exact cell does not matter, only its *region*: the cells that it can reach without moving a
//! pattern tile. A *class* is the set of cells that the pattern occupies, together with the blank's
//! region (Clausecker and Reinefeld 2019).

use crate::puzzle::Shape;
use crate::sys::cpu::prefetch;

/// A set of cells, one bit each.
pub(crate) type CellSet = u32;

/// The most cells that a board with pattern databases can have.
pub(crate) const MAX_CELLS: usize = 25;

/// The members of a set, in ascending order.
pub(super) fn members(mut cells: CellSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (cells != 0).then(|| cells.trailing_zeros() as usize)?;
        cells &= cells - 1;
        Some(cell)
    })
}

/// How many of `cells` come before `cell`.
#[inline(always)]
pub(super) fn place(cells: CellSet, cell: usize) -> usize {
    (cells & ((1 << cell) - 1)).count_ones() as usize
}

/// The cells that a pattern occupies, and any one cell of the blank's region.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Class {
    pub cells: CellSet,
    pub blank: usize,
}

/// A move of one of a class's tiles.
#[derive(Clone, Copy)]
pub(crate) struct ClassMove {
    pub after: Class,
    /// The tile's place among the pattern's tiles in reading order, before and after.
    pub places: (usize, usize),
}

impl Class {
    pub fn tiles(self) -> usize {
        self.cells.count_ones() as usize
    }

    fn of_region(cells: CellSet, region: CellSet) -> Self {
        Self { cells, blank: region.trailing_zeros() as usize }
    }

    /// Moves the tile in `from` to the blank's region, at `to`.
    #[inline(always)]
    fn slide(self, from: usize, to: usize) -> ClassMove {
        let others = self.cells & !(1 << from);
        let after = Self { cells: others | 1 << to, blank: from };
        ClassMove { after, places: (place(others, from), place(others, to)) }
    }
}

/// Iterates over the moves of a class. The horizontal ones, which keep the tile order, come first.
#[derive(Clone, Copy)]
pub(crate) struct ClassMoves {
    class: Class,
    /// For each of the four directions, 32 bits for the cells whose tile can move that way.
    tiles: u128,
    /// For each direction, the change in a moved tile's cell number.
    steps: [i8; 4],
}

impl Iterator for ClassMoves {
    type Item = ClassMove;

    #[inline(always)]
    fn next(&mut self) -> Option<ClassMove> {
        let bit = (self.tiles != 0).then(|| self.tiles.trailing_zeros() as usize)?;
        self.tiles &= self.tiles - 1;
        let (from, step) = (bit % 32, self.steps[bit / 32]);
        Some(self.class.slide(from, from.wrapping_add_signed(step.into())))
    }
}

/// The most cells of a [narrow](super::width) board.
pub(super) const NARROW_CELLS: usize = 16;

/// A set is looked up in two parts. This is the number of cells in the low part.
const fn low_cells(is_wide: bool) -> usize {
    if is_wide { MAX_CELLS.div_ceil(2) } else { NARROW_CELLS / 2 }
}

/// The classes of one set. From the lowest bit up, three bits for each cell say which of the set's
/// regions it is in, and the rest count the classes of earlier sets. On a wide board, a set has one
/// word for the even cells and one for the odd cells.
type RegionWord = u64;

const fn words_per_set(is_wide: bool) -> usize {
    if is_wide { 2 } else { 1 }
}

/// The lowest bit of a [`RegionWord`]'s count.
const fn count_shift(is_wide: bool) -> usize {
    3 * if is_wide { MAX_CELLS.div_ceil(2) } else { NARROW_CELLS }
}

/// A class's number that has not been read yet.
#[derive(Clone, Copy)]
pub(super) struct ClassRef<'a> {
    word: &'a RegionWord,
    /// The lowest of the three bits for the blank's cell.
    shift: u32,
}

impl ClassRef<'_> {
    pub const FIRST: Self = Self { word: &0, shift: 0 };

    #[inline(always)]
    pub fn prefetch(self) {
        prefetch(self.word);
    }

    #[inline(always)]
    pub fn number(self, is_wide: bool) -> usize {
        ((self.word >> count_shift(is_wide)) + (self.word >> self.shift & 7)) as usize
    }
}

/// Numbers all classes with a given number of tiles, ordered by their cells and then by the first
/// cell of their region.
pub(crate) struct Classes {
    pub shape: Shape,
    pub tiles: usize,
    pub count: usize,
    is_wide: bool,
    all: CellSet,
    /// The cells that have a neighbour to their right.
    not_last: CellSet,
    /// The cells of one colour of a chequerboard.
    dark: CellSet,
    /// By a set's high part: the number of the first set that has it.
    firsts: [u32; 1 << (MAX_CELLS - low_cells(true))],
    /// By a set's low part: the number of earlier sets with the same high part.
    earlier_sets: [u16; 1 << low_cells(true)],
    /// By set.
    words: Vec<RegionWord>,
}

impl Classes {
    pub fn new(shape: Shape, tiles: usize) -> Self {
        let set = |has: &dyn Fn(usize) -> bool| {
            (0..shape.cells()).filter(|&cell| has(cell)).map(|cell| 1 << cell).sum()
        };
        let mut classes = Self {
            shape,
            tiles,
            count: 0,
            is_wide: shape.cells() > NARROW_CELLS,
            all: set(&|_| true),
            not_last: set(&|cell| (cell + 1) % shape.cols() > 0),
            dark: set(&|cell| shape.steps_between(0, cell) % 2 == 1),
            firsts: [0; _],
            earlier_sets: [0; _],
            words: Vec::new(),
        };
        let mut last_high = None;
        for (set, cells) in (0..).zip(classes.sets()) {
            let (low, high) = split(cells, classes.is_wide);
            if last_high.replace(high) != Some(high) {
                classes.firsts[high] = set;
            }
            classes.earlier_sets[low] = (set - classes.firsts[high]) as u16;
            classes.add_regions(cells);
        }
        classes
    }

    /// Numbers the classes of the next set.
    fn add_regions(&mut self, cells: CellSet) {
        let mut words = [(self.count as RegionWord) << count_shift(self.is_wide); 2];
        let (used, mut regions) = (words_per_set(self.is_wide), 1);
        for region in self.regions(cells).skip(1) {
            for cell in members(region) {
                words[cell % used] |= regions << (3 * (cell / used));
            }
            regions += 1;
        }
        self.count += regions as usize;
        self.words.extend(&words[..used]);
    }

    #[inline(always)]
    pub fn number(&self, class: Class) -> usize {
        self.find(class, self.is_wide).number(self.is_wide)
    }

    /// Finds where a class's number is. A search passes `is_wide` as a constant, which is faster.
    #[inline(always)]
    pub(super) fn find(&self, class: Class, is_wide: bool) -> ClassRef<'_> {
        let (set, odd_cells) = (self.set_number(class.cells, is_wide), usize::from(is_wide));
        let word = &self.words[set << odd_cells | class.blank & odd_cells];
        ClassRef { word, shift: 3 * (class.blank >> odd_cells) as u32 }
    }

    /// The place of `cells` among all sets, in ascending order.
    #[inline(always)]
    fn set_number(&self, cells: CellSet, is_wide: bool) -> usize {
        let (low, high) = split(cells, is_wide);
        self.firsts[high % self.firsts.len()] as usize + usize::from(self.earlier_sets[low])
    }

    /// Every class, in the order of their numbers.
    pub fn list(&self) -> Vec<Class> {
        let of = |cells| self.regions(cells).map(move |region| Class::of_region(cells, region));
        self.sets().flat_map(of).collect()
    }

    /// The same class in the form that [`Self::list`] has, so that it can be compared.
    pub fn normalize(&self, class: Class) -> Class {
        Class::of_region(class.cells, self.region(class))
    }

    /// Whether it takes an odd number of moves to get from `cells` to `home`. Each move takes one
    /// tile to the other colour of a chequerboard.
    pub fn is_odd(&self, cells: CellSet, home: CellSet) -> bool {
        ((cells ^ home) & self.dark).count_ones() % 2 == 1
    }

    /// Every move of a class.
    #[inline(always)]
    pub fn slides(&self, class: Class) -> ClassMoves {
        let (region, not_last, cols) = (self.region(class), self.not_last, self.shape.cols());
        let beside =
            [(region & not_last) << 1, region >> 1 & not_last, region << cols, region >> cols];
        let add = |tiles: u128, beside: CellSet| tiles << 32 | u128::from(beside & class.cells);
        let tiles = beside.into_iter().rfold(0, add);
        ClassMoves { class, tiles, steps: [-1, 1, -(cols as i8), cols as i8] }
    }

    /// The sets of cells, in ascending order.
    fn sets(&self) -> impl Iterator<Item = CellSet> + use<> {
        let all = self.all;
        // The next number with as many bits set.
        let next = move |&cells: &CellSet| {
            let carried = cells + (cells & cells.wrapping_neg());
            Some(carried | (cells ^ carried) >> 2 >> (cells.trailing_zeros() % 32))
                .filter(|&next| cells != 0 && next <= all)
        };
        std::iter::successors(Some((1 << self.tiles) - 1), next)
    }

    fn regions(&self, cells: CellSet) -> impl Iterator<Item = CellSet> {
        let mut left = !cells & self.all;
        std::iter::from_fn(move || {
            let region = self.region(Class { cells, blank: members(left).next()? });
            left &= !region;
            Some(region)
        })
    }

    #[inline(always)]
    fn region(&self, class: Class) -> CellSet {
        let (free, cols) = (self.all & !class.cells, self.shape.cols());
        let mut region = 1 << class.blank;
        loop {
            let sideways = (region & self.not_last) << 1 | region >> 1 & self.not_last;
            let grown = (region | sideways | region << cols | region >> cols) & free;
            if grown == region {
                return region;
            }
            region = grown;
        }
    }
}

/// The low and the high part of a set.
#[inline(always)]
fn split(cells: CellSet, is_wide: bool) -> (usize, usize) {
    let low_cells = low_cells(is_wide);
    (cells as usize & ((1 << low_cells) - 1), cells as usize >> low_cells)
}
