//! Following a frame's labels, to say which group a command is in.

use tickreel::internal::protocol::frame::Command;

/// The path is cut off here, so that no frame can make its commands costly to name.
const MAX_PATH: usize = 160;

#[derive(Default)]
pub(crate) struct Groups {
    path: String,
    /// The length of `path` outside each open group.
    outside: Vec<usize>,
}

impl Groups {
    /// Takes account of the next command.
    pub(crate) fn follow(&mut self, command: &Command<'_>) {
        match command {
            Command::PushLabel { name } => {
                self.outside.push(self.path.len());
                if self.path.len() < MAX_PATH {
                    self.path += if self.path.is_empty() { "" } else { "/" };
                    self.path += &name[..name.floor_char_boundary(MAX_PATH)];
                }
            }
            Command::PopLabel => self.path.truncate(self.outside.pop().unwrap_or(0)),
            _ => {}
        }
    }

    /// The open groups, outermost first, joined by slashes.
    pub(crate) fn path(&self) -> &str {
        &self.path
    }
}
