//! Ctrl-C while another library reads labelled rows.
//!
//! Two things are in the way. A stream cannot raise a Python exception, but only fail with a message.
//! And it may be read on a thread that never hears of Python's signals, as it is under DuckDB.

// Neither has a safe interface: one takes Python's C API, and the other the system's.
#![expect(unsafe_code)]

use std::ffi::{c_int, c_void};
use std::thread::{self, ThreadId};

use pyo3::prelude::*;

/// Has Python's main thread raise `error` as soon as it runs Python code again. That is after the
/// reader's own exception, so no caller can swallow Ctrl-C by catching that.
pub fn raise_later(error: PyErr) {
    extern "C" fn raise(error: *mut c_void) -> c_int {
        // SAFETY: this is the box from below, and Python makes each pending call once.
        let error = unsafe { Box::from_raw(error.cast::<PyErr>()) };
        Python::attach(|py| error.restore(py));
        -1
    }
    // SAFETY: any thread may call this, with or without the GIL.
    unsafe { pyo3::ffi::Py_AddPendingCall(Some(raise), Box::into_raw(Box::new(error)).cast()) };
}

/// Python's main thread, if this is that thread and Ctrl-C raises `KeyboardInterrupt` in it. Only
/// then is Ctrl-C known to be meant for the work that is being started.
pub fn interruptible_thread(py: Python) -> PyResult<Option<ThreadId>> {
    let (signal, threading) = (py.import("signal")?, py.import("threading")?);
    let handler = signal.call_method1("getsignal", (signal.getattr("SIGINT")?,))?;
    let is_main =
        threading.call_method0("current_thread")?.is(threading.call_method0("main_thread")?);
    Ok((is_main && handler.is(signal.getattr("default_int_handler")?))
        .then(|| thread::current().id()))
}

pub use platform::CtrlC;

#[cfg(unix)]
mod platform {
    use std::ffi::c_int;
    use std::sync::Mutex;
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
    use std::{mem, ptr};

    use crate::work::lock;

    static PRESSES: AtomicUsize = AtomicUsize::new(0);
    /// The number of watchers, and the action that was in place before the first.
    static WATCHERS: Mutex<Option<(usize, libc::sigaction)>> = Mutex::new(None);

    /// Watches for Ctrl-C from any thread, for as long as it lives. Python still gets the signal.
    pub struct CtrlC {
        presses_before: usize,
    }

    extern "C" fn on_signal(_: c_int) {
        PRESSES.fetch_add(1, SeqCst);
        // SAFETY: Python documents this as safe to call from a signal handler.
        unsafe { pyo3::ffi::PyErr_SetInterrupt() };
    }

    impl CtrlC {
        pub fn watch() -> Self {
            let mut watchers = lock(&WATCHERS);
            let presses_before = PRESSES.load(SeqCst);
            // SAFETY: all zeros are a valid action, and the handler does only what a handler may.
            let (count, _) = watchers.get_or_insert_with(|| unsafe {
                let (mut own, mut old): (libc::sigaction, libc::sigaction) = mem::zeroed();
                own.sa_sigaction = on_signal as extern "C" fn(c_int) as usize;
                libc::sigaction(libc::SIGINT, &own, &mut old);
                (0, old)
            });
            *count += 1;
            Self { presses_before }
        }

        pub fn is_pressed(&self) -> bool {
            PRESSES.load(SeqCst) != self.presses_before
        }
    }

    impl Drop for CtrlC {
        fn drop(&mut self) {
            let mut watchers = lock(&WATCHERS);
            watchers.iter_mut().for_each(|(count, _)| *count -= 1);
            if let Some((_, old)) = watchers.take_if(|(count, _)| *count == 0) {
                // SAFETY: this is the action that the system gave.
                unsafe { libc::sigaction(libc::SIGINT, &old, ptr::null_mut()) };
            }
        }
    }
}

#[cfg(not(unix))]
mod platform {
    /// Here only the main thread hears of Ctrl-C.
    pub struct CtrlC;

    impl CtrlC {
        pub fn watch() -> Self {
            Self
        }

        pub fn is_pressed(&self) -> bool {
            false
        }
    }
}
