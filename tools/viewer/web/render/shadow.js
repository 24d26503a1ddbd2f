import { matrix, scale } from "./math.js";

/** @import { Basis } from "./math.js" */

/**
 * From offsets from the camera's target to a light's clip space. Depth runs over four times the
 * width, which the shaders know as `SHADOW_DEPTH`.
 * @param {Basis} light
 * @param {number} radius Half the width that is covered, in metres.
 */
export function shadowProjection({ x, y, z }, radius) {
  return matrix([
    [scale(x, 1 / radius), 0],
    [scale(y, 1 / radius), 0],
    [scale(z, -1 / (4 * radius)), 0],
    [[0, 0, 0], 1],
  ]);
}

/** The scene's depth as a light sees it. */
export class ShadowMap {
  /**
   * @param {WebGL2RenderingContext} gl
   * @param {number} size Texels along a side.
   * @param {number} unit The map takes this texture unit for tests, and the next for raw depth.
   */
  constructor(gl, size, unit) {
    this.gl = gl;
    this.size = size;
    this.testUnit = unit;
    this.depthUnit = unit + 1;

    const texture = gl.createTexture();
    for (const index of [this.testUnit, this.depthUnit]) {
      const sampler = gl.createSampler();
      const tests = index === this.testUnit;
      const mode = tests ? gl.COMPARE_REF_TO_TEXTURE : gl.NONE;
      gl.samplerParameteri(sampler, gl.TEXTURE_COMPARE_MODE, mode);
      gl.samplerParameteri(sampler, gl.TEXTURE_MIN_FILTER, tests ? gl.LINEAR : gl.NEAREST);
      gl.samplerParameteri(sampler, gl.TEXTURE_MAG_FILTER, tests ? gl.LINEAR : gl.NEAREST);
      gl.samplerParameteri(sampler, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
      gl.samplerParameteri(sampler, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
      gl.bindSampler(index, sampler);
      gl.activeTexture(gl.TEXTURE0 + index);
      gl.bindTexture(gl.TEXTURE_2D, texture);
    }
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.DEPTH_COMPONENT24, size, size);

    this.framebuffer = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.framebuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, texture, 0);
  }

  /** Clears the map, and sends the next draws into it. */
  begin() {
    const { gl } = this;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.framebuffer);
    gl.viewport(0, 0, this.size, this.size);
    gl.clear(gl.DEPTH_BUFFER_BIT);
  }
}
