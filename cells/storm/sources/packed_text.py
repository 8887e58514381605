"""Text that is kept compressed. With one emoji in it, a Python string takes four bytes for every letter."""

import ctypes
import platform
import zlib
from typing import Any

_M_MMAP_THRESHOLD = -3


def give_back_large_blocks() -> None:
    """Left to itself, glibc keeps the room of each unpacked text, for every thread that has held one."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, 2 << 20)


class PackedText:
    """The type of a dataclass's field that is given, and read, as `str`."""

    def __set_name__(self, _: type, name: str) -> None:
        self._name = f"_packed_{name}"

    def __get__(self, instance: Any, _: type) -> str:
        # On the class this raises AttributeError, which tells `dataclass` that there is no default.
        return zlib.decompress(getattr(instance, self._name)).decode(errors="surrogatepass")

    def __set__(self, instance: Any, text: str) -> None:
        object.__setattr__(instance, self._name, zlib.compress(text.encode(errors="surrogatepass"), 1))
