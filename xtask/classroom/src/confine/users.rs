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
    match access.role {
        Role::Compiler => {
            for folder in access.read {
                if folder.starts_with(scratch) {
                    change_owner(folder, COMPILER)?;
                }
            }
            change_owner(access.write, COMPILER)?;
            Ok(command_as(COMPILER, program))
        }
        // The compiler's folder may hold a solution, so the program is brought out of it.
        Role::Student => {
            let link = access.write.join("program");
            fs::hard_link(program, &link)?;
            fs::set_permissions(&link, Permissions::from_mode(0o711))?;
            lchown(access.write, Some(STUDENT), Some(STUDENT))?;
            Ok(command_as(STUDENT, &link))
        }
    }
}

fn command_as(user: u32, program: &Path) -> Command {
    let mut command = Command::new(program);
    command.uid(user).gid(user);
    command
}

/// Gives `folder` and all that is in it to `user`.
fn change_owner(folder: &Path, user: u32) -> io::Result<()> {
    for entry in WalkDir::new(folder) {
        let changed = match entry {
            Ok(entry) => lchown(entry.path(), Some(user), Some(user)),
            Err(error) => Err(error.into()),
        };
        // A file may be gone, because another run of the compiler is removing its own.
        if let Err(error) = changed
            && error.kind() != io::ErrorKind::NotFound
        {
            return Err(error);
        }
    }
    Ok(())
}
