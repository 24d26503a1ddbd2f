import { clamp } from "../render/math.js";
import { byId } from "./dom.js";

/** @import { Header } from "./recording.js" */

/** Seconds that a frame is shown for when the capture's clock stood still, ran back or jumped. */
const FALLBACK_DURATION = 1 / 60;
const [MIN_DURATION, MAX_DURATION] = [1e-5, 2];
/** Seconds. A tab that was in the background picks up where it was. */
const MAX_CATCH_UP = 0.5;

/** The current frame, and the buttons and keys that move it. */
export class Player {
  frame = 0;
  playing = false;
  /** Seconds of the capture spent on the current frame. */
  #shown = 0;
  /** @type {number | null} */
  #clock = null;

  /**
   * @param {Header} header
   * @param {() => void} changed
   */
  constructor(header, changed) {
    this.header = header;
    this.changed = changed;
    this.last = header.times.length - 1;
    this.button = byId("play", HTMLButtonElement);
    this.speed = byId("speed", HTMLSelectElement);
    this.scrubber = byId("scrubber", HTMLInputElement);
    this.scrubber.max = String(this.last);

    this.button.addEventListener("click", () => this.play(!this.playing));
    this.scrubber.addEventListener("input", () => this.seek(this.scrubber.valueAsNumber));
    byId("back", HTMLButtonElement).addEventListener("click", () => this.seek(this.frame - 1));
    byId("forward", HTMLButtonElement).addEventListener("click", () => this.seek(this.frame + 1));
  }

  /** @param {boolean} playing */
  play(playing) {
    this.playing = playing && this.last > 0;
    this.#clock = null;
    this.changed();
  }

  /** @param {number} frame Pauses there. */
  seek(frame) {
    this.frame = clamp(Math.round(frame), 0, this.last);
    this.#shown = 0;
    this.play(false);
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} Whether the key is one of the player's.
   */
  press({ key, shiftKey }) {
    const stride = shiftKey ? 10 : 1;
    if (key === " ") this.play(!this.playing);
    else if (key === "ArrowLeft") this.seek(this.frame - stride);
    else if (key === "ArrowRight") this.seek(this.frame + stride);
    else if (key === "Home") this.seek(0);
    else if (key === "End") this.seek(this.last);
    else if (key === "-") this.#changeSpeed(-1);
    else if (key === "+" || key === "=") this.#changeSpeed(1);
    else return false;
    return true;
  }

  /** @param {number} now Milliseconds. */
  advance(now) {
    if (this.playing) {
      const elapsed = Math.min((now - (this.#clock ?? now)) / 1000, MAX_CATCH_UP);
      this.#clock = now;
      this.#shown += elapsed * Number(this.speed.value);
      while (this.#shown >= this.#duration) {
        this.#shown -= this.#duration;
        this.frame = this.frame === this.last ? 0 : this.frame + 1;
      }
    }
    this.#showPlace();
  }

  get #duration() {
    const { times } = this.header;
    const duration = times[this.frame + 1] - times[this.frame];
    return duration >= MIN_DURATION && duration <= MAX_DURATION ? duration : FALLBACK_DURATION;
  }

  /** @param {number} notches */
  #changeSpeed(notches) {
    this.speed.selectedIndex = clamp(this.speed.selectedIndex + notches, 0, this.speed.length - 1);
  }

  #showPlace() {
    const { frame, header } = this;
    this.scrubber.value = String(frame);
    this.button.ariaPressed = String(this.playing);
    byId("time", HTMLElement).textContent = `${header.times[frame].toFixed(2)} s`;
    byId("place", HTMLElement).textContent =
      `frame ${frame} / ${this.last} · tick ${header.ticks[frame]}`;
  }
}
