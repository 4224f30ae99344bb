//! The demos, played through the harness.

mod cubes;

#[global_allocator]
static ALLOCATOR: tickreel::testing::CountingAllocator = tickreel::testing::CountingAllocator;
