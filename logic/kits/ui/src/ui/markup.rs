//! Reading a scene's XML. Names may be in any letter case.

use std::collections::BTreeSet;

use tickreel_logic::asset::internal::Mention;
use tickreel_logic::asset::{Asset, AssetError, AssetPath, Files};
use tickreel_logic::draw::Color;
use tickreel_logic::kit::{Document, Element, Flaw};
use tickreel_logic::math::{Vec2, vec2};
use tickreel_logic::text::Align;

use super::scene_data::Branch;
use super::widget::{Source, WidgetKind, fraction};
use super::{Heading, Length, Orientation, SceneData, Transition, Widget};

const VERSION: u32 = 1;
const MAX_BYTES: usize = 1 << 20;
const MAX_WIDGETS: usize = 4096;
const KINDS: [(&str, WidgetKind); 11] = [
    ("Layout", WidgetKind::Group),
    ("Panel", WidgetKind::Panel),
    ("Image", WidgetKind::Image),
    ("Skeleton", WidgetKind::Skeleton),
    ("Label", WidgetKind::Label),
    ("Button", WidgetKind::Button),
    ("Toggle", WidgetKind::Toggle),
    ("Slider", WidgetKind::Slider),
    ("Progress", WidgetKind::Progress),
    ("List", WidgetKind::List),
    ("Field", WidgetKind::Field),
];
const PARTS: [&str; 7] = [
    "Position", "Pivot", "Scale", "Size", "MaxSize", "Enter", "Leave",
];
const ATTRIBUTES: &str = "name anchor source text key size align color outline flow gap padding value on maxlength animation persistent backdrop hidden disabled pointeronly";

impl Asset for SceneData {
    fn load(path: &AssetPath, files: &mut Files<'_>) -> Result<Self, AssetError> {
        if files.bytes(path)?.len() > MAX_BYTES {
            return Err(path.error("a scene is at most 1 MiB"));
        }
        let text: String = files.load(path)?;
        if !text.trim_start().starts_with('<') {
            return Err(path.error("a scene starts with <Scene>").at(1, 1));
        }
        let mut document = Document::parse(path, text)?;
        lower_attributes(&mut document.root);
        Reader {
            path,
            widgets: 0,
            names: BTreeSet::new(),
        }
        .scene(&document.root)
        .map_err(|flaw| document.pinpoint(flaw))
    }
}

impl SceneData {
    /// What it will look for once it shows.
    #[doc(hidden)]
    pub fn mentions(&self) -> BTreeSet<Mention<'_>> {
        let mut open: Vec<_> = self.configs.iter().flat_map(|config| &config.1).collect();
        let mut mentions = BTreeSet::new();
        while let Some(Branch { widget, children }) = open.pop() {
            open.extend(children);
            mentions.extend(match (&widget.source, widget.kind) {
                (Source::File(path), WidgetKind::Skeleton) => Some(Mention::Skeleton(path)),
                (Source::File(path), _) => Some(Mention::Image(path)),
                _ => None,
            });
            mentions.extend(widget.translated.then(|| Mention::Message(&widget.caption)));
        }
        mentions
    }
}

fn lower_attributes(element: &mut Element) {
    for (name, _) in &mut element.attributes {
        name.make_ascii_lowercase();
    }
    element.children.iter_mut().for_each(lower_attributes);
}

/// The one of `known` that `word` is, or an error that offers the nearest.
fn recognise<'a>(
    element: &Element,
    what: &str,
    word: &str,
    known: impl IntoIterator<Item = &'a str, IntoIter: Clone>,
) -> Result<&'a str, Flaw> {
    let known = known.into_iter();
    let word = word.trim();
    known
        .clone()
        .find(|name| name.eq_ignore_ascii_case(word))
        .ok_or_else(|| {
            let word = &word[..word.floor_char_boundary(64)];
            match known
                .min_by_key(|name| strsim::osa_distance(&name.to_lowercase(), &word.to_lowercase()))
            {
                Some(nearest) => element.flaw(format_args!(
                    "unknown {what} `{word}`: did you mean `{nearest}`?"
                )),
                None => element.flaw(format_args!("it takes no {what}, but has `{word}`")),
            }
        })
}

