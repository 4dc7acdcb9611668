//! What each of the student's sources defines and calls, as `nm` tells it.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use rayon::prelude::*;

use super::make::{Compilation, UNSEEN};
use super::{copy, own_name};

/// Compilers call these to copy and clear structs. A call that the source spells is renamed,
/// so that the two can be told apart.
pub(super) const IMPLICIT: [&str; 4] = ["memcpy", "memmove", "memset", "bzero"];
pub(super) const SPELLED: &str = "spelled_";
/// The flags that change what a source means, each with a value.
const MEANINGFUL: [&str; 6] = ["-I", "-D", "-U", "-include", "-iquote", "-isystem"];

const PLAIN: [&str; 8] = [
    "-w",
    // An optimiser turns `printf` into `puts`, and a loop into `strlen`.
    "-O0",
    "-fno-builtin",
    // A constant table of pointers would look like a variable.
    "-fno-pic",
    // macOS turns `memset` into `__memset_chk`, unless this is defined as 0.
    "-U_FORTIFY_SOURCE",
    "-D_FORTIFY_SOURCE=0",
    // On macOS, `nm` gives a global that starts as 0 the kind `S`, as it does a constant.
    "-fno-zero-initialized-in-bss",
    "-fcommon",
];

#[derive(Default)]
pub(super) struct Symbols {
    pub(super) defined: BTreeSet<String>,
    pub(super) wanted: BTreeSet<String>,
    /// The variables that are outside every function, and not constant.
    pub(super) mutable_globals: BTreeSet<String>,
}

/// The student's sources that have gone into one program.
pub(super) struct Sources {
    /// Each has its name in the project.
    pub(super) files: Vec<(String, Symbols)>,
    /// The project defines these names itself.
    pub(super) defined: BTreeSet<String>,
}

impl Sources {
    /// Returns the sources of `program`, or why they cannot be read.
    pub(super) fn of(
        program: &Path,
        compilations: &[&Compilation],
        copy: &Path,
        scratch: &Path,
    ) -> Result<Self, &'static str> {
        let mut sources = BTreeMap::<&PathBuf, &Compilation>::new();
        for &call in compilations {
            sources.extend(call.own_sources.iter().map(|source| (source, call)));
        }
        if sources.is_empty() {
            return Err(UNSEEN);
        }
        let files = sources.par_iter().map(|(&source, call)| {
            Some((own_name(source, copy), plain_symbols(source, call, scratch)?))
        });
        let (Some(mut files), Some(linked)) = (files.collect::<Option<Vec<_>>>(), symbols(program))
        else {
            return Err("the sources could not be compiled one by one and read with `nm`");
        };
        let archives =
            copy::own_files(copy, &["a"]).into_iter().filter_map(|archive| symbols(&archive));
        let mut defined = BTreeSet::from_iter(archives.flat_map(|archive| archive.defined));
        defined.extend(files.iter().flat_map(|(_, file)| file.defined.iter().cloned()));
        // The linker leaves out the parts of a library that nothing uses.
        if linked.defined.contains("main") {
            files.retain(|(_, file)| !file.defined.is_disjoint(&linked.defined));
        }
        Ok(Self { files, defined })
    }

    pub(super) fn call(&self, function: &str) -> bool {
        self.files.iter().any(|(_, file)| file.wanted.contains(function))
    }
}

/// Compiles the source so that every call and every global stays what the student wrote.
fn plain_symbols(source: &Path, call: &Compilation, scratch: &Path) -> Option<Symbols> {
    let object = tempfile::Builder::new().suffix(".o").tempfile_in(scratch).ok()?;
    let is_meaningful = |word: &OsString| {
        MEANINGFUL
            .iter()
            .chain(&["-std="])
            .any(|flag| word.as_encoded_bytes().starts_with(flag.as_bytes()))
    };
    let kept = call.arguments.iter().enumerate().filter(|&(index, word)| {
        is_meaningful(word)
            || index > 0 && MEANINGFUL.iter().any(|flag| call.arguments[index - 1] == *flag)
    });
    let mut command = Command::new(&call.compiler);
    command
        .args(kept.map(|(_, word)| word))
        .args(IMPLICIT.map(|name| format!("-D{name}={SPELLED}{name}")));
    command.args(PLAIN).args(["-c", "-o"]).arg(object.path()).arg(source);
    let run = command.current_dir(&call.folder).output().ok()?;
    if run.status.success() { symbols(object.path()) } else { None }
}

fn symbols(file: &Path) -> Option<Symbols> {
    let run = Command::new("nm").arg("-P").arg(file).output().ok()?;
    Some(read_listing(&String::from_utf8_lossy(&run.stdout), cfg!(target_os = "macos")))
}

/// Reads what `nm -P` prints. In Apple's object files, each name has an underscore before it.
fn read_listing(listing: &str, is_apple: bool) -> Symbols {
    let mut symbols = Symbols::default();
    for line in listing.lines() {
        let mut words = line.split(' ');
        let (Some(name), Some(kind)) = (words.next(), words.next()) else { continue };
        let name = match name.strip_prefix('_') {
            Some(plain) if is_apple => plain,
            _ => name,
        };
        // A static variable inside a function has a dot in its name.
        if matches!(kind, "B" | "C" | "D" | "b" | "d")
            && !name.contains('.')
            && !name.starts_with("ltmp")
        {
            symbols.mutable_globals.insert(name.to_owned());
        }
        if kind == "U" {
            symbols.wanted.insert(name.to_owned());
        } else if kind.bytes().all(|letter| letter.is_ascii_uppercase()) {
            symbols.defined.insert(name.to_owned());
        }
    }
    symbols
}

#[cfg(test)]
mod tests {
    use super::*;

    const SOURCE: &str = r#"
        int zero = 0, unset, one = 1;
        static int own_zero = 0;
        const int constant = 0;
        const char *const names[] = {"a"};
        int puts(const char *);
        int main(void) { static int local; return puts(names[own_zero + local]); }"#;

    #[test]
    #[ignore = "needs clang and llvm-nm"]
    fn the_same_globals_and_calls_are_found_for_each_system() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("a.c"), SOURCE).unwrap();
        for target in ["arm64-apple-macos11", "x86_64-apple-macos11", "aarch64-linux-gnu"] {
            let mut compiler = Command::new("clang");
            compiler.args(PLAIN).args(["-target", target, "-c", "a.c"]).current_dir(&folder);
            assert!(compiler.status().unwrap().success());
            let run = Command::new("llvm-nm").args(["-P", "a.o"]).current_dir(&folder).output();
            let listing = String::from_utf8(run.unwrap().stdout).unwrap();
            let found = read_listing(&listing, target.contains("apple"));
            assert_eq!(Vec::from_iter(found.mutable_globals), ["one", "own_zero", "unset", "zero"]);
            assert!(found.wanted.contains("puts") && found.defined.contains("main"), "{listing}");
        }
    }
}
