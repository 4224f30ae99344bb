//! Prints what culling costs and what physics allocates.

use std::time::{Duration, Instant};

use tickreel::collision::{Aabb, Frustum};
use tickreel::prelude::*;
use tickreel::scene::{Graph, Look};
use tickreel::testing::{CountingAllocator, Harness};
use tickreel_demos::{physics::Physics, village::Village};

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

const CAMERA: Camera = Camera::look_at(vec3(0.0, 45.0, 1.0), Vec3::ZERO);

struct Field {
    graph: Graph,
    /// The time that the last tick spent in the graph.
    spent: std::cell::Cell<Duration>,
}

impl Game for Field {
    fn new(_: &mut Context) -> Result<Self> {
        Err("a field needs its nodes".into())
    }

    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        let start = Instant::now();
        self.graph.tick(cx.tick());
        self.spent.set(start.elapsed());
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        let start = Instant::now();
        self.graph.draw(&mut frame.scene(CAMERA));
        self.spent.set(self.spent.get() + start.elapsed());
    }
}

fn field(spots: Vec<Vec3>) -> Harness<Field> {
    let new = move |cx: &mut Context| {
        let mut graph = Graph::new();
        let cube = Look::Solid(
            cx.mesh(Shape::cube(1.0))?.into(),
            Aabb::centered(Vec3::ZERO, Vec3::ONE),
        );
        for &spot in spots.iter() {
            _ = graph.add(cube.clone(), Transform::at(spot));
        }
        Ok(Field {
            graph,
            spent: Default::default(),
        })
    };
    Harness::setup().constructor(new).start()
}

fn main() {
    let all: Vec<_> = (0..100_000)
        .map(|index| vec3((index % 400 - 200) as f32, 0.0, (index / 400 - 125) as f32) * 2.0)
        .collect();
    let view = Frustum::new(CAMERA, vec2(800.0, 600.0));
    let seen: Vec<_> = all
        .iter()
        .copied()
        .filter(|&spot| view.sees_aabb(Aabb::centered(spot, Vec3::ONE)))
        .collect();
    let mut runs = [all, seen].map(|spots| (spots.len(), field(spots), [Vec::new(), Vec::new()]));
    for _ in 0..301 {
        for (_, game, [whole, graph]) in &mut runs {
            let start = Instant::now();
            graph.push(game.step(1).state().spent.get());
            whole.push(start.elapsed());
        }
    }
    println!("| 3D | Microseconds a tick | Of which the graph |\n|---|---|---|");
    for (nodes, _, mut times) in runs {
        let median = |times: &mut Vec<Duration>| times.select_nth_unstable(150).1.as_micros();
        let [whole, graph] = times.each_mut().map(median);
        println!("| {nodes} still nodes | {whole} | {graph} |");
    }

    let mut stacks = Harness::<Physics>::new();
    let mut village = Harness::<Village>::new();
    println!("\n| Rapier | Allocations a tick |\n|---|---|");
    for (what, count) in [
        ("`physics`, at rest", stacks.step(300).allocations(120)),
        (
            "`physics`, as its blocks fall",
            stacks.tap(vec2(400.0, 330.0)).allocations(120),
        ),
        (
            "`village`, walking",
            village.step(9).hold(Key::KeyS).step(120).allocations(120),
        ),
    ] {
        println!("| {what} | {:.1} |", count as f64 / 120.0);
    }
}
