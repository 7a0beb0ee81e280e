//! A start and a goal combined into one board, on which each tile is named by its goal position.

use crate::puzzle::{Board, Direction, MAX_CELLS, Shape};

/// The axis of a move. Its value is the bit offset of that coordinate in a [`Place`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Axis {
    Horizontal = 0,
    Vertical = 4,
}

impl Axis {
    pub const BOTH: [Self; 2] = [Self::Horizontal, Self::Vertical];

    #[inline]
    pub fn of(direction: Direction) -> Self {
        match direction {
            Direction::Up | Direction::Down => Self::Vertical,
            Direction::Left | Direction::Right => Self::Horizontal,
        }
    }

    /// The two directions along this axis: up or left first, then down or right.
    #[inline]
    pub fn ways(self) -> [Direction; 2] {
        match self {
            Self::Horizontal => [Direction::Left, Direction::Right],
            Self::Vertical => [Direction::Up, Direction::Down],
        }
    }

    #[inline]
    pub fn other(self) -> Self {
        match self {
            Self::Horizontal => Self::Vertical,
            Self::Vertical => Self::Horizontal,
        }
    }
}

/// A row and a column, in four bits each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Place(u8);

impl Place {
    /// Stands for the blank in a [`Grid`]. It is in no row and no column.
    pub const NOWHERE: Self = Self(u8::MAX);

    #[inline]
    pub fn new(row: usize, col: usize) -> Self {
        Self((row << 4 | col) as u8)
    }

    pub fn of(shape: Shape, cell: usize) -> Self {
        Self::new(cell / shape.cols(), cell % shape.cols())
    }

    /// Every place of `shape`, in reading order.
    pub fn all(shape: Shape) -> impl Iterator<Item = Self> {
        (0..shape.cells()).map(move |cell| Self::of(shape, cell))
    }

    #[inline]
    pub fn row(self) -> usize {
        self.on(Axis::Vertical)
    }

    #[inline]
    pub fn col(self) -> usize {
        self.on(Axis::Horizontal)
    }

    /// The coordinate that a move along `axis` changes.
    #[inline]
    pub fn on(self, axis: Axis) -> usize {
        usize::from(self.0 >> axis as u8 & 15)
    }

    #[inline]
    pub fn cell(self, shape: Shape) -> usize {
        self.row() * shape.cols() + self.col()
    }

    /// A number below 256, for tables by place.
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The next place, unless that is off the board.
    #[inline]
    pub fn step(self, shape: Shape, direction: Direction) -> Option<Self> {
        let next = Self(self.0.wrapping_add_signed([-16, 16, -1, 1][direction as usize]));
        (next.row() < shape.rows() && next.col() < shape.cols()).then_some(next)
    }

    #[inline]
    pub fn steps_to(self, other: Self) -> u32 {
        (self.row().abs_diff(other.row()) + self.col().abs_diff(other.col())) as u32
    }
}

/// A board whose tiles are named by their goal places. It is solved when each is in its own place.
#[derive(Clone, Debug)]
pub(super) struct Grid {
    pub shape: Shape,
    /// In reading order.
    tiles: [Place; MAX_CELLS],
    pub blank: Place,
    /// Where the blank belongs.
    pub blank_home: Place,
}

impl Grid {
    pub fn new(start: &Board, goal: &Board) -> Self {
        let (shape, homes) = (start.shape(), goal.places());
        let mut tiles = [Place::NOWHERE; MAX_CELLS];
        for (own, &tile) in tiles.iter_mut().zip(start.cells()).filter(|&(_, &tile)| tile != 0) {
            *own = Place::of(shape, homes[usize::from(tile)].into());
        }
        let [blank, blank_home] = [start, goal].map(|board| Place::of(shape, board.blank()));
        Self { shape, tiles, blank, blank_home }
    }

    #[inline]
    pub fn tiles(&self) -> &[Place] {
        &self.tiles[..self.shape.cells()]
    }

    #[inline]
    pub fn tile(&self, place: Place) -> Place {
        self.tiles[place.cell(self.shape)]
    }

    /// Each tile, with the place that it is in.
    pub fn placed(&self) -> impl Iterator<Item = (Place, Place)> {
        let all = self.tiles().iter().copied().zip(Place::all(self.shape));
        all.filter(|&(tile, _)| tile != Place::NOWHERE)
    }

    pub fn is_solved(&self) -> bool {
        self.placed().all(|(tile, place)| tile == place)
    }

    /// Slides the tile at `place`, beside the blank, into it.
    #[inline]
    pub fn slide(&mut self, place: Place) {
        self.tiles[self.blank.cell(self.shape)] = self.tile(place);
        self.tiles[place.cell(self.shape)] = Place::NOWHERE;
        self.blank = place;
    }

    /// Moves the blank, which must stay on the board.
    pub fn play(&mut self, steps: &[Direction]) {
        for &direction in steps {
            self.slide(self.blank.step(self.shape, direction).expect("a search plays legal moves"));
        }
    }

    /// The sub-board of this `shape` with its top left at `corner`. Everything outside must be
    /// solved.
    pub fn part(&self, corner: Place, shape: Shape) -> Self {
        let within = |place: Place| Place(place.0 - corner.0);
        let mut tiles = [Place::NOWHERE; MAX_CELLS];
        for (own, place) in tiles.iter_mut().zip(Place::all(shape)) {
            let tile = self.tile(Place(place.0 + corner.0));
            *own = if tile == Place::NOWHERE { tile } else { within(tile) };
        }
        Self { shape, tiles, blank: within(self.blank), blank_home: within(self.blank_home) }
    }
}

/// A random-looking number for each place. A board's hash is the sum, over its tiles, of one such
/// number for the tile times another for its place, so that a move changes one term.
pub(super) fn hash_keys(salt: u64) -> [u64; 256] {
    std::array::from_fn(|at| xxhash_rust::xxh3::xxh3_64_with_seed(&[at as u8], salt) | 1)
}
