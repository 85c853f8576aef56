"""The word lists under the names that release 0.1.0 gave them. Only released.py points here."""

from simplify_smt.english.wordlists import groups, pairs, words

CLAUSE_WORDS = words("clause words")
DEFINING = words("defining")
DETERMINERS = words("determiners")
FIXED_MEANINGS = groups("fixed meanings")
FUNCTION_WORDS = words("function words")
LIMITS = words("limits")
NAME_LINKS = words("name links")
NAMING = words("naming")
NAMING_AS = words("naming as")
NEGATIVES = words("negatives")
NUMBERS = words("numbers")
OBJECT_PRONOUNS = words("object pronouns")
OPPOSITES = pairs("opposites")
PARTICLES = words("particles")
UNITS = words("units")
