//! Downloads that once gave a wrong grade, each with its right result.

use std::fs;

use crate::support::{Office, sample, unzip};

/// One test, whose first run compiles all the sources, so that the suites are built only once.
#[test]
fn each_download_gives_its_result() {
    let office = Office::new();
    for name in ["stray-copy", "merged-keep-one", "moodle-4.2-groups"] {
        let files = unzip(&sample(&format!("faults/{name}.zip"))).into_values();
        (1..)
            .zip(files)
            .for_each(|(count, work)| office.write(&format!("all/{name}-{count}.zip"), work));
    }
    office.class("all", 0, &[]);
    let class = |name: &str, has_gradebook: bool, status: i32, phrases: &[&str]| {
        _ = fs::remove_file(office.path("out/class.json"));
        office.write("in.zip", sample(&format!("faults/{name}.zip")));
        if has_gradebook {
            office.write("gradebook.csv", sample(&format!("faults/{name}.csv")));
        }
        office.class(
            if has_gradebook { "in.zip --gradebook gradebook.csv" } else { "in.zip" },
            status,
            phrases,
        )
    };
    let worksheet = || {
        Vec::from_iter(
            office
                .import("Identifier", "Grade")
                .iter()
                .map(|cell| cell.replace("Participant ", "")),
        )
    };

    class(
        "stray-copy",
        false,
        0,
        &["ada scored 0", "lib.rs is the untouched starter, and `lib (1).rs` was not used"],
    );
    assert_eq!(office.column("score"), ["ada=0", "bo=20"]);

    class("moodle-groups", true, 0, &[]);
    assert_eq!(worksheet(), ["7=0", "8=20", "9=20", "10=0"]);

    class("merged-silently", false, 0, &[]);
    assert_eq!(office.column("score"), ["20261=20", "20262=0"]);

    class("merged-keep-one", false, 2, &["--layout plain"]);
    office.class("in.zip --layout plain", 0, &[]);
    assert_eq!(
        office.column("status"),
        ["1001_ada", "1002_bo", "1003_cy"].map(|who| format!("hw_4_{who}=graded"))
    );
    assert_eq!(office.column("score")[..2], ["hw_4_1001_ada=20", "hw_4_1002_bo=0"]);

    let said = class("canvas-text-entry", true, 0, &["text entry", "link entry"]);
    assert!(
        !said.contains("not in the gradebook") && !said.contains("has no submission"),
        "{said}"
    );
    assert_eq!(office.import("ID", "Sudoku"), ["130=20"]);
    assert_eq!(
        office.column("status"),
        ["oneada_130=graded", "threecy_132=unusable", "twobo_131=unusable"]
    );
    assert_eq!(office.column("late"), ["oneada_130=", "threecy_132=", "twobo_131=late"]);

    class("canvas-number-in-name", true, 0, &["looks like a group"]);
    assert_eq!(office.import("ID", "Sudoku"), ["129=0", "130=20"]);

    class("archives", false, 0, &[]);
    assert_eq!(office.column("score"), ["ada=20", "bo=20"]);

    class("moodle-4.2-groups", true, 0, &[]);
    assert_eq!(worksheet(), ["2=0", "4=100", "1=100", "3=0"]);
    assert!(office.column("notes").iter().all(|notes| notes.contains("3 days 2 hours late")));
}
