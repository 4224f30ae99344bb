/* The 2D scenes, for a program that defines `draw`: `PROGRAM SCENE COUNT TEXTURES FRAMES`.
 * It prints the wall time of each frame in milliseconds, one a line. */
#include <SDL.h>
#include <stdio.h>

enum { WIDTH = 800, HEIGHT = 600, CELL = 16, SHEET = 4 * CELL };
typedef enum { SPRITES, VARIED, SORTED, TILES, FIELD, LEVEL, SCENES } Scene;

/* A square with its middle at x, y, cut from one of the 16 cells of a sheet. */
typedef struct { float x, y, size, angle; Uint32 tint; Uint16 cell, sheet; } Square;
typedef struct { Square look; float dx, dy, spin; } Mover;

static inline void draw(Square square);

static Scene scene;
static int count, textures, frames;
static Mover *movers, **order;

static float between(float low, float high) { return low + (high - low) * rand() / (float)RAND_MAX; }

static void start(int argc, char **argv) {
    const char *names[SCENES] = {"sprites", "varied", "sorted", "tiles", "field", "level"};
    while (argc == 5 && scene < SCENES && strcmp(argv[1], names[scene])) scene++;
    if (argc != 5 || scene == SCENES) {
        fprintf(stderr, "usage: %s SCENE COUNT TEXTURES FRAMES\n", argv[0]);
        exit(2);
    }
    count = atoi(argv[2]), textures = SDL_max(atoi(argv[3]), 1), frames = atoi(argv[4]);
    if (scene >= TILES) return;
    movers = calloc(count, sizeof *movers);
    order = calloc(count, sizeof *order);
    for (int i = 0; i < count; i++) {
        Square look = {between(0, WIDTH), between(0, HEIGHT), CELL, 0, ~0u, 0, i % textures};
        if (scene != SPRITES) look.size = between(8, 24), look.tint = rand() | 0xffu << 24;
        movers[i] = (Mover){look, between(-2, 2), between(-2, 2), between(-0.1f, 0.1f)};
        order[i] = &movers[i];
    }
}

/* Discs, or for a map, solid tiles. */
static void paint_sheet(Uint8 pixels[SHEET][SHEET][4], int shade) {
    for (int at = 0; at < SHEET * SHEET; at++) {
        float x = at % CELL - 7.5f, y = at / SHEET % CELL - 7.5f;
        float inside = scene == TILES ? 1 : SDL_clamp(8 - SDL_sqrtf(x * x + y * y), 0, 1);
        Uint8 texel[4] = {255 - shade * 30, 80 + shade * 20, at / CELL * 40, inside * 255};
        memcpy(pixels[at / SHEET][at % SHEET], texel, 4);
    }
}

static inline void move(Mover *it) {
    it->look.x += it->dx, it->look.y += it->dy;
    if (it->look.x < 0 || it->look.x > WIDTH) it->dx = -it->dx;
    if (it->look.y < 0 || it->look.y > HEIGHT) it->dy = -it->dy;
}

static int by_y(const void *a, const void *b) {
    float first = (*(Mover **)a)->look.y, second = (*(Mover **)b)->look.y;
    return (first > second) - (first < second);
}

static void draw_tiles(int frame) {
    int side = SDL_max(SDL_sqrt(count), 64) * CELL, across = side - WIDTH, down = side - HEIGHT;
    int left = across - abs(frame * 3 % (2 * across) - across);
    int top = down - abs(frame * 2 % (2 * down) - down);
    for (int layer = 0; layer < 2; layer++)
        for (int y = top / CELL; y * CELL < top + HEIGHT; y++)
            for (int x = left / CELL; x * CELL < left + WIDTH; x++) {
                int kind = x * 7 + y * 13, cell = layer ? 8 + kind / 4 % 8 : kind % 8;
                if (layer == 0 || kind % 4 == 0)
                    draw((Square){x * CELL + 8 - left, y * CELL + 8 - top, CELL, 0, ~0u, cell, 0});
            }
    draw((Square){136, 116, 235, 0, 0x99000000, 0, 0});
    for (int line = 0; line < 20; line++) {
        char text[64];
        snprintf(text, sizeof text, "UNIT_%02d_HEALTH_%05d_GOLD_%04d", line, frame + line, frame % 9999);
        for (int at = 0; text[at]; at++)
            draw((Square){20 + at * 8, 20 + line * 10, 8, 0, ~0u, text[at] % 16, 1});
    }
}

static void draw_scene(int frame) {
    if (scene == TILES) return draw_tiles(frame);
    if (scene == SPRITES) {
        for (Mover *it = movers; it < movers + count; it++) move(it), draw(it->look);
        return;
    }
    for (int i = 0; i < count; i++) {
        Mover *it = &movers[i];
        move(it);
        it->look.angle += it->spin, it->look.cell = (i * 7 + frame / 6) % 16;
        if (scene == VARIED) draw(it->look);
    }
    if (scene == VARIED) return;
    qsort(order, count, sizeof *order, by_y);
    for (int i = 0; i < count; i++) draw(order[i]->look);
}

static void play(void (*show)(int frame)) {
    for (int frame = 0; frame < frames; frame++) {
        Uint64 before = SDL_GetPerformanceCounter();
        for (SDL_Event event; SDL_PollEvent(&event);) {}
        show(frame);
        printf("%.4f\n", (SDL_GetPerformanceCounter() - before) * 1e3 / SDL_GetPerformanceFrequency());
    }
    SDL_Quit();
}
