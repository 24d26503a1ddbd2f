// Vectors are plain arrays of doubles, so that world positions keep their precision.

/** @typedef {[number, number, number]} Vec3 */
/** @typedef {{ x: Vec3, y: Vec3, z: Vec3 }} Basis Right-handed and orthonormal. */

/** @type {(a: Vec3, b: Vec3) => Vec3} */
export const add = (a, b) => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];

/** @type {(a: Vec3, b: Vec3) => Vec3} */
export const sub = (a, b) => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];

/** @type {(a: Vec3, s: number) => Vec3} */
export const scale = (a, s) => [a[0] * s, a[1] * s, a[2] * s];

/** @type {(a: Vec3, b: Vec3) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @type {(a: Vec3, b: Vec3) => Vec3} */
export const cross = (a, b) => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

/** @type {(a: Vec3) => number} */
export const length = (a) => Math.sqrt(dot(a, a));

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @type {(basis: Basis, local: Vec3) => Vec3} */
export const fromBasis = ({ x, y, z }, local) =>
  add(add(scale(x, local[0]), scale(y, local[1])), scale(z, local[2]));

/**
 * A basis whose y is `up`, and whose x is as near to the world's as it can be.
 * @param {Vec3} up Of any length; +Y stands in for zero.
 * @returns {Basis}
 */
export function basisAround(up) {
  /** @type {Vec3} */
  const y = length(up) > 0 ? scale(up, 1 / length(up)) : [0, 1, 0];
  const forward = cross(Math.abs(y[0]) < 0.9 ? [1, 0, 0] : [0, 1, 0], y);
  const z = scale(forward, 1 / length(forward));
  return { x: cross(y, z), y, z };
}

/**
 * The axes of an observer who has turned about the world's up and risen above its horizon.
 * They look along their own -z.
 * @param {Basis} world
 * @param {number} yaw Degrees.
 * @param {number} pitch Degrees.
 * @returns {Basis}
 */
export function turned(world, yaw, pitch) {
  const [a, b] = [(yaw * Math.PI) / 180, (pitch * Math.PI) / 180];
  const x = fromBasis(world, [Math.cos(a), 0, -Math.sin(a)]);
  const z = fromBasis(world, [Math.sin(a) * Math.cos(b), Math.sin(b), Math.cos(a) * Math.cos(b)]);
  return { x, y: cross(z, x), z };
}

/**
 * A column-major 4×4 matrix from its rows, each a linear part and a constant.
 * @param {[Vec3, number][]} rows
 * @returns {Float32Array}
 */
export function matrix(rows) {
  const entries = rows.map(([linear, constant]) => [...linear, constant]);
  return Float32Array.from({ length: 16 }, (_, i) => entries[i % 4][i >> 2]);
}
