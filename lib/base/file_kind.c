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
#define CISCO_TEXT                                                                                 \
	"Cisco's list of LLDP neighbours as text", "on NX-OS, save the output of",                 \
		"'show lldp neighbors detail | json' for lldp2graph; else run " FROM_HOSTS
#define EOS_TEXT                                                                                   \
	"EOS's list of LLDP neighbours as text", "save the output of",                             \
		"'show lldp neighbors detail | json' for lldp2graph"
#define JUNOS_TEXT                                                                                 \
	"Junos's list of LLDP neighbours as text", "save the output of",                           \
		"'show lldp neighbors | display json' for lldp2graph"
#define LLDPD_TABLE(whose)                                                                         \
	whose " table of LLDP neighbours", "on the switch, save the output of",                    \
		"'lldpctl -f json0' for lldp2graph"
#define OTHER_SWITCH(whose)                                                                        \
	whose " list of LLDP neighbours, which is not read", "ask the hosts:", FROM_HOSTS
#define FROM_HOSTS "clush -a lldpcli -f json0 show neighbors | lldp2graph"
#define OTHER_PLAN                                                                                 \
	"list its cables under the header a_device,a_port,b_device,b_port for", "cables2graph "    \
										"FILE"
#define KUBECTL                                                                                    \
	"kubectl's output, but not as JSON", "in its place, run",                                  \
		"kubectl get nodes -o json | kube2graph"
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

	{"*\"kind\":*\"Node[\"L]*", "a list of Kubernetes nodes", READ_IT, "kube2graph"},
	{"kind: Node", KUBECTL},
	{"NAME *STATUS *ROLES *", KUBECTL},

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
	{"Interface * detected * LLDP neighbors*", EOS_TEXT},
	{"*LLDP neighbors:", LLDP},
	{"*Local chassis:", LLDP},
	{"*\"lldpNeighbors\"*", LLDP},
	{"*\"TABLE_nbor*", LLDP},
	{"*lldp-neighbors-information*", LLDP},
	{"*\"RawChassisID\"*", LLDP},
	{"*Chassis ID TLV", LLDP},
	{"<lldp label=*", LLDP},
	{"Port *Neighbor Device ID*", EOS_TEXT},
	{"Device ID *Local Intf*", CISCO_TEXT},
	{"Chassis id: *", CISCO_TEXT},
	{"<nf:rpc-reply*lldp*", "NX-OS's list of LLDP neighbours as XML", "save the output of",
	 "'show lldp neighbors detail | json' for lldp2graph"},
	{"Local Interface *Parent Interface*", JUNOS_TEXT},
	{"LLDP Neighbor Information:", JUNOS_TEXT},
	{"LocalPort *RemoteDevice*", LLDPD_TABLE("SONiC's")},
	{"LocalPort *RemoteHost*", LLDPD_TABLE("Cumulus's")},
	{"Interface *Remote Host*Remote Port*", LLDPD_TABLE("Cumulus's")},
	{"LINK *CHASSIS?ID*", "networkctl's table of LLDP neighbours",
	 "with systemd 256 or later, run", "clush -a networkctl lldp --json=short | lldp2graph"},
	{"Loc PortID *Rem Host Name*", OTHER_SWITCH("Dell's")},
	{"Local Interface *Device ID *Port ID*", OTHER_SWITCH("Onyx's")},
	{"LLDP Neighbor Information*", OTHER_SWITCH("Aruba's")},
	{"LLDP Remote Device*", OTHER_SWITCH("ProCurve's or ICOS's")},
	{"LLDP neighbor-information of port*", OTHER_SWITCH("Comware's")},
	{"*Local Interface Chassis ID*", OTHER_SWITCH("Comware's")},
	{"*[0-9] has [0-9]* neighbor*", OTHER_SWITCH("Huawei's")},
	{"Local Intf *Neighbor Dev*", OTHER_SWITCH("Huawei's")},
	{"LLDP Detailed Neighbor Information*", OTHER_SWITCH("Allied Telesis's")},
	{"Neighbor*: *, TTL * seconds", OTHER_SWITCH("Brocade's or Ruckus's")},
	{"Remote LLDP *Agents on Local *", OTHER_SWITCH("Alcatel's")},
	{"Port *Device ID *Port ID *System Name*", OTHER_SWITCH("Cisco's or Dell's")},
	{"| *LLDP Neighbors *|", OTHER_SWITCH("Ciena's")},
	{"[0-9]* port.txt: *", OTHER_SWITCH("Fortinet's")},
	{"Local information:", OTHER_SWITCH("Palo Alto's")},
	{"*\"TABLE_cdp_neighbor*", "NX-OS's list of CDP neighbours", "save the output of",
	 "'show lldp neighbors detail | json' for lldp2graph"},

	{"PK\x03\x04*", "a workbook or a zip file", "save its sheet of cables as CSV for",
	 "cables2graph FILE"},
	{"*\"a_terminations\"*", "cables from NetBox's API", "export the list of cables as CSV for",
	 "cables2graph FILE"},
	{"P[0-9]* -*> *", "a topology file of ibdm", OTHER_PLAN},
	{"- endpoints: *", "a containerlab topology", OTHER_PLAN},
	{"*\":\"*\" -- \"*\":\"*", "PTM's topology.dot", READ_IT, "cables2graph"},
	{"*StartDevice*StartPort*", CABLES},
	{"*Termination A*Termination B*", CABLES},
	{"*side_a_device*side_b_device*", CABLES},
	{"*A-Node*Z-Node*", CABLES},
	{"|*[Pp]ort*|*|*[Pp]ort*|*", CABLES},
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
