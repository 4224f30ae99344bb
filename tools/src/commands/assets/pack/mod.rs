//! `tickreel assets pack`.

mod flac;
mod layout;
mod pictures;

use std::collections::BTreeMap;
use std::io::{Write, stdout};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use indicatif::{HumanBytes, ProgressIterator};
use tickreel::asset::internal::{Atlases, PackWriter};
use tickreel::asset::{AssetError, AssetPath, Blob};

use self::pictures::{Pictures, Shrunk};
use super::project::{Project, beside};
use super::{count, progress_bar};
use crate::files::write_file;

/// Put an asset folder into one compressed file, with atlases, smaller scales and WAV as FLAC
#[derive(clap::Args)]
pub(crate) struct Pack {
    #[command(flatten)]
    project: Project,
    /// The file to write [default: `assets.pack` beside the asset folder]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Leave out these steps
    #[arg(long, value_name = "STEP", value_delimiter = ',')]
    skip: Vec<Step>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Step {
    /// Letting small images share textures
    Atlases,
    /// Making the smaller scales of `@2x` and `@3x` images
    Scales,
    /// Storing WAV files as FLAC, with the same samples
    Sound,
}

/// Where a file of the pack comes from.
enum Origin {
    Folder,
    Shrunk(Shrunk),
    Atlases(String),
}

impl Pack {
    pub(super) fn run(self) -> Result<()> {
        Ok(writeln!(stdout(), "{}", self.write()?)?)
    }

    /// Returns what to tell the user.
    fn write(self) -> Result<String> {
        let inventory = Arc::new(self.project.inventory()?);
        let root = &inventory.root;
        let does = |step| !self.skip.contains(&step);
        let output = self.output.unwrap_or_else(|| beside(root, "assets.pack"));
        keep_outside(root, &output)?;
        if let Some(stray) = inventory.strays.first() {
            return Err(inventory.explain(stray));
        }
        ensure!(
            !inventory.files.is_empty(),
            "{}: there are no files to pack",
            root.display()
        );

        let mut pictures = Pictures::of(&inventory).map_err(|error| inventory.explain(&error))?;
        let files = inventory.files.iter().cloned();
        let mut plan: BTreeMap<_, _> = files.map(|file| (file, Origin::Folder)).collect();
        if does(Step::Scales) {
            let shrunk = pictures.add_scales(&inventory).into_iter();
            plan.extend(shrunk.map(|(file, shrunk)| (file, Origin::Shrunk(shrunk))));
        }
        let scales = plan.len() - inventory.files.len();
        let atlases = Some(pictures.atlases())
            .filter(|_| does(Step::Atlases))
            .unwrap_or_default();
        if !atlases.0.is_empty() {
            let json = Origin::Atlases(atlases.to_json());
            plan.insert(AssetPath::new(Atlases::PATH)?, json);
        }

        let mut loose = 0;
        let mut sounds = 0;
        let mut contents = |path: &AssetPath, origin: &Origin| match origin {
            Origin::Atlases(json) => Ok(json.as_bytes().into()),
            Origin::Shrunk(shrunk) => shrunk.encode(&inventory),
            Origin::Folder => {
                let bytes: Blob = inventory.load(path)?;
                let flac = does(Step::Sound).then(|| as_flac(path, &bytes));
                let flac = flac.transpose()?.flatten();
                loose += bytes.len() as u64;
                sounds += usize::from(flac.is_some());
                Ok(flac.unwrap_or(bytes))
            }
        };
        let packed = write_file(&output, |out| {
            let mut writer = PackWriter::new(out)?;
            for (path, origin) in plan.iter().progress_with(progress_bar(plan.len())) {
                let bytes = contents(path, origin).map_err(|error| inventory.explain(&error))?;
                writer.add(path, &bytes)?;
            }
            Ok(writer.finish()?)
        })?;

        super::check::warn_of_missing(self.project.inventory()?);
        let shared = atlases.0.iter().map(|page| page.images.len()).sum();
        Ok(format!(
            "Wrote {}: {} of {} in {}, with {} on {}, {} and {} as FLAC",
            output.display(),
            count(inventory.files.len(), "file"),
            HumanBytes(loose),
            HumanBytes(packed),
            count(shared, "image"),
            count(atlases.0.len(), "atlas page"),
            count(scales, "smaller scale"),
            count(sounds, "sound"),
        ))
    }
}

/// The pack of an asset folder, with every step taken.
pub(crate) fn pack_of(folder: &Path) -> Result<Vec<u8>> {
    let scratch = tempfile::tempdir()?;
    let output = scratch.path().join("assets.pack");
    let pack = Pack {
        project: Project::at(folder),
        output: Some(output.clone()),
        skip: Vec::new(),
    };
    pack.write()?;
    Ok(std::fs::read(output)?)
}

fn as_flac(path: &AssetPath, file: &[u8]) -> Result<Option<Blob>, AssetError> {
    if !path.has_extension("wav") {
        return Ok(None);
    }
    let flac = flac::convert(file).map_err(|error| path.error(error))?;
    Ok(flac.map(Blob::from))
}

/// A pack among the assets could overwrite one, and would be packed the next time.
fn keep_outside(assets: &Path, output: &Path) -> Result<()> {
    let assets = assets.canonicalize()?;
    let absolute = std::path::absolute(output)?;
    let real = absolute.ancestors().find_map(|it| it.canonicalize().ok());
    ensure!(
        !real.is_some_and(|real| real.starts_with(assets)),
        "{}: the pack must go outside the asset folder",
        output.display()
    );
    Ok(())
}
