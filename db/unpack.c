/* Reading an archive's rows back, as archive.h describes them. */
#include <endian.h>
#include <string.h>

#include "db/archive.h"
#include "db/varint.h"
#include "util/text.h"

/* About so many go into one statement, which is twice as fast as a row at a time. */
#define CELLS_AT_ONCE 400

struct column_reader {
    struct pw_bytes cells;
    struct pw_bytes contents;
    uint64_t last_integer;
    struct pw_bytes last_bytes;
    bool is_text;
    const struct pw_numbering *numbering; /* or NULL */
};

struct block {
    struct pw_arena *arena;
    const char *table;
    struct pw_numbering *numbering; /* or NULL */
    int64_t rows_left;
    struct column_reader *columns;
    size_t width;
    sqlite3_stmt *find_by_name; /* where rows are known by name */
};

static struct pw_numbering *numbering_of(struct pw_numberings numberings, const char *table)
{
    PW_EACH(numbering, numberings.items, numberings.count)
        if (pw_text_equal(numbering->table, table))
            return numbering;
    return NULL;
}

struct pw_numberings pw_archive_numberings(struct pw_db *db)
{
    struct pw_numberings all = {0};
    for (struct pw_query query = pw_query_start(db, "tables"); pw_query_row(&query);)
        PW_APPEND(db->arena, all.items, all.count)->table = pw_query_text(&query);
    PW_EACH(table, all.items, all.count) {
        struct pw_query query = pw_query_start(db, "keys_of_table");
        pw_query_bind_text(&query, table->table);
        while (pw_query_row(&query)) {
            *PW_APPEND(db->arena, table->columns, table->width) =
                numbering_of(all, pw_query_borrow(&query));
            table->by_name |= pw_query_integer(&query) != 0;
        }
    }
    return all;
}

static void start_numbering(struct pw_arena *arena, struct pw_db *db,
                            struct pw_numbering *numbering)
{
    numbering->map = NULL;
    numbering->mapped = 0;
    if (numbering->width == 0 || numbering->columns[0] != numbering)
        return;
    struct pw_query query =
        pw_query_of(db, pw_sql_format(arena, "SELECT max(id) FROM \"%w\"", numbering->table));
    numbering->offset = pw_query_number(&query);
}

static struct pw_bytes take_stream(struct pw_bytes *bytes)
{
    size_t length = pw_varint_take(bytes);
    const unsigned char *start = pw_bytes_take(bytes, length);
    return (struct pw_bytes){start, length, bytes->overrun};
}

static double take_real(struct pw_bytes *contents, size_t length)
{
    uint64_t bits = 0;
    double real = 0;
    const unsigned char *bytes = pw_bytes_take(contents, length);
    if (bytes)
        memcpy(&bits, bytes, length);
    bits = be64toh(bits);
    memcpy(&real, &bits, sizeof bits);
    return real;
}

static bool renumber(const struct pw_numbering *numbering, int64_t *id)
{
    if (*id < 1 || *id > (numbering->by_name ? (int64_t)numbering->mapped : INT32_MAX))
        return false;
    *id = numbering->by_name ? numbering->map[*id - 1] : *id + numbering->offset;
    return true;
}

/* Returns whether it made sense. */
static bool bind_cell(struct pw_query *insert, struct column_reader *column)
{
    const unsigned char *cell = pw_bytes_take(&column->cells, 1);
    if (!cell || *cell > PW_CELL_REAL + sizeof(double))
        return false;
    const int number = ++insert->parameter;
    int code = SQLITE_OK;
    if (*cell == PW_CELL_EMPTY) {
        code = sqlite3_bind_null(insert->statement, number);
    } else if (*cell == PW_CELL_INTEGER) {
        column->last_integer += pw_varint_take_signed(&column->contents);
        int64_t integer = (int64_t)column->last_integer;
        if (column->numbering && !renumber(column->numbering, &integer))
            return false;
        code = sqlite3_bind_int64(insert->statement, number, integer);
    } else if (*cell >= PW_CELL_REAL) {
        code = sqlite3_bind_double(insert->statement, number,
                                   take_real(&column->contents, (size_t)(*cell - PW_CELL_REAL)));
    } else {
        if (*cell != PW_CELL_REPEAT) {
            column->last_bytes = take_stream(&column->contents);
            column->is_text = *cell == PW_CELL_TEXT;
        }
        const struct pw_bytes bytes = column->last_bytes;
        code = column->is_text
                   ? sqlite3_bind_text64(insert->statement, number, (const char *)bytes.at,
                                         bytes.left, SQLITE_STATIC, SQLITE_UTF8)
                   : sqlite3_bind_blob64(insert->statement, number, bytes.at, bytes.left,
                                         SQLITE_STATIC);
    }
    return code == SQLITE_OK && !column->contents.overrun;
}

