/* kube-emit: write a graph as labels on Kubernetes nodes. */
#include "edit/merge.h"
#include "groups/guards.h"
#include "kube/kube.h"
#include "stages/stages.h"

static const char *cluster_path, *format_name, *keys_name, *rename_path, *levels, *max_change;
static const char *node_list, *tag_list;
static struct strings tag_paths;
static bool force;
static struct kube_options chosen;

static const struct cli_option options[] = {
	{"cluster", "FILE", "the output of 'kubectl get nodes -o json'", .value = &cluster_path},
	{"format", "FORMAT", "write labels (the default), kueue, kai or slinky",
	 .value = &format_name},
	{"keys", "NAME", "use the keys of topopipe (the default) or topograph",
	 .value = &keys_name},
	{"tags", "GRAPH", "take the hosts' NVLink domains from this graph", .values = &tag_paths},
	{"rename", "FILE", "rename hosts and switches by lines of 'OLD NEW'",
	 .value = &rename_path},
	{"levels", "N", "write at most N tiers: the N-1 lowest and the root", .value = &levels},
	{"max-change", "PERCENT", "how many nodes may move; by default 10", .value = &max_change},
	{"force", NULL, "accept any change", .flag = &force},
	{"previous", "FILE", "for slinky: Slurm's file in use, as for topoconf-emit",
	 .value = &chosen.slurm.previous_path},
	{"nodes", "LIST", "for slinky: Slurm's nodes, as for topoconf-emit", .value = &node_list},
	{"topology", "NAME", "for slinky: the name of Slurm's topology, if not 'default'",
	 .value = &chosen.slurm.name},
	{"block-by", "TAG[,TAG]", "for slinky: blocks by this host tag, as for topoconf-emit",
	 .value = &tag_list},
	{"with-block", NULL, "for slinky: blocks beside the tree, as for topoconf-emit",
	 .flag = &chosen.slurm.with_block},
	{0},
};

static const struct command command = {
	.name = "kube-emit",
	.operands = "--cluster FILE [GRAPH...]",
	.summary = "Write a graph as labels on Kubernetes nodes, for kubectl to apply.",
	.options = options,
	.example = "ibnetdiscover | ib2graph | kube-emit --cluster <(kubectl get nodes -o json) |\n"
		   "    kubectl apply --server-side --field-manager=topopipe -f -",
};

static void choose_rows(struct cli *cli)
{
	struct strings formats = {0}, keys = {0};

	do
		strings_add(cli->arena, &formats, kube_formats[formats.count].name);
	while (formats.at[formats.count - 1]);
	do
		strings_add(cli->arena, &keys, key_sets[keys.count].name);
	while (keys.at[keys.count - 1]);
	chosen.format =
		&kube_formats[format_name ? cli_choice(cli, "--format", format_name, formats.at)
					  : 0];
	chosen.keys = &key_sets[keys_name ? cli_choice(cli, "--keys", keys_name, keys.at) : 0];
}

static void choose_slurms(struct cli *cli)
{
	static struct strings nodes;
	struct emit_options *slurm = &chosen.slurm;

	if (chosen.format->is_slurms && (keys_name || levels))
		cli_usage_error(cli, "--keys and --levels are for labels, not for --format slinky");
	if (!chosen.format->is_slurms &&
	    (slurm->previous_path || node_list || slurm->name || tag_list || slurm->with_block))
		cli_usage_error(cli, "--previous, --nodes, --topology, --block-by and --with-block "
				     "need --format slinky");
	if (node_list) {
		nodes = cli_hostlist(cli, "--nodes", node_list);
		slurm->nodes = &nodes;
	}
	if (tag_list)
		slurm->block_tag = emitting_split_tags(cli, tag_list, &slurm->pod_tag);
	slurm->format = emit_format_named("yaml");
	slurm->releases = ALL_RELEASES;
	slurm->renames = chosen.renames;
	emitting_check_entries(cli, slurm);
}

int main(int argc, char **argv)
{
	struct cli *cli = cli_start(&command, argc, argv);
	struct renames renames = {.hosts.arena = cli->arena};
	struct cluster *cluster = cluster_create(cli->arena, (struct strings){0});
	struct text text = {.arena = cli->arena};
	int percent =
		max_change ? cli_percent(cli, "--max-change", max_change) : DEFAULT_MAX_CHANGE;

	if (!cluster_path)
		cli_usage_error(cli, "give --cluster <(kubectl get nodes -o json)");
	if (strcmp(cluster_path, "-") == 0 && strcmp(cli_files(cli).at[0], "-") == 0)
		cli_usage_error(cli,
				"the graph and --cluster cannot both come from standard input");
	chosen.renames = &renames;
	chosen.levels = levels ? cli_number(cli, "--levels", levels, 1, TIER_LIMIT) : 0;
	chosen.max_change = force ? 100 : percent;
	choose_rows(cli);
	choose_slurms(cli);
	if (rename_path)
		cli_check(cli, renames_read(&renames, cli_open(cli, rename_path)));

	struct graph *graph = cli_read_graph(cli);

	for (int i = 0; i < tag_paths.count; i++)
		cli_check(cli, merge_host_tags(graph, cli_read_graph_file(cli, tag_paths.at[i]),
					       &renames, cli->report));
	cli_check(cli, cluster_read(cluster, cli_open(cli, cluster_path)));
	cli_check(cli, chosen.format->write(&text, cluster, graph, &chosen, cli->report));
	output_text(cli_output(cli), &text);
	return cli_finish(cli, STATUS_DONE);
}
