//! Makes the roster, one step after another.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use super::groups::{self, GroupNames};
use super::mapping::{self, Mapping, NOBODY};
use super::naming;
use super::owners::{self, Matcher, Owner};
use super::pooling::{self, OwnedWork};
use super::team_changes::TeamChanges;
use crate::inputs::pairs::Pair;
use crate::lms::{Ids, Lms};
use crate::model::{Directory, Hold, KnownStudent, Sender, Student, names};

/// What the roster is made from.
#[derive(Clone, Copy)]
pub struct Evidence<'a> {
    pub senders: &'a BTreeMap<String, Sender>,
    pub lms: Option<&'a dyn Lms>,
    /// The gradebook's students, if there is a gradebook.
    pub enrolled: Option<&'a [Student]>,
    /// By id: everyone who has ever been in it.
    pub people: &'a BTreeMap<String, KnownStudent>,
    pub groups: &'a [Pair],
    pub map: &'a [Pair],
    pub sections: &'a [Pair],
}

pub struct Roster {
    /// In the order of their keys. Work that is nobody's gets a student of its own.
    pub students: Vec<Student>,
    /// Sentences about rows that were passed over.
    pub remarks: Vec<String>,
    /// By id: what to remember of everyone who has ever been in the gradebook.
    pub people: BTreeMap<String, KnownStudent>,
}

/// By the keys of the senders.
type Owners<'a> = BTreeMap<&'a str, Owner>;

struct Builder<'a> {
    evidence: Evidence<'a>,
    students: Vec<Student>,
    directory: Directory,
    groups: GroupNames,
    remarks: Vec<String>,
}

pub fn build(evidence: Evidence<'_>) -> Result<Roster> {
    let memberships = groups::memberships(evidence.groups);
    let mapping = mapping::apply(evidence.map, evidence.senders)?;
    let mut builder = Builder::new(evidence, &memberships);
    let team_changes = TeamChanges::new(
        evidence.people,
        evidence.senders,
        &memberships,
        &builder.directory,
        &builder.groups,
    );
    let team_holds = team_changes.put_back(&mut builder.students);
    let people = builder.people();
    builder.remark("--map names submissions that have not come", &mapping.unused);

    let mut owners = builder.enrol_senders(&mapping);
    builder.form_groups(&memberships)?;
    builder.follow_mapping(&mapping, &mut owners)?;
    builder.match_the_rest(&mapping, &mut owners);
    let works = builder.assign_work(owners);
    builder.settle_doubtful_groups(&works, &memberships);
    let has_gradebook = builder.has_gradebook();
    naming::take_from_files(&mut builder.students, &works, has_gradebook);
    pooling::share_out(&works, &mut builder.students, evidence.lms);
    // These come after the work is shared out, so that they do not hold the rest of a team.
    for (index, hold) in team_holds {
        builder.students[index].holds.push(hold);
    }
    naming::sort_and_make_unique(&mut builder.students);
    builder.add_sections()?;
    Ok(Roster { students: builder.students, remarks: builder.remarks, people })
}

impl<'a> Builder<'a> {
    /// Those who have dropped the course stay on the roster, so that their work and their rows in
    /// the instructor's files are still known to be theirs.
    fn new(evidence: Evidence<'a>, memberships: &[Pair]) -> Self {
        let mut students = evidence.enrolled.unwrap_or_default().to_vec();
        let mut directory = Directory::of(&students);
        if evidence.enrolled.is_some() {
            for (id, person) in evidence.people {
                if directory.by_id(id).is_empty() {
                    let student = Student::dropped(id, person.clone());
                    directory.add(students.len(), &student);
                    students.push(student);
                }
            }
        }
        let in_gradebook = students.iter().filter_map(|student| student.group.as_ref());
        let known = evidence.people.values().filter_map(|person| person.group.as_ref());
        let stated = memberships.iter().map(|row| &row.value);
        let groups = GroupNames::new(in_gradebook.chain(known).chain(stated));
        Self { evidence, students, directory, groups, remarks: Vec::new() }
    }

    fn people(&self) -> BTreeMap<String, KnownStudent> {
        let mut people = self.evidence.people.clone();
        for student in self.students.iter().filter(|student| student.enrolment.is_some()) {
            people.insert(student.id_or_key().to_owned(), student.person());
        }
        people
    }

