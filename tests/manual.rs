//! The manual is compiled whole, and its links lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn read(path: &Path) -> String {
    fs::read_to_string(Path::new(ROOT).join(path)).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// The README and every page under `docs`, relative to the root.
fn pages() -> Vec<PathBuf> {
    let (mut pages, mut folders) = (vec![PathBuf::from("README.md")], vec![PathBuf::from("docs")]);
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(Path::new(ROOT).join(&folder)).unwrap().map(Result::unwrap) {
            let path = folder.join(entry.file_name());
            if entry.path().is_dir() {
                folders.push(path);
            } else if is_page(&path) {
                pages.push(path);
            }
        }
    }
    pages
}

fn is_page(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "md")
}

/// The lines outside code blocks.
fn prose(page: &str) -> impl Iterator<Item = &str> {
    page.split("```").step_by(2).flat_map(str::lines)
}

/// The anchor that a heading gets when it is rendered.
fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.chars().filter(|&letter| letter.is_alphanumeric() || "-_".contains(letter)).collect()
}

fn leads_somewhere(page: &Path, link: &str) -> bool {
    let (file, section) = link.split_once('#').unwrap_or((link, ""));
    let target = if file.is_empty() { page.to_owned() } else { page.with_file_name(file) };
    let has_section = || prose(&read(&target)).any(|line| line.starts_with('#') && anchor(line) == section);
    Path::new(ROOT).join(&target).exists() && (section.is_empty() || !is_page(&target) || has_section())
}

#[test]
fn every_page_is_a_doctest() {
    let hook = read(Path::new("src/manual.rs"));
    let mut missing = pages();
    missing.retain(|page| !hook.contains(&format!("\"{}\"", page.display()).replace('\\', "/")));
    assert!(missing.is_empty(), "add these to src/manual.rs: {missing:?}");
}

#[test]
fn every_relative_link_leads_to_a_file_and_its_section() {
    let mut broken = Vec::new();
    for page in pages().into_iter().chain(["CHANGELOG.md", "CONTRIBUTING.md"].map(PathBuf::from)) {
        let text = read(&page);
        let links = prose(&text).flat_map(|line| line.split("](").skip(1)).filter_map(|rest| rest.split(')').next());
        let bad = links.filter(|link| !link.contains("://") && !leads_somewhere(&page, link));
        broken.extend(bad.map(|link| format!("{}: {link}", page.display())));
    }
    assert!(broken.is_empty(), "broken links: {broken:#?}");
}
