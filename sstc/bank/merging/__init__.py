"""Taking over what another copy of a bank has changed. `sstc.store.stamps` tells how they know what that is."""
