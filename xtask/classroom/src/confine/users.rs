//! Runs the compiler and student code as two users who own nothing else. It is for root in a
//! container, where Landlock may be missing.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::{PermissionsExt, lchown};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use walkdir::WalkDir;
use xtask::system::process::{Access, Role};

/// Ids that no account has.
const COMPILER: u32 = 61_001;
const STUDENT: u32 = 61_002;

pub(super) fn command(program: &Path, access: &Access<'_>, scratch: &Path) -> io::Result<Command> {
    let (user, program) = match access.role {
        Role::Compiler => {
            let ours = access.read.iter().filter(|folder| folder.starts_with(scratch));
            ours.chain([&access.write]).try_for_each(|folder| give(folder, COMPILER))?;
            (COMPILER, program.to_owned())
        }
        // The compiler's folder may hold a solution, so the program is brought out of it.
        Role::Student => {
            let link = access.write.join("program");
            fs::hard_link(program, &link)?;
            fs::set_permissions(&link, Permissions::from_mode(0o711))?;
            lchown(access.write, Some(STUDENT), Some(STUDENT))?;
            (STUDENT, link)
        }
    };
    let mut command = Command::new(program);
    command.uid(user).gid(user);
    Ok(command)
}

fn give(folder: &Path, user: u32) -> io::Result<()> {
    for entry in WalkDir::new(folder) {
        match entry
            .map_err(io::Error::from)
            .and_then(|it| lchown(it.path(), Some(user), Some(user)))
        {
            // Another run of the compiler may be clearing away its own files.
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            _ => {}
        }
    }
    Ok(())
}
