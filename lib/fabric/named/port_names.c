#include "fabric/named/port_names.h"

#include <fnmatch.h>

#include "base/parse.h"
#include "fabric/named/spelling.h"
#include "same/labels.h"

#define DIGITS "0123456789"
#define HEX "[0-9a-f][0-9a-f]"

/* No host has an adapter's port, or an adapter, with a higher number. */
enum { HIGHEST_HOST_PORT = 16 };

/* The first row that matches a label in lower case decides. */
static const struct {
	const char *glob;
	enum port_type type;
} habits[] = {
	{HEX ":" HEX ":" HEX ":" HEX ":" HEX ":" HEX, PORT_ADDRESS},
	{"[?]*", PORT_ADDRESS},
	{"swp*", PORT_SWITCH},
	{"tap*", PORT_VIRTUAL},
	{"macvtap*", PORT_VIRTUAL},
	{"vnet*", PORT_VIRTUAL},
	{"veth*", PORT_VIRTUAL},
	{"vif[0-9]*", PORT_VIRTUAL},
	{"virbr*", PORT_VIRTUAL},
	{"docker*", PORT_VIRTUAL},
	{"flannel*", PORT_VIRTUAL},
	{"vxlan*", PORT_VIRTUAL},
	{"tmfifo*", PORT_VIRTUAL},		 /* to a BlueField */
	{"cali[0-9a-f][0-9a-f]*", PORT_VIRTUAL}, /* Calico */
	{"lxc*", PORT_VIRTUAL},			 /* Cilium */
	{"fw[lp][nr][0-9]*", PORT_VIRTUAL},	 /* Proxmox */
	{"qv[bo]*", PORT_VIRTUAL},		 /* OpenStack */
	{"*pf[0-9]vf[0-9]*", PORT_VIRTUAL},	 /* the representor of a virtual function */
	{"pf[0-9]hpf", PORT_DPU},
	{"*[-_]rep[-_0-9]*", PORT_VIRTUAL},
	{"*[-_]rep", PORT_VIRTUAL},
	{"*bmc*", PORT_BMC},
	{"*ipmi*", PORT_BMC},
	{"*drac*", PORT_BMC},
	{"ilo*", PORT_BMC},
	{"xcc*", PORT_BMC},
	{"*mgmt*", PORT_MANAGEMENT},
	{"management*", PORT_MANAGEMENT},
	{"oob*", PORT_MANAGEMENT},
	{"mlx*", PORT_RDMA},
	{"hfi*", PORT_RDMA},
	{"hca*", PORT_RDMA},
	{"nic*", PORT_CARD},
	{"ethernet[0-9]", PORT_ETHERNET},
	{"ethernet1[0-6]", PORT_ETHERNET},
	{"*ethernet*", PORT_SWITCH},
	{"et[0-9p]*", PORT_SWITCH},
	{"blade*", PORT_SWITCH},
	{"[a-z]*[0-9]/[0-9]*", PORT_SWITCH},
	{"[0-9]*ge[0-9]*/[0-9]*", PORT_SWITCH}, /* 400GE1/0/1 */
	{"ib[0-9ops ]*", PORT_RDMA},
	{"*rail*", PORT_RDMA},
	{"eth_r[0-9]*", PORT_RDMA}, /* Spectrum-X */
	{"rdma*", PORT_RDMA},
	{"roce*", PORT_RDMA},
	{"hsn[0-9]*", PORT_RDMA},
	{"opa*", PORT_RDMA},
	{"eth0", PORT_ONBOARD},
	{"eno*", PORT_ONBOARD},
	{"em[0-9]*", PORT_ONBOARD},
	{"lom*", PORT_ONBOARD},
	{"eth[0-9_]*", PORT_CARD},
	{"en[psx]*", PORT_CARD},
	{"p[0-9]*p[0-9]*", PORT_CARD},
	{"bond[0-9]*", PORT_CARD},
};

static void copy_lower(char to[LABEL_LIMIT + 1], const char *label)
{
	size_t i = 0;

	for (; label[i] && i < LABEL_LIMIT; i++)
		to[i] = to_lower(label[i]);
	to[i] = '\0';
}

static bool has_high_number(const char *label)
{
	int number;

	while (*(label += strcspn(label, DIGITS)))
		if (!take_number(&label, HIGHEST_HOST_PORT, &number))
			return true;
	return false;
}

enum port_type port_type_of(const char *label)
{
	char lower[LABEL_LIMIT + 1];

	label = without_port_word(label);
	if (!label[strspn(label, DIGITS "/")])
		return has_high_number(label) ? PORT_SWITCH : PORT_UNKNOWN;
	copy_lower(lower, label);
	for (int i = 0; i < COUNT_OF(habits); i++)
		if (fnmatch(habits[i].glob, lower, 0) == 0)
			return habits[i].type;
	return PORT_UNKNOWN;
}

enum kind kind_from_label(const char *label)
{
	enum port_type type = port_type_of(label);

	if (type == PORT_SWITCH || type == PORT_ETHERNET)
		return KIND_SWITCH;
	return is_host_port_type(type) ? KIND_HOST : KIND_ABSENT;
}

bool is_management_port(const char *label)
{
	static const char *const globs[] = {"eth0", "em0*", "me0*", "fxp0*", "ma[0-9]*"};
	char lower[LABEL_LIMIT + 1];

	copy_lower(lower, label);
	for (int i = 0; i < COUNT_OF(globs); i++)
		if (fnmatch(globs[i], lower, 0) == 0)
			return true;
	return port_type_of(label) == PORT_MANAGEMENT;
}

bool is_bmc_port(const char *label)
{
	enum port_type type = port_type_of(label);

	return type == PORT_BMC || type == PORT_MANAGEMENT;
}
