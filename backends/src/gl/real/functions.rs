//! Tables of the GL functions that glow cannot supply, since it does not start on ES1.

use std::ffi::{CString, c_void};

use super::Loader;

/// The function called `name` + `suffix`, as the function pointer type `F`.
///
/// # Safety
/// `F` must be that function's type. A loader may answer for a function that the context lacks, so
/// the result may be called only if the version or an extension promises it.
pub(super) unsafe fn function<F: Copy>(loader: Loader<'_>, name: &str, suffix: &str) -> Option<F> {
    const { assert!(size_of::<F>() == size_of::<*const c_void>()) };
    let address = loader(&CString::new(format!("{name}{suffix}")).ok()?);
    // SAFETY: the address is not null, the sizes match, and the caller vouches for the type.
    (!address.is_null()).then(|| unsafe { std::mem::transmute_copy(&address) })
}

macro_rules! functions {
    ($table:ident { $($name:ident($($argument:ty),*) $(-> $result:ty)?;)+ }) => {
        #[expect(non_snake_case, reason = "the fields are named after GL's functions")]
        pub(super) struct $table {
            $(pub(super) $name: unsafe extern "system" fn($($argument),*) $(-> $result)?,)+
        }

        impl $table {
            /// Fails with the name of the first function that is missing.
            pub(super) unsafe fn load(loader: Loader<'_>, suffix: &str) -> Result<Self, &'static str> {
                Ok(Self {$(
                    // SAFETY: the declared types are those of the ES 1.1 headers.
                    $name: unsafe { function(loader, stringify!($name), suffix) }.ok_or(stringify!($name))?,
                )+})
            }
        }
    };
}

functions!(Core {
    glActiveTexture(u32);
    glAlphaFunc(u32, f32);
    glBindBuffer(u32, u32);
    glBindTexture(u32, u32);
    glBlendFunc(u32, u32);
    glBufferData(u32, usize, *const u8, u32);
    glBufferSubData(u32, usize, usize, *const u8);
    glClear(u32);
    glClearColor(f32, f32, f32, f32);
    glClientActiveTexture(u32);
    glColor4f(f32, f32, f32, f32);
    glColorMask(u8, u8, u8, u8);
    glColorPointer(i32, u32, i32, usize);
    glCopyTexSubImage2D(u32, u32, i32, i32, i32, i32, i32, i32);
    glDeleteBuffers(i32, *const u32);
    glDeleteTextures(i32, *const u32);
    glDepthFunc(u32);
    glDepthMask(u8);
    glDisable(u32);
    glDisableClientState(u32);
    glDrawArrays(u32, u32, u32);
    glDrawElements(u32, u32, u32, usize);
    glEnable(u32);
    glEnableClientState(u32);
    glFinish();
    glFogfv(u32, *const f32);
    glFrontFace(u32);
    glGenBuffers(i32, *mut u32);
    glGenTextures(i32, *mut u32);
    glLightfv(u32, u32, *const f32);
    glLightModelfv(u32, *const f32);
    glLoadMatrixf(*const f32);
    glMatrixMode(u32);
    glNormalPointer(u32, i32, usize);
    glScissor(i32, i32, i32, i32);
    glTexCoordPointer(i32, u32, i32, usize);
    glTexEnvi(u32, u32, u32);
    glTexImage2D(u32, u32, u32, i32, i32, i32, u32, u32, *const u8);
    glTexParameteri(u32, u32, u32);
    glTexSubImage2D(u32, u32, i32, i32, i32, i32, u32, u32, *const u8);
    glVertexPointer(i32, u32, i32, usize);
    glViewport(i32, i32, i32, i32);
});

functions!(Framebuffers {
    glBindFramebuffer(u32, u32);
    glBindRenderbuffer(u32, u32);
    glCheckFramebufferStatus(u32) -> u32;
    glDeleteFramebuffers(i32, *const u32);
    glDeleteRenderbuffers(i32, *const u32);
    glFramebufferRenderbuffer(u32, u32, u32, u32);
    glFramebufferTexture2D(u32, u32, u32, u32, i32);
    glGenFramebuffers(i32, *mut u32);
    glGenRenderbuffers(i32, *mut u32);
    glGenerateMipmap(u32);
    glRenderbufferStorage(u32, u32, i32, i32);
});
