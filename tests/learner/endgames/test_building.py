"""These run the command with fewer pieces shipped, so that it has something small to build."""

import json
import subprocess
import sys
import time
import zipfile

import pytest
from filelock import FileLock

from checkers.files import assets_dir
from learner.endgames.store import FORMAT_VERSION

FOLDER = f"tables-v{FORMAT_VERSION}"
# From Cake's builder, whose files match their published checksums.
COUNTS = {
    "1v1": [716, 2370, 402],
    "2v1": [97740, 261, 15],
    "1v2": [2510, 8216, 87290],
    "3v1": [1773169, 14, 9],
    "2v2": [793856, 1694908, 174168],
    "1v3": [7279, 23000, 1742913],
    "4v1": [23204651, 1, 8],
    "3v2": [45494735, 977779, 48230],
    "2v3": [2618775, 10090711, 33811258],
    "1v4": [16611, 54401, 23133648],
}


@pytest.fixture
def start(tmp_path):
    def start(code, shipped):
        set_up = (
            "import pathlib, learner.endgames.store as store; from checkers.app.cli import main;"
            f"store.SHIPPED_PIECES = {shipped};"
            f"store.cache_dir = lambda: pathlib.Path({str(tmp_path)!r});"
        )
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        return subprocess.Popen([sys.executable, "-c", set_up + code], **pipes)

    return start


def tables(pieces):
    return f"main(['tables', '--pieces', '{pieces}', '--json'])"


def contents(folder):
    files = {path.name: zipfile.ZipFile(path) for path in folder.glob("*.zip")}
    return {name: list(map(file.read, file.namelist())) for name, file in files.items()}


def test_a_killed_build_goes_on_and_gives_the_shipped_tables(start, tmp_path):
    folder, killed = tmp_path / FOLDER, start(tables(5), shipped=0)
    while len(list(folder.glob("*.zip"))) < 27 and killed.poll() is None:
        time.sleep(0.01)
    killed.kill()
    assert not killed.communicate()[0]
    with FileLock(folder / "lock"):
        assert "another window or command" in start(tables(5), shipped=0).communicate()[1]
    kept = {path: path.stat().st_mtime_ns for path in folder.glob("*.zip")}
    assert json.loads(start(tables(5), shipped=0).communicate()[0]) == {
        "pieces": 5,
        "counts": COUNTS,
    }
    assert {path: path.stat().st_mtime_ns for path in kept} == kept
    assert contents(folder) == contents(assets_dir() / FOLDER)


@pytest.mark.parametrize("harm", ["a bit", "cut short", "deleted", "another part"])
def test_a_damaged_part_is_named_and_not_used_and_is_built_again(start, tmp_path, harm):
    shipped, folder = assets_dir() / FOLDER, tmp_path / FOLDER
    folder.mkdir()
    for path in shipped.iterdir():
        (folder / path.name).write_bytes(path.read_bytes())
    victim = folder / "0m1k-0m3k.zip"
    data = bytearray(victim.read_bytes())
    data[len(data) // 2] ^= 1
    other = (folder / "0m2k-0m2k.zip").read_bytes()
    victim.write_bytes({"a bit": data, "cut short": data[:1000]}.get(harm, other))
    if harm == "deleted":
        victim.unlink()
    code = "store.build_tables(4)".join(["\nprint(store.load_tables(4).pieces)\n"] * 2)
    printed, warned = start(code, shipped=3).communicate()
    assert printed.split() == ["3", "4"]
    assert f"{victim} is damaged or missing" in warned
    assert contents(folder) == contents(shipped)


def test_a_full_disk_is_reported_and_leaves_no_part_half_written(start, tmp_path):
    pytest.importorskip("resource")
    limit = (
        "import resource, signal; signal.signal(signal.SIGXFSZ, signal.SIG_IGN);"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000));"
    )
    build = start(limit + tables(4), shipped=3)
    printed, message = build.communicate()
    assert (build.returncode, printed) == (1, "")
    assert message.startswith(f"Error: {tmp_path / FOLDER}") and "Traceback" not in message
    built = contents(tmp_path / FOLDER)
    assert all(parts == contents(assets_dir() / FOLDER)[name] for name, parts in built.items())
    assert not list((tmp_path / FOLDER).glob(".*.tmp"))
