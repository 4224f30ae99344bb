//! What each widget looks like.

use tickreel_logic::draw::{Camera2d, Color, Frame};
use tickreel_logic::kit::Brush;
use tickreel_logic::math::{Affine2, Lerp, Rect, Vec2, vec2};
use tickreel_logic::text::{Align, Text};

use super::field::Field;
use super::node::Node;
use super::widget::WidgetKind;
use super::{Theme, Ui, WidgetId};

/// One widget being painted.
struct WidgetPainter<'a> {
    node: &'a Node,
    theme: &'a Theme,
    area: Rect,
    zoom: f32,
    /// The theme's measures, scaled.
    radius: f32,
    inset: f32,
    align: Align,
    mirrored: bool,
    focused: bool,
    pressed: bool,
}

impl Ui {
    /// Draws it over all that the frame holds so far. Text and plates share one texture, so only
    /// images and skeletons add draw calls.
    pub fn draw(&self, frame: &mut Frame) {
        if self.layers.is_empty() || self.viewport.scale == 0.0 {
            return;
        }
        let screen = frame.size() / self.viewport.scale;
        let mut canvas = frame.canvas_with(Camera2d::at(screen / 2.0).zoomed(self.viewport.scale));
        Brush::paint(&mut canvas, Vec2::ZERO.into(), |brush| {
            // Backdrops go first, so that an arriving page's does not hide the one that leaves.
            for backdrops in [true, false] {
                for layer in self
                    .layers
                    .iter()
                    .filter(|layer| !(layer.modal && backdrops))
                {
                    if layer.modal {
                        let time = (layer.clock / 0.15).min(1.0);
                        brush.opacity = if layer.leaving { 1.0 - time } else { time };
                        brush.fill(Rect::at(Vec2::ZERO, screen), 0.0, self.theme.shade);
                    }
                    for &child in &self.nodes[layer.page].children {
                        if layer.modal || self.nodes[child].widget.backdrop == backdrops {
                            self.paint(brush, child);
                        }
                    }
                }
            }
        });
    }

    fn paint(&self, brush: &mut Brush<'_, '_>, id: WidgetId) {
        let node = &self.nodes[id];
        let zoom = self.zoom(id).y;
        if node.widget.hidden || node.replaced {
            return;
        }
        brush.opacity = node.opacity * if node.live { 1.0 } else { 0.4 };
        if brush.opacity > 0.0 {
            let painter = WidgetPainter {
                node,
                theme: &self.theme,
                area: node.area,
                zoom,
                radius: self.theme.radius * zoom,
                inset: self.theme.inset() * zoom,
                align: self.alignment(id),
                mirrored: self.language.mirrored,
                focused: self.focused() == Some(id),
                pressed: self.is_pressed(id),
            };
            painter.paint(brush);
        }
        for &child in &node.children {
            self.paint(brush, child);
        }
    }
}

