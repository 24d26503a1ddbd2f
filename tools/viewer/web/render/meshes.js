import { attributeBuffer } from "./gl.js";
import { sub } from "./math.js";

/** @import { Figure } from "./figure.js" */
/** @import { Vec3 } from "./math.js" */

/** Floats in a vertex: position, normal, colour. */
const STRIDE = 9;

/** All meshes of one primitive, merged, so that thousands of them cost one draw call. */
export class Meshes {
  #vertices = new Float32Array();
  #indices = new Uint32Array();
  #count = 0;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {GLenum} primitive
   */
  constructor(gl, primitive) {
    this.gl = gl;
    this.primitive = primitive;
    this.array = gl.createVertexArray();
    gl.bindVertexArray(this.array);
    this.buffer = attributeBuffer(gl, [3, 3, 3]);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
  }

  /**
   * @param {Figure[]} figures
   * @param {Vec3} centre The point of the world that the buffers count from.
   */
  set(figures, centre) {
    const floats = figures.reduce((sum, { values }) => sum + (values.length / 3) * STRIDE, 0);
    this.#count = figures.reduce((sum, { indices }) => sum + indices.length, 0);
    if (floats > this.#vertices.length) this.#vertices = new Float32Array(2 * floats);
    if (this.#count > this.#indices.length) this.#indices = new Uint32Array(2 * this.#count);

    let [base, next] = [0, 0];
    for (const figure of figures) {
      writeVertices(this.#vertices, base * STRIDE, figure, sub(figure.origin, centre));
      if (figure.smooth) sumNormals(this.#vertices, base * STRIDE, figure);
      for (const index of figure.indices) this.#indices[next++] = base + index;
      base += figure.values.length / 3;
    }

    const { gl } = this;
    gl.bindVertexArray(this.array);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.buffer);
    gl.bufferData(gl.ARRAY_BUFFER, this.#vertices.subarray(0, floats), gl.DYNAMIC_DRAW);
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, this.#indices.subarray(0, next), gl.DYNAMIC_DRAW);
  }

  draw() {
    if (this.#count === 0) return;
    this.gl.bindVertexArray(this.array);
    this.gl.drawElements(this.primitive, this.#count, this.gl.UNSIGNED_INT, 0);
  }
}

/**
 * Leaves normals at zero, which the shader takes to mean facets.
 * @param {Float32Array} out
 * @param {number} start
 * @param {Figure} figure
 * @param {Vec3} offset
 */
function writeVertices(out, start, { values, colour, tints }, offset) {
  for (let i = 0, at = start; i < values.length; i += 3, at += STRIDE) {
    for (let axis = 0; axis < 3; axis++) {
      out[at + axis] = values[i + axis] + offset[axis];
      out[at + 3 + axis] = 0;
      out[at + 6 + axis] = tints ? tints[i + axis] : colour[axis];
    }
  }
}

/**
 * Adds each triangle's area vector to its corners' normals.
 * @param {Float32Array} out
 * @param {number} start
 * @param {Figure} figure
 */
function sumNormals(out, start, { values: p, indices }) {
  for (let i = 0; i < indices.length; i += 3) {
    const a = 3 * indices[i];
    const b = 3 * indices[i + 1];
    const c = 3 * indices[i + 2];
    for (let axis = 0; axis < 3; axis++) {
      const u = (axis + 1) % 3;
      const v = (axis + 2) % 3;
      const area =
        (p[b + u] - p[a + u]) * (p[c + v] - p[a + v]) -
        (p[b + v] - p[a + v]) * (p[c + u] - p[a + u]);
      if (Number.isNaN(area)) continue;
      for (let k = 0; k < 3; k++) out[start + indices[i + k] * STRIDE + 3 + axis] += area;
    }
  }
}
