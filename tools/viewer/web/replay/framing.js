// Chooses what the camera looks at. The answer depends on the frame alone, never on the way there.

import { Box } from "../render/figure.js";
import { length, sub } from "../render/math.js";

/** @import { Subject } from "../render/figure.js" */
/** @import { Item, Recording } from "./recording.js" */

/** Frames looked at to learn how large the action is, and how far it goes. */
const SAMPLES = 16;
/** The camera follows action that ranges over more than this many times its own size. */
const ROAMING = 2.5;
/** A gap of this many times a group's own reach parts it from the rest. */
const GAP = 20;
/** Still things are framed along with the action if they widen it by less than this factor. */
const SCENERY = 2;
/** Metres. A lone point has no size of its own. */
const MIN_RADIUS = 0.01;

export class Framing {
  /**
   * @param {Recording} recording
   * @param {number | null} focus The object to frame, or null for the action as a whole.
   */
  constructor(recording, focus) {
    this.recording = recording;
    this.focus = focus;
    const tracks = recording.header.tracks.filter((t) => focus === null || t.object === focus);
    const first = tracks.reduce((frame, track) => Math.min(frame, track.first), Infinity);
    const last = tracks.reduce((frame, track) => Math.max(frame, track.end - 1), 0);
    const samples = Array.from({ length: SAMPLES }, (_, i) =>
      this.#boxesAt(Math.round(first + (i / (SAMPLES - 1)) * (last - first))),
    );
    const boxes = samples.map((parts) => Box.around(parts)).filter((box) => !box.empty);

    // The upper quartile, so that a few frames of an explosion do not push the camera away.
    const radii = boxes.map((box) => box.radius).sort((a, b) => a - b);
    const usual = Math.max(radii[Math.floor(0.75 * radii.length)] ?? 1, MIN_RADIUS);
    const whole = Box.around(boxes);
    this.follows = !whole.empty && whole.radius > ROAMING * usual;
    /** @type {Subject} */
    this.overview = whole.empty
      ? { centre: [0, 0, 0], radius: usual, parts: [] }
      : {
          centre: whole.centre,
          radius: this.follows ? 1.25 * usual : Math.max(whole.radius, usual),
          parts: this.follows ? [] : samples.flat(),
        };
  }

  /**
   * @param {number} frame
   * @returns {Subject}
   */
  subjectAt(frame) {
    const box = Box.around(this.follows ? this.#boxesAt(frame) : []);
    return box.empty ? this.overview : { ...this.overview, centre: box.centre };
  }

  /** @param {number} frame */
  #boxesAt(frame) {
    const { focus } = this;
    const items = this.recording.itemsAt(frame, (t) => focus === null || t.object === focus);
    return boxesOfAction(items);
  }
}

/** @typedef {Item & { box: Box }} Boxed */

/** @param {Item[]} items */
function boxesOfAction(items) {
  const all = items
    .map((item) => ({ ...item, box: Box.of(item.figure) }))
    .filter((i) => !i.box.empty);
  if (all.length === 0) return [];
  const moving = all.filter(({ track }) => track.moves);
  const group = mainGroup(moving.length > 0 ? moving : all);
  const action = Box.around(group);
  const limit = SCENERY * action.radius;
  const scenery = all
    .map(({ box }) => box)
    .filter((box) => Box.around([action, box]).radius < limit);
  return [...group, ...scenery];
}

/**
 * The most detailed item and those around it. Framing things kilometres apart would show none.
 * @param {Boxed[]} items
 */
function mainGroup(items) {
  const seed = items.reduce((a, b) => (b.track.triples > a.track.triples ? b : a)).box;
  const byDistance = items
    .map(({ box }) => ({ box, distance: length(sub(box.centre, seed.centre)) }))
    .sort((a, b) => a.distance - b.distance);
  const group = [];
  let reach = Math.max(seed.radius, MIN_RADIUS);
  for (const { box, distance } of byDistance) {
    if (distance > GAP * reach) break;
    reach = Math.max(reach, distance);
    group.push(box);
  }
  return group;
}
