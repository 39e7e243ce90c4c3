/// Makes this thread yield the processor to those that serve requests. Only Linux has a priority for each thread.
pub fn lower_thread_priority() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::setpriority_process(Some(rustix::thread::gettid()), 10);
}
