//! Which source files each source file imports.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use syn::visit::{self, Visit};
use syn::{Item, ItemMod, UseTree};

/// The segments of a path such as `crate::table::Table`. That of a module leaves out `crate`.
pub type Name = Vec<String>;

/// The files of one crate, by the names of their modules.
pub struct Modules(BTreeMap<Name, Module>);

#[derive(Default)]
struct Module {
    file: PathBuf,
    /// The names that its `use` items bring in, and that others may import from it in turn.
    uses: Vec<Name>,
    /// The other paths in its code.
    paths: Vec<Name>,
}

impl Modules {
    /// Reads the crate whose root is this file. Its tests are left out.
    pub fn read(root: PathBuf) -> Self {
        let mut modules = Self(BTreeMap::new());
        modules.add(Name::new(), root);
        modules
    }

    fn add(&mut self, name: Name, file: PathBuf) {
        let code = syn::parse_file(&fs::read_to_string(&file).unwrap()).unwrap();
        for item in &code.items {
            if let Item::Mod(ItemMod { ident, content: None, .. }) = item
                && ident != "tests"
            {
                let folder = file.with_file_name(ident.to_string());
                let own_file = Some(folder.with_extension("rs")).filter(|file| file.exists());
                let child = own_file.unwrap_or(folder.join("mod.rs"));
                self.add([&name[..], &[ident.to_string()]].concat(), child);
            }
        }
        let mut module = Module { file, ..Module::default() };
        module.visit_file(&code);
        self.0.insert(name, module);
    }

    pub fn file(&self, module: &Name) -> &Path {
        &self.0[module].file
    }

    /// For each module, the others that define something that it names.
    pub fn imports(&self) -> BTreeMap<Name, BTreeSet<Name>> {
        let imports = |(name, module): (&Name, &Module)| {
            let paths = module.uses.iter().chain(&module.paths);
            let homes = paths.filter_map(|path| self.home(name, path));
            (name.clone(), homes.filter(|home| home != name).collect())
        };
        self.0.iter().map(imports).collect()
    }

    /// The module that defines what `path` names in the module `from`, if this crate does.
    fn home(&self, from: &Name, path: &[String]) -> Option<Name> {
        let (first, rest) = path.split_first()?;
        let child = [&from[..], &path[..1]].concat();
        let next = match &**first {
            "crate" => Name::new(),
            "super" => from[..from.len().saturating_sub(1)].to_vec(),
            "self" => from.clone(),
            _ if self.0.contains_key(&child) => child,
            _ => {
                let brings_in = |own: &&Name| own.last() == Some(first) && own[0] != *first;
                let source = self.0[from].uses.iter().find(brings_in)?;
                return self.home(from, &[source, rest].concat());
            }
        };
        self.home(&next, rest).or(Some(next))
    }
}

impl Module {
    fn add_uses(&mut self, prefix: &[String], tree: &UseTree) {
        let with = |ident: &syn::Ident| [prefix, &[ident.to_string()]].concat();
        match tree {
            UseTree::Path(path) => self.add_uses(&with(&path.ident), &path.tree),
            UseTree::Group(group) => {
                group.items.iter().for_each(|tree| self.add_uses(prefix, tree))
            }
            UseTree::Name(name) if name.ident != "self" => self.uses.push(with(&name.ident)),
            UseTree::Rename(rename) => self.paths.push(with(&rename.ident)),
            UseTree::Name(_) | UseTree::Glob(_) => self.uses.push(prefix.to_vec()),
        }
    }
}

impl Visit<'_> for Module {
    fn visit_use_tree(&mut self, tree: &UseTree) {
        self.add_uses(&[], tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.paths
                .push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }

    fn visit_item_mod(&mut self, module: &ItemMod) {
        if module.ident != "tests" {
            visit::visit_item_mod(self, module);
        }
    }

    /// `pub(in path)` imports nothing.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}
