"""Writes GHC eventlogs for the tests of timelines. Given a folder, it writes seeds for fuzzing."""

import struct
import sys
from pathlib import Path

MS = 1_000_000
SECRET = "TOKEN=hunter2"

# Each type's number, and its fields as struct packs them. With text, the size is variable.
TYPES = {
    "create": (0, "I"),
    "run": (1, "I"),
    "stop": (2, "IHI"),
    "migrate": (4, "IH"),
    "wake": (8, "IH"),
    "gc_start": (9, ""),
    "gc_end": (10, ""),
    "block": (18, "IQH"),
    "message": (19, "text"),
    "gc_idle": (20, ""),
    "gc_work": (21, ""),
    "arguments": (30, "Itext"),
    "environment": (31, "Itext"),
    "counters": (34, "7Q"),
    "spark": (35, ""),
    "spark_run": (38, ""),
    "steal": (39, "H"),
    "fizzle": (40, ""),
    "label": (44, "Itext"),
    "capability": (45, "H"),
    "allocated": (49, "IQ"),
    "heap": (50, "IQ"),
    "live": (51, "IQ"),
    "statistics": (53, "IHQ44x"),
    "marker": (58, "text"),
    "sample": (164, "BQtext"),
    "census": (207, "H3I"),
    "pruned": (208, "I"),  # Too short for its fields.
    "future": (999, "3Q"),
}
HEAP_OVERFLOW, YIELD, FINISHED, MVAR = 1, 3, 5, 7


def header():
    parts = [b"hdrbhetb"]
    for name, (number, fields) in TYPES.items():
        size = -1 if fields.endswith("text") else struct.calcsize(">" + fields)
        parts += [b"etb\0", struct.pack(">HhI", number, size, len(name)), name.encode()]
        parts.append(b"\0\0\0\2??ete\0")
    return b"".join(parts) + b"hetehdredatb"


def event(ms, name, *values):
    number, fields = TYPES[name]
    start = struct.pack(">HQ", number, round(ms * MS))
    if not fields.endswith("text"):
        return start + struct.pack(">" + fields, *values)
    *numbers, text = values
    payload = struct.pack(">" + fields.removesuffix("text"), *numbers)
    payload += text if isinstance(text, bytes) else text.encode()
    return start + struct.pack(">H", len(payload)) + payload


def block(capability, events, extra=0):
    body = b"".join(event(*each) for each in events)
    end = round(max(each[0] for each in events) * MS)
    return event(0, "block", 24 + len(body) + extra, end, capability) + body


def write(path, blocks, end_in_block=False):
    """`blocks` gives each capability its events, as (ms, type, *fields). None is no capability."""
    parts = [
        block(0xFFFF if number is None else number, events, 2 * end_in_block * (i == len(blocks)))
        for i, (number, events) in enumerate(blocks.items(), 1)
    ]
    Path(path).write_bytes(header() + b"".join(parts) + b"\xff\xff")
    return Path(path)


def story(text="halfway", sparks=True):
    """100 ms on three capabilities, of which the last is idle.

    Thread 1 runs for 40 ms, stops for a GC of 10, and runs for 50. Thread 2 is moved to
    capability 1, runs for 20 ms, is blocked for 40 and ready for 5, and runs for 25.
    """
    each_spark = [(1, "spark"), (2, "spark"), (3, "spark"), (4, "spark_run"), (5, "fizzle")]
    return {
        1: [
            (10, "run", 2),
            *([(11, "steal", 0)] if sparks else []),
            (30, "stop", 2, MVAR, 0),
            (44, "gc_idle"),
            (42, "gc_start"),
            (50, "gc_end"),
            (50, "counters", 0, 0, 0, 1, 0, 0, 0),
            (75, "run", 2),
            (100, "stop", 2, FINISHED, 0),
        ],
        0: [
            (0, "create", 1),
            (0, "run", 1),
            *(each_spark if sparks else []),
            (10, "create", 2),
            (10, "label", 2, text),
            (10, "migrate", 2, 1),
            (20, "counters", 2, 0, 0, 0, 0, 1, 1),
            (40, "stop", 1, HEAP_OVERFLOW, 0),
            (40, "gc_start"),
            (41, "gc_work"),
            (41, "allocated", 0, 1000),
            (48, "gc_end"),
            (48, "statistics", 0, 1, 640),
            (48, "heap", 0, 4096),
            (50, "counters", 3, 0, 0, 1, 0, 1, 0),
            (50, "run", 1),
            (60, "marker", text),
            (61, "message", text),
            (62, "future", 1, 2, 3),
            (70, "wake", 2, 1),
            (99, "allocated", 0, 3000),
            (100, "stop", 1, FINISHED, 0),
        ],
        None: [
            *((0, "capability", number) for number in range(3)),
            (0, "arguments", 0, b"./story\0+RTS\0-l\0"),
            (0, "environment", 0, SECRET),
        ],
    }


def turns(count, capabilities=2):
    """Each capability runs `count` turns of 3 us, with 1 us between."""
    return {
        number: [
            each
            for i in range(count)
            for each in (
                (0.004 * i, "run", number + 1),
                (0.004 * i + 0.003, "stop", number + 1, YIELD, 0),
            )
        ]
        for number in range(capabilities)
    }


def write_seeds(folder):
    write(folder / "story", story())
    write(folder / "counters", story(sparks=False), end_in_block=True)
    write(folder / "turns", turns(3))
    # A saved trace with one CPU, one thread, one count of records and one event.
    saved = b"perfward-trace\n\1\0title\0\x64\7\0\0\2\0why\0\1\0\1\5\5name\0\1\1\1type\0"
    (folder / "saved").write_bytes(saved + b"\1\0\2\x09\1\1\1")


if __name__ == "__main__":
    write_seeds(Path(sys.argv[1]))
