//! What a scene file holds.

use tickreel_logic::kit::Followed;

use super::{Orientation, Widget, WidgetId};

/// A scene file, read and checked.
#[derive(Clone)]
pub struct SceneData {
    pub(super) configs: Vec<(Option<Orientation>, Vec<Branch>)>,
}

tickreel_logic::brief_debug!(SceneData, |it| configs: it.configs.len());

#[derive(Clone, Debug)]
pub(super) struct Branch {
    pub(super) widget: Widget,
    pub(super) children: Vec<Branch>,
}

pub(super) struct LoadedScene {
    pub(super) page: WidgetId,
    pub(super) file: Followed,
    pub(super) data: SceneData,
    pub(super) built_for: Orientation,
}

impl SceneData {
    /// The name of each widget of every `Config`, in order; empty for those that have none.
    pub fn names(&self) -> Vec<&str> {
        self.widgets()
            .into_iter()
            .map(|widget| widget.name.as_str())
            .collect()
    }

    pub(super) fn widgets(&self) -> Vec<&Widget> {
        let mut open: Vec<_> = self
            .configs
            .iter()
            .flat_map(|(_, branches)| branches)
            .rev()
            .collect();
        std::iter::from_fn(|| {
            let branch = open.pop()?;
            open.extend(branch.children.iter().rev());
            Some(&branch.widget)
        })
        .collect()
    }

    /// Every `Config` for this orientation or for any; failing that, all that there are.
    pub(super) fn branches(&self, orientation: Orientation) -> impl Iterator<Item = &Branch> {
        let suited = self.configs.iter().any(|(it, _)| *it == Some(orientation));
        self.configs
            .iter()
            .filter(move |(it, _)| !suited || it.is_none_or(|it| it == orientation))
            .flat_map(|(_, branches)| branches)
    }
}
