//! A game that makes one HTTP request, or saves without end, and prints what happens.

use std::time::Duration;

use tickreel::asset::Blob;
use tickreel::http::{Fetch, Request};
use tickreel::prelude::*;
use tickreel::storage::{Save, Stored};

#[derive(Clone, clap::Args)]
pub(crate) struct Errand {
    url: String,
    #[arg(long)]
    post: bool,
    #[arg(long)]
    private: bool,
    #[arg(long)]
    download: Option<String>,
    #[arg(long)]
    roots: Option<String>,
    /// Cancel once some of the reply has come
    #[arg(long)]
    cancel: bool,
    /// Time out reads after half a second, and tries after one and a half
    #[arg(long)]
    hasty: bool,
    /// Ask for these bytes only
    #[arg(long)]
    range: Option<String>,
}

pub(crate) struct Fetcher {
    errand: Errand,
    fetch: Fetch,
    typed: String,
}

impl Fetcher {
    pub(crate) fn start(cx: &mut Context, errand: Errand) -> Result<Self> {
        cx.http().policy_mut().roots = errand
            .roots
            .as_ref()
            .map(|path| cx.read(path))
            .transpose()?;
        cx.http().policy_mut().pause = Duration::from_millis(100);
        if errand.hasty {
            cx.http().policy_mut().read_timeout = Duration::from_millis(500);
            cx.http().policy_mut().try_timeout = Duration::from_millis(1500);
        }
        let mut request = if errand.post {
            Request::post_json(&errand.url, &"payload")
        } else {
            Request::get(&errand.url)
        };
        request = errand
            .download
            .iter()
            .fold(request.header("X-Api-Key", "hunter2"), |request, name| {
                request.download(name)
            });
        if let Some(range) = &errand.range {
            request = request.header("Range", range);
        }
        cx.set_private_text(errand.private);
        Ok(Self {
            fetch: cx.http().send(if errand.private {
                request.private()
            } else {
                request
            }),
            errand,
            typed: String::new(),
        })
    }
}

impl Game for Fetcher {
    fn new(_: &mut Context) -> Result<Self> {
        Err("it needs an errand".into())
    }

    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        self.typed += cx.input().text();
        if self.errand.cancel && self.fetch.progress().received > 0 {
            print!(
                "{} of {:?} ",
                self.fetch.progress().received,
                self.fetch.progress().total
            );
            cx.http().cancel(&self.fetch);
        }
        match self.fetch.take() {
            Some(Ok(reply)) => println!(
                "{} after {}: {}{}",
                reply.status(),
                reply.tries(),
                reply.text(),
                self.typed
            ),
            Some(Err(error)) => println!("{:?}: {error}{}", error.fault, self.typed),
            None => return Ok(()),
        }
        cx.quit();
        Ok(())
    }

    fn draw(&self, _: &mut Frame) {}
}

/// Prints its save's version if it is whole, then saves higher ones, each 256 KiB of its low byte.
pub(crate) struct Saver {
    loading: Stored<Option<Save<Blob>>>,
    version: Option<u32>,
}

impl Game for Saver {
    fn new(cx: &mut Context) -> Result<Self> {
        Ok(Self {
            loading: cx.storage().load_bytes("slot"),
            version: None,
        })
    }

    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        let contents = |version: u32| vec![version as u8; 256 << 10];
        if let Some(version) = &mut self.version {
            *version += 1;
            cx.storage()
                .save_bytes("slot", *version, contents(*version));
        } else if let Some(save) = self.loading.take().transpose()? {
            let whole = save
                .as_ref()
                .is_none_or(|save| *save.contents == contents(save.version) && !save.recovered);
            let version = *self.version.insert(save.map_or(0, |save| save.version));
            println!(
                "{version} {}",
                if whole { "loaded whole" } else { "loaded torn" }
            );
        }
        Ok(())
    }

    fn draw(&self, _: &mut Frame) {}
}
