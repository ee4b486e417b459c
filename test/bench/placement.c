/*
 * placement GRAPH SEED [PORT]: places a seeded stream of jobs on the graph's hosts, and prints the
 * mean hops between two nodes of a job. With PORT, sbatch is asked where each would go; without, a
 * direct search of the cabling decides. topopipe-placement(7) has the method.
 */
#include <math.h>
#include <netinet/in.h>
#include <stdlib.h>
#include <sys/socket.h>

#include "base/hostlist.h"
#include "base/run.h"
#include "distance/distance.h"
#include "graph/cabling.h"
#include "graph/format.h"

enum { SCORED_JOBS = 200, LARGEST_JOB = 256, BUSY_PERCENT = 80 };

static struct arena arena;
static struct report report = {.arena = &arena};
static const struct entities *hosts;
static int **hops; /* by two hosts: the cables between their switches */
static bool *busy;

static void check(bool ok)
{
	if (ok)
		return;
	fprintf(stderr, "placement: %s\n", report.error ? report.error : "Slurm refused a job");
	exit(2);
}

static void read_fabric(const char *path)
{
	struct graph *graph = graph_create(&arena);
	struct input input;

	check(input_open(&input, path, &report) && graph_read(graph, &input) &&
	      graph_normalize(graph, &report));

	const struct cabling *cabling = cabling_create(&arena, graph);

	hosts = &graph->hosts;
	hops = arena_alloc(&arena, hosts->count, sizeof *hops);
	busy = arena_alloc(&arena, hosts->count, sizeof *busy);
	for (int a = 0; a < hosts->count; a++) {
		const int *from =
			distances_from(&arena, &cabling->neighbours, lists_get(&cabling->plugs, a));

		hops[a] = ints_filled(&arena, hosts->count, cabling->switch_count);
		for (int b = 0; b < hosts->count; b++)
			for (int i = cabling->plugs.start[b]; i < cabling->plugs.start[b + 1]; i++)
				hops[a][b] = min_int(hops[a][b], from[cabling->plugs.values[i]]);
	}
}

static double mean_hops(struct ints job)
{
	double sum = 0;

	for (int a = 0; a < job.count; a++)
		for (int b = 0; b < a; b++)
			sum += hops[job.at[a]][job.at[b]];
	return 2 * sum / job.count / (job.count - 1);
}

/* From one host, adds the free host that is nearest to all those taken, again and again. */
static void grow(struct ints job, int start)
{
	struct arena scratch = {0};
	int *pull = ints_filled(&scratch, hosts->count, 0);

	for (int i = 0, next = start; i < job.count; i++) {
		pull[job.at[i] = next] = NONE;
		next = NONE;
		for (int h = 0; h < hosts->count; h++)
			if (!busy[h] && pull[h] != NONE) {
				pull[h] += hops[job.at[i]][h];
				next = next == NONE || pull[h] < pull[next] ? h : next;
			}
	}
	arena_free(&scratch);
}

static struct ints search(int size)
{
	struct ints best = {ints_filled(&arena, size, 0), size},
		    job = {ints_filled(&arena, size, 0), size};
	double least = INFINITY;

	for (int start = 0, last = NONE; start < hosts->count; start++) {
		if (busy[start] || (last != NONE && hops[last][start] == 0))
			continue;
		grow(job, last = start);
		if (mean_hops(job) < least) {
			least = mean_hops(job);
			memcpy(best.at, job.at, size * sizeof *job.at);
		}
	}
	return best;
}

/* The controller's nodes stay idle, and each question excludes the busy ones. */
static struct ints ask_slurm(int size)
{
	struct strings others = {0}, names = {0};
	struct ints job = {0};

	for (int h = 0; h < hosts->count; h++)
		if (busy[h])
			strings_add(&arena, &others, hosts->at[h].name);

	struct run run = {(const char *const[]){
		"sbatch", "--test-only", "--exclusive", "--wrap=true",
		arena_printf(&arena, "--nodes=%d", size),
		others.count > 0
			? arena_printf(&arena, "--exclude=%s", hostlist_string(&arena, others))
			: NULL,
		NULL}};

	check(run_command(&run, &report));
	run_close(&run);
	for (int i = 0; i < run.errors.count; i++) {
		const char *list = strstr(run.errors.at[i], " on nodes ");

		if (list && (list += strlen(" on nodes ")))
			hostlist_expand(&arena, arena_copy(&arena, list, strcspn(list, " ")),
					&names);
	}
	check(names.count == size);
	for (int i = 0; i < size; i++)
		ints_add(&arena, &job, entities_find(hosts, names.at[i]));
	return job;
}

/* Slurm soon gives up nodes whose port is closed, but not those that never answer. */
static void listen_for_nodes(int port)
{
	struct sockaddr_in address = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
	int listener = socket(AF_INET, SOCK_STREAM, 0);

	check((bind(listener, (struct sockaddr *)&address, sizeof address) == 0 &&
	       listen(listener, SOMAXCONN) == 0) ||
	      report_error(&report, "cannot listen on port %d", port));
}

static void mark(struct ints job, bool is_busy)
{
	for (int i = 0; i < job.count; i++)
		busy[job.at[i]] = is_busy;
}

/* Jobs count once as many nodes have been given back as there are. */
static double run_jobs(struct ints (*place)(int size))
{
	struct ints *running = arena_alloc(&arena, hosts->count, sizeof *running);
	int count = 0, in_use = 0, ended = 0, largest = min_int(hosts->count / 4, LARGEST_JOB);
	double sum = 0;

	for (int scored = 0; scored < SCORED_JOBS;) {
		int size = (int)lround(2 * pow(largest / 2.0, drand48()));

		while (count > 0 && 100 * (in_use + size) > BUSY_PERCENT * hosts->count) {
			struct ints *job = &running[lrand48() % count];

			mark(*job, false);
			in_use -= job->count;
			ended += job->count;
			*job = running[--count];
		}
		mark(running[count++] = place(size), true);
		in_use += size;
		if (ended >= hosts->count) {
			sum += mean_hops(running[count - 1]);
			scored++;
		}
	}
	return sum / SCORED_JOBS;
}

int main(int argc, char **argv)
{
	check(argc > 2 || report_error(&report, "usage: placement GRAPH SEED [PORT]"));
	read_fabric(argv[1]);
	check(hosts->count >= 8 || report_error(&report, "too few hosts"));
	srand48(strtol(argv[2], NULL, 10));
	if (argc > 3)
		listen_for_nodes((int)strtol(argv[3], NULL, 10));
	printf("%.4f\n", run_jobs(argc > 3 ? ask_slurm : search));
	return 0;
}