/* Adds the row unless its name is there, and notes which id it has. */
static bool insert_named(const struct block *block, struct pw_query *insert)
{
    struct pw_numbering *numbering = block->numbering;
    const struct pw_bytes name = block->columns[1].last_bytes;
    struct pw_query find = {insert->db, .statement = block->find_by_name};
    sqlite3_bind_null(insert->statement, 1);
    sqlite3_bind_text64(find.statement, 1, (const char *)name.at, name.left, SQLITE_STATIC,
                        SQLITE_UTF8);
    int64_t id = pw_query_number(&find);
    *PW_APPEND(block->arena, numbering->map, numbering->mapped) = id ? id : pw_query_run(insert);
    return block->columns[0].last_integer == numbering->mapped;
}

static const char *repeated(struct pw_arena *arena, const char *text, size_t times)
{
    struct pw_buffer list = pw_buffer_new(arena);
    for (size_t i = 0; i < times; i++) {
        pw_buffer_add(&list, ",", i > 0);
        pw_buffer_add(&list, text, strlen(text));
    }
    return list.data;
}

/* Takes that many rows at a time, until fewer are left. */
static bool insert_rows(struct pw_db *db, struct block *block, int64_t at_once)
{
    if (block->rows_left < at_once)
        return true;
    struct pw_arena *arena = block->arena;
    /* Many archives may say that the same one was pulled. */
    const char *conflict = strcmp(block->table, "pulled") == 0 ? "IGNORE" : "FAIL";
    const char *row = pw_arena_printf(arena, "(%s)", repeated(arena, "?", block->width));
    struct pw_query insert =
        pw_query_of(db, pw_sql_format(arena, "INSERT OR %s INTO \"%w\" VALUES %s", conflict,
                                      block->table, repeated(arena, row, (size_t)at_once)));
    bool sound = true;
    for (; sound && db->status == PW_OK && block->rows_left >= at_once;
         block->rows_left -= at_once) {
        insert.parameter = 0;
        for (int64_t i = 0; i < at_once; i++)
            PW_EACH(column, block->columns, block->width)
                sound &= bind_cell(&insert, column);
        if (sound && block->find_by_name)
            sound = insert_named(block, &insert);
        else if (sound)
            pw_query_run(&insert);
    }
    return sound;
}

static bool insert_block(struct pw_db *db, struct block block, struct pw_bytes bytes)
{
    while (bytes.left && !bytes.overrun) {
        struct column_reader *column = PW_APPEND(block.arena, block.columns, block.width);
        column->cells = take_stream(&bytes);
        column->contents = take_stream(&bytes);
    }
    const struct pw_numbering *numbering = block.numbering;
    if (!block.columns || bytes.overrun || (numbering && numbering->width != block.width))
        return false;
    const bool by_name = numbering && numbering->by_name;
    for (size_t i = by_name; numbering && i < block.width; i++)
        block.columns[i].numbering = numbering->columns[i];
    if (by_name) {
        const char *find =
            pw_sql_format(block.arena, "SELECT id FROM \"%w\" WHERE name = ?", block.table);
        block.find_by_name = pw_query_of(db, find).statement;
    } else if (!insert_rows(db, &block, 1 + (CELLS_AT_ONCE - 1) / (int64_t)block.width)) {
        return false;
    }
    return insert_rows(db, &block, 1);
}

/* The tables that go by name come before those that refer to them, as it happens alphabetically. */
void pw_archive_unpack(struct pw_db *db, struct pw_db *archive, struct pw_numberings numberings)
{
    struct pw_arena *scratch = pw_arena_new();
    PW_EACH(numbering, numberings.items, numberings.count)
        start_numbering(scratch, db, numbering);
    for (struct pw_query query = pw_query_start(archive, "blocks"); pw_query_row(&query);) {
        const char *table = pw_query_borrow(&query);
        const struct block block = {scratch, table, numbering_of(numberings, table),
                                    .rows_left = pw_query_integer(&query)};
        struct pw_bytes bytes = {0};
        bytes.at = pw_query_blob(&query, &bytes.left);
        if (!table || !insert_block(db, block, bytes))
            pw_db_damaged(archive, "some packed rows cannot be read");
    }
    pw_arena_free(scratch);
}
