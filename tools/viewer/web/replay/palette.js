/** @import { Vec3 } from "../render/math.js" */

const GAMMA = 2.2;

/** For simulated objects and for the plot's stages, in turn. */
export const DYES = ["#d2493c", "#2b8c96", "#e5a32e", "#4a68bd", "#6b9e4c", "#a4539a", "#e07a45"];
/** What only takes part stays in the background. */
const STONE = "#b9b6b2";
/** @type {Record<string, string | undefined>} A chassis is a body, and has a dye of its own. */
const SYSTEMS = { vehicles: "#565c68" };
/** @type {Record<string, string | undefined>} */
const DETAILS = { constraints: "#27303f", anchors: "#1c2230", bounds: "#3d7be0" };
/** From no stress to the most. */
export const HEAT = ["#2c4f9e", "#2fa3a8", "#e9d046", "#e0732e", "#b01e2c"];
const LINEAR_HEAT = HEAT.map(toLinear);

/**
 * @param {string} detail
 * @param {number | null} ordinal The object's place in its system, or null for the background.
 * @param {string} system
 * @returns {Vec3} Linear RGB.
 */
export function colourOf(detail, ordinal, system) {
  const own = ordinal === null ? STONE : DYES[ordinal % DYES.length];
  return toLinear(DETAILS[detail] ?? SYSTEMS[system] ?? own);
}

/**
 * @param {number} share From 0 to 1.
 * @returns {number[]} Linear RGB.
 */
export function heatOf(share) {
  const place = share * (HEAT.length - 1);
  const below = Math.min(Math.floor(place), HEAT.length - 2);
  const [from, to] = [LINEAR_HEAT[below], LINEAR_HEAT[below + 1]];
  return from.map((channel, i) => channel + (to[i] - channel) * (place - below));
}

/**
 * @param {string} hex
 * @returns {Vec3}
 */
function toLinear(hex) {
  /** @param {number} at */
  const channel = (at) => (parseInt(hex.slice(at, at + 2), 16) / 255) ** GAMMA;
  return [channel(1), channel(3), channel(5)];
}

/** @param {Vec3} colour Linear RGB. */
export function toCss(colour) {
  return `rgb(${colour.map((channel) => Math.round(255 * channel ** (1 / GAMMA))).join(" ")})`;
}
