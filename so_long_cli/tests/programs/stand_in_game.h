/* The stand-in's window and game. */
#include <X11/Xlib.h>
#include <X11/keysym.h>

enum { TILE = 16 };
static Display *display;
static Window window;

#if defined HABIT_ARROWS
static const KeySym keys[] = {XK_Up, XK_Down, XK_Left, XK_Right};
#elif defined HABIT_ZQSD
static const KeySym keys[] = {XK_z, XK_s, XK_q, XK_d};
#elif defined BUG_OTHER_KEYS
static const KeySym keys[] = {XK_i, XK_k, XK_j, XK_l};
#else
static const KeySym keys[] = {XK_w, XK_s, XK_a, XK_d};
#endif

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

static void draw(void) {
    XClearWindow(display, window);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            char tile = x == player_x && y == player_y ? '#' : rows[y][x] == 'P' ? '0' : rows[y][x];
            XDrawString(display, window, DefaultGC(display, 0), TILE * x + 5, TILE * y + 12, &tile, 1);
        }
    }
    XSync(display, False);
}

static void open_window(void) {
    if (display) return;
    if (!(display = XOpenDisplay(NULL))) refuse("cannot open a window");
    window = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, TILE * (unsigned)width, TILE * (unsigned)height, 0, 0, 0xFFFFFF);
    Atom close_button = XInternAtom(display, "WM_DELETE_WINDOW", False);
    XSetWMProtocols(display, window, &close_button, 1);
    XSelectInput(display, window, KeyPressMask | ExposureMask);
    XMapWindow(display, window);
    XSync(display, False);
}

#ifdef HABIT_POLLS
/* Looks at the keyboard ten times a second, so that a tap is lost. */
static KeySym next_key(XEvent *event) {
    for (char down[32]; !XCheckTypedEvent(display, ClientMessage, event) && !XCheckTypedEvent(display, Expose, event);) {
        usleep(100 * 1000);
        XQueryKeymap(display, down);
        for (int code = 8; code < 256; code++) {
            XKeyEvent held = {.type = KeyPress, .display = display, .keycode = (unsigned)code};
            if (down[code / 8] >> code % 8 & 1) return event->type = KeyPress, XLookupKeysym(&held, 0);
        }
    }
    return NoSymbol;
}
#else
static KeySym next_key(XEvent *event) {
    XNextEvent(display, event);
    return event->type == KeyPress ? XLookupKeysym(&event->xkey, 0) : NoSymbol;
}
#endif

static void play(void) {
#ifdef BUG_NO_WINDOW
    pause();
#endif
    open_window();
    draw();
    for (int is_won = 0;;) {
        XEvent event;
        KeySym key = next_key(&event);
        int dx = (key == keys[3]) - (key == keys[2]), dy = (key == keys[1]) - (key == keys[0]);
#ifndef BUG_NO_CLOSE
        if (event.type == ClientMessage) break;
#endif
#ifdef BUG_ESCAPE_CRASH
        if (key == XK_Escape) abort();
#endif
#ifdef BUG_NO_REDRAW
        if (event.type == Expose) continue;
#endif
        if (!is_won && (dx || dy)) is_won = step(dx, dy);
#ifndef HABIT_STAYS_OPEN
        if (is_won) break;
#endif
        if (key == XK_Escape) break;
        draw();
#ifdef HABIT_SLIDES
        /* Keys are lost while the player slides to the next tile. */
        if (dx || dy) usleep(300 * 1000), XSync(display, True);
#endif
    }
    XCloseDisplay(display);
}
