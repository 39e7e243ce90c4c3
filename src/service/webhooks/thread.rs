//! The thread on which the outbox is drained. Its priority is low, so that reading, signing and sending
//! deliveries never hold up a move.

use crate::service::priority::lower_thread_priority;
use tokio::runtime::{Builder, Handle};
use tokio::sync::oneshot;

/// The thread ends when this is dropped.
pub struct SendingThread {
    pub runtime: Handle,
    _stop: oneshot::Sender<()>,
}

impl SendingThread {
    /// If no thread can be had, deliveries share the caller's.
    pub fn start() -> Self {
        let (stop, stopped) = oneshot::channel();
        let (send_handle, handle) = std::sync::mpsc::channel();
        let run = move || {
            lower_thread_priority();
            let Ok(runtime) = Builder::new_current_thread().enable_all().build() else { return };
            let _ = send_handle.send(runtime.handle().clone());
            let _ = runtime.block_on(stopped);
        };
        drop(std::thread::Builder::new().name("webhooks".to_owned()).spawn(run));
        Self { runtime: handle.recv().unwrap_or_else(|_| Handle::current()), _stop: stop }
    }
}
