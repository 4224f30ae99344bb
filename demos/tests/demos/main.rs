//! The demos, played through the harness.

mod arcade;
mod cubes;
#[cfg(all(feature = "physics", feature = "village"))]
mod kit3d;

#[global_allocator]
static ALLOCATOR: tickreel::testing::CountingAllocator = tickreel::testing::CountingAllocator;
