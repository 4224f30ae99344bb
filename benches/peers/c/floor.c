/* The least that a scene can cost: one thread, one texture, one instanced call, and no
 * interpolation, checking or recording. */
#include <GLES3/gl3.h>
#include <stddef.h>

#include "scenes.h"

#define HEAD "#version 300 es\nprecision highp float;"
#define INPUTS "layout(location = 0) in vec4 place; layout(location = 1) in vec4 tint;" \
    "layout(location = 2) in float cell; uniform float reach; out vec2 uv; out vec4 color;"

static const char *SQUARES = HEAD INPUTS
    "void main() {"
    "  vec2 unit = vec2(gl_VertexID & 1, gl_VertexID >> 1), arm = (unit - 0.5) * place.z;"
    "  vec2 at = place.xy + arm * cos(place.w) + vec2(-arm.y, arm.x) * sin(place.w);"
    "  gl_Position = vec4(at.x / 400.0 - 1.0, 1.0 - at.y / 300.0, 0.0, 1.0);"
    "  uv = (unit + vec2(int(cell) & 3, int(cell) >> 2)) / 4.0; color = tint;"
    "}";
/* `place` is x, y, z and height, and the bits are a cube's 14 corners as one strip. */
static const char *CUBES = HEAD INPUTS
    "void main() {"
    "  vec3 unit = vec3(ivec3(0x287a, 0x02af, 0x31e3) >> gl_VertexID & 1) - 0.5;"
    "  vec3 at = place.xyz + unit * vec3(1.0, place.w, 1.0);"
    "  float away = reach * 1.3 - at.z * 0.7 - at.y * 0.7;"
    "  gl_Position = vec4(at.x * 1.8, (at.y - at.z) * 1.7, away - reach * 0.5, away);"
    "  uv = vec2(0.125); color = vec4(tint.rgb * (unit.y + 0.7), 1.0);"
    "}";
static const char *COLOR = HEAD "uniform sampler2D sheet; in vec2 uv; in vec4 color; out vec4 pixel;"
    "void main() { pixel = texture(sheet, uv) * color; }";

static SDL_Window *window;
static Square *instances, *next;

static inline void draw(Square square) { *next++ = square; }

static void place_cubes(int frame) {
    int side = SDL_ceil(SDL_sqrt(count));
    for (int i = 0; i < count; i++) {
        float x = (i % side - side / 2) * 1.5f, z = (i / side - side / 2) * 1.5f;
        float bob = abs((frame + i) % 120 - 60) / 30.0f;
        draw((Square){x, scene == FIELD ? bob : 0, z, scene == FIELD ? 1 : 1 + bob, ~0u, 0, 0});
    }
}

static void show(int frame) {
    if (scene != LEVEL || frame == 0) {
        next = instances;
        scene >= FIELD ? place_cubes(frame) : draw_scene(frame);
        glBufferData(GL_ARRAY_BUFFER, (next - instances) * sizeof *next, instances, GL_STREAM_DRAW);
    }
    glClear(GL_COLOR_BUFFER_BIT | (scene >= FIELD ? GL_DEPTH_BUFFER_BIT : 0));
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, scene >= FIELD ? 14 : 4, next - instances);
    SDL_GL_SwapWindow(window);
    if (frame == 0 && glGetError() != GL_NO_ERROR) exit(1);
}

static void feed(GLuint slot, int size, GLenum type, size_t offset) {
    glVertexAttribPointer(slot, size, type, type == GL_UNSIGNED_BYTE, sizeof(Square), (void *)offset);
    glVertexAttribDivisor(slot, 1);
    glEnableVertexAttribArray(slot);
}

int main(int argc, char **argv) {
    start(argc, argv);
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    window = SDL_CreateWindow("floor", 0, 0, WIDTH, HEIGHT, SDL_WINDOW_OPENGL);
    if (!window || !SDL_GL_CreateContext(window)) {
        fprintf(stderr, "no GLES3 context: %s\n", SDL_GetError());
        return 1;
    }
    SDL_GL_SetSwapInterval(0);

    GLuint program = glCreateProgram(), buffer;
    const char *sources[] = {scene >= FIELD ? CUBES : SQUARES, COLOR};
    for (int stage = 0; stage < 2; stage++) {
        GLuint shader = glCreateShader(stage ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 1, &sources[stage], NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glUseProgram(program);
    glUniform1f(glGetUniformLocation(program, "reach"), SDL_sqrt(count) * 1.5 + 4);

    Uint8 pixels[SHEET][SHEET][4];
    paint_sheet(pixels, 0);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, SHEET, SHEET, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glEnable(scene >= FIELD ? GL_DEPTH_TEST : GL_BLEND);
    if (scene >= FIELD) glEnable(GL_CULL_FACE);
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    feed(0, 4, GL_FLOAT, offsetof(Square, x));
    feed(1, 4, GL_UNSIGNED_BYTE, offsetof(Square, tint));
    feed(2, 1, GL_UNSIGNED_SHORT, offsetof(Square, cell));
    instances = calloc(count + 8192, sizeof *instances);
    play(show);
    return 0;
}
