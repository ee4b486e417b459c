#include "fabric/lldp/neighbours.h"

#include <stdio.h>
#include <strings.h>

#include "base/parse.h"
#include "fabric/named/spelling.h"

#define DIGITS "0123456789"

int neighbours_add_listing(struct neighbours *neighbours)
{
	neighbours->listings = arena_grow(neighbours->texts.arena, neighbours->listings,
					  ++neighbours->listing_count, sizeof(struct listing));
	neighbours->listings[neighbours->listing_count - 1] = (struct listing){0};
	return neighbours->listing_count - 1;
}

const char *neighbours_keep(struct neighbours *neighbours, const char *text)
{
	char copy[LABEL_LIMIT + 1];

	text = text ? text + strspn(text, " \t\"") : "";

	size_t length = strnlen(text, LABEL_LIMIT);

	while (length > 0 && strchr(" \t\"", text[length - 1]))
		length--;
	memcpy(copy, text, length);
	copy[length] = '\0';

	int id = names_add(&neighbours->texts, copy);

	return neighbours->texts.at[id];
}

/* Gives a MAC address, such as 0800.274F.332D, one spelling. NULL where `id` is none. */
static const char *address_in(struct neighbours *neighbours, const char *id)
{
	char address[] = "00:00:00:00:00:00";
	size_t count = 0;

	if (!strpbrk(id, ":.") || id[strspn(id, DIGITS "abcdefABCDEF:.")])
		return NULL;
	for (; *id && count < 12; id++) {
		if (*id == ':' || *id == '.')
			continue;
		address[count + count / 2] = to_lower(*id);
		count++;
	}
	return count == 12 && !*id ? neighbours_keep(neighbours, address) : NULL;
}

/* The rate of "1000BaseTFD", "10GigBaseR", "2p5GbaseKX" or "10GBASE-X". */
static float gbps_of(const char *medium)
{
	int whole, tenths = 0;

	if (!take_number(&medium, 100000, &whole) ||
	    ((take(&medium, "p") || take(&medium, ".")) && !take_number(&medium, 9, &tenths)))
		return 0;
	if (take(&medium, "g"))
		return (float)whole + (float)tenths / 10;
	return take(&medium, "base") ? (float)whole / 1000 : 0;
}

int capabilities_in(const char *words)
{
	bool are_letters = words && !words[strspn(words, "BCOPRSTW, ")];

	if (!words)
		return 0;
	return (strstr(words, are_letters ? "B" : "Bridge") ? CAPABLE_BRIDGE : 0) |
	       (strstr(words, are_letters ? "R" : "Router") ? CAPABLE_ROUTER : 0) |
	       (strstr(words, are_letters ? "S" : "Station") ? CAPABLE_STATION : 0);
}

/* The label must differ from that of the far system's other ports. */
static const char *unknown_far_port(struct neighbours *neighbours,
				    const struct neighbour *neighbour)
{
	const char *system = neighbours->listings[neighbour->listing].system;
	char label[LABEL_LIMIT + 1];

	snprintf(label, sizeof label, UNKNOWN_PORT " (to %.100s %.100s)", system ? system : "",
		 neighbour->near_label);
	return neighbours_keep(neighbours, label);
}

/* A system may send "bond0" or "et-0/0/1.0", and list its neighbour under the port below that. */
static bool is_logical_port(const char *label)
{
	const char *dot = strrchr(label, '.');

	return label_is_bond(label) || (dot && is_digit(dot[1]));
}

/*
 * Linux sends a MAC address as a port's ID, and Junos an index. The description is then the port's
 * name, unless someone has set it to other words. Junos may list the description alone.
 */
static void find_far_port(struct neighbours *neighbours, const struct entry *entry,
			  struct neighbour *neighbour)
{
	const char *id = neighbours_keep(neighbours, entry->port_id);
	const char *description = neighbours_keep(neighbours, entry->port_description);
	const char *type = entry->port_id_type ? entry->port_id_type : "";
	const char *address = address_in(neighbours, id);
	bool is_word = *description && !strchr(description, ' ');
	bool is_numbered = strpbrk(description, DIGITS);

