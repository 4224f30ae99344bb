//! Android's accelerometer, read on the event loop's thread.

use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::ptr::null_mut;
use std::rc::Rc;

use ndk_sys as sys;
use winit::event_loop::EventLoopProxy;

use super::Message;

const MICROSECONDS_APART: i32 = 1_000_000 / 60;

/// It runs until it is dropped.
pub(super) struct Accelerometer {
    manager: *mut sys::ASensorManager,
    listener: Rc<Listener>,
}

struct Listener {
    queue: Cell<*mut sys::ASensorEventQueue>,
    newest: Cell<Option<[f32; 3]>>,
    proxy: EventLoopProxy<Message>,
}

impl Accelerometer {
    /// `None` if the device has none.
    pub(super) fn start(proxy: &EventLoopProxy<Message>) -> Option<Self> {
        let listener = Rc::new(Listener {
            queue: Cell::new(null_mut()),
            newest: Cell::new(None),
            proxy: proxy.clone(),
        });
        // SAFETY: each pointer is checked before it is used. This thread's looper calls `drain`,
        // on this thread, only until the queue is destroyed, which is before the listener is.
        unsafe {
            let manager = sys::ASensorManager_getInstance();
            let looper = sys::ALooper_forThread();
            if manager.is_null() || looper.is_null() {
                return None;
            }
            let sensor =
                sys::ASensorManager_getDefaultSensor(manager, sys::ASENSOR_TYPE_ACCELEROMETER);
            if sensor.is_null() {
                return None;
            }
            let queue = sys::ASensorManager_createEventQueue(
                manager,
                looper,
                sys::ALOOPER_POLL_CALLBACK,
                Some(drain),
                Rc::as_ptr(&listener).cast_mut().cast(),
            );
            if queue.is_null() {
                return None;
            }
            listener.queue.set(queue);
            sys::ASensorEventQueue_enableSensor(queue, sensor);
            let apart = MICROSECONDS_APART.max(sys::ASensor_getMinDelay(sensor));
            sys::ASensorEventQueue_setEventRate(queue, sensor, apart);
            Some(Self { manager, listener })
        }
    }

    pub(super) fn take(&self) -> Option<[f32; 3]> {
        self.listener.newest.take()
    }
}

impl Drop for Accelerometer {
    fn drop(&mut self) {
        // SAFETY: the queue is this manager's, and is not used again.
        unsafe { sys::ASensorManager_destroyEventQueue(self.manager, self.listener.queue.get()) };
    }
}

/// Returns 1, to be called again.
unsafe extern "C" fn drain(_: c_int, _: c_int, listener: *mut c_void) -> c_int {
    // SAFETY: the pointer is the live listener that `start` gave, an event is plain numbers, and
    // there is room for the one that is asked for.
    unsafe {
        let listener = &*listener.cast::<Listener>();
        let mut event: sys::ASensorEvent = std::mem::zeroed();
        while sys::ASensorEventQueue_getEvents(listener.queue.get(), &raw mut event, 1) > 0 {
            if event.type_ == sys::ASENSOR_TYPE_ACCELEROMETER {
                let [x, y, z, ..] = event.__bindgen_anon_1.__bindgen_anon_1.data;
                listener.newest.set(Some([x, y, z]));
            }
        }
        _ = listener.proxy.send_event(Message::Wake);
    }
    1
}
