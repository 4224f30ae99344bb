// One of FLAT, RUN, RECORDS and MESH is defined. No uniform is shared with the fragment shader, whose
// precision may be lower.
uniform mat4 tr_projection;
uniform mat4 tr_view;
varying vec4 tr_color;
#ifdef TEXTURED
varying vec2 tr_uv;
#endif

#ifdef SLOTS_2
varying float tr_slot;
#endif
#ifdef UPSIDE_DOWN
varying vec2 tr_flipped_uv;
#endif

#ifdef FLAT
attribute vec2 tr_position;
attribute vec3 tr_uv_slot;
attribute vec4 tr_vertex_color;

void main() {
    gl_Position = tr_projection * vec4(tr_position + tr_view[3].xy, 0.0, 1.0);
    tr_uv = tr_uv_slot.xy;
    tr_color = tr_vertex_color;
#ifdef SLOTS_2
    tr_slot = tr_uv_slot.z;
#endif
#ifdef UPSIDE_DOWN
    tr_flipped_uv = vec2(tr_uv.x, 1.0 - tr_uv.y);
#endif
}
#endif

#ifdef RUN
// 1 in the component that is this corner, and 0 in the others.
attribute vec4 tr_corner;
attribute vec4 tr_motion;
attribute vec4 tr_tint;
// The corners' x, y, u and v, then the part of a tick that has yet to pass.
uniform vec4 tr_run[5];

void main() {
    vec2 place = tr_motion.zw + (tr_motion.xy - tr_motion.zw) * tr_run[4].x;
    vec2 position = vec2(dot(tr_corner, tr_run[0]), dot(tr_corner, tr_run[1])) + place;
    gl_Position = tr_projection * vec4(position + tr_view[3].xy, 0.0, 1.0);
    tr_uv = vec2(dot(tr_corner, tr_run[2]), dot(tr_corner, tr_run[3]));
    tr_color = vec4(tr_tint.rgb * tr_tint.a, tr_tint.a);
}
#endif

#ifdef RECORDS
// As for RUN.
attribute vec4 tr_corner;
attribute vec4 tr_motion;
attribute vec4 tr_tint;
attribute vec2 tr_angles;
attribute vec4 tr_quad;
attribute vec4 tr_region;
// Its place among the sheets, and whether it is transposed.
attribute vec2 tr_sheet;
// For each sheet: its size, and how far to keep inside a part of it.
uniform vec4 tr_sheets[8];
// The part of a tick that has yet to pass, and the place of the last sheet.
uniform vec4 tr_batch;

void main() {
    vec2 far = tr_corner.yz + tr_corner.zw;
    vec2 corner = tr_quad.xy * (1.0 - far) + tr_quad.zw * far;
    float angle = tr_angles.y + (tr_angles.x - tr_angles.y) * tr_batch.x;
    if (angle != 0.0) {
        // Some drivers' sines are good only near 0.
        angle -= 6.2831853 * floor(angle / 6.2831853 + 0.5);
        corner = corner * cos(angle) + vec2(-corner.y, corner.x) * sin(angle);
    }
    vec2 place = tr_motion.zw + (tr_motion.xy - tr_motion.zw) * tr_batch.x;
    gl_Position = tr_projection * vec4(corner + place + tr_view[3].xy, 0.0, 1.0);

    float slot = min(tr_sheet.x, tr_batch.y);
    vec4 sheet = tr_sheets[int(slot)];
    vec4 uv = tr_region / sheet.xyxy;
    if (tr_region != vec4(0.0, 0.0, sheet.xy)) {
        vec4 inwards = uv.zwxy - uv;
        uv += min(sheet.zwzw, abs(inwards) * 0.5) * sign(inwards);
    }
    far = tr_sheet.y > 0.0 ? far.yx : far;
    tr_uv = uv.xy * (1.0 - far) + uv.zw * far;
    tr_color = vec4(tr_tint.rgb * tr_tint.a, tr_tint.a);
#ifdef SLOTS_2
    tr_slot = slot;
#endif
}
#endif

#ifdef MESH
attribute vec3 tr_position;
attribute vec4 tr_vertex_color;
attribute vec4 tr_uvs;
#ifdef SKIN
attribute vec4 tr_pullers;
attribute vec4 tr_weights;
// Three rows for each joint.
uniform vec4 tr_joints[96];
uniform vec4 tr_place[4];
#define tr_row0 tr_place[0]
#define tr_row1 tr_place[1]
#define tr_row2 tr_place[2]
#define tr_tint tr_place[3]

