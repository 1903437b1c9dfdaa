#!/usr/bin/env python3
"""Compares hivelint's engine gates with the real parsers, on a folder of scripts.

Each distinct SQL statement is judged as written, and again with one token removed.
"""

import argparse
import json
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

TOKEN = re.compile(
    r"""--[^\n]*|/\*.*?\*/|'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|`(?:``|[^`])*`"""
    r"""|\d+\.\d*\w*|\w+|<=>|<>|[<>!=]=|\|\||\s+|\\;|.""",
    re.DOTALL,
)
# Clients and command processors handle these before the parser.
COMMAND = re.compile(r"!|#|(set|reset|dfs|add|list|source|compile|reload)\b|delete\s+(jar|file)", re.IGNORECASE)
TARGET = 0.995


def statements_in(script: str) -> list[list[str]]:
    """Each statement as its tokens and single spaces."""
    statements: list[list[str]] = [[]]
    for token in TOKEN.findall(script):
        if token == ";":
            statements.append([])
        elif token.isspace() or token.startswith("--"):
            statements[-1] += [" "] if statements[-1] and statements[-1][-1] != " " else []
        else:
            statements[-1].append(token)
    return statements


def is_sql(text: str) -> bool:
    return bool(text) and not COMMAND.match(text)


def load(folder: Path) -> tuple[list[str], list[str]]:
    """The statements, and their mutations. Variables become a plain word."""
    whole: dict[str, list[str]] = {}
    for path in sorted(folder.rglob("*.q")):
        script = re.sub(r"\$\{[^}]*\}", "v", path.read_text(errors="replace"))
        # The setting changes the lexer, and one long script could not follow it.
        if not re.search(r"quoted\.identifiers\s*=\s*(none|standard)", script, re.IGNORECASE):
            whole |= {"".join(tokens).strip(): tokens for tokens in statements_in(script)}
    whole = {text: tokens for text, tokens in whole.items() if is_sql(text)}
    seeded = random.Random(1)
    mutated = []
    for tokens in whole.values():
        gone = seeded.choice([index for index, token in enumerate(tokens) if token != " "])
        mutated.append("".join([*tokens[:gone], " ", *tokens[gone + 1 :]]).strip())
    return list(whole), [text for text in mutated if is_sql(text)]


def real_answers(engine: str, statements: list[str], cache: Path | None) -> list[dict]:
    saved = cache / f"{engine}-{len(statements)}.jsonl" if cache else None
    if saved and saved.exists():
        output = saved.read_text()
    else:
        command = [Path(__file__).with_name("engines.py"), "parse", engine]
        lines = "".join(json.dumps(statement) + "\n" for statement in statements)
        output = subprocess.run(command, input=lines, text=True, stdout=subprocess.PIPE, check=True).stdout
        if saved:
            saved.write_text(output)
    return [json.loads(line) for line in output.split("\n") if line]


def our_answers(binary: Path, engine: str, statements: list[str]) -> list[str | None]:
    """The syntax error in each statement, if any."""
    owner = [index for index, statement in enumerate(statements) for _ in range(statement.count("\n") + 2)]
    with tempfile.NamedTemporaryFile("w", suffix=".hql") as script:
        script.write("".join(f"{statement}\n;\n" for statement in statements))
        script.flush()
        options = ["--isolated", "--engine", engine, "--select", "syntax-error,unsupported-syntax", "--format", "json"]
        report = subprocess.run([binary, "lint", *options, script.name], stdout=subprocess.PIPE, check=False).stdout
    errors = {owner[finding["start"]["line"] - 1]: finding["message"] for finding in json.loads(report)["findings"]}
    return [errors.get(index) for index in range(len(statements))]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a folder of .q files, such as Hive's ql/src/test/queries")
    parser.add_argument("--bin", type=Path, default=Path("target/release/hivelint"))
    parser.add_argument("--engine", action="append", help="default: hive2, hive3 and hive4")
    parser.add_argument("--cache", type=Path, help="a folder that keeps the real parsers' answers between runs")
    parser.add_argument("--show", type=int, default=0, help="list this many disagreements, shortest first")
    options = parser.parse_args()
    whole, mutated = load(options.corpus)
    statements, short = whole + mutated, False
    for engine in options.engine or ["hive2", "hive3", "hive4"]:
        real = real_answers(engine, statements, options.cache)
        ours = our_answers(options.bin, engine, statements)
        differing = [index for index in range(len(statements)) if real[index]["ok"] != (ours[index] is None)]
        for index in sorted(differing, key=lambda index: len(statements[index]))[: options.show]:
            verdict = f"we refuse: {ours[index]}" if ours[index] else f"it refuses: {real[index]['message']}"
            print(json.dumps([engine, verdict, statements[index]]))
        for title, part in [("as written", range(len(whole))), ("mutated", range(len(whole), len(statements)))]:
            agreed = len(part) - sum(index in part for index in differing)
            print(f"{engine}, {title}: {agreed} of {len(part)} agree ({agreed / len(part):.2%})")
            short |= agreed < TARGET * len(part)
    return int(short)


if __name__ == "__main__":
    sys.exit(main())
