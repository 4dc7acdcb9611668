/* A stand-in for a student's so_long. Each -DBUG_... plants one typical fault.
 * With -DWINDOW it opens an X window and plays; without, it waits once a map is accepted. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_SIDE = 128, MAX_BYTES = 16384 };
static char rows[MAX_SIDE][MAX_SIDE];
static int width, height, player_x, player_y, collectibles;

static void refuse(const char *reason) {
#if defined BUG_SILENT
    (void)reason;
#elif defined BUG_NO_MESSAGE
    (void)reason;
    puts("Error");
#elif defined BUG_LOOSE_LINE
    fprintf(stderr, "\033[31mERROR!\033[0m %s\n", reason);
#else
    printf("Error\n%s\n", reason);
#endif
#if defined BUG_LEAK
    strcpy(malloc(64), reason);
#elif defined BUG_CRASH_AFTER_ERROR
    abort();
#elif defined BUG_NO_EXIT
    pause();
#elif defined BUG_HANG
    for (;;) puts("still here");
#endif
    exit(1);
}

static void read_rows(const char *path) {
    static char text[MAX_BYTES];
    size_t name_length = strlen(path);
#ifdef BUG_EXTENSION
    if (!name_length || !strstr(path, ".ber")) refuse("wrong extension");
#else
    if (name_length < 5 || strcmp(path + name_length - 4, ".ber")) refuse("wrong extension");
#endif
    FILE *file = fopen(path, "rb");
    if (!file) refuse("cannot open the file");
    size_t length = fread(text, 1, MAX_BYTES - 1, file);
    fclose(file);
    if (!length || strlen(text) != length) refuse("no text");
#ifdef BUG_FINAL_NEWLINE
    if (text[length - 1] == '\n') refuse("empty line");
#endif
    for (char *row = text; row < text + length; row += strcspn(row, "\n") + 1) {
        int own = (int)strcspn(row, "\n");
#ifdef BUG_BLANK_LINE
        if (!own) continue;
#endif
        if (!own || own >= MAX_SIDE || height == MAX_SIDE || (height && own != width)) refuse("not a rectangle");
        memcpy(rows[height++], row, (size_t)(width = own));
    }
}

static int gather(char copy[][MAX_SIDE], int x, int y) {
    if (x < 0 || y < 0 || x >= width || y >= height || copy[y][x] == '1') return 0;
    int found = copy[y][x] == 'C' || copy[y][x] == 'E';
    copy[y][x] = '1';
#ifdef BUG_DIAGONAL
    found += gather(copy, x + 1, y + 1) + gather(copy, x - 1, y - 1);
#endif
    return found + gather(copy, x + 1, y) + gather(copy, x - 1, y) + gather(copy, x, y + 1) + gather(copy, x, y - 1);
}

static void check_rows(void) {
    static char copy[MAX_SIDE][MAX_SIDE];
    int players = 0, exits = 0;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            char tile = rows[y][x];
            int is_border = !x || !y || x == width - 1 || y == height - 1;
#ifdef BUG_LAST_BYTE
            is_border &= x < width - 1 || y < height - 1;
#endif
            if (!strchr("01CEP", tile)) refuse("unknown tile");
            if (is_border && tile != '1') refuse("open border");
            if (tile == 'P') players++, player_x = x, player_y = y;
            exits += tile == 'E';
            collectibles += tile == 'C';
        }
    }
    if (players != 1 || exits != 1 || !collectibles) refuse("wrong pieces");
    memcpy(copy, rows, sizeof rows);
    if (gather(copy, player_x, player_y) != collectibles + 1) refuse("no path");
}

#ifdef WINDOW
#include <X11/Xlib.h>
#include <X11/keysym.h>

/* Returns whether the game is won. */
static int step(int dx, int dy) {
    static int moves;
    char *next = &rows[player_y + dy][player_x + dx];
#if defined BUG_COUNTS_BUMPS
    moves += *next == '1';
#elif defined BUG_WALKS_THROUGH
    if (dx < 0 && player_x > 1) *next = *next == '1' ? '0' : *next;
#endif
    if (*next == '1') return 0;
    player_x += dx, player_y += dy, moves++;
#ifndef BUG_NO_COUNT
    printf("moves: %d\n", moves);
#endif
    if (*next == 'C') *next = '0', collectibles--;
#if defined BUG_OPEN_EXIT
    return *next == 'E';
#elif defined BUG_NEVER_WINS
    return 0;
#elif defined BUG_ERASES_EXIT
    if (*next == 'E' && collectibles) *next = '0';
#endif
    return *next == 'E' && !collectibles;
}

static void draw(Display *display, Window window) {
    XClearWindow(display, window);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            char tile = rows[y][x] == 'P' ? '0' : rows[y][x];
            XDrawString(display, window, DefaultGC(display, 0), 16 * x + 5, 16 * y + 12, x == player_x && y == player_y ? "P" : &tile, 1);
        }
    }
}

static void play(void) {
    Display *display = XOpenDisplay(NULL);
    if (!display) refuse("cannot open a window");
    Window window = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 16u * (unsigned)width, 16u * (unsigned)height, 0, 0, 0xFFFFFF);
    Atom close_button = XInternAtom(display, "WM_DELETE_WINDOW", False);
    XSetWMProtocols(display, window, &close_button, 1);
    XSelectInput(display, window, KeyPressMask | ExposureMask);
    XMapWindow(display, window);
    for (XEvent event; !XNextEvent(display, &event); draw(display, window)) {
        KeySym key = event.type == KeyPress ? XLookupKeysym(&event.xkey, 0) : NoSymbol;
        int dx = (key == XK_d) - (key == XK_a), dy = (key == XK_s) - (key == XK_w);
#ifndef BUG_NO_CLOSE
        if (event.type == ClientMessage) break;
#endif
#ifdef BUG_ESCAPE_CRASH
        if (key == XK_Escape) abort();
#endif
        if (key == XK_Escape || ((dx || dy) && step(dx, dy))) break;
    }
    XCloseDisplay(display);
}
#else
static void play(void) { pause(); }
#endif

int main(int argc, char **argv) {
#ifdef BUG_ONE_MESSAGE
    refuse("something went wrong");
#endif
    if (argc != 2) refuse("usage: so_long MAP.ber");
    read_rows(argv[1]);
    check_rows();
    play();
    return 0;
}
