//! Answers that arrive in a later tick.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

/// The answer to a load, a save or another request. Dropping it discards the answer, and does not
/// stop the work.
pub struct Pending<T>(Rc<RefCell<Option<T>>>);

impl<T: std::fmt::Debug> std::fmt::Debug for Pending<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Pending").field(&*self.0.borrow()).finish()
    }
}

impl<T: 'static> Pending<T> {
    pub(crate) fn ready(answer: T) -> Self {
        Self(Rc::new(RefCell::new(Some(answer))))
    }

    /// One with no answer yet, and the function that gives it one by way of `convert`.
    pub(crate) fn open<A>(convert: impl FnOnce(A) -> T + 'static) -> (Self, Box<dyn FnOnce(A)>) {
        let slot = Rc::new(RefCell::new(None));
        (
            Self(slot.clone()),
            Box::new(move |answer| _ = slot.replace(Some(convert(answer)))),
        )
    }

    /// Whether [`take`](Self::take) has something to give.
    pub fn is_ready(&self) -> bool {
        self.0.borrow().is_some()
    }

    /// The answer, once, when it has arrived.
    pub fn take(&mut self) -> Option<T> {
        self.0.take()
    }
}

/// The requests of one service that have yet to be answered with an `A`.
pub(crate) struct Tickets<A> {
    issued: u32,
    waiting: BTreeMap<u32, Box<dyn FnOnce(A)>>,
}

impl<A> Tickets<A> {
    pub(crate) fn new() -> Self {
        Self {
            issued: 0,
            waiting: BTreeMap::new(),
        }
    }

    pub(crate) fn issue<T: 'static>(
        &mut self,
        convert: impl FnOnce(A) -> T + 'static,
    ) -> (u32, Pending<T>) {
        let ticket = self.issued;
        let (pending, deliver) = Pending::open(convert);
        self.issued = ticket.wrapping_add(1);
        self.waiting.insert(ticket, deliver);
        (ticket, pending)
    }

    pub(crate) fn answer(&mut self, ticket: u32, answer: A) {
        if let Some(deliver) = self.waiting.remove(&ticket) {
            deliver(answer);
        }
    }
}
