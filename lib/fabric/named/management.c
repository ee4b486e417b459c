/* wiring_leave_out_management() */
#include <fnmatch.h>

#include "base/hostlist.h"
#include "fabric/named/port_names.h"
#include "fabric/named/spelling.h"
#include "fabric/named/wiring.h"

/* No job's traffic is meant for a cable of this many Gb/s, where its host has a better one. */
static const double MANAGEMENT_GBPS = 1;

/* 25 against 100 Gb/s. Fabrics that share the work are at most one generation apart. */
enum { TIMES_SLOWER = 4 };

/* Comparing a host's cables takes the square of their number. 8 rails in 8 planes are a quarter. */
enum { COMPARED_CABLES = 256 };

struct network_search {
	struct wiring *wiring;
	struct arena scratch;
	struct lists uplinks; /* by host: the far ends of its cables that are on switches */
	int *networks;	      /* disjoint sets of the switches that ordinary ports join */
	int *host_count;      /* by switch */
	const char **why;     /* by switch: what shows it to be for management, or NULL */
	int *rails;	      /* by uplink: see count_rails() */

	/* The names of hosts' ports, as ids. */
	int *port_of;	  /* by uplink */
	int *switches_of; /* by port: how many it leads to, where 2 stands for more */
	int port_count;
};

static int device_at(const struct network_search *search, int end)
{
	return wiring_plug(search->wiring, end).device;
}

static int network_at(const struct network_search *search, int end)
{
	return sets_find(search->networks, device_at(search, end));
}

static bool is_uplink(const struct wiring *wiring, int end)
{
	return !wiring->cables[end / 2].left_out && wiring_kind_at(wiring, end) == KIND_SWITCH &&
	       wiring_kind_at(wiring, end ^ 1) == KIND_HOST;
}

/* Whether this end is a switch's own management port. */
static bool is_managed_at(const struct wiring *wiring, int end)
{
	return wiring_kind_at(wiring, end) == KIND_SWITCH &&
	       is_management_port(wiring_plug(wiring, end).label);
}

static void survey(struct network_search *search)
{
	const struct wiring *wiring = search->wiring;
	struct arena *arena = &search->scratch;
	int count = 2 * wiring->cable_count, *hosts = ints_filled(arena, count, NONE);
	int *last_host = ints_filled(arena, wiring->device_count, NONE);

	search->networks = ints_sequence(arena, wiring->device_count);
	search->host_count = ints_filled(arena, wiring->device_count, 0);
	search->why = arena_alloc(arena, wiring->device_count, sizeof *search->why);
	for (int end = 0; end < count; end++) {
		if (is_uplink(wiring, end))
			hosts[end] = device_at(search, end ^ 1);
		else if (wiring_kind_at(wiring, end) == KIND_SWITCH &&
			 !wiring->cables[end / 2].left_out && !is_managed_at(wiring, end) &&
			 !is_managed_at(wiring, end ^ 1))
			sets_join(search->networks, device_at(search, end),
				  device_at(search, end ^ 1));
	}
	search->uplinks = lists_group(arena, wiring->device_count, hosts, NULL, count);
	for (int i = 0; i < search->uplinks.start[wiring->device_count]; i++) {
		int end = search->uplinks.values[i], s = device_at(search, end);

		search->host_count[s] += last_host[s] != hosts[end];
		last_host[s] = hosts[end];
	}
}

static void survey_ports(struct network_search *search)
{
	const struct wiring *wiring = search->wiring;
	struct names ports = {.arena = &search->scratch};
	int count = 2 * wiring->cable_count, *last = ints_filled(&search->scratch, count, NONE);

	search->port_of = ints_filled(&search->scratch, count, NONE);
	search->switches_of = ints_filled(&search->scratch, count, 0);
	for (int end = 0; end < count; end++) {
		if (!is_uplink(wiring, end))
			continue;

		int port = search->port_of[end] =
			names_add(&ports, wiring_plug(wiring, end ^ 1).label);

		if (last[port] != device_at(search, end) && search->switches_of[port] < 2)
			search->switches_of[port]++;
		last[port] = device_at(search, end);
	}
	search->port_count = ports.count;
}

/* A test of one uplink against another of the same host. */
typedef bool comparison(const struct network_search *search, int end, int other);

/* By uplink: whether the test holds against some other that does not lead to management. */
static bool *compare_uplinks(struct network_search *search, comparison *test)
{
	bool *holds = arena_alloc(&search->scratch, search->wiring->cable_count, 2 * sizeof *holds);

	for (int host = 0; host < search->uplinks.count; host++) {
		struct ints ends = lists_get(&search->uplinks, host);

		for (int i = 0; i < ends.count && ends.count <= COMPARED_CABLES; i++)
			for (int k = 0; k < ends.count && !holds[ends.at[i]]; k++)
				holds[ends.at[i]] = !search->why[device_at(search, ends.at[k])] &&
						    test(search, ends.at[i], ends.at[k]);
	}
	return holds;
}

