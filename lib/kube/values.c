/*
 * The values of labels: valid, unique within their tier, and kept from the cluster.
 *
 * Kueue orders groups, and so a job's ranks, by the bytes of their values. Where the switches'
 * names do not sort in the tree's order, each value starts with a number: 001-leaf9, 002-leaf10.
 * The numbers sort as decimal fractions do, so a leaf that comes between those two later is 001001,
 * and no other value changes. An upper switch has the number of its first leaf.
 */
#include <stdlib.h>

#include "base/parse.h"
#include "kube/labels.h"

enum {
	LABEL_VALUE_LIMIT = 63,
	MENDED_LENGTH = LABEL_VALUE_LIMIT - 8, /* leaves room for a count at the end */
	NUMBER_STEP = 3,		       /* digits */
	NUMBER_LIMIT = 9,
};

static bool is_alphanumeric(char byte)
{
	return is_letter(byte) || is_digit(byte);
}

static bool is_value_byte(char byte)
{
	return is_alphanumeric(byte) || byte == '-' || byte == '_' || byte == '.';
}

static bool is_value(const char *value)
{
	size_t length = 0;

	while (is_value_byte(value[length]))
		length++;
	return !value[length] && length <= LABEL_VALUE_LIMIT && is_alphanumeric(value[0]) &&
	       is_alphanumeric(value[length - 1]);
}

static const char *mend_value(struct arena *arena, const char *name)
{
	while (*name && !is_alphanumeric(*name))
		name++;

	size_t length = strnlen(name, MENDED_LENGTH);

	while (length > 0 && !is_alphanumeric(name[length - 1]))
		length--;

	char *value = arena_copy(arena, name, length);

	for (char *at = value; *at; at++)
		if (!is_value_byte(*at))
			*at = '_';
	return *value ? value : "unnamed";
}

static const struct name_rules value_rules = {is_value, mend_value,
					      "names that cannot be the value of a label"};

/* How many digits the value's number has; 0 where it has none. */
static int number_length(const char *value)
{
	int length = (int)strspn(value, "0123456789");

	return length % NUMBER_STEP == 0 && length <= NUMBER_LIMIT && value[length] == '-' &&
			       value[length + 1]
		       ? length
		       : 0;
}

const char *value_name(const char *value)
{
	return number_length(value) > 0 ? value + number_length(value) + 1 : value;
}

static const char *number_of(struct arena *arena, const char *value)
{
	return arena_copy(arena, value, number_length(value));
}

/* The shortest number after `low` and before `high`, which may be empty; else `low` again. */
static const char *number_between(struct arena *arena, const char *low, const char *high)
{
	const char *padded = arena_printf(arena, "%s%0*d", low, NUMBER_LIMIT, 0);

	for (int length = NUMBER_STEP; length <= NUMBER_LIMIT; length += NUMBER_STEP) {
		long before = strtol(arena_copy(arena, padded, length), NULL, 10);
		const char *next = arena_printf(arena, "%0*ld", length, before + 1);

		if ((int)strlen(next) == length && (!*high || strcmp(next, high) < 0))
			return next;
	}
	return low;
}

/* Our own names are mended in silence, since nobody asked for them. */
static const char *made_value(struct arena *arena, const char *number, const char *name)
{
	if (!is_value(name))
		name = mend_value(arena, name);
	if (*number)
		name = arena_printf(arena, "%s-%s", number, name);
	return is_value(name) ? name : mend_value(arena, name);
}

/* One tier, or the domains, while its groups get their values. */
struct value_maker {
	const struct cluster *cluster;
	struct topology *groups; /* as leaves */
	const char **made;	 /* by node: what the fabric calls its group */
	const char **old;	 /* by node: its value now */
};

static int first_node(const struct topology *leaves, int group)
{
	return lists_get(&leaves->members, group).at[0];
}

static struct value_maker start_naming(const struct cluster *cluster, struct topology *groups,
				       const char **old, const struct renames *renames)
{
	groups_rename(groups, renames);
	return (struct value_maker){cluster, groups, column_of_leaves(cluster, groups),
				    old ? old : column_create(cluster)};
}

/*
 * If one of two nodes moves, their places do not tell which one did. Matching then goes by names,
 * so each group borrows the old value of a node that seems to have stayed: one whose value is that
 * of its switch, or one whose value in the tier below is as it was.
 */
static void borrow_values(const struct value_maker *naming, const char **below,
			  const char **old_below)
{
	for (int n = 0; n < naming->cluster->count; n++) {
		if (!naming->old[n] || !naming->made[n])
			continue;

		struct group *group = &naming->groups->groups[naming->groups->nodes[n].leaf];
		bool stayed =
			below ? old_below && old_below[n] && strcmp(below[n], old_below[n]) == 0
			      : strcmp(value_name(naming->old[n]), naming->made[n]) == 0;

		if (stayed && group->origin == NAME_MADE)
			group->name = naming->old[n];
	}
}

