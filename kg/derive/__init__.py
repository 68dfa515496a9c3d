"""From the ledger to a generation: tables of triples, their closure, and the store."""
