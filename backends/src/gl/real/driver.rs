//! Asks a context what it is, with the few functions that every version of GL has.

use std::ffi::{CStr, c_char};
use std::time::Duration;

use super::functions::function;
use super::{Loader, UnusableDriver};
use crate::gl::{Api, Area, Caps, Extensions};

const MAX_TEXTURE_UNITS: u32 = 0x84E2;

/// Software rasterisers, which run both sides of a branch for each block of pixels.
const RUN_EVERY_BRANCH: [&str; 3] = ["llvmpipe", "softpipe", "SwiftShader"];

/// A context's version and extensions.
pub(super) struct Driver {
    version: String,
    renderer: String,
    number: (u32, u32),
    extensions: String,
    pub(super) get_integer: unsafe extern "system" fn(u32, *mut i32),
    get_error: unsafe extern "system" fn() -> u32,
    read_pixels: unsafe extern "system" fn(i32, i32, i32, i32, u32, u32, *mut u8),
    reset_status: Option<unsafe extern "system" fn() -> u32>,
}

impl Driver {
    /// # Safety
    /// As for `RealGl::new`, here and in every other method.
    pub(super) unsafe fn query(loader: Loader<'_>) -> Result<Self, UnusableDriver> {
        let broken = || UnusableDriver {
            version: "unknown".into(),
            missing: "the core functions".into(),
        };
        // SAFETY: the types are those of the GL headers, the functions are in every version, and
        // `glGetString` gives null or a string that ends in a zero.
        unsafe {
            let get_string: unsafe extern "system" fn(u32) -> *const c_char =
                function(loader, "glGetString", "").ok_or_else(broken)?;
            let string = |name| {
                let text = get_string(name);
                (!text.is_null()).then(|| CStr::from_ptr(text).to_string_lossy().into_owned())
            };
            let version = string(glow::VERSION).ok_or_else(broken)?;
            let mut driver = Self {
                number: version_number(&version).ok_or_else(broken)?,
                version,
                renderer: string(glow::RENDERER).unwrap_or_default(),
                extensions: string(glow::EXTENSIONS).unwrap_or_default(),
                get_integer: function(loader, "glGetIntegerv", "").ok_or_else(broken)?,
                get_error: function(loader, "glGetError", "").ok_or_else(broken)?,
                read_pixels: function(loader, "glReadPixels", "").ok_or_else(broken)?,
                reset_status: None,
            };
            driver.reset_status = driver
                .suffix(&[("GL_EXT_robustness", "EXT"), ("GL_ARB_robustness", "ARB")])
                .and_then(|suffix| function(loader, "glGetGraphicsResetStatus", suffix));
            Ok(driver)
        }
    }

    pub(super) fn is_desktop(&self) -> bool {
        !self.version.starts_with("OpenGL ES")
    }

    fn has(&self, extension: &str) -> bool {
        self.extensions.split(' ').any(|listed| listed == extension)
    }

