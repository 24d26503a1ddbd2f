import { Camera } from "../render/camera.js";
import { scale } from "../render/math.js";
import { steer } from "../render/orbit.js";
import { Renderer } from "../render/renderer.js";
import { byId } from "./dom.js";
import { Framing } from "./framing.js";
import { Layers } from "./layers.js";
import { readLink, writeLink } from "./link.js";
import { Player } from "./player.js";
import { Plot } from "./plot.js";
import { Telemetry } from "./telemetry.js";

/** @import { Figure } from "../render/figure.js" */
/** @import { Recording } from "./recording.js" */

/** Milliseconds of quiet before the address is rewritten; browsers limit how often it may be. */
const LINK_DELAY = 300;

/** Joins a recording to the renderer and the controls. It draws only when something changed. */
export class Replay {
  /** @type {number | null} The frame whose figures the renderer holds. */
  #loaded = null;
  #dirty = true;
  #scheduled = false;
  #linkTimer = 0;

  /** @param {Recording} recording */
  constructor(recording) {
    const canvas = byId("scene", HTMLCanvasElement);
    this.recording = recording;
    this.renderer = new Renderer(canvas);
    this.camera = new Camera(recording.header.up);
    this.player = new Player(recording.header, () => this.#changed());
    this.layers = new Layers(recording, () => this.#reload());
    this.plot = new Plot(recording.header);
    this.telemetry = new Telemetry(recording.header, () => this.#reload());
    readLink(this);
    clearTimeout(this.#linkTimer);
    this.framing = new Framing(recording, this.layers.focus);

    steer(canvas, this.camera, () => this.#changed());
    // Waiting for the next animation frame would show the old picture stretched.
    new ResizeObserver(() => this.renderer.draw(this.camera)).observe(canvas);
    canvas.addEventListener("dblclick", () => this.#resetCamera());
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    canvas.addEventListener("webglcontextrestored", () => {
      this.renderer = new Renderer(canvas);
      this.#reload();
    });
    addEventListener("keydown", (event) => this.#press(event));
    addEventListener("hashchange", () => {
      readLink(this);
      this.#reload();
    });
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { key, target } = event;
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    // A control reached by keyboard keeps its own Space.
    const operable = target instanceof Element && target.matches("aside :focus-visible, select");
    if (modified || target === this.layers.filter || (key === " " && operable)) return;
    if (key === "f") this.#resetCamera();
    else if (key === "h") document.body.classList.toggle("bare");
    else if (!this.player.press(event)) return;
    event.preventDefault();
    this.#changed();
  }

  #resetCamera() {
    this.camera.reset();
    this.#changed();
  }

  #reload() {
    this.#loaded = null;
    this.#changed();
  }

  #changed() {
    clearTimeout(this.#linkTimer);
    this.#linkTimer = setTimeout(() => writeLink(this), LINK_DELAY);
    this.#dirty = true;
    this.#schedule();
  }

  #schedule() {
    if (!this.#scheduled) requestAnimationFrame((now) => this.#tick(now));
    this.#scheduled = true;
  }

  /** @param {number} now */
  #tick(now) {
    this.#scheduled = false;
    this.player.advance(now);
    if (this.#loaded !== this.player.frame) this.#load(this.player.frame);
    if (this.#dirty) this.renderer.draw(this.camera);
    this.#dirty = false;
    // Tells a script that takes screenshots which frame is on show.
    document.body.dataset.frame = String(this.player.frame);
    if (this.player.playing) this.#schedule();
  }

  /** @param {number} frame */
  #load(frame) {
    const { recording, layers, camera } = this;
    if (this.framing.focus !== layers.focus) this.framing = new Framing(recording, layers.focus);
    camera.subject = this.framing.subjectAt(frame);
    const figures = recording.itemsAt(frame, (t) => layers.shows(t)).map(({ figure }) => figure);
    this.renderer.setFigures([...figures, ...this.#ground()], camera.subject.centre);
    byId("scale", HTMLElement).hidden = !layers.showsStress;
    this.plot.show(frame);
    this.telemetry.show(frame);
    this.#loaded = frame;
    this.#dirty = true;
  }

  /** @returns {Figure[]} */
  #ground() {
    const { ground } = this.recording.header;
    if (ground === null || !this.layers.showsGround) return [];
    const up = this.camera.world.y;
    const [origin, values] = [scale(up, ground), Float32Array.of(0, 0, 0, ...up)];
    const look = { indices: new Uint32Array(), smooth: false, overlay: false };
    return [{ ...look, kind: "plane", origin, values, colour: [1, 1, 1] }];
  }
}
