/* Preloaded into the program under test. It writes a line to the file SO_LONG_LOG for each
 * allocation ("a"), for the one that it makes fail ("f"), and for a crash ("c"). Each line holds
 * the calls that led there, as offsets into the program's own file.
 *
 * It fails the allocation number SO_LONG_TURN of those whose calls start with SO_LONG_SITE. */
#define _GNU_SOURCE
#include <errno.h>
#include <execinfo.h>
#include <fcntl.h>
#include <link.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { DEPTH = 24, LINE = DEPTH * 17 + 4, MOST_LINES = 50000, HIGH_DESCRIPTOR = 200 };

void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);

static uintptr_t base, code_start, code_end;
static int log_file = -1, lines;
static const char *site;
static long turn;

static int is_in_program(const void *address) {
    return (uintptr_t)address >= code_start && (uintptr_t)address < code_end;
}

/* A return address is just past its call. The frame `exact` is an interrupted instruction. */
static size_t describe(char *line, char kind, void *const *frames, int count, int exact) {
    size_t length = (size_t)sprintf(line, "%c ", kind);
    for (int index = 0; index < count; index++) {
        if (!is_in_program(frames[index])) continue;
        unsigned long offset = (uintptr_t)frames[index] - base - (index != exact);
        length += (size_t)sprintf(line + length, "%lx ", offset);
    }
    line[length] = '\n';
    return length + 1;
}

static void record(const char *line, size_t length) {
    if (write(log_file, line, length) < 0) log_file = -1;
}

static int must_fail(const void *caller) {
    if (!is_in_program(caller)) return 0;
    void *frames[DEPTH];
    char line[LINE] = "";
    size_t length = describe(line, 'a', frames, backtrace(frames, DEPTH), -1);
    if (!site) {
        if (lines++ < MOST_LINES) record(line, length);
        return 0;
    }
    if (strncmp(line + 2, site, strlen(site)) != 0 || --turn != 0) return 0;
    line[0] = 'f';
    record(line, length);
    errno = ENOMEM;
    return 1;
}

void *malloc(size_t size) {
    return must_fail(__builtin_return_address(0)) ? NULL : __libc_malloc(size);
}

void *calloc(size_t count, size_t size) {
    return must_fail(__builtin_return_address(0)) ? NULL : __libc_calloc(count, size);
}

void *realloc(void *block, size_t size) {
    return must_fail(__builtin_return_address(0)) ? NULL : __libc_realloc(block, size);
}

/* The first two frames are this handler and the kernel's way back from it. */
static void on_crash(int number) {
    void *frames[DEPTH];
    char line[LINE] = "";
    record(line, describe(line, 'c', frames, backtrace(frames, DEPTH), 2));
    raise(number);
}

/* The first object is the program. */
static int find_code(struct dl_phdr_info *object, size_t size, void *unused) {
    (void)size, (void)unused;
    base = object->dlpi_addr;
    for (int index = 0; index < object->dlpi_phnum; index++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[index];
        if (segment->p_type != PT_LOAD || !(segment->p_flags & PF_X)) continue;
        if (!code_start) code_start = base + segment->p_vaddr;
        code_end = base + segment->p_vaddr + segment->p_memsz;
    }
    return 1;
}

__attribute__((constructor)) static void start(void) {
    /* A stack of its own, since the crash may be an overflow. */
    static char stack[1 << 16];
    static const int signals[] = {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL};
    const char *path = getenv("SO_LONG_LOG"), *number = getenv("SO_LONG_TURN");
    if (!path) return;
    /* The program gets the descriptors that it would get without this. */
    int opened = open(path, O_WRONLY | O_APPEND);
    log_file = fcntl(opened, F_DUPFD_CLOEXEC, HIGH_DESCRIPTOR);
    close(opened);
    site = getenv("SO_LONG_SITE");
    turn = number ? atol(number) : 0;
    unsetenv("LD_PRELOAD");
    /* The first backtrace loads a library, which a signal handler must not. */
    void *frame;
    backtrace(&frame, 1);
    dl_iterate_phdr(find_code, NULL);
    const stack_t spare = {.ss_sp = stack, .ss_size = sizeof stack};
    const struct sigaction action = {.sa_handler = on_crash, .sa_flags = SA_ONSTACK | SA_RESETHAND};
    sigaltstack(&spare, NULL);
    for (size_t index = 0; index < sizeof signals / sizeof *signals; index++) {
        sigaction(signals[index], &action, NULL);
    }
}