    /// The function suffix of the first of these extensions that the driver has.
    fn suffix(&self, choices: &[(&str, &'static str)]) -> Option<&'static str> {
        choices
            .iter()
            .find(|(extension, _)| self.has(extension))
            .map(|&(_, suffix)| suffix)
    }

    /// The suffix of the framebuffer functions, if there are any.
    pub(super) fn framebuffer_suffix(&self) -> Option<&'static str> {
        if self.number >= (if self.is_desktop() { 3 } else { 2 }, 0) {
            return Some("");
        }
        self.suffix(&[
            ("GL_ARB_framebuffer_object", ""),
            ("GL_OES_framebuffer_object", "OES"),
            ("GL_EXT_framebuffer_object", "EXT"),
        ])
    }

    /// The suffix of the instancing functions, if there are any.
    pub(super) fn instancing_suffix(&self) -> Option<&'static str> {
        if self.number >= (3, if self.is_desktop() { 3 } else { 0 }) {
            return Some("");
        }
        self.suffix(&[
            ("GL_ARB_instanced_arrays", "ARB"),
            ("GL_EXT_instanced_arrays", "EXT"),
            ("GL_ANGLE_instanced_arrays", "ANGLE"),
        ])
    }

    pub(super) fn lacks(&self, missing: &str) -> UnusableDriver {
        UnusableDriver {
            version: self.version.clone(),
            missing: missing.into(),
        }
    }

    pub(super) unsafe fn caps(
        &self,
        api: Api,
        extensions: Extensions,
    ) -> Result<Caps, UnusableDriver> {
        let es2 = api == Api::Es2;
        let extended = extensions == Extensions::Use;
        let framebuffers = self.framebuffer_suffix().is_some();
        match (api, self.is_desktop()) {
            (Api::Es1, false) if self.number != (1, 1) => return Err(self.lacks("OpenGL ES 1.1")),
            (Api::Es1, true) if self.number < (1, 5) => return Err(self.lacks("OpenGL 1.5")),
            (Api::Es2, _) if self.number < (2, 0) => return Err(self.lacks("shaders")),
            (Api::Es2, _) if !framebuffers => return Err(self.lacks("framebuffer objects")),
            _ => {}
        }
        let integer = |name| {
            let mut value = 0;
            // SAFETY: each name asked for below has a single value.
            unsafe { (self.get_integer)(name, &raw mut value) };
            u32::try_from(value).unwrap_or(0)
        };
        let modern = self.number >= (if self.is_desktop() { 2 } else { 3 }, 0);
        let core = Caps::modest(api, Extensions::Ignore);
        let limit = |name, least: u32| {
            if extended {
                integer(name)
            } else {
                integer(name).min(least)
            }
        };
        let any_texture_size = extended
            && (modern
                || self.has("GL_OES_texture_npot")
                || self.has("GL_ARB_texture_non_power_of_two"));
        Ok(Caps {
            api,
            version: self.version.clone(),
            max_texture_size: integer(glow::MAX_TEXTURE_SIZE).max(64),
            texture_units: limit(
                if es2 {
                    glow::MAX_TEXTURE_IMAGE_UNITS
                } else {
                    MAX_TEXTURE_UNITS
                },
                core.texture_units,
            ),
            vertex_attributes: if es2 {
                limit(glow::MAX_VERTEX_ATTRIBS, core.vertex_attributes)
            } else {
                0
            },
            any_texture_size,
            any_clamped_size: es2 || any_texture_size,
            cheap_branches: es2
                && !(extended
                    && RUN_EVERY_BRANCH
                        .iter()
                        .any(|name| self.renderer.contains(name))),
            instancing: extended && es2 && self.instancing_suffix().is_some(),
            framebuffers: es2 || (extended && framebuffers),
            deep_depth: extended && (modern || self.is_desktop() || self.has("GL_OES_depth24")),
        })
    }

    pub(super) unsafe fn error(&self) -> u32 {
        // SAFETY: the context is current.
        unsafe { (self.get_error)() }
    }

    pub(super) unsafe fn was_reset(&self) -> bool {
        // SAFETY: the context is current, and an extension promised the function.
        self.reset_status
            .is_some_and(|status| outlast_reset(|| unsafe { status() }))
    }

    /// `pixels` must hold the whole area.
    pub(super) unsafe fn read_pixels(&self, area: Area, pixels: &mut [u8]) {
        let Area {
            x,
            y,
            width,
            height,
        } = area;
        // SAFETY: the context is current, and the caller checked the length.
        unsafe {
            (self.read_pixels)(
                x,
                y,
                width,
                height,
                glow::RGBA,
                glow::UNSIGNED_BYTE,
                pixels.as_mut_ptr(),
            )
        }
    }
}

/// Returns whether there was a reset. No new context can be made until the status says that it is
/// over, so that is waited for, for up to five seconds.
fn outlast_reset(mut status: impl FnMut() -> u32) -> bool {
    let resetting = (0..500).take_while(|_| status() != glow::NO_ERROR);
    let pause = |_: &u32| std::thread::sleep(Duration::from_millis(10));
    resetting.inspect(pause).count() > 0
}

/// The first `major.minor` in a `GL_VERSION` string.
fn version_number(version: &str) -> Option<(u32, u32)> {
    let digits = version.trim_start_matches(|c: char| !c.is_ascii_digit());
    let mut parts = digits.split(|c: char| !c.is_ascii_digit());
    Some((parts.next()?.parse().ok()?, parts.next()?.parse().ok()?))
}

#[cfg(test)]
mod tests {
    use super::{outlast_reset, version_number};

    #[test]
    fn a_reset_is_reported_only_once_it_is_over() {
        let mut statuses = vec![
            glow::NO_ERROR,
            glow::GUILTY_CONTEXT_RESET,
            glow::GUILTY_CONTEXT_RESET,
        ];
        assert!(outlast_reset(|| statuses.pop().unwrap()) && statuses.is_empty());
        assert!(!outlast_reset(|| glow::NO_ERROR));
    }

    #[test]
    fn versions_of_each_family_are_read() {
        assert_eq!(version_number("OpenGL ES-CM 1.1 Mesa 22.3.6"), Some((1, 1)));
        assert_eq!(version_number("OpenGL ES 3.2 V@415.0"), Some((3, 2)));
        assert_eq!(version_number("4.6.0 NVIDIA 535.1"), Some((4, 6)));
        assert_eq!(version_number("none"), None);
    }
}
