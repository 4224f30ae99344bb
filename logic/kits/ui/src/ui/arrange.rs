//! Layout: sizes from the leaves up, then places from the page down.

use tickreel_kit2d::time::{Curve, Ease};
use tickreel_logic::Context;
use tickreel_logic::math::{Rect, Vec2, vec2};
use tickreel_logic::text::{Align, Direction, TextStyle};

use super::layers::Layer;
use super::widget::WidgetKind;
use super::{Length, Ui, WidgetId};

const GLIDE_SECONDS: f32 = 0.3;

/// What a widget hands down to those in it.
#[derive(Clone, Copy)]
struct Inherited {
    layer: Layer,
    opacity: f32,
    /// Whether a transition above it governs it.
    animated: bool,
    live: bool,
    on_top: bool,
}

impl Ui {
    pub(super) fn arrange_layers(&mut self, cx: &mut Context) {
        let nodes = &self.nodes.all;
        let end = |page| {
            nodes
                .iter()
                .filter(|node| node.page == page)
                .filter_map(|node| node.widget.leave)
                .map(|leave| leave.end())
                .fold(0.0, f32::max)
        };
        self.layers.drop_gone(end);
        self.input.targets.clear();
        for index in 0..self.layers.len() {
            let layer = self.layers[index];
            let on_top = self.layers.top().is_some_and(|top| top.page == layer.page);
            self.measure(cx, layer.page, self.viewport.safe.size());
            self.arrange(
                layer.page,
                self.viewport.safe,
                Inherited {
                    layer,
                    opacity: 1.0,
                    animated: false,
                    live: true,
                    on_top,
                },
            );
        }
        if let Some(Layer { page, .. }) = self.layers.top() {
            let kept = self
                .focusable()
                .find(|&id| Some(id) == self.nodes[page].focus);
            self.nodes[page].focus = kept.or_else(|| self.focusable().next());
        }
    }

    pub(super) fn text_style(&self, id: WidgetId) -> TextStyle {
        let widget = &self.nodes[id].widget;
        let style =
            TextStyle::new(widget.text_size.unwrap_or(self.theme.text_size)).font(&self.theme.font);
        let style = widget
            .outline
            .map_or(style.clone(), |(width, color)| style.outline(width, color));
        style.align(self.alignment(id)).direction(
            if self.language.mirrored && widget.kind == WidgetKind::List {
                Direction::RightToLeft
            } else {
                Direction::Auto
            },
        )
    }

    pub(super) fn alignment(&self, id: WidgetId) -> Align {
        let widget = &self.nodes[id].widget;
        widget
            .align
            .unwrap_or(if widget.kind == WidgetKind::Button {
                Align::Center
            } else {
                Align::Start
            })
    }

    fn padding(&self, id: WidgetId) -> f32 {
        let widget = &self.nodes[id].widget;
        widget
            .padding
            .unwrap_or(if widget.kind == WidgetKind::Panel {
                self.theme.text_size
            } else {
                0.0
            })
    }

    fn gap(&self, id: WidgetId) -> f32 {
        self.nodes[id]
            .widget
            .gap
            .unwrap_or(self.theme.text_size / 2.0)
    }

    fn child(&self, id: WidgetId, index: usize) -> Option<WidgetId> {
        Some(self.nodes[id].children[index]).filter(|&child| !self.nodes[child].widget.hidden)
    }

    /// Sets a widget's size, and returns the room that it takes.
    fn measure(&mut self, cx: &mut Context, id: WidgetId, room: Vec2) -> Vec2 {
        self.load_contents(cx, id);
        let place = self.nodes[id].widget.place;
        let set = [0, 1].map(|axis| {
            place.size[axis]
                .of(room[axis])
                .map(|length| length.min(place.max_size[axis]).max(0.0))
        });
        let room = vec2(set[0].unwrap_or(room.x), set[1].unwrap_or(room.y)).min(place.max_size);
        let own = self.measure_own(id, room.x, set);
        let padding = self.padding(id) * 2.0;
        let needed =
            own.max(self.measure_children(cx, id, (room - padding).max(Vec2::ZERO)) + padding);
        self.nodes[id].size =
            vec2(set[0].unwrap_or(needed.x), set[1].unwrap_or(needed.y)).min(place.max_size);
        self.nodes[id].size * place.scale
    }

    fn measure_own(&mut self, id: WidgetId, width: f32, set: [Option<f32>; 2]) -> Vec2 {
        let row = self.theme.row();
        let inset = self.theme.inset();
        let style = self.text_style(id);
        let node = &mut self.nodes[id];
        let beside = match node.widget.kind {
            WidgetKind::Button => inset * 2.0,
            WidgetKind::Toggle => inset * 3.0 + row,
            _ => 0.0,
        };
        let caption = node.translation.as_deref().unwrap_or(&node.widget.caption);
        match &node.field {
            Some(field) if !field.is_blank() => node.text.update(field, &style),
            Some(_) => node.text.update(caption, &style),
            None => node.text.update(caption, &style.wrap(width - beside)),
        }
        let skeleton = node
            .skeleton
            .as_ref()
            .map(|skeleton| skeleton.bounds().size().max(Vec2::ONE));
        if let Some(natural) = skeleton.or(node.picture.map(|(_, size)| size)) {
            // With one side set, the other keeps the proportions.
            return natural
                * set[0]
                    .map(|x| x / natural.x)
                    .or(set[1].map(|y| y / natural.y))
                    .unwrap_or(1.0);
        }
        let text = node.text.size();
        match node.widget.kind {
            WidgetKind::Label => text,
            WidgetKind::Button | WidgetKind::Toggle => {
                vec2(text.x + beside, (text.y + inset).max(row))
            }
            WidgetKind::Slider | WidgetKind::Field => vec2(row * 5.0, row),
            WidgetKind::Progress => vec2(row * 5.0, row / 4.0),
            WidgetKind::List => vec2(row * 6.0, row * 5.0),
            WidgetKind::Group | WidgetKind::Panel | WidgetKind::Image | WidgetKind::Skeleton => {
                Vec2::ZERO
            }
        }
    }

