#include "fabric/hwloc/hwloc_describe.h"

#include "base/parse.h"
#include "fabric/hwloc/hwloc_facts.h"
#include "graph/graph.h"

enum { CLASS_ETHERNET = 0x0200, CLASS_FABRIC = 0x0208 };
enum { LAST_PORT = 254, STATE_ACTIVE = 4 };

struct machine {
	struct arena *arena;
	hwloc_topology_t topology;
	hwloc_obj_t gpus[GPU_LIMIT];
	int gpu_count;
	struct text block, *facts;
};

/* What the infos Port1LID, Port1GID0 and so on say. A missing number is NONE, a missing GUID 0. */
struct rdma_port {
	int state, lid, lmc;
	uint64_t guid;
	const char *subnet;
};

static const char *info(hwloc_obj_t object, const char *name)
{
	const char *value = object ? hwloc_obj_get_info_by_name(object, name) : NULL;

	return value ? value : "";
}

/* hwloc 3 has the machine's own infos in the topology, and another type for a list of them. */
#if HWLOC_API_VERSION >= 0x00030000
static const char *host_name(hwloc_topology_t topology)
{
	const char *name = hwloc_get_info_by_name(hwloc_topology_get_infos(topology), "HostName");

	return name ? name : info(hwloc_get_root_obj(topology), "HostName");
}

static const struct hwloc_info_s *info_at(hwloc_obj_t object, unsigned index)
{
	return index < object->infos.count ? &object->infos.array[index] : NULL;
}
#else
static const char *host_name(hwloc_topology_t topology)
{
	return info(hwloc_get_root_obj(topology), "HostName");
}

static const struct hwloc_info_s *info_at(hwloc_obj_t object, unsigned index)
{
	return index < object->infos_count ? &object->infos[index] : NULL;
}
#endif

static uint64_t guid_in(const char *text)
{
	uint64_t guid;

	return parse_guid(text, &guid) ? guid : 0;
}

static bool is_named(hwloc_obj_t object, const char *stem)
{
	return object->name && strncmp(object->name, stem, strlen(stem)) == 0;
}

/* Its ports have LIDs too, and udev may have renamed it. */
static bool is_omni_path(hwloc_obj_t device)
{
	return is_named(device, "hfi") || is_named(device, "opa") ||
	       (device->parent->type == HWLOC_OBJ_PCI_DEVICE &&
		device->parent->attr->pcidev.class_id == CLASS_FABRIC);
}

static bool find_gpus(struct machine *machine)
{
	for (hwloc_obj_t pci = NULL; (pci = hwloc_get_next_pcidev(machine->topology, pci));) {
		if (!is_gpu(pci))
			continue;
		if (machine->gpu_count == GPU_LIMIT)
			return false;
		machine->gpus[machine->gpu_count++] = pci;
	}
	return true;
}

static const char *pci_address(struct machine *machine, hwloc_obj_t pci)
{
	const struct hwloc_pcidev_attr_s *at = &pci->attr->pcidev;

	return arena_printf(machine->arena, "%04x:%02x:%02x.%x", at->domain, at->bus, at->dev,
			    at->func);
}

static bool is_below(hwloc_obj_t object, hwloc_obj_t above)
{
	while (object && object != above)
		object = object->parent;
	return object;
}

/* The GPUs behind the first bridge, package or machine above `device` that has any; or NULL. */
static const char *nearest_gpus(struct machine *machine, hwloc_obj_t device)
{
	struct text list = {.arena = machine->arena};

	for (hwloc_obj_t above = device; above && list.length == 0; above = above->parent)
		for (int i = 0; i < machine->gpu_count; i++)
			if (is_below(machine->gpus[i], above))
				text_printf(&list, "%s%s", list.length > 0 ? "," : "",
					    pci_address(machine, machine->gpus[i]));
	return list.length > 0 ? text_string(&list) : NULL;
}

static const char *nearest_numa_nodes(struct machine *machine, hwloc_obj_t device)
{
	hwloc_const_nodeset_t nodes =
		hwloc_get_non_io_ancestor_obj(machine->topology, device)->nodeset;
	int length = max_int(hwloc_bitmap_list_snprintf(NULL, 0, nodes), 0);
	char *list = arena_alloc(machine->arena, (size_t)length + 1, 1);

	hwloc_bitmap_list_snprintf(list, (size_t)length + 1, nodes);
	return *list ? list : NULL;
}

/* Takes in one info, such as "LID" after "Port1". A GID is the subnet's prefix, then the GUID. */
static void read_port_info(struct machine *machine, struct rdma_port *port, const char *name,
			   const char *value)
{
	enum { HALF = sizeof "fe80:0000:0000:0000" };
	uint64_t lid;

	if (strcmp(name, "State") == 0) {
		parse_number(value, STATE_ACTIVE, &port->state);
	} else if (strcmp(name, "LMC") == 0) {
		parse_number(value, LMC_LIMIT, &port->lmc);
	} else if (strcmp(name, "LID") == 0) {
		if (take_hex(&value, &lid) && lid > 0 && lid <= UNICAST_LID_LIMIT)
			port->lid = (int)lid;
	} else if (strcmp(name, "GID0") == 0 && strlen(value) == 2 * HALF - 1) {
		port->subnet = arena_copy(machine->arena, value, HALF - 1);
		port->guid = guid_in(value + HALF);
	}
}

