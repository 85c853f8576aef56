"""The names of the model's features, and how each behaves when rules are merged or lack it."""

PPDB = tuple(
    """Abstract Adjacent CharCountDiff CharLogCR ContainsX GlueRule Identity Lex(e|f) Lex(f|e) Lexical LogCount
    Monotonic PhrasePenalty RarityPenalty SourceTerminalsButNoTarget SourceWords TargetTerminalsButNoSource TargetWords
    UnalignedSource UnalignedTarget WordCountDiff WordLenDiff WordLogCR p(LHS|e) p(LHS|f) p(e|LHS) p(e|f) p(e|f,LHS)
    p(f|LHS) p(f|e) p(f|e,LHS) AGigaSim GoogleNgramSim""".split()
)
LEARNED = ("LogRate", "SqrtRate", "LogEdits", "LogOccurrences", "ContextWords")
# Counts from references (references.py). The model does not weigh them, but rates that it works out from them.
COUNTS = ("ReferenceEdits", "ReferenceUses", "ReferenceDrops")
ORIGINS = {
    "FromPPDB": "PPDB",
    "FromPairs": "learned from sentence pairs",
    "FromTable": "phrase table",
    "FromReferences": "learned from references",
}
# A missing indicator is 0. Any other missing value is the mean over the rules that have it.
INDICATORS = (*ORIGINS, "Light", "Standard", "Strong", "Rank", *COUNTS)

# What an index can store. Its manifest lists these by name, so the order may change between releases.
STORED = (*PPDB, "PPDB2.0Score", *LEARNED, *INDICATORS)

# Worked out from a rule's words when it is first looked up, in this order (decoder/_table.pyx).
MEASURES = ("Characters", "Length", "Syllables", "Fluency", "Common")
COMPUTED = (
    *(f"{measure}{side}" for side in ("Source", "Target", "Diff") for measure in MEASURES),
    "Edits",
    "Deletions",
    "Gaps",
    "ReferenceRate",
    "ReferenceSqrtRate",
    "SourceDropRate",
    "WordDropRate",
    "Unseen",
    "UnseenLearnedRate",
    "UnseenProbability",
    "UnseenFluencyDiff",
    "UnseenReviewed",
    "AddedWordsRate",
)

RULE_FEATURES = (*COMPUTED, *STORED[: -len(COUNTS)])
LANGUAGE_MODEL = "LanguageModel"
ALL = (*RULE_FEATURES, LANGUAGE_MODEL)

# Where one pair occurs several times, it keeps its lowest cost and its highest value of everything else.
COSTS = frozenset(name for name in PPDB if name.startswith(("p(", "Lex(")) or name in ("RarityPenalty", "ContainsX"))


def _version_2_name(name: str) -> str:
    """PPDB 2.0 calls the source e1 and the target e2."""
    head, _, arguments = name.partition("(")
    return f"{'-logp' if head == 'p' else head}({arguments.replace('e', 'e2').replace('f', 'e1')}"


SPELLINGS = {name.lower(): name for name in STORED} | {
    _version_2_name(name).lower(): name for name in PPDB if "(" in name
}

# Good enough to decode with before any tuning.
UNTUNED_WEIGHTS = {
    LANGUAGE_MODEL: 1.0,
    "p(e|f)": -0.6,
    "p(f|e)": -0.1,
    "LogRate": 1.2,
    "ReferenceSqrtRate": 8.0,
    "SyllablesDiff": -0.4,
    "CommonDiff": 1.0,
    "LengthDiff": 2.0,
    "SourceDropRate": 8.0,
    "WordDropRate": 10.0,
    "FromPairs": 4.0,
    "FromPPDB": 1.0,
    "Light": 9.0,
    "Standard": 8.0,
    "Strong": 6.0,
    "Rank": -1.0,
    "Edits": -1.0,
}
