//! The library's folders import one way, in the order that `docs/architecture.md` lists them.

use std::fs;
use std::path::{Path, PathBuf};

/// Each may import only those before it.
const LAYERS: [&str; 17] = [
    "error", "sys", "puzzle", "notation", "prose", "store", "table", "search", "solver", "grade",
    "sample", "audit", "picture", "answer", "records", "batch", "request",
];

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn children(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

fn files(path: PathBuf) -> Vec<PathBuf> {
    if path.is_dir() { children(&path).flat_map(files).collect() } else { vec![path] }
}

/// What follows each `crate::` in some code. Comments may link to anything.
fn imports(code: &str) -> impl Iterator<Item = &str> {
    let lines = code.lines().map(|line| line.split("//").next().unwrap());
    let paths = lines.flat_map(|line| line.split("crate::").skip(1));
    paths.map(|path| path.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap())
}

#[test]
fn each_folder_imports_only_those_before_it() {
    for part in children(&root().join("src")) {
        let name = part.file_stem().unwrap().to_str().unwrap().to_owned();
        if name == "bin" || name == "lib" {
            continue;
        }
        let layer = LAYERS.iter().position(|layer| *layer == name).expect(&name);
        for file in files(part).into_iter().filter(|file| !file.ends_with("tests.rs")) {
            let code = fs::read_to_string(&file).unwrap();
            for import in imports(&code) {
                assert!(
                    LAYERS[..=layer].contains(&import),
                    "{} imports {import:?}",
                    file.display()
                );
            }
            // This would reach another folder without naming the crate.
            let depth = file.strip_prefix(root().join("src")).unwrap().iter().count();
            let way_up = "super::".repeat(depth - usize::from(file.ends_with("mod.rs")));
            assert!(!code.contains(&format!("use {way_up}")), "{} uses {way_up}", file.display());
        }
    }
}

#[test]
fn the_manual_lists_the_same_order() {
    let manual = fs::read_to_string(root().join("docs/architecture.md")).unwrap();
    let rows = manual.lines().filter_map(|line| line.strip_prefix("| `src/"));
    let folders: Vec<_> = rows.map(|row| row.split(['/', '.']).next().unwrap()).collect();
    assert_eq!(folders[..LAYERS.len()], LAYERS);
}