/* By group, which `group_of` gives by end: how many more of its uplinks have the mark than not. */
static int *vote(struct network_search *search, const bool *marks, const int *group_of,
		 int group_count)
{
	int *lead = ints_filled(&search->scratch, group_count, 0);

	for (int end = 0; end < 2 * search->wiring->cable_count; end++)
		if (is_uplink(search->wiring, end))
			lead[group_of[end]] += marks[end] ? 1 : -1;
	return lead;
}

/* By network, or else by switch: the outcome of that vote. */
static int *vote_of_switches(struct network_search *search, const bool *marks, bool by_network)
{
	int count = 2 * search->wiring->cable_count,
	    *groups = ints_filled(&search->scratch, count, 0);

	for (int end = 0; end < count; end++)
		groups[end] = by_network ? network_at(search, end) : device_at(search, end);
	return vote(search, marks, groups, search->wiring->device_count);
}

static void mark(struct network_search *search, const int *leads, bool by_network, const char *why)
{
	for (int s = 0; s < search->wiring->device_count; s++)
		if (!search->why[s] && leads[by_network ? sets_find(search->networks, s) : s] > 0)
			search->why[s] = why;
}

static bool is_another_network(const struct network_search *search, int end, int other)
{
	return network_at(search, end) != network_at(search, other);
}

/*
 * A network that other networks' switches are managed through. Not one that is all that most of its
 * hosts have: that is the fabric, with a stray management port plugged into it.
 */
static void mark_by_management_ports(struct network_search *search)
{
	const struct wiring *wiring = search->wiring;
	const int *elsewhere =
		vote_of_switches(search, compare_uplinks(search, is_another_network), true);
	int *manages = ints_filled(&search->scratch, wiring->device_count, 0);

	for (int end = 0; end < 2 * wiring->cable_count; end++) {
		if (!is_managed_at(wiring, end) || wiring_kind_at(wiring, end ^ 1) != KIND_SWITCH ||
		    !is_another_network(search, end, end ^ 1))
			continue;
		manages[network_at(search, end ^ 1)] += elsewhere[network_at(search, end ^ 1)] >= 0;
		manages[network_at(search, end)]--;
	}
	mark(search, manages, true, "switches' management ports are cabled to it");
}

static double gbps_at(const struct network_search *search, int end)
{
	return tags_real(search->wiring->cables[end / 2].tags, "gbps");
}

/* LLDP has no names for the newest rates, so an unknown one counts as better. */
static bool is_slow(const struct network_search *search, int end, int other)
{
	double own = gbps_at(search, end);

	return own > 0 && own <= MANAGEMENT_GBPS &&
	       (gbps_at(search, other) == 0 || gbps_at(search, other) > MANAGEMENT_GBPS);
}

static bool is_slower(const struct network_search *search, int end, int other)
{
	return is_another_network(search, end, other) && gbps_at(search, end) > 0 &&
	       TIMES_SLOWER * gbps_at(search, end) <= gbps_at(search, other);
}

/* A leaf of the fabric whose cables all run slow is a fault to report, so only networks are slower.
 */
static void mark_by_rates(struct network_search *search)
{
	const char *why = "it is much slower than its hosts' other cables";

	mark(search, vote_of_switches(search, compare_uplinks(search, is_slow), false), false, why);
	mark(search, vote_of_switches(search, compare_uplinks(search, is_slower), true), true, why);
}

/* Rails of one leaf have the same hosts, but for a few dead cables. */
static bool have_like_sizes(const struct network_search *search, int end, int other)
{
	int a = search->host_count[device_at(search, end)],
	    b = search->host_count[device_at(search, other)];

	return 2 * max_int(a, b) < 3 * min_int(a, b);
}

static bool is_unlike(const struct network_search *search, int end, int other)
{
	return is_another_network(search, end, other) && !have_like_sizes(search, end, other);
}

/* How many uplinks of its host, itself included, could be rails of one leaf with this one. */
static int count_rails(const struct network_search *search, int end)
{
	struct ints ends = lists_get(&search->uplinks, device_at(search, end ^ 1));
	int count = 0;

	for (int i = 0; i < ends.count; i++)
		count += !is_unlike(search, end, ends.at[i]);
	return count;
}

/* Either the other is one of several rails, or this is one switch for hosts of many leaves. */
static bool stands_apart(const struct network_search *search, int end, int other)
{
	if (!is_unlike(search, end, other))
		return false;
	return search->rails[other] > search->rails[end] ||
	       (search->rails[end] == 1 && search->switches_of[search->port_of[end]] == 1 &&
		search->switches_of[search->port_of[other]] > 1);
}

