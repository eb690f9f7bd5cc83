"""How Python functions become machine code.

Kernels never allocate: their callers hand them every array, which spares the hot loops all reference counting.
"""

import logging
import os
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

import numba
import numba.extending
import numpy as np
from llvmlite import ir
from numba.core import cgutils, event
from numba.core.compiler_lock import global_compiler_lock as _compiling
from numpy.typing import NDArray

from sstc.kernel_cache import KernelCache

log = logging.getLogger(__name__)

Array = NDArray[Any]
Record = Any  # One row of a structured array. Inside a kernel its fields are attributes.
Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

if hasattr(os, "register_at_fork"):  # A child would wait for ever for a thread that was compiling in its parent.
    os.register_at_fork(
        before=_compiling.acquire, after_in_parent=_compiling.release, after_in_child=_compiling.release
    )


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It releases the GIL, and its machine code is cached on disk."""
    compiled = numba.njit(nogil=True, **_OPTIONS)(function)
    compiled._cache = KernelCache(function)
    _announce_compiling()
    return cast(Function, compiled)


def subkernel(function: Function) -> Function:
    """Let kernels call a function. It is compiled into each that does."""
    return cast(Function, numba.extending.register_jitable(forceinline=True, **_OPTIONS)(function))


@numba.extending.intrinsic  # type: ignore[untyped-decorator]
def prefetch(_: Any, array: Any, index: Any) -> Any:
    """`prefetch(array, index)` starts to fetch an element, so that reading several takes no longer than reading one."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), cgutils.voidptr_t)
        flags = [cgutils.int32_t(flag) for flag in (0, 3, 1)]  # To be read, from the nearest cache, as data.
        kind = ir.FunctionType(ir.VoidType(), [value.type for value in (address, *flags)])
        builder.call(cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0"), [address, *flags])

    return numba.void(array, numba.intp), generate


def record(**fields: Any) -> np.dtype[np.void]:
    """The type of a structured array, from field names and their types."""
    return np.dtype(list(fields.items()), align=True)


@cache
def _announce_compiling() -> None:
    event.register("numba:compile", _CompileNotice())


class _CompileNotice(event.Listener):  # type: ignore[misc]
    """Says once why the first run waits."""

    given = False

    def on_start(self, compilation: Any) -> None:
        if not self.given and compilation.data["dispatcher"].py_func.__module__.startswith("sstc."):
            self.given = True
            log.warning("Compiling for this computer. That happens once, and takes about a minute.")

    def on_end(self, compilation: Any) -> None:
        pass
