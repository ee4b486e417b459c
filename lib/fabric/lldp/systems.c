/*
 * sightings_find_systems(). A system may have several names: the one under which its output was
 * gathered, the one that it sends, and its chassis ID. Several systems may send one name.
 */
#include "base/guid_map.h"
#include "base/parse.h"
#include "fabric/lldp/sightings.h"
#include "fabric/named/port_names.h"
#include "fabric/named/spelling.h"

/* Of the names of one system, the highest stands. */
enum rank {
	RANK_CHASSIS_ID,
	RANK_GATHERED, /* an address, or a switch's file: hosts alone would give the name that it
			  sends */
	RANK_SENT,
	RANK_GATHERED_HOST, /* most likely Slurm's name */
};

struct system_finder {
	struct sightings *sightings;
	const struct neighbours *neighbours;
	struct arena *arena;
	struct report *report;
	struct device_names names;
	bool *is_shared; /* by neighbour: others send its name too */
	enum rank *ranks;
	int *same;     /* disjoint sets of devices */
	bool *reports; /* by set: it has a listing */
};

struct port_numbers {
	struct guid_map known; /* from the address of a label, since each text is kept once */
	struct names keys;
	struct text key;
};

static int number_port(struct sightings *sightings, struct port_numbers *numbers, const char *label)
{
	int port = guid_map_find(&numbers->known, (uintptr_t)label), count = numbers->keys.count;

	if (port != NONE)
		return port;
	numbers->key.length = 0;
	text_add_label_key(&numbers->key, label);
	port = names_add(&numbers->keys, text_string(&numbers->key));
	if (port == count) {
		sightings->port_kinds = arena_grow(sightings->arena, sightings->port_kinds,
						   count + 1, sizeof *sightings->port_kinds);
		sightings->port_kinds[port] = kind_from_label(label);
	}
	return guid_map_add(&numbers->known, (uintptr_t)label, port);
}

static void number_ports(struct system_finder *finder)
{
	struct sightings *sightings = finder->sightings;
	struct port_numbers numbers = {.known.arena = finder->arena,
				       .keys.arena = finder->arena,
				       .key.arena = finder->arena};

	for (int i = 0; i < finder->neighbours->count; i++) {
		const struct neighbour *heard = &finder->neighbours->at[i];

		sightings->at[i].near_port = number_port(sightings, &numbers, heard->near_label);
		sightings->at[i].far_port = number_port(sightings, &numbers, heard->far_label);
	}
}

static bool is_placeholder(const char *name)
{
	return !*name || (take(&name, "localhost") && (!*name || *name == '.'));
}

/* What tells a system from all others. It is a name only where that is the system's alone. */
static const char *spelling_of(struct system_finder *finder, const char *name,
			       const char *chassis_id, bool is_shared)
{
	if (!is_shared && !is_placeholder(name))
		return name;
	return *name ? arena_printf(finder->arena, "%.100s (%.100s)", name, chassis_id)
		     : chassis_id;
}

static void raise_rank(struct system_finder *finder, int device, enum rank rank)
{
	if (rank > finder->ranks[device])
		finder->ranks[device] = rank;
}

static void name_devices(struct system_finder *finder, bool keep_domain)
{
	const struct neighbours *all = finder->neighbours;
	struct sightings *sightings = finder->sightings;
	struct names spellings = {.arena = finder->arena};

	for (int i = 0; i < all->listing_count; i++)
		sightings->device_of[i] = names_add(&spellings, all->listings[i].system);
	for (int i = 0; i < all->count; i++)
		sightings->at[i].far = names_add(&spellings, spelling_of(finder, all->at[i].name,
									 all->at[i].chassis_id,
									 finder->is_shared[i]));
	finder->names = device_names_group(finder->report->arena, &spellings, keep_domain);
	for (int i = 0; i < all->listing_count; i++)
		sightings->device_of[i] = finder->names.device_of[sightings->device_of[i]];
	for (int i = 0; i < all->count; i++) {
		sightings->at[i].near = sightings->device_of[all->at[i].listing];
		sightings->at[i].far = finder->names.device_of[sightings->at[i].far];
	}
}

