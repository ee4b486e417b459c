/* Slurm's topology.yaml. */
#include "slurm/read/builder.h"

#include "base/hostlist.h"
#include "base/parse.h"
#include "slurm/read/yaml_tree.h"

/* The keys of each kind, by enum topology_kind. Sets of keys have a blank around each. */
static const struct {
	const char *key, *body_keys, *list, *name, *entry_keys;
} kinds[] = {
	{"tree", " switches ", "switches", "switch", " switch nodes children "},
	{"block", " blocks block_sizes ", "blocks", "block", " block nodes "},
	{"ring", " rings ", "rings", "ring", " ring nodes "},
	{"torus3d", " toruses ", "toruses", "name", " name dims nodes regions placements "},
	{"flat", " alpha_step_rank "},
};

struct reader {
	struct topoconf_builder *builder;
	struct arena *arena;
	struct findings *findings;
	const char *file;
};

struct cell {
	int at[3];
};

static struct place place_of(const struct reader *reader, const struct yaml_value *value)
{
	return (struct place){reader->file, value->line};
}

/* The value of `key` in a map; NULL where it is absent or empty. */
static const struct yaml_value *get(const struct yaml_value *map, const char *key)
{
	const struct yaml_value *found = yaml_find(map, key);

	return found && (found->type != YAML_TEXT || *found->text) ? found : NULL;
}

/* The same, where it must have a type. */
static const struct yaml_value *get_as(struct reader *reader, const struct yaml_value *map,
				       const char *key, enum yaml_type type)
{
	static const char *const forms[] = {"one string, such as \"n[1-4],gpu1\"",
					    "a list, with '- ' before each item", "a map of keys"};
	const struct yaml_value *value = get(map, key);

	if (!value || value->type == type)
		return value;
	findings_add(reader->findings, place_of(reader, value), SEVERITY_FATAL,
		     "'%s' has the wrong form; make it %s", key, forms[type]);
	return NULL;
}

static const char *get_text(struct reader *reader, const struct yaml_value *map, const char *key)
{
	const struct yaml_value *value = get_as(reader, map, key, YAML_TEXT);

	return value ? value->text : NULL;
}

/* Slurm takes one value for a list of one. */
static const struct yaml_value *first_item(struct reader *reader, const struct yaml_value *map,
					   const char *key)
{
	const struct yaml_value *list = get(map, key);

	if (!list || list->type == YAML_LIST)
		return list ? list->first : NULL;

	struct yaml_value *only = arena_alloc(reader->arena, 1, sizeof *only);

	*only = *list;
	only->next = NULL;
	return only;
}

static void check_keys(struct reader *reader, const struct yaml_value *map, const char *keys)
{
	for (const struct yaml_value *value = map->first; value; value = value->next)
		if (map->type == YAML_MAP &&
		    !strstr(keys, arena_printf(reader->arena, " %.40s ", value->key)))
			findings_add(reader->findings, place_of(reader, value), SEVERITY_WARNING,
				     "'%.40s' is no key here; use one of%.*s", value->key,
				     (int)strlen(keys) - 1, keys);
}

/* Reads a map of x, y and z, each at least `least`. What is absent is 0. */
static bool get_point(struct reader *reader, const struct yaml_value *map, const char *key,
		      int least, struct cell *point)
{
	const struct yaml_value *axes = get(map, key);

	for (int i = 0; i < 3; i++) {
		const struct yaml_value *axis =
			axes ? get(axes, (const char[]){"xyz"[i], 0}) : NULL;

		if (parse_number(axis ? axis->text : "0", HOSTLIST_NAME_LIMIT, &point->at[i]) &&
		    point->at[i] >= least)
			continue;
		findings_add(reader->findings, place_of(reader, axes ? axes : map), SEVERITY_FATAL,
			     "'%s' is missing or wrong; write it as {x: 2, y: 2, z: 1}", key);
		return false;
	}
	return true;
}

