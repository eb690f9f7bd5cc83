"""Who may reach the server, and what they may do."""

import re
import secrets
from dataclasses import dataclass, field
from ipaddress import ip_address

from bkb.server.key import new_key
from sstc import InputError


@dataclass(frozen=True, slots=True)
class Settings:
    """There is always a key, since even loopback is open to every user of the machine."""

    host: str = "127.0.0.1"  # The address to listen on.
    api_key: str = field(default_factory=new_key, repr=False)
    read_only: bool = False
    allowed_hosts: tuple[str, ...] = ()  # Other names by which clients reach the server.

    def __post_init__(self) -> None:
        object.__setattr__(self, "allowed_hosts", tuple(name.lower() for name in self.allowed_hosts))
        if not self.api_key or not re.fullmatch(r"[!-~]+", self.api_key):
            raise InputError(
                "The API key must be one or more ASCII letters, digits and punctuation marks, with no spaces. "
                "Give such a key, or give none and one is made for you."
            )
        for name in self.allowed_hosts:
            if not re.fullmatch(r"[a-z0-9_.-]+", name):
                raise InputError(f'"{name}" is not a host name. Give one such as mt.example.org, with no port.')

    def answers_to(self, name: str) -> bool:
        """Another site can point a name of its own at this machine. It cannot do that with a numeric address."""
        if _is_loopback(name) or name in (self.host.lower(), *self.allowed_hosts):
            return True
        return _is_numeric(name) and not _is_loopback(self.host)

    def admits(self, key: str | None) -> bool:
        given = (key or "").encode(errors="replace")
        return secrets.compare_digest(given, self.api_key.encode())


def _is_loopback(host: str) -> bool:
    return host.lower() == "localhost" or (_is_numeric(host) and ip_address(host).is_loopback)


def _is_numeric(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True
