//! Where a game's assets are when it does not say.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Once};

use super::{AssetPath, Folder, Pack, Source};

/// The first `assets` folder or `assets.pack` that this program can find.
pub(crate) fn default_source() -> Arc<dyn Source> {
    let program = std::env::current_exe().ok();
    let package = std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
    search(program.as_deref(), package)
}

fn search(program: Option<&Path>, package: Option<PathBuf>) -> Arc<dyn Source> {
    let beside = program.and_then(Path::parent);
    let bundle = beside
        .filter(|folder| folder.ends_with("Contents/MacOS"))
        .map(|folder| folder.with_file_name("Resources"));
    let places = [beside.map(Path::to_owned), bundle, package, Some("".into())];
    for place in places.into_iter().flatten() {
        let folder = place.join("assets");
        let pack = place.join("assets.pack");
        // The folder comes first, so that an old pack never hides an edit.
        if folder.is_dir() {
            return Arc::new(Folder::new(folder));
        } else if pack.is_file() {
            return Arc::new(Pack::open(pack));
        }
    }
    Arc::new(NoAssets(Once::new()))
}

/// Stands in where there are no assets, which matters only to a game that reads one.
#[derive(Debug)]
struct NoAssets(Once);

impl Source for NoAssets {
    fn read(&self, _: &AssetPath) -> io::Result<Vec<u8>> {
        self.0.call_once(|| {
            log::warn!(
                "there is no `assets` folder or `assets.pack` beside the program or in the working directory"
            );
        });
        Err(io::ErrorKind::NotFound.into())
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::asset::pack::PackWriter;

    #[test]
    fn the_nearest_place_wins_and_there_a_folder_before_a_pack() {
        let top = tempfile::tempdir().unwrap();
        let name = AssetPath::new("a").unwrap();
        let program = top.path().join("Contents/MacOS/game");
        let error = search(Some(&program), None).read(&name).unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::NotFound);
        for place in ["package", "Contents/Resources", "Contents/MacOS"] {
            let found = || {
                let source = search(Some(&program), Some(top.path().join("package")));
                String::from_utf8(source.read(&name).unwrap()).unwrap()
            };
            let folder = top.path().join(place);
            fs::create_dir_all(&folder).unwrap();
            let pack = fs::File::create(folder.join("assets.pack")).unwrap();
            let mut pack = PackWriter::new(pack).unwrap();
            pack.add(&name, place.as_bytes()).unwrap();
            pack.finish().unwrap();
            assert_eq!(found(), place);
            fs::create_dir(folder.join("assets")).unwrap();
            fs::write(folder.join("assets/a"), "loose").unwrap();
            assert_eq!(found(), "loose");
        }
    }
}
