/* Asking a slurmctld of test/bin/with-slurm where it would put a job. */
#ifndef TOPOPIPE_BENCH_SBATCH_H
#define TOPOPIPE_BENCH_SBATCH_H

#include <stdlib.h>

#include "base/hostlist.h"
#include "base/run.h"
#include "graph/format.h"

static struct arena arena;
static struct report report = {.arena = &arena};
static const struct entities *hosts;
static bool *busy; /* by host */

static inline void check(bool ok)
{
	if (ok)
		return;
	fprintf(stderr, "benchmark: %s\n", report.error ? report.error : "Slurm refused a job");
	exit(2);
}

static inline struct graph *read_hosts(const char *path)
{
	struct graph *graph = graph_create(&arena);
	struct input input;

	check(input_open(&input, path, &report) && graph_read(graph, &input) &&
	      graph_normalize(graph, &report));
	hosts = &graph->hosts;
	busy = arena_alloc(&arena, hosts->count, sizeof *busy);
	return graph;
}

/*
 * The job's hosts, or none where it cannot start. The controller's nodes stay idle, and each
 * question excludes the busy ones. `option` may be NULL.
 */
static inline struct ints ask_sbatch(int size, const char *option)
{
	struct strings others = {0}, names = {0};
	const char *argv[8] = {"sbatch",
			       "--test-only",
			       "--exclusive",
			       "--wrap=true",
			       arena_printf(&arena, "--nodes=%d", size),
			       option};
	struct run run = {argv};
	struct ints job = {0};

	for (int h = 0; h < hosts->count; h++)
		if (busy[h])
			strings_add(&arena, &others, hosts->at[h].name);
	if (others.count > 0)
		argv[option ? 6 : 5] =
			arena_printf(&arena, "--exclude=%s", hostlist_string(&arena, others));
	run_command(&run, &(struct report){.arena = &arena});
	run_close(&run);
	for (int i = 0; i < run.errors.count; i++) {
		const char *line = run.errors.at[i], *list = strstr(line, " on nodes ");

		if (strstr(line, "allocation failure: Requested") ||
		    strstr(line, "allocation failure: Node count"))
			return job;
		if (list && (list += strlen(" on nodes ")))
			hostlist_expand(&arena, arena_copy(&arena, list, strcspn(list, " ")),
					&names);
	}
	check(names.count == size || report_error(&report, "sbatch gave no answer"));
	for (int i = 0; i < names.count; i++)
		ints_add(&arena, &job, entities_find(hosts, names.at[i]));
	return job;
}

static inline void mark(struct ints job, bool is_busy)
{
	for (int i = 0; i < job.count; i++)
		busy[job.at[i]] = is_busy;
}

#endif
