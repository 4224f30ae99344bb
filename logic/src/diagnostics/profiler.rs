//! Timing named parts of a game, for a trace. The game itself never sees the times.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io::{self, Write};
use std::rc::Rc;
use std::time::{Duration, Instant};

use crate::Context;
use crate::draw::Frame;

/// How many of the latest scopes a trace holds.
const CAPACITY: usize = 1 << 18;

#[derive(Debug)]
struct Spans {
    epoch: Instant,
    /// Each name, start and length.
    ended: VecDeque<(&'static str, Duration, Duration)>,
}

/// Off until it is started, and then nearly free.
#[derive(Clone, Debug, Default)]
pub(crate) struct Profiler(Option<Rc<RefCell<Spans>>>);

/// Times what happens until it is dropped, if the game was run with `--trace`.
#[derive(Debug)]
#[must_use = "a scope ends when it is dropped"]
pub struct Scope(Option<(Rc<RefCell<Spans>>, &'static str, Instant)>);

impl Profiler {
    pub(crate) fn started() -> Self {
        Self(Some(Rc::new(RefCell::new(Spans {
            epoch: Instant::now(),
            ended: VecDeque::with_capacity(CAPACITY),
        }))))
    }

    pub(crate) fn scope(&self, name: &'static str) -> Scope {
        Scope(self.0.clone().map(|spans| (spans, name, Instant::now())))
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
        let Spans { epoch, ended } = &mut *spans.borrow_mut();
        if ended.len() == CAPACITY {
            ended.pop_front();
        }
        ended.push_back((name, *start - *epoch, start.elapsed()));
    }
}

impl Context {
    /// Starts timing a part of the tick: `let _scope = cx.scope("paths");`.
    pub fn scope(&self, name: &'static str) -> Scope {
        self.resources.profiler.scope(name)
    }
}

impl Frame {
    /// As [`Context::scope`].
    pub fn scope(&mut self, name: &'static str) -> Scope {
        self.resources().profiler.scope(name)
    }
}
