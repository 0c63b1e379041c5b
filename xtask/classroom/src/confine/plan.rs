use std::path::Path;

/// How to confine.
#[derive(Default)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
pub struct Plan<'a> {
    /// Folders that student code must not read, beside the course and the home folder.
    pub secrets: &'a [&'a Path],
    /// A name for the scratch folder, so that the next run can clear up after a kill.
    pub scratch_name: Option<String>,
    /// Whether to run as other users, which needs root and does without Landlock if it must.
    pub separate_users: bool,
}
