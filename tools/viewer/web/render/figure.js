// What the renderer draws. Coordinates are metres from the figure's own origin.

import { add, length, scale, sub } from "./math.js";

/** @import { Vec3 } from "./math.js" */

/**
 * @typedef {object} Figure
 * @property {"triangles" | "lines" | "points" | "capsule" | "plane"} kind
 * @property {Vec3} origin In the world.
 * @property {Float32Array} values Triples. A mesh's are its vertices; a capsule's are both ends,
 *   then both radii and a zero; a plane's are a point and the normal.
 * @property {Uint32Array} indices A mesh's primitives.
 * @property {Vec3} colour Linear RGB.
 * @property {Float32Array} [tints] In its place, one for each of a mesh's vertices.
 * @property {boolean} smooth Whether triangles shade as one curved sheet, or as facets.
 * @property {boolean} overlay Whether lines and points show through what is in front of them.
 */

/**
 * What a camera frames.
 * @typedef {object} Subject
 * @property {Vec3} centre
 * @property {number} radius Of a sphere around it.
 * @property {Box[]} parts If they are known, they give a closer fit than the sphere.
 */

/** @type {(values: Float32Array, index: number) => Vec3} */
export const triple = (values, index) => [
  values[3 * index],
  values[3 * index + 1],
  values[3 * index + 2],
];

/** A box that grows, and ignores what is not a number. */
export class Box {
  /** @type {Vec3} */
  low = [Infinity, Infinity, Infinity];
  /** @type {Vec3} */
  high = [-Infinity, -Infinity, -Infinity];

  /** @param {Figure} figure A plane has no bounds, and adds nothing. */
  static of({ kind, origin, values }) {
    const box = new Box();
    if (kind === "capsule") {
      for (let i = 0; i < 6; i++) {
        const radius = values[i < 3 ? 6 : 7];
        box.cover(i % 3, origin[i % 3] + values[i] - radius);
        box.cover(i % 3, origin[i % 3] + values[i] + radius);
      }
    } else if (kind !== "plane") {
      for (let i = 0; i < values.length; i++) box.cover(i % 3, origin[i % 3] + values[i]);
    }
    return box;
  }

  /** @param {Box[]} boxes */
  static around(boxes) {
    const all = new Box();
    for (const box of boxes.filter((box) => !box.empty)) {
      for (const corner of [box.low, box.high]) corner.forEach((x, axis) => all.cover(axis, x));
    }
    return all;
  }

  /**
   * @param {number} axis
   * @param {number} coordinate
   */
  cover(axis, coordinate) {
    if (coordinate < this.low[axis]) this.low[axis] = coordinate;
    if (coordinate > this.high[axis]) this.high[axis] = coordinate;
  }

  get empty() {
    return this.low.some((low, axis) => low > this.high[axis]);
  }

  get centre() {
    return scale(add(this.low, this.high), 0.5);
  }

  /** @returns {Vec3[]} */
  get corners() {
    const ends = [this.low, this.high];
    return Array.from({ length: 8 }, (_, i) => [
      ends[i & 1][0],
      ends[(i >> 1) & 1][1],
      ends[i >> 2][2],
    ]);
  }

  get radius() {
    return length(sub(this.high, this.low)) / 2;
  }
}