fn allow(element: &Element, attributes: &str) -> Result<(), Flaw> {
    element.attributes.iter().try_for_each(|(name, _)| {
        recognise(element, "attribute", name, attributes.split_whitespace()).map(drop)
    })
}

fn choice<T: Copy>(
    element: &Element,
    name: &str,
    options: &[(&str, T)],
) -> Result<Option<T>, Flaw> {
    let Some(word) = element.attribute(name) else {
        return Ok(None);
    };
    let word = recognise(element, name, word, options.iter().map(|option| option.0))?;
    Ok(options
        .iter()
        .find(|option| option.0 == word)
        .map(|option| option.1))
}

fn flag(element: &Element, name: &str) -> Result<bool, Flaw> {
    Ok(choice(
        element,
        name,
        &[("true", true), ("false", false), ("1", true), ("0", false)],
    )?
    .unwrap_or(false))
}

fn measure(element: &Element, name: &str) -> Result<Option<f32>, Flaw> {
    match element.get::<f32>(name)? {
        Some(number) if number.is_nan() || number.abs() > 1e6 => {
            Err(element.flaw(format_args!("`{name}` must be within a million of 0")))
        }
        number => Ok(number),
    }
}

fn color(element: &Element, name: &str) -> Result<Option<Color>, Flaw> {
    let Some(text) = element.attribute(name) else {
        return Ok(None);
    };
    let digits = text.trim().trim_start_matches('#');
    match (u32::from_str_radix(digits, 16), digits.len()) {
        (Ok(rgb), 6) => Ok(Some(Color::hex(rgb))),
        (Ok(rgba), 8) => Ok(Some(Color {
            a: rgba as u8,
            ..Color::hex(rgba >> 8)
        })),
        _ => Err(element.flaw(format_args!(
            "`{text}` is not a colour such as #ffc857 or #ffc85780"
        ))),
    }
}

fn pair(element: &Element, [x, y]: [&str; 2], default: f32) -> Result<Vec2, Flaw> {
    allow(element, &format!("{x} {y}"))?;
    Ok(vec2(
        measure(element, x)?.unwrap_or(default),
        measure(element, y)?.unwrap_or(default),
    ))
}

fn lengths(element: &Element, [x, y]: [&str; 2]) -> Result<[Length; 2], Flaw> {
    allow(element, &format!("{x} {y}"))?;
    Ok([
        element.get(x)?.unwrap_or_default(),
        element.get(y)?.unwrap_or_default(),
    ])
}

fn transition(element: &Element) -> Result<Transition, Flaw> {
    allow(element, "duration delay")?;
    let mut transition = Transition::new(measure(element, "duration")?.unwrap_or(0.3))
        .delay(measure(element, "delay")?.unwrap_or(0.0));
    for effect in &element.children {
        if recognise(effect, "element", &effect.name, ["Slide", "Fade"])? == "Fade" {
            allow(effect, "")?;
            transition.fade = true;
        } else {
            allow(effect, "direction")?;
            let headings = [
                ("up", Heading::Up),
                ("down", Heading::Down),
                ("left", Heading::Left),
                ("right", Heading::Right),
            ];
            transition.slide = Some(
                choice(effect, "direction", &headings)?
                    .ok_or_else(|| effect.flaw("`direction` is missing"))?,
            );
        }
    }
    Ok(transition)
}

struct Reader<'a> {
    path: &'a AssetPath,
    widgets: usize,
    /// Each name, and whether it is taken in portrait or in landscape.
    names: BTreeSet<(String, bool)>,
}

