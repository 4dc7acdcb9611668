/* The stand-in's enemies, which start on each M. They patrol up and down, unless -DMOVES_... says
 * otherwise. They step after each move, or with -DON_TIMER by themselves. -DSTOPPERS lists what else stops them. */
#ifndef STOPPERS
#define STOPPERS ""
#endif

static const int sides[4][2] = {{0, -1}, {0, 1}, {-1, 0}, {1, 0}};
static struct enemy { int x, y, side; } enemies[64];
static int enemy_count;

static struct enemy *enemy_at(int x, int y) {
    for (int index = 0; index < enemy_count; index++) {
        if (enemies[index].x == x && enemies[index].y == y) return &enemies[index];
    }
    return NULL;
}

static void find_enemies(void) {
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            if (rows[y][x] != 'M' || enemy_count == 64) continue;
            rows[y][x] = '0';
#ifdef MOVES_LEFT_FIRST
            enemies[enemy_count++] = (struct enemy){x, y, 2};
#else
            enemies[enemy_count++] = (struct enemy){x, y, 0};
#endif
        }
    }
}

static int is_open(int x, int y) {
    return rows[y][x] != '1' && !strchr(STOPPERS, rows[y][x]) && !(strchr(STOPPERS, 'M') && enemy_at(x, y));
}

static int try_step(struct enemy *enemy, int dx, int dy) {
    if ((!dx && !dy) || !is_open(enemy->x + dx, enemy->y + dy)) return 0;
    enemy->x += dx, enemy->y += dy;
    return 1;
}

static int try_side(struct enemy *enemy, int side) { return try_step(enemy, sides[side][0], sides[side][1]); }

#if defined MOVES_RANDOM || defined MOVES_ROAM
static void move_enemy(struct enemy *enemy) {
#ifdef MOVES_ROAM
    if (try_side(enemy, enemy->side)) return;
#endif
    for (int tries = 0; tries < 99 && !try_side(enemy, enemy->side = rand() % 4); tries++) continue;
}
#elif defined MOVES_CHASE
static void move_enemy(struct enemy *enemy) {
    int far_x = player_x - enemy->x, far_y = player_y - enemy->y;
    int dx = (far_x > 0) - (far_x < 0), dy = (far_y > 0) - (far_y < 0);
#if defined HABIT_RESTS
    if (moves % 3) try_step(enemy, dy ? 0 : dx, dy);
#elif defined HABIT_DIAGONAL
    try_step(enemy, dx, dy);
#else
    if (abs(far_x) > abs(far_y)) (void)(try_step(enemy, dx, 0) || try_step(enemy, 0, dy));
    else (void)(try_step(enemy, 0, dy) || try_step(enemy, dx, 0));
#endif
}
#elif defined MOVES_HUNT
static void move_enemy(struct enemy *enemy) {
    /* The steps to the player plus one, or 0 where no way leads. */
    static int steps[MAX_SIDE][MAX_SIDE];
    memset(steps, 0, sizeof steps);
    steps[player_y][player_x] = 1;
    for (int step = 1; step < width * height; step++) {
        for (int tile = 0; tile < width * height; tile++) {
            int x = tile % width, y = tile / width;
            for (int side = 0; side < 4 && steps[y][x] == step; side++) {
                int next_x = x + sides[side][0], next_y = y + sides[side][1];
                if (rows[next_y][next_x] != '1' && !steps[next_y][next_x]) steps[next_y][next_x] = step + 1;
            }
        }
    }
    for (int side = 0; side < 4; side++) {
        int there = steps[enemy->y + sides[side][1]][enemy->x + sides[side][0]];
        if (there && there < steps[enemy->y][enemy->x] && try_side(enemy, side)) return;
    }
}
#else
static void move_enemy(struct enemy *enemy) {
    if (!try_side(enemy, enemy->side)) enemy->side ^= 1;
}
#endif

static void move_enemies(void) {
    for (int index = 0; index < enemy_count; index++) move_enemy(&enemies[index]);
}
