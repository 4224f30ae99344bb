//! Loading a level with its models, at once or in the background.

use std::collections::BTreeMap;

use tickreel_logic::Context;
use tickreel_logic::asset::{AssetError, AssetPath, Load};
use tickreel_logic::math::Transform;

use super::{LevelData, Object};
use crate::model::{Model, ModelData, Models};
use crate::scene::{Graph, Look, NodeId};

/// A level whose models are ready to draw.
///
/// ```
/// # use tickreel_kit3d::{level::*, model::*, scene::*};
/// # let config = tickreel_logic::Config::new().assets(tickreel_logic::asset::Folder::new("../../../demos/assets/village"));
/// # let cx = &mut tickreel_logic::kit::test_context(&config, Default::default());
/// let level = Level::read(cx, &mut Models::new(), "village.lvl")?;
/// let mut graph = Graph::new();
/// level.add_to(&mut graph);
/// assert!(graph.len() > level.objects().count());
/// # Ok::<(), tickreel_logic::Error>(())
/// ```
#[derive(Clone)]
pub struct Level {
    data: LevelData,
    /// One for each object.
    models: Vec<Model>,
}

tickreel_logic::brief_debug!(Level, |it| data: it.data);

/// A level on its way. It makes no resource until every file has arrived, so it can be dropped at any time.
pub struct LevelLoad {
    path: String,
    file: Load<LevelData>,
    data: Option<LevelData>,
    awaited: BTreeMap<AssetPath, Arrival>,
}

tickreel_logic::brief_debug!(LevelLoad, |it| path: it.path, awaited: it.awaited.len());

#[derive(Debug)]
enum Arrival {
    /// Held, so that the cache keeps it meanwhile.
    Cached {
        _model: Model,
    },
    Loading(Load<ModelData>),
}

impl Level {
    /// Loads a level and waits for it. A failure leaves nothing behind.
    pub fn read(cx: &mut Context, models: &mut Models, path: &str) -> Result<Self, AssetError> {
        let data = cx.read(path)?;
        Self::assemble(cx, models, path, data, |cx, model| cx.read(model.as_str()))
    }

    /// Starts loading a level on workers.
    pub fn load(cx: &mut Context, path: &str) -> LevelLoad {
        LevelLoad {
            path: path.into(),
            file: cx.load(path),
            data: None,
            awaited: BTreeMap::new(),
        }
    }

    /// What its file says.
    pub fn data(&self) -> &LevelData {
        &self.data
    }

    /// Each object's model and place.
    pub fn objects(&self) -> impl Iterator<Item = (&Model, Transform)> {
        self.models
            .iter()
            .zip(self.data.objects.iter().map(|object| object.transform))
    }

    /// Adds the objects to `graph`, under one node whose removal takes them all away.
    pub fn add_to(&self, graph: &mut Graph) -> NodeId {
        let root = graph.add(Look::Nothing, Transform::IDENTITY);
        for (model, place) in self.objects() {
            graph.add_child(root, model.clone(), place);
        }
        root
    }

    fn assemble(
        cx: &mut Context,
        cache: &mut Models,
        path: &str,
        data: LevelData,
        mut fetch: impl FnMut(&mut Context, &AssetPath) -> Result<ModelData, AssetError>,
    ) -> Result<Self, AssetError> {
        let mut added = Vec::new();
        let model = |Object { model, line, .. }: &Object| {
            let found = cache.get(model.as_str()).map_or_else(
                || {
                    added.push(model.clone());
                    fetch(cx, model).and_then(|data| cache.insert(cx, model.as_str(), data))
                },
                Ok,
            );
            found.map_err(|error| AssetError::new(path, error).at_line(*line))
        };
        let models: Result<_, _> = data.objects.iter().map(model).collect();
        let models = models.inspect_err(|_| cache.free_where(cx, |model| added.contains(model)))?;
        Ok(Self { data, models })
    }
}

impl LevelLoad {
    /// The share of its files that have arrived, from 0 to 1.
    pub fn progress(&self) -> f32 {
        let arrived = self
            .awaited
            .values()
            .filter(|arrival| arrival.is_ready())
            .count()
            + 1;
        if self.data.is_none() && self.awaited.is_empty() {
            0.0
        } else {
            arrived as f32 / (self.awaited.len() + 1) as f32
        }
    }

    /// Call it in each tick. It gives the level or the error once, and a failure leaves nothing behind.
    pub fn poll(
        &mut self,
        cx: &mut Context,
        models: &mut Models,
    ) -> Option<Result<Level, AssetError>> {
        if let Some(file) = self.file.take() {
            let data = match file {
                Ok(data) => self.data.insert(data),
                Err(error) => return Some(Err(error)),
            };
            for Object { model, .. } in &data.objects {
                let start = || {
                    models.get(model.as_str()).map_or_else(
                        || Arrival::Loading(cx.load(model.as_str())),
                        |_model| Arrival::Cached { _model },
                    )
                };
                self.awaited.entry(model.clone()).or_insert_with(start);
            }
        }
        let data = self
            .data
            .take_if(|_| self.awaited.values().all(Arrival::is_ready))?;
        let mut arrived = std::mem::take(&mut self.awaited);
        Some(Level::assemble(
            cx,
            models,
            &self.path,
            data,
            |cx, model| {
                let loaded = match arrived.get_mut(model) {
                    Some(Arrival::Loading(load)) => load.take(),
                    _ => None,
                };
                // It can be missing only if this is not the cache that the first call was given.
                loaded.unwrap_or_else(|| cx.read(model.as_str()))
            },
        ))
    }
}

impl Arrival {
    fn is_ready(&self) -> bool {
        match self {
            Self::Cached { .. } => true,
            Self::Loading(load) => load.is_ready(),
        }
    }
}
