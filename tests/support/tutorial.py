"""Prints the tutorial as a shell script, for a system that has no Python."""

import re
from pathlib import Path

TUTORIAL = Path(__file__).parents[2] / "docs" / "tutorial.md"

print('cd "$(mktemp -d)" && export HOME=$PWD && trap \'rm -rf "$HOME"\' EXIT')
print("git config --global user.name Reader && git config --global user.email r@example.invalid")
for prose, language, text in re.findall(
    r"(.*?)^```(\w+)\n(.*?)^```", TUTORIAL.read_text(), re.MULTILINE | re.DOTALL
):
    if language == "c":
        print(f"cat >{re.search(r' as `(.*?)`', prose)[1]} <<'END'\n{text}END")
    for line in text.splitlines() if language == "sh" else []:
        command, _, remark = line.partition("# exits ")
        print(f"status=0; {{ {command}\n}} </dev/null || status=$?; [ $status = {remark or 0} ]")