/* --rename may also name a group by its value. */
static void keep_values(const struct value_maker *naming, const struct renames *renames)
{
	struct arena *arena = naming->cluster->arena;
	struct report ignored = {.arena = arena}; /* the tree has told of missing nodes */
	struct topology *groups = naming->groups;

	if (column_count(naming->cluster, naming->old) == 0)
		return;
	keep_previous(groups, column_to_leaves(naming->cluster, naming->old),
		      &(struct names){.arena = arena}, &ignored);
	for (int n = 0; n < naming->cluster->count; n++)
		if (naming->made[n] && groups->groups[groups->nodes[n].leaf].origin == NAME_MADE)
			groups->groups[groups->nodes[n].leaf].name = naming->made[n];
	groups_rename(groups, renames);
}

static bool has_kept_number(const struct group *group)
{
	return group->origin != NAME_MADE && number_length(group->name) > 0;
}

static void name_new_leaves(struct topology *leaves, bool numbered)
{
	struct arena *arena = leaves->arena;
	struct group *groups = leaves->groups;
	const char *number = "";

	for (int g = 0, next = 0; g < leaves->group_count; g++) {
		if (has_kept_number(&groups[g]) && numbered)
			number = number_of(arena, groups[g].name);
		if (groups[g].origin != NAME_MADE)
			continue;
		while (next < leaves->group_count && (next <= g || !has_kept_number(&groups[next])))
			next++;
		if (numbered)
			number = number_between(arena, number,
						next < leaves->group_count
							? number_of(arena, groups[next].name)
							: "");
		groups[g].name = made_value(arena, number, groups[g].name);
	}
}

/* A switch that is in the tier below too has the same value in both. */
static void name_new_uppers(const struct value_maker *tiers, const struct labels *labels, int tier,
			    bool numbered)
{
	struct topology *groups = tiers[tier].groups;

	for (int g = 0; g < groups->group_count; g++) {
		struct group *group = &groups->groups[g];
		const char *first_leaf = tiers[0].groups->groups[group->position].name;
		int node = first_node(groups, g);

		if (group->origin != NAME_MADE)
			continue;
		if (strcmp(group->name, tiers[tier - 1].made[node]) == 0)
			group->name = labels->tiers[tier - 1][node];
		else
			group->name = made_value(
				groups->arena, numbered ? number_of(groups->arena, first_leaf) : "",
				group->name);
	}
}

static const char **finish_naming(const struct value_maker *naming, struct report *report)
{
	struct names taken = {.arena = naming->cluster->arena};

	names_add(&taken, UNPLACED);
	groups_name(naming->groups, &value_rules, &taken, report);
	return column_of_leaves(naming->cluster, naming->groups);
}

/* Whether the names that we made would sort in the tree's order as they are. */
static bool sort_as_they_are(const struct topology *groups)
{
	const char *last = "";

	for (int g = 0; g < groups->group_count; g++) {
		const char *name = made_value(groups->arena, "", groups->groups[g].name);

		if (groups->groups[g].origin != NAME_MADE)
			continue;
		if (strcmp(last, name) >= 0)
			return false;
		last = name;
	}
	return true;
}

static bool has_numbers(const struct labels *labels)
{
	for (int n = 0; labels->depth > 0 && n < labels->cluster->count; n++)
		if (labels->tiers[0][n] && number_length(labels->tiers[0][n]) > 0)
			return true;
	return false;
}

void values_of_tiers(struct labels *labels, struct topology *const *groups,
		     const struct labels *old, const struct renames *renames, struct report *report)
{
	struct value_maker tiers[TIER_LIMIT];
	bool numbered = has_numbers(old);

	for (int tier = 0; tier < labels->depth; tier++) {
		tiers[tier] =
			start_naming(labels->cluster, groups[tier], old->tiers[tier], renames);
		numbered |= old->depth == 0 && !sort_as_they_are(groups[tier]);
	}
	for (int tier = 0; tier < labels->depth; tier++) {
		borrow_values(&tiers[tier], tier > 0 ? labels->tiers[tier - 1] : NULL,
			      tier > 0 ? old->tiers[tier - 1] : NULL);
		keep_values(&tiers[tier], renames);
		if (tier == 0)
			name_new_leaves(groups[0], numbered);
		else
			name_new_uppers(tiers, labels, tier, numbered);
		labels->tiers[tier] = finish_naming(&tiers[tier], report);
	}
}

void values_of_domains(struct labels *labels, const char **domains, const struct labels *old,
		       const struct renames *renames, struct report *report)
{
	const struct cluster *cluster = labels->cluster;
	struct topology *groups = column_to_leaves(cluster, domains);

	for (int g = 0; g < groups->group_count; g++) {
		const char *first = cluster->nodes[first_node(groups, g)].name;

		groups->groups[g].name = group_name_of_value(
			cluster->arena, DOMAIN_TAG, groups->groups[g].name,
			arena_copy(cluster->arena, first, short_name_length(first)));
	}

	struct value_maker naming = start_naming(cluster, groups, old->domains, renames);

	keep_values(&naming, renames);
	name_new_leaves(groups, false);
	labels->domains = finish_naming(&naming, report);
}
