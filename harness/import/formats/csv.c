/* CSV and TSV, with a row for each repetition, or for each summary. */
#include <ctype.h>
#include <math.h>
#include <string.h>
#include <strings.h>

#include "import/common/dates.h"
#include "import/common/numbers.h"
#include "import/common/rows.h"
#include "import/common/units.h"
#include "import/formats/format.h"
#include "util/text.h"

#define UNCLOSED "a quote is never closed. Add the missing \", and double any inside a field"

enum column {
    BENCHMARK,
    VALUE,
    COMMIT,
    METRIC,
    UNIT,
    DATE,
    BETTER,
    STANDARD_ERROR,
    SAMPLE_COUNT,
    SOURCE,
    EVENT,
    MACHINE,
    COMPILER,
    MEASURED_AT,
    DIRTY,
    REGION_PARENT,
    RUN,
    COLUMNS
};

static const char *const titles[COLUMNS] = {
    "benchmark", "value",          "commit",       "metric",        "unit",   "date",
    "better",    "standard_error", "sample_count", "source",        "event",  "machine",
    "compiler",  "measured_at",    "dirty",        "region_parent", "run_uid"};

enum {
    NAMED = 1,
    FOLDED = 2
};

struct table {
    struct pw_result_builder *builder;
    struct pw_rows *rows;
    size_t columns[COLUMNS]; /* SIZE_MAX where it is absent */
    size_t width;
    const char *header_unit; /* from a title such as "Value (ms)" */
    char mark;
    char order;
    struct pw_buffer key;
    double sum; /* of the values so far */
    size_t summed;
    struct pw_pool names; /* each tagged with NAMED, FOLDED or both */
};

static enum column column_of(const char *title)
{
    title += strspn(title, "# ");
    enum column column = 0;
    for (; column < COLUMNS; column++) {
        const char *rest = pw_input_after(title, titles[column]);
        if (rest && (!*rest || (column == VALUE && strchr("([", *rest))))
            break;
    }
    return column;
}

static bool is_header(const struct pw_rows *rows, const void *context)
{
    (void)context;
    unsigned found = 0;
    for (size_t i = 0; i < rows->filled && i < PW_ROWS_MOST_FIELDS; i++)
        found |= 1U << column_of(pw_rows_field(rows, i));
    return found & 1U << BENCHMARK && found & 1U << VALUE;
}

static void read_header(struct table *table)
{
    struct pw_result_builder *builder = table->builder;
    struct pw_strings unknown = {0};
    builder->line = table->rows->line;
    table->width = table->rows->filled;
    if (table->rows->unclosed)
        pw_result_builder_refuse(builder, UNCLOSED);
    if (table->width > PW_ROWS_MOST_FIELDS)
        pw_result_builder_refuse(builder, "it has more than the limit of %d columns",
                                 PW_ROWS_MOST_FIELDS);
    for (enum column column = 0; column < COLUMNS; column++)
        table->columns[column] = SIZE_MAX;
    for (size_t i = 0; i < table->width && builder->status == PW_OK; i++) {
        const char *title = pw_rows_field(table->rows, i);
        enum column column = column_of(title);
        if (column == COLUMNS && *title)
            pw_strings_add(builder->scratch, &unknown, pw_arena_copy(builder->scratch, title));
        else if (column < COLUMNS && table->columns[column] != SIZE_MAX)
            pw_result_builder_refuse(
                builder, "the column \"%s\" appears twice. Remove or rename one", titles[column]);
        else if (column < COLUMNS)
            table->columns[column] = i;
        const char *bracket = column == VALUE ? strpbrk(title, "([") : NULL;
        if (bracket)
            table->header_unit =
                pw_arena_slice(builder->scratch, bracket + 1, strcspn(bracket + 1, ")]"));
    }
    if (unknown.count)
        pw_result_builder_note(builder, "these columns were not used: %s",
                               pw_strings_some(builder->scratch, &unknown));
}

/* Without the apostrophe that keeps a spreadsheet from taking it for a formula. */
static const char *cell(const struct table *table, enum column column)
{
    const char *text = pw_rows_field(table->rows, table->columns[column]);
    return text + (text[0] == '\'' && text[1] && strchr(PW_TEXT_FORMULA_STARTS, text[1]));
}

