//! The rules of the protocol that a reel's ticks break.

use std::fmt;

use tickreel::internal::protocol::frame::commands;
use tickreel::internal::protocol::resource::{Checker, FrameFault, Ledger};
use tickreel::internal::protocol::wire::Wire;
use tickreel::internal::protocol::{Request, Tick, TickRecord};
use tickreel::internal::reel::text::describe;

use crate::groups::Groups;

/// A broken rule, and where.
pub(crate) struct Fault {
    pub(crate) place: String,
    pub(crate) cause: String,
    /// The command or operation at fault, as text.
    pub(crate) culprit: Option<String>,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.place, self.cause)?;
        self.culprit
            .iter()
            .try_for_each(|culprit| write!(f, "\n    {culprit}"))
    }
}

/// The faults that the game itself noted among a tick's `requests`.
pub(crate) fn noted(tick: Tick, requests: &[Request]) -> impl Iterator<Item = Fault> {
    requests.iter().filter_map(move |request| {
        let cause = match request {
            Request::CheckFailed { name } => format!("the check {name:?} failed"),
            Request::Refused { cause } => format!("a draw was left out: {}", cause.escape_debug()),
            _ => return None,
        };
        Some(Fault {
            place: format!("tick {tick}"),
            cause,
            culprit: None,
        })
    })
}

/// Applies the tick's operations to `ledger`, and reports each fault in them, in its sounds and in
/// its frame. Unlike a renderer, it goes on past the first.
pub(crate) fn find(record: &TickRecord, ledger: &mut Ledger, mut report: impl FnMut(Fault)) {
    let tick = record.tick;
    for (index, op) in record.resources.iter().enumerate() {
        if let Err(error) = ledger.apply(op) {
            let place = format!("tick {tick}, resource operation {index}");
            report(Fault {
                place,
                cause: error.to_string(),
                culprit: Some(describe(op, Some(ledger))),
            });
        }
    }
    for (index, command) in record
        .audio
        .iter()
        .enumerate()
        .filter(|(_, command)| !command.is_finite())
    {
        let place = format!("tick {tick}, audio command {index}");
        report(Fault {
            place,
            cause: "a level is NaN or infinite".into(),
            culprit: Some(describe(command, Some(ledger))),
        });
    }
    for fault in noted(tick, &record.requests) {
        report(fault);
    }
    let mut checker = Checker::default();
    let mut groups = Groups::default();
    for (index, command) in commands(&record.frame).enumerate() {
        let causes = match &command {
            Ok(command) => [
                (!command.is_finite()).then_some(FrameFault::NotFinite),
                checker.command(command, ledger).err(),
            ],
            Err(error) => [Some(error.clone().into()), None],
        };
        for cause in causes.into_iter().flatten() {
            let group = if groups.path().is_empty() {
                String::new()
            } else {
                format!(" in {:?}", groups.path())
            };
            let culprit = command
                .as_ref()
                .ok()
                .map(|command| describe(command, Some(ledger)));
            report(Fault {
                place: format!("tick {tick}, command {index}{group}"),
                cause: cause.to_string(),
                culprit,
            });
        }
        if let Ok(command) = &command {
            groups.follow(command);
        }
    }
}
