/* A stand-in for a student's so_long. Each -DBUG_... plants one typical fault, and each
 * -DHABIT_... a way of working that is allowed.
 * With -DWINDOW it opens an X window and plays; without, it waits once a map is accepted. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "stand_in_mlx.h"

#ifdef BUG_DEEP_FILL
enum { MAX_SIDE = 1024, MAX_BYTES = 1 << 20 };
#else
enum { MAX_SIDE = 128, MAX_BYTES = 16384 };
#endif

/* With -DLETTERS, M is an enemy, T stands still and kills, and H is harmless. */
#ifdef LETTERS
static const char tiles[] = "01CEPMTH";
#else
static const char tiles[] = "01CEP";
#endif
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
#if defined BUG_EXTENSION
    if (!name_length || !strstr(path, ".ber")) refuse("wrong extension");
#elif defined BUG_FIRST_DOT
    if (name_length < 5 || !strchr(path, '.') || strcmp(strchr(path, '.'), ".ber")) refuse("wrong pieces");
#else
    if (name_length < 5 || strcmp(path + name_length - 4, ".ber")) refuse("wrong extension");
#endif
    #if defined BUG_BARE_NAME
    if (!strchr(path, '/')) abort();
#endif
    FILE *file = fopen(path, "rb");
    if (!file) refuse("cannot open the file");
    size_t length = fread(text, 1, MAX_BYTES - 1, file);
    fclose(file);
    if (!length || strlen(text) != length) refuse("no text");
#if defined BUG_FINAL_NEWLINE
    if (text[length - 1] == '\n') refuse("empty line");
#elif defined BUG_NEEDS_NEWLINE
    if (text[length - 1] != '\n') refuse("short row");
#endif
    for (char *row = text; row < text + length; row += strcspn(row, "\n") + 1) {
        int own = (int)strcspn(row, "\n");
#if defined BUG_NEEDS_CRLF
        own -= own && row[own] == '\n';
#elif defined BUG_WIDE_MAP
        if (own >= MAX_SIDE) abort();
#elif defined BUG_NARROW_MAPS_ONLY
        if (own > 8) refuse("too wide");
#endif
#ifdef BUG_BLANK_LINE
        if (!own) continue;
#endif
        if (!own || own >= MAX_SIDE || height == MAX_SIDE || (height && own != width)) refuse("not a rectangle");
        memcpy(rows[height++], row, (size_t)(width = own));
    }
}

static int gather(char copy[][MAX_SIDE], int x, int y) {
    #ifdef BUG_NO_BORDER_CHECK
    if (y < 0) abort();
    if (x < 0) abort();
#endif
    if (x < 0 || y < 0 || x >= width || y >= height || copy[y][x] == '1') return 0;
    char tile = copy[y][x];
    int found = tile == 'C' || tile == 'E';
    copy[y][x] = '1';
#ifdef HABIT_FILL_STOPS
    if (strchr("EMT", tile)) return found;
#endif
#ifdef BUG_DIAGONAL
    found += gather(copy, x + 1, y + 1) + gather(copy, x - 1, y - 1);
#endif
    return found + gather(copy, x + 1, y) + gather(copy, x - 1, y) + gather(copy, x, y + 1) + gather(copy, x, y - 1);
}

static void check_rows(void) {
    static char copy[MAX_SIDE][MAX_SIDE];
    int players = 0, exits = 0, floors = 0, enemies = 0;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            char tile = rows[y][x];
            int is_border = !x || !y || x == width - 1 || y == height - 1;
#ifdef BUG_LAST_BYTE
            is_border &= x < width - 1 || y < height - 1;
#endif
            #ifdef BUG_NO_BORDER_CHECK
            is_border = 0;
#endif
            if (!strchr(tiles, tile)) refuse("unknown tile");
            floors += tile == '0';
            enemies += tile == 'M';
            if (is_border && tile != '1') refuse("open border");
            if (tile == 'P') players++, player_x = x, player_y = y;
            exits += tile == 'E';
            collectibles += tile == 'C';
        }
    }
    #ifndef HABIT_SEVERAL_EXITS
    if (exits > 1) refuse("wrong pieces");
#endif
#ifndef BUG_NEEDS_FLOOR
    floors = 1;
#endif
#ifndef HABIT_NEEDS_ENEMY
    enemies = 1;
#endif
    if (players != 1 || !exits || !collectibles || !floors || !enemies) refuse("wrong pieces");
    memcpy(copy, rows, sizeof rows);
    int has_path = gather(copy, player_x, player_y) == collectibles + exits;
#ifdef BUG_NO_PATH_CHECK
    has_path = 1;
#endif
    if (!has_path) refuse("no path");
}

/* Only the last row's allocation goes unchecked. */
static void copy_rows(void) {
    for (int y = 0; y < height; y++) {
        char *copy = malloc(MAX_SIDE);
#if defined BUG_UNCHECKED_MALLOC
        if (!copy && y < height - 1) refuse("no memory");
#elif defined BUG_WAITS_FOR_MALLOC
        while (!copy) continue;
#else
        if (!copy) refuse("no memory");
#endif
        memcpy(copy, rows[y], MAX_SIDE);
        free(copy);
    }
}

static void load_textures(void) {
#ifdef TEXTURES
    FILE *file = fopen("wall.xpm", "r");
#if defined BUG_TEXTURE_CRASH
    if (!file) abort();
#elif defined BUG_TEXTURE_SILENCE
    if (!file) exit(1);
#endif
    if (!file) refuse("no texture");
    fclose(file);
#endif
    mlx_setup();
}

#ifdef WINDOW
#include "stand_in_game.h"
#else
static void play(void) { pause(); }
#endif

int main(int argc, char **argv) {
#ifdef BUG_ONE_MESSAGE
    refuse("something went wrong");
#endif
    if (argc != 2) refuse("usage: so_long MAP.ber");
    read_rows(argv[1]);
    copy_rows();
#ifdef BUG_FLAKY
    /* Crashes on one bad map, the first time only. */
    if (strstr(argv[1], "no-exit.ber") && !unlink("unlucky")) abort();
#endif
#ifdef HABIT_WINDOW_FIRST
    open_window();
    usleep(1800 * 1000);
#endif
    check_rows();
    load_textures();
    play();
    return 0;
}
