//! Why something cannot be added to a world.

/// A body that cannot be simulated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum BodyError {
    #[error("a collider's sizes must be finite and above 0")]
    Size,
    #[error(
        "a mesh collider needs at least one triangle, with finite corners and indices in range"
    )]
    Mesh,
    #[error("a moving body's mass must be finite and above 0")]
    Mass,
    #[error("a body's place, velocity, friction and bounce must be finite")]
    NotFinite,
    #[error("a hull needs finite points that are not all in one plane")]
    Hull,
    #[error("a compound needs at least one part, and none may be a mesh or a terrain")]
    Compound,
    #[error(
        "a joint needs two different bodies that exist, finite numbers, and an axis with some length"
    )]
    Joint,
}
