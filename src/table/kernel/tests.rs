//! Every kernel that this CPU has, against a plain BFS and against the scalar lookup.

#[path = "../../../tests/common/reference.rs"]
mod reference;

use reference::{Random, Reference, permutations};

use super::*;
use crate::{Board, Metric, Table};

fn kernels() -> impl Iterator<Item = Kernel> {
    Kernel::available().map(|(_, kernel)| kernel)
}

fn shapes() -> impl Iterator<Item = Shape> {
    let all = (2..=6).flat_map(|rows| (2..=6).map(move |cols| Shape::new(rows, cols).unwrap()));
    all.filter(|shape| shape.cells() <= MAX_CELLS)
}

/// The number of valid pairs that `starts` and `goals` begin with, and their lookups.
fn index(kernel: Kernel, shape: Shape, starts: &[u8], goals: &[u8]) -> (usize, Lookups) {
    let (format, mut out) = (&BoardFormat::numbers(shape), Lookups::default());
    let pairs = [starts, goals].map(|bytes| BoardArray { bytes, stride: shape.cells(), format });
    let chunk = LookupJob {
        layout: Layout::new(shape),
        pairs,
        count: starts.len() / shape.cells(),
        out: &mut out,
    };
    (kernel.run(chunk), out)
}

#[test]
#[cfg(target_arch = "aarch64")]
fn neon_is_chosen_on_arm() {
    assert!(matches!(kernels().next(), Some(Kernel::Neon(_))));
}

#[test]
fn every_start_agrees_with_a_plain_bfs_for_every_goal_blank() {
    let mut random = Random(1);
    for shape in shapes().filter(|shape| shape.cells() <= 9) {
        let (table, size) = (Table::load(shape, Metric::Stm).unwrap(), shape.cells());
        let starts = permutations(size).flatten().collect::<Vec<_>>();
        let format = &BoardFormat::numbers(shape);
        for blank in 0..size {
            let goal = random.cells_with_blank(size, blank);
            let truth = Reference::new(&goal, shape.cols(), false);
            let expected: Vec<_> =
                starts.chunks(size).map(|start| truth.distance(start).unwrap_or(255)).collect();
            for kernel in kernels() {
                let pairs = [(&starts, size), (&goal, 0)].map(|(bytes, stride)| BoardArray {
                    bytes,
                    stride,
                    format,
                });
                let mut found = Vec::new();
                table
                    .scan(kernel, pairs, expected.len(), |_, more| found.extend_from_slice(more))
                    .unwrap();
                assert!(found == expected, "{kernel:?}, {shape}, goal {goal:?}");
            }
        }
    }
}

#[test]
fn every_shape_and_length_agrees_with_the_scalar_lookup() {
    let mut random = Random(2);
    for (shape, kernel) in shapes().flat_map(|shape| kernels().map(move |kernel| (shape, kernel))) {
        for count in (0..=2 * MAX_LANES + 1).chain([CHUNK - 1, CHUNK]) {
            let starts = Vec::from_iter((0..count).map(|_| random.cells(shape.cells())));
            let goals = Vec::from_iter((0..count).map(|_| {
                // For any other cell, the kernel mirrors a 3x3 pair and the scalar lookup does not.
                let blank = match shape {
                    Shape::EIGHT => [0, 1, 3, 4][random.below(4)],
                    _ => random.below(shape.cells()),
                };
                random.cells_with_blank(shape.cells(), blank)
            }));
            let (valid, out) = index(kernel, shape, &starts.concat(), &goals.concat());
            assert_eq!(valid, count);
            for at in 0..count {
                let [start, goal] =
                    [&starts, &goals].map(|side| Board::new(shape, &side[at]).unwrap());
                let expected = Layout::new(shape)
                    .locate(&start, &goal)
                    .map_or((0, 255), |(location, _)| (location.index, 0));
                assert_eq!(
                    (out.indexes[at], out.unreachable[at]),
                    expected,
                    "{kernel:?}, {start:?}, {goal:?}"
                );
            }
        }
    }
}

#[test]
fn any_changed_cell_stops_the_kernel_at_its_pair() {
    let mut random = Random(3);
    for (shape, kernel) in shapes().flat_map(|shape| kernels().map(move |kernel| (shape, kernel))) {
        let size = shape.cells();
        let sides = [(); 2].map(|()| (0..72).flat_map(|_| random.cells(size)).collect::<Vec<_>>());
        for (cell, change) in (0..size).flat_map(|cell| (1..=255).map(move |change| (cell, change)))
        {
            let (mut changed, pair) = (sides.clone(), random.below(72));
            changed[random.below(2)][pair * size + cell] ^= change;
            let (valid, out) = index(kernel, shape, &changed[0], &changed[1]);
            assert_eq!((valid, out.indexes[pair]), (pair, 0), "{kernel:?}, {shape}");
        }
    }
}
