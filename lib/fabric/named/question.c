/* networks_ask() */
#include "base/hostlist.h"
#include "base/parse.h"
#include "fabric/named/networks.h"

/* A network and its twins, for a message. */
struct candidate {
	struct strings ports;
	struct ints switches;
	struct text option;
};

/* The name may be anybody's text, so what a shell could take for more than that becomes a "?". */
static void add_glob(struct text *text, const char *name)
{
	const char *quote = is_host_name(name) ? "" : "'";

	text_add(text, quote);
	for (; *name; name++) {
		if (is_letter(*name) || is_digit(*name) || strchr(" -_./:", *name))
			text_add_char(text, *name);
		else
			text_add_char(text, '?');
	}
	text_add(text, quote);
}

static struct candidate describe(struct networks *networks, int id, int rival)
{
	struct arena *arena = networks->wiring->arena;
	struct candidate candidate = {.option.arena = arena};
	bool by_port = networks->at[id].label.type != PORT_ADDRESS;
	struct strings globs = {0};

	for (int twin = 0; twin < networks->count; twin++) {
		const struct host_network *network = &networks->at[twin];

		if (sets_find(networks->twins, twin) != sets_find(networks->twins, id))
			continue;
		by_port &= strcmp(network->port, networks->at[rival].port) != 0;
		strings_add(arena, &candidate.ports, network->port);
		for (int i = 0; i < network->switches.count; i++) {
			ints_add(arena, &candidate.switches, network->switches.at[i]);
			strings_add(arena, &globs,
				    networks->wiring->names.shown[network->switches.at[i]]);
		}
	}
	strings_sort_unique(&candidate.ports);
	strings_sort_unique(&globs);
	globs = by_port ? candidate.ports : globs;
	for (int i = 0; i < globs.count; i++) {
		text_add(&candidate.option, i > 0 ? " --management " : "--management ");
		add_glob(&candidate.option, globs.at[i]);
	}
	return candidate;
}

static const char *candidate_words(const struct networks *networks, int id, struct candidate *it)
{
	struct arena *arena = networks->wiring->arena;
	int rate = networks->at[id].rate;
	const char *speed = rate == NO_RATE ? "rate unknown" : "at a rate that LLDP cannot name";

	if (is_known_rate(rate))
		speed = arena_printf(arena, "%g Gb/s", rate / 1000.0);

	return arena_printf(arena, "%s (on the hosts' %s, %s)",
			    wiring_brief(networks->wiring, it->switches),
			    hostlist_brief(arena, it->ports), speed);
}

bool networks_ask(struct networks *networks, const int sides[2])
{
	struct candidate a = describe(networks, sides[0], sides[1]);
	struct candidate b = describe(networks, sides[1], sides[0]);

	return report_error(
		networks->wiring->report,
		"cannot tell which network carries the jobs, and the trees would differ: %s or %s; "
		"if one carries none, name it with --management: give \"%s\" to keep the first, "
		"\"%s\" to keep the second, or \"--management none\" to keep both",
		candidate_words(networks, sides[0], &a), candidate_words(networks, sides[1], &b),
		text_string(&b.option), text_string(&a.option));
}