    /// Without a gradebook, anyone whom a file names is a student.
    fn has_gradebook(&self) -> bool {
        self.evidence.enrolled.is_some()
    }

    fn add(&mut self, student: Student) -> usize {
        let index = self.students.len();
        self.directory.add(index, &student);
        self.students.push(student);
        index
    }

    fn remark(&mut self, sentence: &str, names: &[&str]) {
        if !names.is_empty() {
            self.remarks.push(format!("{sentence}: {}.", names.join(", ")));
        }
    }

    /// Without a gradebook, each sender is a student. A file that was named by hand may be for one
    /// of the others.
    fn enrol_senders(&mut self, mapping: &Mapping<'_>) -> Owners<'a> {
        let mut owners = Owners::new();
        if self.has_gradebook() {
            return owners;
        }
        let mut by_hand = Vec::new();
        for (key, sender) in self.evidence.senders {
            let label = &sender.latest().label;
            if mapping.rows.contains_key(key.as_str()) || !self.groups.of(label).is_empty() {
                continue;
            }
            if label.is_from_lms {
                owners.insert(key, Owner::Student(self.add(student_from_files(sender))));
            } else {
                by_hand.push((key, sender));
            }
        }
        by_hand.sort_by_key(|(_, sender)| sender.attempts[0].run);
        // Two names in one download are two students, however alike they are.
        let mut first_runs = BTreeMap::new();
        for (key, sender) in by_hand {
            let run = sender.attempts[0].run;
            let mut known = self.directory.find(key);
            known.retain(|index| first_runs.get(index) != Some(&run));
            let index = match known[..] {
                [index] => index,
                [] if !owners::copied_from(key, &self.directory).is_empty() => continue,
                _ => {
                    first_runs.insert(self.students.len(), run);
                    self.add(student_from_files(sender))
                }
            };
            if let Some([one, other]) = &sender.latest().label.inner_submissions {
                self.students[index].holds.push(Hold::new(
                    format!("{key} holds several submissions, such as {one} and {other}."),
                    "If those are students, give that folder in a run of its own, with --forget and its name. If it is one student's, say whose in --map.",
                ));
            }
            owners.insert(key, Owner::Student(index));
        }
        owners
    }

    fn form_groups(&mut self, memberships: &[Pair]) -> Result<()> {
        let mut joined = BTreeMap::new();
        let mut strangers = Vec::new();
        for Pair { subject, value: group } in memberships {
            if self.has_gradebook() && self.directory.find(&subject.who).is_empty() {
                strangers.push(subject.who.as_str());
                continue;
            }
            let index = self.identify(&subject.who).map_err(|why| subject.error(why))?;
            if let Some(other) = joined.insert(index, group)
                && other != group
            {
                let who = &subject.who;
                return Err(subject.error(format!("`{who}` is in `{other}` already; keep one row")));
            }
            self.students[index].group = Some(group.clone());
        }
        self.remark("--groups names people who are not in the class", &strangers);
        Ok(())
    }

    fn identify(&mut self, who: &str) -> Result<usize, String> {
        if !self.has_gradebook() && self.directory.find(who).is_empty() {
            return Ok(self.add(Student::named(names::bare_id(who))));
        }
        self.directory.identify(who, &self.students)
    }

    fn follow_mapping(&mut self, mapping: &Mapping<'a>, owners: &mut Owners<'a>) -> Result<()> {
        for (&key, Pair { subject, .. }) in &mapping.rows {
            let who = &subject.who;
            if who == NOBODY {
                continue;
            }
            let owner = match self.groups.find(who)[..] {
                [group] if self.directory.find(who).is_empty() => Owner::Group(group.clone()),
                _ => Owner::Student(self.identify(who).map_err(|why| subject.error(why))?),
            };
            owners.insert(key, owner);
        }
        Ok(())
    }

    fn match_the_rest(&self, mapping: &Mapping<'_>, owners: &mut Owners<'a>) {
        let matcher = Matcher {
            students: &self.students,
            directory: &self.directory,
            groups: &self.groups,
            members: &groups::members(&self.students),
            lms: self.evidence.lms,
        };
        let mut matched = Owners::new();
        for (key, sender) in self.evidence.senders {
            if !mapping.rows.contains_key(key.as_str()) && !owners.contains_key(key.as_str()) {
                matched.insert(key, matcher.owner(&sender.latest().label));
            }
        }
        if self.evidence.lms.is_some_and(|lms| lms.ids() == Ids::Unrelated) {
            self.doubt_namesakes(&mut matched);
        }
        owners.extend(matched);
    }

    /// Where only names can be matched, two people in the download may fit one row of the gradebook.
    fn doubt_namesakes(&self, matched: &mut Owners<'a>) {
        let label = |key: &str| &self.evidence.senders[key].latest().label;
        let mut keys: BTreeMap<usize, Vec<&str>> = BTreeMap::new();
        for (&key, owner) in matched.iter().filter(|(key, _)| label(key).is_from_lms) {
            if let Owner::Student(index) = owner {
                keys.entry(*index).or_default().push(key);
            }
        }
        let why = "has the same name as another, and the gradebook has one such student";
        for (index, keys) in keys.into_iter().filter(|(_, keys)| keys.len() > 1) {
            for key in keys {
                matched.insert(key, owners::unknown(label(key), why, vec![index]));
            }
        }
    }

    /// Work whose owner is not known gets a student of its own. Everyone whose it may be is held.
    fn assign_work(&mut self, owners: Owners<'a>) -> Vec<OwnedWork<'a>> {
        let mut works = Vec::new();
        for (key, mut owner) in owners {
            let sender = &self.evidence.senders[key];
            if let Owner::Unknown { why, suspects } = owner {
                let hold = Hold::new(why, "Say whose it is in --map.");
                for index in suspects {
                    self.students[index].holds.push(hold.clone());
                }
                let stranger = Student { holds: vec![hold], ..student_from_files(sender) };
                owner = Owner::Student(self.add(stranger));
            }
            works.push(OwnedWork { key, sender, owner });
        }
        works
    }

    /// In `--groups`, a word such as `solo` may be a group's name, or may say that there is no group.
    /// Work that came under that name makes it a group. Otherwise each student's own work counts,
    /// and a student who has none is held.
    fn settle_doubtful_groups(&mut self, works: &[OwnedWork<'_>], memberships: &[Pair]) {
        let listed = BTreeSet::from_iter(memberships.iter().map(|row| &row.value));
        let owners = BTreeSet::from_iter(works.iter().map(|work| &work.owner));
        for (group, members) in groups::members(&self.students) {
            let is_doubtful = listed.contains(&group) && groups::may_say_no_group(&group);
            if !is_doubtful || owners.contains(&Owner::Group(group.clone())) {
                continue;
            }
            let has_work = |index: usize| owners.contains(&Owner::Student(index));
            let has_any_work = members.iter().any(|&index| has_work(index));
            for index in members {
                self.students[index].group = None;
                if has_any_work && !has_work(index) {
                    self.students[index].holds.push(Hold::new(
                        format!("In --groups, `{group}` could be their group, or could say that they have none."),
                        format!("Write `Team {group}` for a group, or `-` for none."),
                    ));
                }
            }
        }
    }

    /// The file overrules the gradebook. A section changes no grade, so a stranger is no error.
    fn add_sections(&mut self) -> Result<()> {
        if self.evidence.sections.is_empty() {
            return Ok(());
        }
        let directory = Directory::of(&self.students);
        let mut strangers = Vec::new();
        for Pair { subject, value: section } in self.evidence.sections {
            if directory.find(&subject.who).is_empty() {
                strangers.push(subject.who.as_str());
                continue;
            }
            let found = directory.identify(&subject.who, &self.students);
            let index = found.map_err(|why| subject.error(why))?;
            self.students[index].section = Some(section.clone());
        }
        self.remark("--sections names people who are not in the class", &strangers);
        Ok(())
    }
}

/// A student whom only their files tell us about.
fn student_from_files(sender: &Sender) -> Student {
    let label = &sender.latest().label;
    Student { name: label.name.clone(), id: label.id.clone(), ..Student::named(&label.key) }
}
