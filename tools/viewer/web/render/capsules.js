import { triple } from "./figure.js";
import { attributeBuffer } from "./gl.js";
import { add, sub } from "./math.js";

/** @import { Figure } from "./figure.js" */
/** @import { Vec3 } from "./math.js" */

const SEGMENTS = 40;
const RINGS_PER_END = 11;

/** Instances of one grid, which the vertex shader wraps around each tapered capsule. */
export class Capsules {
  #count = 0;

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    const { vertices, indices } = grid();
    this.gl = gl;
    this.indexCount = indices.length;
    this.array = gl.createVertexArray();
    gl.bindVertexArray(this.array);
    attributeBuffer(gl, [4]);
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(vertices), gl.STATIC_DRAW);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, new Uint16Array(indices), gl.STATIC_DRAW);
    this.instances = attributeBuffer(gl, [4, 4, 3], { first: 1, perInstance: true });
  }

  /**
   * @param {Figure[]} figures
   * @param {Vec3} centre The point of the world that the buffer counts from.
   */
  set(figures, centre) {
    const floats = figures.flatMap(({ origin, values, colour }) => {
      const [a, b] = [0, 1].map((end) => add(sub(origin, centre), triple(values, end)));
      return [...a, values[6], ...b, values[7], ...colour];
    });
    this.#count = figures.length;
    this.gl.bindBuffer(this.gl.ARRAY_BUFFER, this.instances);
    this.gl.bufferData(this.gl.ARRAY_BUFFER, new Float32Array(floats), this.gl.DYNAMIC_DRAW);
  }

  draw() {
    if (this.#count === 0) return;
    const { gl } = this;
    gl.bindVertexArray(this.array);
    gl.drawElementsInstanced(gl.TRIANGLES, this.indexCount, gl.UNSIGNED_SHORT, 0, this.#count);
  }
}

/** Each vertex is a direction around the axis, how far along its end it lies, and which end. */
function grid() {
  const [vertices, indices] = /** @type {number[][]} */ ([[], []]);
  for (let ring = 0; ring < 2 * RINGS_PER_END; ring++) {
    const along = (ring % RINGS_PER_END) / (RINGS_PER_END - 1);
    for (let segment = 0; segment < SEGMENTS; segment++) {
      const angle = (2 * Math.PI * segment) / SEGMENTS;
      vertices.push(Math.cos(angle), Math.sin(angle), along, Math.floor(ring / RINGS_PER_END));
      const [a, b] = [segment, (segment + 1) % SEGMENTS].map((s) => ring * SEGMENTS + s);
      if (ring > 0) indices.push(a - SEGMENTS, b - SEGMENTS, b, a - SEGMENTS, b, a);
    }
  }
  return { vertices, indices };
}
