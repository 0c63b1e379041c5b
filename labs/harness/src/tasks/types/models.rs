//! The five models. Each is asked about whole fillings, with `domains` and `propagate`. That needs
//! no search, so a mistake in `Solutions` costs nothing here, and a 25x25 is quick.

use fastrand::Rng;

use super::check::Call;
use super::contract::{BuiltOn, Contract};
use super::fillings::Filling;
use super::inquiry::{Inquiry, Question, Verdict};
use super::model::{Model, ModelKind, Origin};
use super::model_inputs::{random_map, random_sudoku, random_timetable};
use super::sets::show_domains;
use super::{one_fault, order};
use crate::runtime::Failure;

/// One of the five functions that make a problem.
pub struct ModelTask {
    /// Which function it is.
    pub kind: ModelKind,
    /// Makes the problem, and asks it each question.
    pub function: fn(&Model, &[Question]) -> Vec<Verdict>,
    /// The tasks that it calls.
    pub built_on: BuiltOn,
}

impl ModelTask {
    /// Expects `values` to be a solution of `model`. Fillings close to it are checked too.
    pub fn allows(&self, model: &Model, values: &[u8]) {
        Call::new(self, Inquiry::new(model.clone(), values)).gives(true);
    }

    /// Expects `values` not to be a solution of `model`. Fillings close to it are checked too.
    pub fn refuses(&self, model: &Model, values: &[u8]) {
        Call::new(self, Inquiry::new(model.clone(), values)).gives(false);
    }

    fn judge(&self, model: &Model, filling: &Filling, verdict: Verdict) -> Option<Failure> {
        let name = self.name();
        let reason = match (verdict, filling.broken.first()) {
            (Verdict::Variables(count), _) => {
                return Some(Failure::new(format!(
                    "`{name}` made a problem with {count} variables. It should have {}.",
                    filling.values.len()
                )));
            }
            (Verdict::Allowed, None) => return None,
            (Verdict::Allowed, Some((origin, rule))) => {
                let failure = Failure::new(format!(
                    "`{name}` made a problem that allows the values below. It should refuse them, \
                     because {}.",
                    origin.explain(rule, &model.ranges())
                ));
                return Some(rule_missing(failure, filling));
            }
            (Verdict::Removed(variable), Some((Origin::Order, _))) if filling.broken.len() == 1 => {
                let failure = Failure::new(format!(
                    "With the values below, `propagate` returned Ok and left variable {variable} \
                     with no values. It should return Err(Conflict)."
                ));
                let text = "A domain became empty, and that was not reported. Your constraint for \
                            `order` must keep the whole contract of `narrow`.";
                return Some(failure.caused_by("empty-domain", text));
            }
            (_, Some(_)) => return None,
            (Verdict::NotInDomain(variable), None) => {
                let failure = Failure::new(format!(
                    "`{name}` made a problem in which the domain of variable {variable} lacks {}. \
                     It should have that value, because the values below are a solution.",
                    filling.values[variable]
                ));
                return Some(wrong_range(failure));
            }
            (Verdict::Conflict, None) => "returns Err(Conflict)".to_owned(),
            (Verdict::Removed(variable), None) => {
                format!("removes {} from variable {variable}", filling.values[variable])
            }
        };
        let failure = Failure::new(format!(
            "`{name}` made a problem that refuses the values below: `propagate` {reason}. It \
             should allow them, because they obey every rule."
        ));
        Some(failure.caused_by("too-strict", too_strict(self.kind)))
    }
}

impl Contract for ModelTask {
    type Input = Inquiry;
    type Output = Vec<Verdict>;
    type Answer = bool;

