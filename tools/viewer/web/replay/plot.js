import { byId, make, swatch } from "./dom.js";
import { DYES } from "./palette.js";

/** @import { Header } from "./recording.js" */

/** The scale fits this share of the frames, so that one stall does not flatten the rest. */
const SCALE_QUANTILE = 0.98;

/** @param {number} micros */
const millis = (micros) => `${(micros / 1000).toFixed(micros < 1000 ? 3 : 2)} ms`;

/** Each frame's stage times, stacked, under a playhead. */
export class Plot {
  /** @param {Header} header */
  constructor({ stages, times }) {
    this.stages = stages;
    this.totals = times.map((_, frame) => stages.reduce((sum, s) => sum + s.micros[frame], 0));
    const sorted = Float64Array.from(this.totals).sort();
    this.ceiling = 1.25 * sorted[Math.floor(SCALE_QUANTILE * sorted.length)] || 1;
    this.canvas = byId("plot", HTMLCanvasElement);
    this.playhead = byId("playhead", HTMLElement);
    this.readouts = stages.map(() => make("b", {}));

    const entries = stages.map(({ name }, i) =>
      make("span", {}, swatch(DYES[i % DYES.length]), name, this.readouts[i]),
    );
    byId("legend", HTMLElement).replaceChildren(...entries);
    byId("ceiling", HTMLElement).textContent = stages.length > 0 ? millis(this.ceiling) : "";
    new ResizeObserver(() => this.#paint()).observe(this.canvas);
  }

  /** @param {number} frame */
  show(frame) {
    this.playhead.style.left = `${(100 * frame) / Math.max(1, this.totals.length - 1)}%`;
    this.stages.forEach(({ micros }, i) => (this.readouts[i].textContent = millis(micros[frame])));
  }

  #paint() {
    const { canvas, totals } = this;
    const width = (canvas.width = Math.round(canvas.clientWidth * devicePixelRatio));
    const height = (canvas.height = Math.round(canvas.clientHeight * devicePixelRatio));
    const context = canvas.getContext("2d");
    if (!context) return;
    for (let x = 0; x < width; x++) {
      // A column that covers several frames shows the slowest.
      const [from, to] = [x, x + 1].map((edge) => Math.round((edge / width) * (totals.length - 1)));
      let frame = from;
      for (let other = from + 1; other < to; other++)
        if (totals[other] > totals[frame]) frame = other;
      let top = height;
      this.stages.forEach(({ micros }, i) => {
        const bar = (height * micros[frame]) / this.ceiling;
        context.fillStyle = DYES[i % DYES.length];
        context.fillRect(x, (top -= bar), 1, bar);
      });
    }
  }
}
