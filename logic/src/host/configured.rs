//! A game's configuration, as its host reads it.

use std::sync::Arc;

use glam::UVec2;
use tickreel_protocol::WindowRequest;

use crate::Config;
use crate::asset::Source;
use crate::resource::Image;

/// The values of a [`Config`], each named after the method that sets it.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(missing_docs, reason = "`Config` documents each")]
pub struct Configured {
    pub title: String,
    pub icon: Option<Image>,
    pub size: UVec2,
    pub fullscreen: bool,
    pub multisampling: bool,
    pub asks_before_closing: bool,
    pub tick_rate: u32,
    pub catch_up: u32,
    pub flight_recorder: usize,
    pub assets: Arc<dyn Source>,
    pub hot_reload: bool,
}

impl Configured {
    /// What a new window is to be asked for.
    pub fn first_requests(&self) -> impl Iterator<Item = WindowRequest> {
        let icon = self.icon.iter().map(|icon| WindowRequest::Icon {
            size: icon.size(),
            pixels: icon.as_rgba().into(),
        });
        icon.chain(
            self.fullscreen
                .then_some(WindowRequest::Fullscreen { on: true }),
        )
    }

    /// Gives `config` a system's own assets, unless the game has chosen others.
    pub fn default_assets(config: &mut Config, source: impl FnOnce() -> Arc<dyn Source>) {
        config.assets.get_or_insert_with(source);
    }
}

#[doc(hidden)]
impl From<&Config> for Configured {
    fn from(config: &Config) -> Self {
        Self {
            title: config.title.clone(),
            icon: config.icon.clone(),
            size: config.size,
            fullscreen: config.fullscreen,
            multisampling: config.multisampling,
            asks_before_closing: config.asks_before_closing,
            tick_rate: config.tick_rate,
            catch_up: config.catch_up,
            flight_recorder: config.flight_bytes,
            assets: config.asset_source(),
            hot_reload: config.hot_reload,
        }
    }
}
