/* What kube-emit writes, as JSON: in YAML a value such as 01 or no would change its type. */
#include "kube/labels.h"

#define TREE_TOPOLOGY "fabric"
#define DOMAIN_TOPOLOGY "nvlink"

#define LIST_START "{\"apiVersion\":\"v1\",\"kind\":\"List\",\"items\":["
#define LIST_END "\n]}\n"

/* Kueue's limit, which counts the host's own level. */
enum { TOPOLOGY_LEVEL_LIMIT = 16 };

/* Columns of values with their keys. */
struct node_fields {
	const char *part; /* of the metadata */
	struct strings keys;
	const char **columns[TIER_LIMIT + 1];
};

static void add_fields(struct text *text, const struct node_fields *fields, int node)
{
	const char *comma = "";

	for (int i = 0; i < fields->keys.count; i++)
		if (fields->columns[i][node]) {
			text_printf(text, "%s\"%s\":", comma, fields->keys.at[i]);
			text_add_json(text, fields->columns[i][node]);
			comma = ",";
		}
}

/* A node that gets no field is not listed, so that kubectl leaves it as it is. */
static bool add_nodes(struct text *text, const struct cluster *cluster,
		      const struct node_fields *fields, struct report *report)
{
	struct text own = {.arena = text->arena};
	const char *comma = "";

	text_add(text, LIST_START);
	for (int n = 0; n < cluster->count; n++) {
		own.length = 0;
		add_fields(&own, fields, n);
		if (own.length == 0)
			continue;
		if (!cluster->nodes[n].uid)
			return report_error(
				report,
				"the node %s has no uid, and without one kubectl could "
				"create it; give --cluster the whole output of 'kubectl "
				"get nodes -o json'",
				cluster->nodes[n].name);
		text_printf(text, "%s\n{\"apiVersion\":\"v1\",\"kind\":\"Node\",", comma);
		text_add(text, "\"metadata\":{\"name\":");
		text_add_json(text, cluster->nodes[n].name);
		text_add(text, ",\"uid\":");
		text_add_json(text, cluster->nodes[n].uid);
		text_printf(text, ",\"%s\":{%s}}}", fields->part, text_string(&own));
		comma = ",";
	}
	text_add(text, LIST_END);
	return true;
}

static const char *levels_string(const struct labels *labels, const struct key_set *keys)
{
	struct strings levels = topology_levels(labels, keys);
	struct text text = {.arena = labels->cluster->arena};

	for (int i = 0; i < levels.count; i++)
		text_printf(&text, "%s%s", i > 0 ? " " : "", strrchr(levels.at[i], '/') + 1);
	return text_string(&text);
}

static bool plan(struct labels *labels, const struct cluster *cluster, struct graph *graph,
		 const struct kube_options *options, struct report *report)
{
	struct labels old = labels_read(cluster, options->keys);

	if (!labels_plan(labels, &old, graph, options, report))
		return false;

	const char *before = levels_string(&old, options->keys);
	const char *after = levels_string(labels, options->keys);

	if (old.depth > 0 && strcmp(before, after) != 0)
		report_warn(
			report, "changes of the levels",
			"Kueue's Topology has to be made again: delete it, and apply the output "
			"of --format kueue",
			"from '%s' to '%s'", before, after);
	return true;
}

static bool write_labels(struct text *text, const struct cluster *cluster, struct graph *graph,
			 const struct kube_options *options, struct report *report)
{
	struct node_fields fields = {"labels"};
	struct labels labels;

	if (!plan(&labels, cluster, graph, options, report))
		return false;
	for (int tier = 0; tier < labels.depth; tier++) {
		fields.columns[tier] = labels.tiers[tier];
		strings_add(text->arena, &fields.keys, tier_key(text->arena, options->keys, tier));
	}
	fields.columns[labels.depth] = labels.domains;
	strings_add(text->arena, &fields.keys, options->keys->domain);
	return add_nodes(text, cluster, &fields, report);
}

static void add_topology(struct text *text, const struct kube_format *format, const char *name,
			 struct strings levels)
{
	text_printf(text,
		    "{\"apiVersion\":\"%s\",\"kind\":\"Topology\",\"metadata\":{\"name\":\"%s\"},\n"
		    "\"spec\":{\"levels\":[\n",
		    format->api_version, name);
	for (int i = 0; i < levels.count; i++)
		text_printf(text, "{\"nodeLabel\":\"%s\"},\n", levels.at[i]);
	text_add(text, "{\"nodeLabel\":\"kubernetes.io/hostname\"}]}}");
}

static bool write_topologies(struct text *text, const struct cluster *cluster, struct graph *graph,
			     const struct kube_options *options, struct report *report)
{
	const char *domain_key = options->keys->domain;
	struct labels labels;

	if (!plan(&labels, cluster, graph, options, report))
		return false;

	struct strings levels = topology_levels(&labels, options->keys);
	bool has_tree = labels.depth > 0;
	bool has_own = levels.count == labels.depth && column_count(cluster, labels.domains) > 0;

	if (levels.count >= TOPOLOGY_LEVEL_LIMIT)
		return report_error(report,
				    "a Topology has at most %d levels, and this one would have %d; "
				    "make the labels and the Topology with --levels %d",
				    TOPOLOGY_LEVEL_LIMIT, levels.count + 1,
				    TOPOLOGY_LEVEL_LIMIT - 2);
	text_add(text, has_tree && has_own ? LIST_START "\n" : "");
	if (has_tree)
		add_topology(text, options->format, TREE_TOPOLOGY, levels);
	text_add(text, has_tree && has_own ? ",\n" : "");
	if (has_own)
		add_topology(text, options->format, DOMAIN_TOPOLOGY,
			     (struct strings){&domain_key, 1});
	text_add(text, has_tree && has_own ? LIST_END : "\n");
	return true;
}

static bool write_annotations(struct text *text, const struct cluster *cluster, struct graph *graph,
			      const struct kube_options *options, struct report *report)
{
	const char *key = SLINKY_KEY;
	struct node_fields fields = {
		"annotations", {&key, 1}, {slinky_plan(cluster, graph, options, report)}};

	for (const struct key_set *keys = key_sets; keys->name && fields.columns[0]; keys++)
		if (labels_read(cluster, keys).depth > 0) {
			report_note(report, "apply this with --field-manager=topopipe-slinky; with "
					    "the manager of the labels, kubectl removes them");
			break;
		}
	return fields.columns[0] && add_nodes(text, cluster, &fields, report);
}

const struct kube_format kube_formats[] = {
	{"labels", write_labels},
	{"kueue", write_topologies, "kueue.x-k8s.io/v1beta2"},
	{"kai", write_topologies, "kai.scheduler/v1alpha1"},
	{"slinky", write_annotations, .is_slurms = true},
	{0},
};
