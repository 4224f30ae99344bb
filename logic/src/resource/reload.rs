//! Resources that follow their files.

use tickreel_protocol::event::FileRead;

use super::{Image, Resources, Shader, Texture};
use crate::asset::{AssetPath, Files};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Reload {
    Texture(Texture),
    Shader(Shader),
}

/// Which resources came from which files.
#[derive(Debug, Default)]
pub(crate) struct Watched(Vec<(AssetPath, Reload)>);

impl Watched {
    pub(crate) fn add(&mut self, resources: &Resources, path: AssetPath, reload: Reload) {
        if self.0.len() == self.0.capacity() {
            self.forget_dead(resources);
        }
        self.0.push((path, reload));
    }

    /// A file that no longer decodes, as one being saved may not, leaves its resource as it was.
    pub(crate) fn apply(&mut self, resources: &mut Resources, file: &FileRead) {
        self.forget_dead(resources);
        for (path, reload) in self.0.iter().filter(|(path, _)| path.as_str() == file.path) {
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
        self.0.retain(|(_, reload)| match *reload {
            Reload::Texture(texture) => resources.is_alive(texture),
            Reload::Shader(shader) => resources.is_alive(shader),
        });
    }
}
