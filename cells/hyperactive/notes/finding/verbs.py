"""English verbs in their base form, grouped by how likely one is to name a task."""


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


TASKS = word_set(
    """
    amend announce archive arrange ask assign audit backport benchmark book brainstorm brief bring cancel
    capture chase chat check circle circulate clarify clean collate collect comment communicate compile
    confirm consult contact coordinate create cut demo dig distribute document draft draw edit email
    escalate evaluate explore figure file finalise finalize find finish fix flesh follow forward gather
    identify inform interview investigate invite look meet merge message nominate notify nudge open order
    organise organize outline pair ping poke poll polish post prep prepare present propose prototype publish
    put raise reach read rebase recruit relay remind reply report reschedule research respond review revise
    reword rework rewrite schedule scope send set share sketch solicit speak submit summarise summarize
    survey sync take talk test tidy triage update verify work write
    """
)
DEEDS = word_set(
    """
    accept add address adjust adopt agree align analyse analyze answer apply approve assess assist attach
    attempt attend automate build bump buy call carry chair change choose close come commit compare complete
    configure connect consider consolidate continue contribute convert copy cover craft debug decide define
    delete deliver deploy deprecate describe design determine develop disable discuss do double-check drive
    drop enable engage ensure enter establish estimate examine expand experiment explain export extend
    extract facilitate fill flag format generate get give go grab grant handle help hire hold host implement
    import improve include incorporate initiate install integrate introduce iterate join kick land launch
    lead learn let link list log loop mail make map mark measure mention migrate modify monitor move
    negotiate offer onboard owe own patch pay perform phone pick pin pitch plan port print prioritise
    prioritize proceed process produce profile progress promote proofread provide pull pursue push quote
    record redo refactor refine refresh register release remove rename renew reopen replace repro reproduce
    request rerun reserve resolve restore resume revert revisit roll rotate run scan search secure seek
    select setup shepherd ship show sign simplify sort specify spike spin split sponsor start study suggest
    switch tackle tag tell touch track train transfer translate try turn tweak upgrade upload validate vote
    watch wire wrap
    """
)
STATES = word_set(
    """
    affect agree allow appear argue assume be become begin believe benefit break cause contain cost crash
    depend end exist expect expire fail feel fit guess happen have hear hope imagine increase keep know last
    leave like live lose match mean miss need note pass point prevent reduce remain repeat require result
    return say see seem skip stay stop suffice support suppose think throw understand use wait want
    """
)
VERBS = TASKS | DEEDS | STATES


def class_of(verb: str) -> str:
    """Empty for a word that is no known verb."""
    verb = verb.lower().removeprefix("re-").removesuffix("-up").replace("followup", "follow")
    groups = (("state", STATES), ("task", TASKS), ("deed", DEEDS))
    return next((name for name, group in groups if verb in group), "")


def base_of(word: str) -> str | None:
    """ "drafts" and "drafting" are both "draft". None if it is no such form of a known verb."""
    word = word.lower()
    if word.endswith("ing"):
        stems = [word[:-3], f"{word[:-3]}e", word[:-4]]
    else:
        stems = [word[:-1], word[:-2], f"{word[:-3]}y"] if word.endswith("s") else []
    return next((stem for stem in stems if stem in VERBS), None)
