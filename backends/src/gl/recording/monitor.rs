//! What outlives a recording context: its log, its findings and the faults still to come.

use std::cell::RefCell;
use std::fmt::Display;
use std::io::{self, Write};
use std::rc::Rc;

use super::Misuse;

/// Trouble to inject. Counts run on from one context to the next.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// Lose the context at this call, counted from 0.
    LoseAtCall(u64),
    /// Lose the context during this upload of a texture or buffer, counted from 0.
    LoseAtUpload(u64),
    /// Refuse to compile any shader that contains this text.
    FailShader(String),
    /// Report a lost context on making this new context current, counted from 0.
    LoseAtMakeCurrent(u64),
    /// Report a lost context at this swap, counted from 0.
    LoseAtSwap(u64),
    /// Report a bad surface at this swap, counted from 0.
    LoseSurfaceAtSwap(u64),
    /// Give fragment shaders no high precision, as a Mali-400 does.
    NoHighPrecision,
}

/// What the recording GL has seen so far.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Findings {
    /// Calls of every kind.
    pub calls: u64,
    /// Uploads of textures and buffers.
    pub uploads: u64,
    /// Contexts made.
    pub contexts: u64,
    /// Swaps tried.
    pub swaps: u64,
    /// Objects alive in the newest context.
    pub live_objects: usize,
    /// Calls rejected.
    pub misuses: u64,
    /// The first call rejected, and why.
    pub first_misuse: Option<(String, Misuse)>,
    /// Calls that set some state to the value that it had.
    pub redundant_calls: u64,
    /// The first such call.
    pub first_redundant: Option<String>,
    /// Calls on which the tee's driver reported a different error.
    pub disagreements: u64,
}

#[derive(Default)]
struct Shared {
    log: Option<Box<dyn Write>>,
    log_error: Option<io::Error>,
    faults: Vec<Fault>,
    findings: Findings,
}

/// A handle on the log, findings and faults that a series of recording contexts share.
#[derive(Clone, Default)]
pub struct Monitor(Rc<RefCell<Shared>>);

impl Monitor {
    /// Writes each call from now on to `log`, one a line.
    pub fn log_to(&self, log: Box<dyn Write>) {
        self.0.borrow_mut().log = Some(log);
    }

    /// Flushes the log.
    ///
    /// # Errors
    /// The first failure to write it, after which nothing more was written.
    pub fn flush(&self) -> io::Result<()> {
        let mut shared = self.0.borrow_mut();
        match shared.log_error.take() {
            Some(error) => Err(error),
            None => shared.log.as_mut().map_or(Ok(()), Write::flush),
        }
    }

    /// Adds a fault.
    pub fn inject(&self, fault: Fault) {
        self.0.borrow_mut().faults.push(fault);
    }

    /// What has been seen so far.
    pub fn findings(&self) -> Findings {
        self.0.borrow().findings.clone()
    }

    /// Counts a new context, and says whether it is to be lost as it is made current.
    pub fn loses_new_context(&self) -> bool {
        let shared = &mut *self.0.borrow_mut();
        let fault = Fault::LoseAtMakeCurrent(shared.findings.contexts);
        shared.findings.contexts += 1;
        shared.faults.contains(&fault)
    }

    /// Counts a swap, and gives the fault that it is to meet.
    pub fn swap_fault(&self) -> Option<Fault> {
        let shared = &mut *self.0.borrow_mut();
        let faults =
            [Fault::LoseAtSwap, Fault::LoseSurfaceAtSwap].map(|fault| fault(shared.findings.swaps));
        shared.findings.swaps += 1;
        faults
            .into_iter()
            .find(|fault| shared.faults.contains(fault))
    }

    /// A shader's source as the driver is to see it.
    pub(super) fn shader_source(&self, source: &str) -> String {
        match self.0.borrow().faults.contains(&Fault::NoHighPrecision) {
            true => source.replace("GL_FRAGMENT_PRECISION_HIGH", "TR_NEVER_DEFINED"),
            false => source.into(),
        }
    }

    /// Counts and logs a call, and says whether the context is to be lost on it.
    pub(super) fn enter(&self, call: &dyn Display, upload: bool) -> bool {
        let shared = &mut *self.0.borrow_mut();
        if let Some(Err(error)) = shared.log.as_mut().map(|log| writeln!(log, "{call}")) {
            shared.log = None;
            shared.log_error = Some(error);
        }
        let findings = &mut shared.findings;
        let lose = shared.faults.iter().any(|fault| match *fault {
            Fault::LoseAtCall(count) => count == findings.calls,
            Fault::LoseAtUpload(count) => upload && count == findings.uploads,
            _ => false,
        });
        findings.calls += 1;
        findings.uploads += u64::from(upload);
        lose
    }

    pub(super) fn fails_shader(&self, source: &str) -> bool {
        let matches =
            |fault: &Fault| matches!(fault, Fault::FailShader(text) if source.contains(text));
        self.0.borrow().faults.iter().any(matches)
    }

    pub(super) fn reject(&self, call: &dyn Display, misuse: Misuse) {
        let findings = &mut self.0.borrow_mut().findings;
        findings.misuses += 1;
        findings.first_misuse.get_or_insert_with(|| {
            log::error!("{call}: {misuse}");
            (call.to_string(), misuse)
        });
    }

    pub(super) fn redundant(&self, call: &dyn Display) {
        let findings = &mut self.0.borrow_mut().findings;
        findings.redundant_calls += 1;
        findings
            .first_redundant
            .get_or_insert_with(|| call.to_string());
    }

    pub(super) fn count_objects(&self, live: usize) {
        self.0.borrow_mut().findings.live_objects = live;
    }

    #[cfg(not(target_family = "wasm"))]
    pub(in crate::gl) fn disagree(&self) {
        self.0.borrow_mut().findings.disagreements += 1;
    }
}
