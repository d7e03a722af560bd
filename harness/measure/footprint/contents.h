/*
 * contents.h - what files hold. A suite's benchmarks mostly use the same ones, so each is read
 * once.
 *
 * The path of a checkout does not count where a file has it. A file that cannot be read is like no
 * other.
 */
#ifndef PW_MEASURE_FOOTPRINT_CONTENTS_H
#define PW_MEASURE_FOOTPRINT_CONTENTS_H

#include "image/image.h"
#include "measure/job/session.h"

uint64_t pw_contents_hash(struct pw_session *session, const char *path, const char *checkout);
/* Of only what is loaded, if it is an executable or a library. */
uint64_t pw_contents_fingerprint(struct pw_session *session, const char *path,
                                 const char *checkout);
/* NULL for any other file. */
const struct pw_image *pw_contents_image(struct pw_session *session, const char *path,
                                         const char *checkout);
/* A hash of those variables of our environment whose names are in the file. */
uint64_t pw_contents_variables(struct pw_session *session, const char *path);

#endif
