/* What the name of a port shows of its device, and of the port's use. Case does not matter. */
#ifndef TOPOPIPE_PORT_NAMES_H
#define TOPOPIPE_PORT_NAMES_H

#include "graph/graph.h"

enum port_type {
	PORT_UNKNOWN,	 /* 3, uplink */
	PORT_ADDRESS,	 /* a MAC address, or "?": the port has no name */
	PORT_SWITCH,	 /* swp1, Ethernet1/1, 17 */
	PORT_ETHERNET,	 /* Ethernet1 to Ethernet16: a switch's, unless a person named it */
	PORT_MANAGEMENT, /* mgmt0, on a host or a switch */
	PORT_VIRTUAL,	 /* tap0, vnet1: no cable is on it */
	PORT_DPU,	 /* pf0hpf: the side of a DPU that faces its host */
	PORT_CARD,	 /* ens1, eth2: the rest are a host's too */
	PORT_ONBOARD,	 /* eno1, eth0 */
	PORT_RDMA,	 /* mlx5_0, rail3 */
	PORT_BMC,	 /* bmc, ipmi */
};

enum port_type port_type_of(const char *label);

static inline bool is_host_port_type(enum port_type type)
{
	return type >= PORT_CARD;
}

/* KIND_SWITCH for "swp1", KIND_HOST for "ens1", or KIND_ABSENT. */
enum kind kind_from_label(const char *label);

/* Whether a switch's port of this name is the one through which it is managed. */
bool is_management_port(const char *label);

/* Whether a host's port of this name is its BMC's, or says that it is for management. */
bool is_bmc_port(const char *label);

#endif
