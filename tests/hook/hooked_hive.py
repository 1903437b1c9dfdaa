"""Runs scripts on an embedded Hive that has the hook installed. Build the hook first, with `mvn package`."""

import os
import shlex
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
ENGINES = ROOT / "tests/engines/engines.py"
WORKLOAD = ROOT / "tests/hook/workload.sql"
HIVES = ("hive2", "hive3", "hive4")
HOOK = "hivelint.hook.QueryLogHook"


def hook_settings(hooks: Sequence[str], pre: Sequence[str] = (), post: Sequence[str] = ()) -> dict[str, str]:
    return {
        "hive.exec.pre.hooks": ",".join([*hooks, *pre]),
        "hive.exec.post.hooks": ",".join([*hooks, *post]),
        "hive.exec.failure.hooks": ",".join(hooks),
    }


def run(engine: str, script: Path, settings: Mapping[str, str], log: Path | None = None) -> list[str]:
    """The rows and `ERROR:` lines that the script prints."""
    environment = {
        **os.environ,
        "ENGINE_CLASSPATH": f"{ROOT}/hook/target/hivelint-hook.jar:{ROOT}/hook/target/test-classes",
        "ENGINE_CONF": shlex.join(f"{key}={value}" for key, value in settings.items()),
        **({"ENGINE_LOG": str(log)} if log else {}),
    }
    done = subprocess.run([ENGINES, "run", engine, script], env=environment, stdout=subprocess.PIPE, check=False)
    if done.returncode > 1:
        raise RuntimeError(f"{engine} did not start")
    return done.stdout.decode().splitlines()


def run_workload(engine: str, folder: Path, log_format: str = "jsonl") -> None:
    """Leaves every log that the engine can write in `folder`."""
    folder.mkdir(parents=True, exist_ok=True)
    proto = [] if engine == "hive2" else ["org.apache.hadoop.hive.ql.hooks.HiveProtoLoggingHook"]
    lineage = "org.apache.hadoop.hive.ql.hooks.LineageLogger"
    settings = hook_settings([HOOK, *proto], pre=["hivelint.hook.HomeMadeHook"], post=[lineage]) | {
        "hivelint.log.dir": f"{folder}/hook",
        "hivelint.log.format": log_format,
        "homemade.dir": str(folder),
        "fs.appendable.impl": "hivelint.hook.AppendableFileSystem",
        "hive.hook.proto.base-directory": f"{'appendable' if engine == 'hive3' else 'file'}://{folder}/proto",
    }
    errors = [row for row in run(engine, WORKLOAD, settings, folder / "hive.log") if row.startswith("ERROR:")]
    if len(errors) != 2:
        raise RuntimeError(f"two statements should fail on {engine}, but these did: {errors}")
