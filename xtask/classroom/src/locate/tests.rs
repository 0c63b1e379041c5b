//! What students really send.

use std::io::Cursor;

use rstest::rstest;
use zip::write::SimpleFileOptions;

use crate::locate::FoundWork;
use crate::testing::{COURSE, lab, zip};

const LAB_1: &str = "labs/1-grid/src/lib.rs";
const LAB_2: &str = "labs/2-propagation/src/lib.rs";

fn solution(number: u32) -> String {
    COURSE.solution(lab(number)).unwrap()
}

fn find(archive: &[u8]) -> Result<FoundWork, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("work.zip");
    std::fs::write(&path, archive).unwrap();
    crate::locate::find_work(&path, &COURSE).map_err(|error| format!("{error:#}"))
}

fn lab_1(found: &FoundWork) -> &[u8] {
    &found.submission.sources(lab(1)).unwrap()["lib.rs"]
}

#[rstest]
#[case::as_submitted(LAB_1)]
#[case::with_top_folders("./Ada Л/week 1/labs/1-grid/src/lib.rs")]
#[case::with_backslashes("ada\\labs\\1-grid\\src\\lib.rs")]
#[case::from_inside_labs("1-grid/src/lib.rs")]
#[case::called_solutions("solutions/labs/1-grid/src/lib.rs")]
#[case::renamed("Labs/Lab1_Grid/Src/Lib.rs")]
#[case::with_no_src("1-grid/lib.rs")]
#[case::by_itself("lib-1.rs")]
fn a_lab_is_found(#[case] path: &str) {
    let work = solution(1);
    let litter = ["__MACOSX/", ".pristine/", "target/package/"].map(|top| format!("{top}{LAB_1}"));
    let mut files: Vec<(&str, &[u8])> =
        litter.iter().map(|path| (&**path, &b"litter"[..])).collect();
    files.push(("solutions/1-grid/src/lib.rs", b"the answer"));
    files.push((path, work.as_bytes()));
    assert_eq!(lab_1(&find(&zip(&files)).unwrap()), work.as_bytes());
}

#[test]
fn a_workspace_outranks_the_stale_zip_inside_it() {
    let stale = zip(&[(LAB_1, b"old")]);
    let found =
        find(&zip(&[(LAB_1, b"new"), ("submission.zip", &stale), ("junk.zip", b"?")])).unwrap();
    assert_eq!(lab_1(&found), b"new");
    assert!(found.notes[0].contains("not from the different copy in submission.zip"));
}

#[rstest]
#[case::saved_on_windows("\n", "\r\n")]
#[case::from_an_older_handout("/// Whether", "/// In other words,\n/// whether")]
fn work_outranks_an_untouched_starter_around_it(#[case] from: &str, #[case] to: &str) {
    let starter = COURSE.starter(lab(1)).unwrap().replace(from, to);
    let found =
        find(&zip(&[(LAB_1, starter.as_bytes()), (&format!("mine/{LAB_1}"), b"work")])).unwrap();
    assert_eq!(lab_1(&found), b"work");
}

#[test]
fn a_bare_src_folder_keeps_its_modules() {
    let found =
        find(&zip(&[("src/lib.rs", solution(1).as_bytes()), ("src/extra.rs", b"")])).unwrap();
    assert!(found.submission.sources(lab(1)).unwrap().keys().eq(["extra.rs", "lib.rs"]));
}

#[test]
fn labs_sent_apart_are_put_together() {
    let one = zip(&[(LAB_1, b"one")]);
    let two = zip(&[(LAB_2, b"two")]);
    let found = find(&zip(&[("a.zip", &one), ("b.zip", &two)])).unwrap();
    assert_eq!(found.submission.files().count(), 2);
}

fn nested(depth: usize) -> Vec<u8> {
    (0..depth).fold(zip(&[(LAB_1, b"work")]), |inner, _| zip(&[("inner.zip", &inner)]))
}

fn with_link() -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zip.add_symlink(LAB_1, "elsewhere.rs", SimpleFileOptions::default()).unwrap();
    zip.finish().unwrap().into_inner()
}

fn with_many_files(folder: &str, first: &str) -> Vec<u8> {
    let names = Vec::from_iter((0..200).map(|number| format!("{folder}/m{number}.rs")));
    let first = format!("{folder}/{first}.rs");
    let work = solution(1);
    let modules = names.iter().map(|name| (&**name, &b""[..]));
    zip(&Vec::from_iter(modules.chain([(&*first, work.as_bytes())])))
}

/// A `.tar.gz` with the start of the solution at `path`.
fn tarball(path: &str, length: usize) -> Vec<u8> {
    let mut tar = tar::Builder::new(flate2::write::GzEncoder::new(Vec::new(), Default::default()));
    let mut header = tar::Header::new_gnu();
    header.set_size(length as u64);
    tar.append_data(&mut header, path, &solution(1).as_bytes()[..length]).unwrap();
    tar.into_inner().unwrap().finish().unwrap()
}

#[test]
fn a_tarball_is_read_by_itself_or_inside_a_zip() {
    let tarball = tarball(&format!("ada/{LAB_1}"), 300);
    for archive in [zip(&[("work.tgz", &tarball)]), tarball] {
        assert_eq!(lab_1(&find(&archive).unwrap()), &solution(1).as_bytes()[..300]);
    }
}

#[rstest]
#[case::rivals(zip(&[(&format!("a/{LAB_1}"), b"one"), (&format!("b/{LAB_1}"), b"other")]), "two copies")]
#[case::twins(zip(&[(LAB_1, b"one"), (&LAB_1.replace('/', "\\"), b"other")]), "two different files")]
#[case::climbing(zip(&[(LAB_1, b"work"), ("../notes.txt", b"")]), "leads out of its folder")]
#[case::absolute(zip(&[(&format!("/{LAB_1}"), b"work")]), "leads out of its folder")]
#[case::a_link(with_link(), "is a link")]
#[case::too_deep(nested(4), "nested more than 3 deep")]
#[case::too_large(zip(&[(LAB_1, &[b' '; (1 << 20) + 1])]), "larger than 1 MB")]
#[case::too_many(with_many_files("labs/1-grid/src", "other"), "more than 200 files")]
#[case::cut_short(nested(0)[..60].to_vec(), "whole zip")]
#[case::half_broken(zip(&[("a.zip", &nested(0)), ("b.zip", b"?")]), "b.zip: it is not a whole zip")]
#[case::something_else(zip(&[("work.pdf", b"")]), "no lab, only files such as work.pdf")]
#[case::a_rar(zip(&[("work.rar", b"")]), "work.rar: it is a RAR archive, which cannot be opened here; unpack it")]
#[case::renamed(b"7z\xbc\xaf\x27\x1c".to_vec(), "it is a 7-Zip archive")]
#[case::a_short_tarball(tarball(LAB_1, 300)[..100].to_vec(), "not a whole tar archive")]
#[case::a_crowded_bare_src(with_many_files("src", "lib"), "more than 200 files")]
#[case::a_large_bare_src(zip(&[("src/lib.rs", solution(1).as_bytes()), ("src/big.rs", &[b' '; (1 << 20) + 1])]), "larger than 1 MB")]
fn what_cannot_be_used_is_refused_with_a_reason(#[case] archive: Vec<u8>, #[case] reason: &str) {
    let said = find(&archive).unwrap_err();
    assert!(said.contains(reason), "{said}");
}