    fn measure_children(&mut self, cx: &mut Context, id: WidgetId, room: Vec2) -> Vec2 {
        let flow = self.nodes[id].widget.flow;
        let gap = self.gap(id);
        let count = self.nodes[id].children.len();
        let fills = |ui: &Self, child: WidgetId| {
            flow.is_some_and(|axis| ui.nodes[child].widget.place.size[axis] == Length::Fill)
        };
        let mut largest = Vec2::ZERO;
        let mut length = -gap;
        let mut filling = 0.0;
        for index in 0..count {
            let Some(child) = self.child(id, index) else {
                continue;
            };
            length += gap;
            if fills(self, child) {
                filling += 1.0;
            } else {
                let size = self.measure(cx, child, room);
                largest = largest.max(size);
                length += flow.map_or(0.0, |axis| size[axis]);
            }
        }
        let Some(axis) = flow else { return largest };
        let mut share = room;
        share[axis] = (room[axis] - length).max(0.0) / filling;
        for index in 0..count {
            if let Some(child) = self.child(id, index).filter(|&child| fills(self, child)) {
                let size = self.measure(cx, child, share);
                largest = largest.max(size);
                length += size[axis];
            }
        }
        largest[axis] = length.max(0.0);
        largest
    }

    fn arrange(&mut self, id: WidgetId, rest: Rect, mut inherited: Inherited) {
        let screen = self.viewport.screen;
        let Layer { clock, leaving, .. } = inherited.layer;
        let node = &mut self.nodes[id];
        node.area = rest;
        if node.widget.backdrop {
            let cover = node
                .picture
                .map_or(screen, |(_, size)| size * (screen / size).max_element());
            node.area = Rect::centered(screen / 2.0, cover);
            node.size = cover;
        }
        if let Some(from) = node.origin.filter(|_| !leaving) {
            let time = Ease::InOut(Curve::Quad).apply(clock / GLIDE_SECONDS);
            node.area = Rect {
                min: from.min.lerp(node.area.min, time),
                max: from.max.lerp(node.area.max, time),
            };
            inherited.opacity = 1.0;
        } else if let Some(transition) = if leaving {
            node.widget.leave
        } else {
            node.widget.enter
        } {
            let (offset, opacity) = transition.at(clock, leaving, node.area, screen);
            node.area = node.area.moved(offset);
            inherited.opacity *= opacity;
            inherited.animated = true;
        }
        inherited.live &= !node.widget.disabled;
        inherited.opacity *= f32::from(!node.replaced);
        node.live = inherited.live;
        node.opacity = inherited.opacity * f32::from(inherited.animated || !leaving);
        if inherited.on_top
            && (node.widget.kind.is_control() || node.widget.kind == WidgetKind::Panel)
        {
            self.input.targets.push(id);
        }
        self.fit_contents(id);
        self.arrange_children(id, inherited);
    }

    fn arrange_children(&mut self, id: WidgetId, inherited: Inherited) {
        let zoom = self.zoom(id);
        let area = self.nodes[id].area;
        let flow = self.nodes[id].widget.flow;
        let padding = self.padding(id);
        let gap = self.gap(id);
        let room = self.nodes[id].size - padding * 2.0;
        let mut along = 0.0;
        for index in 0..self.nodes[id].children.len() {
            let Some(child) = self.child(id, index) else {
                continue;
            };
            let place = self.nodes[child].widget.place;
            let size = self.nodes[child].size * place.scale;
            let mut corner = room * place.anchor.0 - size * place.pivot.unwrap_or(place.anchor.0);
            if let Some(axis) = flow {
                corner[axis] = along;
                along += size[axis] + gap;
            }
            corner +=
                Vec2::from([0, 1].map(|axis| place.position[axis].of(room[axis]).unwrap_or(0.0)));
            if self.language.mirrored {
                corner.x = room.x - corner.x - size.x;
            }
            self.arrange(
                child,
                Rect::at(area.min + (corner + padding) * zoom, size * zoom),
                inherited,
            );
        }
    }

    fn fit_contents(&mut self, id: WidgetId) {
        let row = self.theme.row();
        let inset = self.theme.inset();
        let node = &mut self.nodes[id];
        node.rows.fit(f64::from(node.size.y / row));
        if let Some(field) = &mut node.field {
            field.fit(&node.text, node.size.x - inset * 2.0);
        }
    }
}
