//! The generator of a pattern table: a breadth-first search on bitmaps.
//!
//! Each class has a row of bits: one for each rank that has been reached. A horizontal move ORs one
//! row into another. A vertical one permutes the row, and many moves share each permutation. So 32
//! such rows are transposed, which makes the permutation one of whole words, and transposed back.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::classes::Class;
use super::table::{Form, Pattern};
use crate::puzzle::rank::FACTORIAL;
use crate::sys::cpu::{prefetch, with_best_instructions};

/// The bits of 256 ranks: rank `r` is bit `r / LANES` of lane `r % LANES`.
type Chunk = [u32; LANES];
const LANES: usize = 8;
const CHUNK_RANKS: usize = 32 * LANES;
/// The rows that one thread takes at a time: enough to have 32 moves of each kind.
const TASK_ROWS: usize = 1024;
/// How many chunks ahead a row is asked for: a processor does not follow 32 rows by itself.
const AHEAD: usize = 4;

/// The classes of one parity. Every move leads to the other.
#[derive(Default)]
struct Side {
    classes: Vec<Class>,
    reached: Vec<Chunk>,
    /// The table's bits. Those not reached yet hold the bit that they would get next.
    bits: Vec<Chunk>,
    rows: Vec<Row>,
}

impl Side {
    fn new(classes: Vec<Class>, width: usize) -> Self {
        let bitmap = || vec![[0; LANES]; classes.len() * width];
        Self {
            reached: bitmap(),
            bits: bitmap(),
            rows: vec![Row::default(); classes.len()],
            classes,
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Row {
    reached: usize,
    /// Whether its side's last level added to it.
    grew: bool,
    /// What its bits that are not reached yet hold.
    next_bit: bool,
}

/// Some rows of a side.
struct Task<'a> {
    classes: &'a [Class],
    reached: &'a mut [Chunk],
    bits: &'a mut [Chunk],
    rows: &'a mut [Row],
}

/// A vertical move: where its row begins in a task, and the row that it leads to.
type Vertical<'a> = (usize, &'a [Chunk]);

/// The search for one pattern.
pub(super) struct Generator<'a> {
    form: &'a Form,
    pattern: Pattern,
    /// The chunks in a row.
    width: usize,
    /// Those an even and an odd number of moves from home.
    sides: [Side; 2],
    /// For each class: its side, and its row there.
    row_of: Vec<(usize, usize)>,
    /// For a tile's places before and after a move: the rank that each rank becomes.
    permutations: BTreeMap<(usize, usize), Vec<u16>>,
}

impl<'a> Generator<'a> {
    /// Runs the search, on the current rayon pool. `found` hears the size of each level.
    pub fn run(form: &'a Form, pattern: Pattern, mut found: impl FnMut(usize)) -> Self {
        let mut generator = Self::new(form, pattern);
        for level in 1.. {
            let mut side = std::mem::take(&mut generator.sides[level % 2]);
            let count = generator.advance(&mut side, level);
            generator.sides[level % 2] = side;
            if count == 0 {
                break;
            }
            found(count);
        }
        generator
    }

    fn new(form: &'a Form, pattern: Pattern) -> Self {
        let (tiles, home) = (pattern.tiles(), pattern.home);
        let (width, mut classes) =
            (FACTORIAL[tiles].div_ceil(CHUNK_RANKS), [Vec::new(), Vec::new()]);
        let (mut row_of, mut permutations) = (Vec::new(), BTreeMap::new());
        for class in form.classes.list(tiles) {
            let side = usize::from(form.classes.is_odd(class.cells, home.cells));
            row_of.push((side, classes[side].len()));
            classes[side].push(class);
        }
        for places in (0..tiles).flat_map(|from| (0..tiles).map(move |to| (from, to))) {
            if (1..form.classes.shape.cols()).contains(&places.0.abs_diff(places.1)) {
                let ranks = (0..FACTORIAL[tiles] as u16)
                    .map(|rank| form.rotations(tiles).apply(rank, places));
                // The bits that fill a row's last chunk stay where they are, and so stay 0.
                let padding = FACTORIAL[tiles] as u16..(width * CHUNK_RANKS) as u16;
                permutations.insert(places, ranks.chain(padding).collect());
            }
        }
        let mut sides = classes.map(|classes| Side::new(classes, width));
        let (even, (_, row)) = (&mut sides[0], row_of[form.classes.number(home)]);
        even.reached[row * width][0] = 1;
        even.rows[row] = Row { reached: 1, grew: true, next_bit: false };
        Self { form, pattern, width, sides, row_of, permutations }
    }

    /// Adds a level to its `side`, and counts what is new.
    fn advance(&self, side: &mut Side, level: usize) -> usize {
        let tasks = (
            side.classes.par_chunks(TASK_ROWS),
            side.reached.par_chunks_mut(TASK_ROWS * self.width),
            side.bits.par_chunks_mut(TASK_ROWS * self.width),
            side.rows.par_chunks_mut(TASK_ROWS),
        );
        let run = |(classes, reached, bits, rows)| {
            let mut task = Task { classes, reached, bits, rows };
            with_best_instructions(
                #[inline(always)]
                || {
                    self.pull(&mut task, level);
                    self.count_new(&mut task)
                },
            )
        };
        tasks.into_par_iter().with_max_len(1).map(run).sum()
    }

