//! Frames as differences from what the two frames before them predict.
//!
//! Most numbers in a frame stand still or move steadily. The bits of a float that moves steadily
//! also move steadily, so carrying on each command's last step leaves mostly zeros to compress.

use tickreel_protocol::frame::commands;
use tickreel_protocol::wire::Decoder;

use super::{MAX_FRAME, Malformed, varint, within};

/// How many commands are skipped in the last frame to find one of the same sort.
const LOOK_AHEAD: usize = 16;
/// From this size on, a command is worth trying each prediction on.
const LARGE: usize = 512;
/// Buffers start with room for frames of this many bytes, so that those of most games never grow.
const ROOM: usize = 256 << 10;

/// The last frame and the one before it.
struct History([Vec<u8>; 2]);

impl Default for History {
    fn default() -> Self {
        Self([Vec::with_capacity(ROOM), Vec::with_capacity(ROOM)])
    }
}

impl History {
    fn clear(&mut self) {
        self.0.iter_mut().for_each(Vec::clear);
    }

    /// The bytes from which `run` is predicted.
    fn sources(&self, run: Run) -> Option<[&[u8]; 2]> {
        let source = |age: usize| match age < run.order {
            true => self.0[age].get(run.from[age]..)?.get(..run.length),
            false => Some(&[][..]),
        };
        Some([source(0)?, source(1)?])
    }
}

/// A stretch of a frame that is predicted in one way.
#[derive(Clone, Copy, Default)]
struct Run {
    length: usize,
    /// How many earlier frames the prediction uses: none, the last, or the last two.
    order: usize,
    /// Where the stretch lay in each of those.
    from: [usize; 2],
}

/// Adds or subtracts the prediction in place. It works on 64-bit words that end where the run
/// does, because commands end in their arrays, and on single bytes before those.
#[inline(always)]
fn combine(
    bytes: &mut [u8],
    order: usize,
    [last, earlier]: [&[u8]; 2],
    op: impl Fn(u64, u64) -> u64,
) {
    if order == 0 {
        return;
    }
    // With one frame to go by, taking it for both predicts no movement.
    let earlier = if order == 1 { last } else { earlier };
    let predict = |last: u64, earlier: u64| last.wrapping_add(last).wrapping_sub(earlier);
    let (head, words) = bytes.as_rchunks_mut::<8>();
    let (last_head, last) = last.as_rchunks::<8>();
    let (earlier_head, earlier) = earlier.as_rchunks::<8>();
    for ((byte, &last), &earlier) in head.iter_mut().zip(last_head).zip(earlier_head) {
        *byte = op(u64::from(*byte), predict(last.into(), earlier.into())) as u8;
    }
    for ((word, &last), &earlier) in words.iter_mut().zip(last).zip(earlier) {
        let prediction = predict(u64::from_le_bytes(last), u64::from_le_bytes(earlier));
        *word = op(u64::from_le_bytes(*word), prediction).to_le_bytes();
    }
}

/// A command of a frame, and where it lay in the frame before.
#[derive(Clone, Copy)]
struct Span {
    tag: u8,
    start: usize,
    length: usize,
    /// The start and length of its counterpart.
    earlier: Option<(usize, usize)>,
}

pub(crate) struct FrameEncoder {
    history: History,
    /// Whether there is a last frame, which may be an empty one.
    started: bool,
    last_spans: Vec<Span>,
    spans: Vec<Span>,
    runs: Vec<Run>,
}

impl FrameEncoder {
    pub(crate) fn new() -> Self {
        let [last_spans, spans] = [(); 2].map(|()| Vec::with_capacity(ROOM / 64));
        Self {
            history: History::default(),
            started: false,
            last_spans,
            spans,
            runs: Vec::with_capacity(ROOM / 64),
        }
    }

    /// Forgets earlier frames, as a keyframe must.
    pub(crate) fn restart(&mut self) {
        self.history.clear();
        self.last_spans.clear();
        self.started = false;
    }

    /// Appends `frame`. `repeated` promises that it is the last one again, which saves looking.
    pub(crate) fn put(
        &mut self,
        frame: &[u8],
        repeated: bool,
        out: &mut Vec<u8>,
    ) -> Result<(), Malformed> {
        within("a frame", frame.len() as u64, MAX_FRAME)?;
        if std::mem::replace(&mut self.started, true) && (repeated || frame == self.history.0[0]) {
            varint::put(out, 0);
            return Ok(());
        }
        self.find_spans(frame);
        self.plan_runs(frame);
        varint::put(out, self.runs.len() as u64 + 1);
        let mut expected = [0; 2];
        for run in &self.runs {
            varint::put(out, (run.length << 2 | run.order) as u64);
            for (from, expected) in run.from.iter().zip(&mut expected).take(run.order) {
                varint::put_signed(out, *from as i64 - *expected as i64);
                *expected = from + run.length;
            }
        }
        let mut at = out.len();
        out.extend_from_slice(frame);
        for &run in &self.runs {
            let sources = self
                .history
                .sources(run)
                .ok_or("a run lies outside its frame")?;
            combine(
                &mut out[at..][..run.length],
                run.order,
                sources,
                u64::wrapping_sub,
            );
            at += run.length;
        }
        self.history.0.swap(0, 1);
        frame.clone_into(&mut self.history.0[0]);
        std::mem::swap(&mut self.spans, &mut self.last_spans);
        Ok(())
    }

