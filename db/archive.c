#include "db/archive.h"

#include <endian.h>
#include <math.h>
#include <string.h>

#include "db/varint.h"
#include "util/random.h"

#define BLOCK_BYTES (1U << 20U)

struct column_writer {
    struct pw_buffer cells;
    struct pw_buffer contents;
    uint64_t last_integer;
    /* The last text or blob, which is at the end of `contents` for as long as it is repeated. */
    int last_type;
    size_t last_length;
};

static enum pw_cell_kind put_bytes(struct column_writer *column, sqlite3_value *value, int type)
{
    struct pw_buffer *contents = &column->contents;
    const void *bytes = sqlite3_value_blob(value);
    size_t length = (size_t)sqlite3_value_bytes(value);
    bytes = length ? bytes : "";
    if (type == column->last_type && length == column->last_length &&
        memcmp(contents->data + contents->length - length, bytes, length) == 0)
        return PW_CELL_REPEAT;
    pw_varint_put(contents, length);
    pw_buffer_add(contents, bytes, length);
    column->last_length = length;
    return type == SQLITE_TEXT ? PW_CELL_TEXT : PW_CELL_BLOB;
}

static enum pw_cell_kind put_number(struct column_writer *column, sqlite3_value *value, int type)
{
    double real = sqlite3_value_double(value);
    if (type == SQLITE_INTEGER || (real == trunc(real) && fabs(real) < 0x1p53)) {
        uint64_t integer = (uint64_t)sqlite3_value_int64(value);
        pw_varint_put_signed(&column->contents, integer - column->last_integer);
        column->last_integer = integer;
        return PW_CELL_INTEGER;
    }
    uint64_t bits = 0;
    memcpy(&bits, &real, sizeof bits);
    size_t length = sizeof bits - (size_t)__builtin_ctzll(bits) / 8;
    bits = htobe64(bits);
    pw_buffer_add(&column->contents, &bits, length);
    return (enum pw_cell_kind)(PW_CELL_REAL + length);
}

static void put_cell(struct column_writer *column, sqlite3_value *value)
{
    int type = sqlite3_value_type(value);
    unsigned char cell = PW_CELL_EMPTY;
    if (type == SQLITE_TEXT || type == SQLITE_BLOB)
        cell = (unsigned char)put_bytes(column, value, type);
    else if (type != SQLITE_NULL)
        cell = (unsigned char)put_number(column, value, type);
    column->last_type = type;
    pw_buffer_add(&column->cells, &cell, 1);
}

static void put_stream(struct pw_buffer *out, const struct pw_buffer *stream)
{
    pw_varint_put(out, stream->length);
    pw_buffer_add(out, stream->data, stream->length);
}

/* Takes rows until the block is full. Returns how many; `more` is whether others may follow. */
static int64_t make_block(struct pw_buffer *out, struct pw_query *rows, bool *more)
{
    size_t width = (size_t)sqlite3_column_count(rows->statement);
    struct column_writer *columns = pw_arena_alloc(out->arena, width, sizeof *columns);
    PW_EACH(column, columns, width)
        *column = (struct column_writer){.cells = pw_buffer_new(out->arena),
                                         .contents = pw_buffer_new(out->arena)};
    int64_t count = 0;
    for (size_t bytes = 0; bytes < BLOCK_BYTES && (*more = pw_query_row(rows)); count++) {
        bytes = 0;
        PW_EACH(column, columns, width) {
            put_cell(column, sqlite3_column_value(rows->statement, (int)(column - columns)));
            bytes += column->cells.length + column->contents.length;
        }
    }
    PW_EACH(column, columns, width) {
        put_stream(out, &column->cells);
        put_stream(out, &column->contents);
    }
    return count;
}

typedef void block_taker(void *context, const char *table, int64_t count,
                         const struct pw_buffer *block);

static void visit_blocks(struct pw_db *db, block_taker *take, void *context)
{
    /* While this statement runs, no writer gets in. */
    for (struct pw_query tables = pw_query_start(db, "tables"); pw_query_row(&tables);) {
        const char *table = pw_query_borrow(&tables);
        struct pw_query rows =
            pw_query_of(db, pw_sql_format(db->arena, "SELECT * FROM \"%w\"", table));
        for (bool more = true; more;) {
            struct pw_buffer block = pw_buffer_new(pw_arena_new());
            int64_t count = make_block(&block, &rows, &more);
            if (count)
                take(context, table, count, &block);
            pw_arena_free(block.arena);
        }
    }
}

static void add_block(void *archive, const char *table, int64_t count,
                      const struct pw_buffer *block)
{
    struct pw_query query = pw_query_start(archive, "add_block");
    pw_query_bind_text(&query, table);
    pw_query_bind_integer(&query, count);
    pw_query_bind_blob(&query, block->data, block->length);
    pw_query_run(&query);
}

void pw_archive_pack(struct pw_db *archive, struct pw_db *db)
{
    pw_db_execute(archive, "begin_write");
    pw_db_execute(archive, "make_archive");
    visit_blocks(db, add_block, archive);
    pw_db_execute(archive, "commit");
}

static void hash_block(void *context, const char *table, int64_t count,
                       const struct pw_buffer *block)
{
    uint64_t *hash = context;
    *hash = pw_hash(*hash, table, strlen(table));
    *hash = pw_hash(*hash, &count, sizeof count);
    *hash = pw_hash(*hash, block->data, block->length);
}

enum pw_status pw_db_digest(struct pw_db *db, uint64_t *out, struct pw_error *err)
{
    *out = PW_HASH_START;
    visit_blocks(db, hash_block, out);
    return pw_db_status(db, err);
}
