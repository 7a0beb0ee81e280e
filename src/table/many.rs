//! Many lookups at once, through the vector kernel.

use super::Table;
use super::kernel::{CHUNK, Kernel, Pattern, Records};
use super::layout::MAX_CELLS;
use crate::error::{Error, Result};
use crate::puzzle::{Board, Shape};

/// The byte for "no way": -1 as an `i8`.
pub(crate) const UNREACHABLE: u8 = u8::MAX;

impl Table {
    /// The distance of each start from its goal; a single goal serves every start.
    ///
    /// This gives what [`Table::distance`] gives, many times faster. It runs on the calling
    /// thread. An error names the row at fault, counted from 0.
    pub fn distances(&self, starts: &[Board], goals: &[Board]) -> Result<Vec<Option<u8>>> {
        let goal_stride = goal_stride(starts.len(), goals.len())?;
        let mut distances = Vec::with_capacity(starts.len());
        let mut pairs = (0..starts.len()).map(|row| (&starts[row], &goals[row * goal_stride]));
        let found = self.each_distance(&mut pairs, |distance| distances.push(distance));
        found.map_err(|error| error.within(format_args!("row {}", distances.len())))?;
        Ok(distances)
    }

    /// [`Table::distances`] for boards packed side by side as plain cells, `0` for the blank.
    ///
    /// Every board is validated. `out` gets one distance for each start, -1 where there is no way.
    pub fn packed_distances(
        &self,
        shape: Shape,
        starts: &[u8],
        goals: &[u8],
        out: &mut [i8],
    ) -> Result<()> {
        self.admit(shape)?;
        let (cells, pattern) = (shape.cells(), Pattern::numbers(shape));
        if starts.len() != out.len() * cells || !goals.len().is_multiple_of(cells) {
            return Err(Error::input(format!(
                "{} start cells and {} goal cells do not make {} pairs of {shape} boards",
                starts.len(),
                goals.len(),
                out.len()
            )));
        }
        let goal_stride = cells * goal_stride(out.len(), goals.len() / cells)?;
        let pairs = [(starts, cells), (goals, goal_stride)];
        let pairs = pairs.map(|(bytes, stride)| Records { bytes, stride, pattern: &pattern });
        let (count, mut row) = (out.len(), 0);
        self.scan(Kernel::chosen(), pairs, count, |distances| {
            out[row..].iter_mut().zip(distances).for_each(|(out, &byte)| *out = byte as i8);
            row += distances.len();
        })?;
        for (records, role) in pairs.into_iter().zip(["start", "goal"]).filter(|_| row < count) {
            let board = Board::new(shape, &records.skip(row).bytes[..cells]);
            board.map_err(|error| error.within(format_args!("row {row}, {role}")))?;
        }
        Ok(())
    }

    /// Tells `found` each pair's distance in order, up to the first error.
    pub(crate) fn each_distance<'a>(
        &self,
        pairs: impl Iterator<Item = (&'a Board, &'a Board)>,
        mut found: impl FnMut(Option<u8>),
    ) -> Result<()> {
        let mut pairs = pairs.peekable();
        let mut packed = [[[0; MAX_CELLS]; 2]; CHUNK];
        while let Some(&(first, goal)) = pairs.peek() {
            first.match_shape(goal)?;
            self.admit(first.shape())?;
            let alike = |(start, goal): &(&Board, &Board)| {
                [start.shape(), goal.shape()] == [first.shape(); 2]
            };
            let mut count = 0;
            while count < CHUNK
                && let Some((start, goal)) = pairs.next_if(alike)
            {
                packed[count] = [*start.padded_cells(), *goal.padded_cells()];
                count += 1;
            }
            let (bytes, pattern) =
                (packed.as_flattened().as_flattened(), &Pattern::numbers(first.shape()));
            let records = [0, MAX_CELLS].map(|at| Records {
                bytes: &bytes[at..],
                stride: 2 * MAX_CELLS,
                pattern,
            });
            self.scan(Kernel::chosen(), records, count, |distances| {
                distances.iter().for_each(|&byte| found((byte != UNREACHABLE).then_some(byte)));
            })?;
        }
        Ok(())
    }

    /// Hands `found` the distances of up to `count` pairs, chunk by chunk. It stops before the
    /// first pair that does not fit its patterns, and returns how many did. A damaged block is
    /// an error only once every answer before it has been handed over.
    pub(crate) fn scan(
        &self,
        kernel: Kernel,
        pairs: [Records; 2],
        count: usize,
        mut found: impl FnMut(&[u8]),
    ) -> Result<usize> {
        kernel.each_chunk(self.layout(), pairs, count, |indexes, distances| {
            let (gathered, outcome) = self.entries().gather(indexes, distances);
            found(&distances[..gathered]);
            outcome
        })
    }
}

/// How far apart the goals of two rows are: 0 if one serves all.
pub(crate) fn goal_stride(starts: usize, goals: usize) -> Result<usize> {
    match goals {
        1 => Ok(0),
        _ if goals == starts => Ok(1),
        _ => Err(Error::input(format!(
            "there are {starts} starts but {goals} goals: give one goal, or one for each start"
        ))),
    }
}
