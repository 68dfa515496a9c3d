"""The reasoner: a schema's axioms become rules, which DuckDB applies a set at a time.

Terms are strings in N-Triples syntax throughout.
"""

from ontology.reasoning.compiler import compile_rules
from ontology.reasoning.engine import materialise
from ontology.reasoning.proofs import Proof, prove
from ontology.reasoning.rules import Ruleset

__all__ = ["Proof", "Ruleset", "compile_rules", "materialise", "prove"]
