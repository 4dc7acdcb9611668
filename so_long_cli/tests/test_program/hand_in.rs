//! `--project`, on a small hand-in.

use super::{failures, having, test};
use crate::support::{Project, Run, finish};

const MAKEFILE: &str = "FLAGS = -Wall -Wextra -Werror
all: so_long
so_long: main.o libft/unused.a mlx/mlx_init.o
\t@cc main.o libft/unused.a mlx/mlx_init.o -lm -o so_long
main.o: main.c
\t@cc $(FLAGS) -O2 -fstack-protector-all -I mlx -c main.c
libft/unused.a:
\t@cd libft && cc $(FLAGS) -c unused.c && ar rc unused.a unused.o
mlx/mlx_init.o:
\t@cd mlx && cc -c mlx_init.c
clean:
\trm -f main.o
fclean: clean
\trm -f so_long libft/unused.a
re: fclean all
";
/// The compiler calls `memcpy` for the struct, and `__errno_location` for `errno`.
const MAIN: &str = r#"#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include "mlx_int.h"
struct big { char bytes[100000]; };
const char *const names[] = {"one", "other"};
int main(int argc, char **argv) {
    static struct big one, other;
    (void)argv;
    other.bytes[argc] = 1;
    one = other;
    mlx_init();
    /* more */
    return write(1, "Error\nno\n", 9) + errno + (int)sqrt(argc) + one.bytes[argc];
}
"#;

fn hand_in(makefile: &str, more: &str) -> Project {
    Project::with(&[
        ("Makefile", makefile),
        ("main.c", &MAIN.replace("/* more */", more)),
        ("libft/unused.c", "#include <stdio.h>\nint unused(void) { return getchar(); }\n"),
        ("mlx/mlx_int.h", "int mlx_init(void);\nint mlx_pixel_put(void);\n"),
        ("clxv/src/mlx_internal.h", ""),
        ("clxv/src/mlx_init.c", "int x;"),
        (
            "mlx/mlx_init.c",
            "#include <stdlib.h>\nint mlx_init(void) { return !getenv(\"A\"); }\nint mlx_pixel_put(void) { return 0; }\n",
        ),
    ])
}

/// The stand-in is not written to the norm.
fn checked(project: &Project, flags: &str) -> (Run, String) {
    let arguments = format!("test-program --project . --only project/ --format json {flags}");
    let mut command = project.command(&Vec::from_iter(arguments.split_whitespace()));
    // As a parent `make` would.
    command.env("MAKELEVEL", "1");
    let run = finish(command, b"");
    let failed = failures(&run).replace("project/norm", "").replace("project/", "");
    (run, failed.split_whitespace().collect::<Vec<_>>().join(" "))
}

#[test]
#[ignore = "needs make, nm and norminette"]
fn a_good_hand_in_passes_and_is_left_as_it_was() {
    let project = hand_in(MAKEFILE, "");
    let (run, failed) = checked(&project, "");
    assert_eq!((failed.as_str(), having(&run, "passed", "name").len()), ("", 10), "{run:?}");
    assert!(
        run.out.contains("\"main.c: INVALID_HEADER")
            && run.out.contains("\"libft/unused.c: ")
            && !run.out.contains("mlx_init.c"),
        "{run:?}"
    );
    assert!(!project.path("so_long").exists() && !project.path("mlx/mlx_init.o").exists());
    let built = test(&project, "--project . --only valid/smallest --format json", true);
    assert_eq!(failures(&built), "valid/smallest valid/smallest-upright");
}

#[test]
#[ignore = "needs make, nm and norminette"]
fn each_fault_of_a_makefile_is_named() {
    for (old, new, failed) in [
        (" -Wextra", "", "flags"),
        ("all: so_long", ".PHONY: so_long\nall: so_long", "relink"),
        ("re: fclean all", "", "rule-re"),
        ("re: fclean all", "re: all", "rule-re"),
        ("all: so_long", "", "rule-all rule-re"),
        ("rm -f main.o", "true", "rule-clean"),
        ("rm -f so_long ", "rm -f ", "rule-fclean"),
        ("-lm", "-lnothing", "build"),
        ("all: so_long", "hello:\nall: so_long", "build"),
        ("-o so_long", "-o game", "name relink rule-fclean"),
        ("re: fclean all", "re: fclean all\nbonus:\n\tfalse", "bonus"),
    ] {
        assert_eq!(checked(&hand_in(&MAKEFILE.replacen(old, new, 1), ""), "").1, failed, "{old}");
    }
}

