//! The files of the core can be read in order: none imports, however indirectly, one that imports it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::visit::{self, Visit};
use syn::{Item, UseTree};

/// The names of a module or an item, from the crate's root.
type Names = Vec<String>;

/// What one file declares and names, apart from its tests.
#[derive(Default)]
struct Module {
    path: Names,
    children: Vec<String>,
    /// Each `use`, from the crate's root.
    imports: Vec<Names>,
    /// Each path in its code that starts with `crate` or `super`.
    mentions: Vec<Names>,
    has_code: bool,
}

impl Module {
    fn read(path: Names) -> Module {
        let stem = Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(path.join("/"));
        let file =
            [stem.join("lib.rs"), stem.join("mod.rs"), stem.with_extension("rs")].into_iter().find(|f| f.exists());
        let items = syn::parse_file(&fs::read_to_string(file.unwrap()).unwrap()).unwrap().items;
        let mut module = Module { path, ..Module::default() };
        for item in &items {
            if let Item::Mod(child @ syn::ItemMod { content: None, .. }) = item {
                module.children.push(child.ident.to_string());
            }
        }
        for item in items.iter().filter(|item| !matches!(item, Item::Mod(_))) {
            module.has_code |= !matches!(item, Item::Use(_));
            module.visit_item(item);
        }
        module
    }

    /// `None` for another crate's.
    fn absolute(&self, names: &[String]) -> Option<Names> {
        let up = names.iter().take_while(|&name| name == "super").count();
        match names[0].as_str() {
            "crate" => Some(names[1..].to_vec()),
            first if up > 0 || self.children.iter().any(|child| child == first) => {
                Some([&self.path[..self.path.len() - up], &names[up..]].concat())
            }
            _ => None,
        }
    }

    fn import(&mut self, prefix: &[String], tree: &UseTree) {
        let with = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
        match tree {
            UseTree::Path(path) => self.import(&with(&path.ident), &path.tree),
            UseTree::Group(group) => group.items.iter().for_each(|tree| self.import(prefix, tree)),
            UseTree::Name(syn::UseName { ident }) | UseTree::Rename(syn::UseRename { ident, .. }) => {
                self.imports.extend(self.absolute(&with(ident)));
            }
            UseTree::Glob(_) => self.imports.extend(self.absolute(&[prefix, &["*".into()]].concat())),
        }
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.import(&[], &item.tree);
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        let names: Names = path.segments.iter().map(|segment| segment.ident.to_string()).collect();
        self.mentions.extend(self.absolute(&names).filter(|_| names.len() > 1));
        visit::visit_path(self, path);
    }
}

/// The file that defines an item, through any re-exports.
fn home_of(names: &[String], modules: &BTreeMap<Names, Module>) -> Names {
    let depth = (0..=names.len()).rfind(|&depth| modules.contains_key(&names[..depth])).unwrap();
    let module = &modules[&names[..depth]];
    let import_of = |name: &str| module.imports.iter().find(|import| import.last().unwrap() == name);
    let source = names.get(depth).and_then(|name| import_of(name).or_else(|| import_of("*")));
    source.map_or_else(|| module.path.clone(), |source| home_of(source, modules))
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let (mut modules, mut unread) = (BTreeMap::new(), vec![Names::new()]);
    while let Some(path) = unread.pop() {
        let module = Module::read(path.clone());
        unread.extend(module.children.iter().map(|child| [&path[..], std::slice::from_ref(child)].concat()));
        modules.insert(path, module);
    }
    let needs_of = |module: &Module| {
        let homes = module.imports.iter().chain(&module.mentions).map(|names| home_of(names, &modules));
        homes.filter(|home| *home != module.path).map(|home| home.join("/")).collect::<BTreeSet<_>>()
    };
    let with_code = modules.values().filter(|module| module.has_code);
    let mut left: BTreeMap<_, _> = with_code.map(|module| (module.path.join("/"), needs_of(module))).collect();
    assert!(left["router"].contains("pipeline/trip") && left["pipeline/trip"].contains("event/kinds"));

    // Files that need nothing more, or that nothing more needs, are in no circle.
    let is_in_the_middle = |file: &String, left: &BTreeMap<String, BTreeSet<String>>| {
        left[file].iter().any(|need| left.contains_key(need)) && left.values().any(|needs| needs.contains(file))
    };
    while let Some(file) = left.keys().find(|file| !is_in_the_middle(file, &left)).cloned() {
        left.remove(&file);
        left.values_mut().for_each(|needs| _ = needs.remove(&file));
    }
    assert!(left.is_empty(), "these files are in a circle, each with what it imports: {left:#?}");
}