static void tell_namesakes_apart(struct system_finder *finder, bool keep_domain)
{
	finder->is_shared = sightings_find_shared_names(finder->sightings, finder->arena,
							finder->names.keys.count);
	if (memchr(finder->is_shared, true, finder->sightings->count))
		name_devices(finder, keep_domain);
}

static void rank_names(struct system_finder *finder)
{
	const struct neighbours *all = finder->neighbours;
	int count = finder->names.keys.count;
	bool *is_switch = arena_alloc(finder->arena, count, sizeof *is_switch);

	finder->ranks = arena_alloc(finder->arena, count, sizeof *finder->ranks);
	finder->reports = arena_alloc(finder->arena, count, sizeof *finder->reports);
	finder->same = ints_sequence(finder->arena, count);
	for (int i = 0; i < all->count; i++) {
		const struct sighting *seen = &finder->sightings->at[i];

		if (!finder->is_shared[i] && !is_placeholder(all->at[i].name))
			raise_rank(finder, seen->far, RANK_SENT);
		is_switch[seen->near] =
			is_switch[seen->near] ||
			finder->sightings->port_kinds[seen->near_port] == KIND_SWITCH;
	}
	for (int i = 0; i < all->listing_count; i++) {
		const char *name = all->listings[i].system;
		int device = finder->sightings->device_of[i];
		bool is_address = !name[strspn(name, "0123456789.")];

		finder->reports[device] = true;
		raise_rank(finder, device,
			   is_switch[device] || is_address ? RANK_GATHERED : RANK_GATHERED_HOST);
	}
}

/* Two systems that each gave their own output are never one. */
static bool add_alias(struct system_finder *finder, int reporter, int alias)
{
	if (alias == NONE || finder->reports[sets_find(finder->same, alias)])
		return false;
	sets_join(finder->same, reporter, alias);
	finder->reports[sets_find(finder->same, alias)] = true;
	return true;
}

/* Whether a port of the far system is heard in two places, by the id of its chassis ID's text. */
static bool *find_shared_chassis(struct system_finder *finder, const int *chassis_of)
{
	const struct sighting *at = finder->sightings->at;
	bool *shared = arena_alloc(finder->arena, finder->neighbours->texts.count, sizeof *shared);
	struct guid_map ports = {.arena = finder->arena};

	for (int i = 0; i < finder->sightings->count; i++) {
		int first = guid_map_add(&ports, port_key(chassis_of[i], at[i].far_port), i);

		shared[chassis_of[i]] |= at[first].near != at[i].near;
	}
	return shared;
}

/*
 * A switch that was renamed while the output was gathered is still one. Hosts are not joined so:
 * those of one make can all send the address of the USB port to their BMC.
 */
static void join_by_chassis(struct system_finder *finder)
{
	const struct neighbours *all = finder->neighbours;
	const struct sighting *at = finder->sightings->at;
	int *chassis_of = ints_filled(finder->arena, all->count, 0);
	int *first = ints_filled(finder->arena, all->texts.count, NONE); /* by chassis: a device */
	struct ints others = {0};

	for (int i = 0; i < all->count; i++) {
		int *known = &first[chassis_of[i] = names_find(&all->texts, all->at[i].chassis_id)];

		if (!*all->at[i].chassis_id ||
		    finder->sightings->port_kinds[at[i].far_port] == KIND_HOST)
			continue;
		*known = *known == NONE ? at[i].far : *known;
		if (*known != at[i].far)
			ints_add(finder->arena, &others, i);
	}

	const bool *shared = others.count > 0 ? find_shared_chassis(finder, chassis_of) : NULL;

	for (int k = 0; k < others.count; k++) {
		int a = sets_find(finder->same, at[others.at[k]].far);
		int b = sets_find(finder->same, first[chassis_of[others.at[k]]]);
		bool reports = finder->reports[a] || finder->reports[b];

		if (shared[chassis_of[others.at[k]]] || (finder->reports[a] && finder->reports[b]))
			continue;
		sets_join(finder->same, a, b);
		finder->reports[sets_find(finder->same, a)] = reports;
	}
}

