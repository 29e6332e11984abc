# SPDX-License-Identifier: MIT
"""Python controllers in campaigns."""

import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path

import cloudpickle
import h5py
import numpy as np
import pandas as pd
import pytest
from numpy.typing import NDArray

import cran
from cran._installed import is_installed

MINE = """
import cran, os, threading, time
class Matched(cran.Controller):
    def solve(self, problem):
        return cran.scale_to_limits(problem, problem.channel)
class Batched(cran.Controller):
    def solve_batch(self, problem):
        assert problem.channel.shape == (len(problem.subband), 6, len(problem.ues))
        return cran.scale_to_limits(problem, problem.channel)
class Raises(Matched):
    def hear_outcome(self, outcome):
        1 / 0
class Exits(cran.Controller):
    def solve(self, problem):
        raise SystemExit(0)
class Shape(cran.Controller):
    def solve(self, problem):
        return cran.scale_to_limits(problem, problem.channel[1:])
class Type(cran.Controller):
    def solve(self, problem):
        return problem.channel
class Greedy(cran.Controller):
    def solve(self, problem):
        return cran.with_quantisation(problem, 1e9 * problem.channel)
class Sleeps(cran.Controller):
    def solve(self, problem):
        open(f"pid-{os.getpid()}", "w")
        time.sleep(1000)
"""
COMMAND = [sys.executable, "-m", "cran", "compare", "--runs=2", "--duration=20ms"]


@pytest.fixture(autouse=True)
def folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text(MINE)


def run(*arguments: str, expected_status: int = 0) -> subprocess.CompletedProcess[str]:
    outcome = subprocess.run([*COMMAND, *arguments], capture_output=True, text=True, timeout=120)
    assert outcome.returncode == expected_status, outcome.stderr
    return outcome


def numbers(runs: pd.DataFrame, controller: str) -> NDArray[np.float64]:
    rows = runs[runs.controller == controller].drop(columns="cpu_s")
    return rows.select_dtypes("number").fillna(-1).to_numpy()


@pytest.mark.parametrize(
    "options", [{}, {"profile": "realistic", "channel": "tr38901", "scheduler": "sum-rate"}]
)
def test_a_matched_filter_gives_the_runs_of_mrt(options: dict[str, str]) -> None:
    names = ["mine.py:Matched", "mine.py:Batched"]
    runs = cran.compare(["mrt", *names], None, runs=2, duration="50ms", warmUp="0s", **options)
    for name in names:
        assert numbers(runs, name) == pytest.approx(numbers(runs, "mrt"), rel=1e-9)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Raises", 'mine.py", line 12, in hear_outcome'),
        ("Exits", "SystemExit"),
        ("Shape", "shape (5, 6) but the channel has (6, 6)"),
        ("Type", "not this numpy.ndarray"),
        ("Greedy", "mine.py:Greedy is infeasible"),
    ],
)
def test_a_fault_fails_its_runs_alone(name: str, words: str) -> None:
    with pytest.raises(cran.RunsFailed) as failure:
        cran.compare([f"mine.py:{name}", "mrt"], runs=1, duration="20ms", csiErrorDb=-60)
    assert words in str(failure.value)
    assert list(failure.value.runs.controller) == ["mrt"]


def test_what_cannot_be_loaded_is_refused_before_any_run() -> None:
    Path("bad.py").write_text("import nothing_of_the_kind")
    for name, words in {
        "bad.py:A": "nothing_of",
        "mine.py:A": "defines no A",
        "no.py:A": "no file",
        "mine.py": "mine.py:Mine",
    }.items():
        outcome = run(f"--controllers=mrt,{name}", "--output=o", expected_status=1)
        assert words in outcome.stderr and not Path("o").exists()
    shadow = cran.Controller()
    shadow.name = "wmmse"
    with pytest.raises(cran.Error, match="another name"):
        cran.compare(shadow)


