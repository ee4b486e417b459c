/* Which PCI devices are GPUs to compute on. */
#include "fabric/hwloc/hwloc_describe.h"

#include "base/arena.h"
#include "base/parse.h"

enum { CLASS_DISPLAY = 0x03, CLASS_VGA = 0x0300, CLASS_ACCELERATOR = 0x1200 };
enum { VENDOR_AMD = 0x1002, VENDOR_NVIDIA = 0x10de, VENDOR_INTEL = 0x8086 };

/* AMD's cards since GCN. Its console chips and its processors' graphics have lower or higher IDs.
 */
enum { AMD_FIRST_CARD = 0x6600, AMD_LAST_CARD = 0x7fff };

/* Makers of the chips of management controllers and virtual machines. */
static const int console_vendors[] = {
	0x1013, /* Cirrus */
	0x102b, /* Matrox */
	0x103c, /* HP */
	0x1234, /* QEMU */
	0x126f, /* Silicon Motion */
	0x1414, /* Microsoft */
	0x15ad, /* VMware */
	0x18ca, /* XGI */
	0x19e5, /* Huawei */
	0x1a03, /* ASPEED */
	0x1af4, /* virtio */
	0x1b36, /* QXL */
	0x1d0f, /* Amazon */
};

static bool is_board_display(const struct hwloc_pcidev_attr_s *pci)
{
	if (pci->class_id >> 8 != CLASS_DISPLAY)
		return false;
	for (int i = 0; i < COUNT_OF(console_vendors); i++)
		if (pci->vendor_id == console_vendors[i])
			return true;
	if (pci->vendor_id == VENDOR_INTEL)
		return pci->domain == 0 && pci->bus == 0 && pci->dev == 2;
	return pci->vendor_id == VENDOR_AMD &&
	       (pci->device_id < AMD_FIRST_CARD || pci->device_id > AMD_LAST_CARD);
}

/* Whether it has a device such as cuda0. OpenCL also drives FPGAs and coprocessors. */
static bool has_device(hwloc_obj_t pci, const char *stem)
{
	for (hwloc_obj_t device = pci->io_first_child; device; device = device->next_sibling) {
		const char *at = device->name,
			   *type = hwloc_obj_get_info_by_name(device, "OpenCLDeviceType");

		if (at && take(&at, stem) && is_digit(*at) && (!type || strcmp(type, "GPU") == 0))
			return true;
	}
	return false;
}

bool is_gpu(hwloc_obj_t pci)
{
	static const char *const runtimes[] = {"cuda", "nvml", "rsmi", "opencl", "ze"};
	const struct hwloc_pcidev_attr_s *device = &pci->attr->pcidev;
	int vendor = device->vendor_id;

	if (is_board_display(device))
		return false;
	for (int i = 0; i < COUNT_OF(runtimes); i++)
		if (has_device(pci, runtimes[i]))
			return true;
	if (device->func != 0) /* a second head, or a virtual function */
		return false;
	if (device->class_id == CLASS_ACCELERATOR)
		return vendor == VENDOR_AMD || vendor == VENDOR_NVIDIA;
	return device->class_id >> 8 == CLASS_DISPLAY &&
	       (device->class_id != CLASS_VGA || vendor == VENDOR_AMD || vendor == VENDOR_NVIDIA ||
		vendor == VENDOR_INTEL || has_device(pci, "renderd"));
}
