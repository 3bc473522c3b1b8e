// A buffer with an atomic load may be written by someone else.
// flags: --infer-access
// expect: NonWritable == 0
#version 460
#extension GL_KHR_memory_scope_semantics : require
layout(local_size_x = 1) in;
layout(binding = 1) buffer B { uint b[]; };
layout(binding = 0) restrict buffer A { uint a[]; };
void main() {
  b[0] = atomicLoad(a[0], gl_ScopeDevice, 0, gl_SemanticsRelaxed);
}
