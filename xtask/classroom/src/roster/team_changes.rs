//! A gradebook shows today's teams, which may be next week's. So a student who has changed team
//! stays in the team that this folder knew, and is held until `--groups` says which team counts.

use std::collections::{BTreeMap, BTreeSet};

use super::groups::GroupNames;
use crate::inputs::pairs::Pair;
use crate::model::{Directory, Hold, KnownStudent, Sender, Student};

pub struct TeamChanges<'a> {
    /// By id: what the folder remembers from earlier gradebooks.
    people: &'a BTreeMap<String, KnownStudent>,
    /// By a student's index: the team that `--groups` gives them.
    stated: BTreeMap<usize, &'a String>,
    teams_with_work: BTreeSet<&'a String>,
}

impl<'a> TeamChanges<'a> {
    pub fn new(
        people: &'a BTreeMap<String, KnownStudent>,
        senders: &BTreeMap<String, Sender>,
        memberships: &'a [Pair],
        directory: &Directory,
        groups: &'a GroupNames,
    ) -> Self {
        let mut stated = BTreeMap::new();
        for row in memberships {
            for index in directory.find(&row.subject.who) {
                stated.insert(index, &row.value);
            }
        }
        let labels = senders.values().map(|sender| &sender.latest().label);
        let teams_with_work = labels.flat_map(|label| groups.of(label)).collect();
        Self { people, stated, teams_with_work }
    }

    /// Puts each student who has changed team back in the earlier one. Returns the holds, by index.
    pub fn put_back(&self, students: &mut [Student]) -> Vec<(usize, Hold)> {
        let mut holds = Vec::new();
        for (index, student) in students.iter_mut().enumerate() {
            let Some(id) = &student.id else { continue };
            let Some(before) = self.people.get(id) else { continue };
            let old_team = before.group.as_ref();
            let new_team = student.group.as_ref();
            let stated = self.stated.get(&index).copied();
            let is_confirmed = stated.is_some() && stated == new_team;
            let matters = self.has_work(old_team) || self.has_work(new_team);
            if old_team == new_team || is_confirmed || !matters {
                continue;
            }
            if stated.is_none() {
                holds.push((index, hold(old_team, new_team)));
            }
            student.group.clone_from(&before.group);
            student.submitted_before.clone_from(&before.submitted);
        }
        holds
    }

    fn has_work(&self, team: Option<&String>) -> bool {
        team.is_some_and(|team| self.teams_with_work.contains(team))
    }
}

fn hold(old_team: Option<&String>, new_team: Option<&String>) -> Hold {
    let old = old_team.map_or("no team", String::as_str);
    let new = new_team.map_or("no team", String::as_str);
    Hold::new(
        format!("The gradebook had them in {old}, and now has them in {new}."),
        "Say in --groups whose work is theirs for this assignment.",
    )
}
