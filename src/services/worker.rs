//! A thread that answers jobs in order, started when the first one comes.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{Builder, JoinHandle};

use tickreel_protocol::event::Event;

pub(super) struct Worker<J> {
    start: Option<Box<dyn FnOnce() -> JoinHandle<()> + Send>>,
    thread: Option<JoinHandle<()>>,
    jobs: Option<Sender<J>>,
    answers: Receiver<Event>,
    owed: usize,
}

impl<J: Send + 'static> Worker<J> {
    pub(super) fn new(
        name: &'static str,
        mut answer: impl FnMut(J) -> Event + Send + 'static,
    ) -> Self {
        let (jobs, queue) = channel();
        let (report, answers) = channel();
        let work = move || {
            for job in queue {
                _ = report.send(answer(job));
            }
        };
        let start = move || {
            Builder::new()
                .name(name.into())
                .spawn(work)
                .expect("a worker thread starts")
        };
        Self {
            start: Some(Box::new(start)),
            thread: None,
            jobs: Some(jobs),
            answers,
            owed: 0,
        }
    }

    pub(super) fn give(&mut self, job: J) {
        if let Some(start) = self.start.take() {
            self.thread = Some(start());
        }
        self.owed += usize::from(
            self.jobs
                .as_ref()
                .is_some_and(|jobs| jobs.send(job).is_ok()),
        );
    }

    pub(super) fn collect(&mut self, wait: bool, events: &mut Vec<Event>) {
        while self.owed > 0
            && let Some(answer) = if wait {
                self.answers.recv().ok()
            } else {
                self.answers.try_recv().ok()
            }
        {
            self.owed -= 1;
            events.push(answer);
        }
    }
}

impl<J> Drop for Worker<J> {
    fn drop(&mut self) {
        self.jobs = None;
        _ = self.thread.take().map(JoinHandle::join);
    }
}
