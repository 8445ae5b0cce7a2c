import subprocess
import sys

from inkling.features import FEATURES
from inkling.workers.sharing import Client, FairQueue


def queued(*items):
    """An item is its address, its name and a number."""
    queue = FairQueue()
    for item in items:
        queue.add(Client(*item[:2]), item)
    return queue


def test_addresses_take_turns_and_so_do_the_names_in_each():
    queue = queued("Aa1", "Aa2", "Aa3", "Ab1", "Bc1", "Bc2")
    assert [queue.take() for _ in range(len(queue))] == ["Aa1", "Bc1", "Ab1", "Bc2", "Aa2", "Aa3"]


def test_a_newcomer_goes_before_whoever_is_being_served():
    queue = queued("Aa1", "Aa2")
    queue.take()
    queue.add(Client("A", "b"), "Ab1")
    assert queue.take() == "Ab1"


def test_the_surplus_is_the_newest_of_whoever_has_most():
    assert queued("Aa1", "Ab1", "Ab2", "Bc1", "Bc2", "Ad1").surplus() == "Ab2"


def test_workers_do_not_load_the_servers_libraries():
    script = f"""
import importlib.util, sys, inkling.http.parsing, inkling.workers.child
for name in {list(FEATURES)}:
    if importlib.util.find_spec(module := f"inkling.features.{{name}}.jobs"):
        importlib.import_module(module)
print(*{{"flask", "gevent", "sqlalchemy"}} & sys.modules.keys())
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""
