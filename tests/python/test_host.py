"""How the package behaves inside a program: signals, threads, exceptions, forks and memory."""

import gc
import multiprocessing
import os
import signal
import subprocess
import sys
import threading

import brood
import numpy as np
import pytest
from brood import cp_model
from random_models import golomb, solver_with

ENDLESS = "A + BCDEFGHIJKLMNOP = BCDEFGHIJKLMNOP + A"  # In base 36, its solutions cannot be counted in a lifetime.


class Calls(cp_model.CpSolverSolutionCallback):
    def __init__(self, call):
        self.call = call

    def OnSolutionCallback(self):
        self.call(self)


@pytest.mark.parametrize("workers", [1, 2])
def test_another_thread_runs_during_a_search_and_can_stop_it(workers):
    model, solver, started = golomb(16)[0], solver_with(num_workers=workers), threading.Event()
    other = threading.Thread(target=lambda: started.wait() and solver.stop_search())
    other.start()
    assert solver.solve(model, Calls(lambda _: started.set())) == cp_model.FEASIBLE
    other.join()


@pytest.mark.parametrize("catches", [True, False])
def test_ctrl_c_keeps_the_best_solution(catches):
    (model, at), solver, started = golomb(16), solver_with(num_workers=2, catch_sigint_signal=catches), threading.Event()
    threading.Thread(target=lambda: started.wait() and os.kill(os.getpid(), signal.SIGINT)).start()
    try:
        solver.solve(model, Calls(lambda _: started.set()))
        assert catches
    except KeyboardInterrupt:
        assert not catches
    assert solver.status == cp_model.FEASIBLE and solver.objective_value == solver.value(at[-1])


def test_ctrl_c_keeps_the_finished_part_of_a_batch():
    def interrupt(done, total):
        assert total == 3
        if done == 1:
            os.kill(os.getpid(), signal.SIGINT)

    with pytest.raises(KeyboardInterrupt) as caught:
        brood.alphametics(["A + A = BA + 1", ENDLESS, "A = B"], 1, base=36, count=None, progress=interrupt)
    assert list(caught.value.result.status) == ["infeasible", "limit", "limit"]


def test_an_exception_in_a_callback_arrives_whole():
    mistake, threads = LookupError("mine", 7), []

    def fail(callback):
        threads.append(threading.current_thread())
        raise mistake

    model, solver = golomb(16)[0], solver_with(num_workers=2)
    with pytest.raises(LookupError) as caught:
        solver.solve(model, Calls(fail))
    assert caught.value is mistake and caught.traceback[-1].name == "fail" and threads == [threading.current_thread()]
    assert solver.status == cp_model.FEASIBLE == solver.solve(model, Calls(lambda callback: callback.StopSearch()))
    with pytest.raises(RuntimeError, match="solving already"):
        solver.solve(model, Calls(lambda _: solver.solve(model)))


def test_progress_can_be_printed(capsys):
    brood.blueprints([[4, 2, 3, 14, 2, 7]] * 1200, progress=True)
    assert capsys.readouterr().err.endswith("1,200 of 1,200\n")


def solve_in_child(model):
    solver = solver_with(num_workers=2)
    solver.solve(model)
    geodes = brood.blueprints([[4, 2, 3, 14, 2, 7]] * 5000, threads=2, minutes=32).geodes
    return solver.objective_value, int(geodes.sum()), len(os.listdir("/proc/self/task"))


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_children_solve_on_threads_of_their_own(method):
    model = golomb(6)[0]
    assert solve_in_child(model)[:2] == (17, 56 * 5000)
    with multiprocessing.get_context(method).Pool(2) as pool:
        for objective, geodes, threads in pool.map_async(solve_in_child, [model] * 3).get(120):
            assert (objective, geodes) == (17, 56 * 5000) and threads > 1


def test_a_fork_during_a_search_leaves_a_child_that_works():
    def fork(callback):
        child = os.fork()
        if child == 0:
            os._exit(solve_in_child(golomb(6)[0])[0] != 17)
        assert os.waitpid(child, 0)[1] == 0
        callback.stop_search()

    assert solver_with(num_workers=2).solve(golomb(16)[0], Calls(fork)) == cp_model.FEASIBLE


def test_python_exits_cleanly_while_a_daemon_thread_solves():
    program = f"""if True:
        import brood, threading
        started = threading.Event()
        solve = lambda: brood.alphametics([{ENDLESS!r}], base=36, count=None, progress=lambda *_: started.set())
        threading.Thread(target=solve, daemon=True).start()
        started.wait()
    """
    assert subprocess.run([sys.executable, "-c", program], timeout=120).returncode == 0


def test_repeated_calls_keep_no_objects():
    def work():
        for _ in range(100):
            model, solver = golomb(3)[0], solver_with()
            solver.solve(model, Calls(lambda callback: callback.objective_value))
            brood.knapsacks(np.ones((2, 3), int), [[1, 2, 3], [1, -2, 3]], [3, 3], threads=1)
        gc.collect()
        return sys.getallocatedblocks()

    # One object lost in each round would show as 100.
    blocks = [work() for _ in range(8)]
    assert min(b - a for a, b in zip(blocks, blocks[1:])) < 50