/* What the rows say of a convention that no one row need show. */
struct evidence {
    char shown;
    size_t line; /* of the first that reads both ways */
    const char *example;
};

static void weigh(struct table *table, struct evidence *evidence, char shown, const char *text)
{
    if (shown == '?' && !evidence->example) {
        evidence->line = table->rows->line;
        evidence->example = pw_arena_copy(table->builder->scratch, text);
    } else if (shown && shown != '?' && !evidence->shown) {
        evidence->shown = shown;
    }
}

static char choose_mark(struct table *table, const struct evidence *marks)
{
    char separator = table->rows->separator;
    bool has_comma = marks->example && strchr(marks->example, ',');
    if (table->builder->hints.decimal)
        return table->builder->hints.decimal;
    if (marks->shown)
        return marks->shown;
    /* Semicolons go with decimal commas, and commas with points. Only the other way is in doubt. */
    if (marks->example && has_comma != (separator == ';')) {
        table->builder->line = marks->line;
        pw_result_builder_refuse(
            table->builder,
            "%s may have a decimal mark or a thousands separator, and no other value "
            "tells. Give --decimal point or --decimal comma",
            marks->example);
    }
    return has_comma ? ',' : '.';
}

static void detect_conventions(struct table *table)
{
    struct pw_result_builder *builder = table->builder;
    const char *start = table->rows->at;
    size_t line = table->rows->next_line;
    struct evidence marks = {0};
    struct evidence orders = {0};
    while (pw_rows_next(table->rows)) {
        if (table->rows->filled < 2)
            continue;
        weigh(table, &marks, pw_number_mark(cell(table, VALUE)), cell(table, VALUE));
        weigh(table, &orders, pw_date_order(cell(table, DATE)), cell(table, DATE));
    }
    table->rows->at = start;
    table->rows->next_line = line;

    table->mark = choose_mark(table, &marks);
    table->order = builder->hints.date_order;
    if (!table->order)
        table->order = orders.shown;
    builder->line = orders.line;
    if (!table->order && orders.example)
        pw_result_builder_refuse(
            builder,
            "%s may have the day or the month first, and no other date tells. Give "
            "--dates dmy or --dates mdy",
            orders.example);
}

static const char *date_in(struct table *table, enum column column)
{
    const char *text = cell(table, column);
    const char *date = *text ? pw_date_read(table->builder->scratch, text, table->order) : NULL;
    if (*text && !date)
        pw_result_builder_refuse(
            table->builder,
            "\"%s\" is not a date%s. Write it as 2024-01-31 or 2024-01-31T12:00:00Z", text,
            pw_date_order(text) ? " in the order of the others" : "");
    return date;
}

/* The rows of one commit are one run, whatever their dates, so that repetitions stay together. */
static void choose_run(struct table *table)
{
    struct pw_result_builder *builder = table->builder;
    const char *commit = cell(table, COMMIT);
    const char *date = date_in(table, DATE);
    table->key.length = 0;
    pw_buffer_printf(&table->key, "%s\n%s\n%s\n%s\n%s\n%s", commit, *commit || !date ? "" : date,
                     cell(table, MACHINE), cell(table, COMPILER), cell(table, DIRTY),
                     cell(table, RUN));
    struct pw_run *run = pw_result_builder_run(builder, table->key.data);
    if (date && (!run->origin.date || strcmp(date, run->origin.date) < 0))
        run->origin.date = pw_result_builder_keep(builder, date);
    if (run->count)
        return;
    run->uid = pw_result_builder_keep(builder, cell(table, RUN));
    run->origin.commit = pw_result_builder_keep(builder, commit);
    run->origin.dirty = pw_input_is_word(cell(table, DIRTY), PW_WORDS("true", "1", "yes"));
    run->compiler = pw_result_builder_keep(builder, cell(table, COMPILER));
    run->measured_at = pw_result_builder_keep(builder, date_in(table, MEASURED_AT));
    pw_result_builder_machine(builder, cell(table, MACHINE), 0);
}

