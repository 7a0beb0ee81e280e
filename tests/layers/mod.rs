//! The library's folders import one way, in the order that `docs/architecture.md` lists them, and no
//! files import each other in a circle.

mod imports;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use imports::{Modules, Name};

/// Each may import only those before it.
const LAYERS: [&str; 20] = [
    "error", "sys", "puzzle", "monitor", "notation", "prose", "store", "table", "search", "solver",
    "grade", "game", "sample", "audit", "picture", "options", "answer", "records", "batch",
    "request",
];

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn each_folder_imports_only_those_before_it() {
    let modules = Modules::read(root().join("src/lib.rs"));
    let layer = |module: &Name| LAYERS.iter().position(|layer| *layer == module[0]).unwrap();
    for (module, imports) in modules.imports().iter().filter(|(module, _)| !module.is_empty()) {
        for import in imports {
            assert!(layer(import) <= layer(module), "{module:?} imports {import:?}");
        }
    }
}

/// A file may use what its own `mod.rs` defines. No other import may lead back to where it began.
#[test]
fn no_files_import_each_other_in_a_circle() {
    for crate_root in ["src/lib.rs", "src/bin/slidebase/main.rs"] {
        let modules = Modules::read(root().join(crate_root));
        let mut imports = modules.imports();
        assert!(imports.values().map(BTreeSet::len).sum::<usize>() > imports.len());
        for (module, own) in &mut imports {
            own.retain(|import| module.split_last().is_none_or(|(_, parent)| import != parent));
        }
        let files = Vec::from_iter(in_circles(imports).map(|module| modules.file(&module)));
        assert!(files.is_empty(), "these files are in circles, or between them: {files:#?}");
    }
}

/// Removes the modules that import no other, or that no other imports, until there are no more such.
fn in_circles(mut imports: BTreeMap<Name, BTreeSet<Name>>) -> impl Iterator<Item = Name> {
    loop {
        let before = imports.clone();
        imports.retain(|module, own| {
            own.iter().any(|import| before.contains_key(import))
                && before.values().any(|other| other.contains(module))
        });
        if imports.len() == before.len() {
            return imports.into_keys();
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
