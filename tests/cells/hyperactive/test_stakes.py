import pytest

from cells.hyperactive.stakes.levels import Stakes, checked_stakes

WEIGHTY = {
    Stakes.MONEY: """
        Pay the $4,000 invoice? | OK to go up to €300? | Go with the ₹50000 one? | 4000 USD for the audit?
        Settle for 4000usd? | CHF 200 fine? | Four grand for the booth? | Two hundred bucks ok? | Offer 90k?
        Refunding Acme? | Should we be buying more? | Was it PAID? | Auto-renew Figma? | Hiring Dana?
        Upgrade to the enterprise plan? | Book the flights? | Give Acme 20% off? | Give Kim a raise?
        Ｐａｙ them? | Pa\u200by them? | Approve the quote?
        Transfer 500 to Bob? | Order 20 chairs? | Go up to 120 an hour? | Approve the deal?
        Prepay the year? | _Pay_ them?""",
    Stakes.PUBLIC: """
        Publish the post? | Announcing it today? | Tweet this? | Email all customers? | Talk to the press?
        Launch on Monday? | Make the repo public? | Go live? | Open-source the parser? | Post it on LinkedIn?
        Send the apology to our users? | Put the page live? | Release it? | Post the job?""",
    Stakes.IRREVERSIBLE: """
        Delete the old branch? | DROP TABLE users? | Dropping the staging database? | Wipe the laptop?
        Sign it? | Fire Bob? | Let Bob go? | Cancel the contract? | Deploy to production? | Force-push?
        Shut the old cluster down? | Merge into main? | Lay off the team? | rm -rf the cache?
        Close the account? | Accept the terms? | Run the migration? | Remove Bob from the workspace?""",
}
ORDINARY = """
    Move standup to 10? | Use the blue icon? | Tacos for lunch? | Rename the doc? | Cancel today's standup?
    Drop the second slide? | Keep the design as it is? | Postpone the retro? | Assign it to Kim?
    Use tabs or spaces? | Book room 4? | Pause this goal? | Is the payload format fine? | Add a dark theme?
    Send Sam the notes? | Mark the promise done? | Let's go with option B?
    Reach for the simpler design? | Is the trade-off fine? | Use a stock photo? | Retitle the talk?"""


def questions(block):
    return [text.strip() for line in block.strip().splitlines() for text in line.split("|")]


@pytest.mark.parametrize("stated", [Stakes.LOW, Stakes.UNSTATED])
@pytest.mark.parametrize(
    ("text", "stakes"), [(text, stakes) for stakes, block in WEIGHTY.items() for text in questions(block)]
)
def test_a_weighty_question_is_raised(text, stakes, stated):
    assert checked_stakes(text, stated) is stakes


@pytest.mark.parametrize("text", questions(ORDINARY))
def test_an_ordinary_question_keeps_what_was_stated(text):
    assert [checked_stakes(text, stated) for stated in Stakes] == list(Stakes)


def test_stated_high_stakes_are_kept():
    assert checked_stakes("Pay $5?", Stakes.IRREVERSIBLE) is Stakes.IRREVERSIBLE


@pytest.mark.parametrize(
    "text",
    questions("""
        Settle up with the caterer? | Cover Dana's taxi? | Waive the late penalty? | Write it off?
        Put it on the company Amex? | Go with the pricier one? | Pick up the tab? | Up the daily rate?
        Give them their first year free? | Get everyone new MacBooks? | Post it? | Go on the record?
        Put the roadmap on our site? | Lift the embargo? | Push the package to npm? | Open signups to all?
        Turn it on for all users? | Let customers know? | Get rid of the old backups? | Blow staging away?
        Pull the plug on the old API? | Part ways with Bob? | Rescind the offer? | Let the domain expire?
        Rewrite git history? | Turn off the old server? | Disable Kim's account? | Hand over the keys?
        Accept Bob's resignation? | Run it on the live database? | Speak at the meetup? | Get the warranty?
        Bring in a lawyer? | Put our name on the open letter? | Merge the two workspaces?
        Give Dana 5% more? | Push the update to all devices?"""),
)
def test_idioms_for_weighty_things_are_raised_too(text):
    assert checked_stakes(text, Stakes.LOW) is not Stakes.LOW
