//! The table file: its bytes, and every way to reject one.

use std::fs;
use std::path::Path;

use slidebase::{Board, Catalog, ErrorKind, Metric, Monitor, Order, Sample, Shape, Solver, Table};
use tempfile::TempDir;

use super::reference::{Random, permutations};
use super::{board, says, solver, table};

fn generated(shape: &str, metric: Metric, threads: usize) -> Vec<u8> {
    let (folder, solver) = (TempDir::new().unwrap(), Solver::new().metric(metric).threads(threads));
    let path = solver.generate(shape.parse().unwrap(), Some(&folder.path().join("table")));
    fs::read(path.unwrap()).unwrap()
}

fn open(bytes: &[u8]) -> slidebase::Result<Table> {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("my.table"), bytes).unwrap();
    Table::open(folder.path().join("my.table"))
}

fn solver_of(table: &Table) -> Solver {
    Solver::from(&Catalog::only(table.clone())).threads(1)
}

fn verify(table: &Table) -> slidebase::Result<u64> {
    solver_of(table).verify(table.shape())
}

#[track_caller]
fn refuses<T: std::fmt::Debug>(outcome: slidebase::Result<T>, cause: &str) {
    let error = outcome.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::BadTable);
    says(&error.to_string(), &["", "my.table: ", cause]);
}

/// Makes the checksums of a one-block 2x3 table right again, following `docs/file-format.md`.
fn reseal(bytes: &mut [u8]) {
    for (at, covered) in [(34 + 2 * 512, 4096..bytes.len()), (26, 34..4096), (30, 0..30)] {
        let checksum = crc32fast::hash(&bytes[covered]);
        bytes[at..at + 4].copy_from_slice(&checksum.to_le_bytes());
    }
}

#[test]
fn the_bytes_are_pinned_and_the_same_for_any_thread_count() {
    let bytes = generated("3x3", Metric::Stm, 1);
    assert_eq!(bytes[..18], *b"\x89SLIDEB\n\x01\0\0\0\x03\x03\0\0\xFF\x01");
    assert_eq!(bytes[18..26], table(Shape::default(), Metric::Stm).digest().to_le_bytes());
    assert_eq!((bytes.len(), crc32fast::hash(&bytes)), (8192 + 9 * 181_440, 0x98FD6879));
    for threads in [1, 3] {
        assert_eq!(crc32fast::hash(&generated("2x5", Metric::Mtm, threads)), 0x1AE6A2D9);
    }
}

#[test]
fn a_file_of_format_version_1_opens_whole() {
    let table = open(include_bytes!("../../data/2x3-stm.v1.bin")).unwrap();
    assert_eq!((table.shape(), table.metric()), (Shape::new(2, 3).unwrap(), Metric::Stm));
    assert_eq!(verify(&table), Ok(720));
    assert_eq!(table.distance(&board("412/503"), &board("123/450")), Ok(Some(5)));
}

#[test]
fn each_kind_of_bad_file_is_named() {
    let good = generated("2x3", Metric::Stm, 1);
    let changed = |at: usize, byte: u8, sealed: bool| {
        let mut bytes = good.clone();
        bytes[at] = byte;
        if sealed {
            reseal(&mut bytes);
        }
        open(&bytes)
    };
    refuses(open(b""), "empty");
    refuses(open(b"13524678.\n"), "not a slidebase table");
    refuses(open(&good[..20]), "cut short");
    refuses(open(&good[..good.len() - 1]), "cut short");
    refuses(open(&[&good[..], b"\n"].concat()), "too long");
    refuses(changed(8, 2, false), "version 2, newer");
    refuses(changed(12, 3, false), "header is damaged");
    refuses(changed(40, 9, false), "counts or checksums are damaged");
    for field in 12..18 {
        refuses(changed(field, 200, true), "describes no table");
    }
    refuses(verify(&changed(18, !good[18], true).unwrap()), "digest");
    refuses(verify(&changed(38, 9, true).unwrap()), "counts do not match");

    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("my.table")).unwrap();
    refuses(Table::open(folder.path().join("my.table")), "a folder");
}

#[test]
fn any_one_changed_byte_gives_an_error_or_the_right_answer() {
    let (good, shape) = (generated("2x3", Metric::Stm, 1), Shape::new(2, 3).unwrap());
    let starts: Vec<_> = permutations(6).map(|cells| Board::new(shape, &cells).unwrap()).collect();
    for at in 0..good.len() {
        let mut bytes = good.clone();
        bytes[at] ^= 1 << (at % 8);
        refuses(open(&bytes).and_then(|table| table.distances(&starts, &starts[..1])), "");
    }
}

