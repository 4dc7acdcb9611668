//! `--project`, on a small hand-in.

use super::support::{Project, Run};
use super::{failures, having, test};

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
struct big { char bytes[100000]; } one, other;
int main(int argc, char **argv) {
    (void)argv;
    one = other;
    mlx_init();
    /* more */
    return write(1, "Error\nno\n", 9) + errno + (int)sqrt(argc);
}
"#;

fn hand_in(makefile: &str, more: &str) -> Project {
    Project::with(&[
        ("Makefile", makefile),
        ("main.c", &MAIN.replace("/* more */", more)),
        ("libft/unused.c", "#include <stdio.h>\nint unused(void) { return getchar(); }\n"),
        ("mlx/mlx_int.h", "int mlx_init(void);\n"),
        ("mlx/mlx_init.c", "#include <stdlib.h>\nint mlx_init(void) { return !getenv(\"A\"); }\n"),
    ])
}

/// The stand-in is not written to the norm.
fn checked(project: &Project, flags: &str) -> (Run, String) {
    let run = test(project, &format!("--project . --only project/ --format json {flags}"), true);
    let failed = failures(&run).replace("project/norm", "").replace("project/", "");
    (run, failed.split_whitespace().collect::<Vec<_>>().join(" "))
}

#[test]
#[ignore = "needs make, nm and norminette"]
fn a_good_hand_in_passes_and_is_left_as_it_was() {
    let project = hand_in(MAKEFILE, "");
    let (run, failed) = checked(&project, "");
    assert_eq!((failed.as_str(), having(&run, "passed", "name").len()), ("", 8), "{run:?}");
    assert!(
        run.out.contains("main.c: INVALID_HEADER") && !run.out.contains("mlx_init.c"),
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
    ] {
        assert_eq!(checked(&hand_in(&MAKEFILE.replacen(old, new, 1), ""), "").1, failed, "{old}");
    }
}

#[test]
#[ignore = "needs make, nm and norminette"]
fn calls_are_named_as_the_student_wrote_them() {
    let project = hand_in(MAKEFILE, r#"printf("hi\n"); memset(&one, 0, 2); usleep(1);"#);
    let (run, failed) = checked(&project, "--allow usleep");
    assert!(failed == "functions" && run.out.contains("not allowed: memset, printf\""), "{run:?}");
    assert_eq!(checked(&project, "--allow usleep,printf,memset").1, "");
}
