//! The five models. Each is asked about whole fillings, with `domains` and `propagate`. That needs
//! no search, so a mistake in `Solutions` costs nothing here, and a 25x25 is quick.

use fastrand::Rng;

use super::check::Call;
use super::contract::{BuiltOn, Contract};
use super::fillings::{Filling, near};
use super::model::{Model, ModelKind, Origin};
use super::sets::{Set, random_choice, random_set, show_domains};
use crate::runtime::Failure;

/// In how many ways the domains are partly narrowed around each right timetable.
const PARTLY_NARROWED: usize = 3;

/// Asks whether a problem allows some values.
pub struct Question {
    /// A value for each variable.
    pub values: Vec<u8>,
    /// What each variable keeps of its domain. That is its value, and perhaps some others.
    pub kept: Vec<Set>,
}

/// What a problem says to a [`Question`].
#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    /// The problem has this number of variables, which is not the number of values.
    Variables(usize),
    /// The domain of this variable lacks its value from the start.
    NotInDomain(usize),
    /// `propagate` returned `Err`.
    Conflict,
    /// `propagate` returned `Ok`, and removed the value of this variable.
    Removed(usize),
    /// `propagate` returned `Ok`, and kept every value.
    Allowed,
}

/// A model, and the questions for its problem. Each question has the filling that it is about.
pub struct Inquiry {
    model: Model,
    fillings: Vec<Filling>,
    questions: Vec<Question>,
}

impl Inquiry {
    fn new(model: Model, first: &[u8]) -> Self {
        let mut fillings = Vec::new();
        let mut questions = Vec::new();
        let mut random = Rng::with_seed(0);
        for Filling { values, broken } in near(&model, first) {
            let mut choices: Vec<Vec<Set>> = vec![values.iter().map(|&it| vec![it]).collect()];
            // A timetable has a constraint that no earlier task has tried on open domains.
            if let Model::Timetable { times, .. } = &model
                && broken.is_empty()
            {
                choices.push(times.clone());
                for _ in 0..PARTLY_NARROWED {
                    choices.push(partly_narrowed(&mut random, times, &values));
                }
            }
            for kept in choices {
                questions.push(Question { values: values.clone(), kept });
                fillings.push(Filling { values: values.clone(), broken: broken.clone() });
            }
        }
        Self { model, fillings, questions }
    }
}

/// Each of `domains` with its own one of `values`, and with about half of its others.
fn partly_narrowed(random: &mut Rng, domains: &[Set], values: &[u8]) -> Vec<Set> {
    let mut narrowed = domains.to_vec();
    for (domain, value) in narrowed.iter_mut().zip(values) {
        domain.retain(|other| other == value || random.bool());
    }
    narrowed
}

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
        Origin::CageTotal => {
            ("totals-missing", "Only a cage's total is wrong. Each cage needs a `Sum`.")
        }
        Origin::CageRepeat => (
            "cage-repeats",
            "Only a repeat in a cage is wrong. `Sum` allows repeats, and a cage may cross rows, \
             columns and boxes. So it needs an `AllDifferent` too.",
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
            "A right solution was refused, so some box has the wrong cells. Divide the row by the \
             height of a box, and the column by its width. No two boxes may get the same number."
        }
        ModelKind::Killer => {
            "A right solution was refused. Is the height of a box passed on before its width, and \
             is each total about the cells of its own cage?"
        }
        ModelKind::Colouring => {
            "A right colouring was refused. Only the two countries of a border must differ. Two \
             neighbours of one country may have the same colour."
        }
        ModelKind::Timetable => {
            "A right timetable was refused. For `order`, the first exam loses only times that are \
             not below the largest time of the second. The second loses only times that are not \
             above the smallest time of the first."
        }
    }
}

/// The values of one solved Sudoku with these boxes, in reading order.
pub fn solved_sudoku(box_height: usize, box_width: usize) -> Vec<u8> {
    let size = box_height * box_width;
    let shift = |row: usize| row % box_height * box_width + row / box_height;
    (0..size * size).map(|cell| ((shift(cell / size) + cell % size) % size + 1) as u8).collect()
}

fn random_sudoku(random: &mut Rng, scale: usize, kind: ModelKind) -> Inquiry {
    let (box_height, box_width) = match scale {
        ..=4 => (2, 2),
        5 => (2, 3),
        _ => (3, 2),
    };
    let size = box_height * box_width;
    let names = random_choice(random, size, size);
    let rename = |value: u8| names[usize::from(value) - 1] as u8 + 1;
    let values: Vec<u8> = solved_sudoku(box_height, box_width).into_iter().map(rename).collect();
    let mut givens = vec![None; values.len()];
    for cell in random_choice(random, values.len(), scale / 2) {
        givens[cell] = Some(values[cell]);
    }
    let model = match kind {
        ModelKind::Jigsaw => {
            // The cells of each value are dealt out to the regions, one to each.
            let mut unused: Vec<_> = (0..size).map(|_| random_choice(random, size, size)).collect();
            let regions =
                values.iter().filter_map(|&it| unused[usize::from(it) - 1].pop()).collect();
            Model::Jigsaw { size, regions, givens }
        }
        ModelKind::Killer => {
            let cells = random_choice(random, values.len(), 2 * scale + 1);
            let total = |cells: &[usize]| cells.iter().map(|&cell| u32::from(values[cell])).sum();
            let cages = cells.chunks(3).map(|cells| (cells.to_vec(), total(cells))).collect();
            Model::Killer { box_height, box_width, cages }
        }
        _ => Model::Classic { box_height, box_width, givens },
    };
    Inquiry::new(model, &values)
}

/// Some of the ordered pairs of variables whose `values` pass `test`.
fn random_pairs(
    random: &mut Rng,
    values: &[u8],
    test: fn(&u8, &u8) -> bool,
) -> Vec<(usize, usize)> {
    let mut pairs = Vec::new();
    for _ in 0..2 * values.len() {
        let pair = (random.usize(..values.len()), random.usize(..values.len()));
        if test(&values[pair.0], &values[pair.1]) {
            pairs.push(pair);
        }
    }
    pairs
}

fn random_map(random: &mut Rng, size: usize) -> Inquiry {
    let colours = random.u8(2..=4);
    let values: Vec<u8> = (0..=size).map(|_| random.u8(1..=colours)).collect();
    let borders = random_pairs(random, &values, u8::ne);
    Inquiry::new(Model::Colouring { countries: values.len(), borders, colours }, &values)
}

fn random_timetable(random: &mut Rng, size: usize) -> Inquiry {
    let exams = 2 + size / 2;
    let mut range = || random_set(random, 4).iter().map(|time| time + 1).collect();
    let times: Vec<Set> = (0..exams).map(|_| range()).collect();
    let values: Vec<u8> = times.iter().map(|set| set[random.usize(..set.len())]).collect();
    let mut students = Vec::new();
    for _ in 0..random.usize(..3) {
        let mut own: Vec<usize> = Vec::new();
        for exam in random_choice(random, exams, 3) {
            if own.iter().all(|&other| values[other] != values[exam]) {
                own.push(exam);
            }
        }
        students.push(own);
    }
    let order = random_pairs(random, &values, u8::lt);
    Inquiry::new(Model::Timetable { times, students, order }, &values)
}
