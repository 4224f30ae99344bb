//! Each resource as it was at the tick.

use anyhow::Result;
use egui::{Image, RichText, ScrollArea, TextureHandle, Ui, vec2};
use tickreel::internal::protocol::frame::{Command, MeshPlace, SpriteLook, SpritePlace, commands};
use tickreel::internal::protocol::resource::{Entry, Resource};
use tickreel::internal::protocol::wire::{Encoder, Items, Wire};
use tickreel::internal::protocol::{Handle, Id, Stage};
use tickreel::internal::reel::Reel;
use tickreel::internal::reel::text::describe;
use tickreel::prelude::*;

use super::offscreen::OffscreenPainter;
use super::pictures::upload;

const SIDE: f32 = 256.0;

/// A resource's picture, if it is of a kind that has one.
type Preview = Option<Result<TextureHandle>>;

#[derive(Default)]
pub(super) struct ResourcePanel {
    chosen: Option<Id>,
    preview: Option<((Tick, Id), Preview)>,
}

impl ResourcePanel {
    pub(super) fn show(&mut self, ui: &mut Ui, reel: &Reel, offscreen: &OffscreenPainter) {
        let ledger = &reel.state().ledger;
        ui.heading(format!("{} resources", ledger.len()));
        if let Some(entry) = self.chosen.and_then(|id| ledger.entry(id)) {
            self.details(ui, reel, entry, offscreen);
            ui.separator();
        }
        let entries = ledger.entries();
        ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            ui.spacing().interact_size.y,
            entries.len(),
            |ui, shown| {
                for entry in &entries[shown] {
                    ui.selectable_value(
                        &mut self.chosen,
                        Some(entry.id()),
                        format!(
                            "{} {} {:.18}",
                            entry.resource().kind(),
                            entry.id(),
                            entry.name().unwrap_or_default()
                        ),
                    );
                }
            },
        );
    }

    fn details(&mut self, ui: &mut Ui, reel: &Reel, entry: &Entry, offscreen: &OffscreenPainter) {
        let key = (reel.record().tick, entry.id());
        let ledger = &reel.state().ledger;
        self.preview.take_if(|(old, _)| *old != key);
        let draw = |frame| {
            offscreen
                .draw(ledger, frame, UVec2::splat(SIDE as u32))
                .map(|picture| upload(ui, &picture, None))
        };
        match &self
            .preview
            .get_or_insert_with(|| (key, portrait(entry, &reel.record().frame).map(draw)))
            .1
        {
            Some(Ok(texture)) => {
                _ = ui.add(Image::new(texture).fit_to_exact_size(vec2(ui.available_width(), SIDE)))
            }
            Some(Err(error)) => _ = ui.label(error.to_string()),
            None => {}
        }
        let text = match entry.resource() {
            Resource::Shader { data } => data.source.clone(),
            Resource::List { data } => commands(&data.commands)
                .flatten()
                .take(50)
                .map(|command| describe(&command, Some(ledger)) + "\n")
                .collect(),
            other => describe(other, Some(ledger)),
        };
        ui.label(format!("{} bytes", entry.resource().byte_size()));
        ScrollArea::vertical()
            .id_salt("text")
            .max_height(140.0)
            .show(ui, |ui| {
                ui.label(RichText::new(text).monospace().size(11.0))
            });
    }
}

/// A frame that shows a texture or a mesh. It follows the tick's own, so that targets are filled.
fn portrait(entry: &Entry, frame: &[u8]) -> Option<Vec<u8>> {
    let mut out = Encoder {
        bytes: frame.to_vec(),
        blobs: Vec::new(),
    };
    let viewport = Rect::new(0.0, 0.0, SIDE, SIDE);
    let stage = Stage {
        size: viewport.size(),
        scaling: Scaling::Fit,
    };
    for command in [
        Command::Target { texture: None },
        Command::Stage { stage },
        Command::Clear {
            color: Color::hex(0x3a3f4d),
            area: None,
        },
    ]
    .iter()
    {
        command.put(&mut out);
    }
    match entry.resource() {
        Resource::Texture { data } => {
            let quad = Rect::centered(
                Vec2::ZERO,
                data.size.as_vec2() * SIDE / data.size.max_element() as f32,
            );
            let look = SpriteLook {
                texture: Some(Texture::from_id(entry.id())),
                uv: Rect::UNIT,
                quad,
                angle: 0.0.into(),
                transposed: false,
                blend: Blend::Alpha,
            };
            Command::Canvas {
                viewport,
                camera: Camera2d::at(Vec2::ZERO).into(),
            }
            .put(&mut out);
            Command::Sprites {
                look,
                places: Items::new(&[SpritePlace {
                    before: Vec2::ZERO,
                    now: Vec2::ZERO,
                    tint: Color::WHITE,
                }]),
            }
            .put(&mut out);
        }
        Resource::Mesh { data } => {
            let corners = data
                .vertices
                .items()
                .iter()
                .map(|vertex| (vertex.position, vertex.position));
            let (low, high) = corners.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
            let middle = low.midpoint(high);
            let reach = low.distance(high).max(1e-3);
            let camera = Camera::look_at(middle + Vec3::new(0.5, 0.5, 0.9) * reach, middle)
                .depth_range(reach * 0.1, reach * 3.0);
            let places = [MeshPlace::new(Transform::IDENTITY, Color::WHITE)];
            Command::Scene {
                viewport,
                camera: camera.into(),
            }
            .put(&mut out);
            Command::Meshes {
                mesh: Mesh::from_id(entry.id()),
                material: Material::new().double_sided(),
                places: Items::new(&places),
            }
            .put(&mut out);
        }
        _ => return None,
    }
    Some(out.bytes)
}
