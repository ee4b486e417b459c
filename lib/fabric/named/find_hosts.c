/*
 * find_hosts(). A fat tree with rails looks the same upside down, so its shape alone cannot tell
 * hosts from core switches. The surest devices are settled first, and are then evidence for others.
 */
#include <stdlib.h>

#include "base/hostlist.h"
#include "fabric/named/evidence.h"

enum { ON_HOST = 1, ON_SWITCH = 2 };

/* Real inputs need about five. The bound keeps a long chain of styles from taking long. */
enum { MOST_ROUNDS = 24 };

/* A host may be cabled straight to a storage shelf or two, but hardly to this many. */
enum { MANY_ENDS = 4 };

struct host_search {
	const struct evidence *evidence;
	struct wiring *wiring;
	struct lists ends;
	int *hangs_from; /* by device: its only neighbour, if that has other cables; else NONE */
	int *hanging;	 /* by device: how many hang from it that have a host's ports */

	/* What is settled so far. */
	int *style_is_on; /* by style: ON_HOST, ON_SWITCH or both */
	int hosts, open;
};

/* What the signs look at. */
struct suspect {
	const struct host_search *search;
	const struct device *device;
	int id, cables;
	int switch_ports, ethernet_ports, host_ports; /* by their names */
	bool has_name_of_hosts_only;
	int next_to_hosts, next_to_switches; /* cables */
	int like_leaves; /* cables to a device with many ends, on ports of one style */
	int styles_are_on;
};

static struct suspect examine(const struct host_search *search, int device)
{
	struct ints ends = lists_get(&search->ends, device);
	struct suspect suspect = {search, &search->wiring->devices[device], device};

	for (int i = 0; i < ends.count; i++) {
		struct label_facts label = label_at(search->evidence, ends.at[i]);
		enum kind far = wiring_kind_at(search->wiring, ends.at[i] ^ 1);

		suspect.cables += label.type != PORT_MANAGEMENT || ends.count == 1;
		suspect.switch_ports += label.type == PORT_SWITCH;
		suspect.ethernet_ports += label.type == PORT_ETHERNET;
		suspect.host_ports += is_host_port_type(label.type);
		suspect.has_name_of_hosts_only |= label.is_only_on_hosts;
		suspect.next_to_hosts += far == KIND_HOST;
		suspect.next_to_switches += far == KIND_SWITCH && label.type != PORT_MANAGEMENT;
		suspect.like_leaves +=
			label.style == label_at(search->evidence, ends.at[i] ^ 1).style &&
			search->hanging[wiring_device_at(search->wiring, ends.at[i] ^ 1)] >=
				MANY_ENDS;
		suspect.styles_are_on |= search->style_is_on[label.style];
	}
	return suspect;
}

/* A switch has an eth0 too, so one such port among others makes no host. */
static bool has_host_ports(const void *subject)
{
	const struct suspect *it = subject;

	return 2 * it->host_ports + it->has_name_of_hosts_only > it->cables;
}

/* Linux never calls a port Ethernet1, but whoever writes a plan may. */
static bool has_switch_ports(const void *subject)
{
	const struct suspect *it = subject;

	return it->switch_ports > 0 ||
	       (it->ethernet_ports > 0 && it->search->wiring->is_heard && !it->device->is_station);
}

static bool has_ethernet_ports(const void *subject)
{
	return ((const struct suspect *)subject)->ethernet_ports > 0;
}

static bool is_next_to_host(const void *subject)
{
	return ((const struct suspect *)subject)->next_to_hosts > 0;
}

static bool serves_many_ends(const void *subject)
{
	const struct suspect *it = subject;

	return it->search->hanging[it->id] >= MANY_ENDS;
}

/* Where leaves call their ports eth1 and so on, so do the spines. */
static bool is_named_like_leaves(const void *subject)
{
	const struct suspect *it = subject;

	return has_host_ports(it) && it->like_leaves == it->cables &&
	       it->search->hangs_from[it->id] == NONE;
}

/* A host that runs containers says so too, which is why this is outweighed by its ports' names. */
static bool forwards(const void *subject)
{
	return ((const struct suspect *)subject)->device->forwards;
}