impl Reader<'_> {
    fn scene(&mut self, root: &Element) -> Result<SceneData, Flaw> {
        recognise(root, "element", &root.name, ["Scene"])?;
        if let Some(version) = root
            .get::<u32>("version")?
            .filter(|&version| version != VERSION)
        {
            return Err(root.flaw(format_args!(
                "this is version {version}, and Tickreel reads version {VERSION}"
            )));
        }
        let mut configs = Vec::new();
        for config in &root.children {
            recognise(config, "element", &config.name, ["Config"])?;
            allow(config, "orientation")?;
            let orientation = choice(
                config,
                "orientation",
                &[
                    ("Landscape", Orientation::Landscape),
                    ("Portrait", Orientation::Portrait),
                ],
            )?;
            let branches = config
                .children
                .iter()
                .map(|child| self.branch(child, orientation));
            configs.push((orientation, branches.collect::<Result<_, _>>()?));
        }
        Ok(SceneData { configs })
    }

    fn branch(
        &mut self,
        element: &Element,
        orientation: Option<Orientation>,
    ) -> Result<Branch, Flaw> {
        let mut branch = Branch {
            widget: self.widget(element)?,
            children: Vec::new(),
        };
        let Branch { widget, children } = &mut branch;
        for (turn, portrait) in [
            (Orientation::Landscape, false),
            (Orientation::Portrait, true),
        ] {
            if !widget.name.is_empty()
                && orientation.is_none_or(|it| it == turn)
                && !self.names.insert((widget.name.clone(), portrait))
            {
                return Err(element.flaw("another widget has this name"));
            }
        }
        for child in &element.children {
            match recognise(
                child,
                "element",
                &child.name,
                KINDS.iter().map(|kind| kind.0).chain(PARTS),
            )? {
                "Position" => widget.place.position = lengths(child, ["x", "y"])?,
                "Size" => widget.place.size = lengths(child, ["width", "height"])?,
                "MaxSize" => {
                    widget.place.max_size = pair(child, ["width", "height"], f32::INFINITY)?.abs()
                }
                "Pivot" => widget.place.pivot = Some(pair(child, ["x", "y"], 0.5)?),
                "Scale" => widget.place.scale = pair(child, ["x", "y"], 1.0)?.abs(),
                "Enter" => widget.enter = Some(transition(child)?),
                "Leave" => widget.leave = Some(transition(child)?),
                _ => children.push(self.branch(child, orientation)?),
            }
        }
        Ok(branch)
    }

    fn widget(&mut self, element: &Element) -> Result<Widget, Flaw> {
        let name = recognise(
            element,
            "element",
            &element.name,
            KINDS.iter().map(|kind| kind.0),
        )?;
        let kind = KINDS
            .iter()
            .find(|kind| kind.0 == name)
            .map_or(WidgetKind::Group, |kind| kind.1);
        allow(element, ATTRIBUTES)?;
        self.widgets += 1;
        if self.widgets > MAX_WIDGETS {
            return Err(element.flaw(format_args!("a scene has at most {MAX_WIDGETS} widgets")));
        }
        let source = match element.attribute("source") {
            Some(file) => Source::File(
                self.path
                    .sibling(file)
                    .map_err(|error| element.flaw(error))?
                    .to_string(),
            ),
            None if matches!(kind, WidgetKind::Image | WidgetKind::Skeleton) => {
                return Err(element.flaw("`source` is missing"));
            }
            None => Source::None,
        };
        let key = element.attribute("key");
        let mut widget = Widget {
            name: element.attribute("name").unwrap_or_default().into(),
            flow: choice(
                element,
                "flow",
                &[("free", None), ("row", Some(0)), ("column", Some(1))],
            )?
            .unwrap_or((kind == WidgetKind::Panel).then_some(1)),
            gap: measure(element, "gap")?,
            padding: measure(element, "padding")?,
            translated: key.is_some(),
            text_size: measure(element, "size")?,
            align: choice(
                element,
                "align",
                &[
                    ("start", Align::Start),
                    ("center", Align::Center),
                    ("end", Align::End),
                ],
            )?,
            color: color(element, "color")?,
            source,
            animation: element.get("animation")?,
            value: fraction(measure(element, "value")?.unwrap_or(flag(element, "on")?.into())),
            hidden: flag(element, "hidden")?,
            disabled: flag(element, "disabled")?,
            pointer_only: flag(element, "pointeronly")?,
            backdrop: flag(element, "backdrop")?,
            persistent: flag(element, "persistent")?,
            ..Widget::new(
                kind,
                key.or(element.attribute("text"))
                    .unwrap_or(element.text.trim()),
            )
        };
        widget.outline = color(element, "outline")?
            .map(|color| (widget.text_size.unwrap_or(20.0) / 14.0, color));
        widget.place.anchor = element.get("anchor")?.unwrap_or(widget.place.anchor);
        if widget.persistent && widget.name.is_empty() {
            return Err(element.flaw("a persistent widget needs a `name`"));
        }
        Ok(match element.get("maxlength")? {
            Some(length) => widget.max_length(length),
            None => widget,
        })
    }
}
