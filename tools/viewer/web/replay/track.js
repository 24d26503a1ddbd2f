// Reads what `src/track.rs` writes; the format is described there.

import { heatOf } from "./palette.js";

/** @import { Figure } from "../render/figure.js" */

/**
 * @typedef {object} TrackHeader
 * @property {number} object Index into the recording's objects.
 * @property {string} detail
 * @property {Figure["kind"]} kind
 * @property {number} topology Index into the recording's topologies.
 * @property {number} triples How many, after the origin.
 * @property {number} shades How many, after those.
 * @property {number} step Metres in one unit.
 * @property {number} first The first frame.
 * @property {number} end One past the last frame.
 * @property {boolean} moves
 * @property {number} start Where its samples begin.
 * @property {[number, number][]} keys Frame, and offset from `start`, of each key sample.
 */

const [HELD, KEY, MOVED] = [0, 1, 2];
const NOT_A_NUMBER = 2 ** 49;
const FULL_SHADE = 255;

/** Reads zigzag LEB128 numbers. They outgrow 32 bits, so it cannot use shifts. */
export class Reader {
  /**
   * @param {Uint8Array} bytes
   * @param {number} at
   */
  constructor(bytes, at) {
    this.bytes = bytes;
    this.at = at;
  }

  next() {
    let byte = this.bytes[this.at++];
    if (byte < 128) return (byte >> 1) ^ -(byte & 1);
    let value = byte - 128;
    for (let weight = 128; byte >= 128; weight *= 128) {
      byte = this.bytes[this.at++];
      value += (byte & 127) * weight;
    }
    return value % 2 === 0 ? value / 2 : -(value + 1) / 2;
  }
}

/** One figure through time. Only the frame last asked for is held unpacked. */
export class Track {
  #frame = -1;
  #stale = true;

  /**
   * @param {TrackHeader} header
   * @param {Uint8Array} bytes
   * @param {Pick<Figure, "indices" | "colour" | "smooth" | "overlay">} look
   */
  constructor(header, bytes, look) {
    this.header = header;
    this.reader = new Reader(bytes, header.start);
    this.now = new Float64Array(3 + 3 * header.triples + header.shades);
    this.velocity = new Float64Array(this.now.length);
    const values = new Float32Array(3 * header.triples);
    /** @type {Figure} */
    this.figure = { ...look, kind: header.kind, origin: [0, 0, 0], values };
    if (header.shades > 0) this.figure.tints = new Float32Array(3 * header.shades);
  }

  /**
   * @param {number} frame One in which the track exists.
   * @returns {Figure} Valid until the next call.
   */
  at(frame) {
    const { keys, start } = this.header;
    let [keyFrame, offset] = keys[0];
    for (const key of keys) if (key[0] <= frame) [keyFrame, offset] = key;
    if (frame < this.#frame || keyFrame > this.#frame) {
      this.#frame = keyFrame - 1;
      this.reader.at = start + offset;
    }
    for (; this.#frame < frame; this.#frame++) this.#readSample();
    if (this.#stale) this.#toMetres();
    return this.figure;
  }

  #readSample() {
    const { now, velocity, reader } = this;
    const mode = reader.next();
    if (mode === HELD) return;
    this.#stale = true;
    if (mode === KEY || mode === MOVED) velocity.fill(0);
    for (let i = 0; i < now.length; i++) {
      if (mode === KEY) now[i] = reader.next() + (i < 6 ? 0 : now[i - 3]);
      else now[i] += velocity[i] += reader.next();
    }
  }

  #toMetres() {
    const { now, figure } = this;
    /** @param {number} units */
    const metres = (units) => (units === NOT_A_NUMBER ? NaN : units * this.header.step);
    figure.origin = [metres(now[0]), metres(now[1]), metres(now[2])];
    const end = 3 + figure.values.length;
    for (let i = 3; i < end; i++) figure.values[i - 3] = metres(now[i]);
    for (let i = end; i < now.length; i++) {
      figure.tints?.set(heatOf(now[i] / FULL_SHADE), 3 * (i - end));
    }
    this.#stale = false;
  }
}