static bool is_station(const void *subject)
{
	return ((const struct suspect *)subject)->device->is_station;
}

/* A switch that did not answer may have any number of cables that nobody told of. */
static bool is_dead_end(const void *subject)
{
	const struct suspect *it = subject;

	return it->search->hangs_from[it->id] != NONE && it->next_to_hosts == 0 &&
	       (it->device->answered || !it->device->forwards);
}

static bool sends_addresses(const void *subject)
{
	const struct suspect *it = subject;

	return it->device->sends_addresses && !it->device->forwards;
}

/* Output is gathered from hosts sooner than from switches. */
static bool answered_alone(const void *subject)
{
	const struct suspect *it = subject;

	return it->device->answered && it->search->wiring->is_one_sided && it->search->hosts == 0;
}

static bool is_styled_as_host(const void *subject)
{
	const struct suspect *it = subject;

	return it->styles_are_on == ON_HOST ||
	       (!it->styles_are_on && it->search->hosts == 0 && it->next_to_switches == it->cables);
}

/* A plan has all of a device's cables, so no likeness makes a switch of a dead end there. */
static bool may_be_upper_switch(const struct suspect *it)
{
	return it->search->hosts > 0 && (it->search->wiring->is_heard || !is_dead_end(it));
}

static bool is_styled_as_switch(const void *subject)
{
	const struct suspect *it = subject;

	return it->styles_are_on == ON_SWITCH && may_be_upper_switch(it);
}

/* A fabric has more hosts than upper switches. */
static bool is_one_of_few(const void *subject)
{
	const struct suspect *it = subject;

	return it->styles_are_on != ON_HOST && it->search->hosts >= it->search->open &&
	       may_be_upper_switch(it) && (!is_dead_end(it) || it->styles_are_on == ON_SWITCH);
}

static const struct sign signs_of_a_host[] = {
	{has_switch_ports, -CERTAIN},
	{has_host_ports, VERY_STRONG, ""}, /* which nobody needs to be told */
	{is_next_to_host, -VERY_STRONG},
	{serves_many_ends, -VERY_STRONG},
	{is_named_like_leaves, -VERY_STRONG},
	{has_ethernet_ports, -STRONG},
	{is_dead_end, CLEAR, "each has only one neighbour"},
	{is_station, CLEAR, "they say that they are stations"},
	{sends_addresses, CLEAR, "they send addresses for their ports, as Linux does"},
	{answered_alone, CLEAR, "they answered and their neighbours did not"},
	{is_styled_as_host, CLEAR, "their ports are named unlike the switches' ports"},
	{forwards, -CLEAR},
	{is_styled_as_switch, -CLEAR},
	{is_one_of_few, -CLEAR},
	{0},
};

static bool is_open(const struct host_search *search, int device)
{
	return search->wiring->devices[device].kind == KIND_ABSENT &&
	       lists_get(&search->ends, device).count > 0;
}

/* The one other device that all cables of this one lead to, or NONE. */
static int only_neighbour(const struct host_search *search, int device)
{
	struct ints ends = lists_get(&search->ends, device);
	int first = ends.count > 0 ? wiring_device_at(search->wiring, ends.at[0] ^ 1) : NONE;

	for (int i = 1; i < ends.count; i++)
		if (wiring_device_at(search->wiring, ends.at[i] ^ 1) != first)
			return NONE;
	return first == device ? NONE : first;
}

static void find_dead_ends(struct host_search *search)
{
	int count = search->wiring->device_count;

	search->hangs_from = ints_filled(search->evidence->arena, count, NONE);
	search->hanging = ints_filled(search->evidence->arena, count, 0);
	for (int device = 0; device < count; device++) {
		int neighbour = only_neighbour(search, device);

		if (neighbour == NONE)
			continue;

		struct suspect suspect = examine(search, device);

		if (suspect.next_to_switches > 0 || lists_get(&search->ends, neighbour).count >
							    lists_get(&search->ends, device).count)
			search->hangs_from[device] = neighbour;
		search->hanging[neighbour] += has_host_ports(&suspect);
	}
}

