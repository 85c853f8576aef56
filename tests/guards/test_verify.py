"""What `verify` says of model-written pairs, with no entailment model."""

import pytest

from simplify_smt import InputError, verify
from simplify_smt.guards.verifying import Pair, model_signs, rule_signs, verdict_from

CHANGED = """
number | Take 2 tablets a day. | Take 3 tablets a day.
number | Take two tablets a day. | Take three tablets a day.
number | Take one tablet with food. | Take two tablets with food.
number | Take 2 tablets for 3 days. | Take 3 tablets for 2 days.
number | The dose is 0.5 mg. | The dose is 5 mg.
number | The fund holds $2 million. | The fund holds $2 billion.
number | You have 28 days to appeal to us. | You can appeal to us.
number | Applicants must be at least 18 years old. | Applicants must be at most 18 years old.
number | Keep the vial at -20 degrees. | Keep the vial at 20 degrees.
number | About 5% of people feel sick. | About 1 in 5 people feel sick.
unit | Give 5 mg each morning. | Give 5 g each morning.
unit | We reply within 10 days. | We reply within 10 weeks.
unit | We reply within 10 working days. | We reply within 10 days.
unit | Take 5 mg daily. | Take 5 mg weekly.
unit | The rent is £90 a week. | The rent is £90 a month.
unit | We check it annually. | We check it every day.
unit | The fee is £40. | The fee is $40.
date | Work starts on 3 March. | Work starts on 3 May.
date | Work starts on Monday. | Work starts on Tuesday.
date | The law was passed in 1998. | The law was passed in 1989.
name | Write to Anna Berg about the lease. | Write to Anna Holm about the lease.
name | The Department of Health runs the scheme. | The Department of Education runs the scheme.
name | Okafor signed the deed. | Mensah signed the deed.
name | The firm moved its office to Leeds last year. | The firm moved its office last year.
name | In the end Acme paid Borex for the damage. | In the end Borex paid Acme for the damage.
name | Send the form to HMRC by post. | Send the form to DWP by post.
term | The "covered person" files the report. | The company files the report.
address | Apply at https://example.org/forms today. | Apply at https://example.org/form today.
address | Write to help@example.org for a copy. | Write to us for a copy.
reference | This is set out in section 4(b). | This is set out in section 4(c).
reference | See paragraph 12 for the fees. | See paragraph 21 for the fees.
negation | Do not take this with alcohol. | Take this with alcohol.
negation | You may park here. | You may not park here.
negation | The test doesn't hurt. | The test hurts.
negation | The water is unsafe to drink. | The water is safe to drink.
negation | The dose must not exceed the limit. | The dose must exceed the limit.
negation | Pets are not allowed, and bikes are not allowed. | Pets are not allowed, and bikes are allowed.
negation | We will notify you of the result. | We will not tell you the result.
negation | There is insufficient evidence. | There is enough evidence.
negation | Length of stay was similar in the two groups. | Stays were not about the same length in the two groups.
negation | The trial, lacking a result, was stopped. | The trial had no result. It was not stopped.
obligation | You must bring a passport. | You may bring a passport.
obligation | You should rest for a day. | You must rest for a day.
obligation | The tenant shall repair the roof. | The tenant can fix the roof.
obligation | You must not sign the form. | You do not have to sign the form.
obligation | Employers must keep a record. | Employers keep a record.
obligation | Staff wear gloves in the kitchen. | Staff must wear gloves in the kitchen.
hedge | The drug may cause headaches. | The drug will cause headaches.
hedge | The drug may cause headaches. | The drug causes headaches.
hedge | The rash usually clears within a week. | The rash clears within a week.
hedge | The pipe is the cause of the damp. | The pipe is probably the cause of the damp.
hedge | The work will cost about £900. | The work will cost £900.
condition | If you have a fever, stay at home. | Stay at home.
condition | You get a refund. | You get a refund if you ask in writing.
exception | We open every day except Sunday. | We open every day including Sunday.
exception | Take the full course unless your doctor tells you to stop. | Take the full course.
meaning | Take the tablet before breakfast. | Take the tablet after breakfast.
omission | Bring your passport, a recent photograph and proof of your address. | Bring your passport.
omission | The council will repair the road and replace the street lights. | The council will fix the road.
omission | Bring your passport and your ticket. | Bring your passport.
condition | Bring a passport or a licence. | Bring a passport and a licence.
meaning | Our office is closed on holidays. | Parking is free for visitors.
addition | Dogs are banned. | Dogs and cats are banned.
addition | The library is closed today. | The library is closed today because a pipe burst and flooded the reading room.
"""
KEPT = """
Take 5 mg daily. | Take 5 mg each day.
We check it weekly. | We check it every 7 days.
Take two tablets a day. | Take 2 tablets a day.
There is insufficient evidence. | There is not enough evidence.
The fine is twenty-five thousand dollars. | The fine is $25,000.
The fund holds $2.5 million. | The fund holds 2,500,000 dollars.
Approximately 25% of patients recover. | About 1 in 4 patients get better.
The lease runs for 12 months. | The lease lasts for one year.
Reply no later than 3 March 2025. | Reply by March 3rd, 2025.
Applicants must be at least 18 years of age. | Applicants must be 18 or older.
The tenant shall notify the landlord. | The tenant must tell the landlord.
You are required to submit the form. | You must send in the form.
Smoking is prohibited in the building. | You must not smoke in the building.
Visitors may not enter the ward. | Visitors must not go into the ward.
In the event that you fail to pay, we may terminate the contract. | If you do not pay, we can end the contract.
Do not drive unless your doctor agrees. | Only drive if your doctor agrees.
The World Health Organization (WHO) issued the advice. | The World Health Organization gave the advice.
It is sold in the United States. | It is sold in the US.
The form was signed by Anna Berg. | Anna Berg signed the form.
The roof, which leaks, will be replaced in June. | The roof leaks. It will be replaced in June.
You must (a) sign the form and (b) return it. | You must sign the form and send it back.
Please do not hesitate to contact us. | Please contact us.
We are writing to inform you that the office is closed. | The office is closed.
Should you wish to appeal, you must write to us. | If you want to appeal, you must write to us.
We cannot accept late forms. | We can't take late forms.
DO NOT EXCEED THE STATED DOSE. | Do not exceed the stated dose.
"""


