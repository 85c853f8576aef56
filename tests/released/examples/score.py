from simplify_smt.metrics import evaluate

sources = ["About 95 species are currently accepted ."]
references = [
    ["About 95 species are currently known ."],
    ["About 95 species are now accepted ."],
    ["95 species are now accepted ."],
]
scores = evaluate(sources, ["About 95 species are now agreed ."], references)
assert round(scores.sari, 2) == 58.90
print(scores.sari_corpus, scores.bleu, scores.fkgl, scores.signature)
