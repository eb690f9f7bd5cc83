"""Other processes, without the seconds that each would take to start Python and load the kernels."""

import multiprocessing
import warnings


def forked(function, *arguments):
    process = multiprocessing.get_context("fork").Process(target=function, args=arguments, daemon=True)
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):  # Of threads that other tests left.
        process.start()
    return process
