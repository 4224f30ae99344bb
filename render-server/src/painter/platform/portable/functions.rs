//! Finding a context's functions.

use std::ffi::{CStr, c_void};
use std::sync::OnceLock;

use glutin::context::{ContextApi, GlContext, PossiblyCurrentContext};
use glutin::display::{GetGlDisplay, GlDisplay};
use libloading::Library;
use tickreel_backends::gl::Api;

/// Before version 1.5, EGL need find only the functions of extensions, and leaves the core ones to
/// the API's own library.
pub(super) fn find(context: &PossiblyCurrentContext, api: Api, name: &CStr) -> *const c_void {
    let address = context.display().get_proc_address(name);
    match (context, context.context_api()) {
        (PossiblyCurrentContext::Egl(_), ContextApi::Gles(_)) if address.is_null() => {
            in_library(api, name).unwrap_or(address)
        }
        _ => address,
    }
}

fn in_library(api: Api, name: &CStr) -> Option<*const c_void> {
    static LIBRARIES: [OnceLock<Option<Library>>; 2] = [const { OnceLock::new() }; 2];
    let (library, files) = match api {
        Api::Es1 => (&LIBRARIES[0], ["libGLESv1_CM.so.1", "libGLESv1_CM.so"]),
        Api::Es2 => (&LIBRARIES[1], ["libGLESv2.so.2", "libGLESv2.so"]),
    };
    // SAFETY: these are the driver's own libraries, which are made to be loaded beside its EGL.
    let load = |file| unsafe { Library::new(file) }.ok();
    let library = library.get_or_init(|| files.into_iter().find_map(load));
    // SAFETY: the symbol is taken only as an address, in a library that is never unloaded.
    let symbol = unsafe { library.as_ref()?.get(name.to_bytes_with_nul()) };
    symbol.ok().map(|address| *address)
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn each_api_has_a_library_with_its_own_core_functions() {
        let found = |api| [c"glFogfv", c"glUseProgram"].map(|name| in_library(api, name).is_some());
        assert_eq!(found(Api::Es1), [true, false]);
        assert_eq!(found(Api::Es2), [false, true]);
    }
}
