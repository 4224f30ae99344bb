//! A level's lines, with where each of their numbers is written.

use std::ops::Range;

use tickreel::prelude::*;

use crate::commands::edit::tree::Splice;

/// Each command, with a name and a default for each three of its numbers.
const COMMANDS: [(&str, &[(&str, f32)]); 6] = [
    (
        "object",
        &[("position", 0.0), ("rotation", 0.0), ("scale", 1.0)],
    ),
    ("box", &[("centre", 0.0), ("half size", 1.0), ("mass", 0.0)]),
    ("spawn", &[("position", 0.0)]),
    ("light", &[("direction", 0.0), ("colour", 1.0)]),
    ("ambient", &[("colour", 0.0)]),
    ("camera", &[("target", 0.0), ("radius, height", 0.0)]),
];
pub(super) const MODELS: [&str; 4] = [".mdl", ".obj", ".gltf", ".glb"];

#[derive(Clone)]
pub(super) struct Line {
    pub(super) command: &'static str,
    pub(super) groups: &'static [(&'static str, f32)],
    pub(super) model: String,
    /// Without its comment and line end.
    pub(super) span: Range<usize>,
    /// With them.
    pub(super) whole: Range<usize>,
    words: Vec<Range<usize>>,
    /// With defaults for those that are left out.
    pub(super) numbers: Vec<f32>,
}

/// The lines that hold a command. The loader has checked them.
pub(super) fn read(text: &str) -> Vec<Line> {
    let place = |part: &str| {
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        start..start + part.len()
    };
    let ends = if text.contains('\n') { '\n' } else { '\r' };
    let lines = text.split_inclusive(ends).filter_map(|whole| {
        let mut quoted = false;
        let comment = whole.find(|next| {
            quoted ^= next == '"';
            next == '#' && !quoted
        });
        let line = whole[..comment.unwrap_or(whole.len())].trim();
        let (word, rest) = line.split_once(char::is_whitespace)?;
        let (command, groups) = COMMANDS
            .into_iter()
            .find(|it| it.0.eq_ignore_ascii_case(word))?;
        let rest = rest.trim_start();
        let (model, rest) = match rest.strip_prefix('"') {
            _ if command != "object" => ("", rest),
            Some(inside) => inside.split_once('"')?,
            None => {
                let is_last = |word: &&str| {
                    MODELS
                        .iter()
                        .any(|end| word.to_ascii_lowercase().ends_with(end))
                };
                let last = rest
                    .split_whitespace()
                    .find(is_last)
                    .or(rest.split_whitespace().next())?;
                rest.split_at(place(last).end - place(rest).start)
            }
        };
        let count = match command {
            "box" => 7,
            "camera" => 5,
            _ => groups.len() * 3,
        };
        let mut written = rest.split_whitespace().map(|it| it.parse().unwrap_or(0.0));
        Some(Line {
            command,
            groups,
            model: model.into(),
            span: place(line),
            whole: place(whole),
            words: rest.split_whitespace().map(place).collect(),
            numbers: (0..count)
                .map(|index| written.next().unwrap_or(groups[index / 3].1))
                .collect(),
        })
    });
    lines.collect()
}

pub(super) fn spell(number: f32) -> String {
    ((f64::from(number) * 1e4).round() / 1e4 + 0.0).to_string()
}

impl Line {
    pub(super) fn has_place(&self) -> bool {
        matches!(self.command, "object" | "box" | "spawn")
    }

    pub(super) fn group(&self, index: usize) -> Vec3 {
        self.numbers
            .get(index * 3..index * 3 + 3)
            .map_or(Vec3::ZERO, Vec3::from_slice)
    }

    /// Its numbers, with one group replaced.
    pub(super) fn with(&self, group: usize, value: Vec3) -> Vec<f32> {
        let mut numbers = self.numbers.clone();
        value.write_to_slice(&mut numbers[group * 3..]);
        numbers
    }

    /// Rewrites the numbers that differ, and adds as many groups as are needed to reach them.
    pub(super) fn set(&self, numbers: &[f32]) -> Vec<Splice> {
        let differs = |&index: &usize| numbers[index] != self.numbers[index];
        let changed = (0..self.words.len().min(numbers.len())).filter(differs);
        let mut splices = Vec::from_iter(
            changed.map(|index| Splice(self.words[index].clone(), Some(spell(numbers[index])))),
        );
        if let Some(last) = (self.words.len()..numbers.len()).rfind(differs) {
            let added = &numbers[self.words.len()..(last / 3 * 3 + 3).min(numbers.len())];
            splices.push(Splice(
                self.span.end..self.span.end,
                Some(added.iter().map(|&it| format!(" {}", spell(it))).collect()),
            ));
        }
        splices
    }
}
