import pytest

from cells.hyperactive.when import UnreadableWhen, find_when
from tests.support.when import CHICAGO, NOW, phrases, shown, table

FOUND = table("""
    send the deck by Friday; Friday: send the deck; by friday, send the deck | 02-12 09:00 | send the deck
    send the deck (friday) | 02-12 09:00 | send the deck
    send the deck, due friday; send the deck — friday; send the deck due by fri | 02-12 09:00 | send the deck
    send the deck before friday | 02-12 09:00 | send the deck
    send it by friday at the latest; by friday, at the latest, send it | 02-12 09:00 | send it
    party friday :tada: | 02-12 09:00 | party :tada:
    friday .env cleanup; friday: .env cleanup | 02-12 09:00 | .env cleanup
    friday - --force it | 02-12 09:00 | --force it
    at 3pm eat lunch | 02-10 15:00 | eat lunch
    friday give 10 minutes to 5 speakers | 02-12 09:00 | give 10 minutes to 5 speakers
    Send it by Friday. | 02-12 09:00 | Send it.
    call Sam on Friday about the lease | 02-12 09:00 | call Sam about the lease
    send the weekly report by friday | 02-12 09:00 | send the weekly report
    send the weekly by friday | 02-12 09:00 | send the weekly
    send Monday's notes friday | 02-12 09:00 | send Monday's notes
    send the notes from Monday by Friday | 02-12 09:00 | send the notes from Monday
    write up Monday standup by Friday | 02-12 09:00 | write up Monday standup
    explain what broke yesterday by friday | 02-12 09:00 | explain what broke yesterday
    make it load in 2 seconds by friday | 02-12 09:00 | make it load in 2 seconds
    cap retries at 3 by friday | 02-12 09:00 | cap retries at 3
    crop to 16:10 by friday | 02-12 09:00 | crop to 16:10
    next week send the deck by friday | 02-19 09:00 | send the deck
    call April next week | 02-15 09:00 | call April
    tomorrow 1:1 with Kim | 02-11 09:00 | 1:1 with Kim
    get it tomorrow from Kim | 02-11 09:00 | get it from Kim
    meet at 3 on the 2nd floor | 02-10 15:00 | meet on the 2nd floor
    reach 100m users by friday | 02-12 09:00 | reach 100m users
    look at 3 options friday | 02-12 09:00 | look at 3 options
    friday look at 3 options | 02-12 09:00 | look at 3 options
    review PR 12 friday | 02-12 09:00 | review PR 12
    read John 3:16 aloud friday | 02-12 09:00 | read John 3:16 aloud
    finish chapters 2-3 by friday | 02-12 09:00 | finish chapters 2-3
    close the Q1 books for March by friday | 02-12 09:00 | close the Q1 books for March
    send it friday to 3 people | 02-12 09:00 | send it to 3 people
    tidy up after by friday | 02-12 09:00 | tidy up after
    order the 27" monitor tomorrow | 02-11 09:00 | order the 27" monitor
    daily standup notes tomorrow | 02-11 09:00 | daily standup notes
    prep the 3pm meeting tomorrow | 02-11 09:00 | prep the 3pm meeting
    prep 1:1 with Kim tomorrow | 02-11 09:00 | prep 1:1 with Kim
    İzmir  trip   plan tomorrow | 02-11 09:00 | İzmir  trip   plan
    read https://x.test/friday/3pm tomorrow | 02-11 09:00 | read https://x.test/friday/3pm
    ask <@U1> tomorrow, now that it works | 02-11 09:00 | ask <@U1>, now that it works
    set up 24/7 support tomorrow | 02-11 09:00 | set up 24/7 support
    tomorrow I may need help | 02-11 09:00 | I may need help
    pick option 1 or 2 tomorrow | 02-11 09:00 | pick option 1 or 2
    tomorrow call Sam at 3pm; call Sam tomorrow at 3; tomorrow at 3 call Sam | 02-11 15:00 | call Sam
    at 3 call Sam tomorrow | 02-11 15:00 | call Sam
    call Sam at 3; call Sam by 3; at 3 call Sam; call Sam 15:00; call Sam at 4pm ET | 02-10 15:00 | call Sam
    look into the bug at 3 | 02-10 15:00 | look into the bug
    set up the room by 3 | 02-10 15:00 | set up the room
    meet at 3 to plan | 02-10 15:00 | meet to plan
    call Sam at one | 02-10 13:00 | call Sam
    call Mum sat; call Mum on sat; call Mum this weekend | 02-13 09:00 | call Mum
    pay rent on the 1st; pay rent the 1st; pay rent 1 March; pay rent by Mar 1 | 03-01 09:00 | pay rent
    send the 2nd draft on the 15th | 02-15 09:00 | send the 2nd draft
    ship v3.4 on 25/12 | 12-25 09:00 | ship v3.4
    file it on 25/12 without fail | 12-25 09:00 | file it without fail
    see Kim on 3 March downtown | 03-03 09:00 | see Kim downtown
    review PR 12 march 3 | 03-03 09:00 | review PR 12
    call Sam now; call Sam right now | 02-10 11:20 | call Sam
    check the oven in 20m | 02-10 11:40 | check the oven
    water the plants daily; water the plants every day | 02-11 09:00 | water the plants
    every morning water the plants | 02-11 09:00 | water the plants
    send the daily digest every friday at 4 | 02-12 16:00 | send the daily digest
""")

