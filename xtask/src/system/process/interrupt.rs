//! Turns Ctrl-C into an error, so that children are killed and scratch folders removed on the way out.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Once};
use std::{fmt, io};

use signal_hook::consts::{SIGINT, SIGTERM};

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// The user pressed Ctrl-C, or the system asked us to stop.
#[derive(Debug)]
pub struct Interrupted;

impl fmt::Display for Interrupted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("interrupted")
    }
}

impl std::error::Error for Interrupted {}

/// From now on, Ctrl-C takes effect at the next [`stop_if_interrupted`].
pub fn catch_interrupts() -> io::Result<()> {
    static ONCE: Once = Once::new();
    let signals = [
        SIGINT,
        SIGTERM,
        #[cfg(unix)]
        signal_hook::consts::SIGHUP,
    ];
    let catch = |signal| signal_hook::flag::register(signal, Arc::clone(&INTERRUPTED)).map(drop);
    let mut result = Ok(());
    ONCE.call_once(|| result = signals.into_iter().try_for_each(catch));
    result
}

/// Fails once Ctrl-C has been pressed.
pub fn stop_if_interrupted() -> Result<(), Interrupted> {
    if INTERRUPTED.load(Ordering::Relaxed) { Err(Interrupted) } else { Ok(()) }
}
