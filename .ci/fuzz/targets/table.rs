//! A changed table file gives errors or right answers. With forged checksums it still never
//! panics or hangs, and the proof refuses it.

#![no_main]

use slidebase::{Board, Catalog, Order, Sample, Solver, Table};

const GOOD: &[u8] = include_bytes!("../../../data/2x3-stm.v1.bin");
const ENTRIES: usize = 4096;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [mode, cut, edits @ ..] = data else { return };
    let (mut bytes, forged) = (GOOD.to_vec(), mode & 1 > 0);
    for &[part, at, byte] in edits.as_chunks().0 {
        let first =
            [0, 0, 512, 1024, ENTRIES, ENTRIES + 232, ENTRIES + 464, 0][usize::from(part % 8)];
        bytes[first + usize::from(at)] = byte;
    }
    for (at, covered) in [(34 + 1024, ENTRIES..bytes.len()), (26, 34..ENTRIES), (30, 0..30)] {
        let checksum = crc32fast::hash(&bytes[covered]).to_le_bytes();
        if forged {
            bytes[at..at + 4].copy_from_slice(&checksum);
        }
    }
    if mode & 6 == 6 {
        bytes.truncate(usize::from(*cut));
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, &bytes).unwrap();
    let Ok(table) = Table::open(&file) else { return };

    let [start, goal] = ["412/503", "123/450"].map(|text| text.parse::<Board>().unwrap());
    let distance = table.distance(&start, &goal);
    assert!(forged || distance.is_err() || distance == Ok(Some(5)));
    let _ = table.distances(&[start], &[goal]);
    let solver = Solver::from(&Catalog::only_file(&file).unwrap()).threads(1);
    let _ = solver.solve(&start, &goal, Order::default());
    let _ = solver.routes(&start, &goal, Order::default()).map(|routes| routes.count());
    for sample in
        [Sample::towards(goal).all(), Sample::random_goals(goal.shape()).distance(3).count(9)]
    {
        let _ = solver.sample(&sample).map(Iterator::count);
    }
    if solver.verify(table.shape()).is_ok() {
        assert_eq!(bytes[ENTRIES..], GOOD[ENTRIES..]);
    }
});
