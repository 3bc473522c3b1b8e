// The layer's side of the Vulkan loader's protocol: joining the chains of calls, and the commands that
// carry SPIR-V. Every other command goes straight to the next layer and costs nothing.
#include <vulkan/vk_layer.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "chain.h"
#include "properties.h"
#include "rewriter.h"

namespace hone::layer {
namespace {

// What the layer knows of each instance or device. A dispatchable handle starts with a pointer to the
// loader's table, which an instance shares with its physical devices.
template <class State>
class Registry {
 public:
  void add(void* handle, std::unique_ptr<State> state) {
    const std::lock_guard lock(mutex_);
    states_[key_of(handle)] = std::move(state);
  }
  State& at(void* handle) {
    const std::lock_guard lock(mutex_);
    return *states_.at(key_of(handle));
  }
  std::unique_ptr<State> remove(void* handle) {
    const std::lock_guard lock(mutex_);
    return std::move(states_.extract(key_of(handle)).mapped());
  }

 private:
  static void* key_of(void* handle) { return *static_cast<void**>(handle); }

  std::mutex mutex_;
  std::map<void*, std::unique_ptr<State>> states_;
};

// Never destroyed, since applications call Vulkan from their own static destructors.
template <class State>
Registry<State>& registry() {
  alignas(Registry<State>) static std::byte storage[sizeof(Registry<State>)];
  static auto* const states = new (storage) Registry<State>;
  return *states;
}

struct Instance {
  VkInstance handle;
  PFN_vkGetInstanceProcAddr next_address;
  PFN_vkDestroyInstance destroy;
  PFN_vkEnumerateDeviceExtensionProperties enumerate_device_extensions;
  Settings settings;
};

struct Device {
  PFN_vkGetDeviceProcAddr next_address;
  Settings settings;
  std::map<std::string_view, PFN_vkVoidFunction> next;  // for each command that the layer intercepts