/* Fills `ports` from 1 on, and returns the last port's number. */
static int read_ports(struct machine *machine, hwloc_obj_t device, struct rdma_port *ports)
{
	const struct hwloc_info_s *each;
	int last = 0, number;

	for (unsigned i = 0; (each = info_at(device, i)); i++) {
		const char *name = each->name;

		if (!take(&name, "port") || !take_number(&name, LAST_PORT, &number) || number == 0)
			continue;
		while (last < number)
			ports[++last] = (struct rdma_port){NONE, NONE, NONE};
		read_port_info(machine, &ports[number], name, each->value);
	}
	return last;
}

/* hwloc lists every RDMA device alike, but only an Ethernet port is active without a LID. */
static bool is_infiniband(const struct rdma_port *port, hwloc_obj_t pci)
{
	if (port->lid != NONE)
		return true;
	return port->guid != 0 && port->state != STATE_ACTIVE &&
	       !(pci && pci->attr->pcidev.class_id == CLASS_ETHERNET);
}

static const char *port_tags(struct machine *machine, const struct rdma_port *port)
{
	static const char *const states[] = {NULL, "down", "init", "armed", "active"};
	struct text *block = &machine->block;
	bool configured = port->lid != NONE; /* otherwise the rest is only the card's default */

	tags_append_guid(block, "guid", port->guid);
	tags_append_int(block, "lid", port->lid);
	tags_append_int(block, "lmc", configured ? port->lmc : NONE);
	tags_append(block, "state", states[max_int(port->state, 0)]);
	tags_append(block, "subnet", configured ? port->subnet : NULL);
	return tags_take(machine->arena, block);
}

static const char *adapter_tags(struct machine *machine, hwloc_obj_t device, hwloc_obj_t pci)
{
	struct text *block = &machine->block;

	tags_append(block, "dev", device->name);
	tags_append(block, "host_from", "hwloc");
	tags_append(block, "near_gpus", nearest_gpus(machine, device));
	tags_append(block, "numa", nearest_numa_nodes(machine, device));
	tags_append(block, "pci", pci ? pci_address(machine, pci) : NULL);
	tags_append_guid(block, "sysimgguid", guid_in(info(device, "SysImageGUID")));
	return tags_take(machine->arena, block);
}

static void add_adapter(struct machine *machine, hwloc_obj_t device)
{
	hwloc_obj_t pci = device->parent->type == HWLOC_OBJ_PCI_DEVICE ? device->parent : NULL;
	struct rdma_port ports[LAST_PORT + 1];
	int last = read_ports(machine, device, ports);
	bool added = false;
	uint64_t guid = guid_in(info(device, "NodeGUID"));
	char id[NODE_ID_SIZE];

	for (int number = 1; number <= last; number++) {
		guid = guid != 0 ? guid : ports[number].guid;
		if (guid == 0 || !is_infiniband(&ports[number], pci))
			continue;
		if (!added)
			fact_add(machine->facts, FACT_ADAPTER, node_id(id, KIND_ADAPTER, guid),
				 adapter_tags(machine, device, pci));
		added = true;
		fact_add(machine->facts, FACT_PORT, arena_printf(machine->arena, "%d", number),
			 port_tags(machine, &ports[number]));
	}
}

/* NONE where the file does not say, as with packages in some virtual machines. */
static int count_of(const struct machine *machine, hwloc_obj_type_t type)
{
	int count = hwloc_get_nbobjs_by_type(machine->topology, type);

	return count > 0 ? count : NONE;
}

static const char *host_tags(struct machine *machine)
{
	hwloc_obj_t root = hwloc_get_root_obj(machine->topology);
	hwloc_obj_t package = hwloc_get_obj_by_type(machine->topology, HWLOC_OBJ_PACKAGE, 0);
	const char *model = info(*info(package, "CPUModel") ? package : root, "CPUModel");
	struct text *block = &machine->block;

	tags_append_int(block, "cores", count_of(machine, HWLOC_OBJ_CORE));
	tags_append(block, "cpu_model", *model ? trim(arena_strdup(machine->arena, model)) : NULL);
	tags_append_int(block, "gpus", machine->gpu_count);
	tags_append_int(block, "memory_mib", (int)(root->total_memory >> 20));
	tags_append_int(block, "numa_nodes", count_of(machine, HWLOC_OBJ_NUMANODE));
	tags_append_int(block, "packages", count_of(machine, HWLOC_OBJ_PACKAGE));
	tags_append_int(block, "threads", count_of(machine, HWLOC_OBJ_PU));
	return tags_take(machine->arena, block);
}

/* With SMT turned off, half of the threads are missing and every core is there. */
static bool is_cut_down(hwloc_topology_t topology)
{
	hwloc_obj_t root = hwloc_get_root_obj(topology);

	return hwloc_bitmap_weight(root->complete_cpuset) > 2 * hwloc_bitmap_weight(root->cpuset);
}

void hwloc_describe(hwloc_topology_t topology, struct text *facts)
{
	struct machine machine = {.arena = facts->arena,
				  .topology = topology,
				  .block.arena = facts->arena,
				  .facts = facts};

	if (!find_gpus(&machine)) {
		fact_add(facts, FACT_TOO_MANY_GPUS, "", NO_TAGS);
		return;
	}
	fact_add(facts, FACT_HOST, host_name(topology), host_tags(&machine));
	if (is_cut_down(topology))
		fact_add(facts, FACT_CUT_DOWN, "", NO_TAGS);

	for (hwloc_obj_t device = NULL; (device = hwloc_get_next_osdev(topology, device));)
		if (!is_omni_path(device) && !is_named(device, "usnic"))
			add_adapter(&machine, device);
}
