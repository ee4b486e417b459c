/*
 * The method is that of J. Skilling, "Programming the Hilbert curve", AIP Conf. Proc. 707 (2004).
 */
#include "order/private.h"

uint64_t hilbert_number(struct point point, int bits)
{
	uint64_t number = 0;

	for (int bit = bits - 1; bit >= 0; bit--) {
		uint64_t lower = (UINT64_C(1) << bit) - 1;

		/* Each bit is a digit of a Gray code, and mirrors or turns all that is finer. */
		for (int axis = 0; axis < point.axes; axis++) {
			uint64_t digit = point.at[axis] >> bit & 1;
			uint64_t differing = (point.at[0] ^ point.at[axis]) & lower;

			number = number << 1 | (digit ^ (number & 1));
			if (digit) {
				point.at[0] ^= lower;
			} else {
				point.at[0] ^= differing;
				point.at[axis] ^= differing;
			}
		}
	}
	return number;
}
