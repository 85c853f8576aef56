"""Every part of the released rules syntax means what it meant, in a user's own file."""

import pytest
import tiny

from simplify_smt import Simplifier


@pytest.fixture
def load(small_model, tmp_path):
    return lambda rules, **more: Simplifier.load(small_model, rules=tiny.write(tmp_path / "own.rules", rules), **more)


@pytest.mark.parametrize(
    ("rules", "text", "expected"),
    [
        ("# A comment.\n\nprior to -> before  # Another.", "Prior to noon, we ate.", "Before noon, we ate."),
        ("prior to → before", "We ate prior to noon.", "We ate before noon."),
        ("enormous -> huge", "It is an enormous dog.", "It is a huge dog."),
        ("it should be noted that -> (nothing)", "It should be noted that we won.", "We won."),
        ("commence work -> (keep)", "We commence work and commence play.", "We commence work and start play."),
        ("commence -> go", "We commence now.", "We go now."),
        ("yes -> aye\nno doubt -> surely", "He said yes, it is no doubt hot.", "He said aye, it is surely hot."),
        ("purchase -> buy", "He purchases food.", "He purchases food."),
        ("purchase/v -> buy", "He purchased it and is purchasing more.", "He bought it and is buying more."),
        ("purchase/v -> buy", "He purchases food with each purchase.", "He buys food with each purchase."),
        ("residence/n -> home", "We saw two residences.", "We saw two homes."),
        ("principal/adj -> main", "The principal cause was the principal.", "The main cause was the principal."),
        ("rapidly/adv -> fast", "It grew rapidly.", "It grew fast."),
        ("spectator/n -> person/n watching", "The spectators left.", "The people watching left."),
        ("assist/v -> help\n  forms s past", "We assist it and he assists us.", "We assist it and he helps us."),
        ("assist/v -> help\n  forms base ing", "We assist it and he assists us.", "We help it and he assists us."),
        (
            "select/v -> choose\n  forms participle",
            "We selected it. It was selected.",
            "We selected it. It was chosen.",
        ),
        ("infant/n -> baby\n  forms plural", "An infant saw two infants.", "An infant saw two babies."),
        ("infant/n -> baby\n  forms singular", "An infant saw two infants.", "A baby saw two infants."),
        ("take/v [NP,1] on -> hire [NP,1]\nlad -> boy", "We took the lad on.", "We hired the boy."),
        ("the death of [NNP,1] -> [NNP,1] 's death", "We saw the death of Mary.", "We saw Mary's death."),
        ("( [REMARK,1] ) -> (nothing)", "The dog (an old one) ran.", "The dog ran."),
        ("both [NNS,1] and [NNS,2] -> [NNS,2] and [NNS,1]", "We saw both cats and dogs.", "We saw dogs and cats."),
        (", but -> . but\n  if FINITE ANY* _ they FINITE", "We ran, but they won.", "We ran. But they won."),
        ("$be = seem\nlarge -> big\n  if $be _", "They seem large. It is large.", "They seem big. It is large."),
        ("vast -> big\n  if _ dog\nvast -> wide\n  if _ road", "A vast dog, a vast road.", "A big dog, a wide road."),
    ],
)
def test_a_rule_makes_its_change(load, rules, text, expected):
    assert load(rules).simplify(text).text == expected


def test_a_heading_gives_a_level_and_a_reason_and_later_targets_are_alternatives(load):
    rules = "large -> big | huge\n[standard: shorter]\nrapidly -> fast\n[strong]\ncanine -> dog\n"
    text = "The large canine grew rapidly."
    assert [load(rules, level=level).simplify(text).text for level in ("light", "standard", "strong")] == [
        "The big canine grew rapidly.",
        "The big canine grew fast.",
        "The big dog grew fast.",
    ]
    edits = load(rules).simplify(text).edits
    assert [(edit.reason, edit.alternatives) for edit in edits] == [("your own rule", ("huge",)), ("shorter", ())]


CLASSES = "$pet = cat dog\n$prize/n = award | medal\n$move/v = run walk\n"


