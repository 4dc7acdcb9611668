//! What kind of file the program is, which decides the tools that can look into it.

use std::fs;
use std::path::{Path, PathBuf};

use elf::ElfBytes;
use elf::endian::AnyEndian;

use super::graphics::Graphics;
use crate::output::Failure;

#[derive(Clone)]
pub(crate) struct Binary {
    /// The program's path with no links in it, as valgrind prints it.
    pub(crate) path: PathBuf,
    pub(crate) graphics: Graphics,
    pub(crate) is_stripped: bool,
    /// Why its allocations cannot be watched from outside.
    opacity: Option<&'static str>,
}

impl Binary {
    pub(crate) fn read(program: &Path) -> Result<Self, Failure> {
        let bytes = fs::read(program).map_err(|error| Failure::at(program, error))?;
        let holds = |name: &str| memchr::memmem::find(&bytes, name.as_bytes()).is_some();
        let elf = ElfBytes::<AnyEndian>::minimal_parse(&bytes).ok();
        let has_loader = |elf: &ElfBytes<_>| {
            elf.segments()
                .into_iter()
                .flatten()
                .any(|segment| segment.p_type == elf::abi::PT_INTERP)
        };
        let opacity = if bytes.starts_with(b"#!") {
            Some("this is a script; name the compiled program")
        } else if ["asan", "lsan", "msan", "tsan"]
            .iter()
            .any(|tool| holds(&format!("__{tool}_init")))
        {
            Some(
                "it was built with a sanitizer, which takes over `malloc`; build it without `-fsanitize`",
            )
        } else if elf.as_ref().is_some_and(|elf| !has_loader(elf)) {
            Some(
                "it is statically linked, so its `malloc` cannot be replaced; link it without `-static`",
            )
        } else {
            None
        };
        Ok(Self {
            path: fs::canonicalize(program)?,
            graphics: if holds("glfwInit") || holds("mlx_terminate") {
                Graphics::Mlx42
            } else {
                Graphics::MiniLibX
            },
            is_stripped: elf.is_some_and(|elf| !matches!(elf.symbol_table(), Ok(Some(_)))),
            opacity,
        })
    }

    /// Fails unless `flag`, which watches allocations, can work on this program.
    pub(crate) fn admit(&self, flag: &str) -> Result<(), Failure> {
        self.opacity.map_or(Ok(()), |reason| {
            Err(Failure(format!("`{flag}` cannot test this program: {reason}")))
        })
    }
}
