/* change_code() and change_message() */
#include "base/hostlist.h"
#include "diff/diff.h"
#include "graph/port_words.h"

/* A message in the making. */
struct words {
	struct text text;
	const struct side *sides;
	const struct concerned *of;
	enum age age; /* the side to tell of, where it could be either */
};

static void say(struct words *words, const char *string)
{
	text_add(&words->text, string);
}

/* Several go by their names alone. Switches sort last, so where the first is one, all are. */
static void say_nodes(struct words *words, enum age age, struct ints nodes)
{
	struct arena *arena = words->text.arena;
	const struct entity *all = words->sides[age].graph->nodes.at, *first = &all[nodes.at[0]];
	struct strings labels = {0};

	for (int i = 0; i < nodes.count; i++)
		strings_add(arena, &labels, node_label(arena, &all[nodes.at[i]]));
	strings_sort_unique(&labels);
	if (nodes.count > 1) {
		text_printf(&words->text, "%s (%d %s)", hostlist_brief(arena, labels), nodes.count,
			    first->kind == KIND_SWITCH ? "switches" : "devices");
		return;
	}
	say(words, labels.at[0]);
	if ((first->host != NONE || !node_has_guid(first)) && tags_get(first->tags, "dev"))
		text_printf(&words->text, " %s", tags_get(first->tags, "dev"));
	if (labels.at[0] != first->name && node_has_guid(first))
		text_printf(&words->text, " (%s)", first->name);
}

static void say_switches(struct words *words, enum age age)
{
	say_nodes(words, age, words->of[age].switches);
}

static void say_hosts(struct words *words, enum age age, struct ints hosts)
{
	hostlist_add(&words->text,
		     entities_names(words->text.arena, &words->sides[age].graph->hosts, hosts));
}

enum reach { NEAR, FAR };

/* Where the change's cables are plugged in: the ports of one node, or else the nodes. */
static void say_ends(struct words *words, enum age age, enum reach reach)
{
	struct ints plugs = words->of[age].plugs, nodes = {0}, ports = {0};

	for (int i = 0; i < plugs.count; i++) {
		struct end end = plug_end(&words->sides[age],
					  reach == FAR ? far_plug(plugs.at[i]) : plugs.at[i]);

		ints_add(words->text.arena, &nodes, end.node);
		ints_add(words->text.arena, &ports, end.port);
	}
	ints_sort_unique(&nodes);
	if (nodes.count == 0) {
		say(words, "no cable");
		return;
	}
	say_nodes(words, age, nodes);
	if (nodes.count == 1)
		port_words_add(&words->text, words->sides[age].graph, nodes.at[0], ports);
}

static void say_move(struct words *words)
{
	say(words, " from ");
	say_ends(words, OLD, FAR);
	say(words, " to ");
	say_ends(words, NEW, FAR);
}

static void unmatched_switches(struct words *words)
{
	enum age age = words->age;
	const struct concerned *of = &words->of[age];
	struct ints touched = {0};

	say_switches(words, age);
	text_printf(&words->text, ", with %d cable%s", of->plugs.count, plural(of->plugs.count));
	if (of->hosts.count > 0) {
		text_printf(&words->text, " and host%s ", plural(of->hosts.count));
		say_hosts(words, age, of->hosts);
	}
	for (int i = 0; i < of->plugs.count; i++) {
		int host = plug_node(&words->sides[age], far_plug(of->plugs.at[i]))->host;

		if (host != NONE)
			ints_add(words->text.arena, &touched, host);
	}
	ints_sort_unique(&touched);
	if (touched.count > 0) {
		say(words, "; ");
		say_hosts(words, age, touched);
		say(words, age == OLD ? " lost a cable" : " gained a cable");
	}
}

static void switch_replaced(struct words *words)
{
	say_switches(words, OLD);
	say(words, " by ");
	say_switches(words, NEW);
}

static const struct entity *first_switch(const struct words *words, enum age age)
{
	return &words->sides[age].graph->nodes.at[words->of[age].switches.at[0]];
}

static void switch_renamed(struct words *words)
{
	const struct entity *was = first_switch(words, OLD), *is = first_switch(words, NEW);

	if (strcmp(was->name, is->name) == 0) {
		text_printf(&words->text, "%s from \"%s\" to \"%s\"", was->name,
			    tags_get(was->tags, "desc"), tags_get(is->tags, "desc"));
		return;
	}
	say_switches(words, OLD);
	say(words, " to ");
	say_switches(words, NEW);
}

static void switch_moved(struct words *words)
{
	say_switches(words, OLD);
	say_move(words);
}

static void unmatched_hosts(struct words *words)
{
	enum age age = words->age;

	say_hosts(words, age, words->of[age].hosts);
	if (words->of[age].plugs.count > 0) {
		say(words, age == OLD ? " from " : " on ");
		say_ends(words, age, FAR);
	}
}

static void host_renamed(struct words *words)
{
	say_hosts(words, OLD, words->of[OLD].hosts);
	say(words, " to ");
	say_hosts(words, NEW, words->of[NEW].hosts);
}

static void host_moved(struct words *words)
{
	say_hosts(words, OLD, words->of[OLD].hosts);
	say_move(words);
}

