// A custom shader's source follows this text, so every name but those it may use has a prefix.
#ifdef GL_FRAGMENT_PRECISION_HIGH
#define TR_PRECISION highp
#else
#define TR_PRECISION mediump
#endif
precision TR_PRECISION float;

varying vec4 tr_color;
// The colour of fog, and the least alpha that is drawn.
uniform vec4 tr_fog_cutout;

#ifdef PADDED
// For each image: the part that is not padding, and the middle of that part's last texel.
uniform vec4 tr_extents[PADDED];
#define TR_SAMPLE(image, n, uv) texture2D(image, min(uv * tr_extents[n].xy, tr_extents[n].zw))
#else
#define TR_SAMPLE(image, n, uv) texture2D(image, uv)
#endif

#ifdef TEXTURED
varying vec2 tr_uv;
uniform sampler2D tr_image0;
#ifdef UPSIDE_DOWN
varying vec2 tr_flipped_uv;
#endif
#ifdef SLOTS_2
varying float tr_slot;
uniform sampler2D tr_image1;
#endif
#ifdef SLOTS_4
uniform sampler2D tr_image2, tr_image3;
#endif
#ifdef SLOTS_8
uniform sampler2D tr_image4, tr_image5, tr_image6, tr_image7;
#endif

vec4 texel(vec2 uv) {
#ifdef UPSIDE_DOWN
    uv = tr_flipped_uv + (uv - tr_uv) * vec2(1.0, -1.0);
#endif
    // No image here has mipmaps, which GLSL ES leaves undefined inside a branch.
#ifdef SLOTS_8
    if (tr_slot > 3.5) {
        if (tr_slot > 6.5) return TR_SAMPLE(tr_image7, 7, uv);
        if (tr_slot > 5.5) return TR_SAMPLE(tr_image6, 6, uv);
        return tr_slot > 4.5 ? TR_SAMPLE(tr_image5, 5, uv) : TR_SAMPLE(tr_image4, 4, uv);
    }
#endif
#ifdef SLOTS_4
    if (tr_slot > 1.5) return tr_slot > 2.5 ? TR_SAMPLE(tr_image3, 3, uv) : TR_SAMPLE(tr_image2, 2, uv);
#endif
#ifdef SLOTS_2
    if (tr_slot > 0.5) return TR_SAMPLE(tr_image1, 1, uv);
#endif
    return TR_SAMPLE(tr_image0, 0, uv);
}
#endif

#ifdef LIGHTMAPPED
varying vec2 tr_lightmap_uv;
uniform sampler2D tr_image1;
#endif
#ifdef MESH
// The ambient colour, the way to the directional light, and its colour. Their last components
// are the light that the surface gives off, since ES2 promises only 16 vectors.
uniform vec4 tr_light[3];
#endif
#ifdef LIT
varying vec3 tr_normal;
#endif
#ifdef GLOW_TEXTURED
varying vec2 tr_glow_uv;
uniform sampler2D tr_glow_image;
#endif
#ifdef CASTING
varying float tr_depth;
#endif
#ifdef SHADOWED
// The place in the shadow map, the depth from the sun, and the map's side.
varying vec4 tr_sunlit;
// Core ES2 has no depth textures, so each texel holds a depth in its red and green.
uniform sampler2D tr_shadow_map;

float tr_reach(vec2 place) {
    return dot(texture2D(tr_shadow_map, place / tr_sunlit.w).rg, vec2(1.0, 1.0 / 255.0));
}

