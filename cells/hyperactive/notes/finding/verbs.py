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
    organise organize outline pair ping poke polish poll post prep prepare present propose prototype publish
    put raise reach read rebase recruit relay remind reply report reschedule research respond review revise
    reword rework rewrite schedule scope send set share sketch solicit speak submit summarise summarize
    survey sync take talk test tidy triage update verify work write
    """
)
DEEDS = word_set(
    """
    accept add address adjust adopt agree align analyse analyze answer apply approve assess assist attach
    attempt attend automate broadcast build bump buy call carry cc chair champion change cherry-pick choose
    close coach come commit compare complete condense configure connect consider consolidate continue
    contribute convert copy cover craft critique curate debug decide dedupe define delegate delete deliver
    deploy deprecate describe design determine develop diagnose digest disable discuss dm do double-check
    drive drop enable engage ensure enter enumerate establish estimate examine expand experiment explain
    export extend extract facilitate fill flag formalize format formulate generate get give go grab grant
    handle help highlight hire hold host implement import improve include incorporate initiate install
    integrate introduce inventory itemize iterate join kick land launch lead learn let liaise link list
    locate log loop mail make map mark measure mention mentor migrate modify monitor move negotiate obtain
    offer onboard owe own patch pay perform phone pick pin pitch plan port pr print prioritise prioritize
    proceed process procure produce profile progress promote proofread provide pull purchase pursue push
    quote reconcile record redesign redo refactor refine refresh refund register relaunch release remove
    rename renew reopen reorganize replace repro reproduce request rerun resend reserve resolve restore
    resubmit resume retest rethink revert revisit roll rotate route run scan screen search secure seek
    select settle setup shepherd ship show sign simplify socialise socialize sort source spearhead specify
    spike spin split sponsor stage start structure study suggest switch tackle tag tally tell touch track
    train transcribe transfer translate troubleshoot try turn tweak unblock uncover upgrade upload validate
    vet vote watch wire wrap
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
