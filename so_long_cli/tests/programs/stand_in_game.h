/* The stand-in's window and game. */
#include <X11/Xlib.h>
#include <X11/keysym.h>
#include <time.h>

enum { TILE = 16 };
#ifdef HABIT_MARGIN
enum { MARGIN = 2 * TILE };
#else
enum { MARGIN = 0 };
#endif
/* A player who moves freely is this many pixels away from its tile. */
static int moves, drift_x, drift_y;
static Display *display;
static Window window;

#if defined HABIT_ARROWS
static const KeySym keys[] = {XK_Up, XK_Down, XK_Left, XK_Right};
#elif defined HABIT_ZQSD
static const KeySym keys[] = {XK_z, XK_s, XK_q, XK_d};
#elif defined BUG_OTHER_KEYS
static const KeySym keys[] = {XK_i, XK_k, XK_j, XK_l};
#elif defined BUG_MACOS_KEYS
static const KeySym keys[] = {13, 1, 3, 2};
#else
static const KeySym keys[] = {XK_w, XK_s, XK_a, XK_d};
#endif

#if defined BUG_MACOS_KEYS
static const KeySym quit_key = 53;
#elif defined HABIT_QUITS_BY_Q
static const KeySym quit_key = XK_q;
#elif defined BUG_NO_ESCAPE
static const KeySym quit_key = XK_F12;
#else
static const KeySym quit_key = XK_Escape;
#endif

#include "stand_in_enemies.h"

/* Set once the window shows the result in place of the map. */
static const char *result;

static void end_game(const char *words) {
#if defined HABIT_RESULT_IN_WINDOW || defined BUG_LOCKED_EXIT_LOSES
    result = words;
#else
#ifdef HABIT_SAYS_RESULT
    puts(words);
#endif
    (void)words;
    exit(0);
#endif
}

static void check_contact(void) {
#ifndef BUG_HARMLESS_ENEMY
    if (enemy_at(player_x, player_y) || rows[player_y][player_x] == 'T') end_game("Game Over, try again");
#endif
}

/* Returns whether the game is won. */
static int step(int dx, int dy) {
    #ifdef HABIT_MOVES_FREELY
    drift_x += 3 * dx, drift_y += 3 * dy;
    return 0;
#endif
#ifdef HABIT_MISSES_A_KEY
    static int presses;
    if (++presses == 7) return 0;
#endif
    char *next = &rows[player_y + dy][player_x + dx];
#if defined BUG_COUNTS_BUMPS
    moves += *next == '1';
#elif defined BUG_WALKS_THROUGH
    if (dx < 0 && player_x > 1) *next = *next == '1' ? '0' : *next;
#endif
    if (*next == '1') return 0;
#if defined HABIT_EXIT_BLOCKS
    if (*next == 'E' && collectibles) return 0;
#elif defined BUG_LOCKED_EXIT_LOSES
    if (*next == 'E' && collectibles) return end_game("Game Over"), 0;
#endif
#ifdef HABIT_LIVES
    static int lives = 3;
    if (*next == 'T' && --lives) return 0;
#endif
    player_x += dx, player_y += dy, moves++;
#ifndef BUG_NO_COUNT
    printf("moves: %d\n", moves);
#endif
    check_contact();
#ifndef ON_TIMER
    if (*next != 'E' || collectibles) move_enemies(), check_contact();
#endif
    if (result) return 0;
#ifdef BUG_COLLECTIBLE_STAYS
    if (*next == 'C') *next = 'c', collectibles--;
#else
    if (*next == 'C') *next = '0', collectibles--;
#endif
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
    GC pen = DefaultGC(display, 0);
    XClearWindow(display, window);
    XSetForeground(display, pen, 0);
    if (result) XDrawString(display, window, pen, TILE, 2 * TILE, result, (int)strlen(result));
    for (int y = 0; y < height && !result; y++) {
        for (int x = 0; x < width; x++) {
            int is_player = x == player_x && y == player_y;
            char tile = is_player ? '#' : enemy_at(x, y) ? 'M' : rows[y][x] == 'P' ? '0' : rows[y][x] == 'c' ? 'C' : rows[y][x];
#if defined BUG_EXIT_LIKE_WALL
            if (tile == 'E') tile = '1';
#elif defined HABIT_HIDDEN_EXIT
            if (tile == 'E' && collectibles) tile = '0';
#endif
#ifdef HABIT_COUNT_ON_SCREEN
            if (!x && !y) tile = (char)('0' + moves % 10);
#endif
            int left = MARGIN + TILE * x + 5 + is_player * drift_x, base = MARGIN + TILE * y + 12 + is_player * drift_y;
            XSetForeground(display, pen, (unsigned long)tile * 0x3D1B57 & 0xBFBFBF);
            XDrawString(display, window, pen, left, base, &tile, 1);
        }
    }
    XSync(display, False);
}

static void open_window(void) {
    if (display) return;
    if (!(display = XOpenDisplay(NULL))) refuse("cannot open a window");
    window = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, (unsigned)(TILE * width + 2 * MARGIN), (unsigned)(TILE * height + 2 * MARGIN), 0, 0, 0xFFFFFF);
    Atom close_button = XInternAtom(display, "WM_DELETE_WINDOW", False);
    XSetWMProtocols(display, window, &close_button, 1);
    XSelectInput(display, window, KeyPressMask | ExposureMask);
#ifdef HABIT_OWN_FONT
    XSetFont(display, DefaultGC(display, 0), XLoadFont(display, "11x17"));
#endif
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
#ifdef ON_TIMER
    /* The enemies step every ON_TIMER frames. */
    static int frames;
    for (; !XPending(display); frames++) {
        usleep(2000);
        if (frames >= ON_TIMER && !result) frames = 0, move_enemies(), check_contact(), draw();
    }
#endif
    XNextEvent(display, event);
    return event->type == KeyPress ? XLookupKeysym(&event->xkey, 0) : NoSymbol;
}
#endif

static void play(void) {
#ifdef BUG_NO_WINDOW
    pause();
#endif
    find_enemies();
    open_window();
#ifdef BUG_FIRST_FRAME
    while (clock() < CLOCKS_PER_SEC / 10) continue;
    abort();
#endif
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
        if (!is_won && !result && (dx || dy)) is_won = step(dx, dy);
#if defined HABIT_SAYS_RESULT || defined HABIT_RESULT_IN_WINDOW
        if (is_won) end_game("Bravo");
#elif !defined HABIT_STAYS_OPEN
        if (is_won) break;
#endif
        if (key == quit_key) break;
        draw();
#ifdef HABIT_SLIDES
        /* Keys are lost while the player slides to the next tile. */
        if (dx || dy) usleep(300 * 1000), XSync(display, True);
#endif
    }
    XCloseDisplay(display);
}
