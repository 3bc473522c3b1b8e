#version 450
#extension GL_EXT_control_flow_attributes : require
// C = A * B + bias, with 8-bit weights in A. A workgroup makes a 32 x 32 tile, and an invocation 4 x 4 of it.

const uint TILE = 32, DEPTH = 8, PATCH = 4;

layout(local_size_x = TILE / PATCH, local_size_y = TILE / PATCH) in;
layout(constant_id = 0) const bool RECTIFY = true;

layout(binding = 0) readonly buffer A { uint weights[]; };
layout(binding = 1) readonly buffer Rows { vec2 scale_and_bias[]; };
layout(binding = 2) readonly buffer B { float activations[]; };
layout(binding = 3) writeonly buffer C { float results[]; };
layout(push_constant) uniform Shape { uint rows, columns, inner; } shape;

shared float a_tile[TILE][DEPTH + 1];
shared float b_tile[DEPTH][TILE];

float read_a(uint row, uint k) {
  if (row >= shape.rows || k >= shape.inner) return 0.0;
  uint index = row * shape.inner + k;
  return float(bitfieldExtract(int(weights[index / 4]), int(index % 4 * 8), 8));
}

float read_b(uint k, uint column) {
  if (k >= shape.inner || column >= shape.columns) return 0.0;
  return activations[k * shape.columns + column];
}

void write_c(uint row, uint column, float sum) {
  if (row >= shape.rows || column >= shape.columns) return;
  float value = sum * scale_and_bias[row].x + scale_and_bias[row].y;
  results[row * shape.columns + column] = RECTIFY ? max(value, 0.0) : value;
}

void main() {
  uvec2 corner = gl_WorkGroupID.xy * TILE;
  uvec2 own = gl_LocalInvocationID.xy * PATCH;
  float sums[PATCH * PATCH];
  [[unroll]] for (uint i = 0; i < PATCH * PATCH; ++i) sums[i] = 0.0;

  for (uint start = 0; start < shape.inner; start += DEPTH) {
    [[unroll]] for (uint i = 0; i < PATCH; ++i) {
      uint slot = gl_LocalInvocationIndex * PATCH + i;
      a_tile[slot / DEPTH][slot % DEPTH] = read_a(corner.y + slot / DEPTH, start + slot % DEPTH);
      b_tile[slot / TILE][slot % TILE] = read_b(start + slot / TILE, corner.x + slot % TILE);
    }
    barrier();
    [[dont_unroll]] for (uint k = 0; k < DEPTH; ++k) {
      [[unroll]] for (uint y = 0; y < PATCH; ++y) {
        [[unroll]] for (uint x = 0; x < PATCH; ++x) {
          sums[y * PATCH + x] += a_tile[own.y + y][k] * b_tile[k][own.x + x];
        }
      }
    }
    barrier();
  }

  [[unroll]] for (uint i = 0; i < PATCH * PATCH; ++i) {
    write_c(corner.y + own.y + i / PATCH, corner.x + own.x + i % PATCH, sums[i]);
  }
}
