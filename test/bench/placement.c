/*
 * placement GRAPH SEED [sbatch]: places a seeded stream of jobs on the graph's hosts, and prints
 * the mean hops between two nodes of a job. With a third word, sbatch is asked where each would go;
 * without, a direct search of the cabling decides. topopipe-placement(7) has the method.
 */
#include <math.h>

#include "distance/distance.h"
#include "graph/cabling.h"
#include "sbatch.h"

enum { SCORED_JOBS = 200, LARGEST_JOB = 256, BUSY_PERCENT = 80 };

static int **hops; /* by two hosts: the cables between their switches */

static void read_fabric(const char *path)
{
	const struct cabling *cabling = cabling_create(&arena, read_hosts(path));

	hops = arena_alloc(&arena, hosts->count, sizeof *hops);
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

static struct ints ask_slurm(int size)
{
	struct ints job = ask_sbatch(size, NULL);

	check(job.count == size);
	return job;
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
	check(argc > 2 || report_error(&report, "usage: placement GRAPH SEED [sbatch]"));
	read_fabric(argv[1]);
	check(hosts->count >= 8 || report_error(&report, "too few hosts"));
	srand48(strtol(argv[2], NULL, 10));
	printf("%.4f\n", run_jobs(argc > 3 ? ask_slurm : search));
	return 0;
}
