"""Tells English from other languages by their commonest words."""

import re

from simplify_smt.system.patterns import deferred
from simplify_smt.text._scanning import Vocabulary

_WORD = re.compile(r"[^\W\d_]+")
# Each list leaves out the words that are common on the other side too, such as "a", "in", "on", "die" and "son".
_ENGLISH = frozenset(
    """the of and to is are was were be been being that this these those it its with for from by at as or not but have
    has had will would can could may must should shall you your we our they their he his she her which who what when
    where there if than then into about after before all any each other more please""".split()
)
_FOREIGN = frozenset(
    """le la les un une des du de et est sont il ils elle elles je tu nous vous ne pas que qui qu dans sur avec ce
    cette ces au aux en mais ou se sa ses leur votre notre tout tous avant ici quand comme très demain aujourd
    el los las una uno unos del por para es su sus lo como pero muy esta este sobre entre cuando hay usted
    der das und ist sind nicht ein eine einen einer dem den mit von zu auf ich sie wir auch wird werden bei nach im
    oder aber dass sich wie wenn zum zur
    di che della delle dei degli gli nel nella sono alla anche questo questa si ha
    os um uma da dos em na nas ao seu sua pelo pela mais foi ou
    het een van niet zijn voor ook dat wordt aan naar deze maar bij ik
    och att det som av inte jag og ikke til af er har
    nie jest na czy jak oraz dla przez je od za
    dan yang untuk dengan ini itu tidak dari akan
    ve bir bu ile olarak ja ei se että olla
    cu pe sunt pentru sed ut quod cum enim ipsum""".split()
)
_FOREIGN_WORDS = Vocabulary(_FOREIGN)
_BORROWED = deferred(r"(?:café|résumé|naïve|façade|fiancée?|cliché|décor|entrée|déjà|crèche|protégé|rôle|élite)s?")
_PARTICLES = "de", "del", "di", "da", "du", "van", "von"
_PARTICLE_WORDS = Vocabulary(_PARTICLES)
_PARTICLE = deferred(rf"\b([A-Z]\w++) (?:{'|'.join(_PARTICLES)})(?= [A-Z])")


def may_be_foreign(text: str) -> bool:
    """A quick test that most English fails."""
    return not text.isascii() or _FOREIGN_WORDS.found_in(text)


def foreign_lead(text: str) -> int:
    """By how many telling words another language leads English. Names count for neither."""
    lead = 0
    for place, word in enumerate(_WORD.findall(_PARTICLE.sub(r"\1", text) if _PARTICLE_WORDS.found_in(text) else text)):
        if (small := word.lower()) in _ENGLISH:
            lead -= 1
        elif word.istitle():
            lead += not place and small in _FOREIGN
        else:
            lead += small in _FOREIGN or not (word.isascii() or _BORROWED.fullmatch(word))
    return lead
