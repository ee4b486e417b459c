/* The checks, and the words for their severities and causes. */
#include "lint/checks.h"

const struct lint_check lint_checks[] = {
	{"bad-lid", LINT_ERROR, CAUSE_MANAGER, check_lids,
	 "A port has no LID, or the LID of another.",
	 "Check that exactly one subnet manager is the master, and read its log."},
	{"duplicate-name", LINT_ERROR, CAUSE_NAMING, check_duplicate_names,
	 "Several machines have one name.",
	 "Set each adapter's description after its host has got its name."},
	{"inactive-link", LINT_ERROR, CAUSE_MANAGER, check_inactive_links,
	 "A link is up, but not active.",
	 "Check that the subnet manager is running. If it is, reseat the cable."},
	{"port-errors", LINT_WARNING, CAUSE_FAILING, check_port_errors,
	 "A link has errors, or keeps going down.",
	 "Clean and reseat both ends. If the counters still grow, replace the cable."},
	{"plan-wrong", LINT_WARNING, CAUSE_MISPLACED, check_plan_wrong,
	 "A cable is not where the plan has it.", "Move the cable, or correct the plan."},
	{"plan-missing", LINT_WARNING, CAUSE_MISSING, check_plan_missing,
	 "A planned cable or device is absent.",
	 "Check that the device is on, and then connect or replace the cable."},
	{"plan-extra", LINT_WARNING, CAUSE_MISPLACED, check_plan_extra,
	 "A cable is not in the plan.", "Remove the cable, or add it to the plan."},
	{"missing-leaf", LINT_WARNING, CAUSE_MISSING, check_missing_leaves,
	 "A group of hosts lacks the leaf of one rail.",
	 "Follow the hosts' cables to the leaf, and check its power and its uplinks.",
	 INFERS_HOST_CABLES},
	{"missing-spine", LINT_WARNING, CAUSE_MISSING, check_missing_spines, "A pod lacks a spine.",
	 "Follow the cables in the dark ports to the spine, and check its power.",
	 INFERS_SWITCH_CABLES},
	{"miscabled-rail", LINT_WARNING, CAUSE_MISPLACED, check_miscabled_rails,
	 "An adapter is on the wrong leaf.", "Move the cable to the leaf of its rail.",
	 INFERS_HOST_CABLES},
	{"missing-rail", LINT_WARNING, CAUSE_MISSING, check_missing_rails, "A host lacks a cable.",
	 "Check that the host sees the adapter, and then reseat or replace the cable.",
	 INFERS_HOST_CABLES},
	{"stray-cable", LINT_WARNING, CAUSE_MISPLACED, check_stray_cables,
	 "A cable joins the wrong switches.",
	 "Remove the cable. If one of its switches lacks an uplink, use it for that.",
	 INFERS_SWITCH_CABLES},
	{"slow-link", LINT_WARNING, CAUSE_FAILING, check_slow_links,
	 "A link runs slower than it should.",
	 "Reseat both ends. If the link stays slow, replace the cable."},
	{"missing-uplink", LINT_WARNING, CAUSE_MISSING, check_missing_uplinks,
	 "A switch lacks an uplink.",
	 "Reseat or replace the cable. If several switches lack one, check the switch above them.",
	 INFERS_SWITCH_CABLES},
	{"nameless-adapter", LINT_WARNING, CAUSE_NAMING, check_nameless_adapters,
	 "An adapter names no host.", "Run rdma-ndd on its host, or name it with --node-name-map."},
	{"host-on-spine", LINT_NOTE, CAUSE_MISPLACED, check_hosts_on_spines,
	 "A host is on an upper switch.",
	 "This is usual for a service host. Move a compute host to a leaf.", INFERS_HOST_CABLES},
	{"empty-leaf", LINT_NOTE, CAUSE_MISSING, check_empty_leaves, "A leaf has no hosts.",
	 "If it should have hosts, check that they are on.", INFERS_HOST_CABLES},
	{0},
};

const char *lint_severity_name(enum lint_severity severity)
{
	static const char *const names[] = {"error", "warning", "note"};

	return names[severity];
}

static const struct {
	const char *name, *title;
} causes[] = {
	[CAUSE_MANAGER] = {"manager", "The subnet manager has not set up every port."},
	[CAUSE_FAILING] = {"failing", "Cables or ports are failing."},
	[CAUSE_MISPLACED] = {"misplaced", "Cables are in the wrong place."},
	[CAUSE_MISSING] = {"missing", "Cables or devices are missing."},
	[CAUSE_NAMING] = {"naming", "Hosts are not named properly."},
};

const char *lint_cause_name(enum lint_cause cause)
{
	return causes[cause].name;
}

const char *lint_cause_title(enum lint_cause cause)
{
	return causes[cause].title;
}