/* By uplink: whether the test holds for most of those whose hosts' ports have that name. */
static bool *compare_ports(struct network_search *search, comparison *test)
{
	bool *marks = compare_uplinks(search, test);
	const int *leads = vote(search, marks, search->port_of, search->port_count);

	for (int end = 0; end < 2 * search->wiring->cable_count; end++)
		marks[end] = search->port_of[end] != NONE && leads[search->port_of[end]] > 0;
	return marks;
}

static void mark_by_hosts(struct network_search *search)
{
	search->rails = ints_filled(&search->scratch, 2 * search->wiring->cable_count, 0);
	for (int host = 0; host < search->uplinks.count; host++) {
		struct ints ends = lists_get(&search->uplinks, host);

		for (int i = 0; i < ends.count && ends.count <= COMPARED_CABLES; i++)
			search->rails[ends.at[i]] = count_rails(search, ends.at[i]);
	}
	mark(search, vote_of_switches(search, compare_ports(search, stands_apart), true), true,
	     "it groups the hosts unlike their other cables");
}

static void warn_of_two_networks(struct network_search *search)
{
	const bool *unlike = compare_ports(search, is_unlike);
	bool *seen = arena_alloc(&search->scratch, search->port_count, sizeof *seen);

	for (int end = 0; end < 2 * search->wiring->cable_count; end++) {
		if (!unlike[end] || search->why[device_at(search, end)] ||
		    seen[search->port_of[end]])
			continue;
		seen[search->port_of[end]] = true;
		report_warn(search->wiring->report,
			    "ports whose networks group the hosts differently",
			    "if one is for management, name it with --management", "%.60s",
			    wiring_plug(search->wiring, end ^ 1).label);
	}
}

static void mark_by_glob(struct network_search *search, const char *glob)
{
	struct wiring *wiring = search->wiring;
	bool *named = arena_alloc(&search->scratch, wiring->cable_count, 2 * sizeof *named);
	bool matched = false;

	for (int s = 0; s < wiring->device_count; s++) {
		if (wiring->devices[s].kind == KIND_SWITCH &&
		    fnmatch(glob, wiring->names.shown[s], 0) == 0) {
			search->why[s] = "--management names it";
			matched = true;
		}
	}
	for (int end = 0; end < 2 * wiring->cable_count; end++) {
		named[end] = is_uplink(wiring, end) &&
			     fnmatch(glob, wiring_plug(wiring, end ^ 1).label, 0) == 0;
		matched |= named[end];
	}
	mark(search, vote_of_switches(search, named, true), true, "--management names it");
	for (int end = 0; end < 2 * wiring->cable_count; end++)
		wiring->cables[end / 2].left_out |= named[end];
	if (!matched)
		report_warn(wiring->report, "patterns that match no switch and no host's port",
			    NULL, "--management %.60s", glob);
}

static void leave_out(struct network_search *search)
{
	struct wiring *wiring = search->wiring;
	struct strings switches = {0}, hosts = {0};
	const char *why = NULL;

	for (int end = 0; end < 2 * wiring->cable_count; end++)
		wiring->cables[end / 2].left_out |=
			search->why[device_at(search, end)] || is_managed_at(wiring, end);

	struct lists kept = wiring_ends(&search->scratch, wiring);

	for (int device = 0; device < wiring->device_count; device++) {
		if (search->why[device]) {
			why = why ? why : search->why[device];
			strings_add(&search->scratch, &switches, wiring->names.shown[device]);
		} else if (lists_get(&search->uplinks, device).count > 0 &&
			   lists_get(&kept, device).count == 0) {
			strings_add(&search->scratch, &hosts, wiring->names.shown[device]);
		}
	}
	strings_sort_unique(&switches);
	strings_sort_unique(&hosts);
	if (why)
		report_note(wiring->report, "left out the management network, since %s: %s", why,
			    hostlist_brief(&search->scratch, switches));
	if (hosts.count > 0)
		report_note(wiring->report, "left out, with no cable but for management: %s",
			    hostlist_brief(&search->scratch, hosts));
}

void wiring_leave_out_management(struct wiring *wiring, struct strings globs)
{
	struct network_search search = {.wiring = wiring};

	if (globs.count == 1 && strcmp(globs.at[0], "none") == 0)
		return;
	survey(&search);
	for (int i = 0; i < globs.count; i++)
		mark_by_glob(&search, globs.at[i]);
	if (globs.count == 0) {
		mark_by_management_ports(&search);
		mark_by_rates(&search);
	}
	if (globs.count == 0 && wiring->hears_all) {
		survey_ports(&search);
		mark_by_hosts(&search);
		warn_of_two_networks(&search);
	}
	leave_out(&search);
	arena_free(&search.scratch);
}
