//! Reading through whole reels: for the timeline, and for where two differ.

use std::path::Path;
use std::sync::mpsc::{Receiver, channel};

use anyhow::Result;
use tickreel::internal::progress_bar;
use tickreel::internal::protocol::audio::AudioCommand;
use tickreel::internal::protocol::event::Event;
use tickreel::internal::protocol::frame::commands;
use tickreel::internal::protocol::{Request, Tick, TickRecord, Watch};
use tickreel::internal::reel::{Difference, Reel, first_difference};

/// The timeline has this many columns at most, however long the reel.
const COLUMNS: u64 = 1200;
const MAX_MARKERS: usize = 2000;

/// What happened in some ticks in a row.
#[derive(Clone, Default)]
pub(super) struct Column {
    /// The most draws in one of them.
    pub(super) cost: usize,
    pub(super) input: bool,
    pub(super) sound: bool,
    pub(super) markers: Vec<(Tick, String)>,
    pub(super) failed_checks: Vec<(Tick, String)>,
    /// The least and the most of each of each watch's numbers.
    pub(super) watches: Vec<[Option<[f32; 2]>; 3]>,
    /// The names of the watches that start here.
    new_watches: Vec<String>,
}

/// Fills in on another thread, so that the inspector opens at once.
pub(super) struct ReelScan {
    pub(super) columns: Vec<Column>,
    pub(super) ticks_each: u64,
    /// The watches' names, in the order that columns have them.
    pub(super) watches: Vec<String>,
    arriving: Receiver<Column>,
}

impl ReelScan {
    pub(super) fn start(path: &Path) -> Result<Self> {
        let mut reel = Reel::open(path)?;
        let (report, arriving) = channel();
        let ticks = reel.ticks();
        let mut markers = 0;
        let ticks_each = (ticks.end - ticks.start).div_ceil(COLUMNS).max(1);
        std::thread::spawn(move || {
            let mut column = Column::default();
            let mut named = 0;
            while let Ok(Some(_)) = reel.next_tick() {
                let record = reel.record();
                column.add(record, &mut markers);
                let watches = reel.state().watches.all();
                column.measure(watches);
                let new = watches[named..].iter().map(|watch| watch.name.to_string());
                column.new_watches.extend(new);
                named = watches.len();
                let next = record.tick.0 + 1;
                if ((next - ticks.start).is_multiple_of(ticks_each) || next == ticks.end)
                    && report.send(std::mem::take(&mut column)).is_err()
                {
                    return;
                }
            }
        });
        Ok(Self {
            columns: Vec::new(),
            ticks_each,
            watches: Vec::new(),
            arriving,
        })
    }

    pub(super) fn catch_up(&mut self) {
        for mut column in self.arriving.try_iter() {
            self.watches.append(&mut column.new_watches);
            self.columns.push(column);
        }
    }

    pub(super) fn failed_checks(&self) -> impl Iterator<Item = &(Tick, String)> {
        self.columns.iter().flat_map(|column| &column.failed_checks)
    }
}

impl Column {
    fn add(&mut self, record: &TickRecord, markers: &mut usize) {
        self.cost = self.cost.max(
            commands(&record.frame)
                .flatten()
                .map(|command| command.draws())
                .sum(),
        );
        self.input |= record.events.iter().any(|event| {
            matches!(
                event,
                Event::KeyDown { .. }
                    | Event::PointerDown { .. }
                    | Event::PadButton { .. }
                    | Event::Wheel { .. }
                    | Event::Back
            )
        });
        self.sound |= record
            .audio
            .iter()
            .any(|command| matches!(command, AudioCommand::Play { .. }));
        for request in &record.requests {
            let (list, text) = match request {
                Request::Marker { text } if *markers < MAX_MARKERS => (&mut self.markers, text),
                Request::CheckFailed { name } if self.failed_checks.is_empty() => {
                    (&mut self.failed_checks, name)
                }
                _ => continue,
            };
            list.push((record.tick, text.clone()));
            *markers += 1;
        }
    }

    fn measure(&mut self, watches: &[Watch]) {
        self.watches.resize(watches.len(), [None; 3]);
        for (spans, watch) in self.watches.iter_mut().zip(watches) {
            let numbers = watch.value.numbers().map(|number| number as f32);
            for (span, number) in spans.iter_mut().zip(numbers).filter(|it| it.1.is_finite()) {
                let [least, most] = span.unwrap_or([number; 2]);
                *span = Some([least.min(number), most.max(number)]);
            }
        }
    }
}

/// The first difference in what two games did, among the ticks that both reels hold.
pub(super) fn first_output_difference(a: &mut Reel, b: &mut Reel) -> Result<Option<Difference>> {
    let common = a.ticks().start.max(b.ticks().start)..a.ticks().end.min(b.ticks().end);
    if common.is_empty() {
        anyhow::bail!("the reels have no tick in common");
    }
    a.seek(Tick(common.start))?;
    b.seek(Tick(common.start))?;
    let bar = progress_bar(common.end - common.start);
    for _ in common {
        a.next_tick()?;
        b.next_tick()?;
        let [ours, theirs] = [&*a, &*b].map(|reel| TickRecord {
            events: Vec::new(),
            ..reel.record().clone()
        });
        if let Some(difference) = first_difference(&ours, &theirs, Some(&a.state().ledger)) {
            return Ok(Some(difference));
        }
        bar.inc(1);
    }
    Ok(None)
}
