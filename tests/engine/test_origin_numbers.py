"""However many origins a bank has, each has a number of its own."""

from sstc import Bank
from sstc.bank.bank import backend_of
from tests.toy import linked


def test_no_two_origins_share_a_number_in_the_arrays_or_the_overlay(bank_of):
    bank = bank_of(linked("red/0 car/1", "kereta/1 merah/0", origin=f"client {number}") for number in range(1100))
    bank.add(linked("red/0 hat/1", "topi/1 merah/0", origin=origin) for origin in ("newcomer", "client 7"))
    for opened in (bank, Bank(bank.path)):
        forest = backend_of(opened).cache.current().engine.forest
        assert forest.arrays.examples["origin"][: forest.size].tolist() == [*range(1100), 1100, 7]
