//! Writes each Rust example of the manual to a file, such as `page_sound_2.rs`, for the suite to run.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=../docs");
    println!("cargo::rerun-if-changed=../README.md");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    write_examples(Path::new("../README.md"), &out)?;
    for entry in fs::read_dir("../docs")? {
        let path = entry?.path();
        if path.extension().is_some_and(|it| it == "md") {
            write_examples(&path, &out)?;
        }
    }
    Ok(())
}

fn write_examples(page: &Path, out: &Path) -> io::Result<()> {
    let stem = page.file_stem().unwrap_or_default().to_string_lossy();
    let stem = stem.to_lowercase().replace('-', "_");
    let text = fs::read_to_string(page)?;
    for (index, block) in text.split("\n```rust").skip(1).enumerate() {
        let lines = block.lines().skip(1).take_while(|line| *line != "```");
        let code = lines.collect::<Vec<_>>().join("\n");
        fs::write(out.join(format!("page_{stem}_{}.rs", index + 1)), code)?;
    }
    Ok(())
}
