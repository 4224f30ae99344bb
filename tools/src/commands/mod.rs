//! The subcommands, a file or folder each.

mod assets;
mod bake;
mod check;
mod completions;
mod cut;
#[cfg(feature = "inspect")]
mod dev;
mod diff;
mod dump;
#[cfg(feature = "inspect")]
mod edit;
mod explore;
mod export;
mod icons;
mod info;
#[cfg(feature = "inspect")]
mod inspect;
mod model;
mod new;
mod pack;
mod replay;
mod resume;
mod serve;
mod shrink;
mod state;
mod track;
mod verify;
mod view;
mod web;
mod when;

use std::process::ExitCode;

use crate::kinds::View;
pub(crate) use replay::Replay;

/// How a subcommand that could do its work came out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Verdict {
    Pass,
    /// It found a difference, or a check failed.
    Fail,
}

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    New(new::New),
    #[cfg(feature = "inspect")]
    Dev(dev::Dev),
    Replay(replay::Replay),
    Resume(resume::Resume),
    Info(info::Info),
    View(View),
    #[cfg(feature = "inspect")]
    Inspect(inspect::Inspect),
    #[cfg(feature = "inspect")]
    Edit(edit::Edit),
    Serve(serve::Serve),
    Dump(dump::Dump),
    Pack(pack::Pack),
    Diff(diff::Diff),
    Cut(cut::Cut),
    Shrink(shrink::Shrink),
    State(state::ShowState),
    When(when::When),
    Verify(verify::Verify),
    Explore(explore::Explore),
    Check(check::Check),
    Export(export::Export),
    Web(web::Web),
    Model(model::Model),
    Track(track::Track),
    Bake(bake::Bake),
    #[command(subcommand)]
    Assets(assets::Assets),
    Icons(icons::Icons),
    Completions(completions::Completions),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        let pass = |()| Verdict::Pass;
        let verdict = match self {
            Self::New(new) => new.run().map(pass),
            Self::Replay(replay) => Ok(replay.run().map(pass)?),
            #[cfg(feature = "inspect")]
            Self::Dev(dev) => return dev.run(),
            Self::Resume(resume) => return resume.run(),
            Self::Info(info) => info.run().map(pass),
            Self::View(view) => return view.run(),
            #[cfg(feature = "inspect")]
            Self::Inspect(inspect) => return inspect.run(),
            #[cfg(feature = "inspect")]
            Self::Edit(edit) => return edit.run(),
            Self::Serve(serve) => serve.run().map(pass),
            Self::Dump(dump) => dump.run().map(pass),
            Self::Pack(pack) => pack.run().map(pass),
            Self::Diff(diff) => diff.run(),
            Self::Cut(cut) => cut.run().map(pass),
            Self::Shrink(shrink) => shrink.run().map(pass),
            Self::State(state) => state.run().map(pass),
            Self::When(when) => when.run(),
            Self::Verify(verify) => verify.run(),
            Self::Explore(explore) => explore.run(),
            Self::Check(check) => check.run(),
            Self::Web(web) => web.run().map(pass),
            Self::Model(model) => model.run().map(pass),
            Self::Track(track) => track.run().map(pass),
            Self::Bake(bake) => bake.run().map(pass),
            Self::Assets(assets) => assets.run(),
            Self::Icons(icons) => icons.run().map(pass),
            Self::Completions(completions) => completions.run().map(pass),
            Self::Export(export) => export.run().map(pass),
        };
        Ok(ExitCode::from(u8::from(verdict? == Verdict::Fail)))
    }
}