static void take_stock(struct host_search *search)
{
	search->hosts = search->open = 0;
	for (int device = 0; device < search->wiring->device_count; device++) {
		struct ints ends = lists_get(&search->ends, device);
		enum kind kind = search->wiring->devices[device].kind;

		search->open += is_open(search, device);
		search->hosts += kind == KIND_HOST && ends.count > 0;
		for (int i = 0; kind != KIND_ABSENT && i < ends.count; i++) {
			struct label_facts label = label_at(search->evidence, ends.at[i]);

			if (!label.is_management)
				search->style_is_on[label.style] |=
					kind == KIND_HOST ? ON_HOST : ON_SWITCH;
		}
	}
}

/* Settles the open devices with the clearest sums, all at once so that their order does not matter.
 */
static bool settle_surest(struct host_search *search, struct weighing *weighings)
{
	int surest = 0;

	take_stock(search);
	for (int device = 0; device < search->wiring->device_count; device++) {
		if (!is_open(search, device))
			continue;

		struct suspect suspect = examine(search, device);

		weighings[device] = weigh(signs_of_a_host, &suspect);
		surest = max_int(surest, abs(weighings[device].sum));
	}
	for (int device = 0; surest >= CLEAR && device < search->wiring->device_count; device++)
		if (is_open(search, device) &&
		    abs(weighings[device].sum) >= min_int(surest, STRONG))
			search->wiring->devices[device].kind =
				weighings[device].sum > 0 ? KIND_HOST : KIND_SWITCH;
	return surest >= CLEAR;
}

/* A plan has hosts, unless all its devices are plainly switches. */
static void doubt_plan_without_hosts(struct host_search *search, const struct weighing *weighings)
{
	for (int device = 0; device < search->wiring->device_count; device++) {
		struct suspect suspect = examine(search, device);

		if (weighings[device].sum < 0 && !has_switch_ports(&suspect))
			search->wiring->devices[device].kind = KIND_ABSENT;
	}
}

/* Those that are settled, and of the doubtful ones the largest set that has equally many cables. */
static const char *likely_hosts(const struct evidence *evidence, const struct lists *ends,
				struct ints doubtful)
{
	const struct wiring *wiring = evidence->wiring;
	int *alike = ints_filled(evidence->arena, 2 * wiring->cable_count + 1, 0), best = 0;
	struct strings names = {0};

	for (int i = 0; i < doubtful.count; i++) {
		int cables = lists_get(ends, doubtful.at[i]).count;

		if (++alike[cables] > alike[best] ||
		    (alike[cables] == alike[best] && cables < best))
			best = cables;
	}
	for (int id = 0; id < wiring->device_count; id++) {
		const struct device *device = &wiring->devices[id];
		int cables = lists_get(ends, id).count;

		if (cables > 0 && is_host_name(wiring->names.shown[id]) &&
		    (device->is_doubtful ? cables == best : device->kind == KIND_HOST))
			strings_add(wiring->arena, &names, wiring->names.shown[id]);
	}
	strings_sort_unique(&names);
	return hostlist_brief(wiring->arena, names);
}

bool check_hosts(const struct evidence *evidence)
{
	const struct wiring *wiring = evidence->wiring;
	struct ints doubtful = {0}, cabled = {0};

	for (int device = 0; device < wiring->device_count; device++)
		if (wiring->devices[device].is_doubtful)
			ints_add(evidence->arena, &doubtful, device);
	if (doubtful.count == 0)
		return true;

	struct lists ends = wiring_ends(evidence->arena, wiring);

	for (int i = 0; i < doubtful.count; i++)
		if (lists_get(&ends, doubtful.at[i]).count > 0)
			ints_add(evidence->arena, &cabled, doubtful.at[i]);
	return cabled.count == 0 ||
	       report_error(
		       wiring->report,
		       "neither the cabling nor the ports' names show which of these are hosts: "
		       "%s; name the hosts with --hosts, for example --hosts '%s'",
		       wiring_brief(wiring, cabled), likely_hosts(evidence, &ends, cabled));
}

