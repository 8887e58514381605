import pytest

from bot.slack import channels
from cells.kit.actor import Actor
from tests.support.workspace import GENERAL, PRIVATE, RANDOM


@pytest.fixture
async def client(start_bot):
    return (await start_bot()).services.slack.client


async def test_all_members_are_read_across_pages(client, workspace, ben):
    added = {workspace.add_user(f"p{number}").id for number in range(450)}
    ben.leave(GENERAL)
    members = (await channels.look_up(client, GENERAL)).members
    assert added < members
    assert ben.id not in members


async def test_a_persons_channels_are_those_that_the_bot_can_see(client, workspace, ada):
    assert await channels.channels_of(client, ada.id) == {GENERAL, RANDOM}
    workspace.change_channel(PRIVATE, has_bot=True)
    ada.leave(RANDOM)
    assert await channels.channels_of(client, ada.id) == {GENERAL, PRIVATE}


@pytest.mark.parametrize(
    ("channel", "traits", "cause"),
    [
        (GENERAL, {"is_archived": True}, "is archived"),
        (GENERAL, {"is_shared": True}, "another organisation"),
        (GENERAL, {"left": frozenset({"U0ADA"})}, "You aren't in"),
        (PRIVATE, {}, "can't see that channel"),
        (PRIVATE, {"has_bot": True, "is_archived": True, "left": frozenset({"U0ADA"})}, "can't see"),
    ],
)
async def test_a_closed_channel_is_refused_with_its_cause(client, workspace, ada, channel, traits, cause):
    workspace.change_channel(channel, **traits)
    with pytest.raises(channels.ChannelClosed, match=cause):
        await channels.require_open_to(client, Actor("T0", ada.id), channel)