#[test]
#[ignore = "needs make, nm and norminette"]
fn a_global_and_drawing_by_pixels_fail_but_a_call_of_the_bonus_is_a_note() {
    let bonus = "bonus:\n\tcc bonus.c -o so_long_bonus\n";
    let project = hand_in(&format!("{MAKEFILE}{bonus}"), "mlx_pixel_put();");
    project.write("main.c", project.read("main.c") + "int g_moves;\n");
    project.write("bonus.c", "#include <stdlib.h>\nint main(void) { return rand(); }\n");
    let (run, failed) = checked(&project, "");
    assert_eq!(failed, "globals images");
    assert_eq!(having(&run, "noted", "name"), ["project/bonus-functions"]);
}

#[test]
#[ignore = "needs make, nm, git and norminette"]
fn a_file_that_the_build_needs_must_be_committed() {
    let project = hand_in(MAKEFILE, "");
    let commit = |paths: &str| {
        let script = format!(
            "git init -q && git add {paths} && git -c user.name=a -c user.email=a@example.com commit -qm a"
        );
        let mut shell = std::process::Command::new("sh");
        assert!(
            shell.args(["-c", &script]).current_dir(project.path("")).status().unwrap().success()
        );
    };
    commit("Makefile main.c mlx");
    let (run, failed) = checked(&project, "");
    assert!(
        failed == "committed" && run.out.contains("libft/unused.c is not committed"),
        "{run:?}"
    );
    commit("libft");
    assert_eq!(checked(&project, "").1, "");

    let main = project.read("main.c");
    project.write("main.c", "broken");
    commit("main.c");
    project.write("main.c", main);
    let (run, failed) = checked(&project, "");
    assert!(
        failed == "committed" && run.out.contains("main.c has changes that are not"),
        "{run:?}"
    );

    commit(
        "main.c && git rm -rq --cached mlx && git update-index --add --cacheinfo \"160000,$(git rev-parse HEAD),mlx\"",
    );
    let (run, failed) = checked(&project, "");
    assert!(failed == "committed" && run.out.contains("mlx is only a link"), "{run:?}");
}

#[test]
#[ignore = "needs make"]
fn the_bonus_is_tested_too_or_is_said_not_to_be() {
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/programs/stand_in.c");
    let makefile = format!(
        "so_long:\n\tcc {source} -o so_long\nbonus:\n\tcc -DLETTERS -DBUG_SILENT {source} -o so_long_bonus\n"
    );
    let project = Project::with(&[("Makefile", &makefile), ("so_long.toml", "enemies = 'M'")]);
    let run = test(&project, "--all --only invalid/collectible --format json", true);
    let failed = having(&run, "failed", "name");
    assert!(
        !failed.is_empty() && failed.iter().all(|name| name.starts_with("bonus/invalid/")),
        "{run:?}"
    );
    assert!(run.out.contains("the project's letters that it takes: `M`"), "{run:?}");
    let run = test(&project, "--project . --only project/build", true);
    assert!(run.out.contains("the bonus program (--all)"), "{run:?}");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs make"]
fn a_project_for_macos_gets_one_sentence() {
    let project = hand_in(&MAKEFILE.replace("-lm", "-framework AppKit"), "");
    let run = test(&project, "--project . --only project/build", true);
    assert!(
        run.code == 2 && run.out.contains("written for macOS") && !run.out.contains("error"),
        "{run:?}"
    );
}

#[test]
#[ignore = "needs make, nm and norminette"]
fn calls_are_named_as_the_student_wrote_them() {
    let project = hand_in(MAKEFILE, r#"printf("hi\n"); memset(&one, 0, 2); usleep(1);"#);
    let (run, failed) = checked(&project, "--allow usleep");
    assert!(failed == "functions" && run.out.contains("not allowed: memset, printf\""), "{run:?}");
    assert_eq!(checked(&project, "--allow usleep,printf,memset").1, "");
}
