#version 450
// Automatic exposure in one workgroup: a histogram of luminance, its prefix sums, and the mean of its middle.

const uint SIDE = 16, BINS = SIDE * SIDE;

layout(local_size_x = SIDE, local_size_y = SIDE) in;
layout(binding = 0, rgba16f) readonly uniform image2D thumbnail;
layout(binding = 1) buffer State {
  float luminance;
  float exposure;
  uint histogram[BINS];
} state;
layout(push_constant) uniform Settings {
  float darkest_stop;
  float stops;
  vec2 kept_share;
  float adaptation;
} settings;

shared uint counts[BINS];
shared vec2 moments[BINS];

uint bin_of(vec3 color) {
  float luminance = dot(color, vec3(0.2126, 0.7152, 0.0722));
  if (luminance < 1e-5) return 0;
  return uint(clamp((log2(luminance) - settings.darkest_stop) / settings.stops, 0.0, 1.0) * float(BINS - 1));
}

void count_pixels() {
  for (uint y = gl_LocalInvocationID.y; y < imageSize(thumbnail).y; y += SIDE) {
    for (uint x = gl_LocalInvocationID.x; x < imageSize(thumbnail).x; x += SIDE) {
      atomicAdd(counts[bin_of(imageLoad(thumbnail, ivec2(x, y)).rgb)], 1u);
    }
  }
}

void accumulate_counts(uint bin) {
  for (uint stride = 1; stride < BINS; stride *= 2) {
    uint earlier = bin >= stride ? counts[bin - stride] : 0;
    barrier();
    counts[bin] += earlier;
    barrier();
  }
}

void sum_moments(uint bin) {
  for (uint stride = BINS / 2; stride > 0; stride /= 2) {
    if (bin < stride) {
      moments[bin].x += moments[bin + stride].x;
      moments[bin].y += moments[bin + stride].y;
    }
    barrier();
  }
}

void main() {
  uint bin = gl_LocalInvocationIndex;
  counts[bin] = 0;
  barrier();
  count_pixels();
  barrier();
  state.histogram[bin] = counts[bin];
  accumulate_counts(bin);

  vec2 kept = settings.kept_share * float(counts[BINS - 1]);
  vec2 span = clamp(vec2(counts[bin] - state.histogram[bin], counts[bin]), kept.x, kept.y);
  moments[bin].x = span.y - span.x;
  moments[bin].y = moments[bin].x * float(bin) / float(BINS - 1);
  barrier();
  sum_moments(bin);

  if (bin != 0 || moments[0].x == 0.0) return;
  float target = exp2(moments[0].y / moments[0].x * settings.stops + settings.darkest_stop);
  state.luminance += (target - state.luminance) * settings.adaptation;
  state.exposure = 0.18 / state.luminance;
}
