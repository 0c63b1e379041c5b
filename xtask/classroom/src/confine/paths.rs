//! Which files a confined program may touch: Landlock.

use std::path::Path;

use anyhow::{Result, bail};
use landlock::{
    ABI, Access as _, AccessFs, AccessNet, CompatLevel, Compatible, PathBeneath, PathFd, Ruleset,
    RulesetAttr, RulesetCreated, RulesetCreatedAttr, Scope, path_beneath_rules,
};
use xtask::system::process::{Access, Role};

/// The newest version that we use. It stops signals to processes outside the sandbox.
const NEWEST: i32 = 6;
/// Caps the version, so that what older kernels get can be tested on a new one.
const CAP: &str = "SUDOKU_LABS_LANDLOCK";

/// What any program needs to start.
const LIBRARIES: [&str; 7] =
    ["/lib", "/lib64", "/usr/lib", "/usr/lib64", "/nix/store", "/etc/ld.so.cache", "/dev/urandom"];
/// Where a linker and its helpers are.
const TOOLS: [&str; 6] =
    ["/bin", "/usr/bin", "/usr/libexec", "/usr/local/bin", "/usr/local/lib", "/usr/local/libexec"];

/// The version of Landlock to use, or 0 if the kernel has none.
pub(super) fn version() -> i32 {
    let cap = std::env::var(CAP).ok().and_then(|cap| cap.parse().ok()).unwrap_or(NEWEST);
    let is_supported = |&version: &i32| {
        let strict = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
        deny_all(strict, version.into()).is_ok()
    };
    (1..=NEWEST.min(cap)).rfind(is_supported).unwrap_or(0)
}

/// A ruleset that denies all that `abi` knows of.
fn deny_all(ruleset: Ruleset, abi: ABI) -> Result<RulesetCreated> {
    let mut ruleset = ruleset.handle_access(AccessFs::from_all(abi))?;
    if !AccessNet::from_all(abi).is_empty() {
        ruleset = ruleset.handle_access(AccessNet::from_all(abi))?;
    }
    if !Scope::from_all(abi).is_empty() {
        ruleset = ruleset.scope(Scope::from_all(abi))?;
    }
    Ok(ruleset.create()?)
}

/// Fails if `secret` lies where every program may read.
pub(super) fn refuse_if_readable(secret: &Path) -> Result<()> {
    let real = secret.canonicalize().unwrap_or_else(|_| secret.to_owned());
    if let Some(open) = LIBRARIES.iter().chain(&TOOLS).find(|open| real.starts_with(open)) {
        bail!("{} is in {open}, which student code can read; move it", secret.display());
    }
    Ok(())
}

pub(super) fn ruleset(abi: ABI, program: &Path, access: &Access<'_>) -> Result<RulesetCreated> {
    let read = AccessFs::from_read(abi);
    let mut write = AccessFs::from_all(abi);
    let mut system_folders = LIBRARIES.to_vec();
    match access.role {
        Role::Compiler => system_folders.extend(TOOLS),
        Role::Student => write.remove(AccessFs::Execute),
    }
    let devices = AccessFs::MakeBlock | AccessFs::MakeChar;
    Ok(deny_all(Ruleset::default(), abi)?
        .add_rules(path_beneath_rules(system_folders, read))?
        .add_rules(path_beneath_rules(access.read.iter().chain([&program]), read))?
        .add_rules(path_beneath_rules(["/dev/null"], AccessFs::ReadFile | AccessFs::WriteFile))?
        .add_rule(PathBeneath::new(PathFd::new(access.write)?, write & !devices))?)
}