    /// ORs into each row those of its neighbours that grew, and marks it if there are any.
    #[inline(always)]
    fn pull(&self, task: &mut Task, level: usize) {
        let (width, other) = (self.width, &self.sides[1 - level % 2]);
        let mut vertical = BTreeMap::<_, Vec<Vertical>>::new();
        for (at, (&class, row)) in task.classes.iter().zip(&mut *task.rows).enumerate() {
            row.grew = false;
            if row.reached == FACTORIAL[self.pattern.tiles()] {
                continue;
            }
            let reached = task.reached[at * width..][..width].as_flattened_mut();
            for slide in self.form.classes.slides(class) {
                let (_, neighbour) = self.row_of[self.form.classes.number(slide.after)];
                if !other.rows[neighbour].grew {
                    continue;
                }
                row.grew = true;
                if std::mem::replace(&mut row.next_bit, level & 2 > 0) != row.next_bit {
                    let bits = task.bits[at * width..].as_flattened_mut();
                    bits.iter_mut().zip(&*reached).for_each(|(bits, reached)| *bits ^= !reached);
                }
                let source = &other.reached[neighbour * width..][..width];
                match slide.places {
                    (from, to) if from == to => or_into(reached, source.as_flattened()),
                    places => vertical.entry(places).or_default().push((at * width, source)),
                }
            }
        }
        let mut by_rank = vec![[[0; LANES]; 32]; width];
        for (places, moves) in vertical {
            for moves in moves.chunks(32) {
                or_permuted(moves, &self.permutations[&places], &mut by_rank, task.reached);
            }
        }
    }

    /// Keeps the mark only on the rows that did grow.
    #[inline(always)]
    fn count_new(&self, task: &mut Task) -> usize {
        let mut new = 0;
        for (row, bits) in task.rows.iter_mut().zip(task.reached.chunks(self.width)) {
            if row.grew {
                let count = bits.as_flattened().iter().map(|bits| bits.count_ones()).sum::<u32>();
                let more = count as usize - row.reached;
                (row.reached, row.grew) = (count as usize, more > 0);
                new += more;
            }
        }
        new
    }

    /// Hands `write` the table, piece by piece: for each rank, a bit for each class.
    pub fn write<E>(&self, mut write: impl FnMut(&[u8]) -> Result<(), E>) -> Result<(), E> {
        const CHUNKS_AT_ONCE: usize = 8;
        let (row_len, ranks) = (self.pattern.row_len(self.form), FACTORIAL[self.pattern.tiles()]);
        let mut piece = vec![0; CHUNKS_AT_ONCE.min(self.width) * CHUNK_RANKS * row_len];
        for first in (0..self.width).step_by(CHUNKS_AT_ONCE) {
            let chunks = piece.par_chunks_mut(CHUNK_RANKS * row_len).zip(first..self.width);
            chunks.for_each(|(rows, chunk)| {
                with_best_instructions(
                    #[inline(always)]
                    || self.write_chunk(chunk, row_len, rows),
                )
            });
            write(&piece[..piece.len().min((ranks - first * CHUNK_RANKS) * row_len)])?;
        }
        Ok(())
    }

    #[inline(always)]
    fn write_chunk(&self, chunk: usize, row_len: usize, rows: &mut [u8]) {
        for (word, classes) in self.row_of.chunks(32).enumerate() {
            let mut square = [[0; LANES]; 32];
            for (bits, &(side, row)) in square.iter_mut().zip(classes) {
                *bits = self.sides[side].bits[row * self.width + chunk];
            }
            transpose(&mut square);
            for (row, bits) in rows.chunks_exact_mut(row_len).zip(square.as_flattened()) {
                row[4 * word..][..4].copy_from_slice(&bits.to_le_bytes());
            }
        }
    }
}

#[inline(always)]
fn or_into(target: &mut [u32], source: &[u32]) {
    target.iter_mut().zip(source).for_each(|(to, from)| *to |= from);
}

/// For up to 32 moves: ORs bit `permutation[r]` of each one's source into bit `r` of its row.
#[inline(always)]
fn or_permuted(
    moves: &[Vertical],
    permutation: &[u16],
    by_rank: &mut [[Chunk; 32]],
    rows: &mut [Chunk],
) {
    for (chunk, square) in by_rank.iter_mut().enumerate() {
        for (bits, (_, source)) in square.iter_mut().zip(moves) {
            *bits = source[chunk];
            source.get(chunk + AHEAD).inspect(|&ahead| prefetch(ahead));
        }
        transpose(square);
    }
    let by_rank = by_rank.as_flattened().as_flattened();
    let mut square = [[0; LANES]; 32];
    for (chunk, ranks) in permutation.as_chunks::<CHUNK_RANKS>().0.iter().enumerate() {
        for (bits, &rank) in square.as_flattened_mut().iter_mut().zip(ranks) {
            *bits = by_rank[usize::from(rank)];
        }
        transpose(&mut square);
        for (bits, (row, _)) in square.iter().zip(moves) {
            or_into(&mut rows[row + chunk], bits);
            rows.get(row + chunk + AHEAD).inspect(|&ahead| prefetch(ahead));
        }
    }
}

/// Transposes the 32 by 32 bits of each lane, by swapping ever smaller blocks across the diagonal.
#[inline(always)]
fn transpose(square: &mut [Chunk; 32]) {
    swap_blocks::<16>(square, 0x0000_FFFF);
    swap_blocks::<8>(square, 0x00FF_00FF);
    swap_blocks::<4>(square, 0x0F0F_0F0F);
    swap_blocks::<2>(square, 0x3333_3333);
    swap_blocks::<1>(square, 0x5555_5555);
}

#[inline(always)]
fn swap_blocks<const SIDE: usize>(square: &mut [Chunk; 32], low_bits: u32) {
    for rows in square.chunks_exact_mut(2 * SIDE) {
        let (upper, lower) = rows.split_at_mut(SIDE);
        for (upper, lower) in upper.as_flattened_mut().iter_mut().zip(lower.as_flattened_mut()) {
            let difference = (*upper >> SIDE ^ *lower) & low_bits;
            *upper ^= difference << SIDE;
            *lower ^= difference;
        }
    }
}
