"""The model-written word lists that the guards go by."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _groups(text: str) -> list[frozenset[str]]:
    return [_words(group) for group in text.replace("\n", ";").split(";") if group.strip()]


NEGATIVES = _words("no not never none nor neither nobody nothing nowhere cannot without non n't")
NUMBERS = _words(
    """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
    eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million billion trillion
    hundreds thousands millions billions tens dozen dozens half halves third thirds quarter quarters twice thrice second
    fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth
    eighteenth nineteenth twentieth percent january february april june july august september october november december
    monday tuesday wednesday thursday friday saturday sunday"""
)
UNITS = _words(
    """second seconds minute minutes hour hours day days week weeks fortnight month months year years decade decades
    century centuries am pm a.m. p.m. noon midnight bc bce ad ce mm cm m km metre metres meter meters kilometre
    kilometres kilometer kilometers centimetre centimetres centimeter centimeters millimetre millimetres millimeter
    millimeters inch inches foot feet ft yard yards mile miles mi acre acres hectare hectares ha sq square cubic mg
    mcg g kg gram grams kilogram kilograms milligram milligrams microgram micrograms ounce ounces oz pound pounds lb
    lbs ton tons tonne tonnes ml l litre litres liter liters millilitre millilitres milliliter milliliters pint pints
    gallon gallons mph kph knots degree degrees celsius fahrenheit volt volts watt watts hz byte bytes kb mb gb dollar
    dollars cent cents euro euros pence per % $ £ € ¥ °"""
)
# Lower-case words that stand inside names, as in "Newcastle upon Tyne".
NAME_LINKS = _words("of upon the for de la du von van der &")
# A sentence in capitals that has none of these is more likely a name or a title.
CLAUSE_WORDS = _words("i we you he she it they is are was were will must should please do this your")
FUNCTION_WORDS = _words(
    "a an the of to in on at by for with from as and or but is are was were be it that this not , . ; : ( )"
)
DETERMINERS = _words("a an the his its their our your my any every no whose 's")
# A bracketed remark with one of these limits the claim, so it is no side remark.
LIMITS = _words("except excepting excluding unless if only until provided providing subject must but otherwise maximum")
PARTICLES = _words("up out off down back away apart together aside")
OBJECT_PRONOUNS = _words("it them him her me us you")
# What follows one of these is being named or defined, and so is what comes before the second kind.
NAMING = _words("called termed named dubbed term word words phrase")
NAMING_AS = _words("known to defined")
DEFINING = _words("means refers denotes")

# An unreviewed rule may swap words within one group, but not add a word of any group or take one away.
FIXED_MEANINGS = _groups(
    """must; shall; may; might; should ought; can able; could; would; will; if provided; unless; except excluding; or
    only solely merely just; all every each entire whole; some; many numerous; several; few fewer; most majority; both
    more greater; less; least; over above exceeding; under below; about approximately around roughly circa
    almost nearly; before prior; after following; until till; since
    against versus; despite; instead rather; former formerly ex
    always; often frequently; usually typically generally normally commonly; sometimes occasionally
    rarely seldom; hardly barely scarcely; probably likely presumably; possibly perhaps maybe
    allegedly supposedly reportedly; first
    alleged supposed; fail fails failed failing failure; lack lacks lacked lacking; refuse refuses refused declined
    deny denies denied; prevent prevents prevented; avoid avoids avoided; false; march; either
    immediately urgently; he him his; she her; ?"""
)
# Each group is the opposite of the next: first and second, third and fourth, and so on.
_OPPOSED = _groups(
    """increase increases increased increasing rise rises rose risen raise raised grow grew growth gain gained up; decrease decreases decreased decreasing fall falls fell fallen reduce reduces reduced reduction decline declined drop dropped down lower lowered
    large larger largest big bigger biggest great huge major maximum most; small smaller smallest little tiny minor minimum
    high higher highest upper top; low lower lowest bottom
    long longer longest; short shorter shortest brief
    good better best positive; bad worse worst poor negative
    win wins won winning winner victory defeated beat; lose loses lost losing loser loss
    begin begins began begun start starts started beginning open opened opening; end ends ended ending finish finished stop stopped close closed
    early earlier earliest previous previously preceding initial initially; late later latest next subsequent subsequently final finally last
    old older oldest elder ancient; new newer newest young younger youngest modern
    born birth alive live lived living; died death dead die dies
    buy buys bought purchase purchased; sell sells sold
    give gives gave given send sent; take takes took taken receive receives received get got
    include includes included including; exclude excludes excluded
    allow allows allowed permit permitted accept accepted approve approved; forbid forbidden ban banned prohibit prohibited reject rejected
    support supports supported; oppose opposes opposed
    same similar; different opposite
    easy easier simple; hard harder difficult complex
    strong stronger strongest; weak weaker weakest
    hot warm warmer; cold cool colder cooler
    fast faster quickly rapid rapidly; slow slower slowly
    inside internal inner interior; outside external outer exterior
    import imports imported input; export exports exported output
    north northern; south southern
    east eastern; west western
    north northern south southern; east eastern west western
    left; right
    male man men boy boys father son brother husband king; female woman women girl girls mother daughter sister wife queen
    public; private
    true correct; wrong
    safe; dangerous
    common; rare
    to into; from
    predecessor preceded; successor succeeded"""  # noqa: E501
)
OPPOSITES = list(zip(_OPPOSED[::2], _OPPOSED[1::2], strict=True))
