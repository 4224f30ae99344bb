//! Where each system enters a game.

#[cfg(target_os = "android")]
pub(crate) mod android;
#[cfg(target_os = "android")]
mod apk;

/// Makes `$game` the game that Android starts. Put it in `lib.rs`, and build the library as a
/// `cdylib`. On every other system it expands to nothing, and `main` calls [`run`](crate::run).
///
/// ```
/// # use tickreel::prelude::*;
/// # pub struct Maze;
/// # impl Game for Maze {
/// #     fn new(_: &mut Context) -> Result<Self> { Ok(Self) }
/// #     fn tick(&mut self, _: &mut Context) -> Result<()> { Ok(()) }
/// #     fn draw(&self, _: &mut Frame) {}
/// # }
/// tickreel::android_main!(Maze);
/// ```
#[macro_export]
macro_rules! android_main {
    ($game:ty $(,)?) => {
        #[cfg(target_os = "android")]
        #[unsafe(no_mangle)]
        fn android_main(app: $crate::internal::AndroidApp) {
            $crate::internal::run_activity::<$game>(app)
        }
    };
}