  // A deferred operation reads its create infos until it completes, which is before its next use or its end.
  std::mutex mutex;
  std::map<VkDeferredOperationKHR, std::unique_ptr<Rewriter>> deferred;
};

#define HONE_NEXT(state, command) reinterpret_cast<PFN_##command>((state).next.at(#command))

// Takes this layer's link off the list that the loader has chained to a create info.
template <class LoaderInfo>
auto take_link(const void* chain, VkStructureType type) {
  const auto* info = find_in_chain<LoaderInfo>(chain, type);
  while (info->function != VK_LAYER_LINK_INFO) info = find_in_chain<LoaderInfo>(info->pNext, type);
  const auto link = *info->u.pLayerInfo;
  const_cast<LoaderInfo*>(info)->u.pLayerInfo = link.pNext;
  return link;
}

VKAPI_ATTR VkResult VKAPI_CALL create_module(VkDevice device, const VkShaderModuleCreateInfo* info,
                                             const VkAllocationCallbacks* allocator, VkShaderModule* module) {
  const Device& state = registry<Device>().at(device);
  Rewriter rewriter(state.settings);
  return HONE_NEXT(state, vkCreateShaderModule)(device, rewriter.rewritten(info, 1), allocator, module);
}

constexpr char identifier_command[] = "vkGetShaderModuleCreateInfoIdentifierEXT";
constexpr char key_command[] = "vkGetPipelineKeyKHR";
constexpr char indirect_memory_command[] = "vkGetPipelineIndirectMemoryRequirementsNV";

// An answer about a create info must hold for the code that the driver would get from it.
template <const char* command, class Result, class Info, class Answer>
VKAPI_ATTR Result VKAPI_CALL query(VkDevice device, const Info* info, Answer* answer) {
  const Device& state = registry<Device>().at(device);
  Rewriter rewriter(state.settings);
  const auto next = reinterpret_cast<decltype(&query<command, Result, Info, Answer>)>(state.next.at(command));
  return next(device, info ? rewriter.rewritten(info, 1) : nullptr, answer);
}

VKAPI_ATTR VkResult VKAPI_CALL create_shaders(VkDevice device, uint32_t count, const VkShaderCreateInfoEXT* infos,
                                              const VkAllocationCallbacks* allocator, VkShaderEXT* shaders) {
  const Device& state = registry<Device>().at(device);
  Rewriter rewriter(state.settings);
  return HONE_NEXT(state, vkCreateShadersEXT)(device, count, rewriter.rewritten(infos, count), allocator, shaders);
}

constexpr char compute_command[] = "vkCreateComputePipelines";
constexpr char graphics_command[] = "vkCreateGraphicsPipelines";
constexpr char nv_ray_tracing_command[] = "vkCreateRayTracingPipelinesNV";

template <const char* command, class Info>
VKAPI_ATTR VkResult VKAPI_CALL create_pipelines(VkDevice device, VkPipelineCache cache, uint32_t count,
                                                const Info* infos, const VkAllocationCallbacks* allocator,
                                                VkPipeline* pipelines) {
  const Device& state = registry<Device>().at(device);
  Rewriter rewriter(state.settings);
  const auto next = reinterpret_cast<decltype(&create_pipelines<command, Info>)>(state.next.at(command));
  return next(device, cache, count, rewriter.rewritten(infos, count), allocator, pipelines);
}

VKAPI_ATTR VkResult VKAPI_CALL create_ray_tracing_pipelines(VkDevice device, VkDeferredOperationKHR operation,
                                                            VkPipelineCache cache, uint32_t count,
                                                            const VkRayTracingPipelineCreateInfoKHR* infos,
                                                            const VkAllocationCallbacks* allocator,
                                                            VkPipeline* pipelines) try {
  Device& state = registry<Device>().at(device);
  auto rewriter = std::make_unique<Rewriter>(state.settings);
  infos = rewriter->rewritten(infos, count);
  if (operation != VK_NULL_HANDLE) {
    const std::lock_guard lock(state.mutex);
    state.deferred[operation].swap(rewriter);
  }
  const auto next = HONE_NEXT(state, vkCreateRayTracingPipelinesKHR);
  return next(device, operation, cache, count, infos, allocator, pipelines);
} catch (const std::bad_alloc&) {
  std::fill_n(pipelines, count, VK_NULL_HANDLE);
  return VK_ERROR_OUT_OF_HOST_MEMORY;
}

VKAPI_ATTR void VKAPI_CALL destroy_operation(VkDevice device, VkDeferredOperationKHR operation,
                                             const VkAllocationCallbacks* allocator) {
  Device& state = registry<Device>().at(device);
  const std::lock_guard lock(state.mutex);  // until the entry is gone, since the handle may come back
  HONE_NEXT(state, vkDestroyDeferredOperationKHR)(device, operation, allocator);
  state.deferred.erase(operation);
}

VKAPI_ATTR void VKAPI_CALL destroy_device(VkDevice device, const VkAllocationCallbacks* allocator) {
  if (device == VK_NULL_HANDLE) return;
  const std::unique_ptr<Device> state = registry<Device>().remove(device);
  HONE_NEXT(*state, vkDestroyDevice)(device, allocator);
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL device_address(VkDevice device, const char* name);

struct Hook {
  template <class Function>
  Hook(const char* name, Function* function) noexcept
      : name(name), function(reinterpret_cast<PFN_vkVoidFunction>(function)) {}

  const char* name;
  PFN_vkVoidFunction function;
};

const Hook device_hooks[] = {
    {"vkGetDeviceProcAddr", device_address},
    {"vkDestroyDevice", destroy_device},
    {"vkCreateShaderModule", create_module},
    {identifier_command, query<identifier_command, void, VkShaderModuleCreateInfo, VkShaderModuleIdentifierEXT>},
    {key_command, query<key_command, VkResult, VkPipelineCreateInfoKHR, VkPipelineBinaryKeyKHR>},
    {indirect_memory_command, query<indirect_memory_command, void, VkComputePipelineCreateInfo, VkMemoryRequirements2>},
    {"vkCreateShadersEXT", create_shaders},
    {compute_command, create_pipelines<compute_command, VkComputePipelineCreateInfo>},
    {graphics_command, create_pipelines<graphics_command, VkGraphicsPipelineCreateInfo>},
    {nv_ray_tracing_command, create_pipelines<nv_ray_tracing_command, VkRayTracingPipelineCreateInfoNV>},
    {"vkCreateRayTracingPipelinesKHR", create_ray_tracing_pipelines},
    {"vkDestroyDeferredOperationKHR", destroy_operation},
};

PFN_vkVoidFunction find_hook(std::span<const Hook> hooks, std::string_view name) {
  const auto hook = std::ranges::find(hooks, name, &Hook::name);
  return hook != hooks.end() ? hook->function : nullptr;
}

// A command that the next layer lacks, such as one of an extension that is off, stays absent.
PFN_vkVoidFunction hooked(PFN_vkVoidFunction next, const char* name) {
  const PFN_vkVoidFunction hook = find_hook(device_hooks, name);
  return next && hook ? hook : next;
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL device_address(VkDevice device, const char* name) {
  return hooked(registry<Device>().at(device).next_address(device, name), name);
}

VKAPI_ATTR VkResult VKAPI_CALL create_device(VkPhysicalDevice physical_device, const VkDeviceCreateInfo* info,
                                             const VkAllocationCallbacks* allocator, VkDevice* device) {
  const Instance& instance = registry<Instance>().at(physical_device);
  const auto link = take_link<VkLayerDeviceCreateInfo>(info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO);
  const auto create = PFN_vkCreateDevice(link.pfnNextGetInstanceProcAddr(instance.handle, "vkCreateDevice"));
  if (const VkResult result = create(physical_device, info, allocator, device); result != VK_SUCCESS) return result;
  try {
    auto state = std::make_unique<Device>();
    state->next_address = link.pfnNextGetDeviceProcAddr;
    state->settings = instance.settings;
    for (const Hook& hook : device_hooks) state->next[hook.name] = state->next_address(*device, hook.name);
    registry<Device>().add(*device, std::move(state));
    return VK_SUCCESS;
  } catch (const std::bad_alloc&) {
    PFN_vkDestroyDevice(link.pfnNextGetDeviceProcAddr(*device, "vkDestroyDevice"))(*device, allocator);
    return VK_ERROR_OUT_OF_HOST_MEMORY;
  }
}

VKAPI_ATTR VkResult VKAPI_CALL create_instance(const VkInstanceCreateInfo* info, const VkAllocationCallbacks* allocator,
                                               VkInstance* instance) {
  const PFN_vkGetInstanceProcAddr next_address =
      take_link<VkLayerInstanceCreateInfo>(info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO)
          .pfnNextGetInstanceProcAddr;
  const auto create = PFN_vkCreateInstance(next_address(VK_NULL_HANDLE, "vkCreateInstance"));
  if (const VkResult result = create(info, allocator, instance); result != VK_SUCCESS) return result;
  const auto destroy = PFN_vkDestroyInstance(next_address(*instance, "vkDestroyInstance"));
  const auto enumerate =
      PFN_vkEnumerateDeviceExtensionProperties(next_address(*instance, "vkEnumerateDeviceExtensionProperties"));
  try {
    Instance state{*instance, next_address, destroy, enumerate, read_settings(*info)};
    registry<Instance>().add(*instance, std::make_unique<Instance>(std::move(state)));
    return VK_SUCCESS;
  } catch (const std::bad_alloc&) {
    destroy(*instance, allocator);
    return VK_ERROR_OUT_OF_HOST_MEMORY;
  }
}

VKAPI_ATTR void VKAPI_CALL destroy_instance(VkInstance instance, const VkAllocationCallbacks* allocator) {
  if (instance != VK_NULL_HANDLE) registry<Instance>().remove(instance)->destroy(instance, allocator);
}

VKAPI_ATTR VkResult VKAPI_CALL enumerate_device_extensions(VkPhysicalDevice physical_device, const char* layer,
                                                           uint32_t* count, VkExtensionProperties* properties) {
  if (!is_this_layer(layer))
    return registry<Instance>()
        .at(physical_device)
        .enumerate_device_extensions(physical_device, layer, count, properties);
  *count = 0;
  return VK_SUCCESS;
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL instance_address(VkInstance instance, const char* name) {
  const Hook instance_hooks[] = {{"vkGetInstanceProcAddr", instance_address},
                                 {"vkEnumerateInstanceLayerProperties", enumerate_layers},
                                 {"vkEnumerateInstanceExtensionProperties", enumerate_instance_extensions},
                                 {"vkEnumerateDeviceExtensionProperties", enumerate_device_extensions},
                                 {"vkCreateInstance", create_instance},
                                 {"vkDestroyInstance", destroy_instance},
                                 {"vkCreateDevice", create_device}};
  if (const PFN_vkVoidFunction hook = find_hook(instance_hooks, name); hook || !instance) return hook;
  return hooked(registry<Instance>().at(instance).next_address(instance, name), name);
}

}  // namespace
}  // namespace hone::layer

VKAPI_ATTR VkResult VKAPI_CALL vkNegotiateLoaderLayerInterfaceVersion(VkNegotiateLayerInterface* pVersionStruct) {
  constexpr uint32_t version = 2;
  VkNegotiateLayerInterface& loader = *pVersionStruct;
  if (loader.loaderLayerInterfaceVersion < version) return VK_ERROR_INITIALIZATION_FAILED;
  loader.loaderLayerInterfaceVersion = version;
  loader.pfnGetInstanceProcAddr = hone::layer::instance_address;
  loader.pfnGetDeviceProcAddr = hone::layer::device_address;
  loader.pfnGetPhysicalDeviceProcAddr = nullptr;
  return VK_SUCCESS;
}
