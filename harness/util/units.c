#include "util/units.h"

#include <ctype.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Reads a plain non-negative decimal, and returns what follows it and any spaces. */
static const char *parse_number(const char *text, double *value)
{
    text += strspn(text, " ");
    if ((!isdigit((unsigned char)*text) && *text != '.') || strpbrk(text, "xX"))
        return NULL;
    char *end = NULL;
    /* A benchmark program may have adopted a locale with a decimal comma. */
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    *value = strtod_l(text, &end, plain);
    freelocale(plain);
    return end > text && *value < 1e18 ? end + strspn(end, " ") : NULL;
}

bool pw_units_parse_percent(const char *text, double *fraction)
{
    double value = 0;
    const char *unit = parse_number(text, &value);
    if (!unit || strcmp(unit, "%") != 0)
        return false;
    *fraction = value / 100;
    return true;
}

bool pw_units_parse_duration(const char *text, double *ns)
{
    static const struct {
        const char *name;
        double ns;
    } units[] = {{"ns", 1},   {"us", 1e3},   {"ms", 1e6},   {"s", 1e9},
                 {"m", 60e9}, {"min", 60e9}, {"h", 3600e9}, {"d", 86400e9}};
    double value = 0;
    const char *unit = parse_number(text, &value);
    for (size_t i = 0; unit && i < sizeof units / sizeof *units; i++) {
        double total = value * units[i].ns;
        if (strcmp(unit, units[i].name) == 0 && total >= 1 && total < 1e18) {
            *ns = total;
            return true;
        }
    }
    return false;
}

static double magnitude(double value)
{
    return value < 0 ? -value : value;
}

struct pw_label pw_units_format(double value, const char *unit)
{
    static const struct scale {
        const char *unit;
        double factor;
        const char *names[6];
    } scales[] = {
        {"ns", 1000, {" ns", " us", " ms", " s"}},
        {"bytes", 1024, {" B", " KiB", " MiB", " GiB", " TiB"}},
        {"bytes/s", 1000, {" B/s", " kB/s", " MB/s", " GB/s", " TB/s"}},
        {"items/s", 1000, {"/s", " k/s", " M/s", " G/s", " T/s"}},
        {"flop/s", 1000, {" flop/s", " kflop/s", " Mflop/s", " Gflop/s", " Tflop/s"}},
        {"count", 1000, {"", " k", " M", " G", " T"}},
    };
    struct pw_label label;
    for (size_t i = 0; i < sizeof scales / sizeof *scales; i++) {
        if (strcmp(unit, scales[i].unit) != 0)
            continue;
        size_t step = 0;
        for (; magnitude(value) >= 999.5 && scales[i].names[step + 1]; step++)
            value /= scales[i].factor;
        double size = magnitude(value);
        if (size < 0.1)
            snprintf(label.text, sizeof label.text, "%.2g%s", value, scales[i].names[step]);
        else
            snprintf(label.text, sizeof label.text, "%.*f%s", (size < 99.95) + (size < 9.995),
                     value, scales[i].names[step]);
        return label;
    }
    snprintf(label.text, sizeof label.text, "%.4g%s%s", value, *unit ? " " : "", unit);
    return label;
}

struct pw_label pw_units_format_change(double fraction)
{
    struct pw_label label;
    double percent = 100 * fraction;
    double size = magnitude(percent);
    if (size == 0)
        snprintf(label.text, sizeof label.text, "+0%%");
    else if (size >= 1e6)
        snprintf(label.text, sizeof label.text, "%+.2g%%", percent);
    else
        snprintf(label.text, sizeof label.text, "%+.*f%%", (size < 99.95) + (size < 0.995),
                 percent);
    return label;
}

struct pw_label pw_units_format_wait(double ns)
{
    struct pw_label label;
    const double seconds = ns < 1e9 ? 1 : ns / 1e9;
    snprintf(label.text, sizeof label.text, "%.0f %s", seconds < 120 ? seconds : seconds / 60,
             seconds < 120 ? "s" : "min");
    return label;
}
