//! Writing log lines together. Under load, a system call for each would cost a twentieth of a move.

use std::io::{self, Write};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

/// A line after a quiet spell is written at once. Those that follow are gathered for this long.
const PAUSE: Duration = Duration::from_millis(5);
/// Beyond this, whoever logs waits for the reader, so that no line is dropped.
const MOST_BYTES: usize = 256 * 1024;

static UNWRITTEN: Mutex<Vec<u8>> = Mutex::new(Vec::new());
static ADDED: Condvar = Condvar::new();

pub struct Lines;

/// Starts the thread that writes.
pub fn start() -> fn() -> Lines {
    let write_for_ever = || {
        loop {
            drop(ADDED.wait_while(unwritten(), |lines| lines.is_empty()));
            flush();
            thread::sleep(PAUSE);
        }
    };
    // With no thread, lines are still written when enough have gathered, and at the end.
    drop(thread::Builder::new().name("logs".to_owned()).spawn(write_for_ever));
    || Lines
}

pub fn flush() {
    let mut stderr = io::stderr().lock();
    let lines = std::mem::take(&mut *unwritten());
    // Nobody may be reading, which is no reason to stop.
    let _ = stderr.write_all(&lines);
}

fn unwritten() -> MutexGuard<'static, Vec<u8>> {
    UNWRITTEN.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Write for Lines {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        let waiting = {
            let mut lines = unwritten();
            lines.extend_from_slice(line);
            lines.len()
        };
        if waiting > MOST_BYTES {
            flush();
        } else if waiting == line.len() {
            ADDED.notify_one();
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
