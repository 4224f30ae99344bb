//! The painter, on frames built directly with the protocol. Most of these need Mesa's EGL.

#[cfg(target_os = "linux")]
mod drivers;
mod flat;
mod recovery;
mod resources;
mod scenes;
mod showcase;
mod skins;
mod strictness;
mod studio;
mod surfaces;
mod swaps;