impl WidgetPainter<'_> {
    fn paint(&self, brush: &mut Brush<'_, '_>) {
        let Self {
            node,
            theme,
            area,
            inset,
            ..
        } = *self;
        let color = node.widget.color;
        if let Some((texture, _)) = node.picture {
            let shade = if self.pressed {
                Color::hex(0xb0b0b0)
            } else {
                Color::WHITE
            };
            brush.image(texture, area, color.unwrap_or(Color::WHITE) * shade);
            self.ring(brush, area.grown(inset / 4.0));
            return self.write(brush, &node.text, area, 0.0, theme.text);
        }
        match node.widget.kind {
            WidgetKind::Group | WidgetKind::Image => {}
            WidgetKind::Skeleton => self.skeleton(brush),
            WidgetKind::Label => {
                self.write(brush, &node.text, area, 0.0, color.unwrap_or(theme.text))
            }
            WidgetKind::Panel => {
                let radius = if node.widget.backdrop {
                    0.0
                } else {
                    self.radius * 1.6
                };
                brush.fill(area, radius, color.unwrap_or(theme.panel));
                if color.is_none() {
                    brush.stroke(area, radius, self.zoom, theme.text.faded(0.1));
                }
            }
            WidgetKind::Button => {
                let lit = self.focused || self.pressed;
                let plate = if lit {
                    theme.accent
                } else {
                    color.unwrap_or(theme.control)
                };
                let depth = inset / 5.0;
                let darker = plate.lerp(Color::BLACK.faded(plate.to_vec4().w), 0.35);
                let face = Rect {
                    max: area.max - Vec2::Y * depth,
                    ..area
                }
                .moved(Vec2::Y * depth * f32::from(self.pressed));
                brush.fill(
                    Rect {
                        min: area.min + Vec2::Y * depth,
                        ..area
                    },
                    self.radius,
                    darker,
                );
                brush.fill(face, self.radius, plate);
                self.write(
                    brush,
                    &node.text,
                    face,
                    inset,
                    if lit { theme.on_accent } else { theme.text },
                );
            }
            WidgetKind::Toggle => {
                self.ring(brush, area);
                self.write(brush, &node.text, area, inset, theme.text);
                let end = area.size().x - inset;
                let height = inset * 1.7;
                let track = self.strip(end - height * 1.8, end, height);
                brush.fill(
                    track,
                    height,
                    theme
                        .control
                        .lerp(color.unwrap_or(theme.accent), node.eased),
                );
                let knob = end - height * (1.8 - 0.8 * node.eased);
                brush.fill(
                    self.strip(knob, knob + height, height)
                        .grown(-height * 0.12),
                    height,
                    theme.text.lerp(theme.on_accent, node.eased),
                );
            }
            WidgetKind::Slider => {
                self.ring(brush, area);
                let reached = self.bar(brush, inset * 1.5, inset * 0.5);
                let radius = inset * if self.pressed { 0.95 } else { 0.8 };
                brush.fill(
                    self.strip(reached - radius, reached + radius, radius * 2.0),
                    radius,
                    theme.text,
                );
            }
            WidgetKind::Progress => _ = self.bar(brush, 0.0, area.size().y),
            WidgetKind::List => self.list(brush),
            WidgetKind::Field => {
                if let Some(field) = &node.field {
                    self.field(brush, field);
                }
            }
        }
    }

    /// A band across the middle, measured from the side where reading starts.
    fn strip(&self, from: f32, to: f32, height: f32) -> Rect {
        let left = if self.mirrored {
            self.area.max.x - to
        } else {
            self.area.min.x + from
        };
        Rect::new(left, self.area.center().y - height / 2.0, to - from, height)
    }

    fn ring(&self, brush: &mut Brush<'_, '_>, area: Rect) {
        if self.focused {
            brush.stroke(area, self.radius, self.inset / 7.0, self.theme.accent);
        }
    }

    fn write(&self, brush: &mut Brush<'_, '_>, text: &Text, area: Rect, inset: f32, color: Color) {
        let side = match self.align {
            Align::Center => 0.5,
            align => f32::from((align == Align::End) != self.mirrored),
        };
        let spare = area.size() - vec2(inset * 2.0, 0.0) - text.size() * self.zoom;
        brush.text(
            text,
            area.min + vec2(inset, 0.0) + spare * vec2(side, 0.5),
            self.zoom,
            Some(color),
        );
    }

    /// Returns how far it is filled.
    fn bar(&self, brush: &mut Brush<'_, '_>, margin: f32, height: f32) -> f32 {
        let end = self.area.size().x - margin;
        let reached = margin + (end - margin) * self.node.widget.value;
        brush.fill(self.strip(margin, end, height), height, self.theme.control);
        brush.fill(
            self.strip(margin, reached, height),
            height,
            self.node.widget.color.unwrap_or(self.theme.accent),
        );
        reached
    }

    fn skeleton(&self, brush: &mut Brush<'_, '_>) {
        let Some(skeleton) = &self.node.skeleton else {
            return;
        };
        let bounds = skeleton.bounds();
        let tint = self
            .node
            .widget
            .color
            .unwrap_or(Color::WHITE)
            .faded(brush.opacity);
        let scale = self.area.size() / bounds.size().max(Vec2::ONE);
        skeleton.draw_with(
            brush.canvas(),
            self.area.min - bounds.min * scale,
            Affine2::from_scale(scale),
            tint,
        );
    }

    fn list(&self, brush: &mut Brush<'_, '_>) {
        let Self {
            node: Node { rows, widget, .. },
            theme,
            area,
            inset,
            ..
        } = *self;
        brush.fill(area, self.radius, widget.color.unwrap_or(theme.well));
        let pitch = theme.row() * self.zoom;
        let width = area.size().x;
        let lane = self.strip(0.0, width - inset, area.size().y);
        brush.clip = Some(lane);
        for row in rows.in_sight() {
            let line = Rect::new(
                lane.min.x,
                area.min.y + (row as f64 - rows.scroll) as f32 * pitch,
                lane.size().x,
                pitch,
            );
            let lit = row == rows.selected && self.focused;
            let plate = match row == rows.selected {
                true => {
                    if lit {
                        theme.accent
                    } else {
                        theme.control
                    }
                }
                false => theme.text.faded(0.04 * (row % 2) as f32),
            };
            brush.fill(line.grown(-inset / 5.0), self.radius * 0.8, plate);
            if let Some(text) = rows.text(row) {
                self.write(
                    brush,
                    text,
                    line,
                    inset,
                    if lit { theme.on_accent } else { theme.text },
                )
            }
        }
        brush.clip = None;
        if rows.count as f64 > rows.height {
            let track = self.strip(
                width - inset * 0.8,
                width - inset * 0.35,
                area.size().y - inset,
            );
            let length =
                (track.size().y * (rows.height / rows.count as f64) as f32).max(pitch * 0.7);
            let top = track.min.y
                + (track.size().y - length)
                    * (rows.scroll / (rows.count as f64 - rows.height)) as f32;
            brush.fill(
                Rect::new(track.min.x, top, track.size().x, length),
                inset,
                theme.muted,
            );
        }
    }

    fn field(&self, brush: &mut Brush<'_, '_>, field: &Field) {
        let Self {
            node: Node { text, widget, .. },
            theme,
            area,
            inset,
            zoom,
            ..
        } = *self;
        brush.fill(area, self.radius, widget.color.unwrap_or(theme.well));
        self.ring(brush, area.grown(inset / 5.0 * f32::from(field.dialling)));
        brush.clip = Some(area.grown(-inset / 3.0));
        let height = text.size().y * zoom;
        let stroke = inset / 7.0;
        let corner = vec2(
            area.min.x + inset - field.scroll * zoom,
            area.center().y - height / 2.0,
        );
        let marks = [
            (field.selection(), 0.0, theme.accent.faded(0.35)),
            (field.composed(), height - stroke, theme.accent),
        ];
        for (bytes, top, color) in marks.into_iter().filter(|_| self.focused) {
            for stretch in text.stretches(bytes) {
                brush.fill(
                    Rect {
                        min: corner + vec2(stretch.start * zoom, top),
                        max: corner + vec2(stretch.end * zoom, height),
                    },
                    0.0,
                    color,
                );
            }
        }
        brush.text(
            text,
            corner,
            zoom,
            Some(if field.is_blank() {
                theme.muted
            } else {
                theme.text
            }),
        );
        if self.focused && field.idle < 0.6 {
            brush.fill(
                Rect::at(
                    corner + Vec2::X * (field.caret_in(text) * zoom - stroke / 2.0),
                    vec2(stroke, height),
                ),
                0.0,
                theme.accent,
            );
        }
        brush.clip = None;
    }
}
