// The few WebGL objects that the renderer needs, without their ceremony.

/** @typedef {Record<string, number | number[] | Float32Array>} Uniforms */

const PREAMBLE = `#version 300 es
precision highp float;
precision highp sampler2D;
precision highp sampler2DShadow;
`;

export class Program {
  /**
   * @param {WebGL2RenderingContext} gl
   * @param {string} vertex
   * @param {string} fragment
   */
  constructor(gl, vertex, fragment) {
    this.gl = gl;
    this.program = gl.createProgram();
    const logs = [
      this.#attach(gl.VERTEX_SHADER, vertex),
      this.#attach(gl.FRAGMENT_SHADER, fragment),
    ];
    gl.linkProgram(this.program);
    if (!gl.getProgramParameter(this.program, gl.LINK_STATUS)) {
      throw new Error(`A shader did not build: ${gl.getProgramInfoLog(this.program)} ${logs}`);
    }
    const count = gl.getProgramParameter(this.program, gl.ACTIVE_UNIFORMS);
    this.uniforms = Array.from({ length: count }, (_, index) => {
      const { name, type } = /** @type {WebGLActiveInfo} */ (
        gl.getActiveUniform(this.program, index)
      );
      return { name, type, location: gl.getUniformLocation(this.program, name) };
    });
  }

  /**
   * @param {GLenum} stage
   * @param {string} source
   */
  #attach(stage, source) {
    const { gl } = this;
    const shader = /** @type {WebGLShader} */ (gl.createShader(stage));
    gl.shaderSource(shader, PREAMBLE + source);
    gl.compileShader(shader);
    gl.attachShader(this.program, shader);
    return gl.getShaderInfoLog(shader);
  }

  /** @param {Uniforms} values May hold more than this program reads. */
  use(values) {
    const { gl } = this;
    gl.useProgram(this.program);
    for (const { name, type, location } of this.uniforms) {
      const value = values[name];
      if (typeof value === "number") {
        if (type === gl.FLOAT) gl.uniform1f(location, value);
        else gl.uniform1i(location, value);
      } else if (type === gl.FLOAT_MAT4) gl.uniformMatrix4fv(location, false, value);
      else if (type === gl.FLOAT_VEC3) gl.uniform3fv(location, value);
      else gl.uniform2fv(location, value);
    }
  }
}

/**
 * Gives the bound vertex array a new buffer of interleaved floats.
 * @param {WebGL2RenderingContext} gl
 * @param {number[]} sizes Floats in each attribute.
 * @param {{ first?: number, perInstance?: boolean }} [options] `first` is the first location.
 */
export function attributeBuffer(gl, sizes, { first = 0, perInstance = false } = {}) {
  const buffer = gl.createBuffer();
  const stride = 4 * sizes.reduce((sum, size) => sum + size);
  gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
  let offset = 0;
  sizes.forEach((size, index) => {
    gl.enableVertexAttribArray(first + index);
    gl.vertexAttribPointer(first + index, size, gl.FLOAT, false, stride, offset);
    gl.vertexAttribDivisor(first + index, Number(perInstance));
    offset += 4 * size;
  });
  return buffer;
}
