/* What a commit changes. These values are the base's. */
#ifndef ACCURACY_EDIT_H
#define ACCURACY_EDIT_H

#define EXTRA_PER_MILLE 0 /* more work in every kernel */
#define STALLS 0          /* 1 adds the stalls */

/* Bytes of unrelated code and data: in a file linked first, and amid the kernels. */
#define UNRELATED_AHEAD 16
#define UNRELATED_AMID 16

#endif