/* Whether the nodes of a torus or region fill its dimensions exactly. */
static bool is_filled(struct reader *reader, const struct group *entry, struct cell dims)
{
	long long cells = (long long)dims.at[0] * dims.at[1] * dims.at[2];

	if (cells != entry->nodes.count)
		findings_add(reader->findings, entry->place, SEVERITY_FORGIVABLE,
			     "%d nodes are given for %lld places; make the nodes and dims agree",
			     entry->nodes.count, cells);
	return cells == entry->nodes.count;
}

/* Whether `anchor` plus `dims` is within `size` on each axis. */
static bool is_within(struct cell anchor, struct cell dims, struct cell size)
{
	for (int axis = 0; axis < 3; axis++)
		if (anchor.at[axis] + dims.at[axis] > size.at[axis])
			return false;
	return true;
}

static void add_cells(struct reader *reader, struct group *torus, struct cell anchor,
		      struct cell dims)
{
	for (int cell = 0; cell < dims.at[0] * dims.at[1] * dims.at[2]; cell++)
		for (int axis = 0, rest = cell; axis < 3; rest /= dims.at[axis++])
			ints_add(reader->arena, &torus->cells,
				 anchor.at[axis] + rest % dims.at[axis]);
}

static void check_placements(struct reader *reader, const struct yaml_value *map, struct cell size)
{
	static const struct {
		const char *key;
		int least;
		struct cell extent;
	} keys[] = {{"dims", 1}, {"anchor_spacing", 0}, {"anchor_seed", 0, {{1, 1, 1}}}};
	struct cell point;

	for (const struct yaml_value *item = first_item(reader, map, "placements"); item;
	     item = item->next)
		for (int i = 0; i < COUNT_OF(keys); i++)
			if (get_point(reader, item, keys[i].key, keys[i].least, &point) &&
			    !is_within(point, keys[i].extent, size))
				findings_add(
					reader->findings, place_of(reader, item),
					SEVERITY_FORGIVABLE,
					"this placement is larger than its torus; lower its %s",
					keys[i].key);
}

static bool read_region(struct reader *reader, const struct yaml_value *map, struct group *torus,
			struct cell size)
{
	struct group region = {.node_list = get_text(reader, map, "nodes"),
			       .place = place_of(reader, map)};
	struct topology regions = {0};
	struct cell anchor, dims;

	check_keys(reader, map, " anchor dims nodes ");
	if (!topoconf_add(reader->builder, &regions, region))
		return false;
	region = regions.groups[0];
	for (int i = 0; i < region.nodes.count; i++)
		strings_add(reader->arena, &torus->nodes, region.nodes.at[i]);
	if (!get_point(reader, map, "anchor", 0, &anchor) ||
	    !get_point(reader, map, "dims", 1, &dims) || !is_filled(reader, &region, dims))
		return true;
	add_cells(reader, torus, anchor, dims);
	if (!is_within(anchor, dims, size))
		findings_add(
			reader->findings, region.place, SEVERITY_FORGIVABLE,
			"this region passes the edge of the torus; correct its anchor or dims");
	return true;
}

/* Checks the shape of a torus, and gives it its cells and the nodes of its regions. */
static bool read_torus(struct reader *reader, const struct yaml_value *map, struct group *torus)
{
	const struct yaml_value *region = first_item(reader, map, "regions");
	struct cell size;

	if (!get_point(reader, map, "dims", 1, &size))
		return true;
	check_placements(reader, map, size);
	if (region && torus->node_list)
		findings_add(reader->findings, torus->place, SEVERITY_FATAL,
			     "torus %.80s has both nodes and regions; keep one", torus->name);
	else if (torus->node_list && is_filled(reader, torus, size))
		add_cells(reader, torus, (struct cell){0}, size);
	for (; region; region = region->next)
		if (!read_region(reader, region, torus, size))
			return false;
	return true;
}

