//! Preloaded into the program, this makes its file system refuse what `REFUSED` names, with the
//! error number in `ERRNO`. `tests/mishaps.rs` builds it.

use std::env::var;
use std::ffi::c_int;
use std::path::Path;

unsafe extern "C" {
    fn __errno_location() -> *mut c_int;
}

fn answer(call: &str) -> c_int {
    if !var("REFUSED").unwrap().split(' ').any(|it| it == call) {
        return 0;
    }
    unsafe { *__errno_location() = var("ERRNO").unwrap().parse().unwrap() };
    -1
}

#[unsafe(no_mangle)]
extern "C" fn fsync(file: c_int) -> c_int {
    answer(if Path::new(&format!("/proc/self/fd/{file}")).is_dir() { "folder" } else { "sync" })
}

#[unsafe(no_mangle)]
extern "C" fn fdatasync(_: c_int) -> c_int {
    answer("sync")
}

#[unsafe(no_mangle)]
extern "C" fn fchmod(_: c_int, _: u32) -> c_int {
    answer("chmod")
}

#[unsafe(no_mangle)]
extern "C" fn fchown(_: c_int, _: u32, _: u32) -> c_int {
    answer("chmod")
}

#[unsafe(no_mangle)]
extern "C" fn flock(_: c_int, _: c_int) -> c_int {
    answer("lock")
}
