//! A world, as each system would write it down.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::world::{ClassMember, DUE, OUT_OF, System, Upload, World};

/// Such as `2026-10-04 00:00`.
pub fn clock(minutes: i64) -> String {
    format!("2026-10-{:02} {:02}:{:02}", 1 + minutes / 1440, minutes / 60 % 24, minutes % 60)
}

/// Such as `304 PM`, with `colon` between the hour and the minute.
fn twelve_hours(minutes: i64, colon: &str) -> String {
    let half = if minutes % 1440 < 720 { "AM" } else { "PM" };
    format!("{}{colon}{:02} {half}", (minutes / 60 + 11) % 12 + 1, minutes % 60)
}

/// Such as `18.5`.
pub fn points(hundredths: u64) -> String {
    (hundredths as f64 / 100.0).to_string()
}

/// Ids are small, so that groups' ids and the numbers in their names collide with them.
pub fn id(system: System, person: usize) -> String {
    match system {
        System::Blackboard => format!("u_{person}"),
        System::Brightspace => format!("00{}", 70 + person),
        _ => (person + 1).to_string(),
    }
}

pub fn login(person: usize) -> String {
    format!("u_{person}")
}

fn group(person: &ClassMember) -> String {
    if person.has_group { format!("Team {}", person.author + 2) } else { String::new() }
}

