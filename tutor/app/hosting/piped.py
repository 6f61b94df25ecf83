"""The service as a process: a request on each line of input, an event on each line of output.

An empty line ends each request's events.
"""

import os
import signal
import sys
import threading
from queue import SimpleQueue


def _listen(requests: SimpleQueue[str]) -> None:
    """The input ends when the server does, and no search should outlive it."""
    for line in sys.stdin.buffer:
        requests.put(line.decode("utf-8", "replace"))
    os._exit(0)


def _send(line: str) -> None:
    try:
        print(line, flush=True)
    except OSError:  # the server has gone
        os._exit(0)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the server hears Ctrl-C and ends us
    requests: SimpleQueue[str] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests,), daemon=True).start()
    from tutor.app.service import respond, warm_up  # slow, so only once Ctrl-C is seen to

    warm_up()
    while True:
        respond(requests.get(), _send)
        _send("")


if __name__ == "__main__":
    main()