@pytest.mark.parametrize(
    ("condition", "fires", "rests"),
    [
        ("if we _", "We _ ran.", "They _ ran."),
        ("unless we _", "They _ ran.", "We _ ran."),
        ("if we _\n  if _ won", "They _ won.", "They _ ran."),
        ("if we _\n  unless _ won", "We _ ran.", "We _ won."),
        ("if near home", "We _ ran all the way home.", "We _ ran."),
        ("unless near home", "We _ ran.", "At home we _ ran."),
        ("if _ ,", "We ran _, and won.", "We _ ran."),
        ("if dog/n _", "The dogs _ ran.", "The cats _ ran."),
        ("if _ run/v", "We _ ran.", "We _ won."),
        ("if we|NOUN _", "The dogs _ ran.", "They _ ran."),
        ("if $pet _", "The cat _ ran.", "The cats _ ran."),
        ("if $prize _", "The medals _ shone.", "The cups _ shone."),
        ("if _ $move", "We _ walked.", "We _ won."),
        ("if $be _", "We were _ late.", "We had _ won."),
        ("if $have _", "We had _ won.", "We were _ late."),
        ("if $do _", "We did _ win.", "We had _ won."),
        ("if $subject _", "They _ ran.", "We saw them _."),
        ("if $object _", "We saw them _.", "They _ ran."),
        ("if $month _", "We ran in January _.", "We ran in winter _."),
        ("if SINGULAR _", "The dog _ ran.", "The dogs _ ran."),
        ("if PLURAL _", "The dogs _ ran.", "The dog _ ran."),
        ("if NAME _", "We saw Mary _.", "We saw the dog _."),
        ("if PRON _", "They _ ran.", "The dog _ ran."),
        ("if _ DET", "It is _ his dog.", "It is _ old."),
        ("if _ ADJ", "It is _ old.", "It is _ his dog."),
        ("if _ ADV", "We ran _ quickly.", "We _ ran."),
        ("if _ PREP", "We ran _ because it rained.", "We _ ran."),
        ("if CONJ _", "We ran and _ won.", "We _ ran."),
        ("if WH _", "We know who _ won.", "We _ won."),
        ("if _ NUM", "We saw _ 12 dogs.", "We saw _ old dogs."),
        ("if YEAR _", "We won in 1990 _.", "We won by 12 _."),
        ("if _ PUNCT", "We ran _.", "We _ ran."),
        ("if POSSESSIVE _", "It is the dog's _ old bed.", "It is an _ old bed."),
        ("if _ VERB", "We _ ran.", "We _ must run."),
        ("if _ BASE", "We _ want food.", "He _ wants food."),
        ("if _ PRESENT", "He _ wants food.", "He _ went home."),
        ("if _ PAST", "He _ went home.", "He _ wants food."),
        ("if _ PARTICIPLE", "He has _ gone home.", "He _ went home."),
        ("if _ ING", "He is _ going home.", "He _ went home."),
        ("if _ MODAL", "We _ must run.", "We _ ran."),
        ("if _ FINITE", "We _ must run.", "He is _ going home."),
        ("if _ INFINITIVE", "We must _ go.", "He _ goes home."),
        ("if _ WORD", "We _ ran.", "We ran _."),
        ("if _ ANY END", "We ran _.", "We _ ran."),
        ("if START WORD _", "We _ ran.", "We ran _."),
        ("if !we _", "They _ ran.", "We _ ran."),
        ("if we all? _", "We _ ran.", "We both _ ran."),
        ("if _ very* old", "It is _ very very old.", "It is _ quite old."),
        ("if _ ... home", "We _ ran all the way home.", "We _ ran all the long way home."),
        ("if _ MODS award", "It is _ his first national award.", "It is _ for an award."),
    ],
)
def test_a_condition_limits_its_rule(load, condition, fires, rests):
    simplifier = load(f"{CLASSES}indeed -> honestly\n  {condition}\n")
    results = simplifier.simplify_many(text.replace("_", "indeed") for text in (fires, rests))
    assert ["honestly" in result.text for result in results] == [True, False]


@pytest.mark.parametrize(
    ("label", "fits", "does_not"),
    [
        ("NN", "water", "dogs"),
        ("NNS", "dogs", "water"),
        ("NNP", "Mary Smith", "dogs"),
        ("NNPS", "Americans", "dogs"),
        ("NP", "the two old dogs", "in the house"),
        ("PP", "in the house", "the house"),
        ("VP", "running home", "the house"),
        ("ADJP", "very old", "the house"),
        ("ADVP", "very quickly", "the house"),
        ("JJ", "happy", "very happy"),
        ("RB", "quickly", "dogs"),
        ("CD", "12", "dogs"),
        ("PRP", "them", "dogs"),
        ("X", "the dog in it", "the dog, the cat"),
    ],
)
def test_a_label_limits_its_gap(load, label, fits, does_not):
    simplifier = load(f"were indeed [{label},1] again -> were [{label},1] again")
    results = simplifier.simplify_many(f"They were indeed {words} again." for words in (fits, does_not))
    assert [result.text for result in results] == [f"They were {fits} again.", f"They were indeed {does_not} again."]
