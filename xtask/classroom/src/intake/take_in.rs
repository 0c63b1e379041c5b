//! Reads a download, and adds its attempts to a results folder's ledger.

use std::io::{self, ErrorKind};
use std::path::Path;

use anyhow::{Error, Result, bail};
use xtask::model::Course;
use xtask::system::process;

use super::download::Download;
use super::inbox::Inbox;
use super::nesting::{InnerClass, find_inner_class};
use super::wrong_assignment::check_download;
use crate::lms::{self, Gradebook, Layout, Lms};
use crate::locate::Finder;
use crate::model::{Arrivals, Attempt, Content, Directory, Label, Ledger};
use crate::store::Folder;

pub struct Intake<'a> {
    pub course: &'a Course,
    pub folder: &'a Folder,
    pub gradebook: Option<&'a Gradebook>,
    /// What `--layout` said.
    pub layout: Option<&'a str>,
    /// Whether `--other-assignment` was given.
    pub may_replace_most_work: bool,
    /// The names that `--forget` gives in this run.
    pub just_forgotten: &'a [String],
    pub run: u32,
}

impl Intake<'_> {
    /// Adds the work at `path`, and returns a sentence for each kind of work that it passed over.
    pub fn add(&self, path: &Path, ledger: &mut Ledger) -> Result<Vec<String>> {
        let name = path.display().to_string();
        let download = Download::open(path, self.course)?;
        let known_lms = ledger.lms.as_deref().and_then(lms::by_name);
        let lms = self.system_of(&download, known_lms);
        if download.is_single && lms.is_none() {
            check_single(&name, &download, ledger)?;
        }
        if let (Some(lms), Some(known)) = (lms, known_lms)
            && lms.name() != known.name()
        {
            bail!(
                "{name} is from {} and this class is from {}; give --out another folder, or add --layout plain",
                lms.name(),
                known.name()
            );
        }

        let roster = self.gradebook.map_or(&[][..], |gradebook| &gradebook.students);
        let mut inbox = Inbox::sort(&download, lms, self.layout.is_none(), roster)?;
        if inbox.senders.is_empty() {
            bail!(
                "{name} holds no submissions; give a download, or a folder with a folder or zip for each student"
            );
        }
        if self.layout.is_none() && !download.is_single {
            self.check_nesting(&name, &download, &mut inbox, &Directory::of(roster))?;
        }
        let mut arrivals = Arrivals::new();
        for (key, attempts) in inbox.senders {
            process::stop_if_interrupted()?;
            let read = |(label, files)| self.read_attempt(&download, lms, label, files);
            arrivals.insert(key, attempts.into_iter().map(read).collect::<Result<_>>()?);
        }
        let forgotten = ledger.pass_over_forgotten(&mut arrivals, self.just_forgotten);
        if !self.may_replace_most_work {
            check_download(&name, ledger, &arrivals)?;
        }

        let outdated = ledger.add(&path.canonicalize()?.to_string_lossy(), arrivals);
        if ledger.senders.values().any(|sender| sender.latest().label.is_from_lms) {
            ledger.lms = lms.or(known_lms).map(|lms| lms.name().to_owned());
        } else {
            ledger.lms = None;
        }
        let mut remarks = Vec::new();
        if !outdated.is_empty() {
            let keys = outdated.join(", ");
            remarks.push(format!("{name} has older work from {keys}, which was passed over."));
        }
        if !forgotten.is_empty() {
            let keys = forgotten.join(", ");
            remarks.push(format!(
                "{name} has work from {keys} that --forget dropped, which was passed over."
            ));
        }
        Ok(remarks)
    }

    fn system_of(
        &self,
        download: &Download,
        known: Option<&'static dyn Lms>,
    ) -> Option<&'static dyn Lms> {
        if let Some(name) = self.layout {
            return lms::by_name(name);
        }
        let names = Vec::from_iter(download.entries.keys().map(String::as_str));
        Layout::detect(&names, known.or(self.gradebook.map(|gradebook| gradebook.lms))).0
    }

    /// Stops if most of the entries are folders of students. Fewer are labelled, and held later.
    fn check_nesting(
        &self,
        name: &str,
        download: &Download,
        inbox: &mut Inbox,
        roster: &Directory,
    ) -> Result<()> {
        let mut found = Vec::new();
        for (label, files) in inbox.senders.values_mut().flatten() {
            if label.is_from_lms || !roster.find(&label.key).is_empty() {
                continue;
            }
            let inner = files.iter().find_map(|file| find_inner_class(download, file, self.course));
            label.inner_submissions = inner.as_ref().map(|inner| inner.examples.clone());
            found.extend(inner);
        }
        if 2 * found.len() <= inbox.senders.len() {
            return Ok(());
        }
        let InnerClass { path, examples: [one, other] } = &found[0];
        let which = match found.len() {
            1 => format!("give the folder {path}"),
            _ => "put all their work in one folder".to_owned(),
        };
        bail!(
            "in {name}, {path} holds several submissions, such as {one} and {other}. If those are students, unzip what is zipped, and {which}. If {path} is one student's, add --layout plain"
        )
    }

    fn read_attempt(
        &self,
        download: &Download,
        lms: Option<&dyn Lms>,
        label: Label,
        files: Vec<String>,
    ) -> Result<Attempt> {
        let mut content = self.read_content(download, &files)?;
        let mut checksums = Vec::new();
        if let Content::Unusable(why) = &mut content {
            let typed: Option<Vec<&str>> =
                files.iter().map(|file| lms?.typed_entry(file)).collect();
            if let Some(kinds) = typed {
                *why = format!(
                    "it is {}, with no file; hand in the zip that `cargo xtask submit` writes",
                    kinds[0]
                );
            }
            checksums = files.iter().map(|file| download.checksum(file)).collect();
        }
        Ok(Attempt { label, files, run: self.run, listed_at: None, content, checksums })
    }

    fn read_content(&self, download: &Download, files: &[String]) -> Result<Content> {
        let mut finder = Finder::new(self.course);
        let added = files.iter().try_for_each(|file| download.add_to(&mut finder, file));
        let unread = finder.unread_files();
        Ok(match added.and_then(|()| finder.finish()) {
            Ok(found) => Content::Labs {
                digest: self.folder.store_work(&found.submission, self.course)?,
                notes: found.notes,
                unread,
            },
            Err(error) if is_system_error(&error) => Content::Unreadable(format!("{error:#}")),
            Err(error) => Content::Unusable(format!("{error:#}")),
        })
    }
}

/// One student's work must be added to a class, and its name must say whose it is.
fn check_single(name: &str, download: &Download, ledger: &Ledger) -> Result<()> {
    if ledger.senders.is_empty() {
        bail!(
            "{name} is one student's work, not a class's; use `grade --submission`, or give the folder around it"
        );
    }
    let entry = download.entries.keys().next().map_or("", String::as_str);
    let stem = entry.split(['.', ' ', '-']).next().unwrap_or_default();
    if ["submission", "labs", "src", "lib", "sudoku"].contains(&stem) {
        bail!("{name} does not say whose it is; name it for the student's id or login");
    }
    Ok(())
}

/// Whether the machine failed, as with a full disk or a file that we may not read. `InvalidInput`
/// does not count, because a damaged zip causes it by asking for an impossible seek.
pub fn is_system_error(error: &Error) -> bool {
    let from_the_system = |error: &io::Error| {
        error.raw_os_error().is_some() && error.kind() != ErrorKind::InvalidInput
    };
    error.chain().filter_map(|cause| cause.downcast_ref()).any(from_the_system)
}
