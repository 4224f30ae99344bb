//! Resources that follow their files.

use std::collections::BTreeMap;

use tickreel_protocol::event::FileRead;

use super::{Asset, AssetError, AssetPath, Files};
use crate::resource::{Image, Resources, Shader, Texture};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Reload {
    Texture(Texture),
    Shader(Shader),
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
            let replaced = match *reload {
                Reload::Texture(texture) => files
                    .load::<Image>(path)
                    .map(|image| resources.replace_texture(texture, &image)),
                Reload::Shader(shader) => files
                    .load::<String>(path)
                    .map(|source| resources.replace_shader(shader, &source)),
            };
            match replaced.and_then(|replaced| replaced.map_err(|error| path.error(error))) {
                Ok(()) => log::info!("reloaded {path}"),
                Err(error) => log::warn!("not reloaded: {error}"),
            }
        }
    }

    fn forget_dead(&mut self, resources: &Resources) {
        self.resources.retain(|(_, reload)| match *reload {
            Reload::Texture(texture) => resources.is_alive(texture),
            Reload::Shader(shader) => resources.is_alive(shader),
        });
    }
}
