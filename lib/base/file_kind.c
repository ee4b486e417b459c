#include "base/file_kind.h"

#include <fnmatch.h>
#include <stdio.h>

#include "base/arena.h"
#include "base/parse.h"

#define READ_IT "read it with"
#define HEX4 "[0-9a-f][0-9a-f][0-9a-f][0-9a-f]"

/* All of a row but its pattern, for the kinds that have several. */
#define GRAPH "a topopipe graph", "give it to a graph filter such as", "graph-stat"
#define IBNETDISCOVER "ibnetdiscover output", READ_IT, "ib2graph"
#define IBQUERYERRORS "ibqueryerrors output", READ_IT, "ibcounters2graph"
#define IBDIAGNET_TABLES                                                                           \
	"one of ibdiagnet's tables", "in its directory, run", "ib2graph ibdiagnet2.lst"
#define IBSIM                                                                                      \
	"a net file for ibsim", "load it into the simulator, and there run",                       \
		"ibnetdiscover | ib2graph"
#define HWLOC "hwloc XML", READ_IT, "hwloc2hosts"
#define TOPOCONF "a Slurm topology file", READ_IT, "topoconf2graph"
#define OPAREPORT "a report on an Omni-Path fabric", READ_IT, "opa2graph"
#define NVIDIA_SMI "nvidia-smi output", READ_IT, "nvlink2hosts"
#define LLDP "LLDP output", READ_IT, "lldp2graph"
#define LLDP_TABLE                                                                                 \
	"a switch's table of LLDP neighbours", "save it as JSON and read that with",               \
		"lldp2graph FILE"
#define CABLES "a table of cables", READ_IT, "cables2graph"

/* The first row that fits wins. A leading star makes room for the host name of pdsh or clush. */
static const struct file_kind kinds[] = {
	{"begin\tgraph/*", GRAPH},
	{"adapter\tH-*", GRAPH},
	{"host\t*\t*=*", GRAPH},

	{"# Topology file: *", IBNETDISCOVER},
	{"vendid=0x*", IBNETDISCOVER},
	{"Switch*\"S-*", IBNETDISCOVER},
	{"DR path * -> *", IBNETDISCOVER},
	{"[SCR][WAT] *[0-9] 0x*", "ibnetdiscover --ports output", READ_IT, "ib2graph"},
	{"* : 0x* ports * devid *", "ibnetdiscover --list output, which has no cables",
	 "leave out --list:", "ibnetdiscover | ib2graph"},
	{"*==(*)==>*", "iblinkinfo output", READ_IT, "ib2graph"},
	{"{ * Ports:* SystemGUID:*", "a subnet list of OpenSM or ibdiagnet", READ_IT, "ib2graph"},
	{"START_[A-Z]*", IBDIAGNET_TABLES},
	{"\"*\", *, 0x*, LID *", IBDIAGNET_TABLES},
	{"Switch[ \t]*[0-9][ \t]*\"*\"", IBSIM},
	{"Hca[ \t]*[0-9][ \t]*\"*\"*", IBSIM},

	{"Unicast lids *", "a routing table", READ_IT, "ibroute2graph"},
	{"dump_ucast_routes: *", "an .fdbs file of routes", "in its place, run",
	 "dump_fts | ibroute2graph"},

	{"Errors for [0\"]*", IBQUERYERRORS},
	{"Data Counters for 0x*", IBQUERYERRORS},
	{"## Summary: * nodes checked*", IBQUERYERRORS},
	{"# Port *counters: Lid *", "perfquery output, which has no GUIDs", "in its place, run",
	 "ibqueryerrors | ibcounters2graph"},

	{"<topology*", HWLOC},
	{"<!DOCTYPE topology*", HWLOC},
	{HEX4 ":" HEX4 ":" HEX4 ":" HEX4 ",*", "a netloc nodes file", READ_IT, "netloc2graph"},

	{"[Ss]witch[Nn]ame*=*", TOPOCONF},
	{"[Bb]lock[Nn]ame*=*", TOPOCONF},
	{"- topology:*", "a Slurm topology.yaml", READ_IT, "topoconf2graph"},

	{"*[0-9] Links in Fabric*", OPAREPORT},
	{"Rate*NodeGUID*Port*Type*Name*", OPAREPORT},
	{"0x*;*;[FS][IW];*;0x*", OPAREPORT},
	{"<Report date=*", OPAREPORT},
	{"<Snapshot *", OPAREPORT},
	{"<LinkSummary>*", OPAREPORT},
	{"Rate;LinkDetails;*", "opaextractlink output, which has no GUIDs", "in its place, run",
	 "opareport -o topology | opa2graph"},

	{"*=NVSMI LOG=*", NVIDIA_SMI},
	{"*nvidia_smi_log*", NVIDIA_SMI},
	{"*fabric.cl[ui][sq]*, *fabric.cl[ui][sq]*", NVIDIA_SMI},
	{"*timestamp, driver_version, *", NVIDIA_SMI},
	{"*" HEX4 "-" HEX4 "-" HEX4 "-" HEX4 "-" HEX4 HEX4 HEX4 ", [0-9]*", NVIDIA_SMI},

	{"*lldp.*.via=*", LLDP},
	{"*local-chassis[.\"]*", LLDP},
	{"*\"lldp\":*", LLDP},
	{"*LLDP neighbors:", LLDP},
	{"*Local chassis:", LLDP},
	{"*\"lldpNeighbors\"*", LLDP},
	{"*\"TABLE_nbor*", LLDP},
	{"Port *Neighbor Device ID*", LLDP_TABLE},
	{"Device ID *Local Intf*", LLDP_TABLE},
	{"LocalPort *RemoteDevice*", LLDP_TABLE},

	{"*StartDevice*StartPort*", CABLES},
	{"*Termination A*Termination B*", CABLES},
	{"*side_a_device*side_b_device*", CABLES},
	{"*A-Node*Z-Node*", CABLES},
	{"*a_name*a_port*b_name*", CABLES},
	{"*[,;\t]*[Pp][Oo][Rr][Tt]*[,;\t]*[,;\t]*[Pp][Oo][Rr][Tt]", CABLES},
	{"*[Dd]evice*[,;\t]*[Pp]ort*[,;\t]*[Dd]evice*[,;\t]*[Pp]ort*", CABLES},
};

const struct file_kind *file_kind_of(const char *line)
{
	char start[160]; /* every pattern is decided by then */

	snprintf(start, sizeof start, "%.*s", (int)sizeof start - 1, skip_blanks(line));
	for (int i = 0; i < COUNT_OF(kinds); i++)
		if (fnmatch(kinds[i].pattern, start, 0) == 0)
			return &kinds[i];
	return NULL;
}
