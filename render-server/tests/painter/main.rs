//! The painter, on frames built directly with the protocol. Most of these need Mesa's EGL.

mod flat;
mod recovery;
mod resources;
mod scenes;
mod showcase;
mod strictness;
mod studio;
mod surfaces;
