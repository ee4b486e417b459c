/* The options that choose hosts and adapters, for graph-select and topoconf-update. */
#include "stages/stages.h"

static struct selection selection;
static struct strings keep_lists, drop_lists;

const struct cli_option selecting_options[] = {
	{"hosts", "LIST", "keep these hosts", .values = &keep_lists},
	{"drop-hosts", "LIST", "drop these hosts", .values = &drop_lists},
	{"match", "GLOB", "keep the hosts whose name matches", .values = &selection.match},
	{"where", "KEY=VALUE", "keep the hosts that have this tag", .values = &selection.where},
	{"devices", "GLOB", "keep the adapters whose device name matches",
	 .values = &selection.devices},
	{"drop-devices", "GLOB", "drop the adapters whose device name matches",
	 .values = &selection.drop_devices},
	{"prune", NULL, "drop switches on no shortest path between the remaining hosts",
	 .flag = &selection.prune},
	{0},
};

static struct strings all_names(struct cli *cli, const char *option, struct strings lists)
{
	struct strings all = {0};

	for (int i = 0; i < lists.count; i++) {
		struct strings names = cli_hostlist(cli, option, lists.at[i]);

		for (int k = 0; k < names.count; k++)
			strings_add(cli->arena, &all, names.at[k]);
	}
	return all;
}

struct selection selecting_choose(struct cli *cli)
{
	static struct strings hosts;

	hosts = all_names(cli, "--hosts", keep_lists);
	selection.hosts = keep_lists.count > 0 ? &hosts : NULL;
	selection.drop_hosts = all_names(cli, "--drop-hosts", drop_lists);
	for (int i = 0; i < selection.where.count; i++)
		if (!strchr(selection.where.at[i], '=') || *selection.where.at[i] == '=')
			cli_usage_error(cli, "--where needs KEY=VALUE, as in gpus=8, not '%s'",
					selection.where.at[i]);
	return selection;
}
