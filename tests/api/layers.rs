//! Imports point one way: down the tables of `docs/architecture.md`.

use std::fs;
use std::path::Path;

/// The names in the first column of the table under `heading`, from the top.
fn layers(heading: &str) -> Vec<&'static str> {
    let (_, table) = include_str!("../../docs/architecture.md").split_once(heading).unwrap();
    let rows = table.lines().skip(2).take_while(|line| line.starts_with('|'));
    rows.map(|row| row.split('`').nth(1).unwrap()).collect()
}

/// The code of a module, without its comments.
fn code(module: &Path) -> String {
    match fs::read_dir(module) {
        Ok(entries) => entries.map(|entry| code(&entry.unwrap().path())).collect(),
        Err(_) if module.extension().is_some_and(|ending| ending != "rs") => String::new(),
        Err(_) => {
            let text = fs::read_to_string(module.with_extension("rs")).unwrap();
            text.lines().filter(|line| !line.trim_start().starts_with("//")).collect()
        }
    }
}

fn assert_imports_point_down(folder: &str, layers: &[&str], prefixes: &[&str]) {
    assert!(layers.len() > 10);
    for (depth, layer) in layers.iter().enumerate() {
        let code = code(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).join(layer));
        for higher in &layers[..depth] {
            let imports =
                prefixes.iter().any(|prefix| code.contains(&format!("{prefix}{higher}::")));
            assert!(!imports, "{folder}/{layer} imports {higher}");
        }
    }
}

#[test]
fn no_module_imports_one_above_it() {
    assert_imports_point_down("src", &layers("| Module |"), &["crate::"]);
}

#[test]
fn no_feature_imports_one_above_it() {
    assert_imports_point_down("src/service", &layers("| Feature |"), &["service::", "super::"]);
}