static void join_by_own_word(struct system_finder *finder)
{
	for (int i = 0; i < finder->neighbours->listing_count; i++) {
		const struct listing *listing = &finder->neighbours->listings[i];
		const char *name = listing->own_name ? listing->own_name : "";
		const char *id = listing->own_chassis ? listing->own_chassis : "";

		for (int is_shared = 0; is_shared <= 1; is_shared++)
			add_alias(finder, finder->sightings->device_of[i],
				  device_names_find(&finder->names,
						    spelling_of(finder, name, id, is_shared)));
	}
}

enum { SEVERAL = -2 };

/* A switch that sends no name of its own is known once those below it are. */
enum { MOST_TIERS = 4 };

/* By the first sighting from each port, which `ports` gets: itself, or SEVERAL if others differ. */
static int *find_only_sightings(struct system_finder *finder, struct guid_map *ports)
{
	const struct sighting *at = finder->sightings->at;
	int *only = ints_sequence(ports->arena, finder->sightings->count);

	for (int i = 0; i < finder->sightings->count; i++) {
		int first = guid_map_add(ports, port_key(at[i].near, at[i].near_port), i);

		if (at[first].far != at[i].far)
			only[first] = SEVERAL;
	}
	return only;
}

/* The one sighting from this port, less repeats; or NONE. */
static int only_sighting(const struct guid_map *ports, const int *only, int device, int port)
{
	int first = guid_map_find(ports, port_key(device, port));

	return first == NONE || only[first] == SEVERAL ? NONE : first;
}

/*
 * Where A hears B's port, and that port hears only X, X is A. They must agree on A's port too,
 * unless X sends neither a name of its own nor one for the port. Returns whether any were joined.
 */
static bool join_by_cables(struct system_finder *finder)
{
	const struct sighting *at = finder->sightings->at;
	struct arena scratch = {0};
	struct guid_map ports = {.arena = &scratch};
	const int *only = find_only_sightings(finder, &ports);
	bool any = false;

	for (int i = 0; i < finder->sightings->count; i++) {
		int back = only_sighting(&ports, only, at[i].far, at[i].far_port);

		if (back != NONE && (at[back].far_port == at[i].near_port ||
				     (finder->ranks[at[back].far] == RANK_CHASSIS_ID &&
				      !finder->neighbours->at[back].has_port_name)))
			any |= add_alias(finder, at[i].near, at[back].far);
	}
	arena_free(&scratch);
	return any;
}

/* Two ports of a host that hear each other. Switches that are cabled crosswise look the same. */
static void join_by_echoes(struct system_finder *finder)
{
	const struct sighting *at = finder->sightings->at;
	struct guid_map ports = {.arena = finder->arena};
	const int *only = find_only_sightings(finder, &ports);

	for (int i = 0; i < finder->sightings->count; i++) {
		int back = only_sighting(&ports, only, at[i].near, at[i].far_port);

		if (back != NONE && at[i].near_port != at[i].far_port &&
		    at[back].far == at[i].far && at[back].far_port == at[i].near_port &&
		    finder->ranks[at[i].near] == RANK_GATHERED_HOST)
			add_alias(finder, at[i].near, at[i].far);
	}
}