// How much of the sun gets here, from the four nearest texels. Shadows fade at the map's edge.
float tr_sunshine() {
    vec2 place = tr_sunlit.xy * tr_sunlit.w - 0.5;
    vec2 first = floor(place) + 0.5;
    vec2 share = fract(place);
    vec4 reach = vec4(
        tr_reach(first), tr_reach(first + vec2(1.0, 0.0)), tr_reach(first + vec2(0.0, 1.0)), tr_reach(first + 1.0));
    vec4 open = step(min(tr_sunlit.z, 1.0) - 1.0 / tr_sunlit.w, reach);
    vec2 rows = mix(open.xz, open.yw, share.x);
    return max(mix(rows.x, rows.y, share.y), clamp(length(tr_sunlit.xy - 0.5) * 16.0 - 7.0, 0.0, 1.0));
}
#endif
#ifdef LAMPS
varying vec3 tr_eye;
// For each point light: its position and the square root of its falloff, then its colour.
uniform vec4 tr_lamps[8];
#endif
#ifdef FOGGED
varying float tr_clearness;
#endif
#ifdef EFFECT
uniform vec4 params;
uniform vec4 extra;
// Where the pixel is in the world, and the way that it faces. A canvas's sprites have neither.
#ifdef MESH
varying vec3 tr_world;
varying vec3 tr_world_normal;
#else
const vec3 tr_world = vec3(0.0);
const vec3 tr_world_normal = vec3(0.0, 0.0, 1.0);
#endif
vec3 tr_facing;
vec4 tr_effect(vec4 color, vec2 uv);
#endif

void main() {
    vec4 color = tr_color;
#ifdef LIT
    vec3 normal = tr_normal * inversesqrt(max(dot(tr_normal, tr_normal), 1e-4));
#ifdef TURNS_BACKS
    if (!gl_FrontFacing) normal = -normal;
#endif
    float sun = max(dot(normal, tr_light[1].xyz), 0.0);
#ifdef SHADOWED
    sun *= tr_sunshine();
#endif
    vec3 light = tr_light[0].rgb + tr_light[2].rgb * sun;
#ifdef LAMPS
    for (int i = 0; i < 8; i += 2) {
        // Scaled before it is squared, so that medium precision does not overflow.
        vec3 reach = clamp((tr_lamps[i].xyz - tr_eye) * tr_lamps[i].w, -64.0, 64.0);
        float squared = max(dot(reach, reach), 1e-4);
        float facing = max(dot(normal, reach), 0.0) * inversesqrt(squared);
        light += tr_lamps[i + 1].rgb * (facing / (1.0 + squared));
    }
#endif
    color.rgb = clamp(color.rgb * light, 0.0, 1.0);
#endif
#ifdef UPSIDE_DOWN
    // Without high precision, only a coordinate that comes straight from the vertices is exact.
    color *= TR_SAMPLE(tr_image0, 0, tr_flipped_uv);
#else
#ifdef TEXTURED
    color *= texel(tr_uv);
#endif
#endif
#ifdef LIGHTMAPPED
    vec4 baked = TR_SAMPLE(tr_image1, 1, tr_lightmap_uv);
#ifdef SHADOWED
    baked.rgb = mix(min(baked.rgb, tr_light[0].rgb), baked.rgb, tr_sunshine());
#endif
    color *= baked;
#endif
#ifdef GLOWS
    vec3 glow = vec3(tr_light[0].w, tr_light[1].w, tr_light[2].w);
#ifdef GLOW_TEXTURED
    glow *= texture2D(tr_glow_image, tr_glow_uv).rgb;
#endif
#ifdef SOLID
    color.rgb = min(color.rgb + glow * tr_color.a, 1.0);
#else
    color.rgb = min(color.rgb + glow * color.a, 1.0);
#endif
#endif
#ifdef EFFECT
    tr_facing = tr_world_normal * inversesqrt(max(dot(tr_world_normal, tr_world_normal), 1e-4));
    color = tr_effect(color, tr_uv);
#endif
#ifdef CUTOUT
    if (color.a < tr_fog_cutout.a) discard;
#endif
#ifdef SOLID
    color = vec4(color.rgb / max(tr_color.a, 0.004), 1.0);
#endif
#ifdef FOGGED
    vec3 fog = tr_fog_cutout.rgb;
#ifdef TRANSLUCENT
    fog *= color.a;
#endif
    color.rgb = mix(fog, color.rgb, clamp(tr_clearness, 0.0, 1.0));
#endif
#ifdef CASTING
    float steps = clamp(tr_depth, 0.0, 1.0) * 255.0;
    color = vec4(floor(steps) / 255.0, fract(steps), 0.0, 1.0);
#endif
    gl_FragColor = color;
}
