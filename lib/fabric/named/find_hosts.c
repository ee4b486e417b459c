/*
 * wiring_find_hosts(). A fat tree with rails looks the same upside down, so its shape alone cannot
 * tell hosts from core switches. How the ports are labelled can; what devices are called never
 * does.
 */
#include "base/hostlist.h"
#include "base/parse.h"
#include "fabric/named/port_names.h"
#include "fabric/named/spelling.h"
#include "fabric/named/wiring.h"

enum { ON_HOST = 1, ON_SWITCH = 2 };

struct finder {
	struct wiring *wiring;
	struct arena scratch;
	struct lists ends;
	int *style_of; /* by end: its label without the numbers, as an id */
	int style_count;
	enum kind *label_kind; /* by end */
};

static void study_labels(struct finder *finder)
{
	int count = 2 * finder->wiring->cable_count;
	struct names styles = {.arena = &finder->scratch}, labels = {.arena = &finder->scratch};
	struct text style = {.arena = &finder->scratch};
	int *first_end = ints_filled(&finder->scratch, count, NONE); /* by label */

	finder->style_of = ints_filled(&finder->scratch, count, 0);
	finder->label_kind = arena_alloc(&finder->scratch, count, sizeof(enum kind));
	for (int end = 0; end < count; end++) {
		const char *label = wiring_plug(finder->wiring, end).label;
		int id = names_add(&labels, label);

		if (first_end[id] != NONE) {
			finder->style_of[end] = finder->style_of[first_end[id]];
			finder->label_kind[end] = finder->label_kind[first_end[id]];
			continue;
		}
		first_end[id] = end;
		finder->label_kind[end] = kind_from_label(label);
		for (style.length = 0; *label; label++)
			if (!is_digit(*label))
				text_add_char(&style, to_lower(*label));
		finder->style_of[end] = names_add(&styles, text_string(&style));
	}
	finder->style_count = styles.count;
}

static bool is_open(const struct finder *finder, int device)
{
	return finder->wiring->devices[device].kind == KIND_ABSENT &&
	       lists_get(&finder->ends, device).count > 0;
}

/* A switch has an eth0 too, so one such port among others makes no host. */
static enum kind kind_by_labels(const struct finder *finder, int device)
{
	struct ints ends = lists_get(&finder->ends, device);
	int like_a_host = 0;

	for (int i = 0; i < ends.count; i++) {
		if (finder->label_kind[ends.at[i]] == KIND_SWITCH)
			return KIND_SWITCH;
		like_a_host += finder->label_kind[ends.at[i]] == KIND_HOST;
	}
	return 2 * like_a_host > ends.count ? KIND_HOST : KIND_ABSENT;
}

static enum kind kind_by_seeming(const struct finder *finder, int device)
{
	return finder->wiring->devices[device].seems_host ? KIND_HOST : KIND_ABSENT;
}

/* The one other device that all cables of this one lead to, or NONE. */
static int only_neighbour(const struct finder *finder, int device)
{
	struct ints ends = lists_get(&finder->ends, device);
	int first = wiring_plug(finder->wiring, ends.at[0] ^ 1).device;

	for (int i = 1; i < ends.count; i++)
		if (wiring_plug(finder->wiring, ends.at[i] ^ 1).device != first)
			return NONE;
	return first == device ? NONE : first;
}

/* No traffic can pass through a device that has one neighbour, which has others or is a switch. */
static enum kind kind_by_dead_end(const struct finder *finder, int device)
{
	int neighbour = only_neighbour(finder, device);
	bool is_dead_end =
		neighbour != NONE && (finder->wiring->devices[neighbour].kind == KIND_SWITCH ||
				      lists_get(&finder->ends, neighbour).count >
					      lists_get(&finder->ends, device).count);

	return is_dead_end ? KIND_HOST : KIND_ABSENT;
}

static enum kind kind_by_neighbours(const struct finder *finder, int device)
{
	struct ints ends = lists_get(&finder->ends, device);

	for (int i = 0; i < ends.count; i++)
		if (wiring_kind_at(finder->wiring, ends.at[i] ^ 1) == KIND_HOST)
			return KIND_SWITCH;
	return KIND_ABSENT;
}

/* Decides at once for all open devices, so that their order does not matter. */
static void decide(struct finder *finder, enum kind (*rule)(const struct finder *, int))
{
	struct wiring *wiring = finder->wiring;
	enum kind *kinds = arena_alloc(&finder->scratch, wiring->device_count, sizeof *kinds);

	for (int device = 0; device < wiring->device_count; device++)
		kinds[device] = is_open(finder, device) ? rule(finder, device)
							: wiring->devices[device].kind;
	for (int device = 0; device < wiring->device_count; device++)
		wiring->devices[device].kind = kinds[device];
}

