/*
 * sightings_find_systems(). A system may have several names: the one under which its output was
 * gathered, the one that it sends, and its chassis ID. Several systems may send one name.
 */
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

int key_of(struct names *keys, int a, int b, int c, int d)
{
	const unsigned parts[] = {a, b, c, d};
	char key[sizeof parts * 2], *at = key;

	for (int i = 0; i < COUNT_OF(parts); i++)
		for (int shift = 0; shift < 32; shift += 7)
			*at++ = (char)(0x80 | parts[i] >> shift);
	*at = '\0';
	return names_add(keys, key);
}

static void number_ports(struct system_finder *finder)
{
	struct names keys = {.arena = finder->arena};
	struct text key = {.arena = finder->arena};

	for (int i = 0; i < finder->neighbours->count; i++) {
		key.length = 0;
		text_add_label_key(&key, finder->neighbours->at[i].near_label);
		finder->sightings->at[i].near_port = names_add(&keys, text_string(&key));
		key.length = 0;
		text_add_label_key(&key, finder->neighbours->at[i].far_label);
		finder->sightings->at[i].far_port = names_add(&keys, text_string(&key));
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

/* A name is several systems' where one of its ports is heard in two places with two chassis IDs. */
static bool find_shared_names(struct system_finder *finder)
{
	const struct sighting *at = finder->sightings->at;
	const struct neighbour *heard = finder->neighbours->at;
	int count = finder->neighbours->count, *first = ints_filled(finder->arena, count, NONE);
	bool *shared = arena_alloc(finder->arena, finder->names.keys.count, sizeof *shared);
	struct names ports = {.arena = finder->arena};
	bool found = false;

	for (int i = 0; i < count; i++) {
		int *other = &first[key_of(&ports, at[i].far, at[i].far_port, 0, 0)];

		if (!*heard[i].chassis_id)
			continue;
		*other = *other == NONE ? i : *other;
		if (shared[at[i].far] ||
		    strcmp(heard[i].chassis_id, heard[*other].chassis_id) == 0 ||
		    (at[i].near == at[*other].near && at[i].near_port == at[*other].near_port))
			continue;
		found = shared[at[i].far] = true;
		report_warn(finder->report, "names that several systems send",
			    "they are told apart by chassis ID, so give each a name of its own",
			    "\"%.60s\"", heard[i].name);
	}
	for (int i = 0; i < count; i++)
		finder->is_shared[i] = shared[at[i].far] && *heard[i].chassis_id;
	return found;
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
		is_switch[seen->near] = is_switch[seen->near] ||
					kind_from_label(all->at[i].near_label) == KIND_SWITCH;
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
static void add_alias(struct system_finder *finder, int reporter, int alias)
{
	if (alias == NONE || finder->reports[sets_find(finder->same, alias)])
		return;
	sets_join(finder->same, reporter, alias);
	finder->reports[sets_find(finder->same, alias)] = true;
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

/* By each id in `ports`: the one sighting from that port, less repeats; or SEVERAL. */
static int *find_only_sightings(struct system_finder *finder, struct names *ports)
{
	const struct sighting *at = finder->sightings->at;
	int *only = ints_filled(finder->arena, 2 * finder->sightings->count, NONE);

	for (int i = 0; i < finder->sightings->count; i++) {
		int *first = &only[key_of(ports, at[i].near, at[i].near_port, 0, 0)];

		if (*first == NONE)
			*first = i;
		else if (*first != SEVERAL && at[*first].far != at[i].far)
			*first = SEVERAL;
	}
	return only;
}

/* Where A hears B's port, and that port hears only X, X is A. */
static void join_by_cables(struct system_finder *finder)
{
	const struct sighting *at = finder->sightings->at;
	struct names ports = {.arena = finder->arena};
	const int *only = find_only_sightings(finder, &ports);

	for (int i = 0; i < finder->sightings->count; i++) {
		int back = only[key_of(&ports, at[i].far, at[i].far_port, 0, 0)];

		if (back >= 0 && at[back].far_port == at[i].near_port)
			add_alias(finder, at[i].near, at[back].far);
	}
}

/* Two ports of a host that hear each other. Switches that are cabled crosswise look the same. */
static void join_by_echoes(struct system_finder *finder)
{
	const struct sighting *at = finder->sightings->at;
	struct names ports = {.arena = finder->arena};
	const int *only = find_only_sightings(finder, &ports);

	for (int i = 0; i < finder->sightings->count; i++) {
		int back = only[key_of(&ports, at[i].near, at[i].far_port, 0, 0)];

		if (back >= 0 && at[i].near_port != at[i].far_port && at[back].far == at[i].far &&
		    at[back].far_port == at[i].near_port &&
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

/* Output is gathered from hosts sooner than from switches, and only Linux sends addresses. */
static void describe_devices(struct system_finder *finder, struct wiring *wiring)
{
	const struct sightings *sightings = finder->sightings;
	bool is_one_sided = true;

	for (int device = 0; device < wiring->device_count; device++)
		wiring->devices[device].nameless = finder->ranks[device] == RANK_CHASSIS_ID;
	for (int i = 0; i < sightings->count; i++) {
		const struct sighting *seen = &sightings->at[i];

		wiring->devices[seen->far].seems_host |= finder->neighbours->at[i].has_port_address;
		if (seen->near != seen->far && finder->reports[sets_find(finder->same, seen->far)])
			is_one_sided = false;
	}
	for (int i = 0; i < finder->neighbours->listing_count; i++) {
		struct device *device = &wiring->devices[sightings->device_of[i]];

		device->seems_host |= is_one_sided;
		if (finder->neighbours->listings[i].is_switch)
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
	if (find_shared_names(&finder))
		name_devices(&finder, keep_domain);
	rank_names(&finder);
	join_by_own_word(&finder);
	use_best_names(&finder);
	join_by_cables(&finder);
	join_by_echoes(&finder);
	use_best_names(&finder);

	struct wiring wiring = wiring_create(report->arena, finder.names, report);

	describe_devices(&finder, &wiring);
	arena_free(&scratch);
	return wiring;
}
