//! The demos, played through the harness.

mod arcade;
mod cubes;

#[global_allocator]
static ALLOCATOR: tickreel::testing::CountingAllocator = tickreel::testing::CountingAllocator;