/* What hangs from one switch may go with the management network, so that question can wait. */
static bool mark_doubtful(struct host_search *search)
{
	struct device *devices = search->wiring->devices;
	bool can_wait = true;

	for (int device = 0; device < search->wiring->device_count; device++) {
		int neighbour = search->hangs_from[device];

		if (!is_open(search, device))
			continue;
		devices[device].is_doubtful = true;
		if (neighbour != NONE && devices[neighbour].kind == KIND_SWITCH)
			devices[device].kind = KIND_HOST;
		else
			can_wait = false;
	}
	return can_wait;
}

static void say_why(const struct host_search *search, const struct weighing *weighings)
{
	for (const struct sign *sign = signs_of_a_host; sign->holds; sign++) {
		struct ints hosts = {0};

		if (!sign->says || !*sign->says)
			continue;
		for (int device = 0; device < search->wiring->device_count; device++)
			if (search->wiring->devices[device].kind == KIND_HOST &&
			    weighings[device].why == sign->says)
				ints_add(search->evidence->arena, &hosts, device);
		if (hosts.count > 0)
			report_note(search->wiring->report, "took %s for hosts, because %s",
				    wiring_brief(search->wiring, hosts), sign->says);
	}
}

/* Returns by device whether the list has it. */
static bool *follow_list(struct host_search *search, struct strings hosts)
{
	struct wiring *wiring = search->wiring;
	struct arena *arena = search->evidence->arena;
	const int *devices = match_hosts(arena, hosts, &wiring->names.keys);
	bool *listed = arena_alloc(arena, wiring->device_count, sizeof *listed), any = false;

	for (int i = 0; i < hosts.count; i++) {
		if (devices[i] == NONE)
			continue;
		listed[devices[i]] = true;
		wiring->devices[devices[i]].kind = KIND_HOST;
		wiring->devices[devices[i]].nameless = false;
		wiring->names.shown[devices[i]] = hosts.at[i];
		any |= lists_get(&search->ends, devices[i]).count > 0;
	}
	if (hosts.count > 0 && !any)
		report_warn(wiring->report, "lists of hosts of which none has a cable", NULL,
			    "--hosts %s", hostlist_brief(arena, hosts));
	return listed;
}

/* Taken for a switch, a server that the list lacks would join the leaves of its rails. */
static void leave_out_other_hosts(struct host_search *search, const bool *listed)
{
	struct wiring *wiring = search->wiring;
	struct ints others = {0};

	for (int device = 0; device < wiring->device_count; device++) {
		struct ints ends = lists_get(&search->ends, device);

		if (is_open(search, device))
			wiring->devices[device].kind = KIND_SWITCH;
		if (listed[device] || wiring->devices[device].kind != KIND_HOST || ends.count == 0)
			continue;
		ints_add(search->evidence->arena, &others, device);
		for (int i = 0; i < ends.count; i++)
			wiring->cables[ends.at[i] / 2].left_out = true;
	}
	if (others.count > 0)
		report_note(wiring->report, "left out, as hosts that --hosts does not name: %s",
			    wiring_brief(wiring, others));
}

bool find_hosts(const struct evidence *evidence, const struct strings *hosts)
{
	struct wiring *wiring = evidence->wiring;
	struct host_search search = {evidence, wiring, wiring_ends(evidence->arena, wiring)};
	struct weighing *weighings =
		arena_alloc(evidence->arena, wiring->device_count, sizeof *weighings);
	const bool *listed = hosts ? follow_list(&search, *hosts) : NULL;

	search.style_is_on = ints_filled(evidence->arena, evidence->style_count, 0);
	find_dead_ends(&search);
	for (int round = 0; round < MOST_ROUNDS && settle_surest(&search, weighings); round++)
		continue;
	if (listed) {
		leave_out_other_hosts(&search, listed);
		return true;
	}
	if (!wiring->is_heard && search.hosts == 0)
		doubt_plan_without_hosts(&search, weighings);
	say_why(&search, weighings);
	return mark_doubtful(&search) || check_hosts(evidence);
}
