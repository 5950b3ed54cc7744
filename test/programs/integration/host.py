"""A host built without Adapt. Each argument is a step."""

import _ctypes
import ctypes
import importlib
import os
import sys
import threading


def load_and_unload(name: str) -> None:
    library = ctypes.CDLL(f"./{name}.so")
    print(getattr(library, name)(5000), flush=True)
    _ctypes.dlclose(library._handle)
    with open("/proc/self/maps") as maps:
        assert f"/{name}.so" not in maps.read(), "it is still loaded"


def work_at_once(names: list[str]) -> None:
    words = (ctypes.c_char_p * 3)(b"worker", b"fixed", b"200")
    threads = [
        threading.Thread(target=ctypes.CDLL(f"./{name}.so").work_a_while, args=(3, words))
        for name in names
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


sys.path.insert(0, ".")
for step in sys.argv[1:]:
    verb, _, rest = step.partition(":")
    if verb == "import":
        print(importlib.import_module(rest).run(5000), flush=True)
    elif verb == "load":
        load_and_unload(rest)
    elif verb == "work":
        work_at_once(rest.split(","))
    elif verb == "report":
        os.environ["ADAPT_REPORT"] = rest
    elif verb == "fork" and os.fork():
        sys.exit(os.waitstatus_to_exitcode(os.wait()[1]))
