//! Runs the real binary in a folder of its own.

use std::ffi::OsStr;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

/// Under an emulator, `SO_LONG_WRAPPER` names a script that starts the program.
pub(crate) const BINARY: &str = match option_env!("SO_LONG_WRAPPER") {
    Some(wrapper) => wrapper,
    None => env!("CARGO_BIN_EXE_so_long"),
};
/// On any other system, `play` would open a real window and wait.
pub(crate) const CAN_LACK_A_DISPLAY: bool = cfg!(target_os = "linux");

pub(crate) const VALID: &str = "111111\n1P0CE1\n111111\n";
pub(crate) const OPEN: &str = "110111\n1P0CE1\n111111\n";

/// A path in the checkout.
pub(crate) fn sample(path: &str) -> String {
    format!("{}/../{path}", env!("CARGO_MANIFEST_DIR"))
}

/// A project with the sample adventure in `folder`, without its pictures.
pub(crate) fn with_pack(folder: &str) -> Project {
    let project = Project::with(&[]);
    for name in ["locations.json", "items.json", "itemTargets.json"] {
        project.write(
            format!("{folder}/{name}"),
            std::fs::read(sample(&format!("stories/mistvale/{name}"))).unwrap(),
        );
    }
    project
}

pub(crate) struct Project(TempDir);

#[derive(Debug)]
pub(crate) struct Run {
    pub(crate) code: i32,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Run {
    pub(crate) fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("not JSON: {self:?}"))
    }
}

impl Project {
    pub(crate) fn with(files: &[(&str, &str)]) -> Self {
        let project = Self(TempDir::new().unwrap());
        for (name, text) in files.iter() {
            project.write(name, text);
        }
        project
    }

    pub(crate) fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// With no display and no colour, whatever the test's own surroundings have.
    pub(crate) fn command(&self, arguments: &[impl AsRef<OsStr>]) -> Command {
        let mut command = Command::new(BINARY);
        command.args(arguments).current_dir(self.0.path());
        for variable in
            ["DISPLAY", "WAYLAND_DISPLAY", "CLICOLOR_FORCE", "CLICOLOR", "NO_COLOR", "COLUMNS"]
        {
            command.env_remove(variable);
        }
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// `arguments` are split at spaces.
    pub(crate) fn run(&self, arguments: &str) -> Run {
        self.pipe(arguments, "")
    }

    pub(crate) fn pipe(&self, arguments: &str, input: impl AsRef<[u8]>) -> Run {
        finish(self.command(&arguments.split_whitespace().collect::<Vec<_>>()), input.as_ref())
    }
}

pub(crate) fn finish(mut command: Command, input: &[u8]) -> Run {
    let mut child = command.spawn().unwrap();
    // The command may end without reading.
    let _ = child.stdin.take().unwrap().write_all(input);
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}
