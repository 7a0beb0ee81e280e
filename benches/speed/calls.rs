//! Times the library's lookups. Earlier releases compile this file too, so it uses only what the
//! first one has.

use std::hint::black_box;
use std::time::Instant;

use slidebase::{Board, Shape, Table};

/// Few enough pairs to stay in the cache.
const PAIRS: usize = 2000;
const REPEATS: usize = 500;

/// The seconds for a million pairs through `Table::distance`, and through `Table::distances`.
pub fn seconds(mut random_cells: impl FnMut() -> Vec<u8>) -> [f64; 2] {
    let table = Table::builtin();
    let mut board = |_| Board::new(Shape::default(), &random_cells()).unwrap();
    let [starts, goals] = [(); 2].map(|()| (0..PAIRS).map(&mut board).collect::<Vec<_>>());
    let one_by_one = || {
        for (start, goal) in black_box(&starts).iter().zip(&goals) {
            black_box(table.distance(start, goal).unwrap());
        }
    };
    let together = || drop(black_box(table.distances(black_box(&starts), &goals).unwrap()));
    [time(one_by_one), time(together)]
}

fn time(job: impl Fn()) -> f64 {
    job();
    let began = Instant::now();
    (0..REPEATS).for_each(|_| job());
    began.elapsed().as_secs_f64()
}
