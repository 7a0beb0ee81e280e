//! Many lookups at once, through the vector kernel.

use super::Table;
use super::kernel::{BoardArray, BoardFormat, CHUNK, SPAN};
use crate::error::{Error, Result};
use crate::puzzle::{Board, Distance, Packed, Shape};
use crate::sys::simd::Kernel;

/// The byte for an unsolvable pair: -1 as an `i8`.
pub(crate) const UNREACHABLE: u8 = u8::MAX;

/// Enough walks that their cache misses overlap, and few enough that their state stays in the cache.
const SOLVED_TOGETHER: usize = 256;

/// The cells of a start and its goal, each padded with any bytes.
pub(super) type PaddedPair = [[u8; Packed::MAX_CELLS]; 2];

impl Distance {
    /// The distance for a byte that [`Table::scan`] found.
    #[inline]
    pub(crate) fn from_entry(entry: u8) -> Self {
        if entry == UNREACHABLE { Self::Unsolvable } else { Self::Exact(entry.into()) }
    }
}

/// Starts and goals as plain cells, side by side. They have not been validated as boards.
#[derive(Clone, Copy)]
pub(crate) struct PackedPairs<'a> {
    shape: Shape,
    starts: &'a [u8],
    goals: &'a [u8],
    /// The bytes from one row's goal to the next: 0 if one goal serves all.
    goal_stride: usize,
}

impl<'a> PackedPairs<'a> {
    /// Checks that the cells make `len` pairs.
    pub fn new(shape: Shape, starts: &'a [u8], goals: &'a [u8], len: usize) -> Result<Self> {
        let cells = shape.cells();
        if starts.len() != len * cells || !goals.len().is_multiple_of(cells) {
            let (starts, goals) = (starts.len(), goals.len());
            return Err(Error::input(format!(
                "{starts} start cells and {goals} goal cells do not make {len} pairs of {shape} boards"
            )));
        }
        Ok(Self {
            shape,
            starts,
            goals,
            goal_stride: cells * goal_stride(len, goals.len() / cells)?,
        })
    }

    pub fn len(self) -> usize {
        self.starts.len() / self.shape.cells()
    }

    pub fn get(self, row: usize) -> Result<(Board, Board)> {
        let board = |cells: &[u8], part| {
            Board::new(self.shape, &cells[..self.shape.cells()]).map_err(|error| error.within(part))
        };
        let start = board(&self.starts[row * self.shape.cells()..], "start")?;
        Ok((start, board(&self.goals[row * self.goal_stride..], "goal")?))
    }

    /// The pairs from `row` on.
    pub fn skip(self, row: usize) -> Self {
        let starts = &self.starts[row * self.shape.cells()..];
        Self { starts, goals: &self.goals[row * self.goal_stride..], ..self }
    }

    /// The pairs before the first invalid one, as many as are best solved together. The shape must
    /// be that of a full table.
    pub fn valid_front(self) -> Vec<[Packed; 2]> {
        let cells = self.shape.cells();
        let board = |bytes: &[u8], at: usize| Packed::checked(self.shape, &bytes[at..][..cells]);
        let pair = |row: usize| {
            Some([board(self.starts, row * cells)?, board(self.goals, row * self.goal_stride)?])
        };
        (0..self.len().min(SOLVED_TOGETHER)).map_while(pair).collect()
    }

    /// Returns the error for the invalid `row` at which a scan stopped, or `Ok` if it reached the
    /// end.
    pub fn check_row(self, row: usize) -> Result<()> {
        if row < self.len() { self.get(row).map(drop) } else { Ok(()) }
    }
}

