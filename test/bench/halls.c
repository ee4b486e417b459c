/*
 * halls TRAYS CONF PLAIN_CONF SEED...: gives the same jobs to two controllers, which have our
 * blocks and plain ones. For each seed it prints: sizes refused, jobs split, jobs held, and the
 * pods that a large job spans under each. TRAYS is a graph of the trays that are on, with their
 * true nvlink= and pod=. topopipe-placement(7) has the method.
 */
#include "sbatch.h"

enum { JOBS = 200, BUSY_PERCENT = 80, RACK = 18, OTHER_SEGMENT = 16 };

static const char *our_conf, *plain_conf;

static struct ints ask(const char *conf, int size, const char *option)
{
	setenv("SLURM_CONF", conf, 1);
	return ask_sbatch(size, option);
}

/* For each value of the tag that the job's hosts have, how many have it. */
static struct ints count_by(struct ints job, const char *tag)
{
	struct names values = {.arena = &arena};
	struct ints counts = {ints_filled(&arena, job.count, 0), 0};

	for (int i = 0; i < job.count; i++)
		counts.at[names_add(&values, tags_get_or(hosts->at[job.at[i]].tags, tag, ""))]++;
	counts.count = values.count;
	return counts;
}

static bool is_split(struct ints job, int segment)
{
	struct ints counts = count_by(job, "nvlink");

	for (int i = 0; i < counts.count; i++)
		if (counts.at[i] % segment != 0)
			return true;
	return false;
}

static int count_refused(void)
{
	int refused = 0;

	for (int size = 1; size <= hosts->count; size++)
		refused += ask(our_conf, size, NULL).count == 0 &&
			   ask(plain_conf, size, NULL).count > 0;
	return refused;
}

/* The hall goes on with the plain file's choices, so both controllers see the same free nodes. */
static void run_jobs(void)
{
	static const int sizes[] = {1, 2, 4, 8, 9, 16, 18, 32, 36, 64, 72};
	static struct ints running[JOBS];
	int count = 0, in_use = 0, split = 0, held = 0, large = 0;
	double our_pods = 0, plain_pods = 0;

	for (int j = 0; j < JOBS; j++) {
		int size = sizes[lrand48() % COUNT_OF(sizes)];
		int segment = size <= RACK ? size : size % RACK == 0 ? RACK : OTHER_SEGMENT;
		const char *option =
			drand48() < 0.5 ? arena_printf(&arena, "--segment=%d", segment) : NULL;

		while (count > 0 && 100 * (in_use + size) > BUSY_PERCENT * hosts->count) {
			struct ints *job = &running[lrand48() % count];

			mark(*job, false);
			in_use -= job->count;
			*job = running[--count];
		}

		struct ints ours = ask(our_conf, size, option),
			    plain = ask(plain_conf, size, option);

		held += ours.count < plain.count;
		split += option && is_split(ours, segment);
		if (size > RACK && ours.count > 0 && plain.count > 0) {
			our_pods += count_by(ours, "pod").count;
			plain_pods += count_by(plain, "pod").count;
			large++;
		}
		mark(running[count++] = plain, true);
		in_use += plain.count;
	}
	while (count > 0)
		mark(running[--count], false);
	printf("%d %d %.3f %.3f\n", split, held, our_pods / large, plain_pods / large);
}

int main(int argc, char **argv)
{
	check(argc > 4 || report_error(&report, "usage: halls TRAYS CONF PLAIN_CONF SEED..."));
	read_hosts(argv[1]);
	our_conf = argv[2];
	plain_conf = argv[3];

	int refused = count_refused();

	for (int i = 4; i < argc; i++) {
		srand48(strtol(argv[i], NULL, 10));
		printf("%d ", refused);
		run_jobs();
	}
	return 0;
}
