// One of FLAT, RUN and MESH is defined. No uniform is shared with the fragment shader, whose
// precision may be lower.
uniform mat4 tr_projection;
uniform mat4 tr_view;
varying vec4 tr_color;
#ifdef TEXTURED
varying vec2 tr_uv;
#endif

#ifdef FLAT
attribute vec2 tr_position;
attribute vec3 tr_uv_slot;
attribute vec4 tr_vertex_color;
#ifdef SLOTS_2
varying float tr_slot;
#endif

void main() {
    gl_Position = tr_projection * vec4(tr_position + tr_view[3].xy, 0.0, 1.0);
    tr_uv = tr_uv_slot.xy;
    tr_color = tr_vertex_color;
#ifdef SLOTS_2
    tr_slot = tr_uv_slot.z;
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

#ifdef MESH
attribute vec3 tr_position;
attribute vec4 tr_vertex_color;
attribute vec4 tr_uvs;
attribute vec4 tr_row0;
attribute vec4 tr_row1;
attribute vec4 tr_row2;
attribute vec4 tr_tint;
#ifdef LIT
attribute vec3 tr_vertex_normal;
varying vec3 tr_normal;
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
    vec4 eye = tr_view * vec4(dot(tr_row0, local), dot(tr_row1, local), dot(tr_row2, local), 1.0);
    gl_Position = tr_projection * eye;
    tr_color = tr_vertex_color * tr_tint;
#ifdef TEXTURED
    tr_uv = tr_uvs.xy;
#endif
#ifdef LIGHTMAPPED
    tr_lightmap_uv = tr_uvs.zw;
#endif
#ifdef LIT
    // Dividing by the squared scale makes the matrix its own inverse transpose.
    vec3 scale = tr_row0.xyz * tr_row0.xyz + tr_row1.xyz * tr_row1.xyz + tr_row2.xyz * tr_row2.xyz;
    vec3 normal = tr_vertex_normal / max(scale, 1e-15);
    normal = vec3(dot(tr_row0.xyz, normal), dot(tr_row1.xyz, normal), dot(tr_row2.xyz, normal));
    normal = (tr_view * vec4(normal, 0.0)).xyz;
    tr_normal = normal * inversesqrt(max(dot(normal, normal), 1e-15));
#endif
#ifdef LAMPS
    tr_eye = eye.xyz;
#endif
#ifdef FOGGED
    tr_clearness = (tr_fog_range.x + eye.z) * tr_fog_range.y;
#endif
}
#endif
