//! End-to-end tests. They need Mesa, Xvfb, Weston and more, which `scripts/test` installs, and
//! they run the workspace's other programs, so they are built with `--workspace`.
#![cfg(target_os = "linux")]

mod allocation;
mod animation;
mod api;
mod browser;
mod corners;
mod deaths;
mod desktop;
mod dev;
mod drawing;
mod edit;
mod encodings;
mod explore;
mod faults;
mod flags;
mod formats;
mod games;
mod http;
mod inspect;
mod keyboards;
mod kit;
mod kit3d;
mod lighting;
mod machines;
#[cfg(unix)]
mod manual;
mod materials;
mod movies;
mod phone;
mod presentation;
mod process;
mod remote;
mod resim;
mod resume;
mod services;
mod soak;
mod sounds;
mod state;
mod touch;
mod verdicts;
mod wayland;
mod web_server;
mod widgets;
mod window;

#[global_allocator]
static ALLOCATOR: tickreel::testing::CountingAllocator = tickreel::testing::CountingAllocator;