static bool read_entry(struct reader *reader, struct topology *conf, const struct yaml_value *map)
{
	struct group entry = {
		.name = get_text(reader, map, kinds[conf->kind].name),
		.node_list = get_text(reader, map, "nodes"),
		.child_list =
			conf->kind == TOPOLOGY_TREE ? get_text(reader, map, "children") : NULL,
		.place = place_of(reader, map),
	};

	check_keys(reader, map, kinds[conf->kind].entry_keys);
	if (!entry.name) {
		findings_add(reader->findings, entry.place, SEVERITY_FATAL,
			     "this %s has no name; start it with '- %s: NAME'",
			     topology_noun(conf->kind), kinds[conf->kind].name);
		return true;
	}
	if (conf->kind == TOPOLOGY_TREE && !entry.node_list && yaml_find(map, "children") &&
	    !get(map, "children"))
		findings_add(
			reader->findings, entry.place, SEVERITY_FORGIVABLE,
			"switch %.80s has an empty list of children; fill it, or remove the key",
			entry.name);
	if (entry.node_list && entry.child_list) {
		findings_add(
			reader->findings, entry.place, SEVERITY_WARNING,
			"switch %.80s has both nodes and children, and Slurm drops the children; "
			"give the nodes a leaf of their own",
			entry.name);
		entry.child_list = NULL;
	}
	/* The children are kept, since `scontrol show topoconf` prints its parents so. */
	if (entry.child_list && !entry.node_list && yaml_find(map, "nodes") && !conf->shown)
		findings_add(reader->findings, entry.place, SEVERITY_WARNING,
			     "switch %.80s has an empty list of nodes, so Slurm drops its children "
			     "and no job spans them; remove the key 'nodes'",
			     entry.name);
	return topoconf_add(reader->builder, conf, entry) &&
	       (conf->kind != TOPOLOGY_TORUS ||
		read_torus(reader, map, &conf->groups[conf->group_count - 1]));
}

/* In YAML, Slurm also takes hex. A leading zero does not make it octal. */
static bool parse_size(const char *text, int *size)
{
	const char *at = text + (*text == '+');
	uint64_t number;

	if (parse_number(at, INT_MAX, size))
		return true;
	if (strncasecmp(at, "0x", 2) != 0 || !take_hex(&at, &number) || *at || number > INT_MAX)
		return false;
	*size = (int)number;
	return true;
}

static void read_block_sizes(struct reader *reader, struct topology *conf,
			     const struct yaml_value *item)
{
	for (int size; item; item = item->next) {
		conf->sizes_place = place_of(reader, item);
		if (parse_size(item->text, &size))
			ints_add(reader->arena, &conf->block_sizes, size);
		else
			findings_add(reader->findings, conf->sizes_place, SEVERITY_FATAL,
				     "block size '%.40s' is no number; write block_sizes: [4, 8]",
				     item->text);
	}
}

/* Whether the topology is of this kind. An empty map does not make it so. */
static bool has_body(struct reader *reader, const struct yaml_value *map, const char *key)
{
	const struct yaml_value *body = get(map, key);

	if (!body && yaml_find(map, key))
		findings_add(reader->findings, place_of(reader, yaml_find(map, key)),
			     SEVERITY_FORGIVABLE, "'%s' has no value; fill it, or remove the key",
			     key);
	return body && (body->type != YAML_MAP || body->first);
}

/* Whether it is flat: by `true`, or by a map of options. */
static bool is_flat(struct reader *reader, struct topology *conf, const struct yaml_value *flat,
		    bool has_other_kind)
{
	if (!flat || flat->type != YAML_MAP)
		return yaml_is_true(flat);
	if (has_other_kind && !flat->first) {
		findings_add(reader->findings, place_of(reader, flat), SEVERITY_FORGIVABLE,
			     "'flat: {}' counts as a second kind, though scontrol prints it; "
			     "remove it");
		conf->shown = true;
		return false;
	}
	findings_need_release(reader->findings, place_of(reader, flat), SLURM_26_05,
			      "a map under 'flat'");
	check_keys(reader, flat, kinds[TOPOLOGY_FLAT].body_keys);
	return true;
}

