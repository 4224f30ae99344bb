//! A watch's values, drawn along the timeline.

use egui::{Align2, Color32, FontId, Painter, Rect, Stroke, pos2};

use super::scan::Column;

/// One for each number of a vector.
const COLORS: [Color32; 3] = [
    Color32::from_rgb(0xff, 0xff, 0xff),
    Color32::from_rgb(0x5c, 0xe1, 0xe6),
    Color32::from_rgb(0xff, 0xa0, 0x5c),
];

/// Draws the `watch`th of the reel's watches in `area`, with each column `width` wide.
pub(super) fn draw(painter: &Painter, area: Rect, columns: &[Column], width: f32, watch: usize) {
    let mut label_at = area.left_bottom();
    for (part, color) in COLORS.into_iter().enumerate() {
        let spans = || {
            let spans = columns
                .iter()
                .map(|it| it.watches.get(watch).map(|spans| spans[part]));
            (0..)
                .zip(spans)
                .filter_map(|(at, span)| Some((at as f32, span.flatten()?)))
        };
        let all = spans().map(|(_, span)| span);
        let Some([least, most]) = all.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]) else {
            continue;
        };
        let y = |value: f32| {
            let share = if most > least {
                (value - least) / (most - least)
            } else {
                0.5
            };
            area.bottom() - share * area.height()
        };
        let points = spans()
            .flat_map(|(at, span)| span.map(|value| pos2(area.left() + at * width, y(value))));
        painter.line(points.collect(), Stroke::new(1.0, color));
        let range = format!(" {least} to {most} ");
        let label = painter.text(
            label_at,
            Align2::LEFT_BOTTOM,
            range,
            FontId::proportional(11.0),
            color,
        );
        label_at.x = label.right();
    }
}