    /// Splits `frame` into commands. Bytes that do not decode count as one more.
    fn find_spans(&mut self, frame: &[u8]) {
        self.spans.clear();
        let mut reader = commands(frame);
        let mut start = 0;
        while let Some(command) = reader.next() {
            let end = if command.is_ok() {
                reader.offset()
            } else {
                frame.len()
            };
            self.spans.push(Span {
                tag: frame[start],
                start,
                length: end - start,
                earlier: None,
            });
            start = end;
        }
    }

    /// Pairs each command with its counterpart in the last frame, and through that the one before.
    fn plan_runs(&mut self, frame: &[u8]) {
        self.runs.clear();
        let mut next = 0;
        for index in 0..self.spans.len() {
            let span = self.spans[index];
            let mut done = 0;
            let mut ahead = self.last_spans[next..].iter().take(LOOK_AHEAD);
            if let Some(skipped) = ahead.position(|last| last.tag == span.tag) {
                let last = self.last_spans[next + skipped];
                // If the command skipped is the one that follows, this one is new: leave it there.
                let inserted = skipped > 0
                    && self
                        .spans
                        .get(index + 1)
                        .is_some_and(|after| after.tag == self.last_spans[next].tag);
                next += if inserted { 0 } else { skipped + 1 };
                self.spans[index].earlier = Some((last.start, last.length));
                let (earlier_start, earlier_length) = last.earlier.unwrap_or_default();
                for (order, reach) in [(2, last.length.min(earlier_length)), (1, last.length)] {
                    let length = reach.min(span.length).saturating_sub(done);
                    let run = Run {
                        length,
                        order,
                        from: [last.start + done, earlier_start + done],
                    };
                    self.push(self.cheapest(run, &frame[span.start + done..]));
                    done += length;
                }
            }
            self.push(Run {
                length: span.length - done,
                ..Run::default()
            });
        }
    }

    /// Lowers the order of a large run if a sample of it then has fewer bytes that are not zero.
    fn cheapest(&self, run: Run, bytes: &[u8]) -> Run {
        const SAMPLE: usize = 64;
        let Some(sources) = self.history.sources(run).filter(|_| run.length >= LARGE) else {
            return run;
        };
        let cost = |order: &usize| -> usize {
            let starts = (0..8).map(|eighth| run.length - SAMPLE - eighth * (run.length / 64 * 8));
            let samples = starts.map(|at| {
                let mut sample: [u8; SAMPLE] = std::array::from_fn(|index| bytes[at + index]);
                let sources = sources.map(|source| source.get(at..at + SAMPLE).unwrap_or_default());
                combine(&mut sample, *order, sources, u64::wrapping_sub);
                sample
                    .iter()
                    .filter(|byte| !matches!(byte, 0 | 0xff))
                    .count()
            });
            samples.sum()
        };
        Run {
            order: (0..=run.order).rev().min_by_key(cost).unwrap_or(0),
            ..run
        }
    }

    fn push(&mut self, run: Run) {
        let continues = |last: &Run| {
            last.order == run.order
                && (0..run.order).all(|age| last.from[age] + last.length == run.from[age])
        };
        match self.runs.last_mut() {
            _ if run.length == 0 => {}
            Some(last) if continues(last) => last.length += run.length,
            _ => self.runs.push(run),
        }
    }
}

pub(crate) struct FrameDecoder {
    history: History,
    spare: Vec<u8>,
}

impl FrameDecoder {
    pub(crate) fn new() -> Self {
        Self {
            history: History::default(),
            spare: Vec::with_capacity(ROOM),
        }
    }

    pub(crate) fn restart(&mut self) {
        self.history.clear();
    }

    /// Reads one frame, and says whether it may differ from the last.
    pub(crate) fn get(&mut self, input: &mut Decoder<'_>) -> Result<bool, Malformed> {
        let Some(count) = varint::get(input)?.checked_sub(1) else {
            return Ok(false);
        };
        let mut runs = input.clone();
        let mut expected = [0; 2];
        let mut length = 0;
        for _ in 0..count {
            length = within(
                "a frame",
                (length + get_run(input, &mut expected)?.length) as u64,
                MAX_FRAME,
            )?;
        }
        input.take(length)?.clone_into(&mut self.spare);
        let mut expected = [0; 2];
        let mut at = 0;
        for _ in 0..count {
            let run = get_run(&mut runs, &mut expected)?;
            let sources = self
                .history
                .sources(run)
                .ok_or("a frame refers past the end of an earlier one")?;
            combine(
                &mut self.spare[at..][..run.length],
                run.order,
                sources,
                u64::wrapping_add,
            );
            at += run.length;
        }
        self.history.0.swap(0, 1);
        std::mem::swap(&mut self.history.0[0], &mut self.spare);
        Ok(true)
    }

    /// The frame last read.
    pub(crate) fn frame(&self) -> &[u8] {
        &self.history.0[0]
    }
}

fn get_run(input: &mut Decoder<'_>, expected: &mut [usize; 2]) -> Result<Run, Malformed> {
    let word = varint::get(input)?;
    let mut run = Run {
        length: within("a run", word >> 2, MAX_FRAME)?,
        order: word as usize & 3,
        from: [0; 2],
    };
    if run.order > 2 {
        return Err("a frame uses an unknown prediction".into());
    }
    for (from, expected) in run.from.iter_mut().zip(expected).take(run.order) {
        *from = expected.wrapping_add(varint::get_signed(input)? as usize);
        *expected = from.wrapping_add(run.length);
    }
    Ok(run)
}