/* Sets the kind, and returns the map of what it holds, if any. */
static const struct yaml_value *find_body(struct reader *reader, struct topology *conf,
					  const struct yaml_value *map)
{
	int found = 0;

	conf->kind = TOPOLOGY_FLAT;
	for (int kind = TOPOLOGY_FLAT - 1; kind >= 0; kind--)
		if (has_body(reader, map, kinds[kind].key)) {
			conf->kind = (enum topology_kind)kind;
			found++;
		}
	found += is_flat(reader, conf, get(map, "flat"), found > 0);
	if (found != 1)
		findings_add(
			reader->findings, conf->place, SEVERITY_FATAL,
			"topology %.80s has %d kinds; give it exactly one of tree, block, ring, "
			"torus3d and 'flat: true'",
			conf->name, found);
	return conf->kind == TOPOLOGY_FLAT ? NULL
					   : get_as(reader, map, kinds[conf->kind].key, YAML_MAP);
}

static bool read_topology(struct reader *reader, struct topology *conf,
			  const struct yaml_value *map)
{
	const char *name = get_text(reader, map, "topology");

	*conf = (struct topology){.name = name ? name : "",
				  .place = place_of(reader, map),
				  .from_yaml = true,
				  .secondary = true};
	if (!name)
		findings_add(reader->findings, conf->place, SEVERITY_FATAL,
			     "this entry has no name; start it with '- topology: NAME'");
	check_keys(reader, map, " topology cluster_default tree block ring torus3d flat ");

	const struct yaml_value *body = find_body(reader, conf, map);

	if (!body)
		return true;
	check_keys(reader, body, kinds[conf->kind].body_keys);
	if (conf->kind == TOPOLOGY_BLOCK)
		read_block_sizes(reader, conf, first_item(reader, body, "block_sizes"));
	for (const struct yaml_value *item = first_item(reader, body, kinds[conf->kind].list); item;
	     item = item->next)
		if (!read_entry(reader, conf, item))
			return false;
	return true;
}

bool topology_yaml_read(struct topoconf_builder *builder, const char *text, const char *file,
			struct topologies *topologies)
{
	struct reader reader = {builder, builder->arena, builder->findings, file};
	struct names names = {.arena = builder->arena};
	struct yaml_value *root = NULL;
	int chosen = NONE;

	findings_need_release(builder->findings, (struct place){file}, SLURM_25_05,
			      "topology.yaml");
	if (!yaml_parse(text, file, builder->findings, builder->report, &root))
		return false;

	if (root && (root->type != YAML_LIST || !root->first))
		findings_add(builder->findings, place_of(&reader, root), SEVERITY_FATAL,
			     "this is no list of topologies; start each with '- topology: NAME'");
	if (!root || root->type != YAML_LIST)
		return true;
	for (const struct yaml_value *map = root->first; map; map = map->next) {
		if (++builder->entries > TOPOCONF_ENTRY_LIMIT)
			return topoconf_past_limit(builder, place_of(&reader, map),
						   "200000 entries");
		topologies->at = arena_grow(builder->arena, topologies->at,
					    (size_t)topologies->count + 1, sizeof *topologies->at);

		struct topology *conf = &topologies->at[topologies->count];
		int known = names.count;

		if (!read_topology(&reader, conf, map))
			return false;
		if (names_add(&names, conf->name) < known)
			findings_add(builder->findings, conf->place, SEVERITY_WARNING,
				     "topology %.80s is defined twice; rename one", conf->name);
		if (chosen == NONE && yaml_is_true(get(map, "cluster_default")))
			chosen = topologies->count;
		topologies->count++;
	}
	if (topologies->count > 0)
		topologies->at[max_int(chosen, 0)].secondary = false;
	return true;
}