static void use_best_names(struct system_finder *finder)
{
	struct sightings *sightings = finder->sightings;
	int count = finder->names.keys.count, *best = ints_sequence(finder->arena, count);

	for (int device = 0; device < count; device++) {
		int *rival = &best[sets_find(finder->same, device)];

		if (finder->ranks[device] > finder->ranks[*rival])
			*rival = device;
	}
	for (int i = 0; i < sightings->count; i++) {
		sightings->at[i].near = best[sets_find(finder->same, sightings->at[i].near)];
		sightings->at[i].far = best[sets_find(finder->same, sightings->at[i].far)];
	}
	for (int i = 0; i < finder->neighbours->listing_count; i++)
		sightings->device_of[i] = best[sets_find(finder->same, sightings->device_of[i])];
}

/* The only system that sends a factory name is shown by it, though its ID is its chassis's. */
static void restore_lone_names(struct system_finder *finder)
{
	const struct neighbours *all = finder->neighbours;
	int *sender = ints_filled(finder->arena, all->texts.count, NONE); /* by name */

	finder->sightings->shared_names = arena_alloc(
		finder->sightings->arena, finder->names.keys.count, sizeof(const char *));
	for (int pass = 0; pass < 2; pass++) {
		for (int i = 0; i < all->count; i++) {
			if (!finder->is_shared[i])
				continue;

			int *own = &sender[names_find(&all->texts, all->at[i].name)];
			int device = finder->sightings->at[i].far;

			*own = *own == NONE || *own == device ? device : SEVERAL;
			if (pass == 0 || finder->ranks[device] != RANK_CHASSIS_ID)
				continue;
			if (*own == SEVERAL) {
				finder->sightings->shared_names[device] = all->at[i].name;
			} else {
				finder->names.shown[device] = all->at[i].name;
				finder->ranks[device] = RANK_SENT;
			}
		}
	}
}

static void describe_devices(struct system_finder *finder, struct wiring *wiring)
{
	const struct sightings *sightings = finder->sightings;
	const struct neighbours *all = finder->neighbours;

	wiring->is_one_sided = true;
	for (int device = 0; device < wiring->device_count; device++)
		wiring->devices[device].nameless = finder->ranks[device] == RANK_CHASSIS_ID;
	for (int i = 0; i < sightings->count; i++) {
		const struct sighting *seen = &sightings->at[i];
		struct device *far = &wiring->devices[seen->far];

		far->sends_addresses |= all->at[i].has_port_address;
		far->is_station |= all->at[i].is_station;
		far->forwards |= all->at[i].forwards;
		wiring->devices[seen->near].answered = true;
		if (seen->near != seen->far && finder->reports[sets_find(finder->same, seen->far)])
			wiring->is_one_sided = false;
	}
	for (int i = 0; i < all->listing_count; i++) {
		struct device *device = &wiring->devices[sightings->device_of[i]];

		device->answered &= !all->listings[i].is_damaged;
		if (all->listings[i].is_switch)
			device->kind = KIND_SWITCH;
	}
}

struct wiring sightings_find_systems(struct sightings *sightings, bool keep_domain,
				     struct report *report)
{
	struct arena scratch = {0};
	const struct neighbours *all = sightings->neighbours;
	struct system_finder finder = {sightings, all, &scratch, report};

	sightings->count = all->count;
	sightings->at = arena_alloc(sightings->arena, all->count, sizeof *sightings->at);
	sightings->device_of = ints_filled(sightings->arena, all->listing_count, NONE);
	finder.is_shared = arena_alloc(&scratch, all->count, sizeof *finder.is_shared);
	number_ports(&finder);
	name_devices(&finder, keep_domain);
	tell_namesakes_apart(&finder, keep_domain);
	rank_names(&finder);
	join_by_chassis(&finder);
	join_by_own_word(&finder);
	use_best_names(&finder);
	for (int tier = 0; tier < MOST_TIERS && join_by_cables(&finder); tier++)
		use_best_names(&finder);
	join_by_echoes(&finder);
	use_best_names(&finder);
	restore_lone_names(&finder);

	struct wiring wiring = wiring_create(report->arena, finder.names, report);

	describe_devices(&finder, &wiring);
	arena_free(&scratch);
	return wiring;
}