static double number_in(struct table *table, enum column column)
{
    double value = NAN;
    const char *text = cell(table, column);
    const char *rest = *text ? pw_number_read(text, table->mark, &value) : "";
    if (!rest || *rest)
        pw_result_builder_refuse(table->builder, "the %s \"%s\" is not a number", titles[column],
                                 text);
    return value;
}

static struct pw_measure measure_of(struct table *table, const char *own_unit)
{
    const char *better = cell(table, BETTER);
    struct pw_measure measure = {
        .benchmark = cell(table, BENCHMARK),
        .metric = *cell(table, METRIC) ? cell(table, METRIC) : NULL,
        .unit = *cell(table, UNIT) ? cell(table, UNIT) : table->header_unit,
        .source = cell(table, SOURCE),
        .event = cell(table, EVENT),
    };
    if (*own_unit && measure.unit &&
        strcmp(pw_unit_convert(own_unit).name, pw_unit_convert(measure.unit).name) != 0)
        pw_result_builder_refuse(table->builder,
                                 "the value is in \"%s\", but its unit is \"%s\". Give one of them",
                                 own_unit, measure.unit);
    measure.unit = *own_unit ? own_unit : measure.unit;
    if (pw_input_is_word(better, PW_WORDS("higher", "lower")))
        measure.direction =
            strcasecmp(better, "higher") == 0 ? PW_DIRECTION_HIGHER : PW_DIRECTION_LOWER;
    else if (*better)
        pw_result_builder_refuse(table->builder, "\"better\" must be higher or lower, not \"%s\"",
                                 better);
    return measure;
}

/* What a spreadsheet puts under a column. A benchmark may have that name, but hardly that value. */
static bool is_total(struct table *table, double value)
{
    if (table->summed > 1 && fabs(value - table->sum) <= 1e-6 * fabs(value) &&
        pw_input_is_word(cell(table, BENCHMARK),
                         PW_WORDS("", "total", "grand total", "sum", "summe", "gesamt")))
        return true;
    table->sum += value;
    table->summed++;
    return false;
}

