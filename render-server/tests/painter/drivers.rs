//! The picture tests again, in a process whose Mesa passes for a lesser driver.

use tickreel_server::painter::Output;

use crate::studio::*;

/// Runs the picture tests and the test called `name` with `variable` and `mesa` set. In that run,
/// checks that Mesa did give `version`.
fn run_limited(name: &str, variable: &str, version: &str, mesa: &[(&str, &str)]) {
    if std::env::var_os(variable).is_some() {
        let painter = Studio::default().painter(Output::Headless, Rig::ES2.options());
        let given = painter.totals().gl_version;
        return assert!(given.starts_with(version), "{given}");
    }
    let output = std::process::Command::new(std::env::current_exe().unwrap())
        .args(["flat::", "scenes::", "resources::", "surfaces::", name])
        .env(variable, "1")
        .envs(mesa.iter().copied())
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(
        output.status.success() && report.contains("scenes::") && report.contains(name),
        "{report}"
    );
}

#[test]
fn the_pictures_hold_on_a_driver_limited_to_es_2_0() {
    let mesa = [
        ("MESA_GLES_VERSION_OVERRIDE", "2.0"),
        (
            "MESA_EXTENSION_OVERRIDE",
            "-GL_OES_texture_npot -GL_ARB_ES3_compatibility",
        ),
    ];
    run_limited("limited_to_es_2_0", ONLY_CORE_ES2, "OpenGL ES 2.0", &mesa);
}

#[test]
fn the_pictures_hold_on_desktop_gl_2_1_with_glsl_1_20() {
    let mesa = [
        ("MESA_GL_VERSION_OVERRIDE", "2.1"),
        ("MESA_GLSL_VERSION_OVERRIDE", "120"),
        (
            "MESA_EXTENSION_OVERRIDE",
            "-GL_ARB_ES2_compatibility -GL_ARB_ES3_compatibility -GL_ARB_framebuffer_object",
        ),
    ];
    run_limited("desktop_gl_2_1", ONLY_GL_2_1, "2.1 ", &mesa);
}
