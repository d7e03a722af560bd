/* fields.h - what a record of a GHC eventlog holds, in words. */
#ifndef PW_IMPORT_EVENTLOG_FIELDS_H
#define PW_IMPORT_EVENTLOG_FIELDS_H

#include "import/eventlog/eventlog.h"

/*
 * Such as "pruned 3, free 7". Empty where the type's layout is not known, so that no bytes are
 * given out unread. The environment is never given out.
 */
const char *pw_ghc_fields(struct pw_arena *arena, const struct pw_ghc_record *record);

#endif
