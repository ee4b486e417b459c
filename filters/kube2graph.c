/* kube2graph: read the labels of Kubernetes nodes as a tree. */
#include "base/parse.h"
#include "cli/cli.h"
#include "kube/kube.h"

static const char *tier_list;
static bool keep_domain, one_root;

static const struct cli_option options[] = {
	{"tiers", "KEY,...", "the keys of the labels that tell a node's place, from the leaf up",
	 .value = &tier_list},
	{"one-root", NULL, "join separate trees under one root", .flag = &one_root},
	{"keep-domain", NULL, "keep the DNS domain in host names", .flag = &keep_domain},
	{0},
};

static const struct command command = {
	.name = "kube2graph",
	.operands = "[FILE...]",
	.summary = "Turn the labels of Kubernetes nodes into a tree of hosts, with their NVLink "
		   "domains.",
	.options = options,
	.example = "kubectl get nodes -o json | kube2graph | topoconf-emit",
};

static struct strings tier_keys(struct cli *cli)
{
	struct names keys = {.arena = cli->arena};

	for (const char *at = tier_list; at; at = *at ? at + 1 : NULL) {
		size_t length = strcspn(at, ",");
		const char *key = trim(arena_copy(cli->arena, at, length));
		int count = keys.count;

		if (!*key || strchr(key, '=') || names_add(&keys, key) != count ||
		    count == TIER_LIMIT)
			cli_usage_error(
				cli, "--tiers needs up to %d different keys, with commas between",
				TIER_LIMIT);
		at += length;
	}
	return (struct strings){keys.at, keys.count};
}

int main(int argc, char **argv)
{
	struct cli *cli = cli_start(&command, argc, argv);
	struct cluster *cluster = cluster_create(cli->arena, tier_keys(cli));
	struct strings files = cli_files(cli);

	for (int i = 0; i < files.count; i++)
		cli_check(cli, cluster_read(cluster, cli_open(cli, files.at[i])));

	struct graph *graph = cluster_to_graph(cluster, keep_domain, one_root, cli->report);

	cli_check(cli, graph);
	return cli_write_graph(cli, graph);
}
