/* A Vulkan program that knows nothing of hone: it makes a shader module of its standard input. */
#include <fenv.h>
#include <stdio.h>
#include <vulkan/vulkan.h>

int main(void) {
  static uint32_t code[1 << 16];
  const VkShaderModuleCreateInfo module_info = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                                .codeSize = fread(code, 1, sizeof code, stdin),
                                                .pCode = code};

  const VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3};
  const VkInstanceCreateInfo instance_info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                              .pApplicationInfo = &application};
  VkInstance instance;
  if (vkCreateInstance(&instance_info, nullptr, &instance) != VK_SUCCESS) return 1;
  uint32_t count = 1;
  VkPhysicalDevice physical_device;
  if (vkEnumeratePhysicalDevices(instance, &count, &physical_device) < 0 || count == 0) return 2;

  const float priority = 1;
  const VkDeviceQueueCreateInfo queue = {
      .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &priority};
  const VkDeviceCreateInfo device_info = {
      .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, .queueCreateInfoCount = 1, .pQueueCreateInfos = &queue};
  VkDevice device;
  if (vkCreateDevice(physical_device, &device_info, nullptr, &device) != VK_SUCCESS) return 3;
  VkShaderModule module;
  /* A thread's float modes are the program's own business. */
  fesetround(FE_TOWARDZERO);
  if (vkCreateShaderModule(device, &module_info, nullptr, &module) != VK_SUCCESS) return 4;
  if (fegetround() != FE_TOWARDZERO) return 5;

  vkDestroyShaderModule(device, module, nullptr);
  vkDestroyDevice(device, nullptr);
  vkDestroyInstance(instance, nullptr);
  return 0;
}
