//! A game that a tool drives: no window, renderer, mixer or recorder, and no verdict of its own.

use tickreel_logic::host::{Constructor, Journal, Session};
use tickreel_protocol::event::Event;
use tickreel_protocol::{Request, panics};

use tickreel_server::{ServerError, client_thread};

use super::{Meter, SendConstructor};
use crate::Config;
use crate::channel::{GameEnd, Reply};
use crate::error::RunError;
use crate::resim::{Answers, Follower};

/// Carries out the tool's order, on a thread like that of any other run.
pub(super) fn start(
    follower: Follower,
    tool: GameEnd,
    config: Config,
    constructor: SendConstructor,
) -> Result<(), RunError> {
    panics::watch();
    let work = move || panics::catch(|| run(follower, tool, &config, constructor));
    let thread = client_thread().spawn(work).map_err(ServerError::from)?;
    let ended = thread.join().expect("its panics are caught");
    ended.unwrap_or_else(|panic| Err(RunError::Panic("logic".into(), panic)))
}

fn run(
    mut follower: Follower,
    mut tool: GameEnd,
    config: &Config,
    constructor: Constructor,
) -> Result<(), RunError> {
    let order = tool.order.clone();
    let _holes = order.scatter_heap();
    let mut session = Session::new(config, Journal::Follow, Box::new(drop), 0, constructor);
    let mut answers = order.answer_from.map(Answers::new);
    if answers.is_some() {
        follower.leave_loads_alone();
    }
    if order.play_from.is_some() {
        session.note_controls();
    }
    follower.options.logic_only = true;
    let mut departed = false;
    let mut events = Vec::new();
    while order.end.is_none_or(|end| session.next_tick().0 < end) && follower.next(&mut events)? {
        let tick = session.next_tick().0;
        if let Some(answers) = &mut answers {
            answers.give(tick, &mut events);
            let measured = |event: &Event| matches!(event, Event::Statistics { .. });
            if session.wants_statistics() && !events.iter().any(measured) {
                let statistics = Meter::ideal(session.tick_rate());
                events.push(Event::Statistics { statistics });
            }
        }
        tool.begin(tick, &events);
        session.set_drawing(order.draws(tick));
        let stepped = session
            .step(&mut events)
            .map_err(RunError::from)
            .and_then(|_| {
                panics::stray().map_or(Ok(()), |(thread, panic)| {
                    Err(RunError::Panic(thread.clone(), panic.clone()))
                })
            });
        if stepped.is_ok()
            && !departed
            && let Some(difference) = follower.compare(&session)
        {
            departed = true;
            let difference = difference.to_string();
            tool.send(Reply::Departed { tick, difference });
        }
        tool.end(&session, stepped.as_ref().err().map(RunError::as_recorded));
        stepped?;
        let record = session.record();
        follower.after(record)?;
        if let Some(answers) = &mut answers {
            answers.owe(&record.requests);
        }
        if record.requests.contains(&Request::Quit) {
            break;
        }
        std::thread::sleep(order.pause(tick));
    }
    let ticks = session.next_tick().0;
    tool.send(Reply::Done { ticks });
    // The tool hears that before the game is dropped, which might itself fail.
    drop(tool);
    Ok(())
}
