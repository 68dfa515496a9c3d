"""The ontology's class for a facility that the model found."""

from extraction.mentions import LACKS_FACILITY, OTHER, Mention
from ontology.schema import SG
from ontology.vocabulary import Vocabulary


def finest_class(words: str, mention: Mention, vocabulary: Vocabulary) -> str | None:
    """The model chooses the concept, from the context; the words choose the class below it."""
    concept = None if mention.concept == OTHER else f"{SG}{mention.concept}"
    finest = vocabulary.facility_class(words, concept)
    if finest and mention.relation == LACKS_FACILITY:
        # To have a "spa" is to have a spa centre, but to have "no spa" is to lack the whole concept.
        named = vocabulary.exact_facility_class(words)
        return named if named == concept and named else finest
    return finest