static void notice_look_alike(struct table *table)
{
    struct pw_arena *scratch = table->builder->scratch;
    const char *name = cell(table, BENCHMARK);
    struct pw_arena *file_arena = table->builder->file_arena;
    uint32_t *uses = pw_pool_tag(&table->names, pw_pool_add(file_arena, &table->names, name));
    if (*uses & NAMED)
        return;
    *uses |= NAMED;
    char *folded = pw_arena_slice(scratch, name, strlen(name) - pw_text_ends(name, "."));
    for (char *at = folded; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    uses = pw_pool_tag(&table->names, pw_pool_add(file_arena, &table->names, folded));
    if (*uses & FOLDED)
        pw_result_builder_note(
            table->builder,
            "on line %zu, \"%s\" is nearly the name of an earlier benchmark, and was "
            "taken for another",
            table->rows->line, name);
    *uses |= FOLDED;
}

/* Returns false for a row whose value is neither a number nor a word for the lack of one. */
static bool read_row(struct table *table)
{
    struct pw_result_builder *builder = table->builder;
    const char *text = cell(table, VALUE);
    double value = NAN;
    const char *unit = pw_number_read(text, table->mark, &value);
    bool failed = pw_input_is_word(text, PW_WORDS("error", "failed", "fail", "timeout", "crash"));
    bool lacking = pw_input_is_word(text, PW_WORDS("", "-", "–", "—", "na", "n/a", "#n/a", "nan",
                                                   "-nan", "null", "none", "inf", "infinity",
                                                   "skipped", "#div/0!", "#value!"));
    if (unit && *unit && pw_unit_convert(unit).name == unit)
        unit = NULL;
    if ((!unit && !failed && !lacking) || table->columns[VALUE] >= table->rows->count)
        return false;

    if (unit && is_total(table, value)) {
        pw_result_builder_note(builder, "line %zu is a total, and was left out", builder->line);
        return true;
    }
    notice_look_alike(table);
    choose_run(table);
    struct pw_measure measure = measure_of(table, unit ? unit : "");
    double count = number_in(table, SAMPLE_COUNT);
    if (lacking)
        pw_result_builder_gap(builder, measure.benchmark, text);
    if (failed)
        pw_result_builder_end(builder, measure.benchmark, PW_FAILED,
                              pw_arena_printf(builder->scratch, "its value is \"%s\"", text));
    else if (lacking && measure.unit)
        pw_result_builder_missing(builder, measure, "the file gives no value");
    else if (!lacking && isnan(count))
        pw_result_builder_sample(builder, measure, value);
    else if (!lacking)
        pw_result_builder_summary(builder, measure, value,
                                  number_in(table, STANDARD_ERROR) * sqrt(count), count);
    if (*cell(table, REGION_PARENT))
        pw_result_builder_region(builder, measure.benchmark, cell(table, REGION_PARENT));
    return true;
}

/* A rule under a header, as Markdown has it, or a comment. */
static bool is_decoration(const struct table *table)
{
    const char *line = table->rows->start;
    char after = line[strspn(line, "-=:|+ ")];
    return table->rows->filled == 0 || !after || after == '\n' || pw_text_starts(line, "# ") ||
           is_header(table->rows, NULL);
}

static void refuse_row(struct table *table)
{
    const struct pw_rows *rows = table->rows;
    if (rows->unclosed)
        pw_result_builder_refuse(table->builder, UNCLOSED);
    else if (rows->filled > table->width)
        pw_result_builder_refuse(
            table->builder,
            "this row has %zu fields, and the header %zu. Put a field that holds a "
            "'%c' in double quotes",
            rows->filled, table->width, rows->separator);
    else if (rows->count < table->width)
        pw_result_builder_refuse(
            table->builder,
            "this row has %zu fields, and the header %zu. Complete it, or remove it", rows->count,
            table->width);
    else
        pw_result_builder_refuse(
            table->builder,
            "the value \"%s\" is not a number with a decimal %s. Correct it, or leave it empty",
            cell(table, VALUE), table->mark == '.' ? "point" : "comma");
}

/* A line with no separator is a log line, wherever it is. So is one with no number, after the last
 * row. */
static void read_rows(struct table *table)
{
    struct pw_result_builder *builder = table->builder;
    struct pw_rows *rows = table->rows;
    size_t stray = 0;
    PW_EACH_ROW(builder, rows) {
        if (is_decoration(table))
            continue;
        double value = 0;
        const char *rest = pw_number_read(cell(table, VALUE), table->mark, &value);
        bool numeric = rest && !*rest;
        bool shaped =
            rows->count >= table->width && rows->filled <= table->width && !rows->unclosed;
        bool cut_short = rows->count < table->width && rows->count > 1 && !rows->ended;
        bool is_row = !rows->unclosed && !cut_short &&
                      (shaped || (numeric && rows->count < table->width)) &&
                      (rows->filled > 1 || rows->count > 1);
        if (is_row && stray) {
            builder->line = stray;
            pw_result_builder_refuse(
                builder,
                "this line does not have the header's %zu fields. Correct it, or remove it",
                table->width);
        } else if (is_row ? !read_row(table) : numeric || cut_short || rows->unclosed) {
            refuse_row(table);
        } else if (!is_row) {
            stray = rows->count > 1 && !stray ? rows->line : stray;
            pw_result_builder_note(builder, "line %zu is no row of the table, and was left out",
                                   rows->line);
        }
    }
}

static bool read_text(struct pw_result_builder *builder)
{
    struct table *table = pw_arena_alloc(builder->scratch, 1, sizeof *table);
    table->builder = builder;
    table->rows = pw_rows_seek(builder, titles[BENCHMARK], is_header, NULL);
    table->key = pw_buffer_new(builder->scratch);
    if (!table->rows)
        return false;
    read_header(table);
    detect_conventions(table);
    read_rows(table);
    return true;
}

const struct pw_importer pw_csv_importer = {
    .name = "csv",
    .title = "anything with the columns \"benchmark\" and \"value\"",
    .family = PW_IMPORT_TABLE,
    .read_text = read_text,
};
