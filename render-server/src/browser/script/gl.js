// WebGL 1 for the renderer. `backends/src/gl/web.rs` is the other side.

/**
 * @param {HTMLCanvasElement} canvas
 * @param {WebGLContextAttributes} wishes They may change until the first call of GL.
 * @param {() => void} lost Called when the context goes, and again when it is back.
 * @returns {(memory: () => ArrayBuffer) => WebAssembly.ModuleImports}
 */
function openGraphics(canvas, wishes, lost) {
  if (!document.createElement("canvas").getContext("webgl")) {
    throw new Error("This page needs WebGL, which the browser lacks or has turned off.");
  }
  /** @type {WebGLRenderingContext} */
  let gl;
  /** @type {ANGLE_instanced_arrays | null} */
  let instancing = null;
  const start = () => {
    const context = canvas.getContext("webgl", { alpha: false, antialias: false, ...wishes });
    gl = /** @type {WebGLRenderingContext} */ (context);
    instancing = gl.getExtension("ANGLE_instanced_arrays");
  };
  /** Every object and uniform location, by the number that the renderer knows. @type {Map<number, any>} */
  const objects = new Map();
  let count = 0;
  /** @type {(object: unknown) => number} */
  const keep = (object) => (object ? objects.set(++count, object) && count : 0);
  /** @type {(number: number) => any} */
  const find = (number) => objects.get(number) ?? null;
  let log = new Uint8Array();
  /** @type {(good: boolean, text: () => string | null) => number} */
  const outcome = (good, text) => (good ? 0 : (log = new TextEncoder().encode(text() ?? "")).length + 1);

  // Without this, the browser would never give it back.
  canvas.addEventListener("webglcontextlost", (event) => {
    event.preventDefault();
    lost();
  });
  canvas.addEventListener("webglcontextrestored", () => {
    objects.clear();
    instancing = gl.getExtension("ANGLE_instanced_arrays");
    lost();
  });

  /** In the order of `ObjectKind`. @type {[() => unknown, (object: any) => void][]} */
  const kinds = [
    [() => gl.createTexture(), (it) => gl.deleteTexture(it)],
    [() => gl.createBuffer(), (it) => gl.deleteBuffer(it)],
    [() => gl.createFramebuffer(), (it) => gl.deleteFramebuffer(it)],
    [() => gl.createRenderbuffer(), (it) => gl.deleteRenderbuffer(it)],
    [() => gl.createShader(gl.VERTEX_SHADER), (it) => gl.deleteShader(it)],
    [() => gl.createShader(gl.FRAGMENT_SHADER), (it) => gl.deleteShader(it)],
    [() => gl.createProgram(), (it) => gl.deleteProgram(it)],
  ];
  const { TEXTURE_2D, RGBA, UNSIGNED_BYTE, UNSIGNED_SHORT, FRAMEBUFFER, RENDERBUFFER } = WebGLRenderingContext;

  return (memory) => {
    /** @type {(start: number, length: number) => Uint8Array} */
    const bytes = (start, length) => new Uint8Array(memory(), start >>> 0, length);
    /** @type {(start: number, length: number) => Float32Array} */
    const floats = (start, length) => new Float32Array(memory(), start >>> 0, length);
    /** @type {(start: number, length: number) => string} */
    const text = (start, length) => new TextDecoder().decode(bytes(start, length));

    /** @type {Record<string, (...numbers: number[]) => unknown>} */
    const calls = {
      limit: (name) => gl.getParameter(name),
      can_instance: () => instancing !== null,
      start: () => void (gl ?? start()),
      is_software() {
        const about = gl.getExtension("WEBGL_debug_renderer_info");
        return /SwiftShader|llvmpipe/.test(about && gl.getParameter(about.UNMASKED_RENDERER_WEBGL));
      },
      is_lost: () => gl.isContextLost(),
      create: (kind) => keep(kinds[kind][0]()),
      remove(kind, object) {
        kinds[kind][1](find(object));
        objects.delete(object);
      },
      compile(number, source, length) {
        const shader = find(number);
        gl.shaderSource(shader, text(source, length));
        gl.compileShader(shader);
        return outcome(gl.getShaderParameter(shader, gl.COMPILE_STATUS), () => gl.getShaderInfoLog(shader));
      },
      link(number) {
        const program = find(number);
        gl.linkProgram(program);
        return outcome(gl.getProgramParameter(program, gl.LINK_STATUS), () => gl.getProgramInfoLog(program));
      },
      take_log: (to) => bytes(to, log.length).set(log),
      uniform_location: (program, name, length) => keep(gl.getUniformLocation(find(program), text(name, length))),
      is_complete: () => gl.checkFramebufferStatus(FRAMEBUFFER) === gl.FRAMEBUFFER_COMPLETE,
      read_pixels: (x, y, w, h, to) => gl.readPixels(x, y, w, h, RGBA, UNSIGNED_BYTE, bytes(to, w * h * 4)),

      enable: (name, on) => (on ? gl.enable(name) : gl.disable(name)),
      blend_func: (source, destination) => gl.blendFunc(source, destination),
      depth_func: (test) => gl.depthFunc(test),
      depth_mask: (on) => gl.depthMask(on !== 0),
      alpha_mask: (on) => gl.colorMask(true, true, true, on !== 0),
      front_face: (winding) => gl.frontFace(winding),
      viewport: (x, y, w, h) => gl.viewport(x, y, w, h),
      scissor: (x, y, w, h) => gl.scissor(x, y, w, h),
      clear_color: (red, green, blue, alpha) => gl.clearColor(red, green, blue, alpha),
      clear: (color, depth) => gl.clear(color * gl.COLOR_BUFFER_BIT + depth * gl.DEPTH_BUFFER_BIT),
      active_texture: (unit) => gl.activeTexture(gl.TEXTURE0 + unit),
      bind_texture: (texture) => gl.bindTexture(TEXTURE_2D, find(texture)),
      tex_parameter: (parameter, value) => gl.texParameteri(TEXTURE_2D, parameter, value),
      tex_image: (level, w, h, pixels) =>
        gl.texImage2D(TEXTURE_2D, level, RGBA, w, h, 0, RGBA, UNSIGNED_BYTE, pixels ? bytes(pixels, w * h * 4) : null),
      tex_sub_image: (level, x, y, w, h, pixels) =>
        gl.texSubImage2D(TEXTURE_2D, level, x, y, w, h, RGBA, UNSIGNED_BYTE, bytes(pixels, w * h * 4)),
      copy_tex_sub_image: (toX, toY, x, y, w, h) => gl.copyTexSubImage2D(TEXTURE_2D, 0, toX, toY, x, y, w, h),
      generate_mipmap: () => gl.generateMipmap(TEXTURE_2D),
      bind_buffer: (target, buffer) => gl.bindBuffer(target, find(buffer)),
      buffer_data: (target, start, length, usage) => gl.bufferData(target, bytes(start, length), usage),
      buffer_sub_data: (target, offset, start, length) => gl.bufferSubData(target, offset, bytes(start, length)),
      bind_framebuffer: (framebuffer) => gl.bindFramebuffer(FRAMEBUFFER, find(framebuffer)),
      bind_renderbuffer: (renderbuffer) => gl.bindRenderbuffer(RENDERBUFFER, find(renderbuffer)),
      renderbuffer_storage: (format, w, h) => gl.renderbufferStorage(RENDERBUFFER, format, w, h),
      framebuffer_texture: (texture) =>
        gl.framebufferTexture2D(FRAMEBUFFER, gl.COLOR_ATTACHMENT0, TEXTURE_2D, find(texture), 0),
      framebuffer_renderbuffer: (renderbuffer) =>
        gl.framebufferRenderbuffer(FRAMEBUFFER, gl.DEPTH_ATTACHMENT, RENDERBUFFER, find(renderbuffer)),
      attach_shader: (program, shader) => gl.attachShader(find(program), find(shader)),
      bind_attribute: (program, index, name, length) => gl.bindAttribLocation(find(program), index, text(name, length)),
      use_program: (program) => gl.useProgram(find(program)),
      uniform_integer: (at, value) => gl.uniform1i(find(at), value),
      uniform_vectors: (at, values, number) => gl.uniform4fv(find(at), floats(values, number * 4)),
      uniform_matrix: (at, values) => gl.uniformMatrix4fv(find(at), false, floats(values, 16)),
      enable_attribute: (index, on) => (on ? gl.enableVertexAttribArray(index) : gl.disableVertexAttribArray(index)),
      attribute_pointer: (index, size, scalar, normalised, stride, offset) =>
        gl.vertexAttribPointer(index, size, scalar, normalised !== 0, stride, offset),
      attribute_value: (index, x, y, z, w) => gl.vertexAttrib4f(index, x, y, z, w),
      attribute_divisor: (index, divisor) => instancing?.vertexAttribDivisorANGLE(index, divisor),
      draw_arrays: (primitive, first, number) => gl.drawArrays(primitive, first, number),
      draw_elements: (primitive, first, number) => gl.drawElements(primitive, number, UNSIGNED_SHORT, first * 2),
      draw_arrays_instanced: (primitive, number, instances) =>
        instancing?.drawArraysInstancedANGLE(primitive, 0, number, instances),
      draw_elements_instanced: (primitive, first, number, instances) =>
        instancing?.drawElementsInstancedANGLE(primitive, number, UNSIGNED_SHORT, first * 2, instances),
    };
    return calls;
  };
}
