// Written by scripts/generate_grammar.py from the grammar of SPIR-V 1.6 revision 4 in SPIRV-Headers.
// Copyright: 2014-2024 The Khronos Group Inc.
// License: MIT
// clang-format off
  {0, "UniformConstant"}, {1, "Input"}, {2, "Uniform"}, {3, "Output"}, {4, "Workgroup"}, {5, "CrossWorkgroup"},
  {6, "Private"}, {7, "Function"}, {8, "Generic"}, {9, "PushConstant"}, {10, "AtomicCounter"}, {11, "Image"},
  {12, "StorageBuffer"}, {4172, "TileImageEXT"}, {4491, "TileAttachmentQCOM"}, {5068, "NodePayloadAMDX"},
  {5328, "CallableDataKHR"}, {5329, "IncomingCallableDataKHR"}, {5338, "RayPayloadKHR"}, {5339, "HitAttributeKHR"},
  {5342, "IncomingRayPayloadKHR"}, {5343, "ShaderRecordBufferKHR"}, {5349, "PhysicalStorageBuffer"},
  {5385, "HitObjectAttributeNV"}, {5402, "TaskPayloadWorkgroupEXT"}, {5411, "HitObjectAttributeEXT"},
  {5605, "CodeSectionINTEL"}, {5936, "DeviceOnlyALTERA"}, {5937, "HostOnlyALTERA"},
