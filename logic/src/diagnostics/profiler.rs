//! Timing named parts of a game, for a trace. The game itself never sees the times.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::fmt;
use std::io::{self, Write};
use std::rc::Rc;
use std::time::Duration;

use crate::draw::Frame;

/// How many of the latest scopes a trace holds.
const CAPACITY: usize = 1 << 18;

type Clock = Box<dyn Fn() -> Duration>;

struct Spans {
    clock: Clock,
    /// Each name, start and length.
    ended: VecDeque<(&'static str, Duration, Duration)>,
}

impl fmt::Debug for Spans {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Spans")
    }
}

/// Off until it is started, and then nearly free.
#[derive(Clone, Debug, Default)]
pub(crate) struct Profiler(Option<Rc<RefCell<Spans>>>);

/// Times what happens until it is dropped, if the game was run with `--trace`.
#[derive(Debug)]
#[must_use = "a scope ends when it is dropped"]
pub struct Scope(Option<(Rc<RefCell<Spans>>, &'static str, Duration)>);

impl Profiler {
    pub(crate) fn started(clock: Clock) -> Self {
        Self(Some(Rc::new(RefCell::new(Spans {
            clock,
            ended: VecDeque::with_capacity(CAPACITY),
        }))))
    }

    pub(crate) fn scope(&self, name: &'static str) -> Scope {
        let start = |spans: &Rc<RefCell<Spans>>| (spans.clone(), name, (spans.borrow().clock)());
        Scope(self.0.as_ref().map(start))
    }

    /// Writes Chrome's trace format, which Perfetto opens too.
    pub(crate) fn write(&self, mut out: impl Write) -> io::Result<()> {
        write!(
            out,
            r#"{{"traceEvents":[{{"name":"thread_name","ph":"M","pid":1,"tid":1,"args":{{"name":"logic"}}}}"#
        )?;
        if let Some(spans) = &self.0 {
            for &(name, start, length) in &spans.borrow().ended {
                let name = serde_json::Value::from(name);
                let [start, length] = [start, length].map(|time| time.as_secs_f64() * 1e6);
                write!(
                    out,
                    ",\n{{\"name\":{name},\"ph\":\"X\",\"pid\":1,\"tid\":1,\"ts\":{start:.3},\"dur\":{length:.3}}}"
                )?;
            }
        }
        writeln!(out, "]}}")?;
        out.flush()
    }
}

impl Drop for Scope {
    fn drop(&mut self) {
        let Some((spans, name, start)) = &self.0 else {
            return;
        };
        let Spans { clock, ended } = &mut *spans.borrow_mut();
        if ended.len() == CAPACITY {
            ended.pop_front();
        }
        ended.push_back((name, *start, clock().saturating_sub(*start)));
    }
}

impl Frame {
    /// As [`Context::scope`](crate::Context::scope).
    pub fn scope(&mut self, name: &'static str) -> Scope {
        self.with_cache(|profiler: &mut Profiler, _| profiler.scope(name))
    }
}