    fn name(&self) -> &'static str {
        match self.kind {
            ModelKind::Jigsaw => "jigsaw",
            ModelKind::Classic => "classic",
            ModelKind::Killer => "killer",
            ModelKind::Colouring => "colouring",
            ModelKind::Timetable => "timetable",
        }
    }

    fn describe(&self, inquiry: &Inquiry) -> String {
        inquiry.model.describe()
    }

    fn call(&self, inquiry: &Inquiry) -> Vec<Verdict> {
        (self.function)(&inquiry.model, &inquiry.questions)
    }

    fn check(&self, inquiry: &Inquiry, verdicts: &Vec<Verdict>) -> Option<Failure> {
        let Inquiry { model, fillings, questions } = inquiry;
        for (index, &verdict) in verdicts.iter().enumerate() {
            let Some(failure) = self.judge(model, &fillings[index], verdict) else { continue };
            let Question { values, kept } = &questions[index];
            let mut shown = format!("The values, from variable 0 on:\n{}", model.show(values));
            if kept.iter().any(|domain| domain.len() > 1) {
                shown += "\n";
                shown += &show_domains("`propagate` was given these domains", kept);
            }
            return Some(failure.adding(shown));
        }
        None
    }

    fn answer(&self, verdicts: Vec<Verdict>) -> bool {
        verdicts[0] == Verdict::Allowed
    }

    fn generate(&self, random: &mut Rng, size: usize) -> Inquiry {
        match self.kind {
            ModelKind::Colouring => random_map(random, size),
            ModelKind::Timetable => random_timetable(random, size),
            kind => random_sudoku(random, size, kind),
        }
    }

    fn samples(&self) -> usize {
        match self.kind {
            ModelKind::Colouring | ModelKind::Timetable => 24,
            _ => 8,
        }
    }

    fn extremes(&self) -> Vec<Inquiry> {
        one_fault::inquiries(self.kind)
    }

    fn has_a_constraint(&self) -> bool {
        self.kind == ModelKind::Timetable
    }

    fn built_on(&self) -> BuiltOn {
        self.built_on
    }
}

fn wrong_range(failure: Failure) -> Failure {
    let text = "A variable starts with the wrong values. Look at the first and the last value of \
                each domain. `1..4` ends at 3, and `1..=4` ends at 4.";
    failure.caused_by("wrong-range", text)
}

/// Names the rule that is missing, if `filling` breaks only one kind.
fn rule_missing(failure: Failure, filling: &Filling) -> Failure {
    let origin = filling.broken[0].0;
    if filling.broken.iter().any(|(other, _)| *other != origin) {
        return failure;
    }
    let (name, text) = match origin {
        Origin::Range => return wrong_range(failure),
        Origin::Given => {
            ("givens-ignored", "Only a given is broken. Its domain must hold just that value.")
        }
        Origin::Row => ("rows-missing", "Only rows are broken. Each needs an `AllDifferent`."),
        Origin::Column => {
            ("columns-missing", "Only columns are broken. Each needs an `AllDifferent`.")
        }
        Origin::Region | Origin::Box => {
            ("regions-missing", "Only regions or boxes are broken. Each needs an `AllDifferent`.")
        }
        Origin::CageTotal => (
            "totals-missing",
            "Only a cage's total is wrong. Each cage needs a `Sum`, however many cells it has.",
        ),
        Origin::CageRepeat => (
            "cage-repeats",
            "Only a repeat in a cage is wrong. `Sum` allows repeats, and a cage may cross rows, \
             columns and boxes. So every cage needs an `AllDifferent` too, wherever its cells are \
             and in whatever order they are listed.",
        ),
        Origin::Border => (
            "border-missing",
            "Only a border is broken. Each needs a constraint, whichever country it names first.",
        ),
        Origin::Student => (
            "clash-allowed",
            "Only a student's rule is broken. All of that student's exams must differ, and not \
             only those that are next to each other in the list.",
        ),
        Origin::Order => (
            "order-not-kept",
            "Only the order is broken. Two equal times break it too, and your constraint must \
             return `Err` for that when both exams are known.",
        ),
    };
    failure.caused_by(name, text)
}

fn too_strict(kind: ModelKind) -> &'static str {
    match kind {
        ModelKind::Jigsaw => {
            "A right solution was refused, so some constraint is about the wrong cells. \
             `regions[cell]` is the region of a cell. It is not a list of a region's cells."
        }
        ModelKind::Classic => {
            "A right solution was refused, so some box has the wrong cells. No two boxes may get \
             the same number, so it is not enough to add `row / box_height` and `column / \
             box_width`. Try your formula on paper with boxes that are 2 high and 3 wide."
        }
        ModelKind::Killer => {
            "A right solution was refused. Is the height of a box passed on before its width, and \
             is each total about the cells of its own cage?"
        }
        ModelKind::Colouring => {
            "A right colouring was refused. Only the two countries of a border must differ. Two \
             neighbours of one country may have the same colour."
        }
        ModelKind::Timetable => order::TOO_STRICT,
    }
}
