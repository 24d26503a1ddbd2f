// Reads what `src/pack.rs` writes.

import { colourOf } from "./palette.js";
import { Reader, Track } from "./track.js";

/** @import { Figure } from "../render/figure.js" */
/** @import { Vec3 } from "../render/math.js" */
/** @import { Gauges } from "./telemetry.js" */
/** @import { TrackHeader } from "./track.js" */

/**
 * @typedef {object} Header
 * @property {Vec3} up
 * @property {boolean} truncated
 * @property {number | null} ground Height for a grid, when the capture has no floor of its own.
 * @property {number} ceiling The top of the scale of stress, in Pa.
 * @property {number[]} times Seconds.
 * @property {number[]} ticks
 * @property {{ name: string, micros: number[] }[]} stages
 * @property {{ label: string, system: string }[]} objects
 * @property {{ start: number, count: number }[]} topologies
 * @property {TrackHeader[]} tracks
 * @property {Gauges[]} telemetry
 */

/** @typedef {{ track: TrackHeader, figure: Figure }} Item */

/** Systems whose meshes are curved wherever triangles share a vertex. */
const SMOOTH_SYSTEMS = [
  "cloth",
  "soft bodies",
  "bodies",
  "ragdolls",
  "chains",
  "vehicles",
  "destruction",
];
/**
 * What is broken should not look like the body that breaks it.
 * @type {Record<string, number | undefined>}
 */
const FIRST_DYES = { destruction: 2 };
const BACKGROUND_SYSTEMS = ["colliders", "scene"];

export class Recording {
  /** @type {Map<TrackHeader, Track>} */
  #open = new Map();

  /** @param {string} base64 */
  static async unpack(base64) {
    const text = atob(base64);
    const packed = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) packed[i] = text.charCodeAt(i);
    const source = new ReadableStream({
      start(controller) {
        controller.enqueue(packed);
        controller.close();
      },
    });
    const stream = source.pipeThrough(new DecompressionStream("deflate"));
    const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
    const split = bytes.indexOf(0);
    const header = JSON.parse(new TextDecoder().decode(bytes.subarray(0, split)));
    return new Recording(header, bytes.subarray(split + 1));
  }

  /**
   * @param {Header} header
   * @param {Uint8Array} bytes
   */
  constructor(header, bytes) {
    this.header = header;
    this.bytes = bytes;
    this.frameCount = header.times.length;
    this.topologies = header.topologies.map(({ start, count }) => {
      const reader = new Reader(bytes, start);
      let index = 0;
      return new Uint32Array(count).map(() => (index += reader.next()));
    });
    /** @type {Map<string, number>} */
    const counts = new Map();
    const surfaces = header.tracks.filter(({ detail }) => detail === "surfaces");
    const moving = new Set(surfaces.filter((t) => t.moves).map((t) => t.object));
    // A sensor's outline would be lost in grey.
    const solid = new Set(surfaces.filter((t) => t.kind !== "lines").map((t) => t.object));
    this.ordinals = header.objects.map(({ system }, object) => {
      const still = moving.size > 0 && !moving.has(object);
      const scenery = system === "bodies" && still && solid.has(object);
      if (scenery || BACKGROUND_SYSTEMS.includes(system)) return null;
      const ordinal = counts.get(system) ?? FIRST_DYES[system] ?? 0;
      counts.set(system, ordinal + 1);
      return ordinal;
    });
  }

  /**
   * @param {number} object
   * @param {string} detail
   */
  colour(object, detail) {
    return colourOf(detail, this.ordinals[object], this.header.objects[object].system);
  }

  /**
   * @param {number} frame
   * @param {(track: TrackHeader) => boolean} wanted
   * @returns {Item[]} Valid until the next call.
   */
  itemsAt(frame, wanted) {
    const items = [];
    for (const track of this.header.tracks) {
      if (frame < track.first || frame >= track.end) {
        this.#open.delete(track);
      } else if (wanted(track)) {
        const reader = this.#open.get(track) ?? this.#read(track);
        this.#open.set(track, reader);
        items.push({ track, figure: reader.at(frame) });
      }
    }
    return items;
  }

  /** @param {TrackHeader} track */
  #read(track) {
    const { system } = this.header.objects[track.object];
    return new Track(track, this.bytes, {
      indices: this.topologies[track.topology],
      colour: this.colour(track.object, track.detail),
      smooth: track.kind === "triangles" && SMOOTH_SYSTEMS.includes(system),
      // A joint is mostly inside the bodies that it holds.
      overlay: system === "joints" && ["lines", "points"].includes(track.kind),
    });
  }
}
