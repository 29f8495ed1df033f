//! What only some operating systems need.

/// The name that desktops know the program by, and that of its folder of settings.
pub(crate) const APP_ID: &str = "dungeon-daybook";

/// A write past a limit on file size then fails like any other, instead of ending the process.
#[cfg(unix)]
pub(crate) fn prepare() {
    // SAFETY: no handler is installed, so no code of ours runs in a signal.
    unsafe { libc::signal(libc::SIGXFSZ, libc::SIG_IGN) };
}

/// Prints to the console that started the program, if one did.
#[cfg(windows)]
pub(crate) fn prepare() {
    const ATTACH_PARENT_PROCESS: u32 = u32::MAX;
    #[link(name = "kernel32")]
    unsafe extern "system" {
        safe fn AttachConsole(process: u32) -> i32;
    }
    AttachConsole(ATTACH_PARENT_PROCESS);
}

/// Hands back what a large piece of work has freed, which glibc would otherwise keep.
pub(crate) fn return_spare_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it only gives free pages back to the system.
    unsafe {
        libc::malloc_trim(0);
    }
}