static void say_adapters(struct words *words, const char *verb)
{
	for (int i = 0, last = NONE; i < words->of[OLD].plugs.count; i++) {
		int old = plug_end(&words->sides[OLD], words->of[OLD].plugs.at[i]).node;
		int new = plug_end(&words->sides[NEW], words->of[NEW].plugs.at[i]).node;

		if (old == last)
			continue;
		say(words, i > 0 ? ", " : "");
		say_nodes(words, OLD, (struct ints){&old, 1});
		say(words, verb);
		if (words->sides[NEW].graph->nodes.at[new].host == NONE)
			say(words, "nameless ");
		say_nodes(words, NEW, (struct ints){&new, 1});
		last = old;
	}
	say(words, " on ");
	say_ends(words, NEW, FAR);
}

static void say_rate(struct words *words, enum age age)
{
	const char *tags = words->sides[age].graph->links.at[words->of[age].plugs.at[0] / 2].tags;

	text_printf(&words->text, "%s Gb/s", tags_get(tags, "gbps"));
	if (tags_get(tags, "width") && tags_get(tags, "speed"))
		text_printf(&words->text, " (%sx%s)", tags_get(tags, "width"),
			    tags_get(tags, "speed"));
}

static void adapter_replaced(struct words *words)
{
	say_adapters(words, " by ");
}

static void adapter_renamed(struct words *words)
{
	say_adapters(words, " to ");
}

static void cables(struct words *words)
{
	say_ends(words, words->age, NEAR);
	say(words, " to ");
	say_ends(words, words->age, FAR);
}

static void cable_moved(struct words *words)
{
	int old = words->of[OLD].plugs.at[0], new = words->of[NEW].plugs.at[0];

	say_ends(words, OLD, NEAR);
	if (words->sides[OLD].match[THING_PLUG][old] != new)
		text_printf(&words->text, ", now %s,",
			    port_words(words->text.arena, words->sides[NEW].graph,
				       plug_end(&words->sides[NEW], new)));
	say_move(words);
}

static void rate_changed(struct words *words)
{
	cables(words);
	say(words, ", from ");
	say_rate(words, OLD);
	say(words, " to ");
	say_rate(words, NEW);
}

static void lid_changed(struct words *words)
{
	if (words->of[NEW].switches.count > 0)
		say_switches(words, NEW);
	else
		say_ends(words, NEW, NEAR);
	text_printf(&words->text, " from %s to %s",
		    concerned_lid(&words->sides[OLD], &words->of[OLD]),
		    concerned_lid(&words->sides[NEW], &words->of[NEW]));
}

static const struct {
	const char *code, *title;
	void (*tell)(struct words *words);
	enum age age;
} types[] = {
	[SWITCH_GONE] = {"switch-gone", "switch gone", unmatched_switches, OLD},
	[SWITCH_ADDED] = {"switch-added", "switch added", unmatched_switches, NEW},
	[SWITCH_REPLACED] = {"switch-replaced", "switch replaced", switch_replaced},
	[SWITCH_RENAMED] = {"switch-renamed", "switch renamed", switch_renamed},
	[SWITCH_MOVED] = {"switch-moved", "switch moved", switch_moved},
	[HOST_GONE] = {"host-gone", "host gone", unmatched_hosts, OLD},
	[HOST_ADDED] = {"host-added", "host added", unmatched_hosts, NEW},
	[HOST_RENAMED] = {"host-renamed", "host renamed", host_renamed},
	[HOST_MOVED] = {"host-moved", "host moved", host_moved},
	[ADAPTER_REPLACED] = {"adapter-replaced", "adapter replaced", adapter_replaced},
	[ADAPTER_RENAMED] = {"adapter-renamed", "adapter renamed", adapter_renamed},
	[CABLE_GONE] = {"cable-gone", "cable gone", cables, OLD},
	[CABLE_ADDED] = {"cable-added", "cable added", cables, NEW},
	[CABLE_MOVED] = {"cable-moved", "cable moved", cable_moved},
	[CABLE_SLOWED] = {"cable-slowed", "cable slowed", rate_changed, NEW},
	[CABLE_FASTER] = {"cable-faster", "cable faster", rate_changed, NEW},
	[LID_CHANGED] = {"lid-changed", "LID changed", lid_changed},
};

const char *concerned_lid(const struct side *side, const struct concerned *concerned)
{
	if (concerned->switches.count > 0)
		return tags_get(side->graph->nodes.at[concerned->switches.at[0]].tags, "lid");

	struct port *port = ports_find(&side->graph->ports, plug_end(side, concerned->plugs.at[0]));

	return port ? tags_get(port->tags, "lid") : NULL;
}

const char *change_code(enum change_type type)
{
	return types[type].code;
}

const char *change_message(struct arena *arena, const struct side *sides,
			   const struct change *change)
{
	struct arena scratch = {0};
	struct words words = {{.arena = &scratch}, sides, change->of, types[change->type].age};

	types[change->type].tell(&words);

	const char *message =
		arena_printf(arena, "%s: %s", types[change->type].title, text_string(&words.text));

	arena_free(&scratch);
	return message;
}
