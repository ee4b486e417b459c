/* The options of the readers whose devices have names and no GUIDs. */
#include "stages/stages.h"

static const char *hosts;
static struct wiring_options given;

const struct cli_option wiring_cli_options[] = {
	{"hosts", "LIST", "these devices are the hosts: a hostlist or @FILE", .value = &hosts},
	{"management", "GLOB", "leave out these switches or hosts' ports; none keeps all",
	 .values = &given.management},
	{"keep-domain", NULL, "keep the domain in names", .flag = &given.keep_domain},
	{0},
};

struct wiring_options wiring_options_given(struct cli *cli)
{
	static struct strings names;

	if (hosts) {
		names = cli_hostlist(cli, "--hosts", hosts);
		given.hosts = &names;
	}
	return given;
}
