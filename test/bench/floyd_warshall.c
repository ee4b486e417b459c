/*
 * The yardstick for graph-dist: the textbook loop on an int matrix. Reads the number of switches,
 * then a pair of switch numbers for each cable, and prints the mean of the finite distances.
 */
#include <stdio.h>
#include <stdlib.h>

enum { FAR = 1000000 };

static int read_number(void)
{
	char word[16];

	return scanf("%15s", word) == 1 ? (int)strtol(word, NULL, 10) : -1;
}

int main(void)
{
	int n = read_number();
	int *hops = n > 0 ? calloc((size_t)n * n, sizeof *hops) : NULL;
	double sum = 0, pairs = 0;

	if (!hops)
		return 2;
	for (int i = 0; i < n * n; i++)
		hops[i] = i / n == i % n ? 0 : FAR;
	for (int a, b; (a = read_number()) >= 0 && (b = read_number()) >= 0;)
		hops[a * n + b] = hops[b * n + a] = a != b;

	for (int k = 0; k < n; k++)
		for (int i = 0; i < n; i++)
			for (int j = 0; j < n; j++)
				if (hops[i * n + k] + hops[k * n + j] < hops[i * n + j])
					hops[i * n + j] = hops[i * n + k] + hops[k * n + j];

	for (int i = 0; i < n * n; i++) {
		sum += hops[i] < FAR ? hops[i] : 0;
		pairs += hops[i] > 0 && hops[i] < FAR;
	}
	printf("%.3f\n", sum / pairs);
	free(hops);
	return 0;
}