impl Table {
    /// The distance of each start from its goal; a single goal serves every start.
    ///
    /// The distances equal those of [`Table::distance`], but this is many times faster. It runs on
    /// the calling thread. An error names the row that caused it, counted from 0.
    pub fn distances(&self, starts: &[Board], goals: &[Board]) -> Result<Vec<Option<u8>>> {
        let goal_stride = goal_stride(starts.len(), goals.len())?;
        let mut distances = Vec::with_capacity(starts.len());
        while let Some(first) = starts.get(distances.len()) {
            let (row, shape) = (distances.len(), first.shape());
            let pairs = (row..starts.len()).map(|row| (&starts[row], &goals[row * goal_stride]));
            let alike =
                pairs.take_while(|(start, goal)| start.shape() == shape && goal.shape() == shape);
            let cells = alike.map(|(start, goal)| [*start.padded_cells(), *goal.padded_cells()]);
            let add = |_: &[u32], entries: &[u8]| {
                distances
                    .extend(entries.iter().map(|&entry| (entry != UNREACHABLE).then_some(entry)))
            };
            let found = first.check_same_shape(&goals[row * goal_stride]);
            let found = found.and_then(|()| self.scan_boards(shape, cells, add));
            found.map_err(|error| error.within(format_args!("row {}", distances.len())))?;
        }
        Ok(distances)
    }

    /// [`Table::distances`] for boards packed side by side as plain cells, `0` for the blank.
    ///
    /// Every board is validated. `out` gets one distance for each start, or -1 if it is unsolvable.
    pub fn packed_distances(
        &self,
        shape: Shape,
        starts: &[u8],
        goals: &[u8],
        out: &mut [i8],
    ) -> Result<()> {
        self.check_shape(shape)?;
        let pairs = PackedPairs::new(shape, starts, goals, out.len())?;
        let mut done = 0;
        self.scan_packed(pairs, &mut |entries| {
            out[done..].iter_mut().zip(entries).for_each(|(out, &entry)| *out = entry as i8);
            done += entries.len();
        })?;
        pairs.check_row(done).map_err(|error| error.map_place(|part| format!("row {done}, {part}")))
    }

    /// [`Table::scan`] for packed cells. It stops before the first row that holds an invalid board.
    pub(crate) fn scan_packed(
        &self,
        pairs: PackedPairs,
        found: &mut dyn FnMut(&[u8]),
    ) -> Result<usize> {
        let format = &BoardFormat::numbers(pairs.shape);
        let starts = BoardArray { bytes: pairs.starts, stride: pairs.shape.cells(), format };
        let goals = BoardArray { bytes: pairs.goals, stride: pairs.goal_stride, format };
        self.scan(Kernel::chosen(), [starts, goals], pairs.len(), |_, distances| found(distances))
    }

    /// [`Table::scan`] for valid boards of one shape.
    pub(super) fn scan_boards(
        &self,
        shape: Shape,
        mut pairs: impl Iterator<Item = PaddedPair>,
        mut found: impl FnMut(&[u32], &[u8]),
    ) -> Result<()> {
        const STRIDE: usize = size_of::<PaddedPair>();
        self.check_shape(shape)?;
        // The kernel reads past the last board. Leaving room for that saves it a copy.
        let mut buffer = [PaddedPair::default(); CHUNK + SPAN / STRIDE];
        let format = &BoardFormat::numbers(shape);
        loop {
            let slots = buffer[..CHUNK].iter_mut();
            let count = slots.zip(&mut pairs).map(|(slot, pair)| *slot = pair).count();
            let bytes = buffer.as_flattened().as_flattened();
            let side = |at| BoardArray { bytes: &bytes[at..], stride: STRIDE, format };
            self.scan(Kernel::chosen(), [side(0), side(STRIDE / 2)], count, &mut found)?;
            if count < CHUNK {
                return Ok(());
            }
        }
    }
}

/// The step from one row's goal to the next: 0 if all rows share one goal, and otherwise 1.
pub(crate) fn goal_stride(starts: usize, goals: usize) -> Result<usize> {
    match goals {
        1 => Ok(0),
        _ if goals == starts => Ok(1),
        _ => Err(Error::input(format!(
            "there are {starts} starts but {goals} goals: give one goal, or one for each start"
        ))),
    }
}
