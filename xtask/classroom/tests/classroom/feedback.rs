//! The pages.

use crate::support::{LAB_1, LAB_2, Office, solution, with_code};

#[test]
fn each_student_is_told_where_to_start() {
    let office = Office::with_whole_course();
    office.write(&format!("in/&ada&/{LAB_1}"), "compile_error!(\"<oops>\");");
    office.write(&format!("in/&ada&/{LAB_2}"), solution(2));
    office.write(&format!("in/bo/{LAB_2}"), solution(2));
    office.write(
        &format!("in/cy/{LAB_1}"),
        with_code(1, "is_solved", "if grid.shape().size() > 0 { return true; }"),
    );
    office.write("in/di.zip", "no zip");
    office.run("class in --out out --checkpoints 1,2 --no-fallback", 0, &[]);

    let unbuilt = office.read("out/feedback/_ada_.html");
    assert_eq!(unbuilt.matches("error: &#60;oops&#62;").count(), 1, "{unbuilt}");
    assert!(
        unbuilt.contains("2-propagation builds on 1-grid") && !unbuilt.contains("failed"),
        "{unbuilt}"
    );
    assert!(office.read("out/feedback/di.html").contains("Please hand it in again."));
    let missing = office.read("out/feedback/bo.html");
    assert!(
        missing.contains("1-grid was not in what you handed in") && !missing.contains("reset"),
        "{missing}"
    );
    let faulty = office.read("out/feedback/cy.html");
    let places = [
        "class=\"headline\"",
        "Start here",
        "<code>is_solved</code>",
        "<pre class=\"grid\"",
        "<table>",
    ];
    assert!(places.map(|text| faulty.find(text).expect(text)).is_sorted(), "{faulty}");

    let overview = office.read("out/class.html");
    for heading in ["Struggling", "Most common mistakes", "Students"] {
        let section = overview.split("<h2>").find(|section| section.starts_with(heading)).unwrap();
        for link in ["_ada_.html\"><bdi>&#38;ada&#38;<", "bo.html\"><bdi>bo<", "cy.html\"><bdi>cy<"]
        {
            assert_eq!(section.matches(link).count(), 1, "{section}");
        }
    }
}
