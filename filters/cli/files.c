/* A command's input. */
#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/hostlist.h"
#include "cli/cli.h"
#include "graph/format.h"

struct strings cli_files(struct cli *cli)
{
	static const char *standard_input[] = {"-"};

	if (cli->operands.count > 0)
		return cli->operands;
	if (isatty(STDIN_FILENO)) {
		cli_print_usage(cli, stderr);
		exit(STATUS_FAILED);
	}
	return (struct strings){standard_input, 1};
}

bool cli_list_directory(struct cli *cli, const char *path, const char *glob, struct strings *files)
{
	DIR *directory = strcmp(path, "-") == 0 ? NULL : opendir(path);
	struct dirent *entry;

	*files = (struct strings){0};
	if (!directory)
		return false;

	const char *slash = path[strlen(path) - 1] == '/' ? "" : "/";

	for (errno = 0; (entry = readdir(directory)); errno = 0)
		if (fnmatch(glob, entry->d_name, FNM_PERIOD) == 0)
			strings_add(cli->arena, files,
				    arena_printf(cli->arena, "%s%s%s", path, slash, entry->d_name));
	if (errno != 0)
		cli_fail(cli, "%s: %s", path, strerror(errno));
	closedir(directory);
	strings_sort_unique(files);
	return true;
}

struct strings cli_files_and_directories(struct cli *cli, const char *glob)
{
	struct strings given = cli_files(cli), files = {0}, found;

	for (int i = 0; i < given.count; i++) {
		if (!cli_list_directory(cli, given.at[i], glob, &found))
			strings_add(cli->arena, &files, given.at[i]);
		else if (found.count == 0)
			cli_fail(cli, "%s: this directory has no file named %s", given.at[i], glob);
		for (int k = 0; k < found.count; k++)
			strings_add(cli->arena, &files, found.at[k]);
	}
	return files;
}

struct input *cli_open(struct cli *cli, const char *path)
{
	static struct input input;

	input_close(&input);
	cli_check(cli, input_open(&input, path, cli->report));
	return &input;
}

static struct graph *read_graph(struct cli *cli, struct strings files)
{
	struct graph *graph = graph_create(cli->arena);

	for (int i = 0; i < files.count; i++)
		cli_check(cli, graph_read(graph, cli_open(cli, files.at[i])));
	cli_check(cli, graph_normalize(graph, cli->report));
	return graph;
}

struct graph *cli_read_graph(struct cli *cli)
{
	return read_graph(cli, cli_files(cli));
}

struct graph *cli_read_graph_file(struct cli *cli, const char *path)
{
	return read_graph(cli, (struct strings){&path, 1});
}

struct strings cli_hostlist(struct cli *cli, const char *option, const char *value)
{
	struct strings names = {0};

	if (*value == '@') {
		cli_check(cli, input_hostlists(cli_open(cli, value + 1), cli->arena, &names));
	} else {
		const char *fault = hostlist_expand(cli->arena, value, &names);

		if (fault)
			cli_fail(cli, "%s: bad hostlist '%.60s': %s", option, value, fault);
	}
	strings_sort_unique(&names);
	return names;
}
