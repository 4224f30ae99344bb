//! Resources that follow their files.

use std::collections::BTreeMap;

use tickreel_protocol::event::FileRead;
use tickreel_protocol::{Handle, Id};

use super::{Asset, AssetError, AssetPath, Files};
use crate::resource::{Image, Resources, Shader, Texture};

type Replace = fn(&mut Resources, Id, &AssetPath, &mut Files<'_>) -> Result<(), AssetError>;

/// A resource and how to read it again. That is a function, so that a game links only the decoders that it uses.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reload {
    id: Id,
    replace: Replace,
}

impl Reload {
    pub(crate) fn texture(texture: Texture) -> Self {
        let replace: Replace = |resources, id, path, files| {
            let image = files.load::<Image>(path)?;
            let replaced = resources.replace_texture(Texture::from_id(id), &image);
            replaced.map_err(|error| path.error(error))
        };
        Self {
            id: texture.id(),
            replace,
        }
    }

    pub(crate) fn shader(shader: Shader) -> Self {
        let replace: Replace = |resources, id, path, files| {
            let source = files.load::<String>(path)?;
            let replaced = resources.replace_shader(Shader::from_id(id), &source);
            replaced.map_err(|error| path.error(error))
        };
        Self {
            id: shader.id(),
            replace,
        }
    }
}

/// Which resources came from which files.
#[derive(Debug, Default)]
pub(crate) struct Watched {
    resources: Vec<(AssetPath, Reload)>,
    /// Files whose readers reload for themselves: how often each has changed, and its latest contents.
    followed: BTreeMap<AssetPath, (u32, Option<FileRead>)>,
}

impl Watched {
    pub(crate) fn add(&mut self, resources: &Resources, path: AssetPath, reload: Reload) {
        if self.resources.len() == self.resources.capacity() {
            self.forget_dead(resources);
        }
        self.resources.push((path, reload));
    }

    /// Starts keeping a file's changes, and returns its revision.
    pub(crate) fn follow(&mut self, path: &AssetPath) -> u32 {
        self.followed.entry(path.clone()).or_default().0
    }

    /// A followed file, if it has changed since `revision`, which is brought up to date.
    pub(crate) fn revised<T: Asset>(
        &self,
        path: &AssetPath,
        revision: &mut u32,
    ) -> Option<Result<T, AssetError>> {
        let (latest, file) = self.followed.get(path)?;
        let file = file
            .as_ref()
            .filter(|_| std::mem::replace(revision, *latest) != *latest)?;
        Some(Files::resume(None, vec![file.clone()]).load(path))
    }

    /// A file that no longer decodes, as one being saved may not, leaves its resource as it was.
    pub(crate) fn apply(&mut self, resources: &mut Resources, file: &FileRead) {
        self.forget_dead(resources);
        for (_, kept) in self
            .followed
            .iter_mut()
            .filter(|(path, _)| path.as_str() == file.path)
        {
            *kept = (kept.0.wrapping_add(1), Some(file.clone()));
        }
        for (path, reload) in self
            .resources
            .iter()
            .filter(|(path, _)| path.as_str() == file.path)
        {
            let mut files = Files::resume(None, vec![file.clone()]);
            match (reload.replace)(resources, reload.id, path, &mut files) {
                Ok(()) => log::info!("reloaded {path}"),
                Err(error) => log::warn!("not reloaded: {error}"),
            }
        }
    }

    fn forget_dead(&mut self, resources: &Resources) {
        self.resources
            .retain(|(_, reload)| resources.ledger.entry(reload.id).is_some());
    }
}
