//! Collects a program's output in bounded memory.

use std::collections::VecDeque;
use std::io::{ErrorKind, PipeReader, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

/// A program that has printed this much is not going to stop.
const FLOOD_BYTES: usize = 64 << 20;
/// How long a stray process may hold the pipe open after its group was killed.
const LINGER: Duration = Duration::from_secs(5);

pub(super) struct Output {
    kept: Arc<Mutex<Kept>>,
    closed: Receiver<()>,
}

#[derive(Default)]
struct Kept {
    head: Vec<u8>,
    tail: VecDeque<u8>,
    total: usize,
}

impl Output {
    pub(super) fn collect(mut pipe: PipeReader, kept_bytes: usize) -> Self {
        let kept = Arc::new(Mutex::new(Kept::default()));
        let (open, closed) = mpsc::channel();
        let shared = Arc::clone(&kept);
        thread::spawn(move || {
            // When the thread ends this is dropped, which tells `closed`.
            let _open = open;
            let mut buffer = vec![0; 64 << 10];
            loop {
                match pipe.read(&mut buffer) {
                    Ok(length @ 1..) => lock(&shared).add(&buffer[..length], kept_bytes),
                    Err(error) if error.kind() == ErrorKind::Interrupted => {}
                    _ => return,
                }
            }
        });
        Self { kept, closed }
    }

    /// Whether the output ends within `timeout`.
    pub(super) fn wait_for_close(&self, timeout: Duration) -> bool {
        self.closed.recv_timeout(timeout) == Err(RecvTimeoutError::Disconnected)
    }

    pub(super) fn is_empty(&self) -> bool {
        lock(&self.kept).total == 0
    }

    pub(super) fn is_flooded(&self) -> bool {
        lock(&self.kept).total > FLOOD_BYTES
    }

    pub(super) fn into_text(self) -> String {
        self.wait_for_close(LINGER);
        let Kept { head: mut bytes, tail, total } = std::mem::take(&mut *lock(&self.kept));
        let cut = total - bytes.len() - tail.len();
        if cut > 0 {
            bytes.extend(format!("\n[{cut} bytes cut]\n").bytes());
        }
        bytes.extend(tail);
        String::from_utf8_lossy(&bytes).into_owned()
    }
}

impl Kept {
    fn add(&mut self, bytes: &[u8], kept_bytes: usize) {
        self.total += bytes.len();
        let (head, tail) = bytes.split_at(bytes.len().min(kept_bytes - self.head.len()));
        self.head.extend(head);
        self.tail.extend(tail);
        self.tail.drain(..self.tail.len().saturating_sub(kept_bytes));
    }
}

fn lock(kept: &Mutex<Kept>) -> MutexGuard<'_, Kept> {
    kept.lock().unwrap_or_else(PoisonError::into_inner)
}
