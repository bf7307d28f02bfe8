"""The kernel that is installed with the package."""

import time

from jupyter_client.manager import run_kernel


def test_a_request_that_arrives_during_a_reply_is_answered():
    """JupyterLab sends such requests as a notebook opens. If one is lost, no cell runs."""
    with run_kernel() as kernel:
        for microseconds in range(0, 2000, 10):
            first = kernel.kernel_info()
            time.sleep(microseconds / 1e6)
            second = kernel.kernel_info()
            answered = set()
            while second not in answered:
                answered.add(kernel.get_shell_msg(timeout=30)["parent_header"]["msg_id"])
            assert first in answered