def test_it_resumes_only_with_the_same_source_modules_and_files() -> None:
    Path("helper.py").write_text("")
    Path("weights").write_text("1")
    Path("mine.py").write_text(MINE + "import helper\nopen('weights').read()\n")
    again = ("--controllers=mine.py:Matched[Latency=1ms]", "--output=o")
    run(*again)
    for name in ("mine.py", "helper.py", "weights"):
        assert "2 already finished" in run(*again).stderr
        text = Path(name).read_text()
        Path(name).write_text(text + "\n")
        assert "another campaign" in run(*again, expected_status=1).stderr
        Path(name).write_text(text)


SCRIPT = """
import cran, numpy as np, sys
class Noisy(cran.Controller):
    def __init__(self, level):
        self.level, self.tags = np.array([level]), {"a", "b", "c"}
    def solve(self, problem):
        return cran.scale_to_limits(problem, problem.channel + self.level * np.random.rand(6, 6))
print(cran.compare(Noisy(float(sys.argv[1])), sys.argv[2], runs=2, duration="20ms").sum_rate.sum())
"""


def test_an_object_of_a_script_repeats_and_resumes_only_as_it_was() -> None:
    first, resumed, repeated, changed = (
        subprocess.run(
            [sys.executable, "-c", SCRIPT, *words.split()], capture_output=True, text=True
        )
        for words in ("0.1 a", "0.1 a", "0.1 b", "0.2 a")
    )
    assert [outcome.returncode for outcome in (first, resumed, repeated, changed)] == [0, 0, 0, 1]
    assert float(first.stdout) == float(repeated.stdout) > 0
    assert "2 already finished" in resumed.stderr and "another campaign" in changed.stderr


def test_a_module_with_a_tensor_s_functions_is_no_tensor() -> None:
    Path("tensors.py").write_text("def detach(tensor): ...\ncpu = None\n")
    script = SCRIPT.replace("as np,", "as np, tensors,").replace("(6, 6)", "(6, 6) * bool(tensors)")
    subprocess.run([sys.executable, "-c", script, "0.1", "a"], check=True, timeout=120)


def test_an_imported_controller_runs_as_the_script_has_left_it() -> None:
    Path("model.py").write_text(
        "import cran\ngain = [0]\nclass Mine(cran.Controller):\n"
        "    def solve(self, p): return cran.scale_to_limits(p, p.channel * gain[0])\n"
    )
    script = (
        "import cran, model; model.gain[0] = 1\n"
        "runs = cran.compare(['mrt', model.Mine], 'o', runs=1, duration='20ms')\n"
        "assert runs.sum_rate[0] == runs.sum_rate[1] > 0"
    )
    for _ in range(2):
        subprocess.run([sys.executable, "-c", script], check=True, timeout=120)


def test_two_objects_cannot_share_a_name_before_its_brackets() -> None:
    a, b = cran.Controller(), cran.Controller()
    a.name, b.name = "A", "A[Latency=1ms]"
    with pytest.raises(cran.Error, match="two controllers are called A"):
        cran.compare([a, b])


def test_weights_from_compiled_code_and_late_imports_are_part_of_a_controller() -> None:
    Path("late.py").write_text("")
    Path("mine.py").write_text(
        MINE + "import h5py\nclass Stored(Matched):\n"
        "    def __init__(self): self.file = h5py.File('w.h5'); self.w = self.file['w'][:]\n"
        "    def prepare(self, ports, ues):\n"
        "        global log; import late; log = open('log', 'w'); log.write('kept')\n"
    )

    def run_with(weight: int, status: int = 0) -> str:
        with h5py.File("w.h5", "w") as file:
            file["w"] = [weight]
        return run("--controllers=mine.py:Stored", "--output=o", expected_status=status).stderr

    assert "2 runs to do" in run_with(1) and Path("log").read_text() == "kept"
    assert "2 already finished" in run_with(1) and "another campaign" in run_with(2, 1)
    Path("late.py").write_text("\n")
    assert "another campaign" in run_with(1, 1)


