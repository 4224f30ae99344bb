//! `tickreel check`

use std::io::{Write, stdout};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use tickreel::internal::protocol::glam::UVec2;
use tickreel::internal::protocol::{Tick, TickRecord};
use tickreel::internal::server::painter::{Backend, Output};

use super::Verdict;
use crate::faults;
use crate::faults::Fault;
use crate::files::{open_reel, refuse_folder};
use crate::progress::each_tick;
use crate::reel_painter::ReelPainter;
use crate::span::Span;

/// How many of a reel's faults are shown. The rest are counted.
const SHOWN: usize = 10;

/// Replay reels on the strict recording GL, with both renderers; no GPU is needed
#[derive(clap::Args)]
pub(crate) struct Check {
    /// The reels
    #[arg(required = true)]
    reels: Vec<PathBuf>,
    #[command(flatten)]
    span: Span,
}

impl Check {
    pub(crate) fn run(self) -> Result<Verdict> {
        let mut verdict = Verdict::Pass;
        let mut unread = 0;
        for path in &self.reels {
            match refuse_folder(path, "check").and_then(|()| self.check(path)) {
                Ok(Verdict::Pass) => {}
                Ok(Verdict::Fail) => verdict = Verdict::Fail,
                Err(error) if self.reels.len() == 1 => return Err(error),
                Err(error) => {
                    eprintln!("error: {error:#}");
                    unread += 1;
                }
            }
        }
        ensure!(
            unread == 0,
            "{unread} of {} reels could not be read",
            self.reels.len()
        );
        Ok(verdict)
    }

    fn check(&self, path: &Path) -> Result<Verdict> {
        let mut reel = open_reel(path)?;
        let ticks = self.span.within(&reel)?;
        reel.byte_use()?;
        reel.seek(Tick(ticks.start))?;
        let mut ledger = reel.state().ledger.clone();
        let start = |backend| ReelPainter::new(Output::Recording, backend, &ledger);
        let mut painters = [start(Backend::Es1)?, start(Backend::Es2)?];
        let mut shown = Vec::new();
        let mut count = 0;
        let mut report = |fault| {
            count += 1;
            shown.extend((count <= SHOWN).then_some(fault));
        };
        if ticks.start == reel.ticks().start {
            reel.earlier_journal(|entry| {
                faults::noted(entry.tick, &entry.notes).for_each(&mut report);
                anyhow::Ok(())
            })?;
        }
        each_tick(&mut reel, ticks.clone(), |record, state| {
            let mut sound = true;
            faults::find(record, &mut ledger, |fault| {
                sound = false;
                report(fault);
            });
            for painter in &mut painters {
                painter.follow(record);
                // A renderer would only repeat what has been said of a faulty tick.
                if sound && let Some(fault) = render(painter, record, state.size) {
                    report(fault);
                }
            }
            Ok(())
        })?;

        let name = path.display();
        let ticks = ticks.count();
        for fault in &shown {
            eprintln!("{name}: {fault}");
        }
        let outcome = match count {
            0 => "ok".into(),
            1 => "1 fault".into(),
            _ => format!("{count} faults"),
        };
        drop(writeln!(
            stdout(),
            "{name}: {outcome} in {ticks} tick{} on ES1 and ES2",
            if ticks == 1 { "" } else { "s" }
        ));
        Ok(if count == 0 {
            Verdict::Pass
        } else {
            Verdict::Fail
        })
    }
}

fn render(reel_painter: &mut ReelPainter, record: &TickRecord, size: UVec2) -> Option<Fault> {
    let misuses = reel_painter.painter.findings().misuses;
    let refused = reel_painter.draw(record, size).err();
    let findings = reel_painter.painter.findings();
    let misuse = findings.first_misuse.filter(|_| findings.misuses > misuses);
    let (cause, culprit) = match (refused, misuse) {
        (Some(error), _) => (error.to_string(), None),
        (None, Some((call, misuse))) => {
            (format!("GL was misused, first thus: {misuse}"), Some(call))
        }
        (None, None) => return None,
    };
    Some(Fault {
        place: format!(
            "tick {}, on {}",
            record.tick,
            reel_painter.painter.totals().backend
        ),
        cause,
        culprit,
    })
}
