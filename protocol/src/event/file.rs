//! Files as a game saw them, so that resimulating needs no asset folder.

use crate::wire::Blob;

crate::wire! {
    /// The outcome of reading a file.
    #[derive(Clone, Debug, PartialEq)]
    pub enum FileContents {
        /// It was read.
        Bytes {
            /// All of it.
            bytes: Blob,
        },
        /// It was not.
        Failed {
            /// Why, for a person to read.
            reason: String,
        },
    }

    /// One attempt to read an asset.
    #[derive(Clone, Debug, PartialEq)]
    pub struct FileRead {
        /// The path inside the asset folder, with forward slashes.
        pub path: String,
        /// What came of it.
        pub contents: FileContents,
    }
}