	neighbour->has_port_address = address != NULL;
	neighbour->has_port_name =
		*id && !address && !is_logical_port(id) &&
		(take(&type, "ifname") || (take(&type, "interface") && take(&type, "name")));
	if (address)
		neighbour->far_label = is_word || is_numbered ? description : address;
	else if (!*id && *description && entry->may_lack_port_id)
		neighbour->far_label = is_word && is_numbered
					       ? description
					       : unknown_far_port(neighbours, neighbour);
	else if (!neighbour->has_port_name && *id && !id[strspn(id, DIGITS)] && is_word &&
		 is_numbered)
		neighbour->far_label = description;
	else
		neighbour->far_label = id;
}

static void add_own(struct listing *listing, const struct neighbour *own)
{
	if (*own->name) {
		listing->has_several_systems |=
			listing->own_name && strcasecmp(listing->own_name, own->name) != 0;
		listing->own_name = own->name;
	}
	if (*own->chassis_id)
		listing->own_chassis = own->chassis_id;
}

void neighbours_add(struct neighbours *neighbours, int listing, const struct entry *entry)
{
	struct neighbour new = {
		.listing = listing,
		.pass = neighbours->listings[listing].pass,
		.near_label = neighbours_keep(neighbours, entry->interface),
		.chassis_id = neighbours_keep(neighbours, entry->chassis_id),
		.name = neighbours_keep(neighbours, entry->name),
		.gbps = entry->medium ? gbps_of(entry->medium) : 0,
		.forwards = entry->capabilities & (CAPABLE_BRIDGE | CAPABLE_ROUTER),
	};
	const char *via = entry->via, *address = address_in(neighbours, new.chassis_id);

	/* A switch's short list has the chassis ID where there is no name. */
	if (!*new.chassis_id && (address = address_in(neighbours, new.name)))
		new.name = "";
	new.chassis_id = address ? address : new.chassis_id;
	new.has_unnamed_rate = entry->medium &&*skip_blanks(entry->medium) && new.gbps == 0;
	new.is_station = !new.forwards && entry->capabilities &CAPABLE_STATION;
	find_far_port(neighbours, entry, &new);
	if (!via || !*via || take(&via, "unknown")) {
		add_own(&neighbours->listings[listing], &new);
	} else if (!*new.near_label || !*new.far_label || (!*new.name && !*new.chassis_id)) {
		neighbours->listings[listing].is_damaged = true;
	} else {
		neighbours->at = arena_grow(neighbours->texts.arena, neighbours->at,
					    ++neighbours->count, sizeof new);
		neighbours->at[neighbours->count - 1] = new;
	}
}

/* A switch's short and detailed lists may give one port in two ways. */
static bool differ(const struct neighbour *a, const struct neighbour *b, bool is_switch)
{
	if (*a->chassis_id && *b->chassis_id ? a->chassis_id != b->chassis_id
					     : *a->name && *b->name && a->name != b->name)
		return true;
	return a->far_label != b->far_label &&
	       (!is_switch || (a->has_port_name && b->has_port_name));
}

/*
 * One port that hears one thing, and in a later output another. Where hosts have one port each,
 * nothing may show where an output ends, but then that port hears several ports of one switch.
 */
bool neighbours_are_of_several(const struct neighbours *neighbours, int listing, int first)
{
	struct arena scratch = {0};
	struct names ports = {.arena = &scratch};
	/* By port: its one neighbour so far, or NONE. */
	int *only = ints_filled(&scratch, neighbours->count - first, NONE);
	const struct neighbour *last = NULL;
	bool changes = false, hears_one_twice = false;

	for (int i = first; i < neighbours->count && !changes; i++) {
		const struct neighbour *at = &neighbours->at[i];
		int known = ports.count;
		int port = at->listing == listing ? names_add(&ports, at->near_label) : NONE;

		if (port == NONE)
			continue;
		if (port == known)
			only[port] = i;
		else if (only[port] != NONE && neighbours->at[only[port]].pass != at->pass)
			changes = differ(&neighbours->at[only[port]], at,
					 neighbours->listings[listing].is_switch);
		if (only[port] != i)
			only[port] = NONE;
		hears_one_twice |= last && *at->chassis_id && at->chassis_id == last->chassis_id &&
				   !at->has_port_address && at->far_label != last->far_label;
		last = at;
	}
	arena_free(&scratch);
	return changes ||
	       (hears_one_twice && ports.count == 1 && !neighbours->listings[listing].is_switch);
}
