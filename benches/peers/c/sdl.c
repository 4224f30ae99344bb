/* The 2D scenes on SDL2's GLES2 renderer. */
#include "scenes.h"

static SDL_Renderer *renderer;
static SDL_Texture **sheets;

static inline void draw(Square it) {
    SDL_Texture *sheet = sheets[it.sheet];
    SDL_Rect from = {it.cell % 4 * CELL, it.cell / 4 * CELL, CELL, CELL};
    SDL_FRect to = {it.x - it.size / 2, it.y - it.size / 2, it.size, it.size};
    if (scene == VARIED || scene == SORTED) {
        SDL_SetTextureColorMod(sheet, it.tint, it.tint >> 8, it.tint >> 16);
        SDL_RenderCopyExF(renderer, sheet, &from, &to, it.angle * 57.29578, NULL, SDL_FLIP_NONE);
    } else {
        SDL_RenderCopyF(renderer, sheet, &from, &to);
    }
}

static void show(int frame) {
    SDL_RenderClear(renderer);
    draw_scene(frame);
    SDL_RenderPresent(renderer);
}

int main(int argc, char **argv) {
    start(argc, argv);
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengles2");
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1"); /* Naming a driver turns it off. */
    SDL_Init(SDL_INIT_VIDEO);
    SDL_Window *window = SDL_CreateWindow("SDL2", 0, 0, WIDTH, HEIGHT, SDL_WINDOW_OPENGL);
    renderer = window ? SDL_CreateRenderer(window, -1, 0) : NULL;
    SDL_RendererInfo info;
    if (!renderer || SDL_GetRendererInfo(renderer, &info) || SDL_strcmp(info.name, "opengles2")) {
        fprintf(stderr, "no GLES2 renderer: %s\n", SDL_GetError());
        return 1;
    }
    sheets = calloc(textures, sizeof *sheets);
    for (int i = 0; i < textures; i++) {
        Uint8 pixels[SHEET][SHEET][4];
        paint_sheet(pixels, i);
        sheets[i] = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, SHEET, SHEET);
        SDL_UpdateTexture(sheets[i], NULL, pixels, SHEET * 4);
        SDL_SetTextureBlendMode(sheets[i], SDL_BLENDMODE_BLEND);
        SDL_SetTextureScaleMode(sheets[i], scene == TILES ? SDL_ScaleModeNearest : SDL_ScaleModeLinear);
    }
    play(show);
    return 0;
}
