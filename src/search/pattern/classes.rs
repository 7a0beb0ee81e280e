//! Where a pattern's tiles are, whatever their order.
//!
//! The other tiles are not told apart, and their moves are free. So all that matters of the blank is
//! its *region*: the cells that it reaches without moving the pattern. A *class* is a set of cells
//! with one region of the rest (Clausecker and Reinefeld 2019).

use crate::puzzle::Shape;

/// A set of cells, one bit each.
pub(super) type Cells = u16;

/// The members of a set, in ascending order.
pub(super) fn members(mut cells: Cells) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (cells != 0).then(|| cells.trailing_zeros() as usize)?;
        cells &= cells - 1;
        Some(cell)
    })
}

/// How many of `cells` come before `cell`.
#[inline(always)]
pub(super) fn place(cells: Cells, cell: usize) -> usize {
    (u32::from(cells) & ((1 << cell) - 1)).count_ones() as usize
}

/// Some cells, and the blank in one of the others.
#[derive(Clone, Copy, Debug)]
pub(super) struct Class {
    pub cells: Cells,
    pub blank: usize,
}

/// A move of one of a class's tiles.
#[derive(Clone, Copy)]
pub(super) struct Slide {
    pub after: Class,
    /// The tile's place among the pattern's tiles in reading order, before and after.
    pub places: (usize, usize),
}

impl Class {
    /// Moves the tile in `from` to the blank's region, at `to`.
    #[inline(always)]
    pub fn slide(self, from: usize, to: usize) -> Slide {
        let others = self.cells & !(1 << from);
        let after = Self { cells: others | 1 << to, blank: from };
        Slide { after, places: (place(others, from), place(others, to)) }
    }
}

/// The numbers of one shape's classes: for each size, by their cells and then by their region's
/// first cell.
pub(super) struct Classes {
    pub shape: Shape,
    all: u32,
    /// The cells that have a neighbour to their right.
    not_last: u32,
    /// The cells of one colour of a chequerboard.
    dark: Cells,
    /// By cells: their first class in the top 16 bits, and each cell's region in three bits.
    numbers: Box<[u64; 1 << 16]>,
    counts: [usize; 17],
}

impl Classes {
    /// Numbers the classes of these sizes.
    pub fn new(shape: Shape, sizes: std::ops::RangeInclusive<usize>) -> Self {
        let set = |has: &dyn Fn(usize) -> bool| {
            (0..shape.cells()).filter(|&cell| has(cell)).map(|cell| 1 << cell).sum::<u32>()
        };
        let mut classes = Self {
            shape,
            all: set(&|_| true),
            not_last: set(&|cell| (cell + 1) % shape.cols() > 0),
            dark: set(&|cell| shape.steps_between(0, cell) % 2 == 1) as Cells,
            numbers: vec![0; 1 << 16].try_into().expect("it has that length"),
            counts: [0; 17],
        };
        for size in sizes {
            let mut count = 0;
            for cells in classes.sets(size) {
                let mut number = (count as u64) << 48;
                for (at, region) in classes.regions(cells).enumerate() {
                    // Most sets have one region, and then there is nothing to add.
                    let region = if at == 0 { 0 } else { region };
                    number |= members(region).map(|cell| (at as u64) << (3 * cell)).sum::<u64>();
                    count += 1;
                }
                classes.numbers[usize::from(cells)] = number;
            }
            classes.counts[size] = count;
        }
        classes
    }

    pub fn count(&self, size: usize) -> usize {
        self.counts[size]
    }

    #[inline(always)]
    pub fn number(&self, class: Class) -> usize {
        let number = self.numbers[usize::from(class.cells)];
        ((number >> 48) + (number >> (3 * class.blank) & 7)) as usize
    }

    /// The classes of a size, in the order of their numbers.
    pub fn list(&self, size: usize) -> Vec<Class> {
        let of = |cells| {
            let class =
                move |region: Cells| Class { cells, blank: region.trailing_zeros() as usize };
            self.regions(cells).map(class)
        };
        self.sets(size).flat_map(of).collect()
    }

    /// Whether the moves between two sets are odd in number: each changes one tile's colour.
    pub fn is_odd(&self, cells: Cells, home: Cells) -> bool {
        ((cells ^ home) & self.dark).count_ones() % 2 == 1
    }

    /// Every move of a class: first the horizontal ones, which keep its tiles' order.
    pub fn slides(&self, class: Class) -> impl Iterator<Item = Slide> + use<> {
        let (cells, cols) = (u32::from(class.cells), self.shape.cols() as isize);
        let region = u32::from(self.region(class));
        let ways = [
            (-1, (region & self.not_last) << 1),
            (1, region >> 1 & self.not_last),
            (-cols, region << cols),
            (cols, region >> cols),
        ];
        ways.into_iter().flat_map(move |(step, beside)| {
            let tiles = members((beside & cells) as Cells);
            tiles.map(move |from| class.slide(from, from.wrapping_add_signed(step)))
        })
    }

    /// The sets of this many cells, in ascending order.
    fn sets(&self, size: usize) -> impl Iterator<Item = Cells> + use<> {
        let all = self.all;
        // The next number with as many bits set.
        let next = move |&cells: &u32| {
            let carried = cells + (cells & cells.wrapping_neg());
            Some(carried | (cells ^ carried) >> 2 >> (cells.trailing_zeros() % 32))
                .filter(|&next| cells != 0 && next <= all)
        };
        std::iter::successors(Some((1 << size) - 1), next).map(|cells| cells as Cells)
    }

    fn regions(&self, cells: Cells) -> impl Iterator<Item = Cells> {
        let mut left = !cells & self.all as Cells;
        std::iter::from_fn(move || {
            let region = self.region(Class { cells, blank: members(left).next()? });
            left &= !region;
            Some(region)
        })
    }

    pub fn region(&self, class: Class) -> Cells {
        let (free, cols) = (self.all & !u32::from(class.cells), self.shape.cols());
        let mut region = 1 << class.blank;
        loop {
            let sideways = (region & self.not_last) << 1 | region >> 1 & self.not_last;
            let grown = (region | sideways | region << cols | region >> cols) & free;
            if grown == region {
                return region as Cells;
            }
            region = grown;
        }
    }
}
