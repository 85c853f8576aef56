from simplify_smt import Simplifier

result = Simplifier.load().simplify("We will commence prior to noon.")
print(result.text, [(edit.original, edit.replacement, edit.reason) for edit in result.edits])