fn zip(files: Vec<(String, Vec<u8>)>) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        zip.start_file(path, stored).unwrap();
        zip.write_all(&bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// The name that the student gave the file, and its bytes. No two uploads are alike.
fn file(number: usize, upload: &Upload) -> (&'static str, Vec<u8>) {
    let source = |&(lab, earned): &(usize, u64)| {
        let lab = lab + 1;
        let text = format!("// {earned}\n// upload {number}\nfn f{lab}() {{}}\n");
        (format!("labs/{lab}-lab/src/lib.rs"), text.into_bytes())
    };
    match &upload.labs[..] {
        [] => ("work.zip", format!("PK broken {number}").into_bytes()),
        [lab] => ("lib.rs", source(lab).1),
        labs => ("work.zip", zip(labs.iter().map(source).collect())),
    }
}

pub fn download(world: &World, uploads: &[usize]) -> Vec<u8> {
    let mut files = Vec::new();
    for &number in uploads {
        let upload = &world.uploads[number];
        let &Upload { author, time, .. } = upload;
        let (name, bytes) = file(number, upload);
        let person = &world.people[author];
        let id = id(world.system, author);
        let team = group(person);
        let full_name = format!("{} {}", person.first, person.last);
        let path = match world.system {
            System::Canvas => {
                let own = format!("{}{}", person.last, person.first);
                let who =
                    if person.has_group { team.replace(' ', "_") } else { own }.to_lowercase();
                let late = if time > DUE { "_LATE" } else { "" };
                format!("{who}{late}_{id}_{}_{name}", 900 + number)
            }
            System::Moodle if person.has_group => {
                format!("{team}_{}_assignsubmission_file/{name}", author + 2)
            }
            System::Moodle => format!("{full_name}_{id}_assignsubmission_file/{name}"),
            System::Blackboard => {
                let attempt =
                    format!("Lab_1_{id}_attempt_{}-00", clock(time).replace([' ', ':'], "-"));
                files.push((
                    format!("{attempt}.txt"),
                    format!("Name: {full_name} ({id})\n").into_bytes(),
                ));
                format!("{attempt}_{name}")
            }
            System::Brightspace => {
                let time = format!("Oct {}, 2026 {}", 1 + time / 1440, twelve_hours(time, ""));
                format!("{}-77 - {full_name} - {time}/{name}", 500 + author)
            }
            System::Plain => format!("class/{}/{name}", login(author)),
        };
        files.push((path, bytes));
    }
    zip(files)
}

fn table(world: &World, header: &str, row: impl Fn(usize, &ClassMember) -> String) -> String {
    let rows = world.people.iter().enumerate().map(|(index, person)| row(index, person) + "\n");
    format!("{header}\n{}", String::from_iter(rows))
}

fn latest(world: &World, person: &ClassMember) -> Option<i64> {
    world.uploads.iter().rfind(|upload| upload.author == person.author).map(|upload| upload.time)
}

/// Each has another assignment's grades too, which must not come back.
pub fn gradebook(world: &World) -> String {
    let header = match world.system {
        System::Canvas | System::Plain => format!("Student,ID,SIS Login ID,Section,Essay (7),Lab (8)\nPoints Possible,,,,99,{OUT_OF}"),
        System::Moodle => "Identifier,Full name,Email address,Status,Group,Grade,Maximum Grade,Grade can be changed,Last modified (submission),Last modified (grade),Feedback comments".into(),
        System::Blackboard => format!("Last Name,First Name,Username,Essay [Total Pts: 99 Score] |7,Lab [Total Pts: {OUT_OF} Score] |8"),
        System::Brightspace => format!("OrgDefinedId,Username,Last Name,First Name,Essay Points Grade,Lab Points Grade <Numeric MaxPoints:{OUT_OF}>,End-of-Line Indicator"),
    };
    table(world, &header, |index, person| {
        let ClassMember { first, last, .. } = person;
        let id = id(world.system, index);
        let login = login(index);
        let grade = world.gradebook[index].grade.map_or(String::new(), points);
        match world.system {
            System::Canvas | System::Plain => {
                format!("\"{last}, {first}\",{id},{login},A,essay,{grade}")
            }
            System::Moodle => {
                let time = latest(world, person);
                let status = match time.map(|time| time - DUE) {
                    None => "No submission".to_owned(),
                    Some(..=0) => "Submitted for grading".to_owned(),
                    Some(late @ ..1440) => format!(
                        "Submitted for grading - {} hours {} mins late",
                        late / 60,
                        late % 60
                    ),
                    Some(late) => format!(
                        "Submitted for grading - {} days {} hours late",
                        late / 1440,
                        late % 1440 / 60
                    ),
                };
                let date = |time| {
                    format!("Monday, {} October 2026, {}", 1 + time / 1440, twelve_hours(time, ":"))
                };
                let team = group(person);
                let time = time.map_or("-".into(), date);
                let cell = &world.gradebook[index];
                let comment = &cell.comment;
                let graded =
                    if cell.grade.is_some() || cell.is_by_hand { date(0) } else { "-".into() };
                format!(
                    "Participant {id},{first} {last},{login}@example.edu,{status},{team},{grade},{OUT_OF}.00,Yes,\"{time}\",\"{graded}\",\"{comment}\""
                )
            }
            System::Blackboard => format!("{last},{first},{id},essay,{grade}"),
            System::Brightspace => format!("#{id},#{login},{last},{first},essay,{grade},#"),
        }
    })
}

pub fn times(world: &World) -> String {
    table(world, "student,submitted", |index, person| {
        format!("{},{}", login(index), latest(world, person).map_or(String::new(), clock))
    })
}

pub fn groups(world: &World) -> String {
    table(world, "group,student", |index, person| format!("{},{}", group(person), login(index)))
}

pub fn map(world: &World) -> String {
    table(world, "submission,student", |index, _| format!("{},{}", 500 + index, login(index)))
}

/// Two assistants take turns down the list.
pub fn marks(world: &World, assistant: usize) -> String {
    table(world, "student,talk", |index, _| {
        let mark = if index % 2 == assistant { world.told.talks[index] } else { None };
        format!("{},{}", login(index), mark.map_or(String::new(), |mark| mark.to_string()))
    })
}

pub fn adjustments(world: &World) -> String {
    let header = "student,extension_days,add_points,override,percent_per_day";
    table(world, &format!("{header}\n*,,,,{}", world.told.percent_per_day), |index, _| {
        let row = world.told.adjustments[index];
        let login = login(index);
        match row.total {
            Some(total) => format!("{login},,,{total} of {OUT_OF}"),
            None => format!("{login},{},{:+} of {OUT_OF}", row.extension_days, row.add_points),
        }
    })
}
