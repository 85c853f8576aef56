from simplify_smt import Simplifier

simplifier = Simplifier.load()
result = simplifier.simplify("We will commence prior to noon.")
print(result.text)
for edit in result.edits:
    print(edit.start, edit.end, edit.original, edit.replacement, edit.reason)

careful = Simplifier.load(level="light", keep=["prior to"])
for result in careful.simplify_many(["Pay prior to noon.", "Do not utilize it."]):  # lazy, in order
    print(result.text)
