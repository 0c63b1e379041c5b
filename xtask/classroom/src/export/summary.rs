//! What a run says when it ends.

use std::fmt;
use std::path::Path;

use super::check_off::{KEYS, SHEETS};
use super::results::{CHANGES, GRADEBOOK, GRADES, OVERVIEW, REPLIES, SIMILAR};
use crate::marking::MARK_SHEETS;
use crate::model::{Conclusion, Policy};

const STUDENTS_SHOWN: usize = 20;

pub struct Summary<'a> {
    pub policy: &'a Policy<'a>,
    pub conclusion: &'a Conclusion<'a>,
    pub similar_pairs: usize,
    /// The results folder, as the user calls it.
    pub folder: &'a Path,
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Conclusion { standings, changes, facts, warnings, .. } = self.conclusion;
        let graded = || standings.iter().filter_map(|one| one.outcome.graded());
        let (all, new) = (standings.len(), graded().filter(|graded| graded.is_new).count());
        let (unchanged, ungraded) = (graded().count() - new, all - graded().count());
        let (max_score, seed) = (self.policy.max_score(), self.policy.seed);
        writeln!(
            f,
            "{all} students: {new} graded now, {unchanged} unchanged, {ungraded} not graded. Out of {max_score}, on seed {seed}."
        )?;
        facts.iter().try_for_each(|fact| writeln!(f, "{fact}"))?;

        if !changes.is_empty() {
            writeln!(f, "\nChanged since the last run:")?;
        }
        changes.iter().try_for_each(|change| {
            writeln!(f, "- {}: {}. {}", change.student, change.in_words(), one_line(&change.why))
        })?;

        let listed = self.conclusion.to_look_at();
        if !warnings.is_empty() || !listed.is_empty() {
            writeln!(f, "\nLook at these:")?;
        }
        warnings.iter().try_for_each(|warning| writeln!(f, "- {warning}"))?;
        for standing in listed.iter().take(STUDENTS_SHOWN) {
            writeln!(f, "- {} {}", standing.student.key, one_line(&standing.in_words()))?;
        }
        if listed.len() > STUDENTS_SHOWN {
            writeln!(f, "- and {} more, which {OVERVIEW} lists", listed.len() - STUDENTS_SHOWN)?;
        }

        for item in &self.policy.manual {
            let waiting = self.conclusion.awaiting(&item.name);
            let shown = waiting.iter().take(STUDENTS_SHOWN).map(|one| one.student.key.as_str());
            let more = if waiting.len() > STUDENTS_SHOWN {
                format!(", and more, which {OVERVIEW} lists")
            } else {
                String::new()
            };
            if !waiting.is_empty() {
                let (name, count, shown) =
                    (&item.name, waiting.len(), Vec::from_iter(shown).join(", "));
                writeln!(
                    f,
                    "\nNo mark for {name} yet, and so no total, for {count} of them: {shown}{more}."
                )?;
            }
        }

        let pairs = format!(
            ", with {} to compare",
            match self.similar_pairs {
                1 => "1 pair".to_owned(),
                count => format!("{count} pairs"),
            }
        );
        let imported = standings.iter().filter(|one| one.import.is_some()).count();
        let enrolled = standings.iter().filter(|one| one.student.enrolment.is_some()).count();
        let coverage =
            format!(", with a grade for {imported} of the gradebook's {enrolled} students");
        let places = [
            ("Grades:", GRADES, ""),
            ("Changes:", CHANGES, ""),
            ("Overview:", OVERVIEW, ""),
            ("Feedback:", "feedback", ""),
            ("Similar:", SIMILAR, &pairs),
            ("Sheets:", SHEETS, ""),
            ("Keys:", KEYS, ""),
            ("To mark:", MARK_SHEETS, ""),
            ("To import:", GRADEBOOK, &coverage),
            ("To upload:", REPLIES, ""),
        ];
        for (what, file, remark) in places {
            let path = self.folder.join(file);
            let is_empty =
                file == CHANGES && changes.is_empty() || file == SIMILAR && self.similar_pairs == 0;
            if path.exists() && !is_empty {
                write!(f, "\n{what:11}{}{remark}", path.display())?;
            }
        }
        Ok(())
    }
}

fn one_line(text: &str) -> String {
    text.replace('\n', " ")
}
