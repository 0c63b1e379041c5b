//! The backtracking search behind every [`Strategy`].

use std::ops::ControlFlow::{self, Break, Continue};

use sudoku_kit::{Puzzle, Value};

use super::{Action, Frame, Run, Sheet, Strategy};
use crate::random::Random;
use crate::value_set::ValueSet;

impl Strategy {
    /// Looks for up to `limit` solutions, and shows each move to `watcher`, who may break off.
    pub fn run(
        self,
        puzzle: &Puzzle,
        limit: u64,
        watcher: impl FnMut(&Frame<'_>) -> ControlFlow<()>,
    ) -> Run {
        let mut sheet = Sheet::blank(puzzle.shape());
        if limit == 0 || !sheet.load(puzzle) {
            return Run::default();
        }
        Walk::new(&mut sheet, self, watcher).search(limit)
    }
}

/// What a round of deduction came to.
#[derive(PartialEq)]
enum Deduction {
    Consistent,
    Contradiction,
}

pub(crate) struct Walk<'a, Watcher> {
    sheet: &'a mut Sheet,
    strategy: Strategy,
    watcher: Watcher,
    /// Shuffles each cell's options. Without it they are tried smallest first.
    random: Option<&'a mut Random>,
    run: Run,
}

impl<'a, Watcher: FnMut(&Frame<'_>) -> ControlFlow<()>> Walk<'a, Watcher> {
    pub(crate) fn new(sheet: &'a mut Sheet, strategy: Strategy, watcher: Watcher) -> Self {
        Self { sheet, strategy, watcher, random: None, run: Run::default() }
    }

    pub(crate) fn shuffled_by(self, random: &'a mut Random) -> Self {
        Self { random: Some(random), ..self }
    }

    pub(crate) fn search(mut self, limit: u64) -> Run {
        let _ = self.explore(limit);
        self.run
    }

    /// Fills in the singles, and says whether that went without a contradiction.
    pub(crate) fn survives_singles(mut self) -> bool {
        self.deduce() == Continue(Deduction::Consistent)
    }

    /// Breaks when there are `limit` solutions, or the watcher has seen enough.
    fn explore(&mut self, limit: u64) -> ControlFlow<()> {
        if self.strategy == Strategy::CourseRules && self.deduce()? == Deduction::Contradiction {
            return Continue(());
        }
        let Some(cell) = self.choose_cell() else {
            self.run.count += 1;
            self.run.first.get_or_insert_with(|| self.sheet.to_puzzle());
            return if self.run.count == limit { Break(()) } else { Continue(()) };
        };
        let filled = self.sheet.filled();
        let mut untried = self.sheet.options(cell);
        while let Some(value) = self.choose_value(untried) {
            untried -= ValueSet::single(value);
            self.write(Action::Guess, cell, value)?;
            self.explore(limit)?;
            self.sheet.rub_out_to(filled);
            self.show(Action::Undo, cell, value)?;
        }
        Continue(())
    }

    fn choose_cell(&self) -> Option<usize> {
        match self.strategy {
            Strategy::PlainOrder => self.sheet.blanks().next(),
            Strategy::FewestOptions | Strategy::CourseRules => {
                self.sheet.blanks().min_by_key(|&cell| self.sheet.options(cell).len())
            }
        }
    }

    fn choose_value(&mut self, untried: ValueSet) -> Option<Value> {
        match &mut self.random {
            Some(random) => random.member(untried),
            None => untried.first(),
        }
    }

    /// Makes passes over the cells, rows, columns and boxes until a whole round places nothing.
    fn deduce(&mut self) -> ControlFlow<(), Deduction> {
        loop {
            let filled = self.sheet.filled();
            if self.naked_singles()? == Deduction::Contradiction {
                return Continue(Deduction::Contradiction);
            }
            for unit in 0..self.sheet.unit_count() {
                if self.hidden_singles(unit)? == Deduction::Contradiction {
                    return Continue(Deduction::Contradiction);
                }
            }
            if self.sheet.filled() == filled {
                return Continue(Deduction::Consistent);
            }
        }
    }

    fn naked_singles(&mut self) -> ControlFlow<(), Deduction> {
        for cell in 0..self.sheet.values().len() {
            if self.sheet.values()[cell] != 0 {
                continue;
            }
            let mut options = self.sheet.options(cell).iter();
            match (options.next(), options.next()) {
                (None, _) => return Continue(Deduction::Contradiction),
                (Some(value), None) => self.write(Action::NakedSingle, cell, value)?,
                _ => {}
            }
        }
        Continue(Deduction::Consistent)
    }

    fn hidden_singles(&mut self, unit: usize) -> ControlFlow<(), Deduction> {
        let mut somewhere = ValueSet::EMPTY;
        let mut twice = ValueSet::EMPTY;
        for (_, options) in self.blanks_of(unit) {
            twice |= somewhere & options;
            somewhere |= options;
        }
        if somewhere != self.sheet.missing(unit) {
            return Continue(Deduction::Contradiction);
        }
        for value in (somewhere - twice).iter() {
            // Another single of this unit may just have taken the one place.
            let place = self.blanks_of(unit).find(|(_, options)| options.contains(value));
            let Some((cell, _)) = place else {
                return Continue(Deduction::Contradiction);
            };
            self.write(Action::HiddenSingle(self.sheet.unit(unit).0), cell, value)?;
        }
        Continue(Deduction::Consistent)
    }

    /// The blank cells of `unit`, with their options.
    fn blanks_of(&self, unit: usize) -> impl Iterator<Item = (usize, ValueSet)> {
        let blanks = self.sheet.unit(unit).1.iter().filter(|&&cell| self.sheet.values()[cell] == 0);
        blanks.map(|&cell| (cell, self.sheet.options(cell)))
    }

    fn write(&mut self, action: Action, cell: usize, value: Value) -> ControlFlow<()> {
        self.sheet.write(cell, value);
        self.show(action, cell, value)
    }

    fn show(&mut self, action: Action, cell: usize, value: Value) -> ControlFlow<()> {
        let moves = &mut self.run.moves;
        match action {
            Action::NakedSingle | Action::HiddenSingle(_) => moves.deduced += 1,
            Action::Guess => moves.guesses += 1,
            Action::Undo => moves.undone += 1,
        }
        let cell = self.sheet.cell(cell);
        let cells = self.sheet.values();
        let verdict = (self.watcher)(&Frame { action, cell, value, cells, moves: *moves });
        self.run.interrupted = verdict.is_break();
        verdict
    }
}
