//! Imports go one way, as the table in `docs/architecture.md` says.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

/// Each module in the order of the table, with those that it may use.
fn table() -> Vec<(&'static str, BTreeSet<&'static str>)> {
    let rows = include_str!("../../docs/architecture.md").lines().filter_map(|line| line.strip_prefix("| `"));
    let cells = rows.map(|row| row.split('|').collect::<Vec<_>>()).filter(|cells| cells.len() == 4);
    cells
        .map(|cells| {
            (
                cells[0].trim_end_matches(['`', ' ']),
                cells[2].split([',', ' ']).filter(|name| !name.is_empty()).collect(),
            )
        })
        .collect()
}

#[test]
fn each_module_uses_exactly_what_the_table_says() {
    let mut used = BTreeMap::new();
    for folder in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src")).unwrap().map(|entry| entry.unwrap().path())
    {
        let module = folder.file_name().unwrap().to_str().unwrap().to_owned();
        let text: String = sources(&folder).iter().map(|file| fs::read_to_string(file).unwrap()).collect();
        let code: String = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        let names = code.split("crate::").skip(1).map(|path| path.split(|c: char| !c.is_alphabetic()).next().unwrap());
        let others: BTreeSet<String> = names.filter(|&name| name != module).map(str::to_owned).collect();
        used.extend(folder.is_dir().then_some((module, others)));
    }
    let owned =
        |(module, uses): (&str, BTreeSet<&str>)| (module.to_owned(), uses.into_iter().map(str::to_owned).collect());
    assert_eq!(used, table().into_iter().map(owned).collect());
}

#[test]
fn a_module_uses_only_those_above_it() {
    let mut above = BTreeSet::new();
    for (module, uses) in table() {
        assert!(uses.is_subset(&above), "{module} uses {:?}", uses.difference(&above));
        above.insert(module);
    }
    assert!(above.contains("cli"));
}

#[test]
fn no_two_public_types_share_a_name() {
    let mut places: BTreeMap<String, Vec<PathBuf>> = BTreeMap::new();
    for file in sources(Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/src"))) {
        // Only one platform's file is ever compiled, and each declares the same types.
        if file.ends_with("platform/windows.rs") {
            continue;
        }
        for line in fs::read_to_string(&file).unwrap().lines().filter(|line| line.starts_with("pub")) {
            let mut words = line.split(|c: char| !c.is_alphanumeric());
            if words.any(|word| ["struct", "enum", "trait"].contains(&word)) {
                places.entry(words.next().unwrap().to_owned()).or_default().push(file.clone());
            }
        }
    }
    assert!(places.contains_key("Dimension"));
    places.retain(|_, files| files.len() > 1);
    assert!(places.is_empty(), "{places:#?}");
}
