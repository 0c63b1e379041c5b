//! Parses the folder's copies of the instructor's files, and makes the roster from them.

use anyhow::{Result, bail};
use xtask::model::{Course, MANIFEST, Points};

use crate::grading::submission;
use crate::inputs::adjustments::{self, AdjustmentsFile};
use crate::inputs::manual_items;
use crate::inputs::marks::{self, MarksFile};
use crate::inputs::pairs::{self, Pair};
use crate::lms::{self, Gradebook};
use crate::model::{FileRole, Policy, Scale, Time};
use crate::roster::{self, Evidence, Roster};
use crate::store::{Class, Folder, Settings};

pub struct Inputs {
    pub gradebook: Option<Gradebook>,
    pub scale: Scale,
    pub adjustments: AdjustmentsFile,
    pub marks: Vec<MarksFile>,
    pub times: Option<Vec<Pair<Time>>>,
    groups: Vec<Pair>,
    map: Vec<Pair>,
    sections: Vec<Pair>,
}

/// How everyone is graded on `course`.
pub fn policy_for<'a>(course: &'a Course, settings: &Settings) -> Result<Policy<'a>> {
    let mut policy =
        submission::policy(course, &settings.checkpoints, settings.fallback, settings.seed)?;
    let mut items = manual_items::read(course)?;
    let is_graded = |name: &String| policy.checkpoints.iter().any(|lab| lab.name == *name);
    items.retain(|item| item.checkpoint.as_ref().is_none_or(is_graded));
    policy.manual = items;
    if policy.max_score() == Points::default() {
        bail!("those checkpoints are worth no points; give their tasks some in {MANIFEST}");
    }
    Ok(policy)
}

impl Inputs {
    /// Records in `class` what each name and each number was taken to mean.
    pub fn parse(class: &mut Class, policy: &Policy<'_>, folder: &Folder) -> Result<Self> {
        let settings = &class.settings;
        let file = |role: FileRole| {
            settings.files.get(&role).map(|copy| folder.read_copy(copy, role.flag())).transpose()
        };
        let mut gradebook = None;
        if let Some(file) = file(FileRole::Gradebook)? {
            gradebook = Some(Gradebook::parse(&file, settings.column.as_deref(), settings.out_of)?);
        }
        let course = policy.max_score();
        let out_of = gradebook.as_ref().and_then(|gradebook| gradebook.out_of.clone().ok());
        let scale = Scale { course, gradebook: out_of.unwrap_or(course) };
        let adjustments = match file(FileRole::Adjustments)? {
            Some(file) => adjustments::parse(&file, scale, &class.units)?,
            None => AdjustmentsFile::default(),
        };
        let mut marks = Vec::new();
        for copy in &settings.marks {
            let items = manual_items::read(policy.course)?;
            marks.push(marks::parse(&folder.read_copy(copy, "--marks")?, &items)?);
        }
        let inputs = Self {
            gradebook,
            scale,
            adjustments,
            marks,
            times: file(FileRole::Times)?.as_ref().map(pairs::times).transpose()?,
            groups: file(FileRole::Groups)?.as_ref().map_or(Ok(Vec::new()), pairs::groups)?,
            map: file(FileRole::Map)?.as_ref().map_or(Ok(Vec::new()), pairs::mapping)?,
            sections: file(FileRole::Sections)?.as_ref().map_or(Ok(Vec::new()), pairs::sections)?,
        };
        if inputs.times.is_some() && settings.due.is_none() {
            bail!("--times needs --due, to tell who was late");
        }
        class.units.clone_from(&inputs.adjustments.units);
        class.settings.column = inputs.gradebook.as_ref().map(|gradebook| gradebook.column.clone());
        class.settings.checkpoints =
            policy.checkpoints.iter().map(|lab| lab.name.clone()).collect();
        Ok(inputs)
    }

    /// Records in `class` who is in the gradebook, in case they drop the course later.
    pub fn roster(&self, class: &mut Class) -> Result<Roster> {
        let of_gradebook = self.gradebook.as_ref().map(|gradebook| gradebook.lms);
        let of_downloads = class.ledger.lms.as_deref().and_then(lms::by_name);
        if let Some(one) = of_gradebook
            && let Some(other) = of_downloads
            && one.name() != other.name()
        {
            bail!(
                "the gradebook is from {} and the submissions are from {}, so their ids mean different people. If the names hold no ids, add --layout plain",
                one.name(),
                other.name()
            );
        }
        let enrolled = self.gradebook.as_ref().map(|gradebook| gradebook.students.as_slice());
        let roster = roster::build(Evidence {
            senders: &class.ledger.senders,
            lms: of_gradebook.or(of_downloads),
            enrolled,
            people: &class.people,
            groups: &self.groups,
            map: &self.map,
            sections: &self.sections,
        })?;
        class.people.clone_from(&roster.people);
        Ok(roster)
    }

    /// Sentences about what was read.
    pub fn remarks(&self, settings: &Settings) -> Vec<String> {
        let mut remarks = Vec::new();
        let Scale { course, gradebook } = self.scale;
        if self.scale.differs() {
            remarks.push(format!(
                "The course's {course} points are scaled to the gradebook's {gradebook}."
            ));
        }
        let own_columns = |titles: &[String]| match titles {
            [] => String::new(),
            _ => format!(" Its columns {} are your own, and change nothing.", titles.join(", ")),
        };
        if let Some(copy) = settings.files.get(&FileRole::Adjustments) {
            let name = copy.path.file_name().unwrap_or_default().display();
            let AdjustmentsFile { rows, own_columns: titles, .. } = &self.adjustments;
            remarks.push(format!("{} adjusted by {name}.{}", rows.len(), own_columns(titles)));
        }
        for file in &self.marks {
            remarks.push(format!("Marks from {}.{}", file.name, own_columns(&file.own_columns)));
        }
        remarks.extend(settings.due.as_ref().map(|due| format!("Due at {due}.")));
        remarks
    }
}