vec4 tr_pull(ivec4 rows) {
    return tr_joints[rows.x] * tr_weights.x + tr_joints[rows.y] * tr_weights.y
        + tr_joints[rows.z] * tr_weights.z + tr_joints[rows.w] * tr_weights.w;
}
#else
attribute vec4 tr_row0;
attribute vec4 tr_row1;
attribute vec4 tr_row2;
attribute vec4 tr_tint;
#endif
#ifdef NORMALS
attribute vec3 tr_vertex_normal;
#endif
#ifdef LIT
varying vec3 tr_normal;
#endif
#ifdef EFFECT
varying vec3 tr_world;
varying vec3 tr_world_normal;
#endif
#ifdef GLOW_TEXTURED
uniform vec4 tr_glow_extent;
varying vec2 tr_glow_uv;
#endif
#ifdef SHADOWED
// Three rows from the world to the sun's clip space, then a texel's width and the map's side.
uniform vec4 tr_sun[4];
varying vec4 tr_sunlit;
#endif
#ifdef CASTING
varying float tr_depth;
#endif
#ifdef LAMPS
varying vec3 tr_eye;
#endif
#ifdef LIGHTMAPPED
varying vec2 tr_lightmap_uv;
#endif
#ifdef FOGGED
// Where fog ends, and 1 over the distance from its start.
uniform vec4 tr_fog_range;
varying float tr_clearness;
#endif

void main() {
    vec4 local = vec4(tr_position, 1.0);
#ifdef SKIN
    ivec4 rows = ivec4(tr_pullers) * 3;
    mat4 bend = mat4(tr_pull(rows), tr_pull(rows + 1), tr_pull(rows + 2), vec4(0.0, 0.0, 0.0, 1.0));
    local *= bend;
#endif
    vec4 world = vec4(dot(tr_row0, local), dot(tr_row1, local), dot(tr_row2, local), 1.0);
    vec4 eye = tr_view * world;
    gl_Position = tr_projection * eye;
#ifdef CASTING
    // What is nearer the sun than the map reaches is flattened on to its near side.
    tr_depth = gl_Position.z * 0.5 + 0.5;
    gl_Position.z = max(gl_Position.z, -0.999);
#endif
#ifdef GLOW_TEXTURED
    tr_glow_uv = tr_uvs.xy * tr_glow_extent.xy;
#endif
    tr_color = tr_vertex_color * tr_tint;
#ifdef TEXTURED
    tr_uv = tr_uvs.xy;
#endif
#ifdef LIGHTMAPPED
    tr_lightmap_uv = tr_uvs.zw;
#endif
#ifdef NORMALS
    // Dividing by the squared scale makes the matrix its own inverse transpose.
    vec3 scale = tr_row0.xyz * tr_row0.xyz + tr_row1.xyz * tr_row1.xyz + tr_row2.xyz * tr_row2.xyz;
    vec3 normal = tr_vertex_normal;
#ifdef SKIN
    normal = (vec4(normal, 0.0) * bend).xyz;
#endif
    normal /= max(scale, 1e-15);
    normal = vec3(dot(tr_row0.xyz, normal), dot(tr_row1.xyz, normal), dot(tr_row2.xyz, normal));
    normal *= inversesqrt(max(dot(normal, normal), 1e-15));
#endif
#ifdef LIT
    tr_normal = (tr_view * vec4(normal, 0.0)).xyz;
#endif
#ifdef EFFECT
    tr_world = world.xyz;
    tr_world_normal = normal;
#endif
#ifdef SHADOWED
#ifdef LIT
    // Lifted towards the sun's side, a surface does not shade itself.
    world.xyz -= normal * sign(dot(normal, tr_sun[2].xyz)) * tr_sun[3].x * 1.5;
#endif
    vec3 sunlit = vec3(dot(tr_sun[0], world), dot(tr_sun[1], world), dot(tr_sun[2], world));
    tr_sunlit = vec4(sunlit * 0.5 + 0.5, tr_sun[3].y);
#endif
#ifdef LAMPS
    tr_eye = eye.xyz;
#endif
#ifdef FOGGED
    tr_clearness = (tr_fog_range.x + eye.z) * tr_fog_range.y;
#endif
}
#endif