/* By device: ON_HOST, ON_SWITCH or both, for where else its ports' styles of label are found. */
static int *compare_styles(struct finder *finder)
{
	const struct wiring *wiring = finder->wiring;
	int *by_style = ints_filled(&finder->scratch, finder->style_count, 0);
	int *by_device = ints_filled(&finder->scratch, wiring->device_count, 0);

	for (int end = 0; end < 2 * wiring->cable_count; end++) {
		enum kind kind = wiring_kind_at(wiring, end);

		if (kind != KIND_ABSENT && !is_management_port(wiring_plug(wiring, end).label))
			by_style[finder->style_of[end]] |= kind == KIND_HOST ? ON_HOST : ON_SWITCH;
	}
	for (int end = 0; end < 2 * wiring->cable_count; end++)
		by_device[wiring_plug(wiring, end).device] |= by_style[finder->style_of[end]];
	return by_device;
}

static int count_kind(const struct finder *finder, enum kind kind)
{
	int count = 0;

	for (int device = 0; device < finder->wiring->device_count; device++)
		count += finder->wiring->devices[device].kind == kind &&
			 lists_get(&finder->ends, device).count > 0;
	return count;
}

static bool has_only_switches(const struct finder *finder, int device)
{
	struct ints ends = lists_get(&finder->ends, device);

	for (int i = 0; i < ends.count; i++)
		if (wiring_kind_at(finder->wiring, ends.at[i] ^ 1) != KIND_SWITCH)
			return false;
	return true;
}

/*
 * What remains is an upper switch, or a host with several rails. It is what the devices are whose
 * ports are labelled like its own. Failing that, a fabric has more hosts than upper switches.
 */
static void decide_by_style(struct finder *finder)
{
	struct wiring *wiring = finder->wiring;
	const int *styles = compare_styles(finder);
	int open = count_kind(finder, KIND_ABSENT), hosts = count_kind(finder, KIND_HOST);

	for (int device = 0; device < wiring->device_count; device++) {
		enum kind *kind = &wiring->devices[device].kind;

		if (!is_open(finder, device))
			continue;
		if (styles[device] == ON_HOST ||
		    (!styles[device] && !hosts && has_only_switches(finder, device)))
			*kind = KIND_HOST;
		else if (styles[device] == ON_SWITCH ? hosts > 0 : hosts >= open)
			*kind = KIND_SWITCH;
	}
}

static bool check_none_open(struct finder *finder)
{
	const struct wiring *wiring = finder->wiring;
	struct strings open = {0};

	for (int device = 0; device < wiring->device_count; device++)
		if (is_open(finder, device))
			strings_add(&finder->scratch, &open, wiring->names.shown[device]);
	strings_sort_unique(&open);
	return open.count == 0 ||
	       report_error(
		       wiring->report,
		       "neither the cabling nor the ports' names show which of these are hosts: "
		       "%s; name the hosts with --hosts",
		       hostlist_brief(&finder->scratch, open));
}

/* Taken for a switch, a server that the list lacks would join the leaves of its rails. */
static void leave_out_other_hosts(struct finder *finder)
{
	struct wiring *wiring = finder->wiring;
	const int *styles = compare_styles(finder);
	struct strings others = {0};

	for (int device = 0; device < wiring->device_count; device++) {
		struct ints ends = lists_get(&finder->ends, device);

		if (!is_open(finder, device))
			continue;
		wiring->devices[device].kind = KIND_SWITCH;
		if (styles[device] & ON_SWITCH || kind_by_labels(finder, device) != KIND_HOST)
			continue;
		strings_add(&finder->scratch, &others, wiring->names.shown[device]);
		for (int i = 0; i < ends.count; i++)
			wiring->cables[ends.at[i] / 2].left_out = true;
	}
	strings_sort_unique(&others);
	if (others.count > 0)
		report_note(wiring->report, "left out, as hosts that --hosts does not name: %s",
			    hostlist_brief(&finder->scratch, others));
}

static void follow_list(struct finder *finder, struct strings hosts)
{
	struct wiring *wiring = finder->wiring;

	for (int device = 0; device < wiring->device_count; device++)
		wiring->devices[device].kind = KIND_ABSENT;
	for (int i = 0; i < hosts.count; i++) {
		int device = device_names_find(&wiring->names, hosts.at[i]);

		if (device != NONE) {
			wiring->devices[device] = (struct device){KIND_HOST};
			wiring->names.shown[device] = hosts.at[i];
		}
	}
	if (hosts.count > 0 && count_kind(finder, KIND_HOST) == 0)
		report_warn(wiring->report, "lists of hosts of which none has a cable", NULL,
			    "--hosts %s", hostlist_brief(&finder->scratch, hosts));
	decide(finder, kind_by_neighbours);
	leave_out_other_hosts(finder);
}

bool wiring_find_hosts(struct wiring *wiring, const struct strings *hosts)
{
	static enum kind (*const rules[])(const struct finder *, int) = {
		kind_by_labels, kind_by_seeming, kind_by_dead_end};
	struct finder finder = {.wiring = wiring};

	finder.ends = wiring_ends(&finder.scratch, wiring);
	study_labels(&finder);
	if (hosts)
		follow_list(&finder, *hosts);
	for (int i = 0; i < COUNT_OF(rules); i++) {
		decide(&finder, rules[i]);
		decide(&finder, kind_by_neighbours);
	}
	decide_by_style(&finder);

	bool ok = check_none_open(&finder);

	arena_free(&finder.scratch);
	return ok;
}
