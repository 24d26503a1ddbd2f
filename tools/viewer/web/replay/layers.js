import { byId, make, swatch } from "./dom.js";
import { HEAT, toCss } from "./palette.js";

/** @import { Recording } from "./recording.js" */
/** @import { TrackHeader } from "./track.js" */

/** More rows than this are reached through the filter. */
const MAX_ROWS = 200;
const GROUND = "detail:ground";
const STRESS = "detail:stress";

/** What is shown, and the panel that says so. A layer's key is `system:`, `detail:` or `object:` and a name. */
export class Layers {
  /** @type {Set<string>} */
  hidden = new Set();
  /** @type {number | null} The object that the camera frames. */
  focus = null;

  /**
   * @param {Recording} recording
   * @param {() => void} changed
   */
  constructor(recording, changed) {
    const { objects, tracks, ground, ceiling } = recording.header;
    this.recording = recording;
    this.changed = changed;
    this.systems = [...new Set(objects.map(({ system }) => system))];
    this.details = [...new Set(tracks.map(({ detail }) => detail))];
    // These cover the surfaces that they belong to.
    const busy = this.details.includes("surfaces") ? ["constraints", "bounds", "stress"] : [];
    this.hiddenAtFirst = new Set(busy.map((detail) => `detail:${detail}`));
    if (ground !== null) this.details.push("ground");
    this.objectKeys = objects.map(({ label, system }) => [`system:${system}`, `object:${label}`]);
    this.stressed = new Set(tracks.filter((t) => t.detail === "stress").map((t) => t.object));
    byId("heat", HTMLElement).style.background = `linear-gradient(to right, ${HEAT.join()})`;
    byId("hottest", HTMLElement).textContent = `${Number((ceiling / 1000).toPrecision(3))} kPa`;
    this.filter = byId("filter", HTMLInputElement);
    this.filter.hidden = objects.length <= 12;
    this.filter.addEventListener("input", () => this.refresh());
  }

  /** @param {TrackHeader} track */
  shows({ object, detail, kind }) {
    const { hidden } = this;
    const skin = detail === "surfaces" && kind === "triangles";
    if (skin && this.showsStress && this.stressed.has(object)) return false;
    return !hidden.has(`detail:${detail}`) && !this.objectKeys[object].some((k) => hidden.has(k));
  }

  get showsStress() {
    return this.stressed.size > 0 && !this.hidden.has(STRESS);
  }

  get showsGround() {
    return !this.hidden.has(GROUND);
  }

  /** Rebuilds the panel from `hidden` and `focus`. */
  refresh() {
    const systems = this.systems.map((name) => this.#toggle("system", name));
    const details = this.details.map((name) => this.#toggle("detail", name));
    byId("systems", HTMLElement).replaceChildren(...systems);
    byId("details", HTMLElement).replaceChildren(...details);

    const wanted = this.filter.value.toLowerCase();
    const { objects } = this.recording.header;
    const matches = [...objects.keys()].filter((i) =>
      objects[i].label.toLowerCase().includes(wanted),
    );
    const rows = matches.slice(0, MAX_ROWS).map((object) => this.#objectRow(object));
    const rest = matches.length - rows.length;
    if (rest > 0) rows.push(make("div", { className: "muted" }, `and ${rest} more`));
    byId("objects", HTMLElement).replaceChildren(...rows);
  }

  /**
   * @param {string} kind
   * @param {string} name
   * @param {Node[]} marks
   */
  #toggle(kind, name, ...marks) {
    const key = `${kind}:${name}`;
    const box = make("input", { type: "checkbox", value: key, checked: !this.hidden.has(key) });
    box.addEventListener("change", () => {
      if (box.checked) this.hidden.delete(key);
      else this.hidden.add(key);
      this.changed();
    });
    return make("label", { title: name }, box, ...marks, make("span", {}, name));
  }

  /** @param {number} object */
  #objectRow(object) {
    const { label } = this.recording.header.objects[object];
    const title = `Frame ${label}`;
    const ariaPressed = String(this.focus === object);
    const button = make("button", { className: "focus", title, ariaLabel: title, ariaPressed });
    button.addEventListener("click", () => {
      this.focus = this.focus === object ? null : object;
      for (const other of document.querySelectorAll(".focus")) other.ariaPressed = "false";
      button.ariaPressed = String(this.focus === object);
      this.changed();
    });
    const colour = swatch(toCss(this.recording.colour(object, "surfaces")));
    return make("div", { className: "row" }, this.#toggle("object", label, colour), button);
  }
}
