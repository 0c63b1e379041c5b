/// What became of one student's work. Reports stay on disk, so memory does not grow with the class.
pub enum Outcome {
    Graded {
        fingerprint: String,
        is_new: bool,
        /// Whether a lab was missing, or had to be chosen or recognised.
        is_irregular: bool,
        notes: Vec<String>,
    },
    /// What they sent cannot be used, for this reason.
    Unusable(String),
    /// The grader failed, which says nothing of their work.
    GraderError(String),
}