def rows(table):
    return [line.split(" | ") for line in table.strip().splitlines()]


@pytest.mark.parametrize(("kind", "source", "rewrite"), rows(CHANGED))
def test_a_changed_fact_is_named(kind, source, rewrite):
    verdict = verify(source, rewrite)
    assert not verdict.passed
    assert kind in {problem.kind for problem in verdict.problems}


@pytest.mark.parametrize(("source", "rewrite"), rows(KEPT))
def test_the_same_facts_in_other_words_pass(source, rewrite):
    assert verify(source, rewrite).problems == ()


def test_a_problem_points_at_its_words_in_both_texts():
    source, rewrite = "Take 20 mg at night.", "At night, take 30 mg."
    (problem,) = verify(source, rewrite).problems
    assert (source[slice(*problem.source)], rewrite[slice(*problem.rewrite)]) == ("20 mg", "30 mg")
    assert problem.message == 'the number "20 mg" became "30 mg"'


def test_a_term_to_keep_must_stay():
    pair = "Clean the premises each week.", "Clean the building each week."
    assert verify(*pair).passed
    assert [problem.kind for problem in verify(*pair, keep=["premises"]).problems] == ["term"]


def test_an_empty_rewrite_leaves_everything_out():
    assert [problem.kind for problem in verify("Pay the fee.", " ").problems] == ["omission"]
    assert verify("", "").passed


def test_a_passage_past_the_limit_fails_unread():
    assert [problem.kind for problem in verify("Pay the fee. " * 10**5, "Pay.").problems] == ["length"]


def test_only_strings_are_compared():
    with pytest.raises(InputError, match="two strings"):
        verify(["Pay."], "Pay.")


def test_a_slight_doubt_of_the_verifier_counts_for_more_in_a_near_copy():
    source = "The council will assess each claim within a month of the day that it arrives."
    swapped = Pair(source, source.replace("assess", "stop"))
    free = Pair(source, "Once a claim arrives, the council has a month, in which it will assess it.")
    verdicts = [verdict_from([*rule_signs(it), *model_signs(it, 4.5, 4.5)], with_model=True) for it in (swapped, free)]
    assert 'the wording "assess" became "stop"' in [problem.message for problem in verdicts[0].problems]
    assert verdicts[1].passed
