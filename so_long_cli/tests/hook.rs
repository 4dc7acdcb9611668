//! `hooks/lint` takes a release's binary or builds, tried against a repository in a local folder.
#![cfg(all(target_os = "linux", target_arch = "x86_64"))]

use std::process::Command;

/// A repository with a release and one later commit. Its binary and `cargo` only say who they are.
/// `pin REVISION` checks it out as pre-commit does.
const SETUP: &str = r#"
set -eu
export GIT_{AUTHOR,COMMITTER}_NAME=test GIT_{AUTHOR,COMMITTER}_EMAIL=test@example.invalid GIT_CONFIG_GLOBAL=/dev/null
name=so_long-v1.2.3-linux-x86_64 files=$PWD/origin/releases/download/v1.2.3 origin=file://$PWD/origin
mkdir -p origin/hooks "$files" "$name" bin
printf '#!/bin/sh\necho released "$@"\n' >"$name/so_long"
printf '#!/bin/sh\necho built\n' >bin/cargo
chmod +x "$name/so_long" bin/cargo
PATH=$PWD/bin:$PATH
tar -czf "$files/$name.tar.gz" "$name"
(cd "$files" && sha256sum "$name.tar.gz" >SHA256SUMS)
cp "$HOOK" origin/hooks/lint
echo 'version = "1.2.3"' >origin/Cargo.toml
(cd origin && git init -qb main && git add hooks Cargo.toml && git commit -qm one && git tag -am one v1.2.3 && git commit -q --allow-empty -m two)
pin() { git init -qb main pinned && git -C pinned remote add origin "$origin" && git -C pinned fetch -q --depth=1 origin "$1" && git -C pinned checkout -q FETCH_HEAD; }
"#;

fn says(script: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let output = Command::new("bash")
        .args(["-c", &format!("{SETUP}{{ {script}; }} 2>&1 || echo \"exit $?\"")])
        .env("HOOK", concat!(env!("CARGO_MANIFEST_DIR"), "/../hooks/lint"))
        .current_dir(&folder)
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[ignore = "needs git and curl"]
fn a_release_is_downloaded_once_and_then_works_offline() {
    let script = "pin v1.2.3; GIT_DIR=/nowhere pinned/hooks/lint 'a b.ber'; rm -rf origin; pinned/hooks/lint";
    assert_eq!(says(script), "released lint a b.ber\nreleased lint\n");
}

#[test]
#[ignore = "needs git and curl"]
fn any_other_revision_and_a_changed_release_are_built() {
    assert_eq!(says("pin main; pinned/hooks/lint"), "built\n");
    assert_eq!(says("pin v1.2.3; echo >>pinned/Cargo.toml; pinned/hooks/lint"), "built\n");
}

#[test]
#[ignore = "needs git and curl"]
fn the_action_knows_a_release_by_its_tag_or_its_commit() {
    let script = "mkdir action; cp -r origin/{hooks,Cargo.toml} action
        for ref in v1.2.3 $(git -C origin rev-parse 'v1.2.3^{}') main ''; do
            SO_LONG_REPOSITORY=$origin SO_LONG_REF=$ref action/hooks/lint
        done";
    assert_eq!(says(script), "released lint\nreleased lint\nbuilt\nbuilt\n");
}

#[test]
#[ignore = "needs git and curl"]
fn a_download_with_a_wrong_or_no_checksum_is_not_run() {
    for damage in ["echo >>$files/$name.tar.gz", ": >$files/SHA256SUMS"] {
        assert_eq!(
            says(&format!("pin v1.2.3; {damage}; pinned/hooks/lint")),
            "error: so_long-v1.2.3-linux-x86_64.tar.gz does not match its checksum, and was not run\nexit 2\n"
        );
    }
}
