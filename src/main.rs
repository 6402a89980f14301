//! The `scenec` command.

mod cli;

fn main() -> std::process::ExitCode {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    take_memory_in_long_strides();
    cli::main()
}

/// Left alone, glibc grows a thread's heap a few pages at a time and soon gives them back, which is
/// a tenth of the time of a middling figure. Pages that are never touched cost nothing.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn take_memory_in_long_strides() {
    for (setting, bytes) in [(libc::M_TOP_PAD, 16 << 20), (libc::M_MMAP_THRESHOLD, 4 << 20)] {
        // SAFETY: it takes only numbers, and no other thread has started.
        unsafe { libc::mallopt(setting, bytes) };
    }
}
