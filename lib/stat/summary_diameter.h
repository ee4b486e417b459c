/* The diameter of a network, without a search from each of its switches. */
#ifndef TOPOPIPE_SUMMARY_DIAMETER_H
#define TOPOPIPE_SUMMARY_DIAMETER_H

#include "base/ints.h"

/* The most hops between two switches. There is at least one, and paths join them all. */
int exact_diameter(const struct lists *neighbours);

#endif
