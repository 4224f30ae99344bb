//! Where a reel's watched positions went, and where its checks failed.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, ensure};
use egui::{Color32, ComboBox, Ui};
use tickreel::internal::protocol::Request;
use tickreel::prelude::*;

use super::toolset::Overlay;
use crate::files::open_reel;

/// The most points kept of one watch. A longer path keeps every other one, and so on.
const MAX_POINTS: usize = 20_000;

pub(super) struct Trail {
    paths: BTreeMap<String, Vec<(Tick, Vec3)>>,
    /// For each path, the step past which it has met a respawn or a door, and is not drawn.
    leaps: BTreeMap<String, f32>,
    failures: Vec<(Tick, String)>,
    shown: String,
}

impl Trail {
    pub(super) fn read(file: &Path) -> Result<Self> {
        let mut reel = open_reel(file)?;
        let mut paths = BTreeMap::<_, Vec<_>>::new();
        let mut failures = Vec::new();
        let mut note = |tick, requests: &[Request]| {
            for request in requests {
                match request {
                    Request::CheckFailed { name } => failures.push((tick, name.clone())),
                    Request::Value { name, value } if value.numbers().len() >= 2 => {
                        let mut numbers = value.numbers().map(|it| it as f32);
                        let path = paths.entry(name.to_string()).or_default();
                        if path.len() == MAX_POINTS {
                            *path = path.iter().copied().step_by(2).collect();
                        }
                        path.push((
                            tick,
                            Vec3::from_array([(); 3].map(|()| numbers.next().unwrap_or(0.0))),
                        ));
                    }
                    _ => {}
                }
            }
        };
        reel.earlier_journal(|entry| {
            note(entry.tick, &entry.notes);
            anyhow::Ok(())
        })?;
        while let Some(record) = reel.next_tick()? {
            note(record.tick, &record.requests);
        }
        ensure!(
            !paths.is_empty(),
            "{}: it watches no position; give one to `cx.watch`",
            file.display()
        );
        let longest = paths.iter().max_by_key(|it| it.1.len());
        let leaps = paths.iter().map(|(name, path)| {
            let length: f32 = path.windows(2).map(|it| it[0].1.distance(it[1].1)).sum();
            (name.clone(), 20.0 * length / path.len() as f32)
        });
        Ok(Self {
            leaps: leaps.collect(),
            shown: longest.map(|it| it.0.clone()).unwrap_or_default(),
            paths,
            failures,
        })
    }

    pub(super) fn choose(&mut self, ui: &mut Ui) {
        ComboBox::from_id_salt("trail")
            .selected_text(format!("Path of {}", self.shown))
            .show_ui(ui, |ui| {
                for name in self.paths.keys() {
                    ui.selectable_value(&mut self.shown, name.clone(), name);
                }
            });
    }

    pub(super) fn draw(&self, overlay: &Overlay, project: impl Fn(Vec3) -> Option<Vec2>) {
        let path = &self.paths[&self.shown];
        let seen = Vec::from_iter(
            path.iter()
                .map(|it| project(it.1).filter(|at| at.is_finite())),
        );
        let leap = self.leaps[&self.shown];
        let steps = Vec::from_iter(path.iter().map(|it| it.1).zip(&seen));
        for stretch in steps.chunk_by(|a, b| a.1.is_some() && a.0.distance(b.0) <= leap) {
            overlay.line(stretch.iter().filter_map(|it| *it.1), 2.0, Color32::MAGENTA);
        }
        for (tick, name) in &self.failures {
            let index = path.partition_point(|it| it.0 <= *tick).saturating_sub(1);
            if let Some(at) = seen[index] {
                overlay.dot(at, 6.0, Color32::RED);
                overlay.label(
                    at + vec2(8.0, -4.0),
                    &format!("{name} (tick {tick})"),
                    Color32::LIGHT_RED,
                );
            }
        }
    }
}
