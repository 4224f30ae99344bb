//! The few things that only the activity's Java side knows.

use jni::errors::Result;
use jni::objects::JObject;
use jni::refs::Global;
use jni::{Env, JavaVM, jni_sig, jni_str};
use winit::platform::android::activity::AndroidApp;

pub(super) struct Activity(pub(super) AndroidApp);

impl Activity {
    pub(super) fn is_destroyed(&self) -> Option<bool> {
        self.ask(|env, activity| {
            env.call_method(activity, jni_str!("isDestroyed"), jni_sig!("()Z"), &[])?
                .z()
        })
    }

    /// Quarter turns anticlockwise from the device's natural way up.
    pub(super) fn rotation(&self) -> Option<i32> {
        self.ask(|env, activity| {
            let display = display(env, activity)?;
            env.call_method(&display, jni_str!("getRotation"), jni_sig!("()I"), &[])?
                .i()
        })
    }

    pub(super) fn refresh_rate(&self) -> Option<f32> {
        self.ask(|env, activity| {
            let display = display(env, activity)?;
            env.call_method(&display, jni_str!("getRefreshRate"), jni_sig!("()F"), &[])?
                .f()
        })
    }

    fn ask<T>(&self, question: impl FnOnce(&mut Env, &JObject) -> Result<T>) -> Option<T> {
        // SAFETY: this is the process's one virtual machine.
        let machine = unsafe { JavaVM::from_raw(self.0.vm_as_ptr().cast()) };
        let raw: jni::sys::jobject = self.0.activity_as_ptr().cast();
        let answer = machine.attach_current_thread(|env| {
            // SAFETY: it is a global reference that `self.0` keeps, and a cast never deletes it.
            let activity = unsafe { env.as_cast_raw::<Global<JObject>>(&raw) }?;
            question(env, &activity)
        });
        answer
            .inspect_err(|error| log::debug!("asking the activity: {error}"))
            .ok()
    }
}

fn display<'a>(env: &mut Env<'a>, activity: &JObject) -> Result<JObject<'a>> {
    let signature = jni_sig!("()Landroid/view/WindowManager;");
    let manager = env.call_method(activity, jni_str!("getWindowManager"), signature, &[])?;
    let signature = jni_sig!("()Landroid/view/Display;");
    env.call_method(manager.l()?, jni_str!("getDefaultDisplay"), signature, &[])?
        .l()
}
