//! Numbers the sets of cells that a pattern's tiles can occupy, ignoring the tiles' order.
//!
//! Tiles outside the pattern are interchangeable, and moving them costs nothing. So the blank's
//! exact cell does not matter, only its *region*: the cells that it can reach without moving a
//! pattern tile. A *class* is the set of cells that the pattern occupies, together with the blank's
//! region (Clausecker and Reinefeld 2019).

use crate::puzzle::Shape;

/// A set of cells, one bit each.
pub(super) type CellSet = u16;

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
fn place(cells: CellSet, cell: usize) -> usize {
    (u32::from(cells) & ((1 << cell) - 1)).count_ones() as usize
}

/// The cells that a pattern occupies, and any one cell of the blank's region.
#[derive(Clone, Copy, Debug)]
pub(super) struct Class {
    pub cells: CellSet,
    pub blank: usize,
}

/// A move of one of a class's tiles.
#[derive(Clone, Copy)]
pub(super) struct ClassMove {
    pub after: Class,
    /// The tile's place among the pattern's tiles in reading order, before and after.
    pub places: (usize, usize),
}

impl Class {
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
pub(super) struct ClassMoves {
    class: Class,
    /// For each of the four directions, 16 bits for the cells whose tile can move that way.
    tiles: u64,
    /// For each direction, the change in a moved tile's cell number.
    steps: [i8; 4],
}

impl Iterator for ClassMoves {
    type Item = ClassMove;

    #[inline(always)]
    fn next(&mut self) -> Option<ClassMove> {
        let bit = (self.tiles != 0).then(|| self.tiles.trailing_zeros() as usize)?;
        self.tiles &= self.tiles - 1;
        let (from, step) = (bit % 16, self.steps[bit / 16]);
        Some(self.class.slide(from, from.wrapping_add_signed(step.into())))
    }
}

/// Numbers all classes with a given number of tiles, ordered by their cells and then by the first
/// cell of their region.
pub(super) struct Classes {
    pub shape: Shape,
    pub tiles: usize,
    pub count: usize,
    all: u32,
    /// The cells that have a neighbour to their right.
    not_last: u32,
    /// The cells of one colour of a chequerboard.
    dark: CellSet,
    /// Lookup tables for a set's low and high byte. The two values add up to its index in
    /// `numbers`.
    set_places: [[u16; 256]; 2],
    /// For each set: the number of its first class in the top 16 bits, and below that, three bits
    /// per cell that give the cell's region.
    numbers: Vec<u64>,
}

impl Classes {
    pub fn new(shape: Shape, tiles: usize) -> Self {
        let set = |has: &dyn Fn(usize) -> bool| {
            (0..shape.cells()).filter(|&cell| has(cell)).map(|cell| 1 << cell).sum::<u32>()
        };
        let mut classes = Self {
            shape,
            tiles,
            count: 0,
            all: set(&|_| true),
            not_last: set(&|cell| (cell + 1) % shape.cols() > 0),
            dark: set(&|cell| shape.steps_between(0, cell) % 2 == 1) as CellSet,
            set_places: [[u16::MAX; 256]; 2],
            numbers: Vec::new(),
        };
        classes.sets().for_each(|cells| classes.add(cells));
        classes
    }

    /// Numbers the classes of the next set.
    fn add(&mut self, cells: CellSet) {
        let place = self.numbers.len() as u16;
        let [low, high] = cells.to_le_bytes().map(usize::from);
        let [lows, highs] = &mut self.set_places;
        highs[high] = highs[high].min(place);
        lows[low] = place - highs[high];
        let mut number = (self.count as u64) << 48;
        let mut regions = 0;
        for region in self.regions(cells) {
            if regions > 0 {
                number |= members(region).map(|cell| regions << (3 * cell)).sum::<u64>();
            }
            regions += 1;
        }
        self.numbers.push(number);
        self.count += regions as usize;
    }

    #[inline(always)]
    pub fn number(&self, class: Class) -> usize {
        let [low, high] = class.cells.to_le_bytes().map(usize::from);
        let number = self.numbers[usize::from(self.set_places[0][low] + self.set_places[1][high])];
        ((number >> 48) + (number >> (3 * class.blank) & 7)) as usize
    }

    /// Every class, in the order of their numbers.
    pub fn list(&self) -> Vec<Class> {
        let of = |cells| {
            let class =
                move |region: CellSet| Class { cells, blank: region.trailing_zeros() as usize };
            self.regions(cells).map(class)
        };
        self.sets().flat_map(of).collect()
    }

    /// Whether it takes an odd number of moves to get from `cells` to `home`. Each move takes one
    /// tile to the other colour of a chequerboard.
    pub fn is_odd(&self, cells: CellSet, home: CellSet) -> bool {
        ((cells ^ home) & self.dark).count_ones() % 2 == 1
    }

    /// Every move of a class.
    #[inline(always)]
    pub fn slides(&self, class: Class) -> ClassMoves {
        let cells = u64::from(class.cells);
        let cols = self.shape.cols();
        let region = u64::from(self.region(class));
        let not_last = u64::from(self.not_last);
        let beside =
            [(region & not_last) << 1, region >> 1 & not_last, region << cols, region >> cols];
        let tiles = beside.into_iter().rfold(0, |tiles, beside| tiles << 16 | beside & cells);
        ClassMoves { class, tiles, steps: [-1, 1, -(cols as i8), cols as i8] }
    }

    /// The sets of cells, in ascending order.
    fn sets(&self) -> impl Iterator<Item = CellSet> + use<> {
        let all = self.all;
        // The next number with as many bits set.
        let next = move |&cells: &u32| {
            let carried = cells + (cells & cells.wrapping_neg());
            Some(carried | (cells ^ carried) >> 2 >> (cells.trailing_zeros() % 32))
                .filter(|&next| cells != 0 && next <= all)
        };
        std::iter::successors(Some((1 << self.tiles) - 1), next).map(|cells| cells as CellSet)
    }

    fn regions(&self, cells: CellSet) -> impl Iterator<Item = CellSet> {
        let mut left = !cells & self.all as CellSet;
        std::iter::from_fn(move || {
            let region = self.region(Class { cells, blank: members(left).next()? });
            left &= !region;
            Some(region)
        })
    }

    #[inline(always)]
    pub fn region(&self, class: Class) -> CellSet {
        let (free, cols) = (self.all & !u32::from(class.cells), self.shape.cols());
        let mut region = 1 << class.blank;
        loop {
            let sideways = (region & self.not_last) << 1 | region >> 1 & self.not_last;
            let grown = (region | sideways | region << cols | region >> cols) & free;
            if grown == region {
                return region as CellSet;
            }
            region = grown;
        }
    }
}
