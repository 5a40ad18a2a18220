import threading
import time
from concurrent.futures import ThreadPoolExecutor

from core.turns import in_turn, shared


def test_visitors_who_arrive_together_make_a_shared_result_once():
    made, together = [], threading.Barrier(5)

    @shared(2)
    def table(key):
        made.append(key)
        time.sleep(0.05)
        return [key]

    with ThreadPoolExecutor(5) as pool:
        results = list(pool.map(lambda _: (together.wait(), table("a"))[1], range(5)))
    assert made == ["a"] and all(result is results[0] for result in results)


def test_a_result_that_is_made_does_not_wait_for_anothers_turn():
    doubled = shared(2)(lambda number: 2 * number)
    doubled(4)
    with ThreadPoolExecutor(1) as pool, in_turn():
        assert pool.submit(doubled, 4).result(timeout=30) == 8