def test_outcomes_follow_their_decisions() -> None:
    class Checker(cran.Controller):
        def prepare(self, ports: int, ues: int) -> int:
            self.promised: dict[float, NDArray[np.float64]] = {}
            return 4

        def solve(self, problem: cran.Problem) -> cran.Solution:
            assert len(set(problem.ues)) == 4 and list(problem.aps) == list(range(6))
            solution = cran.scale_to_limits(problem, problem.channel)
            self.promised[problem.time_seconds] = cran.rates(problem, solution)
            return solution

        def hear_outcome(self, outcome: cran.Outcome) -> None:
            assert len(set(outcome.ues)) == 4 and outcome.decoded.all()
            assert np.allclose(np.log2(1 + outcome.sinr), self.promised.pop(outcome.time_seconds))
            Path("heard").touch()

    cran.compare(Checker, runs=1, duration="20ms", controllerLatency="2ms")
    assert Path("heard").exists()


def test_no_run_is_forked_from_threads() -> None:
    # A fork would have the pool without its thread, and wait for ever.
    Path("pool.py").write_text(
        MINE + "from concurrent.futures import ThreadPoolExecutor\n"
        "pool = ThreadPoolExecutor(1)\npool.submit(int).result()\n"
        "class Pooled(Matched):\n"
        "    def prepare(self, ports, ues): pool.submit(int).result(timeout=60)\n"
    )
    stop = threading.Event()
    threading.Thread(target=stop.wait, daemon=True).start()
    assert len(cran.compare(["pool.py:Pooled", "mine.py:Matched"], runs=2, duration="5ms")) == 4
    stop.set()


