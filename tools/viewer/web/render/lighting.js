// A studio of one sun and a sky, each with a shadow map. The sun's shadows soften with distance
// (Fernando, "Percentage-closer soft shadows", 2005); the sky's stand in for ambient occlusion.

export const LIGHTING = /* glsl */ `
uniform vec3 eye, up, sun, fill;
uniform mat4 sunProjection, skyProjection;
uniform sampler2DShadow sunTest, skyTest;
uniform sampler2D sunDepth, skyDepth;

const float SHADOW_DEPTH = 4.0;
const int SEARCH_TAPS = 10, TEST_TAPS = 20;

// Evenly spread points of the unit disc, turned by a different angle at each pixel.
vec2 disc(int i, int count) {
  float turn = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403)));
  float angle = 2.3999632 * float(i) + 6.2831853 * turn;
  return sqrt((float(i) + 0.5) / float(count)) * vec2(cos(angle), sin(angle));
}

// The share of a light that reaches p. Its source has the angular radius "spread", and the blur
// stays between the two radii of "blur", in widths of the map.
float reaching(sampler2DShadow test, sampler2D depth, mat4 projection, vec3 p, vec3 n,
               float spread, vec2 blur) {
  vec3 facing = normalize(mat3(projection) * n * vec3(1.0, 1.0, SHADOW_DEPTH));
  vec3 at = (projection * vec4(p, 1.0)).xyz * 0.5 + 0.5;
  float inside = 1.0 - smoothstep(0.44, 0.5, max(abs(at.x - 0.5), abs(at.y - 0.5)));
  if (inside == 0.0) return 1.0;

  // Taps follow the surface's own plane, so that it does not shade itself.
  at += 1.5 * blur.x * facing * vec3(1.0, 1.0, 1.0 / SHADOW_DEPTH);
  at.z = min(at.z, 0.999) - 0.5 * blur.x / SHADOW_DEPTH;
  vec2 slope = facing.xy / max(-facing.z, 0.25) / SHADOW_DEPTH;

  float gaps = 0.0, blockers = 0.0;
  for (int i = 0; i <= SEARCH_TAPS; i++) {
    vec2 offset = i == SEARCH_TAPS ? vec2(0.0) : blur.y * disc(i, SEARCH_TAPS);
    float gap = at.z + min(dot(slope, offset), 0.0) - textureLod(depth, at.xy + offset, 0.0).r;
    gaps += max(gap, 0.0);
    blockers += float(gap > 0.0);
  }
  if (blockers == 0.0) return 1.0;

  float radius = clamp(spread * SHADOW_DEPTH * gaps / blockers, blur.x, blur.y);
  float lit = 0.0;
  for (int i = 0; i < TEST_TAPS; i++) {
    vec2 offset = radius * disc(i, TEST_TAPS);
    lit += textureLod(test, at + vec3(offset, min(dot(slope, offset), 0.0)), 0.0);
  }
  return mix(1.0, lit / float(TEST_TAPS), inside);
}

float sunReaching(vec3 p, vec3 n) {
  if (dot(n, sun) <= 0.0) return 0.0;
  return reaching(sunTest, sunDepth, sunProjection, p, n, 0.035, vec2(0.001, 0.009));
}

float skyReaching(vec3 p, vec3 n) {
  return reaching(skyTest, skyDepth, skyProjection, p, n, 0.5, vec2(0.006, 0.04));
}

vec3 toScreen(vec3 linear) {
  return pow(max(linear, 0.0), vec3(1.0 / 2.2));
}
`;
