/* A real library: SQLite filters, groups and sums a table in memory. */
#include <sqlite3.h>

#include "common.h"

enum {
    GROUPS = 16
};

static bool fill(sqlite3 *db, int64_t rows, int64_t expected[GROUPS])
{
    uint64_t state = SEED;
    sqlite3_stmt *insert = NULL;
    bool good =
        sqlite3_exec(db, "CREATE TABLE sales (region, amount); BEGIN", NULL, NULL, NULL) ==
            SQLITE_OK &&
        sqlite3_prepare_v2(db, "INSERT INTO sales VALUES (?, ?)", -1, &insert, NULL) == SQLITE_OK;
    for (int64_t i = 0; good && i < rows; i++) {
        int region = (int)(next_random(&state) % GROUPS);
        int amount = (int)(next_random(&state) % 1000);
        expected[region] += amount >= 500 ? amount : 0;
        sqlite3_bind_int(insert, 1, region);
        sqlite3_bind_int(insert, 2, amount);
        good = sqlite3_step(insert) == SQLITE_DONE && sqlite3_reset(insert) == SQLITE_OK;
    }
    sqlite3_finalize(insert);
    return good && sqlite3_exec(db, "COMMIT", NULL, NULL, NULL) == SQLITE_OK;
}

PW_BENCH(sqlite_query, b)
{
    sqlite3 *db = NULL;
    sqlite3_stmt *query = NULL;
    int64_t expected[GROUPS] = {0};
    int64_t sums[GROUPS] = {0};
    if (sqlite3_open(":memory:", &db) != SQLITE_OK || !fill(db, pw_arg(b, 0), expected) ||
        sqlite3_prepare_v2(
            db, "SELECT region, sum(amount) FROM sales WHERE amount >= 500 GROUP BY region", -1,
            &query, NULL) != SQLITE_OK)
        pw_fail_bench(b, "SQLite: %s", sqlite3_errmsg(db));
    PW_LOOP(b) {
        while (sqlite3_step(query) == SQLITE_ROW)
            sums[sqlite3_column_int(query, 0)] = sqlite3_column_int64(query, 1);
        sqlite3_reset(query);
    }
    for (size_t i = 0; i < GROUPS; i++)
        PW_CHECK(b, sums[i] == expected[i]);
    pw_set_items(b, (double)pw_arg(b, 0));
    sqlite3_finalize(query);
    sqlite3_close(db);
}
PW_ARGS(sqlite_query, 2000)