FALSE_FRIENDS = phrases("""
    I may do it; the March report; march on; I sat with Kim; enjoy the sun; they plan to wed; sun cream
    Friday's notes; send Friday’s notes; the 2nd draft; work on the 2nd draft; pick the second; ship v3.4
    book a 1:1; offer 24/7 support; be on call 24/7; split it 50/50; raise $5m; reach 100m users; raise 5m
    look at 3 options; daily standup notes; the weekly report; now that it works; good enough for now
    open https://x.test/2027-03-03; see <https://x.test/a/friday>; run `sleep 5 && at 3pm`; a 27" monitor
    good morning; morning pages; the Friday demo; Black Friday sale; next week's plan; step 3 may fail
    finish 3/4 of the draft; increase the limit by 5; cap retries at 3; meet at 10 Downing Street
    invest in 3m shares; a 2 hour workshop; take 3 days off; notes from Monday; email friday@x.test
    rename monday.md; sign up for monday.com; join #friday-fun; rate it 10/10; next steps; in a second draft
    one at a time; 3 days after launch; the end of the road; a second opinion; book a table for 2
    aim at one goal; migrate them one by one; go 2 by 2
""")

HALF_UNDERSTOOD = phrases("""
    call Sam friday at 25; call Sam monday or tuesday; call Sam Tuesday to Thursday; call Sam by 3/4
    stretch every day until March; run every weekday except payday
    wait until friday
    call Sam after friday; call Sam tomorrow 3-5pm; call Sam tomorrow between 2 and 4; call Sam friday 13
    call Sam tomorrow at dinner; call Sam last friday; not tomorrow; ship it by March; ship it mid next week
    call Sam at 3 or 4pm; call Sam 2 hours before friday 3pm; pay every 1st or 15th; call Sam tomorrow half 3
    call Sam tomorrow at 3pm and friday at 4pm; call Sam on 3 or 4 March; call Sam tomorrow 9 to 5
    call Sam tomorrow at 3pm NPT; call Sam firday at 3pm; call Sam at 3pm tomorow-ish
    call Sam at 3pm on payday
    send it within 2 days of launch; call Sam on the 15th sharp at 3
    call Sam at 3pm in a few days; call Sam next tusday at 3; call Sam at 3pm on the 3/4; call Sam March 3-5
    call Sam same time tomorrow; call Sam tomorrow at the same time; call Sam in 2 mondays
    plan in the first week of each month; call Sam at 3pm EAT
""")


@pytest.mark.parametrize(("text", "expected", "rest"), FOUND)
def test_a_time_is_lifted_out_of_its_sentence(text, expected, rest):
    when, found_rest = find_when(text, NOW, CHICAGO)
    assert (shown(when.at), found_rest) == (expected, rest)


@pytest.mark.parametrize("text", FALSE_FRIENDS)
def test_words_that_only_look_like_a_time_are_left_alone(text):
    assert find_when(text, NOW, CHICAGO) is None


@pytest.mark.parametrize("text", HALF_UNDERSTOOD)
def test_a_half_understood_time_is_never_guessed(text):
    with pytest.raises(UnreadableWhen):
        find_when(text, NOW, CHICAGO)
