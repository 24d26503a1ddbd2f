import { byId, make } from "./dom.js";
import { DYES } from "./palette.js";

/** @import { Header } from "./recording.js" */

/** @typedef {{ steps: number[], values: number[] }} Line */
/** @typedef {{ object: number, charts: { name: string, lines: Line[] }[] }} Gauges */

/** A chart's size in CSS pixels, as the style sheet has it. */
const [WIDTH, HEIGHT] = [260, 28];

/** One object's readings over the whole capture, a chart for each quantity. */
export class Telemetry {
  /** @type {{ samples: Float32Array, readout: HTMLElement }[]} */
  #lines = [];

  /**
   * @param {Header} header
   * @param {() => void} changed
   */
  constructor({ telemetry, objects, times }, changed) {
    this.all = telemetry;
    this.frameCount = times.length;
    this.charts = byId("charts", HTMLElement);
    this.select = byId("gauged", HTMLSelectElement);
    const labels = telemetry.map(({ object }) => objects[object].label);
    this.select.replaceChildren(...labels.map((value) => make("option", { value }, value)));
    this.select.addEventListener("change", () => {
      this.choose(this.select.value);
      changed();
    });
    byId("telemetry", HTMLElement).hidden = telemetry.length === 0;
  }

  /** @param {string | null} label An object's, or else the first is shown. */
  choose(label) {
    const found = [...this.select.options].findIndex(({ value }) => value === label);
    this.select.selectedIndex = Math.max(found, 0);
    this.#lines = [];
    const charts = this.all[this.select.selectedIndex]?.charts ?? [];
    this.charts.replaceChildren(...charts.map(({ name, lines }) => this.#chart(name, lines)));
  }

  /** @param {number} frame */
  show(frame) {
    const share = frame / Math.max(1, this.frameCount - 1);
    this.charts.style.setProperty("--playhead", `${100 * share}%`);
    for (const { samples, readout } of this.#lines) {
      const value = samples[frame];
      readout.textContent = Number.isNaN(value) ? "–" : String(Number(value.toPrecision(3)));
    }
  }

  /**
   * @param {string} name
   * @param {Line[]} lines
   */
  #chart(name, lines) {
    const drawn = lines.map(({ steps, values }, i) => {
      const samples = new Float32Array(this.frameCount).fill(NaN);
      let frame = 0;
      steps.forEach((step, at) => (samples[(frame += step)] = values[at]));
      const readout = make("b", {});
      readout.style.color = DYES[i % DYES.length];
      return { samples, readout };
    });
    this.#lines.push(...drawn);
    const values = lines.flatMap((line) => line.values);
    const low = values.reduce((a, b) => Math.min(a, b), 0);
    const high = values.reduce((a, b) => Math.max(a, b), 0);
    const canvas = make("canvas", { title: `${name}: from ${low} to ${high}` });
    drawn.forEach(({ samples }, i) => paint(canvas, i, samples, low, high));
    const readouts = drawn.map(({ readout }) => readout);
    const caption = make("p", {}, make("span", { className: "muted" }, name), ...readouts);
    const plot = make("div", {}, canvas, make("i", {}));
    return make("section", { className: "chart" }, caption, plot);
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {number} line The first clears the canvas.
 * @param {Float32Array} samples
 * @param {number} low
 * @param {number} high
 */
function paint(canvas, line, samples, low, high) {
  if (line === 0) {
    canvas.width = WIDTH * devicePixelRatio;
    canvas.height = HEIGHT * devicePixelRatio;
  }
  const context = canvas.getContext("2d");
  if (!context) return;
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.strokeStyle = DYES[line % DYES.length];
  context.beginPath();
  samples.forEach((value, frame) => {
    const x = (WIDTH * frame) / Math.max(1, samples.length - 1);
    const y = HEIGHT - 2 - ((HEIGHT - 4) * (value - low)) / (high - low || 1);
    // The canvas passes over a point that is not a number.
    if (Number.isNaN(samples[frame - 1])) context.moveTo(x, y);
    else context.lineTo(x, y);
  });
  context.stroke();
}
