// Keeps the view in the address, after the #, so that a link or a screenshot can be repeated.

/** @import { Replay } from "./replay.js" */

/** @param {Replay} replay */
export function readLink({ camera, layers, player, recording, telemetry }) {
  const link = new URLSearchParams(location.hash.slice(1));
  /** @type {(name: string, fallback: number) => number} */
  const number = (name, fallback) => {
    const value = parseFloat(link.get(name) ?? "");
    return Number.isFinite(value) ? value : fallback;
  };

  camera.reset();
  camera.orbit(
    number("yaw", camera.yaw) - camera.yaw,
    number("pitch", camera.pitch) - camera.pitch,
  );
  camera.magnify(number("zoom", 1));
  const pan = (link.get("pan") ?? "").split(",").map(Number);
  if (pan.length === 3 && pan.every(Number.isFinite)) camera.pan = [pan[0], pan[1], pan[2]];

  layers.hidden = new Set([...layers.hiddenAtFirst, ...link.getAll("hide")]);
  for (const key of link.getAll("show")) layers.hidden.delete(key);
  const focus = recording.header.objects.findIndex(({ label }) => label === link.get("focus"));
  layers.focus = focus < 0 ? null : focus;
  layers.refresh();
  telemetry.choose(link.get("telemetry"));

  document.body.classList.toggle("bare", link.get("ui") === "0");
  player.seek(number("frame", 0));
  player.play(!link.has("frame") && !matchMedia("(prefers-reduced-motion)").matches);
}

/** @param {Replay} replay */
export function writeLink({ camera, layers, player, recording, telemetry }) {
  const link = new URLSearchParams();
  /** @param {number} value */
  const brief = (value) => String(Number(value.toPrecision(5)));

  if (!player.playing) link.set("frame", String(player.frame));
  link.set("yaw", brief(camera.yaw));
  link.set("pitch", brief(camera.pitch));
  link.set("zoom", brief(camera.zoom));
  if (camera.pan.some((metres) => metres !== 0)) link.set("pan", camera.pan.map(brief).join());
  if (layers.focus !== null) link.set("focus", recording.header.objects[layers.focus].label);
  if (telemetry.select.selectedIndex > 0) link.set("telemetry", telemetry.select.value);
  for (const key of layers.hidden) if (!layers.hiddenAtFirst.has(key)) link.append("hide", key);
  for (const key of layers.hiddenAtFirst) if (!layers.hidden.has(key)) link.append("show", key);
  if (document.body.classList.contains("bare")) link.set("ui", "0");
  history.replaceState(null, "", `#${link}`);
}
