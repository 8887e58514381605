"""The ids of the buttons and forms for what people share. Never rename one.

Unless noted, the value is a `Pin` with no revision, so that the teammate's changes don't outdate it.
"""

NUDGE = "ha.nudge"
NUDGE_ALL = "ha.nudge_all"
EVERYBODY = "ha.everybody"
CALL_OFF = "ha.call_off"
WRITE = "ha.write"
HAND_OVER = "ha.hand_over"

ADD_POINT = "ha.add_point"
"""The teammate's user id, here and in the next."""
MET = "ha.met"

WRITE_FORM = "ha.write_form"
HAND_OVER_FORM = "ha.hand_over_form"
POINT_FORM = "ha.point_form"
