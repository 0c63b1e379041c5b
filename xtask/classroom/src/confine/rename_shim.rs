//! A library that is loaded into the compiler where Landlock is version 1.
//!
//! That version lets no file move between folders, and rustc finishes each library with such a
//! move. This `rename` copies instead, as `mv` does. It runs confined, so it adds no right.
#![allow(unsafe_code, reason = "it takes the place of a C function")]

use std::ffi::{CStr, OsStr, c_char, c_int};
use std::os::unix::ffi::OsStrExt;
use std::{fs, io};

const AT_FDCWD: c_int = -100;

unsafe extern "C" {
    fn renameat(from_in: c_int, from: *const c_char, to_in: c_int, to: *const c_char) -> c_int;
}

/// # Safety
/// Both are C strings.
#[unsafe(no_mangle)]
unsafe extern "C" fn rename(from: *const c_char, to: *const c_char) -> c_int {
    // SAFETY: our caller keeps the same contract.
    let result = unsafe { renameat(AT_FDCWD, from, AT_FDCWD, to) };
    if result == 0 || io::Error::last_os_error().kind() != io::ErrorKind::CrossesDevices {
        return result;
    }
    // SAFETY: as above.
    let [from, to] =
        [from, to].map(|path| OsStr::from_bytes(unsafe { CStr::from_ptr(path) }.to_bytes()));
    let is_moved = fs::copy(from, to).is_ok() && fs::remove_file(from).is_ok();
    if is_moved { 0 } else { -1 }
}
