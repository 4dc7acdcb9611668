/* The rival of `so_long lint`: a validator as a careful student writes it, with one read and a
 * flood fill that keeps its own stack. It prints nothing, and exits 1 if any map is invalid. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct map {
    char *tiles;
    long size, line, player, goals;
};

/* Every row must end in a newline. */
static int has_right_shape(struct map *map)
{
    const char *first_end = memchr(map->tiles, '\n', map->size);
    long players = 0, exits = 0, collectibles = 0;

    if (!first_end)
        return 0;
    map->line = first_end - map->tiles + 1;
    if (map->line < 2 || map->size % map->line != 0)
        return 0;
    for (long start = 0; start < map->size; start += map->line) {
        const char *row = map->tiles + start;
        const long width = map->line - 1;

        if (row[0] != '1' || row[width - 1] != '1' || row[width] != '\n')
            return 0;
        if ((start == 0 || start + map->line == map->size) && (long)strspn(row, "1") != width)
            return 0;
        for (long x = strspn(row, "01"); x < width; x += 1 + strspn(row + x + 1, "01")) {
            if (row[x] == 'P')
                map->player = start + x, players++;
            else if (row[x] == 'E')
                exits++;
            else if (row[x] == 'C')
                collectibles++;
            else
                return 0;
        }
    }
    map->goals = collectibles + exits + players;
    return players == 1 && exits == 1 && collectibles > 0;
}

static int can_be_won(struct map *map)
{
    const long steps[] = {-map->line, map->line, -1, 1};
    int *pending = malloc(map->size * sizeof *pending);
    long count = 0, missing = map->goals - 1;

    if (!pending)
        exit(2);
    pending[count++] = map->player;
    map->tiles[map->player] = '1';
    while (count > 0) {
        const long here = pending[--count];

        for (int way = 0; way < 4; way++) {
            char *next = map->tiles + here + steps[way];

            if (*next == '1')
                continue;
            missing -= *next != '0';
            *next = '1';
            pending[count++] = here + steps[way];
        }
    }
    free(pending);
    return missing == 0;
}

int main(int argc, char **argv)
{
    int status = 0;

    for (int index = 1; index < argc; index++) {
        FILE *file = fopen(argv[index], "rb");
        struct map map = {0};

        if (!file)
            return 2;
        setbuf(file, NULL);
        fseek(file, 0, SEEK_END);
        map.size = ftell(file);
        rewind(file);
        map.tiles = malloc(map.size + 1);
        if (!map.tiles || (long)fread(map.tiles, 1, map.size, file) != map.size)
            exit(2);
        fclose(file);
        map.tiles[map.size] = '\0';
        if (!has_right_shape(&map) || !can_be_won(&map))
            status = 1;
        free(map.tiles);
    }
    return status;
}