#[test]
fn a_damaged_block_fails_only_the_questions_that_need_it() {
    let (mut bytes, mut random) = (generated("3x3", Metric::Stm, 1), Random(1));
    // In the section for a blank in the centre, which no lookup mirrors to another section.
    bytes[800_000] ^= 1;
    let (damaged, whole, mut failures) =
        (open(&bytes).unwrap(), table(Shape::default(), Metric::Stm), 0);
    for _ in 0..2000 {
        let [start, goal] =
            [(); 2].map(|()| Board::new(Shape::default(), &random.cells(9)).unwrap());
        let one = damaged.distance(&start, &goal);
        assert_eq!(damaged.distances(&[start], &[goal]).map(|all| all[0]), one);
        failures += usize::from(one.is_err());
        assert!(one.is_err() || one == whole.distance(&start, &goal));
        let solution = solver_of(&damaged).solve(&start, &goal, Order::default());
        assert!(
            solution.is_err()
                || solution == solver_of(&whole).solve(&start, &goal, Order::default())
        );
    }
    assert!((10..100).contains(&failures), "{failures}");
    refuses(verify(&damaged), "fail their checksum");
}

#[test]
fn the_proof_finds_any_wrong_entry_behind_right_checksums() {
    let (good, goal) = (generated("2x3", Metric::Stm, 1), board("012/345"));
    let all = Sample::towards(goal).all();
    let starts: Vec<_> =
        solver(Metric::Stm).sample(&all).unwrap().map(|pair| pair.unwrap().0).collect();
    for (at, change) in (4096..good.len()).zip([1, 2, 254, 255, 128].into_iter().cycle()) {
        let mut bytes = good.clone();
        bytes[at] = bytes[at].wrapping_add(change);
        reseal(&mut bytes);
        let wrong = open(&bytes).unwrap();
        refuses(verify(&wrong), "the table is wrong");
        // Even such a table must end every walk.
        for error in starts
            .iter()
            .step_by(7)
            .filter_map(|start| solver_of(&wrong).solve(start, &goal, Order::default()).err())
        {
            refuses(Err::<(), _>(error), "contradict");
        }
    }
}

#[test]
fn regenerating_does_not_disturb_a_reader() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("table");
    let [old, new] = [Metric::Stm, Metric::Mtm].map(|metric| {
        Table::open(solver(metric).generate(Shape::default(), Some(&path)).unwrap()).unwrap()
    });
    let distances = [old, new].map(|table| table.distance(&board("8672543.1"), &board("last")));
    assert_eq!(distances, [Ok(Some(31)), Ok(Some(20))]);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_monitor_follows_a_file_and_stops_it() {
    let (folder, monitor, shape) = (TempDir::new().unwrap(), Monitor::new(), Shape::default());
    let (solver, path) = (Solver::new().monitor(&monitor), folder.path().join("table"));
    solver.generate(shape, Some(&path)).unwrap();
    assert_eq!(monitor.progress(), (9 * 181_440, 9 * 181_440));
    assert_eq!((solver.verify(shape), monitor.progress().0), (Ok(9 * 181_440), 9 * 181_440));

    monitor.cancel();
    let stopped = solver.clone().metric(Metric::Mtm).generate(shape, Some(&path));
    assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Cancelled);
    assert_eq!(solver.verify(shape).unwrap_err().kind(), ErrorKind::Cancelled);
    assert_eq!(Table::open(&path).unwrap().metric(), Metric::Stm);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn replacing_a_table_keeps_its_mode_and_its_links() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let [table, link, circle] = ["table", "link", "circle"].map(|name| folder.path().join(name));
    let generate = |path: &Path| Solver::new().generate("2x3".parse().unwrap(), Some(path));
    symlink("table", &link).unwrap();
    generate(&link).unwrap();
    fs::set_permissions(&table, fs::Permissions::from_mode(0o600)).unwrap();
    generate(&link).unwrap();
    assert!(link.is_symlink());
    assert_eq!(table.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    symlink("circle", &circle).unwrap();
    says(&generate(&circle).unwrap_err().to_string(), &["", "circle: ", "in a circle"]);
}
