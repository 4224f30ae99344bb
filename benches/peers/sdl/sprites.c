/* The sprite scene on SDL2's GLES2 renderer: `sprites COUNT TEXTURES FRAMES`.
 * Prints the wall time of each frame in milliseconds, one a line. */
#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 800, HEIGHT = 600, SIDE = 16 };

typedef struct { float x, y, dx, dy; } Sprite;

static float unit_random(void) { return (float)rand() / (float)RAND_MAX; }

static SDL_Texture *disc(SDL_Renderer *renderer, int shade) {
    Uint8 pixels[SIDE][SIDE][4];
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            float inside = 8.0f - SDL_sqrtf((x - 7.5f) * (x - 7.5f) + (y - 7.5f) * (y - 7.5f));
            pixels[y][x][0] = (Uint8)(255 - shade * 30);
            pixels[y][x][1] = (Uint8)(80 + shade * 20);
            pixels[y][x][2] = (Uint8)(shade * 90);
            pixels[y][x][3] = (Uint8)(SDL_clamp(inside, 0.0f, 1.0f) * 255.0f);
        }
    }
    SDL_Texture *texture =
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, SIDE, SIDE);
    SDL_UpdateTexture(texture, NULL, pixels, SIDE * 4);
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear);
    return texture;
}

int main(int argc, char **argv) {
    if (argc != 4) {
        fputs("usage: sprites COUNT TEXTURES FRAMES\n", stderr);
        return 2;
    }
    int count = atoi(argv[1]), texture_count = atoi(argv[2]), frames = atoi(argv[3]);
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengles2");
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1"); /* Naming a driver turns it off. */
    SDL_Init(SDL_INIT_VIDEO);
    SDL_Window *window = SDL_CreateWindow("sprites", 0, 0, WIDTH, HEIGHT, SDL_WINDOW_OPENGL);
    SDL_Renderer *renderer = window ? SDL_CreateRenderer(window, -1, 0) : NULL;
    SDL_RendererInfo info;
    if (!renderer || SDL_GetRendererInfo(renderer, &info) || SDL_strcmp(info.name, "opengles2")) {
        fprintf(stderr, "no GLES2 renderer: %s\n", SDL_GetError());
        return 1;
    }

    SDL_Texture **textures = calloc(texture_count, sizeof *textures);
    Sprite *sprites = calloc(count, sizeof *sprites);
    for (int i = 0; i < texture_count; i++) textures[i] = disc(renderer, i);
    for (int i = 0; i < count; i++) {
        sprites[i] = (Sprite){unit_random() * (WIDTH - SIDE), unit_random() * (HEIGHT - SIDE),
                              unit_random() * 4 - 2, unit_random() * 4 - 2};
    }

    for (int frame = 0; frame < frames; frame++) {
        Uint64 start = SDL_GetPerformanceCounter();
        SDL_Event event;
        while (SDL_PollEvent(&event)) {}
        SDL_SetRenderDrawColor(renderer, 16, 18, 28, 255);
        SDL_RenderClear(renderer);
        for (int i = 0; i < count; i++) {
            Sprite *s = &sprites[i];
            s->x += s->dx;
            s->y += s->dy;
            if (s->x < 0 || s->x > WIDTH - SIDE) s->dx = -s->dx;
            if (s->y < 0 || s->y > HEIGHT - SIDE) s->dy = -s->dy;
            SDL_FRect to = {s->x, s->y, SIDE, SIDE};
            SDL_RenderCopyF(renderer, textures[i % texture_count], NULL, &to);
        }
        SDL_RenderPresent(renderer);
        printf("%.4f\n", (SDL_GetPerformanceCounter() - start) * 1e3 / SDL_GetPerformanceFrequency());
    }
    SDL_Quit();
    return 0;
}