def wait_until(condition: Callable[..., bool]) -> None:
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.parametrize("script", [False, True])
def test_an_interrupt_stops_every_process(script: bool) -> None:
    call = "import cran; cran.compare('mine.py:Sleeps', jobs=2)"
    command = [*COMMAND, "--controllers=mine.py:Sleeps", "--jobs=2", "--output=o"]
    with subprocess.Popen(
        [sys.executable, "-c", call] if script else command,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as child:
        wait_until(lambda: len(list(Path().glob("pid-*"))) == 2)
        child.send_signal(signal.SIGINT)
        assert child.wait(120) != 0
    for mark in Path().glob("pid-*"):
        wait_until(lambda pid=mark.name[4:]: not os.path.exists(f"/proc/{pid}/exe"))


@pytest.mark.skipif(not shutil.which("mpirun"), reason="no MPI")
def test_ranks_share_the_runs() -> None:
    launcher = ["mpirun", "--allow-run-as-root", "--oversubscribe", "-n", "2"]
    subprocess.run(
        [*launcher, *COMMAND, "--controllers=mine.py:Matched", "--output=a"],
        check=True,
        timeout=120,
    )
    run("--controllers=mine.py:Matched", "--output=b")
    script = "import cran, os; c = cran.Controller(); c.pid = os.getpid(); cran.compare(c, 'c')"
    mixed = subprocess.run([*launcher, sys.executable, "-c", script], capture_output=True)
    assert mixed.returncode != 0 and b"has another controller" in mixed.stderr
    assert (
        numbers(cran.load("a"), "mine.py:Matched") == numbers(cran.load("b"), "mine.py:Matched")
    ).all()


HANGING = """
import time
class HangsInSolve(Matched):
    def solve(self, problem):
        time.sleep(1000)
class HangsInInit(Matched):
    def __init__(self):
        time.sleep(1000)
"""


def test_hanging_controller_is_named_and_fails_at_the_timeout() -> None:
    Path("mine.py").write_text(MINE + HANGING)
    options = ("--controllers=mine.py:HangsInSolve,mrt", "--runs=1", "--output=o")
    errors = run(*options, "--runTimeout=11s", expected_status=1).stderr
    name = cran.load("o", "failed").name.item()
    assert "HangsInSolve" in name and list(cran.load("o").controller) == ["mrt"]
    assert f"run {name} is still running after" in errors
    assert f"run {name} failed: it passed the --runTimeout of 11 s" in errors
    assert "1 already finished" in run(*options, "--runTimeout=3s", expected_status=1).stderr
    loading = run("--controllers=mine.py:HangsInInit", "--runTimeout=1s", expected_status=1)
    assert "HangsInInit: loading it crashed or passed --runTimeout" in loading.stderr


def test_libraries_on_pythonpath_are_not_taken_for_own_modules() -> None:
    shutil.copytree(Path(cloudpickle.__file__).parent, "libraries/cloudpickle")
    Path("libraries/locks-1.dist-info").mkdir()
    Path("libraries/locks-1.dist-info/RECORD").write_text("locks.py,,\n")
    Path("libraries/locks.py").write_text("import threading\nlock = threading.Lock()\n")
    script = SCRIPT.replace("as np,", "as np, locks,").replace("(6, 6)", "(6, 6) * bool(locks)")
    search_path = f"libraries:{os.environ['PYTHONPATH']}"
    subprocess.run(
        [sys.executable, "-c", script, "0.1", "o"],
        check=True,
        env={**os.environ, "PYTHONPATH": search_path},
    )
    assert len(cran.load("o")) == 2


LOADING = """
import h5py, importlib, pathlib, subprocess, sys
sys.dont_write_bytecode = False
class InInit(Matched):
    def __init__(self): open("input.py").read()
class InCompiledCode(Matched):
    def prepare(self, ports, ues):
        with h5py.File("input.h5") as file: self.weight = float(file["w"][0])
class InSubprocess(Matched):
    def prepare(self, ports, ues): subprocess.check_output(["cat", "input.py"])
class InPrepare(Matched):
    def prepare(self, ports, ues): pathlib.Path("input.py").read_text()
class InSolve(Matched):
    def solve(self, problem):
        importlib.import_module("in" + "put")
        return super().solve(problem)
class Changer(Matched):
    def prepare(self, ports, ues):
        pathlib.Path("input.py").write_text("weight = 22")
        with h5py.File("input.h5", "w") as file: file["w"] = [22]
class Scratch(Matched):
    def prepare(self, ports, ues):
        pathlib.Path("own").write_text(str(self.seed))
        subprocess.run(["cp", "own", "copy"], check=True)
        with h5py.File("own.h5", "w") as file: file["seed"] = self.seed
        pathlib.Path("own.h5").read_bytes()
        assert pathlib.Path("own").read_text() == pathlib.Path("copy").read_text()
"""


def write_inputs() -> None:
    Path("mine.py").write_text(MINE + LOADING)
    Path("input.py").write_text("weight = 1")
    with h5py.File("input.h5", "w") as file:
        file["w"] = [1]


@pytest.mark.parametrize(
    "name", ["InInit", "InCompiledCode", "InSubprocess", "InPrepare", "InSolve"]
)
def test_runs_fail_after_their_input_has_changed(name: str) -> None:
    write_inputs()
    names = [f"mine.py:{name}", "mine.py:Changer", f"mine.py:{name}[Latency=1ms]"]
    options = (f"--controllers={','.join(names)}", "--jobs=1", "--output=o")
    assert "2 of 6 runs failed" in run(*options, expected_status=1).stderr
    assert set(cran.load("o").controller) == set(names[:2])
    assert "another campaign" in run(*options, expected_status=1).stderr
    write_inputs()
    assert "2 runs to do" in run(*options).stderr


def test_files_that_a_run_produces_are_not_inputs() -> None:
    write_inputs()
    run("--controllers=mine.py:Scratch", "--jobs=1", "--output=o")
    assert "run_inputs" not in Path("o/manifest.json").read_text()


def test_projects_on_removable_media_and_under_var_lib_are_the_user_s() -> None:
    assert not is_installed("/run/media/me/disk/model.py")
    assert not is_installed("/var/lib/jenkins/workspace/model.py")
    assert is_installed(np.__file__)
